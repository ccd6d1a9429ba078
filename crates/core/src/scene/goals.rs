//! Standing jobs for NPCs of any kind. A goal moves its actors by orders, and between those tethers their own brains.

use std::collections::BTreeMap;

use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::state::SceneMemory;
use super::{Stage, speed_of};
use crate::brain::Order;
use crate::conditions::SEE_ENEMY;
use crate::event::{Layer, OrderId};
use crate::level::{Aim, GoalData};
use crate::logic::{Handle, Input, Places, Targets};
use crate::movement::Tether;
use crate::population::PopulationView;
use crate::value::Id;

/// Seconds between looks at its actors.
pub(super) const PERIOD: f32 = 0.2;
/// The timer that runs while a choreographed scene has someone on their mark.
pub(super) const PLACED: &str = "on its mark";
/// Seconds before it again sends one who did not get there.
const RETRY: f32 = 1.5;
/// One has reached a place within these metres, across and up or down.
const REACHED: [f32; 2] = [1.2, 1.7];
/// Seconds out of sight after which an enemy has hidden.
const HIDDEN: f32 = 8.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GoalRun {
    pub duties: Vec<Duty>,
    /// The assault has been told to begin.
    pub is_cued: bool,
}

/// How far one actor has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Duty {
    pub id: Id,
    /// Its goal's entity, while that is at work.
    #[serde(skip)]
    pub goal: u32,
    pub phase: Phase,
    pub order: Option<OrderId>,
    /// The rally or assault point that it is at or bound for.
    pub station: Option<u32>,
    /// Seconds for which it has waited in this phase.
    pub waited: f32,
    /// Seconds until it may be sent again.
    pub rest: f32,
    pub is_tethered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Starting,
    /// A leader is on its way to the player.
    Fetching,
    Going,
    Arrived,
    /// At a rally point, after the cue.
    Cued,
    Done,
}

impl Duty {
    fn new(id: Id) -> Self {
        Self {
            id,
            goal: 0,
            phase: Phase::Starting,
            order: None,
            station: None,
            waited: 0.0,
            rest: 0.0,
            is_tethered: false,
        }
    }

    pub fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.waited = 0.0;
        self.rest = 0.0;
    }
}

