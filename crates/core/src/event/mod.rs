//! What a world tells its host.

mod detail;
mod ids;
mod kinds;
mod particles;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::value::Id;

pub use detail::{Detail, Field};
pub use ids::{EntityId, FixtureId, ItemId, OrderId, SpotId};
pub use kinds::{EVENT_SIGNATURES, EVENTS, EventKind, describe};
pub use particles::Particles;
pub use terms::{HitGroup, Layer, Link, OrderOutcome, SceneStage};

/// Something that happened.
///
/// ```
/// use denizen::{EventKind, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let monster = world.spawn(Spawn::of("monster"))?;
/// world.damage(monster, 5.0, None)?;
/// world.step();
/// for event in world.events() {
///     // Later releases may add variants and fields, so a match needs `..` and `_`.
///     match &event.kind {
///         EventKind::Damaged { amount, .. } => assert_eq!(*amount, 5.0),
///         other => println!("{}", other.name()),
///     }
/// }
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The tick that it belongs to, counted from 0.
    pub tick: u64,
    /// The NPC or actor that it is about.
    pub id: Option<Id>,
    /// The name of that NPC or actor, or of the door that it is about.
    pub name: Option<Arc<str>>,
    /// What happened.
    pub kind: EventKind,
}
