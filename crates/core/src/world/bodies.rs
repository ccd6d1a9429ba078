//! Finds the living bodies at a place or on a line.

use denizen_nav::crowd::Grid;
use denizen_nav::math::{closest_on_segment, flat};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::World;
use crate::combat::cylinder::Cylinder;
use crate::value::Id;

const CELL: f32 = 4.0;
/// In metres, so that rounding leaves nobody out.
const SLACK: f32 = 0.05;

type Bodies = SmallVec<[(Id, Cylinder); 16]>;

/// Where living bodies are. It is built when a weapon first needs it, and forgotten when they move.
#[derive(Clone, Default)]
pub(super) struct BodyIndex {
    grid: Grid<(Vec2, u32)>,
    widest: f32,
    pub is_current: bool,
}

impl World {
    /// The living within `reach` of a point on the ground plane, and some further, in order of id.
    pub(super) fn bodies_near(&mut self, point: Vec3, reach: f32) -> Bodies {
        let mut found = self.bodies_along([point; 2], reach);
        found.sort_unstable_by_key(|body| body.0);
        found
    }

    /// The same for a line, in no order that means anything.
    pub(super) fn bodies_along(&mut self, ends: [Vec3; 2], reach: f32) -> Bodies {
        let (index, beings, agents) =
            (&mut self.scratch.bodies, self.state.roster.beings(), self.state.crowd.agents());
        if !std::mem::replace(&mut index.is_current, true) {
            let (awake, mut widest) = (self.state.crowd.awake(), 0.0_f32);
            let living = awake.iter().filter(|&slot| beings[slot].is_alive()).map(|slot| {
                widest = widest.max(agents[slot].body().radius);
                (flat(agents[slot].position()), (flat(agents[slot].position()), slot as u32))
            });
            index.grid.fill(CELL, awake.count(), living);
            index.widest = widest;
        }
        let ([from, to], reach, mut found) = (ends.map(flat), reach + index.widest + SLACK, Bodies::new());
        index.grid.near(from.midpoint(to), (to - from).abs().max_element() * 0.5 + reach, |&(at, slot)| {
            if closest_on_segment(from, to, at).distance_squared(at) <= reach * reach
                && beings[slot as usize].is_alive()
            {
                found.push((beings[slot as usize].id, Cylinder::of(&agents[slot as usize])));
            }
        });
        found
    }
}
