//! Crowds in tight spots.

mod arena;
mod meetings;
mod places;
mod throngs;
