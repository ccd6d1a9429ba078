//! One NPC to be spawned, and how it differs from the rest of its kind.

use std::sync::Arc;

use denizen_nav::mesh::Place;
use serde::{Deserialize, Serialize};

use crate::brain::Catalog;
use crate::error::Result;
use crate::faction::FactionId;
use crate::movement::{Route, Waypoint};
use crate::roster::{check_stat, check_stat_value};
use crate::value::{Id, Value, finite, position, within};

/// Where and as whom someone arrives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrival {
    pub position: [f32; 3],
    pub yaw: f32,
    pub name: Option<Arc<str>>,
    pub key: u64,
    pub level: Option<u16>,
    pub phases: Option<u32>,
}

macro_rules! arrival_methods {
    () => {
        /// The position of its feet: the origin by default.
        #[must_use]
        pub fn at(mut self, position: [f32; 3]) -> Self {
            self.arrival.position = position;
            self
        }

        /// Its yaw, in degrees anticlockwise from +X, seen from above.
        #[must_use]
        pub fn facing(mut self, yaw: f32) -> Self {
            self.arrival.yaw = yaw;
            self
        }

        /// Its name, which need not be unique.
        #[must_use]
        pub fn named(mut self, name: &str) -> Self {
            self.arrival.name = (!name.is_empty()).then(|| name.into());
            self
        }

        /// A number of the host's choosing, such as its own id for it.
        #[must_use]
        pub fn key(mut self, key: u64) -> Self {
            self.arrival.key = key;
            self
        }

        /// Its level: its kind's by default, and 1 for an actor.
        #[must_use]
        pub fn level(mut self, level: u16) -> Self {
            self.arrival.level = Some(level);
            self
        }

        /// Its visibility mask: 1 by default. Two whose masks share no bit do not see, hear or hit each other.
        #[must_use]
        pub fn phases(mut self, mask: u32) -> Self {
            self.arrival.phases = Some(mask);
            self
        }
    };
}
pub(crate) use arrival_methods;

/// An NPC to be spawned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub(crate) kind: Arc<str>,
    pub(crate) arrival: Arrival,
    pub(crate) squad: Option<Arc<str>>,
    faction: Option<Arc<str>>,
    health: Option<f32>,
    variables: Vec<(Arc<str>, Value)>,
    stats: Vec<(Arc<str>, f32)>,
    pub(crate) waypoints: Vec<Waypoint>,
    wander: Option<f32>,
    default_state: Option<Arc<str>>,
    on_spawn: Option<Arc<str>>,
    pub(crate) master: Option<Id>,
    lifetime: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) group: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    is_attackable: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    is_unseen: Option<bool>,
}

/// A spawn with its names resolved and its numbers checked.
#[derive(Clone, Debug)]
pub(crate) struct ReadySpawn {
    pub species: u16,
    pub arrival: Arrival,
    pub squad: Option<Arc<str>>,
    pub faction: Option<FactionId>,
    pub health: Option<f32>,
    pub variables: Vec<(usize, Value)>,
    pub route: Option<Box<Route>>,
    pub on_spawn: Option<usize>,
    pub stats: Vec<(Arc<str>, f32)>,
    pub wander: f32,
    pub default_state: u8,
    pub master: Option<Id>,
    pub lifetime: Option<f32>,
    pub group: Option<Arc<str>>,
    pub is_attackable: bool,
    pub is_unseen: bool,
    /// Where it stands, if that is known.
    pub ground: Option<Place>,
    /// About where its neighbours lie in memory, if that is known.
    pub slot: Option<usize>,
}

impl Spawn {
    /// Of the kind with this name or classname.
    pub fn of(kind: &str) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    arrival_methods!();

    /// In the squad of this name. See [`World::set_squad`](crate::World::set_squad).
    #[must_use]
    pub fn squad(self, name: &str) -> Self {
        Self { squad: (!name.is_empty()).then(|| name.into()), ..self }
    }

    /// In this group, and not its kind's. See [`World::set_group`](crate::World::set_group).
    #[must_use]
    pub fn group(self, name: &str) -> Self {
        Self { group: Some(name.into()), ..self }
    }

