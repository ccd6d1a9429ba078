//! The inspector's server and page. Depend on the `denizen` crate, which offers them as `Inspector`.
//!
//! Sockets have threads of their own. All that touches a world runs on its host's thread, and only ever
//! hands those threads bytes, without waiting.

mod breakpoints;
mod history;
mod hub;
mod journal;
mod player;
mod protocol;
mod screening;
mod server;
mod session;
mod show;
mod transport;
mod viewer;

/// For the fuzzer.
#[doc(hidden)]
pub mod internal {
    pub use crate::server::visit::read_visit;
}

pub use screening::{RecordingSource, Screening};
pub use server::Address;
pub use session::{Departure, Session, Settings, Terminal};
