//! How fights begin and end, and the evade that follows a lost one.

use denizen_nav::crowd::{Failure, Status, Travel};

use super::{Rank, Threat, ThreatIntent};
use crate::brain::Me;
use crate::combat::has_made_for;
use crate::conditions::{Bits, FIGHTING, HAS_ENEMY, LEASHED, NO_TARGETS, UNREACHABLE};
use crate::event::Layer;
use crate::movement::MovementIntent;
use crate::value::Id;

/// Seconds for which a fight goes on with nobody to fight.
const LULL: f32 = 2.0;
/// Metres short of its goal at which a path is of no use.
const SHORTFALL: f32 = 0.8;
/// While it has a way, its patience comes back at this share of the rate at which it ran out.
const RECOVERY: f32 = 0.5;
/// In metres from a player whom it follows: it leaves a fight beyond the first, and starts none until within the second.
const LEFT_BEHIND: f32 = 35.0;
const CAUGHT_UP: f32 = 15.0;

impl Me<'_> {
    /// Whether it is in a fight. For a kind that goes by threat, that outlasts its last target a little.
    pub fn is_fighting(&self) -> bool {
        self.mind.is_fighting
    }

    pub(crate) fn set_fighting(&mut self, is_fighting: bool) {
        if std::mem::replace(&mut self.mind.is_fighting, is_fighting) == is_fighting {
            return;
        }
        if is_fighting {
            if !self.species.spells.is_empty() {
                self.mind.ability_order = self.mind.random.unit().to_bits();
            }
            // They were checked when the kind was compiled.
            self.species.combat_timers.iter().for_each(|timer| _ = self.start_timer(timer.clone()));
        } else {
            self.reset_phases();
        }
        self.intend(ThreatIntent::Fighting(is_fighting));
    }

    pub(crate) fn end_fight(&mut self, reason: &str) {
        self.keep_grudges(|_, _| false);
        self.mind.fight = None;
        self.drop_enemy(reason);
        self.set_fighting(false);
        // Or its brain, in this same think, would go back to the fight.
        self.mind.conditions &= !(HAS_ENEMY | FIGHTING);
    }

    pub(super) fn is_left_behind(&self) -> bool {
        let Some(leader) = self.leader().and_then(|id| self.other(id)).filter(|leader| leader.is_player())
        else {
            return false;
        };
        let is_catching_up = !self.mind.is_fighting && self.agent().status() == Status::Moving;
        let distance = self.agent().position().distance(leader.agent.position());
        self.mind.layer == Layer::Own
            && self.agent().body().travel != Travel::Fixed
            && distance > if is_catching_up { CAUGHT_UP } else { LEFT_BEHIND }
    }

    pub(super) fn reasons_to_give_up(&mut self, rules: &Threat) -> Bits {
        let (agent, clock, has_target) = (self.agent(), self.world.clock, self.mind.senses.enemy.is_some());
        let (is_peaceful, is_free) = (self.is_peaceful(), self.mind.layer == Layer::Own);
        let anchor =
            self.leader().map_or(self.mind.home, |leader| self.world.agents[leader.slot()].position());
        let engagement = self.mind.combat.engagement;
        // Other NPCs make way in the end, and an actor need not.
        let is_actor = |id: Id| self.world.species_of(id).is_none() && self.enemy() != Some(id);
        let is_barred = engagement.is_stalled()
            && self.world.body_in_the_way(self.body().character()).is_some_and(is_actor);
        // Its path may end within arm's length, at a pane of glass or a doorway that is too small for it.
        let is_thwarted = engagement.is_thwarted()
            && self.species.arsenal.has_attacks()
            && matches!(agent.status(), Status::Arrived | Status::Idle)
            && self.mind.senses.enemy.is_some_and(|enemy| has_made_for(agent, enemy.last_known));
        let seconds = clock.seconds_at(clock.tick - self.mind.thought_on.unwrap_or(clock.tick)) as f32;
        let Some(fight) = &mut self.mind.fight else { return 0 };
        let is_pathless = match agent.status() {
            _ if !has_target || !is_free => false,
            _ if is_barred || is_thwarted || engagement.has_despaired() => true,
            // A way to cover is no way to its target.
            _ if (engagement.has_given_up() || engagement.is_stalled()) && fight.pathless_since.is_some() => {
                true
            }
            Status::Failed(failure) => failure != Failure::Immobile,
            Status::Moving | Status::Arrived | Status::Queued => agent.falls_short(SHORTFALL),
            Status::Idle | Status::Planning => fight.pathless_since.is_some(),
        };
        fight.pathless_since = is_pathless.then(|| fight.pathless_since.unwrap_or(clock.tick));
        // A target who steps within reach for a moment does not start the count afresh.
        fight.frustration =
            (fight.frustration + if is_pathless { seconds } else { -seconds * RECOVERY }).max(0.0);
        let since = |tick: u64| clock.seconds_at(clock.tick - tick) as f32;
        let waits = !matches!(self.species.traits.rank, Some(Rank::Rare | Rank::Boss));
        let is_leashed = agent.position().distance(anchor) > rules.leash
            && (!waits || since(fight.acted_on) >= rules.quiet);
        // One that is stunned would miss the evade that heals it.
        if self.mind.layer == Layer::Held && self.mind.is_fighting {
            fight.acted_on = clock.tick;
        }
        let is_over = !has_target && since(fight.acted_on) >= LULL;
        let bits = if is_leashed { LEASHED } else { 0 }
            | if is_over { NO_TARGETS } else { 0 }
            | if is_pathless && fight.frustration >= rules.patience { UNREACHABLE } else { 0 };
        if is_over && (fight.table.is_empty() || !is_peaceful) {
            self.end_fight("it has nobody to fight");
        } else if is_peaceful {
            self.set_fighting(false);
        }
        bits
    }

    /// Begins and ends an evade as its brain enters and leaves the state of that name, whatever that state does.
    pub(crate) fn watch_evade(&mut self) {
        let (Some(rules), Some(state)) = (self.species.traits.targeting.threat(), self.species.graph.evade)
        else {
            return;
        };
        let is_in_state = self.mind.layer == Layer::Own && self.mind.state() == Some(state);
        match self.mind.rare.evade_ends {
            None if is_in_state && self.leader().is_some() => {
                self.end_fight("it gave up");
                self.request_state(self.mind.default_state, "it has a leader, and no home to go back to");
            }
            None if is_in_state => {
                self.end_fight("it is evading");
                self.mind.rare.edit().evade_ends = Some(self.world.clock.after(rules.longest_evade));
                self.intend(ThreatIntent::Evade(true));
            }
            Some(_) if !is_in_state => self.end_evade(),
            Some(ends) if self.tick() >= ends => {
                self.intend(MovementIntent::Teleport(self.mind.home));
                self.end_evade();
                self.request_state(self.mind.default_state, "the way home took too long");
            }
            _ => {}
        }
        self.mind.rare.evade_ends.into_iter().for_each(|ends| self.wake_at(ends));
    }

    pub(crate) fn end_evade(&mut self) {
        if self.mind.rare.edit().evade_ends.take().is_some() {
            self.intend(ThreatIntent::Evade(false));
            self.take_up_post();
        }
    }
}
