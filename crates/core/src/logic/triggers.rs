//! Volumes that bodies set off.

use denizen_nav::math::{flat, heading};
use glam::Vec3;
use smallvec::SmallVec;

use super::Entities;
use super::circuit::{Handle, Memory, Touches};
use super::dispatch::Input;
use super::places::Places;
use super::queue::Moment;
use super::targets::Targets;
use crate::combat::{Blow, CombatIntent};
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::faction::Relationship;
use crate::level::{Device, Effect, TriggerData, Volume};
use crate::population::PopulationView;
use crate::value::Id;

/// Up to this many players are each tried against a trigger, which spares building an index of bodies.
const FEW_PLAYERS: usize = 16;
/// Seconds for which a spent trigger lingers, and for which a use opens a teleport.
const LINGERING: f32 = 0.1;
const PULSE: f32 = 0.2;
/// How near to a button a player presses it, in metres.
const BUTTON_REACH: f32 = 0.05;

type Bodies = SmallVec<[Id; 16]>;

impl Entities<'_> {
    pub(super) fn sense_touches(&mut self) {
        for (entity, volume) in &self.catalog.wiring.sensors {
            self.each_copy(*entity, |logic, entity| logic.sense(entity, volume));
        }
    }

    fn sense(&mut self, entity: u32, volume: &Volume) {
        match self.catalog.wiring.device(entity) {
            _ if !self.instance(entity).is_present => {}
            Device::Trigger(trigger) => {
                if self.catalog.wiring.entity(entity).logic.master.is_some() && self.gate_of(entity).is_some()
                {
                    let is_on = self.is_allowed(entity) && self.instance(entity).is_enabled;
                    self.switch_fixture(entity, is_on);
                }
                self.sense_trigger(entity, trigger, volume)
            }
            &Device::Button { wait, toggles, .. } => {
                let player = self.bodies_in(entity, volume, [true, false], BUTTON_REACH).first().copied();
                if let Some(player) = player.filter(|_| self.is_pressable(entity)) {
                    let by = Some(Handle::Being(player));
                    let input = Input { name: "Use", parameter: "", activator: by, caller: by };
                    self.work_button(entity, wait, toggles, input);
                }
            }
            _ => {}
        }
    }

    /// In order of id.
    fn bodies_in(&mut self, entity: u32, volume: &Volume, [players, npcs]: [bool; 2], reach: f32) -> Bodies {
        let (motion, bounds) = (self.motion_of(entity), volume.bounds);
        let touches =
            |body: Cylinder| volume.touches(Cylinder { feet: motion.undo(body.feet), ..body }.grown(reach));
        if bounds.is_empty() || !(players || npcs) {
            return Bodies::new();
        }
        if !npcs && self.npcs.roster.players().len() <= FEW_PLAYERS {
            let frozen = self.frozen();
            let is_inside = |id: &Id| frozen.living(*id).is_some_and(|agent| touches(Cylinder::of(agent)));
            let mut found: Bodies = frozen.players.iter().copied().filter(is_inside).collect();
            found.sort_unstable();
            return found;
        }
        let near = self
            .live()
            .awake_near(motion.apply(bounds.centre()), flat(bounds.max - bounds.min).length() * 0.5 + reach);
        let is_wanted = |id: Id| if self.is_player(id) { players } else { npcs };
        near.into_iter().filter(|&(id, body)| is_wanted(id) && touches(body)).map(|(id, _)| id).collect()
    }

    fn touches(&mut self, entity: u32) -> Option<&mut Touches> {
        if let Memory::Trigger(touches) = self.memory(entity) { Some(touches) } else { None }
    }

    fn sense_trigger(&mut self, entity: u32, trigger: &TriggerData, volume: &Volume) {
        let (now, instance) = (self.now(), self.instance(entity));
        let Memory::Trigger(touches) = &instance.memory else { return };
        let is_open =
            !matches!(trigger.effect, Effect::Teleport { on_use: true, .. }) || now < touches.turns_at;
        // One that has fired its only time has an alarm, to remove it.
        if instance.alarm.is_some() {
            return;
        }
        let mut inside = Bodies::new();
        if instance.is_enabled && is_open {
            inside = self.bodies_in(entity, volume, [trigger.players, trigger.npcs], 0.0);
            inside.retain(|id| {
                self.is_allowed(entity)
                    && trigger.facing.is_none_or(|yaw| {
                        self.frozen().at_slot(id.slot()).being.forward.dot(heading(yaw)) >= 0.0
                    })
                    && (!trigger.only_allies || self.is_on_players_side(*id))
                    && self.passes(entity, trigger.filter.as_deref(), Handle::Being(*id))
            });
        }
        self.fire_touch_outputs(entity, &inside);
        let Some(&first) = inside.first() else { return };
        match trigger.effect {
            Effect::Fire { wait } => self.fire_trigger(entity, wait, Some(Handle::Being(first))),
            Effect::Look { .. } => self.follow_look(entity, &trigger.effect, &inside),
            Effect::Hurt { amount, every } if self.take_turn(entity, every) => {
                let amount = self.setting(entity, "SetDamage").map_or(amount, |damage: f32| damage * every);
                for id in inside {
                    self.hurt(entity, id, amount);
                }
            }
            Effect::Hurt { .. } => {}
            Effect::Teleport { ref destination, rise, ref landmark, keeps_yaw, crushes, .. } => {
                let Some((at, yaw)) = self
                    .called(&self.as_meant_by(entity, destination))
                    .first()
                    .and_then(|&found| self.place_of(found))
                else {
                    let from = Some(Handle::Entity(entity));
                    return self
                        .report_once(from, None, destination, |world| world.no_such_target(destination));
                };
                // An NPC that is crossing the teleport's own link is already on its way.
                inside.retain(|id| !self.npc(*id).is_ok_and(|npc| npc.link().is_some()));
                let landmark = landmark
                    .as_ref()
                    .and_then(|name| self.place_of(*self.called(&self.as_meant_by(entity, name)).first()?));
                for id in inside {
                    let (here, own_yaw) = self.place_of(Handle::Being(id)).unwrap_or_default();
                    let offset = landmark.map_or(Vec3::Y * rise, |(mark, _)| here - mark);
                    self.live().put(
                        id,
                        at + offset,
                        if keeps_yaw || landmark.is_some() { own_yaw } else { yaw },
                    );
                    if crushes {
                        self.crush_round(id);
                    }
                    // The host moves its own actors, so it has to follow.
                    if self.npc(id).is_err() {
                        self.pass_to_host(Handle::Being(id), "Teleport", destination, None);
                    }
                }
            }
        }
    }

    fn crush_round(&mut self, traveller: Id) {
        let Some(body) = self.frozen().living(traveller).map(Cylinder::of) else { return };
        for (other, theirs) in self.live().awake_near(body.feet, body.radius) {
            let overlaps = flat(theirs.feet - body.feet).length() < theirs.radius + body.radius
                && theirs.feet.y < body.feet.y + body.height
                && body.feet.y < theirs.feet.y + theirs.height;
            let (victim, by) = if self.is_player(other) { (traveller, other) } else { (other, traveller) };
            if overlaps && other != traveller && self.npc(victim).is_ok_and(|npc| npc.is_alive()) {
                self.live().kill(victim, Some(by), true);
            }
        }
    }

    fn fire_touch_outputs(&mut self, entity: u32, inside: &[Id]) {
        let now = self.now();
        let Some(touches) = self.touches(entity).filter(|touches| touches.inside != inside) else { return };
        let before = Bodies::from_slice(&touches.inside);
        touches.inside.clear();
        touches.inside.extend(inside);
        if before.is_empty() {
            touches.entered = now;
            touches.looked = None;
        }
        let newcomers =
            inside.iter().filter(|id| before.binary_search(id).is_err()).map(|id| ("OnStartTouch", id));
        let leavers =
            before.iter().filter(|id| inside.binary_search(id).is_err()).map(|id| ("OnEndTouch", id));
        let first = inside.first().filter(|_| before.is_empty()).map(|id| ("OnStartTouchAll", id));
        let last = before.last().filter(|_| inside.is_empty()).map(|id| ("OnEndTouchAll", id));
        for (output, &id) in newcomers.chain(first).chain(leavers).chain(last) {
            self.output(entity, output, Some(Handle::Being(id)));
        }
    }

    /// Whether its wait is over. If so, the next begins.
    fn take_turn(&mut self, entity: u32, wait: f32) -> bool {
        let (now, clock) = (self.now(), self.npcs.clock);
        let Some(touches) = self.touches(entity).filter(|touches| touches.turns_at.tick(clock) <= clock.tick)
        else {
            return false;
        };
        // Counting from when it was due keeps the rate the same at any tick rate.
        let began = if touches.turns_at.tick(clock) == clock.tick { touches.turns_at } else { now };
        touches.turns_at = began.after(wait);
        true
    }

    fn fire_trigger(&mut self, entity: u32, wait: Option<f32>, activator: Option<Handle>) {
        if self.instance(entity).alarm.is_none() && self.take_turn(entity, wait.unwrap_or(0.0)) {
            self.output(entity, "OnTrigger", activator);
            if wait.is_none() {
                self.set_alarm(entity, LINGERING);
            }
        }
    }

    fn follow_look(&mut self, entity: u32, effect: &Effect, inside: &[Id]) {
        let &Effect::Look { ref target, seconds, cosine, timeout, once } = effect else { return };
        let seconds = self.setting(entity, "LookTime").unwrap_or(seconds);
        let cosine = self.setting(entity, "FieldOfView").unwrap_or(cosine);
        let sight =
            self.called(&self.as_meant_by(entity, target)).first().and_then(|&found| self.place_of(found));
        let looker = inside.iter().copied().find(|&id| {
            let (someone, Some((at, _))) = (self.frozen().at_slot(id.slot()), sight) else { return false };
            flat(at - Vec3::from(someone.position())).normalize_or_zero().dot(someone.being.forward) >= cosine
        });
        let now = self.now();
        let Some(touches) = self.touches(entity) else { return };
        touches.looked = looker.map(|_| touches.looked.unwrap_or(now));
        let output = if touches.looked.is_some_and(|since| since.after(seconds) <= now) {
            "OnTrigger"
        } else if timeout.is_some_and(|timeout| touches.entered.after(timeout) <= now) {
            "OnTimeout"
        } else {
            return;
        };
        touches.entered = Moment::NEVER;
        touches.looked = None;
        self.output(entity, output, looker.or(inside.first().copied()).map(Handle::Being));
        if once {
            self.set_alarm(entity, LINGERING);
        }
    }

    fn hurt(&mut self, entity: u32, id: Id, amount: f32) {
        let intent = if amount < 0.0 {
            CombatIntent::Heal(id, -amount, None)
        } else {
            CombatIntent::Damage(Blow::new(id, amount))
        };
        self.npcs.intend(id, intent);
        self.output(
            entity,
            if self.is_player(id) { "OnHurtPlayer" } else { "OnHurt" },
            Some(Handle::Being(id)),
        );
    }

    pub(super) fn work_trigger(
        &mut self,
        entity: u32,
        trigger: &TriggerData,
        input: Input<'_>,
    ) -> Result<()> {
        let (is_enabled, now) = (self.instance(entity).is_enabled, self.now());
        match (input.name, &trigger.effect) {
            ("SetDamage" | "LookTime" | "FieldOfView", _) => {
                self.keep_setting(entity, input.name, &input.number()?.to_string())
            }
            ("StartTouch", _) => self.output(entity, "OnStartTouch", input.caller),
            ("EndTouch", _) => self.output(entity, "OnEndTouch", input.caller),
            ("TouchTest", _) => {
                let is_empty = self.touches(entity).is_none_or(|touches| touches.inside.is_empty());
                self.output(entity, if is_empty { "OnNotTouching" } else { "OnTouching" }, input.activator);
            }
            ("Use", &Effect::Fire { wait }) => {
                if is_enabled && self.is_allowed(entity) {
                    self.fire_trigger(entity, wait, input.activator);
                }
            }
            ("Use", Effect::Teleport { on_use: true, .. }) => {
                // Touches have been sensed for this tick, so it must last until the next, however long that is.
                let until = now.after(PULSE + self.npcs.clock.tick_seconds());
                if let Some(touches) = self.touches(entity) {
                    touches.turns_at = until;
                }
            }
            _ => {
                let is_on = input.switches(is_enabled);
                self.instance_mut(entity).is_enabled = is_on;
                self.switch_fixture(entity, is_on);
            }
        }
        Ok(())
    }

    fn is_on_players_side(&self, id: Id) -> bool {
        let (factions, roster) = (&self.catalog.factions, &self.npcs.roster);
        let sides = roster.get(id).zip(factions.id("player").ok());
        self.is_player(id)
            || sides.is_some_and(|(being, players)| {
                factions.between(being.faction, players) == Relationship::Ally
            })
    }
}
