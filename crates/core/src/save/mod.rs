//! What outlives a world: the envelope of our files, and the names by which a save is matched to a project.

pub mod audit;
pub mod brains;
pub mod difference;
pub mod envelope;
pub mod kinds;
pub mod legend;
pub mod matching;
mod survey;
