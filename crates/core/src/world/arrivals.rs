//! How NPCs and actors enter a world.

use std::sync::Arc;

use denizen_nav::crowd::{Body, Travel};
use denizen_nav::math::heading;

use super::World;
use super::roster::{Being, Life};
use crate::animation::animator::Animator;
use crate::brain::control::Layer;
use crate::brain::mind::Mind;
use crate::error::Result;
use crate::event::EventKind;
use crate::faction::FactionId;
use crate::movement::turning::Facing;
use crate::random::Random;
use crate::spawn::request::{Arrival, ReadySpawn, Spawn, arrival_methods};
use crate::value::{Id, finite, position, within};

/// A player, or another character that the host runs. It is seen, avoided, hit and targeted as an NPC is.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    faction: String,
    is_player: bool,
    health: f32,
    size: Option<(f32, f32)>,
    arrival: Arrival,
}

impl Actor {
    /// A player, in the faction `player`.
    pub fn player() -> Self {
        Self { is_player: true, ..Self::of("player") }
    }

    /// A member of a faction who is no player.
    pub fn of(faction: &str) -> Self {
        Self {
            faction: faction.to_owned(),
            is_player: false,
            health: 100.0,
            size: None,
            arrival: Arrival::default(),
        }
    }

    /// Its full health: 100 by default.
    #[must_use]
    pub fn health(self, health: f32) -> Self {
        Self { health, ..self }
    }

    /// Its upright cylinder: the level's usual body by default.
    #[must_use]
    pub fn body(self, radius: f32, height: f32) -> Self {
        Self { size: Some((radius, height)), ..self }
    }

    arrival_methods!();
}

struct Nature {
    species: Option<u16>,
    faction: FactionId,
    is_player: bool,
    health: f32,
    eye_height: f32,
    body: Body,
}

impl World {
    /// Adds an NPC. One that is put above the floor falls to it, and one with no health is a corpse.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<Id> {
        let ready = spawn.check(&self.blueprint)?;
        self.spawn_ready(&ready)
    }

    /// Fails only when the world is full.
    pub(super) fn spawn_ready(&mut self, spawn: &ReadySpawn) -> Result<Id> {
        let (blueprint, index) = (self.blueprint.clone(), spawn.species);
        let species = &blueprint.species[usize::from(index)];
        let (health, eye_height) = (
            spawn.health.unwrap_or(species.traits.health[self.state.difficulty as usize]),
            species.traits.eyes(),
        );
        let nature = Nature {
            species: Some(index),
            faction: spawn.faction,
            is_player: false,
            health,
            eye_height,
            body: species.body,
        };
        let id = self.admit(spawn.arrival.clone(), nature, species.name.clone())?;
        let state = &mut self.state;
        let mut random = Random::new(state.seed, id.to_number());
        state.minds[id.slot()] = Mind {
            states: smallvec::smallvec![0; species.graph.machines.len()],
            variables: species.first_values.clone(),
            home: state.crowd.agents()[id.slot()].position(),
            phase: random.unit(),
            random,
            reason: Some(blueprint.words.spawned.clone()),
            ..Mind::default()
        };
        for (variable, value) in &spawn.variables {
            state.minds[id.slot()].variables[*variable] = value.clone();
        }
        state.minds[id.slot()].route.clone_from(&spawn.route);
        let body_groups = smallvec::smallvec![0; species.rig.body_groups.len()];
        state.animators[id.slot()] = Animator::new(Random::new(state.seed, !id.to_number()), body_groups);
        if health > 0.0 {
            state.due[id.slot()] = state.clock.tick;
        } else {
            (state.roster.beings_mut()[id.slot()].life, state.minds[id.slot()].layer) =
                (Life::Dead, Layer::Dead);
            state.crowd.set_limp(id.slot(), true, &state.space);
        }
        match &spawn.squad {
            Some(name) => self.set_squad(id, name)?,
            None if species.traits.squads && health > 0.0 => self.recruit(id),
            None => {}
        }
        self.handle(id, "spawned", Vec::new);
        spawn.on_spawn.into_iter().for_each(|handler| self.call_handler(id, handler, &[]));
        Ok(id)
    }

    /// Adds an actor. It stays where it is put until [`World::move_actor`] moves it.
    pub fn add_actor(&mut self, actor: Actor) -> Result<Id> {
        let usual = self.level().data().usual_body;
        let (radius, height) = actor.size.unwrap_or((usual.radius, usual.height));
        let (radius, height) =
            (within("the radius", radius, 0.0, 20.0)?, within("the height", height, 0.0, 50.0)?);
        let nature = Nature {
            species: None,
            faction: self.blueprint.factions.id(&actor.faction)?,
            is_player: actor.is_player,
            health: within("health", actor.health, 0.001, f32::MAX)?,
            eye_height: height * 0.9,
            body: Body {
                radius,
                height,
                acceleration: f32::INFINITY,
                travel: Travel::Fixed,
                host_driven: true,
                mesh: 0,
            },
        };
        self.admit(actor.arrival, nature, "actor".into())
    }

    fn admit(&mut self, arrival: Arrival, nature: Nature, kind: Arc<str>) -> Result<Id> {
        let (point, forward) =
            (position("the position", arrival.position)?, heading(finite("the yaw", arrival.yaw)? % 360.0));
        let state = &mut self.state;
        let id = state.roster.add(Being {
            id: Id::from_number(0),
            life: Life::Alive,
            species: nature.species,
            faction: nature.faction,
            is_player: nature.is_player,
            forward,
            faced: forward,
            facing: Facing::Ahead,
            eye_height: nature.eye_height,
            health: nature.health,
            full_health: nature.health,
            visibility: 1.0,
            loudness: 1.0,
            squad: None,
            key: arrival.key,
            name: arrival.name,
        })?;
        let slots = state.roster.beings().len();
        state.minds.resize_with(slots, Mind::default);
        state.animators.resize_with(slots, Animator::default);
        state.due.resize(slots, u64::MAX);
        state.crowd.insert(id.slot(), nature.body, point, &state.space);
        let position = state.crowd.agents()[id.slot()].position().into();
        self.tell(id, EventKind::Spawned { kind, position });
        Ok(id)
    }
}
