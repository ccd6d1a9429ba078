//! Where everyone has been in a run, for its picture.

use std::collections::BTreeMap;

use denizen::{Id, World};

use crate::picture::Picture;

/// A trail gains a point when its owner is this many metres from the last, and starts afresh after a leap of this many.
const STRIDE: f32 = 0.25;
const TELEPORT: f32 = 6.0;

/// For each, the stretches that it walked.
#[derive(Default)]
pub struct Trails(BTreeMap<Id, Vec<Vec<[f32; 3]>>>);

impl Trails {
    pub fn follow(&mut self, world: &World) {
        for someone in world.everyone().filter(|someone| someone.has_body()) {
            let (stretches, here) = (self.0.entry(someone.id()).or_default(), someone.position());
            let apart = |last: &[f32; 3]| (last[0] - here[0]).abs().max((last[2] - here[2]).abs());
            match stretches.last_mut().and_then(|stretch| Some((apart(stretch.last()?), stretch))) {
                Some((apart, stretch)) if apart < TELEPORT => {
                    if apart > STRIDE {
                        stretch.push(here);
                    }
                }
                _ => stretches.push(vec![here]),
            }
        }
    }

    pub fn draw(self, world: &World) -> Picture {
        let places: Vec<[f32; 3]> =
            world.everyone().filter(|someone| someone.has_body()).map(|someone| someone.position()).collect();
        let mut picture = Picture::new(&world.navigator(), &places);
        for (index, (id, mut stretches)) in self.0.into_iter().enumerate() {
            let someone = world.someone(id).ok();
            if let (Some(stretch), Some(someone)) = (stretches.last_mut(), someone) {
                stretch.push(someone.position());
            }
            let hue = someone.is_none_or(|someone| !someone.is_player()).then_some(index);
            for (number, stretch) in stretches.iter().enumerate() {
                picture.draw_trail(
                    stretch,
                    hue,
                    number + 1 < stretches.len() || someone.is_some_and(|someone| someone.is_alive()),
                );
            }
        }
        picture
    }
}
