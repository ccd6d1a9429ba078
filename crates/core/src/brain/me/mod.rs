//! An NPC, as its own tasks, conditions and handlers see it.

mod ability;
mod animation;
pub mod barks;
mod claims;
mod combat;
mod effects;
pub mod entities;
mod following;
mod formation;
mod groups;
mod low_cover;
mod moments;
pub mod nearby;
mod places;
mod post;
pub mod pursuit;
mod route;
mod senses;
mod sleep;
mod social;
pub mod spots;
pub mod stance;
mod targeting;
mod threat;

use std::sync::Arc;

use denizen_nav::crowd::Agent;
use thin_vec::ThinVec;

use super::frozen::Frozen;
use super::intent::{ControlIntent, Intent};
use super::mind::{Memo, Mind};
use super::runaways::RESTING;
use super::species::Species;
use super::task::Progress;
use super::view::Someone;
use crate::animation::AnimationIntent;
use crate::combat::{Cooldown, Difficulty};
use crate::error::{Error, Result};
use crate::event::EventKind;
use crate::movement::{Journey, MovementIntent, Navigator, throw_velocity};
use crate::roster::{Facing, Located};
use crate::senses::{SensesIntent, Stimulus};
use crate::social::SharedWrite;
use crate::value::{Arguments, Id, Value, position, within};

/// The NPC that is thinking.
///
/// It reads the world as that stood when the phase began, and changes its own variables at once.
/// Everything else that it does is applied later in the tick, in order of id.
pub struct Me<'a> {
    pub(crate) id: Id,
    pub(crate) mind: &'a mut Mind,
    pub(crate) species: &'a Species,
    pub(crate) world: &'a Frozen<'a>,
    pub(crate) intents: &'a mut Vec<(Id, Intent)>,
    /// The tick of its next think.
    pub(crate) due: &'a mut u64,
    /// Of the task that is running.
    pub(crate) memo: Memo,
    pub(crate) arguments: &'a [(Arc<str>, Value)],
    pub(crate) faulted: bool,
    /// The functions that have run away since the world was frozen.
    pub(crate) fresh_runaways: ThinVec<u64>,
    /// The same for shared variables that have been set.
    pub(crate) fresh_shared: ThinVec<SharedWrite>,
}

impl<'a> Me<'a> {
    pub(crate) fn new(
        id: Id,
        mind: &'a mut Mind,
        due: &'a mut u64,
        world: &'a Frozen<'a>,
        intents: &'a mut Vec<(Id, Intent)>,
    ) -> Option<Self> {
        let (species, memo) = (world.species_of(id)?, Memo { started: world.clock.tick, mark: 0 });
        Some(Self {
            id,
            mind,
            species,
            world,
            intents,
            due,
            memo,
            arguments: &[],
            faulted: false,
            fresh_runaways: ThinVec::new(),
            fresh_shared: ThinVec::new(),
        })
    }

