//! NPCs' own inputs and outputs.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;

use super::Entities;
use super::circuit::{Handle, News};
use super::dispatch::Input;
use super::queue::{Address, Message};
use super::targets::Targets;
use crate::brain::EntityIntent;
use crate::conditions::{HEAR_COMBAT, SEE_ENEMY, USED};
use crate::error::Result;
use crate::event::{Event, EventKind};
use crate::level::{Logic, UseRule, folded, spelt};
use crate::population::PopulationView;
use crate::value::{Id, Value};

/// The outputs that no event tells of, in the order of a member's `sensed` bits. The sounds are in their conditions'.
/// Saves hold those bits.
const SENSED: [&str; 4] = ["OnHearCombat", "OnHearWorld", "OnHearPlayer", "OnSeePlayer"];

/// The bit after those.
const SEES_ENEMY: u8 = 1 << SENSED.len();

impl<'a> Entities<'a> {
    pub(crate) fn notice(&mut self, id: Id, event: &Event) {
        match &event.kind {
            &EventKind::Sleep { asleep, .. } if self.has_outputs(id) => {
                self.post_output(Handle::Being(id), if asleep { "OnSleep" } else { "OnWake" }, None)
            }
            EventKind::Spawned { .. } => {
                if event.name.is_some() {
                    self.enrol(id);
                }
                if self.awaits_newcomers() {
                    self.circuit_mut().news.push_back(News::Arrived(id));
                }
            }
            EventKind::Shot { weapon, to, .. } => self.note_shot(id, weapon, (*to).into()),
            EventKind::Removed { .. } if self.circuit().members.contains_key(&id) => {
                self.circuit_mut().news.push_back(News::Left(id))
            }
            &EventKind::Damaged { health, by, .. } => self.note_damage(id, health, by),
            &EventKind::Died { by, .. } if self.has_outputs(id) => {
                self.post_output(Handle::Being(id), "OnDeath", by);
                self.circuit_mut().news.push_back(News::Died(id));
            }
            &EventKind::Enemy { enemy, .. } => self.note_enemy(id, enemy),
            _ => {}
        }
    }

    fn has_outputs(&self, id: Id) -> bool {
        self.circuit().members.get(&id).is_some_and(|member| member.is_npc)
    }

    fn post_outputs<const N: usize>(&mut self, id: Id, outputs: [(&str, bool); N], activator: Option<Id>) {
        for (output, _) in outputs.into_iter().filter(|output| output.1) {
            self.post_output(Handle::Being(id), output, activator);
        }
    }

    fn note_damage(&mut self, id: Id, health: f32, by: Option<Id>) {
        let is_half_dead = self.npcs.roster.get(id).is_some_and(|being| health <= being.full_health * 0.5);
        let Some(member) = self.circuit_mut().members.get_mut(&id).filter(|member| member.is_npc) else {
            return;
        };

        let is_halved = !std::mem::replace(&mut member.is_half_dead, is_half_dead) && is_half_dead;
        let by_player = by.is_some_and(|by| self.is_player(by));
        self.post_outputs(
            id,
            [("OnDamaged", true), ("OnDamagedByPlayer", by_player), ("OnHalfHealth", is_halved)],
            by,
        );
    }

