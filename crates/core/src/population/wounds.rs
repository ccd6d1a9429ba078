//! Blows landing, and death.

use denizen_nav::math::flat;
use glam::Vec3;

use super::live::Live;
use super::remote::RemoteAction;
use super::view::PopulationView;
use crate::ability::AbilityIntent;
use crate::brain::{ControlIntent, Intent, RED, StopReason};
use crate::combat::{Blow, Wound};
use crate::conditions::{DAMAGED, HEAVY_DAMAGE};
use crate::event::{EventKind, Layer};
use crate::intern::intern;
use crate::roster::{Facing, Life};
use crate::senses::{Stimulus, StimulusKind};
use crate::value::{Id, Value};

/// A blow of this much is heavy, and one that takes health this far below zero tears the body apart.
const HEAVY: f32 = 20.0;
const GIBBING: f32 = 30.0;
/// Metres beyond a border within which those who fight a patient turn on the healer.
const HEALING_NOTICED: f32 = 50.0;
/// How far, and for how many seconds, a corpse is smelt.
const CARRION: (f32, f32) = (9.75, 30.0);

impl Live<'_> {
    pub(super) fn land_blow(&mut self, blow: Blow) {
        let Blow { target, by, group, .. } = blow;
        // A host's rules may take a blow below zero, which is no fault.
        if let Err(error) = (Blow { amount: blow.amount.abs(), ..blow.clone() }).check() {
            return self.tell(target, EventKind::Fault { error });
        }
        // It has found its mark, whether or not that feels it.
        if let Some(by) = by.filter(|&by| self.state.roster.get(by).is_some()) {
            self.state.minds[by.slot()].combat.land_blow();
        }
        let frozen = self.frozen();
        let (Some(agent), species) = (frozen.living(target), frozen.species_of(target)) else { return };
        let being = &self.state.roster.beings()[target.slot()];
        let scale =
            species.map_or(1.0, |species| species.vulnerability(&blow)) * being.factor("vulnerability");
        let amount = (blow.amount * scale).min(f32::MAX);
        if amount <= 0.0 || being.is_immune() {
            return;
        }
        if being.is_proxy {
            return self.land_on_proxy(blow);
        }
        let source = by
            .and_then(|by| frozen.someone(by))
            .map(|by| Vec3::from(by.position()))
            .or(blow.position.map(Vec3::from));
        let direction =
            source.map_or(Vec3::ZERO, |source| (agent.position() - source).with_y(0.0).normalize_or_zero());
        let colour = species.map_or(Some(RED), |species| species.traits.blood);
        // The victim's own blood if it has described that, and otherwise as its attacker's kind shows it.
        let shown_by =
            species.filter(|species| species.has_effect("blood")).or_else(|| frozen.species_of(by?));
        let blood = blow.position.zip(colour).map(|(at, colour)| match shown_by {
            Some(species) => species.effect("blood", at.into(), -direction, Some(colour)),
            None => EventKind::Effect {
                effect: intern("blood"),
                particles: None,
                position: at,
                direction: (-direction).into(),
                colour: Some(colour),
            },
        });
        let kind = blow.damage_type.clone().map_or(Value::Nothing, Value::Text);
        let described = |role: &str, other: Option<Id>| {
            vec![
                ("amount".into(), amount.into()),
                (role.into(), other.into()),
                ("type".into(), kind.clone()),
                ("group".into(), group.name().into()),
            ]
        };
        self.rouse(target);
        self.handle(target, "damage_received", || described("by", by));
        if let Some(by) = by.filter(|&by| self.state.roster.get(by).is_some()) {
            self.handle(by, "damage_dealt", || described("target", Some(target)));
            if self.state.minds[by.slot()].threat.fight.is_some() {
                self.as_me(by, &[], |me| me.mind.threat.note_blow(true, me.world.clock.tick));
            }
        }
        let left = self.state.roster.beings()[target.slot()].health - amount;
        let is_spared = left <= 0.0
            && (self.cheats_death(target, by)
                || self.tell_directors(|directors, npcs| {
                    directors.defer_death(npcs, target, by, left < -GIBBING)
                }));
        let left = if is_spared { 1.0 } else { left };
        let being = &mut self.state.roster.beings_mut()[target.slot()];
        let is_npc = being.species.is_some();
        being.health = left.max(0.0);
        self.note_casualty(target, by, source, left <= 0.0);
        self.state.minds[target.slot()]
            .combat
            .take_blow(Wound { group, direction: flat(direction) }, by.is_some());
        let Blow { damage_type, push, punch, .. } = blow;
        self.tell(
            target,
            EventKind::Damaged { amount, health: left.max(0.0), by, damage_type, group, push, punch },
        );
        if let Some(blood) = blood {
            self.tell(target, blood);
        }
        // A shove that is mostly downwards would only make a standing body hop.
        if is_npc && (push[1] > 0.0 || flat(push.into()).length() > 0.1) {
            self.state.crowd.knock(target.slot(), Vec3::from(push).with_y(push[1].max(0.0)));
        }
        self.handle(target, "damaged", || described("by", by));
        if let Some(by) = by {
            self.rally_guards(target, by);
        }
        if left <= 0.0 {
            // Its group takes up the fight, though it had no time to.
            if let Some(by) = by.filter(|_| self.assists(target)) {
                self.as_me_now(target, |me| me.cry_out_against(by));
            }
            return self.kill(target, by, left < -GIBBING);
        }
        self.shed_auras(target, "its bearer was hurt", |active| active.aura.breaks_on_damage);
        self.as_me_now(target, |me| {
            me.mind.latched |= DAMAGED | if amount >= HEAVY { HEAVY_DAMAGE } else { 0 };
            me.mind.senses.take_interest(source);
            me.wake_at(me.tick());
            me.cry("pain");
            if let Some(by) = by {
                me.feel_blow(by, amount);
            }
            me.break_cast_on_damage();
        });
    }

    /// The attacker's side of a blow. The victim's zone works out the rest.
    fn land_on_proxy(&mut self, blow: Blow) {
        if let Some(by) = blow.by.filter(|&by| self.state.roster.get(by).is_some()) {
            self.state.minds[by.slot()].threat.note_blow(true, self.state.clock.tick);
            self.rally_guards(blow.target, by);
        }
        self.forward_if_proxy(blow.target, || RemoteAction::Blow(blow));
    }

    /// Shows those who are near that someone was hurt. Of a run of blows only the first and the last are news.
    fn note_casualty(&mut self, victim: Id, by: Option<Id>, source: Option<Vec3>, is_fatal: bool) {
        let body = self.frozen().at_slot(victim.slot());
        let (ends, is_actor) = ([body.position(), body.eyes()].map(Vec3::from), body.kind().is_none());
        let engagement = &self.state.minds[victim.slot()].combat.engagement;
        if by != Some(victim) && (is_fatal || is_actor || !engagement.is_under_fire()) {
            self.state.casualties.add(victim, ends, source);
        }
    }

    fn cheats_death(&mut self, id: Id, by: Option<Id>) -> bool {
        self.state.minds[id.slot()].cheats_death = false;
        let queued = self.scratch.intents.len();
        self.handle(id, "dying", || vec![("by".into(), by.into())]);
        let lives = std::mem::take(&mut self.state.minds[id.slot()].cheats_death);
        for (_, intent) in &mut self.scratch.intents[queued..] {
            if let Intent::Ability(AbilityIntent::Summon { manner, .. }) = intent {
                manner.is_free |= !lives;
            }
        }
        lives
    }

    pub(super) fn restore_health(&mut self, id: Id, amount: f32, by: Option<Id>) {
        if amount > 0.0 && self.forward_if_proxy(id, || RemoteAction::Heal(id, amount, by)) {
            return;
        }
        let Some(being) = self
            .state
            .roster
            .get(id)
            .filter(|being| being.is_alive() && being.health < being.full_health && amount > 0.0)
        else {
            return;
        };
        let (health, before) = ((being.health + amount).min(being.full_health), being.health);
        self.state.roster.beings_mut()[id.slot()].health = health;
        self.tell(id, EventKind::Healed { amount: health - before, health, by });
        let described = || vec![("amount".into(), (health - before).into()), ("by".into(), by.into())];
        // An evade heals from within a change of control, where no handler may run.
        let handler = self.frozen().species_of(id).and_then(|species| species.own_handler("healed"));
        if let Some(handler) = handler {
            self.scratch.intents.push((id, ControlIntent::Handle(handler, described()).into()));
        }
        if let Some(healer) = by {
            let (here, restored) = (self.state.crowd.agents()[id.slot()].position(), health - before);
            self.spread_healing_threat(healer, id, restored);
            self.tell_neighbours(here, HEALING_NOTICED, || RemoteAction::Healed {
                healer,
                patient: id,
                restored,
            });
        }
    }

    pub(crate) fn kill(&mut self, id: Id, by: Option<Id>, gibbed: bool) {
        if self.forward_if_proxy(id, || RemoteAction::Kill(id, by, gibbed)) {
            return;
        }
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        being.life = Life::Dead;
        being.health = 0.0;
        being.facing = Facing::Ahead;
        self.tell(id, EventKind::Died { by, gibbed });
        let squad = self.squad_name(id);
        self.as_me_now(id, |me| {
            me.hand_over(Layer::Dead, StopReason::Died, "it died");
            me.abandon_fight();
            me.mind.is_held = false;
            me.mind.died_on = Some(me.tick());
            me.mind.rare.edit().ties.keep_squad(squad);
            me.mind.is_dying = !gibbed && me.species.graph.parts.contains_key("die");
            me.mind.rare.edit().alarms.clear();
            me.mind.rare.edit().waiting_casts.clear();
            me.wake_at(me.tick());
        });
        self.shed_auras(id, "its bearer died", |_| true);
        let mates = self.mates_of(id);
        self.leave_squad(id);
        let is_replaceable = self.state.minds[id.slot()].rare.ties.is_minion
            || self.state.society.summoned.contains_key(&id)
            || self.directors.has_endless_source(self.catalog, id);
        self.state.minds[id.slot()].is_replaceable = is_replaceable;
        self.plan_decay(id);
        let (state, slot) = (&mut *self.state, id.slot());
        state.crowd.set_limp(slot, true, &state.space);
        state.crowd.set_passable(slot, !state.minds[slot].is_dying);
        let scent = if gibbed { StimulusKind::Meat } else { StimulusKind::Carcass };
        state.stimuli.add(
            Stimulus::new(scent, state.crowd.agents()[slot].position().into(), CARRION.0)
                .lasting(CARRION.1)
                .from(id),
            state.clock,
        );
        if !gibbed {
            state.corpses.push(id);
        }
        if let Some(by) = by {
            self.outrage_witnesses(id, by);
        }
        self.announce_fight(id, false);
        self.handle(id, "died", || vec![("by".into(), by.into())]);
        self.directors.vacate_point(id, self.state.clock);
        if let Some(master) = self.state.minds[id.slot()].rare.ties.master() {
            self.handle(master, "minion_died", || vec![("minion".into(), id.into())]);
        }
        if let Some(summoner) =
            self.strike_off_summoned(id).filter(|_| self.state.minds[id.slot()].rare.ties.master().is_none())
        {
            self.handle(summoner, "minion_died", || vec![("minion".into(), id.into())]);
        }
        self.dismiss_minions(id, "its master died");
        for mate in mates {
            self.handle(mate, "mate_died", || vec![("mate".into(), id.into()), ("by".into(), by.into())]);
        }
        if let Some(by) = by.filter(|&by| by != id) {
            self.handle(by, "killed", || vec![("victim".into(), id.into())]);
        }
    }
}