    pub(crate) fn agent(&self) -> &'a Agent {
        &self.world.agents[self.id.slot()]
    }

    pub(crate) fn tick(&self) -> u64 {
        self.world.clock.tick
    }

    pub(crate) fn intend(&mut self, intent: impl Into<Intent>) {
        self.intents.push((self.id, intent.into()));
    }

    pub(crate) fn tell(&mut self, event: EventKind) {
        self.intend(Intent::Tell(event));
    }

    /// Reports the first fault of a think.
    pub(crate) fn fault(&mut self, error: Error) {
        if error.message() != RESTING && !std::mem::replace(&mut self.faulted, true) {
            self.tell(EventKind::Fault { error });
        }
    }

    pub(crate) fn wake_at(&mut self, tick: u64) {
        *self.due = tick.min(*self.due);
    }

    /// Its id.
    pub fn id(&self) -> Id {
        self.id
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'a str {
        &self.species.name
    }

    /// What anyone can know of it: position, health and so on.
    pub fn body(&self) -> Someone<'a> {
        self.world.at_slot(self.id.slot())
    }

    /// Another NPC or an actor as they truly are, unless they have left the world.
    /// [`known_position`](Self::known_position) says where it believes them to be.
    pub fn other(&self, id: Id) -> Option<Someone<'a>> {
        self.world.someone(id)
    }

    /// Seconds since the world began.
    pub fn time(&self) -> f64 {
        self.world.clock.seconds_at(self.tick())
    }

    /// Seconds since the running task started.
    pub fn task_time(&self) -> f64 {
        self.world.clock.seconds_at(self.tick() - self.memo.started)
    }

    /// The next of its own random numbers, from 0 up to but not including 1.
    pub fn random(&mut self) -> f32 {
        self.mind.random.unit()
    }

    /// An argument of the running task or handler. [`Kind::on`](crate::Kind::on) lists those of the stock handlers.
    pub fn argument(&self, name: &str) -> Option<&'a Value> {
        self.arguments().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// All of them.
    pub fn arguments(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        self.arguments.iter().map(|(name, value)| (&**name, value))
    }

    /// One of the variables that its kind declares.
    pub fn var(&self, name: &str) -> Result<&Value> {
        Ok(&self.mind.variables[self.species.variable(name)?])
    }

    /// Changes one.
    pub fn set_var(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        self.mind.variables[self.species.variable(name)?] = value.into().checked(name)?;
        Ok(())
    }

    /// Whether a named condition or signal held at the start of this think.
    pub fn is(&self, condition: &str) -> Result<bool> {
        Ok(self.mind.conditions & self.species.bit(condition)? != 0)
    }

    /// Sets one of its signals for its next think.
    pub fn signal(&mut self, signal: &str) -> Result<()> {
        self.mind.latched |= self.species.bit(signal)?;
        self.wake_at(self.tick() + 1);
        Ok(())
    }

    /// Its enemy.
    pub fn enemy(&self) -> Option<Id> {
        self.mind.senses.enemy_id()
    }

    /// The closest living player, seen or not.
    pub fn closest_player(&self) -> Option<Id> {
        let (here, phases) = (self.agent().position(), self.body().phases());
        let players = self
            .world
            .players
            .iter()
            .filter(|id| self.world.roster.beings()[id.slot()].phases & phases != 0)
            .filter_map(|&id| Some((self.world.living(id)?.position().distance_squared(here).to_bits(), id)));
        players.min().map(|(_, id)| id)
    }

    /// Whether nothing that blocks sight stands between its eyes and a point.
    pub fn has_clear_line(&self, point: [f32; 3]) -> Result<bool> {
        Ok(self.world.space.is_in_sight(self.body().eyes().into(), position("the point", point)?))
    }

    /// Path and position queries for its body.
    pub fn navigator(&self) -> Navigator<'a> {
        let mut navigator = self.world.navigator(self.species);
        if let Some(clip) = self.world.catalog.clip_for(self.mind) {
            navigator.limits.area_costs.push((clip, f32::INFINITY));
        }
        navigator
    }

    /// Sets off for a point, until it is within `distance` metres of it.
    pub fn go_to(&mut self, point: [f32; 3], distance: f32) -> Result<()> {
        let point = position("the goal", point)?;
        let distance = within("the distance", distance, 0.0, f32::MAX)?;
        self.set_off(&self.species.journey, point, distance);
        Ok(())
    }

    /// As `go_to`, at so many metres per second. [`walk_speed`](Self::walk_speed) gives its walk.
    pub fn go_to_at(&mut self, point: [f32; 3], distance: f32, speed: f32) -> Result<()> {
        let journey = Journey {
            speed: within("the speed in metres a second", speed, 0.0, 1000.0)?,
            ..self.species.journey.clone()
        };
        self.set_off(
            &journey,
            position("the goal", point)?,
            within("the distance", distance, 0.0, f32::MAX)?,
        );
        Ok(())
    }

    /// Its kind's, in metres per second.
    pub fn walk_speed(&self) -> f32 {
        self.species.walk_speed
    }

    /// Every living player.
    pub fn players(&self) -> impl Iterator<Item = Id> + use<'a> {
        self.world.living_players().map(|player| player.id())
    }

    /// A random time from the first to the second.
    pub(crate) fn draw_time(&mut self, [least, most]: [f32; 2]) -> f32 {
        least + (most - least) * self.random()
    }

    /// How the journey that it set off on in an earlier think is going.
    pub fn journey(&self) -> Progress {
        self.journey_progress().unwrap_or_else(|| Progress::failed("it is going nowhere"))
    }

    /// Stops moving.
    pub fn halt(&mut self) {
        self.intend(MovementIntent::Halt);
    }

    /// Turns towards a point.
    pub fn face(&mut self, point: [f32; 3]) -> Result<()> {
        let facing = Facing::towards(position("the point", point)? - self.agent().position());
        self.intend(MovementIntent::Face(facing));
        Ok(())
    }

    /// Throws an NPC with a velocity in metres per second.
    pub fn knock(&mut self, target: Id, velocity: [f32; 3]) -> Result<()> {
        self.intend(MovementIntent::Knock(target, throw_velocity(velocity)?));
        Ok(())
    }

    /// Makes a sound or a scent for other NPCs to notice.
    pub fn emit(&mut self, stimulus: Stimulus) -> Result<()> {
        self.intend(SensesIntent::Emit(stimulus.checked()?.from(self.id)));
        Ok(())
    }

    /// Shows one of the choices of a body group, counted from 0.
    pub fn set_body_group(&mut self, group: &str, choice: u32) -> Result<()> {
        self.intend(AnimationIntent::BodyGroup(self.species.rig.body_group(group, choice)?, choice as u8));
        Ok(())
    }

    /// How hard the world is.
    pub fn difficulty(&self) -> Difficulty {
        self.world.difficulty
    }

    /// Whom it follows.
    pub fn leader(&self) -> Option<Id> {
        self.mind.rare.ties.leader.filter(|&leader| self.world.living(leader).is_some())
    }

    pub(crate) fn is_ready(&self, timer: &str) -> bool {
        self.mind.cooldowns.is_ready(timer, self.world.clock)
    }

    pub(crate) fn cool_down(&mut self, timer: &Arc<str>, seconds: f32) {
        self.mind.cooldowns.start(Cooldown::Named(timer.clone()), seconds, self.world.clock);
    }

    /// Follows someone with its facing, or turns to a place that is only remembered.
    pub(crate) fn turn_to(&mut self, target: Located) {
        let towards = || Facing::towards(target.position - self.agent().position());
        let facing = target.id.filter(|_| target.radius > 0.0).map_or_else(towards, Facing::Someone);
        // A task asks on every think, and nearly always for what it has already.
        let mut own = self.intents.iter().rev().take_while(|(id, _)| *id == self.id);
        let is_turned_away = own.any(|(_, intent)| matches!(intent, Intent::Movement(_)));
        if is_turned_away || facing != self.body().being.facing {
            self.intend(MovementIntent::Face(facing));
        }
    }

    /// Sends the host a message.
    pub fn message(&mut self, message: &str, value: impl Into<Value>) {
        self.tell(EventKind::Message { message: message.into(), value: value.into() });
    }

    /// In the handler `dying`: it lives on, with 1 health.
    pub fn cheat_death(&mut self) {
        self.mind.cheats_death = true;
    }

    /// Calls a stock handler later in the tick, if its kind has one. `arguments` is only run if it has.
    pub(crate) fn raise(&mut self, handler: &str, arguments: impl FnOnce() -> Arguments) {
        if let Some(handler) = self.species.own_handler(handler) {
            self.intend(ControlIntent::Handle(handler, arguments()));
        }
    }

    /// Leaves the world.
    pub fn remove(&mut self) {
        self.intend(ControlIntent::Remove);
    }
}
