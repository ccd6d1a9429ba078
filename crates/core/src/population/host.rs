//! The decisions that a host can take over.

use crate::ability::Landing;
use crate::combat::Blow;
use crate::senses::SightLine;

/// Rules of the host's own, for [`World::step_with`](crate::World::step_with).
///
/// They are called in batches, in a fixed order, on the thread that called `step_with`. A world stays
/// deterministic as long as their answers are.
///
/// ```
/// use denizen::{Actor, Host, SightLine, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// struct Fog;
///
/// impl Host for Fog {
///     fn see(&mut self, lines: &mut [SightLine]) {
///         lines.iter_mut().for_each(|line| line.clear = Some(false));
///     }
/// }
///
/// let monster = world.spawn(Spawn::of("monster"))?;
/// world.add_actor(Actor::player().at([8.0, 0.0, 0.0]))?;
/// world.advance_with(0.5, &mut Fog)?;
/// assert_eq!(world.npc(monster)?.enemy(), None);
/// # Ok::<(), denizen::Error>(())
/// ```
pub trait Host {
    /// Sets `clear` on the lines that the host wants to decide, such as by its own physics, or smoke.
    fn see(&mut self, lines: &mut [SightLine]) {
        let _ = lines;
    }

    /// Sets `taken_over` on the abilities whose effects the host brings about itself.
    fn abilities(&mut self, landings: &mut [Landing]) {
        let _ = landings;
    }

    /// Changes blows before they land, such as for armour or its own hitboxes. Who hits whom is fixed.
    fn damage(&mut self, blows: &mut [Blow]) {
        let _ = blows;
    }
}
