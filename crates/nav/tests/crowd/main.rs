//! Crowds in tight spots.

mod arena;
mod meetings;
mod throngs;
