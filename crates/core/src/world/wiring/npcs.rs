//! NPCs' own inputs and outputs.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;

use super::{Input, World};
use crate::error::Result;
use crate::event::{Event, EventKind};
use crate::faction::Relationship;
use crate::logic::circuit::{Handle, News};
use crate::logic::directory::folded;
use crate::logic::queue::{Address, Message};
use crate::stock::conditions::{HEAR_COMBAT, USED};
use crate::value::{Id, Value};
use crate::world::tape::taped;

/// The outputs that no event tells of, in the order of a member's `sensed` bits. The sounds are in their conditions'.
/// Saves hold those bits.
const SENSED: [&str; 4] = ["OnHearCombat", "OnHearWorld", "OnHearPlayer", "OnSeePlayer"];

impl World {
    /// Sees every event before the host does.
    pub(in crate::world) fn notice(&mut self, event: &Event) {
        let Some(id) = event.id else { return };
        if !self.state.circuit.scenes.is_empty() {
            self.notice_for_scenes(id, event);
        }
        match &event.kind {
            EventKind::OrderEnded { order, outcome } => {
                self.note_order_ended(*order, *outcome == crate::OrderOutcome::Done)
            }
            &EventKind::Sleep { asleep, .. } if self.has_outputs(id) => {
                self.post_output(Handle::Being(id), if asleep { "OnSleep" } else { "OnWake" }, None)
            }
            EventKind::Spawned { .. } => {
                if event.name.is_some() {
                    self.enrol(id);
                }
                if !self.blueprint.wiring.relationships.is_empty() {
                    self.state.circuit.news.push_back(News::Arrived(id));
                }
            }
            EventKind::Shot { weapon, to, .. } => self.note_shot(id, weapon, (*to).into()),
            EventKind::Removed { .. } if self.state.circuit.members.contains_key(&id) => {
                self.state.circuit.news.push_back(News::Left(id))
            }
            &EventKind::Damaged { health, by, .. } => self.note_damage(id, health, by),
            &EventKind::Died { by, .. } if self.has_outputs(id) => {
                self.post_output(Handle::Being(id), "OnDeath", by);
                self.state.circuit.news.push_back(News::Died(id));
            }
            &EventKind::Enemy { enemy, .. } => self.note_enemy(id, enemy),
            _ => {}
        }
    }

    fn has_outputs(&self, id: Id) -> bool {
        self.state.circuit.members.get(&id).is_some_and(|member| member.is_npc)
    }

    fn post_outputs<const N: usize>(&mut self, id: Id, outputs: [(&str, bool); N], activator: Option<Id>) {
        for (output, _) in outputs.into_iter().filter(|output| output.1) {
            self.post_output(Handle::Being(id), output, activator);
        }
    }

    fn note_damage(&mut self, id: Id, health: f32, by: Option<Id>) {
        let Some(member) = self.state.circuit.members.get_mut(&id).filter(|member| member.is_npc) else {
            return;
        };
        let is_half_dead = self.state.roster.get(id).is_some_and(|being| health <= being.full_health * 0.5);
        let is_halved = !std::mem::replace(&mut member.is_half_dead, is_half_dead) && is_half_dead;
        let by_player = by.is_some_and(|by| self.is_player(by));
        self.post_outputs(
            id,
            [("OnDamaged", true), ("OnDamagedByPlayer", by_player), ("OnHalfHealth", is_halved)],
            by,
        );
    }

    fn note_enemy(&mut self, id: Id, enemy: Option<Id>) {
        let Some(member) = self.state.circuit.members.get_mut(&id) else { return };
        match (std::mem::replace(&mut member.enemy, enemy), enemy) {
            (_, Some(new)) => {
                self.post_outputs(id, [("OnFoundPlayer", self.is_player(new)), ("OnFoundEnemy", true)], enemy)
            }
            (Some(old), None) if self.frozen().living(old).is_some() => self.post_outputs(
                id,
                [("OnLostPlayer", self.is_player(old)), ("OnLostEnemy", true)],
                Some(old),
            ),
            _ => {}
        }
    }

