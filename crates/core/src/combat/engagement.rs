//! How an NPC's fight is going, so that it notices when what it does is not working.
//!
//! Its times are in seconds, and run on at each think.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::crowd::{Status, Travel};
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::hindrance::Miss;
use crate::brain::Me;
use crate::conditions::{Bits, CANNOT_FIGHT_BACK, KEEPS_MISSING, SEE_ENEMY};
use crate::cylinder::Cylinder;
use crate::event::Layer;
use crate::senses::Focus;
use crate::value::Id;

/// Seconds after a blow for which it is under fire.
const UNDER_FIRE: f32 = 3.0;

/// It cannot fight back once it has stood this long out of position, and made no attack for this long. A kind
/// with no attacks to check has longer, since nothing but a dead end says that it is out of position.
const STALLED: f32 = 1.2;

const UNANSWERED: f32 = 2.0;

const UNANSWERED_UNCHECKED: f32 = 6.0;

/// Or once it has been shot for this long by someone on the move, and has got no nearer.
const OUTRUN: f32 = 8.0;

/// If it is still being hit this long after it gave up, there is no shelter, and it may as well try again.
const SHELTER_IN_VAIN: f32 = 4.5;

/// It tries again when its enemy has moved this many metres from where it could not be got at.
const WORTH_ANOTHER_TRY: f32 = 3.0;

/// The shots in a row that may miss, where a swing counts for two, and the changes of position that may not help.
const MOST_MISSES: u8 = 6;

const MOST_TRIES: u8 = 2;

/// Seconds for which a new enemy is kept against others of the same rank.
const LOYALTY: f32 = 2.5;

/// Nobody's speed is taken to be more than this many metres per second.
const FASTEST: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Engagement {
    /// What is left of these two.
    under_fire: f32,
    loyalty: f32,
    unanswered: f32,
    stalled: f32,
    outrun: f32,
    sheltering: f32,
    /// The least gap that it has had while it was outrun.
    nearest: f32,
    /// As it has seen its enemy move, since a host may move a player in leaps.
    pub enemy_velocity: Vec2,
    /// Where its enemy was when it gave up on getting at them.
    gave_up_at: Option<Vec3>,
    /// It had tried to get there. One whose brain keeps it where it is has not.
    #[serde(default)]
    was_hopeless: bool,
    pub is_attacking: bool,
    misses: u8,
    tries: u8,
    /// The times that it has lain low since it last attacked.
    retreats: u8,
    pub last_miss: Option<Miss>,
}

impl Engagement {
    pub fn audit(&self) -> Audit {
        let times = [
            self.under_fire,
            self.loyalty,
            self.unanswered,
            self.stalled,
            self.outrun,
            self.sheltering,
            self.nearest,
        ];
        let is_sound = times.is_modest() && self.enemy_velocity.is_modest() && self.gave_up_at.is_modest();
        require(is_sound, "the course of a fight is out of range")
    }

    pub fn pass(&mut self, seconds: f32) {
        self.under_fire = (self.under_fire - seconds).max(0.0);
        self.loyalty = (self.loyalty - seconds).max(0.0);
    }

    pub fn take_enemy(&mut self) {
        *self = Self {
            under_fire: self.under_fire,
            loyalty: LOYALTY,
            is_attacking: self.is_attacking,
            ..Self::default()
        };
    }

    pub fn is_under_fire(&self) -> bool {
        self.under_fire > 0.0
    }

    pub fn has_given_up(&self) -> bool {
        self.gave_up_at.is_some()
    }

    /// Whether it has tried to get at its enemy, and given up.
    pub fn has_despaired(&self) -> bool {
        self.has_given_up() && self.was_hopeless
    }

    pub fn is_outrun(&self) -> bool {
        self.outrun >= OUTRUN
    }

    pub fn is_stalled(&self) -> bool {
        self.stalled >= STALLED
    }

    /// Whether it has long been doing nothing to its enemy.
    pub fn is_thwarted(&self) -> bool {
        self.is_stalled() && self.unanswered >= UNANSWERED
    }

    pub fn take_blow(&mut self) {
        self.under_fire = UNDER_FIRE;
    }

    /// An attack counts as so many misses until it lands.
    pub fn attack(&mut self, misses: u8) {
        if self.misses > 0 && self.last_miss.is_none() {
            self.last_miss = Some(Miss::Wide);
        }
        (self.unanswered, self.outrun, self.nearest, self.gave_up_at) = (0.0, 0.0, 0.0, None);
        (self.misses, self.retreats) = (self.misses.saturating_add(misses), 0);
    }

    pub fn land_blow(&mut self) {
        (self.misses, self.tries, self.last_miss) = (0, 0, None);
        self.attack(0);
    }

    /// Whether the attack before this one missed.
    pub fn has_missed(&self) -> bool {
        self.misses > 1
    }

    /// Shots that a wall takes say more about its position than those that go wide.
    pub fn hit_wall(&mut self, is_short: bool) {
        self.last_miss = Some(if is_short { Miss::Blocked } else { Miss::Wide });
        self.misses = self.misses.saturating_add(is_short.into());
    }

    pub fn change_position(&mut self) {
        (self.misses, self.tries) = (0, self.tries.saturating_add(1));
    }

    /// The seconds for which to keep its head down, which grow each time that coming out has done no good.
    pub fn lie_low(&mut self) -> f32 {
        self.retreats = self.retreats.saturating_add(1);
        4.0 * f32::from(self.retreats.min(4))
    }

