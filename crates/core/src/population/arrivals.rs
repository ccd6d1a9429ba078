//! How NPCs and actors enter a world.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Agent, Body, Footing, Travel};
use denizen_nav::math::{WORLD_LIMIT, heading};
use denizen_nav::mesh::{Place, PolyRef};
use denizen_nav::space::Space;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::agenda::Chore;
use super::live::Live;
use super::spawn_request::{Arrival, ReadySpawn, Spawn, arrival_methods};
use crate::animation::Animator;
use crate::brain::{Mind, Species};
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::faction::FactionId;
use crate::random::Random;
use crate::roster::{Being, Facing, Life};
use crate::value::{Id, finite, invalid, position, within};

/// A player, or another character that the host runs. It is seen, avoided, hit and targeted as an NPC is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

/// A director is kept this many metres above the level, where nothing meets it.
const ALOFT: f32 = 500.0;

/// One who is dropped from a height could not roam round, or go back to, a home in the air.
fn resting_place(agent: &Agent, space: &Space) -> Vec3 {
    const LEAST_DROP: f32 = 1.0;
    const LONGEST_DROP: f32 = 200.0;
    let from = agent.position();
    if *agent.footing() != Footing::Air {
        return from;
    }
    let to = from - Vec3::Y * LONGEST_DROP;
    let floor = space.cast(from, to, Probe::Body).map(|(hit, _)| from.lerp(to, hit.fraction));
    floor.filter(|floor| from.y - floor.y > LEAST_DROP).unwrap_or(from)
}

pub(super) fn actor_body(radius: f32, height: f32) -> Body {
    Body { radius, height, acceleration: f32::INFINITY, travel: Travel::Fixed, host_driven: true, mesh: 0 }
}

struct Newcomer {
    is_proxy: bool,
    species: Option<u16>,
    faction: FactionId,
    is_player: bool,
    health: f32,
    eye_height: f32,
    body: Body,
    ground: Option<Place>,
    slot: Option<usize>,
}

