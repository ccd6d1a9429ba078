//! What outlives a world: the envelope of our files, and the names by which a save is matched to a project.

mod audit;
mod brains;
mod difference;
mod envelope;
mod file;
mod kinds;
mod legend;
mod migration;
mod party;
mod stored;
mod survey;
mod travel;

pub use difference::{Difference, differences};
pub use envelope::Format;
pub use file::{SAVE, SaveInfo};
pub(crate) use file::{read_save, write_save};
pub(crate) use migration::reload;
pub(crate) use travel::Travel;