    /// Someone has used an NPC, as with a use key.
    pub(in crate::world) fn note_use(&mut self, id: Id, by: Id) {
        if self.has_outputs(id) && self.is_player(by) && self.frozen().living(id).is_some() {
            self.post_output(Handle::Being(id), "OnPlayerUse", Some(by));
        }
    }

    /// Queues an input from an NPC's brain.
    pub(in crate::world) fn send_for(&mut self, id: Id, [target, input, parameter]: [Arc<str>; 3]) {
        let sender = Some(Handle::Being(id));
        let input = if input.is_empty() { "Use" } else { &input };
        let message = Message::bare(Address::Target(folded(&target).into()), input);
        self.enqueue(Message { parameter, activator: sender, caller: sender, ..message }, 0.0);
    }

    pub(super) fn watch_if_connected(&mut self, id: Id) {
        if SENSED.iter().any(|output| self.is_connected(Handle::Being(id), output)) {
            self.state.circuit.watchers.insert(id);
        }
    }

    /// Each of these outputs fires when what it stands for begins.
    pub(super) fn read_senses(&mut self) {
        let mut watchers = std::mem::take(&mut self.state.circuit.watchers);
        for &id in &watchers {
            let Ok(npc) = self.npc(id) else { continue };
            if !npc.is_alive() || npc.mind.thought_on != Some(self.tick()) {
                continue;
            }
            let (eyes, species) = (Vec3::from(npc.eyes()), npc.species);
            let seen = self.state.roster.players().iter().copied().find(|&player| {
                let other = self.frozen().at_slot(player.slot());
                let offset = Vec3::from(other.eyes()) - eyes;
                other.is_alive()
                    && other.being.visibility > 0.0
                    && offset.length() <= species.traits.sight_range
                    && flat(offset).normalize_or_zero().dot(npc.being.forward) >= species.cone_cosine
                    && self.state.space.is_clear(eyes, other.eyes().into(), Probe::Sight)
            });
            let sensed = (npc.mind.conditions / HEAR_COMBAT) as u8 & 0b111 | u8::from(seen.is_some()) << 3;
            let Some(member) = self.state.circuit.members.get_mut(&id) else { continue };
            let begun = sensed & !std::mem::replace(&mut member.sensed, sensed);
            for (_, output) in SENSED.iter().enumerate().filter(|(bit, _)| begun >> bit & 1 == 1) {
                self.output_with(Handle::Being(id), output, "", seen.or(Some(id)).map(Handle::Being));
            }
        }
        std::mem::swap(&mut self.state.circuit.watchers, &mut watchers);
    }

    /// An actor has only its health to set. The rest of its inputs are the host's.
    pub(super) fn work_being(&mut self, id: Id, input: Input<'_>) -> Result<()> {
        let others = |world: &Self| world.living(input.parameter.trim(), input.activator, input.caller);
        match input.name {
            "SetHealth" => self.set_health(id, input.number()?.max(0.0))?,
            _ if self.npc(id).is_err() => self.pass_on(Handle::Being(id), input),
            _ if self.frozen().living(id).is_none() => {}
            "BecomeRagdoll" => self.kill(id, None, false),
            "Break" | "SelfDestruct" => self.kill(id, None, true),
            "Sleep" => self.sleep(id)?,
            "Wake" => self.awaken(id)?,
            "EnableSpeakWhileScripting" | "DisableSpeakWhileScripting" => {
                self.state.minds[id.slot()].rare.edit().speaks_in_scenes = input.name.starts_with("Enable")
            }
            "SetSquad" => self.set_squad(id, input.parameter.trim())?,
            "SetRelationship" => self.set_relationship(id, input)?,
            "UpdateEnemyMemory" => others(self).into_iter().for_each(|other| self.reveal(id, other)),
            "ForgetEntity" => {
                let forgotten = others(self);
                self.as_me_now(id, |me| {
                    me.mind.remembered.retain(|enemy| !forgotten.contains(&enemy.id));
                    if me.enemy().is_some_and(|enemy| forgotten.contains(&enemy)) {
                        me.drop_enemy("an input made it forget them");
                    }
                });
            }
            _ => match input
                .activator
                .and_then(Handle::being)
                .filter(|&by| self.state.roster.get(by).is_some())
            {
                // Straight from the host it is a use key. From an entity it is an alarm.
                Some(by) if input.caller.is_none() && !self.dislikes(id, by) => self.interact(id, by)?,
                by => {
                    by.into_iter().for_each(|by| self.reveal(id, by));
                    self.state.minds[id.slot()].latched |= USED;
                    self.wake(id, self.tick());
                }
            },
        }
        Ok(())
    }