impl Live<'_> {
    pub fn spawn(&mut self, spawn: Spawn) -> Result<Id> {
        let ready = spawn.check(self.catalog)?;
        self.spawn_ready(&ready)
    }

    /// Fails only when the world is full, or a minion's master is dead or gone.
    pub(crate) fn spawn_ready(&mut self, spawn: &ReadySpawn) -> Result<Id> {
        let catalog = self.catalog;
        let species = catalog.species(spawn.species);
        let master = spawn.master.map(|master| self.state.roster.require(master)).transpose()?;
        if let Some(corpse) = master.filter(|master| !master.is_alive()) {
            return Err(invalid(format!("{} is dead, and can have no minion", corpse.id)));
        }
        let newcomer = Newcomer {
            is_proxy: false,
            species: Some(spawn.species),
            faction: spawn.faction.or(master.map(|master| master.faction)).unwrap_or(species.faction),
            is_player: false,
            health: spawn.health.unwrap_or(species.traits.health[self.state.difficulty as usize]),
            eye_height: species.traits.eyes(),
            body: species.body,
            ground: spawn.ground,
            slot: spawn.slot,
        };
        let (mut arrival, is_alive) = (spawn.arrival.clone(), newcomer.health > 0.0);
        arrival.level.get_or_insert(species.traits.level);
        arrival.phases = arrival.phases.or(master.map(|master| master.phases));
        if species.traits.is_director {
            arrival.position[1] =
                (catalog.level.bounds().map_or(0.0, |[_, high]| high[1]) + ALOFT).min(WORLD_LIMIT);
        }
        let id = self.admit(arrival, newcomer, species.name.clone())?;
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        (being.is_unattackable, being.is_unseen) = (!spawn.is_attackable, spawn.is_unseen);
        self.state.crowd.set_passable(id.slot(), spawn.is_unseen);
        if species.traits.is_director {
            let being = &mut self.state.roster.beings_mut()[id.slot()];
            being.visibility = 0.0;
            being.is_unnoticed = true;
            self.state.crowd.set_passable(id.slot(), true);
        }
        if let Some(group) = &spawn.group {
            self.state.society.set_group(id, group);
        }
        self.give_mind(id, spawn, species, is_alive);
        if !(species.stats.is_empty() && spawn.stats.is_empty()) {
            let stats = species.stats.iter().chain(&spawn.stats);
            self.change_stats(id, |own| {
                for (stat, value) in stats {
                    own.set_base(stat.clone(), *value);
                }
            });
        }
        if let Some(seconds) = spawn.lifetime {
            self.state.agenda.insert((self.state.clock.after(seconds), id, Chore::Expire));
        }
        match (spawn.master, &spawn.squad) {
            (Some(master), _) if is_alive => self.enlist(id, master),
            (_, Some(name)) => self.set_squad(id, name)?,
            _ if species.traits.squads && is_alive => self.recruit(id),
            _ => {}
        }
        self.handle(id, "activated", Vec::new);
        self.handle(id, "spawned", Vec::new);
        if let Some(handler) = spawn.on_spawn {
            self.call_handler(id, handler, &[]);
        }
        self.rest_if_remote(id);
        Ok(id)
    }

    fn give_mind(&mut self, id: Id, spawn: &ReadySpawn, species: &Species, is_alive: bool) {
        let (state, slot) = (&mut *self.state, id.slot());
        let mut random = Random::new(state.seed, id.to_number());
        let mut spare = self.scratch.spare_minds.take(spawn.species);
        spare.variables.reserve_exact(species.first_values.len());
        spare.variables.extend_from_slice(&species.first_values);
        let mind = &mut state.minds[slot];
        *mind = Mind {
            states: smallvec::smallvec![0; species.graph.machines.len()],
            default_state: spawn.default_state,
            home: resting_place(&state.crowd.agents()[slot], &state.space),
            wander: spawn.wander,
            route: spawn.route.clone(),
            phase: random.unit(),
            random,
            reason: Some(self.catalog.words.spawned.clone()),
            ..spare
        };
        if let Some(state) = mind.states.first_mut() {
            *state = spawn.default_state;
        }
        for (variable, value) in spawn.variables.iter() {
            mind.variables[*variable] = value.clone();
        }
        let body_groups = smallvec::smallvec![0; species.rig.body_groups.len()];
        state.animators[slot] = Animator::new(Random::new(state.seed, !id.to_number()), body_groups);
        if is_alive {
            state.due[slot] = state.clock.tick;
        } else {
            state.roster.beings_mut()[slot].life = Life::Dead;
            mind.layer = Layer::Dead;
            state.crowd.set_limp(slot, true, &state.space);
        }
    }

    pub fn add_actor(&mut self, actor: Actor) -> Result<Id> {
        let usual = self.catalog.level.data().usual_body;
        let (radius, height) = actor.size.unwrap_or((usual.radius, usual.height));
        let radius = within("the radius in metres", radius, 0.0, 20.0)?;
        let height = within("the height in metres", height, 0.0, 50.0)?;
        let newcomer = Newcomer {
            is_proxy: false,
            species: None,
            faction: self.catalog.factions.id(&actor.faction)?,
            is_player: actor.is_player,
            health: within("health", actor.health, 0.001, f32::MAX)?,
            eye_height: height * 0.9,
            ground: None,
            slot: None,
            body: actor_body(radius, height),
        };
        self.admit(actor.arrival, newcomer, "actor".into())
    }

    /// It has no size until it is given a likeness.
    pub(super) fn admit_proxy(
        &mut self,
        at: Vec3,
        name: Option<Arc<str>>,
        key: u64,
        is_player: bool,
    ) -> Result<Id> {
        let (faction, body) = (FactionId::default(), actor_body(0.0, 0.0));
        let newcomer = Newcomer {
            is_proxy: true,
            species: None,
            faction,
            is_player,
            health: 1.0,
            eye_height: 0.0,
            ground: None,
            slot: None,
            body,
        };
        self.admit(Arrival { position: at.into(), name, key, ..Arrival::default() }, newcomer, "actor".into())
    }

    fn admit(&mut self, arrival: Arrival, newcomer: Newcomer, kind: Arc<str>) -> Result<Id> {
        let point = position("the position", arrival.position)?;
        let forward = heading(finite("the yaw", arrival.yaw)? % 360.0);
        let (state, phases) = (&mut *self.state, arrival.phases.unwrap_or(1));
        let being = Being {
            id: Id::from_number(0),
            life: Life::Alive,
            species: newcomer.species,
            faction: newcomer.faction,
            is_player: newcomer.is_player,
            forward,
            faced: forward,
            facing: Facing::Ahead,
            eye_height: newcomer.eye_height,
            health: newcomer.health,
            full_health: newcomer.health,
            visibility: 1.0,
            loudness: 1.0,
            squad: None,
            has_mates: false,
            level: arrival.level.unwrap_or(1),
            phases,
            is_evading: false,
            is_unnoticed: false,
            is_unattackable: false,
            is_unseen: false,
            is_proxy: newcomer.is_proxy,
            stats: None,
            key: arrival.key,
            name: arrival.name,
        };
        let id = state.roster.add(being, newcomer.slot)?;
        let slots = state.roster.beings().len();
        denizen_nav::make_room(&mut state.minds, slots);
        denizen_nav::make_room(&mut state.animators, slots);
        state.minds.resize_with(slots, Mind::default);
        state.animators.resize_with(slots, Animator::default);
        state.due.resize(slots, u64::MAX);
        let place = newcomer.ground.unwrap_or(Place { poly: PolyRef::NONE, position: point });
        state.crowd.insert_on(id.slot(), newcomer.body, place, &state.space);
        state.crowd.set_phases(id.slot(), phases);
        let position = state.crowd.agents()[id.slot()].position().into();
        self.tell(id, EventKind::Spawned { kind, position });
        Ok(id)
    }
}