    fn note_enemy(&mut self, id: Id, enemy: Option<Id>) {
        let Some(member) = self.circuit_mut().members.get_mut(&id) else { return };
        match (std::mem::replace(&mut member.enemy, enemy), enemy) {
            (_, Some(_)) => {
                member.sensed &= !SEES_ENEMY;
                self.circuit_mut().watchers.insert(id);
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
    pub(crate) fn note_use(&mut self, id: Id, by: Id) {
        if self.has_outputs(id) && self.is_player(by) && self.frozen().living(id).is_some() {
            self.post_output(Handle::Being(id), "OnPlayerUse", Some(by));
        }
    }

    /// Queues an input from an NPC's brain.
    pub(super) fn send_for(&mut self, id: Id, [target, input, parameter]: [Arc<str>; 3]) {
        let sender = Some(Handle::Being(id));
        let input = if input.is_empty() { "Use" } else { &input };
        let message = Message::bare(Address::Target(folded(&target).into()), input);
        self.enqueue(Message { parameter, activator: sender, caller: sender, ..message }, 0.0);
    }

    fn is_listened_to(&self, id: Id) -> bool {
        SENSED.iter().any(|output| self.is_connected(Handle::Being(id), output))
    }

    pub(super) fn watch_if_connected(&mut self, id: Id) {
        if self.is_listened_to(id) {
            self.circuit_mut().watchers.insert(id);
        }
    }

    pub(super) fn read_senses(&mut self) {
        let mut watchers = std::mem::take(&mut self.circuit_mut().watchers);
        watchers.retain(|&id| {
            if !self.npc(id).is_ok_and(|npc| npc.is_alive() && npc.mind.thought_on == Some(self.tick())) {
                return true;
            }
            let is_listened_to = self.is_listened_to(id);
            if is_listened_to {
                self.read_surroundings(id);
            }
            self.read_enemy(id) || is_listened_to
        });
        self.circuit_mut().watchers.append(&mut watchers);
    }

    /// Fires the outputs for gaining and losing sight of its enemy. Says whether it has one.
    fn read_enemy(&mut self, id: Id) -> bool {
        let Some((enemy, conditions)) =
            self.npc(id).ok().and_then(|npc| Some((npc.enemy()?, npc.mind.conditions)))
        else {
            return false;
        };
        let Some(member) = self.circuit_mut().members.get_mut(&id) else { return false };
        let sees = conditions & SEE_ENEMY != 0;
        if sees != (member.sensed & SEES_ENEMY != 0) {
            member.sensed ^= SEES_ENEMY;
            let [of_player, of_any] =
                if sees { ["OnFoundPlayer", "OnFoundEnemy"] } else { ["OnLostPlayerLOS", "OnLostEnemyLOS"] };
            let (me, name) = (Handle::Being(id), self.name_of(Handle::Being(enemy)).unwrap_or_default());
            if self.is_player(enemy) {
                self.output_with(me, of_player, &name, Some(me));
            }
            self.output_with(me, of_any, &name, Some(me));
        }
        true
    }

    /// Each of these outputs fires when what it stands for begins.
    fn read_surroundings(&mut self, id: Id) {
        let Ok(npc) = self.npc(id) else { return };
        let (eyes, species) = (Vec3::from(npc.eyes()), npc.species);
        let seen = self.npcs.roster.players().iter().copied().find(|&player| {
            let other = self.frozen().at_slot(player.slot());
            let offset = Vec3::from(other.eyes()) - eyes;
            other.is_alive()
                && other.being.visibility > 0.0
                && offset.length() <= species.senses.sight_range
                && flat(offset).normalize_or_zero().dot(npc.being.forward) >= species.senses.cone_cosine
                && self.npcs.space.is_clear(eyes, other.eyes().into(), Probe::Sight)
        });
        let sensed = (npc.mind.conditions / HEAR_COMBAT) as u8 & 0b111 | u8::from(seen.is_some()) << 3;
        let Some(member) = self.circuit_mut().members.get_mut(&id) else { return };
        let begun = sensed & !member.sensed;
        member.sensed = sensed | member.sensed & SEES_ENEMY;
        for (_, output) in SENSED.iter().enumerate().filter(|(bit, _)| begun >> bit & 1 == 1) {
            self.output_with(Handle::Being(id), output, "", seen.or(Some(id)).map(Handle::Being));
        }
    }

    /// What its own entity says of an NPC, or else its maker.
    fn logic_of(&self, id: Id) -> Option<&'a Logic> {
        let member = self.circuit().members.get(&id)?;
        Some(&self.catalog.wiring.entity(member.entity.or(member.maker)?).logic)
    }

    /// `Enable`, `Disable` or `Toggle`, for a turret. Says whether it was that.
    pub(super) fn switch_npc(&mut self, id: Id, input: &str) -> bool {
        let is_turret = self.logic_of(id).is_some_and(|logic| logic.on_use == UseRule::Switches)
            || self.npc(id).is_ok_and(|npc| npc.is_of_kind("turret"));
        let Some(name) = spelt(&["Enable", "Disable", "Toggle"], input).filter(|_| is_turret) else {
            return false;
        };
        self.switch_sleep(id, Input { name, parameter: "", activator: None, caller: None });
        true
    }

    fn switch_sleep(&mut self, id: Id, input: Input<'_>) {
        let is_awake = self.npc(id).is_ok_and(|npc| npc.mind.rare.sleep.is_none());
        _ = if input.switches(is_awake) { self.live().awaken(id) } else { self.live().sleep(id) };
    }

    fn set_health_by_input(&mut self, id: Id, health: f32, by: Option<Handle>) -> Result<()> {
        let being = self.npcs.roster.require(id)?;
        let (before, full) = (being.health, being.full_health);
        if !self.logic_of(id).is_some_and(|logic| logic.setup.is_hurt_by_inputs) {
            return self.live().set_health(id, health);
        }
        if health < before && being.is_alive() {
            self.note_damage(id, health, by.and_then(Handle::being).filter(|&by| !self.is_player(by)));
        }
        self.live().set_health(id, health.min(full))
    }

    fn use_npc(&mut self, id: Id, input: Input<'_>) -> Result<()> {
        let by = input.activator.and_then(Handle::being).filter(|&by| self.npcs.roster.get(by).is_some());
        match (self.logic_of(id).map_or(UseRule::Usual, |logic| logic.on_use), by) {
            (UseRule::Switches, _) => self.switch_sleep(id, input),
            // Straight from the host it is a use key. From an entity it is an alarm.
            (_, Some(by)) if input.caller.is_none() && !self.dislikes(id, by) => {
                self.live().interact(id, by)?
            }
            (UseRule::Alerts, _) => self.live().latch(id, USED),
            (rule, _) => {
                if rule == UseRule::Wakes {
                    self.live().awaken(id)?;
                }
                if let Some(by) = by {
                    self.live().reveal(id, by);
                }
                self.live().latch(id, USED);
            }
        }
        Ok(())
    }

    /// An actor has only its health to set. The rest of its inputs are the host's.
    pub(super) fn work_being(&mut self, id: Id, input: Input<'_>) -> Result<()> {
        let others = |world: &Self| world.living(input.parameter.trim(), input.activator, input.caller);
        match input.name {
            "SetHealth" => self.set_health_by_input(id, input.number()?.max(0.0), input.activator)?,
            _ if self.npc(id).is_err() => self.pass_on(Handle::Being(id), input),
            _ if self.frozen().living(id).is_none() => {}
            "BecomeRagdoll" => self.live().kill(id, None, false),
            "Break" | "SelfDestruct" => self.live().kill(id, None, true),
            "Sleep" => self.live().sleep(id)?,
            "Wake" | "Unburrow" => self.live().awaken(id)?,
            "ChangePathCorner" | "SetTrack" | "FlyToPathTrack" | "FlyToSpecificTrackViaPath" => {
                let corner = self.corner_named(input).ok_or_else(|| input.needs("the name of a corner"))?;
                self.live().route_from(id, corner, input.name != "FlyToSpecificTrackViaPath")
            }
            "EnableSpeakWhileScripting" | "DisableSpeakWhileScripting" => {
                self.live().allow_speech_in_scenes(id, input.name.starts_with("Enable"))
            }
            "SetSquad" => self.live().set_squad(id, input.parameter.trim())?,
            "SetRelationship" => self.set_relationship(id, input)?,
            "UpdateEnemyMemory" => {
                for other in others(self) {
                    self.live().reveal(id, other);
                }
            }
            "ForgetEntity" => {
                let forgotten = others(self);
                self.live().as_me_now(id, |me| {
                    me.mind.senses.keep_memories(|enemy| !forgotten.contains(&enemy.id));
                    if me.enemy().is_some_and(|enemy| forgotten.contains(&enemy)) {
                        me.drop_enemy("an input made it forget them");
                    }
                });
            }
            _ => self.use_npc(id, input)?,
        }
        Ok(())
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
            self.live().latch(id, bit);
        }
        if let Some(handler) = handler {
            let parameter = match message.parameter.trim().parse::<f64>() {
                Ok(number) if number.is_finite() => Value::Number(number),
                _ if message.parameter.is_empty() => Value::Nothing,
                _ => Value::Text(message.parameter.clone()),
            };
            let by = message.activator.and_then(Handle::being).map_or(Value::Nothing, Value::Id);
            self.live().call_handler(id, handler, &[("parameter".into(), parameter), ("by".into(), by)]);
        }
        signal.is_some() || handler.is_some()
    }

    pub fn apply(&mut self, id: Id, intent: EntityIntent) {
        match intent {
            EntityIntent::Send(words) => self.send_for(id, *words),
            EntityIntent::Passed(_) if self.npcs.roster.get(id).is_none() => {}
            EntityIntent::Passed(corner) => self.pass_corner(id, corner),
        }
    }
}

fn snake_case(name: &str) -> String {
    let (mut snake, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        previous = letter;
    }
    snake
}
