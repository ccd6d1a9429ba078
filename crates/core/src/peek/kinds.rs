//! What it takes to draw a kind.

use super::Peek;
use crate::animation::{Model, ModelData};
use crate::population::PopulationView;

pub struct Portrait<'a> {
    pub name: &'a str,
    pub clips: Vec<ClipSketch<'a>>,
    pub model: Option<&'a ModelData>,
}

pub struct ClipSketch<'a> {
    pub name: &'a str,
    pub activity: Option<&'a str>,
    /// Its root motion moves the body, so it must be drawn in place.
    pub travels: bool,
}

impl<'a> Peek<'a> {
    pub fn portraits(self) -> impl Iterator<Item = Portrait<'a>> {
        self.0.sim.catalog().species.iter().map(|species| {
            let clips = species.rig.clips.iter().map(|clip| ClipSketch {
                name: &clip.name,
                activity: clip.activity.as_deref(),
                travels: !clip.motion.is_empty(),
            });
            let model = species.model.as_ref().map(|Model(data)| &**data);
            Portrait { name: &species.name, clips: clips.collect(), model }
        })
    }
}