    /// Has an NPC do nothing until it is woken, or a scene or an order takes it. One in a scene is left alone.
    pub fn sleep(&mut self, id: Id) -> Result<()> {
        taped!(self.sleep(id));
        use crate::brain::control::Layer;
        self.leave_pastime(id);
        let npc = self.npc(id)?;
        if npc.layer() < Layer::Scene && npc.mind.rare.sleep.is_none() {
            self.as_me_now(id, |me| {
                me.hand_over(Layer::Own, crate::StopReason::Preempted, "it was put to sleep");
                me.end_cast(Some("it was put to sleep"));
                me.halt();
                me.set_sleep(Some(Default::default()));
                me.tell(EventKind::Sleep { asleep: true, reason: "it was told to".into() });
            });
        }
        Ok(())
    }

    /// Wakes an NPC that is asleep, which fires its `OnWake`.
    pub fn awaken(&mut self, id: Id) -> Result<()> {
        taped!(self.awaken(id));
        self.npc(id)?;
        self.as_me_now(id, |me| me.awaken("it was told to"));
        Ok(())
    }

    fn dislikes(&self, id: Id, other: Id) -> bool {
        id != other && self.frozen().feeling(&self.state.minds[id.slot()], id, other) >= Relationship::Dislike
    }

    /// Tells an NPC where someone is, if it would fight them.
    fn reveal(&mut self, id: Id, other: Id) {
        if self.dislikes(id, other) {
            self.as_me_now(id, |me| me.sense_enemy(other, "an input told it of them"));
            self.wake(id, self.tick());
        }
    }

    /// Sets the kind's signal of the input's name, and calls its handler. Says whether it has either.
    ///
    /// `StartPatrolling` also matches `start_patrolling`.
    pub(super) fn offer_to_kind(&mut self, id: Id, message: &Message) -> bool {
        let Some(species) = self.frozen().species_of(id) else { return false };
        let spellings =
            [message.input.to_string(), snake_case(&message.input), message.input.to_ascii_lowercase()];
        // Stock conditions are in the low half, and are no signals.
        let signal = spellings.iter().find_map(|name| species.bit(name).ok().filter(|bit| bit >> 64 != 0));
        let handler = spellings.iter().find_map(|name| species.own_handler(name));
        if let Some(bit) = signal {
            self.state.minds[id.slot()].latched |= bit;
            self.wake(id, self.tick());
        }
        if let Some(handler) = handler {
            let parameter = match message.parameter.trim().parse::<f64>() {
                Ok(number) if number.is_finite() => Value::Number(number),
                _ if message.parameter.is_empty() => Value::Nothing,
                _ => Value::Text(message.parameter.clone()),
            };
            let by = message.activator.and_then(Handle::being).map_or(Value::Nothing, Value::Id);
            self.call_handler(id, handler, &[("parameter".into(), parameter), ("by".into(), by)]);
        }
        signal.is_some() || handler.is_some()
    }
}

fn snake_case(name: &str) -> String {
    let (mut snake, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        snake.extend((letter.is_ascii_uppercase() && previous.is_ascii_lowercase()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
        previous = letter;
    }
    snake
}