    pub fn watch_enemy_move(&mut self, by: Vec3, seconds: f32) {
        /// Seconds over which leaps are smoothed out.
        const SMOOTHING: f32 = 0.15;
        if seconds > 0.0 {
            let seen = (flat(by) / seconds).clamp_length_max(FASTEST);
            self.enemy_velocity = self.enemy_velocity.lerp(seen, (seconds / SMOOTHING).min(1.0));
        }
    }

    #[inline]
    pub fn focus(&self, conditions: Bits) -> Focus {
        Focus {
            sees_enemy: conditions & SEE_ENEMY != 0,
            is_loyal: self.loyalty > 0.0,
            is_under_fire: self.is_under_fire(),
            is_stalled: self.is_stalled(),
            is_thwarted: self.is_thwarted(),
        }
    }
}

impl Me<'_> {
    /// The conditions for what is going wrong. It `is_in_position` if only time or a turn keeps it from attacking.
    pub(crate) fn review_fight(&mut self, enemy_at: Vec3, is_in_position: bool, seconds: f32) -> Bits {
        let agent = self.agent();
        // Time in which it is not free to try says nothing of whether it could.
        let is_excused = self.mind.cast.is_some()
            || self.mind.layer != Layer::Own
            || self.body().being.factor("speed") < 0.05;
        let is_near_dead_end = || agent.falls_short(0.8) && agent.position().distance(agent.path_end()) < 2.0;
        let has_headway = agent.velocity().length() > agent.goal().map_or(f32::MAX, |goal| goal.speed * 0.35)
            && !agent.is_getting_nowhere()
            && !is_near_dead_end();
        let is_checked = self.species.arsenal.has_attacks() || is_near_dead_end();
        let grace = if is_checked { UNANSWERED } else { UNANSWERED_UNCHECKED };
        let (gap, can_be_kited) =
            (agent.position().distance(enemy_at), self.species.traits.targeting.is_single_minded());
        // A mob that has a way, and is only held up by bodies, waits its turn, fights them or runs out of patience.
        let presses_on = can_be_kited
            && matches!(agent.status(), Status::Moving | Status::Queued)
            && !agent.falls_short(0.8);
        let has_tried = self.has_made_for(enemy_at);
        let fight = &mut self.mind.engagement;
        fight.unanswered = if is_excused { 0.0 } else { (fight.unanswered + seconds).min(60.0) };
        fight.stalled = match (is_in_position || is_excused, has_headway) {
            (true, _) => 0.0,
            (false, true) => (fight.stalled - seconds).max(0.0),
            (false, false) => (fight.stalled + seconds).min(STALLED * 2.0),
        };
        if fight.nearest == 0.0 || gap < fight.nearest - 1.0 || !fight.is_under_fire() {
            (fight.nearest, fight.outrun) = (gap, 0.0);
        } else if fight.enemy_velocity.length() > 1.0 && !can_be_kited {
            fight.outrun += seconds;
        }
        fight.sheltering = if fight.has_given_up() { (fight.sheltering + seconds).min(60.0) } else { 0.0 };
        if fight.sheltering >= SHELTER_IN_VAIN && fight.under_fire >= UNDER_FIRE - seconds && !can_be_kited {
            (fight.gave_up_at, fight.stalled, fight.outrun, fight.nearest, fight.tries) =
                (None, 0.0, 0.0, gap, 0);
        }
        let keeps_missing = fight.misses >= MOST_MISSES;
        let is_beaten = (fight.is_stalled() && fight.unanswered >= grace)
            || fight.is_outrun()
            || (keeps_missing && fight.tries >= MOST_TRIES);
        let has_moved = |then: Vec3| then.distance(enemy_at) > WORTH_ANOTHER_TRY && !fight.is_outrun();
        if !fight.is_under_fire()
            || fight.gave_up_at.is_some_and(has_moved)
            || (is_in_position && !keeps_missing)
        {
            if fight.gave_up_at.take().is_some() {
                (fight.stalled, fight.tries) = (0.0, 0);
            }
        } else if is_beaten
            && !presses_on
            && fight.gave_up_at.is_none()
            && agent.body().travel != Travel::Fixed
        {
            (fight.gave_up_at, fight.was_hopeless) = (Some(enemy_at), has_tried);
        }
        (if keeps_missing { KEEPS_MISSING } else { 0 })
            | if fight.has_given_up() { CANNOT_FIGHT_BACK } else { 0 }
    }

    /// Whether the last place that it set off for was this one, or near it.
    pub(crate) fn has_made_for(&self, place: Vec3) -> bool {
        /// In metres, which allows for aiming ahead of someone.
        const NEAR: f32 = 1.5;
        self.agent().last_goal().distance(place) < NEAR
    }

    /// The nearest body that it touches, ahead of it on the way that it is trying to go.
    pub(crate) fn body_in_the_way(&self) -> Option<Id> {
        let (world, agent) = (self.world, self.agent());
        if !matches!(agent.status(), Status::Moving | Status::Queued) {
            return None;
        }
        let (own, mut nearest) = (Cylinder::of(agent), None::<(u32, Id)>);
        world.crowd.bodies_along(
            [own.feet + lift(agent.heading() * 0.3, 0.0); 2],
            own.radius + 0.2,
            |slot| {
                let (being, body) = (&world.roster.beings()[slot], Cylinder::of(&world.agents[slot]));
                let offset = flat(body.feet - own.feet);
                if being.id != self.id
                    && being.is_alive()
                    && being.phases & self.body().phases() != 0
                    && own.gap_to(body) < 0.5
                    && offset.dot(agent.heading()) > 0.0
                {
                    let found = ((offset - agent.heading()).length().to_bits(), being.id);
                    nearest = Some(nearest.map_or(found, |nearest| nearest.min(found)));
                }
            },
        );
        nearest.map(|(_, id)| id)
    }
}
