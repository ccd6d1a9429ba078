//! What a client needs to show a world that runs elsewhere.

mod mirror;
mod observer;
mod wire;

pub use mirror::{Figure, Mirror, Missile, ShownClip, ShownFixture};
pub use observer::Observer;
