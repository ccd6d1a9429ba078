//! When a fight is lost, and the evade that follows.

use denizen_nav::RateChange;
use denizen_nav::crowd::{Failure, Status, Travel};
use derive_more::Deref;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::table::Threats;
use super::{Rank, Threat};
use crate::clock::Clock;
use crate::combat::{Engagement, has_made_for};
use crate::conditions::{Bits, LEASHED, NO_TARGETS, UNREACHABLE};
use crate::event::Layer;
use crate::roster::{Character, WorldView};
use crate::senses::Enemy;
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

/// Whether an NPC that follows a player has fallen too far behind them to fight.
pub(crate) fn is_left_behind(me: Character<'_>, leader: Character<'_>, is_fighting: bool) -> bool {
    let is_catching_up = !is_fighting && me.agent.status() == Status::Moving;
    leader.is_player
        && me.agent.body().travel != Travel::Fixed
        && me.feet().distance(leader.feet()) > if is_catching_up { CAUGHT_UP } else { LEFT_BEHIND }
}

/// An NPC, as its leash knows it.
pub(crate) struct Chaser<'a> {
    pub world: &'a WorldView<'a>,
    pub me: Character<'a>,
    pub enemy: Option<Enemy>,
    pub engagement: &'a Engagement,
    pub layer: Layer,
    /// Its home, or its leader.
    pub anchor: Vec3,
    pub has_attacks: bool,
    pub rank: Option<Rank>,
}

impl Chaser<'_> {
    fn is_pathless(&self, was_pathless: bool) -> bool {
        let &Self { world, me, engagement, .. } = self;
        let Some(enemy) = self.enemy.filter(|_| self.layer == Layer::Own) else { return false };
        // Other NPCs make way in the end, and an actor need not.
        let is_actor = |id: Id| id != enemy.id && world.roster.get(id).is_none_or(|being| being.is_hosts());
        let is_barred = engagement.is_stalled() && world.body_in_the_way(me).is_some_and(is_actor);
        // Its path may end within arm's length, at a pane of glass or a doorway that is too small for it.
        let is_thwarted = engagement.is_thwarted()
            && self.has_attacks
            && matches!(me.agent.status(), Status::Arrived | Status::Idle)
            && has_made_for(me.agent, enemy.last_known);
        match me.agent.status() {
            _ if is_barred || is_thwarted || engagement.has_despaired() => true,
            // A way to cover is no way to its target.
            _ if (engagement.has_given_up() || engagement.is_stalled()) && was_pathless => true,
            Status::Failed(failure) => failure != Failure::Immobile,
            Status::Moving | Status::Arrived | Status::Queued => me.agent.falls_short(SHORTFALL),
            Status::Idle | Status::Planning => was_pathless,
        }
    }
}

impl Threats {
    /// The conditions for giving up its fight, `seconds` after it last asked.
    pub fn reasons_to_give_up(&mut self, rules: &Threat, chaser: &Chaser<'_>, seconds: f32) -> Bits {
        let (clock, Some(fight)) = (chaser.world.clock, &mut self.0.fight) else { return 0 };
        let is_pathless = chaser.is_pathless(fight.pathless_since.is_some());
        fight.pathless_since = is_pathless.then(|| fight.pathless_since.unwrap_or(clock.tick));
        // A target who steps within reach for a moment does not start the count afresh.
        fight.frustration =
            (fight.frustration + if is_pathless { seconds } else { -seconds * RECOVERY }).max(0.0);
        let since = |tick: u64| clock.seconds_at(clock.tick - tick) as f32;
        let waits = !matches!(chaser.rank, Some(Rank::Rare | Rank::Boss));
        let is_leashed = chaser.me.feet().distance(chaser.anchor) > rules.leash
            && (!waits || since(fight.acted_on) >= rules.quiet);
        // One that is stunned would miss the evade that heals it.
        if chaser.layer == Layer::Held && self.0.is_fighting {
            fight.acted_on = clock.tick;
        }
        let is_over = chaser.enemy.is_none() && since(fight.acted_on) >= LULL;
        (if is_leashed { LEASHED } else { 0 })
            | if is_over { NO_TARGETS } else { 0 }
            | if is_pathless && fight.frustration >= rules.patience { UNREACHABLE } else { 0 }
    }
}

/// While an NPC evades, the tick on which it is sent home.
#[derive(Clone, Copy, Debug, PartialEq, Deref, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Evade(Option<u64>);

impl Evade {
    pub const NONE: Self = Self(None);

    pub fn begin(&mut self, rules: &Threat, clock: Clock) {
        self.0 = Some(clock.after(rules.longest_evade));
    }

    pub fn end(&mut self) {
        self.0 = None;
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(&mut self.0);
    }
}