impl Stage<'_> {
    fn take_goal_run(&mut self, entity: u32) -> GoalRun {
        if let SceneMemory::Goal(run) = std::mem::take(self.memory(entity)) {
            run
        } else {
            GoalRun::default()
        }
    }

    pub(super) fn work_goal(&mut self, entity: u32, data: &GoalData, input: Input<'_>) {
        match input.name {
            "Activate" => self.logic().set_enabled(entity, true),
            "Deactivate" => return self.end_goal(entity),
            _ if !self.instance(entity).is_enabled => return,
            "BeginAssault" => {
                *self.memory(entity) =
                    SceneMemory::Goal(GoalRun { is_cued: true, ..self.take_goal_run(entity) })
            }
            "SetSuccess" | "SetFailure" => {
                self.end_goal(entity);
                return self.conclude_lead(entity, input.name == "SetSuccess");
            }
            _ => {}
        }
        self.ring_goal(entity, data);
    }

    pub(super) fn end_goal(&mut self, entity: u32) {
        self.logic().set_enabled(entity, false);
        self.logic().clear_alarm(entity);
        for mut duty in self.take_goal_run(entity).duties {
            self.discharge(&mut duty);
        }
    }

    pub(super) fn ring_goal(&mut self, entity: u32, data: &GoalData) {
        let mut run = self.take_goal_run(entity);
        let mut actors = self.npcs_called(&self.as_meant_by(entity, &data.actor)).0;
        if let Aim::Lead(_) = data.aim {
            actors.truncate(1);
        }
        let mut old: BTreeMap<Id, Duty> = run.duties.drain(..).map(|duty| (duty.id, duty)).collect();
        run.duties.extend(actors.into_iter().map(|id| old.remove(&id).unwrap_or(Duty::new(id))));
        for duty in old.values_mut() {
            self.discharge(duty);
        }
        for index in 0..run.duties.len() {
            let mut duty = Duty { goal: entity, ..run.duties[index].clone() };
            if duty.phase != Phase::Done && self.is_at_disposal(&mut duty) {
                match &data.aim {
                    Aim::Follow { leader, range, slack } => {
                        self.follow(entity, &mut duty, leader.as_deref(), *range, *slack)
                    }
                    &Aim::Assault { ref rally, cue, picks_at_random } => {
                        if duty.phase == Phase::Starting {
                            self.take_rally_point(entity, &mut duty, rally, picks_at_random, &run.duties);
                        }
                        self.assault(&mut duty, cue, run.is_cued);
                    }
                    &Aim::Standoff { radius, ends_unseen } => self.stand_off(&mut duty, radius, ends_unseen),
                    Aim::Lead(lead) => self.lead(entity, &mut duty, lead),
                }
            }
            run.duties[index] = duty;
        }
        // One who has led the player there is done, and may be activated again.
        if matches!(data.aim, Aim::Lead(_)) && run.duties.iter().any(|duty| duty.phase == Phase::Done) {
            return self.logic().set_enabled(entity, false);
        }
        *self.memory(entity) = SceneMemory::Goal(run);
        self.logic().set_alarm(entity, PERIOD);
    }

    /// Brings a duty's times up to date. Says whether its actor is awake, and under no scene or other order.
    fn is_at_disposal(&self, duty: &mut Duty) -> bool {
        duty.rest = (duty.rest - PERIOD).max(0.0);
        if duty.order.take_if(|order| !self.is_under(duty.id, *order)).is_some() {
            duty.rest = RETRY;
        }
        self.npc(duty.id).is_ok_and(|npc| {
            let is_placed = !npc.mind.cooldowns.is_ready(PLACED, self.npcs.clock);
            duty.order.is_some()
                || (npc.layer() == Layer::Own
                    && npc.mind.rare.sleep.is_none()
                    && !npc.is_dormant()
                    && !is_placed)
        })
    }

    /// Gives an order, unless the last is still under way or has only just failed.
    pub(super) fn send(&mut self, duty: &mut Duty, order: Order, runs: bool) {
        let Some(species) =
            self.frozen().species_of(duty.id).filter(|_| duty.order.is_none() && duty.rest <= 0.0)
        else {
            return;
        };
        let speed = speed_of(species, runs);
        duty.order = self.order_for(duty.goal, duty.id, order.speed(speed));
    }

    /// Gives an order, with the entity that wants it as the reason.
    pub(super) fn order_for(&mut self, entity: u32, id: Id, order: Order) -> Option<OrderId> {
        let data = self.catalog.wiring.entity(entity);
        self.live().order_because(id, order, &format!("{} `{}` sent it", data.class, data.name)).ok()
    }

    /// Gives it back to its own brain.
    pub(super) fn recall(&mut self, duty: &mut Duty) {
        if duty.order.take().is_some_and(|order| self.is_under(duty.id, order)) {
            _ = self.live().release(duty.id);
        }
    }

    pub(super) fn tether(&mut self, duty: &mut Duty, tether: Option<Tether>) {
        if std::mem::replace(&mut duty.is_tethered, tether.is_some()) || tether.is_some() {
            self.live().set_tether(duty.id, tether);
        }
    }

    pub(super) fn discharge(&mut self, duty: &mut Duty) {
        self.recall(duty);
        self.tether(duty, None);
    }

    pub(super) fn feet_of(&self, id: Id) -> Vec3 {
        self.place_of(Handle::Being(id)).unwrap_or_default().0
    }

    pub(super) fn has_reached(&self, id: Id, place: Vec3) -> bool {
        let offset = place - self.feet_of(id);
        flat(offset).length() <= REACHED[0] && offset.y.abs() <= REACHED[1]
    }

    pub(super) fn enemy_of(&self, id: Id) -> Option<Id> {
        self.npc(id).ok()?.enemy()
    }

    pub(super) fn sees_enemy(&self, id: Id) -> bool {
        self.npc(id).is_ok_and(|npc| npc.mind.conditions & SEE_ENEMY != 0)
    }

    fn follow(
        &mut self,
        entity: u32,
        duty: &mut Duty,
        leader: Option<&str>,
        [near, far]: [f32; 2],
        slack: f32,
    ) {
        let named = leader
            .and_then(|name| self.resolve(&self.as_meant_by(entity, name), None, None).first().copied());
        let is_eligible =
            |&player: &Id| self.frozen().living(player).is_some() && !self.dislikes(duty.id, player);
        let player = || self.npcs.roster.players().iter().copied().find(is_eligible);
        let leader = named.or_else(|| player().map(Handle::Being));
        let is_there = |leader: &Handle| {
            leader.being().is_none_or(|id| id != duty.id && self.frozen().living(id).is_some())
        };
        let Some((leader, (place, _))) =
            leader.filter(is_there).and_then(|leader| Some((leader, self.place_of(leader)?)))
        else {
            return self.discharge(duty);
        };
        let (distance, fights) = (self.feet_of(duty.id).distance(place), self.enemy_of(duty.id).is_some());
        // Its own brain would chase an enemy away, or go back to its post.
        self.tether(
            duty,
            Some(Tether {
                centre: place,
                radius: if fights { far + slack * 0.5 } else { near },
                is_strict: false,
            }),
        );
        if distance <= near {
            duty.rest = 0.0;
        }
        match leader {
            _ if distance <= if fights && duty.order.is_some() { far } else { near } => self.recall(duty),
            _ if distance <= if fights { far + slack } else { far } => {}
            Handle::Being(other) => self.send(duty, Order::approach(other).range(0.0, near * 0.9), true),
            _ => self.send(duty, Order::move_to(place.into()), true),
        }
    }

    fn stand_off(&mut self, duty: &mut Duty, radius: f32, ends_unseen: bool) {
        let fights = self.enemy_of(duty.id).is_some();
        duty.waited = if !fights || self.sees_enemy(duty.id) { 0.0 } else { duty.waited + PERIOD };
        if !fights || (ends_unseen && duty.waited > HIDDEN) {
            self.tether(duty, None);
        } else if !duty.is_tethered {
            self.tether(duty, Some(Tether { centre: self.feet_of(duty.id), radius, is_strict: false }));
        }
    }
}