    /// In this faction, and not its kind's.
    #[must_use]
    pub fn faction(self, name: &str) -> Self {
        Self { faction: Some(name.into()), ..self }
    }

    /// Whether it can be attacked, whatever its kind says.
    #[must_use]
    pub fn attackable(self, is_attackable: bool) -> Self {
        Self { is_attackable: Some(is_attackable), ..self }
    }

    /// Whether it is unseen, whatever its kind says.
    #[must_use]
    pub fn unseen(self, is_unseen: bool) -> Self {
        Self { is_unseen: Some(is_unseen), ..self }
    }

    /// With this full health, and not its kind's.
    #[must_use]
    pub fn health(self, health: f32) -> Self {
        Self { health: Some(health), ..self }
    }

    /// With its own first value for one of its kind's variables.
    #[must_use]
    pub fn var(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// With its own value for a stat, such as `strength`.
    #[must_use]
    pub fn stat(mut self, name: &str, value: f32) -> Self {
        self.stats.push((name.into(), value));
        self
    }

    /// Walks these out and back while it has nothing else to do.
    #[must_use]
    pub fn waypoints(self, waypoints: impl IntoIterator<Item = Waypoint>) -> Self {
        Self { waypoints: waypoints.into_iter().collect(), ..self }
    }

    /// A mob with no waypoints roams this many metres from its home.
    #[must_use]
    pub fn wander(self, radius: f32) -> Self {
        Self { wander: Some(radius), ..self }
    }

    /// The state that it starts in and goes back to.
    #[must_use]
    pub fn default_state(self, state: &str) -> Self {
        Self { default_state: Some(state.into()), ..self }
    }

    /// Calls one of its kind's handlers, after `activated` and `spawned`.
    #[must_use]
    pub fn on_spawn(self, handler: &str) -> Self {
        Self { on_spawn: Some(handler.into()), ..self }
    }

    /// As a minion. It joins its master's faction and squad, guards them, and leaves when they die, evade or leave.
    #[must_use]
    pub fn minion_of(self, master: Id) -> Self {
        Self { master: Some(master), ..self }
    }

    /// It leaves the world after this many seconds.
    #[must_use]
    pub fn lifetime(self, seconds: f32) -> Self {
        Self { lifetime: Some(seconds), ..self }
    }

    pub(crate) fn check(&self, catalog: &Catalog) -> Result<ReadySpawn> {
        let index = catalog.species_named(&self.kind)?;
        let species = catalog.species(index);
        position("the position", self.arrival.position)?;
        finite("the yaw", self.arrival.yaw)?;
        let variable =
            |(name, value): &(Arc<str>, Value)| Ok((species.variable(name)?, value.clone().checked(name)?));
        Ok(ReadySpawn {
            species: index,
            arrival: self.arrival.clone(),
            squad: self.squad.clone(),
            faction: self.faction.as_deref().map(|name| catalog.factions.id(name)).transpose()?,
            stats: self
                .stats
                .iter()
                .map(|(name, value)| Ok((check_stat(name, &catalog.stats)?, check_stat_value(name, *value)?)))
                .collect::<Result<_>>()?,
            wander: within(
                "the wander radius in metres",
                self.wander.unwrap_or(species.traits.wander),
                0.0,
                1000.0,
            )?,
            default_state: match self.default_state.as_deref().or(species.traits.default_state.as_deref()) {
                Some(state) => species.graph.default_state_named(state)?,
                None => self.master.and_then(|_| species.graph.state_named("guard").ok()).unwrap_or(0),
            },
            master: self.master,
            ground: None,
            slot: None,
            is_attackable: self.is_attackable.unwrap_or(species.traits.is_attackable),
            is_unseen: self.is_unseen.unwrap_or(species.traits.is_unseen),
            group: self.group.clone().or(species.traits.group.clone()),
            lifetime: self.lifetime.map(|seconds| within("the lifetime", seconds, 0.0, 1e9)).transpose()?,
            health: self.health.map(|health| within("health", health, 0.0, f32::MAX)).transpose()?,
            variables: self.variables.iter().map(variable).collect::<Result<_>>()?,
            route: Route::out_and_back(&self.waypoints)?,
            on_spawn: self.on_spawn.as_deref().map(|name| species.handler(name)).transpose()?,
        })
    }
}
