//! NPCs that another brings into the world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::data::MOST_SUMMONED;
use crate::error::Result;
use crate::value::{Arguments, Value, builder_methods, position, within};

/// Whom [`Me::summon_with`](crate::Me::summon_with) brings, and where.
///
/// ```
/// use denizen::{Kind, Summons, Timer, Value};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let raid = Kind::director("raid")
///     .var("raiders", Value::list::<Value>([]))
///     .on("spawned", |me| me.start_timer(Timer::new("wave", 10.0).every(30.0)))
///     .on("wave", |me| me.summon_with(Summons::of("monster").count(3).between(15.0, 30.0).hidden().listed_in("raiders")));
/// # denizen::Project::builder(level).director(raid).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Summons {
    pub(crate) kind: Arc<str>,
    pub(crate) count: u32,
    pub(crate) lifetime: Option<f32>,
    pub(crate) manner: Manner,
}

/// How a summons differs from minions in a ring round their master.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manner {
    pub at: Option<[f32; 3]>,
    pub between: Option<[f32; 2]>,
    pub is_hidden: bool,
    pub is_free: bool,
    pub faction: Option<Arc<str>>,
    pub group: Option<Arc<str>>,
    pub variables: Arguments,
    pub listed_in: Option<Arc<str>>,
}

impl Summons {
    /// One of the kind with this name or classname.
    pub fn of(kind: &str) -> Self {
        Self { kind: kind.into(), count: 1, lifetime: None, manner: Manner::default() }
    }

    builder_methods! {
        /// How many. They come together.
        count(count: u32) { count = count }
        /// They leave the world after this many seconds.
        lifetime(seconds: f32) { lifetime = Some(seconds) }
        /// Round this point. By default that is the summoner, or for a director a living player.
        at(point: [f32; 3]) { manner.at = Some(point) }
        /// At a random place that is this far from that point, and has a way to it.
        between(least: f32, most: f32) { manner.between = Some([least, most]) }
        /// The same, from this far to 15 m further.
        beyond(least: f32) { manner.between = Some([least, (least + 15.0).min(1000.0)]) }
        /// Only where no living player could see any part of them. With no such place, nobody comes.
        hidden() { manner.is_hidden = true }
        /// They are no minions, and outlive their summoner. A director's never are.
        free() { manner.is_free = true }
        /// In this faction, and not their master's or their kind's.
        faction(name: &str) { manner.faction = Some(name.into()) }
        /// In this group, and not their kind's.
        group(name: &str) { manner.group = Some(name.into()) }
        /// They are added to the list in this variable of the summoner's, which loses those who are dead or gone.
        listed_in(variable: &str) { manner.listed_in = Some(variable.into()) }
    }

    /// With their own first value for one of their kind's variables.
    #[must_use]
    pub fn var(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.manner.variables.push((name.into(), value.into()));
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        within("the number summoned", self.count as f32, 0.0, MOST_SUMMONED)?;
        within("the lifetime", self.lifetime.unwrap_or(0.0), 0.0, 1e9)?;
        self.manner.check()
    }
}

impl Manner {
    pub fn check(&self) -> Result<()> {
        position("the place", self.at.unwrap_or_default())?;
        let [least, most] = self.between.unwrap_or_default();
        within("the least distance in metres", least, 0.0, 1000.0)?;
        within("the greatest distance in metres", most, least, 1000.0).map(drop)
    }
}
