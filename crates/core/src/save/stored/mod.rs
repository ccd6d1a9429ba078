//! The types that files hold. They stay as a released format has them, whatever becomes of the live state.
//!
//! Each conversion takes its source apart field by field, so one that forgets a field does not compile.

mod circuit;
pub mod intent;
mod mind;
pub mod state;
