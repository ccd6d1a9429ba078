//! What lies where after a step, indexed once for all the observers who ask.

use std::sync::{Arc, Mutex, PoisonError};

use denizen_nav::crowd::Grid;
use denizen_nav::math::flat;
use glam::Vec2;

use super::World;
use crate::event::{Event, EventKind, FixtureId};
use crate::value::Id;

/// In metres.
const CELL: f32 = 32.0;

/// Numbers, each at a place.
#[derive(Default)]
pub(crate) struct Places(Grid<(Vec2, u32)>);

impl Places {
    fn of(items: impl Iterator<Item = (Vec2, u32)>) -> Self {
        let (items, mut grid) = (Vec::from_iter(items), Grid::default());
        grid.fill(CELL, items.len(), items.iter().map(|&item| (item.0, item)));
        Self(grid)
    }

    /// Adds those within a circle, and perhaps a few more, in any order.
    pub fn within(&self, centre: Vec2, radius: f32, found: &mut Vec<u32>) {
        let reach = radius * 1.001 + 0.01;
        self.0.near(centre, reach, |&(place, number)| {
            if place.distance_squared(centre) <= reach * reach {
                found.push(number);
            }
        });
    }
}

pub(crate) struct Whereabouts {
    /// The slots of those who are awake.
    pub bodies: Places,
    /// These are indices into the world's own lists.
    pub projectiles: Places,
    pub events: Places,
    /// In order. Someone's events matter to whoever saw them last, even after they have gone.
    pub events_by_id: Vec<(Id, u32)>,
    pub placeless_events: Vec<u32>,
    /// By their middles, with the furthest that any reaches from that.
    pub fixtures: (Places, f32),
    pub fixture_ids: Vec<FixtureId>,
}

/// With the changes and the jumps that its world had made by then. A copy starts empty.
#[derive(Default)]
pub(super) struct Latest(Mutex<Option<([u64; 2], Arc<Whereabouts>)>>);

impl Clone for Latest {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Where an event is: with whoever it is about, or else at its own place.
    pub(crate) fn place_of(&self, event: &Event) -> Option<[f32; 3]> {
        use EventKind::*;
        match (event.id, &event.kind) {
            (Some(id), _) => self.someone(id).ok().map(|someone| someone.position()),
            (
                None,
                Sound { position, .. }
                | Effect { position, .. }
                | Decal { position, .. }
                | Blast { position, .. }
                | Object { position, .. }
                | GroundEffect { position, .. },
            ) => Some(*position),
            (None, _) => None,
        }
    }

    pub(crate) fn whereabouts(&self) -> Arc<Whereabouts> {
        let now = [self.sim.npcs.changes(), self.jumps()];
        let mut latest = self.whereabouts.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(then, _)| *then != now);
        latest.get_or_insert_with(|| (now, Arc::new(self.find_whereabouts()))).1.clone()
    }

    fn find_whereabouts(&self) -> Whereabouts {
        let (crowd, events) = (&self.sim.npcs.crowd, || (0..).zip(self.events()));
        let mut events_by_id: Vec<(Id, u32)> =
            events().filter_map(|(index, event)| Some((event.id?, index))).collect();
        events_by_id.sort_unstable();
        let placeless = events().filter(|(_, event)| event.id.is_none() && self.place_of(event).is_none());
        let fixture_ids: Vec<FixtureId> = self.fixtures().map(|(id, _)| id).collect();
        let boxes = || {
            (0..)
                .zip(&fixture_ids)
                .map(|(index, &id)| (self.bounds_of(id), index))
                .filter(|item| !item.0.is_empty())
        };
        Whereabouts {
            bodies: Places::of(
                crowd.awake().iter().map(|slot| (flat(crowd.agents()[slot].position()), slot as u32)),
            ),
            projectiles: Places::of(self.projectiles().map(|missile| flat(missile.position.into())).zip(0..)),
            events: Places::of(
                events().filter_map(|(index, event)| Some((flat(self.place_of(event)?.into()), index))),
            ),
            events_by_id,
            placeless_events: placeless.map(|(index, _)| index).collect(),
            fixtures: (
                Places::of(boxes().map(|(bounds, index)| (flat(bounds.centre()), index))),
                boxes().map(|(bounds, _)| flat(bounds.max - bounds.min).length() * 0.5).fold(0.0, f32::max),
            ),
            fixture_ids,
        }
    }
}
