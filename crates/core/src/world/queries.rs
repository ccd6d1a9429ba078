//! What a host can ask about paths, lines, items and projectiles.

use denizen_nav::collision::Probe;
use denizen_nav::path::Limits;

use super::World;
use crate::combat::Projectile;
use crate::error::Result;
use crate::event::ItemId;
use crate::movement::Navigator;
use crate::population::PopulationView;
use crate::value::position;

/// How the queue for paths is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathQueue {
    /// The requests that wait now.
    pub waiting: usize,
    /// The requests served since the world began.
    pub served: u64,
    /// Their mean wait, in seconds.
    pub mean_wait: f64,
    /// Their longest wait, in seconds.
    pub longest_wait: f64,
}

impl World {
    /// Path and position queries for the level's usual body, with no climbing, dropping or jumping.
    pub fn navigator(&self) -> Navigator<'_> {
        let body = self.level().data().usual_body;
        Navigator {
            space: &self.sim.npcs.space,
            level: self.level(),
            mesh: 0,
            eye_height: body.height * 0.9,
            size: [body.radius, body.height],
            afloat: None,
            limits: Limits { size: [body.radius, body.height], ..Limits::default() },
        }
    }

    /// Path and position queries for a kind's body and path options.
    pub fn navigator_for(&self, kind: &str) -> Result<Navigator<'_>> {
        self.sim.navigator_for(kind)
    }

    /// Whether nothing that blocks sight stands between two points. Either may lie on a floor or a wall.
    pub fn has_clear_line(&self, from: [f32; 3], to: [f32; 3]) -> Result<bool> {
        Ok(self.sim.npcs.space.is_in_sight(position("the start", from)?, position("the end", to)?))
    }

    /// The first point between two others at which a body would meet something solid.
    pub fn trace(&self, from: [f32; 3], to: [f32; 3]) -> Result<Option<[f32; 3]>> {
        let (from, to) = (position("the start", from)?, position("the end", to)?);
        Ok(self.sim.npcs.space.cast(from, to, Probe::Body).map(|(hit, _)| from.lerp(to, hit.fraction).into()))
    }

    /// How long NPCs wait for their paths. They are served in the order in which they ask.
    pub fn path_queue(&self) -> PathQueue {
        let ((waiting, waits), clock) = (self.sim.npcs.crowd.path_waits(), self.sim.npcs.clock);
        let mean_wait = clock.seconds_at(waits.total_wait) / waits.served.max(1) as f64;
        PathQueue {
            waiting,
            served: waits.served,
            mean_wait,
            longest_wait: clock.seconds_at(waits.longest_wait),
        }
    }

    /// How many NPCs and actors are not dormant.
    pub fn awake_count(&self) -> usize {
        self.sim.npcs.crowd.awake().count()
    }

    /// Every item.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let items = self.sim.npcs.society.items.iter();
        items.map(|(&number, item)| Item {
            id: ItemId(number),
            class: &item.class,
            position: item.position.into(),
        })
    }

    /// Every projectile, oldest first.
    pub fn projectiles(&self) -> impl Iterator<Item = Projectile<'_>> {
        (0..self.sim.npcs.flights.len()).map(|index| self.projectile_at(index))
    }

    pub(crate) fn projectile_at(&self, index: usize) -> Projectile<'_> {
        let flight = &self.sim.npcs.flights[index];
        flight.shown(&self.sim.catalog().species(flight.species).arsenal, self.frame_share())
    }
}

/// An item, as it lies.
///
/// ```
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let kit = world.add_item("item_healthkit", [2.0, 0.0, 0.0])?;
///
/// assert_eq!(world.items().map(|item| item.class).collect::<Vec<_>>(), ["item_healthkit"]);
/// assert!(world.remove_item(kit) && world.items().next().is_none());
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item<'a> {
    /// Its id.
    pub id: ItemId,
    /// What it is, such as `item_healthkit`.
    pub class: &'a str,
    /// Where it is.
    pub position: [f32; 3],
}
