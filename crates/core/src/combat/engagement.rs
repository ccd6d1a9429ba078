//! How an NPC's fight is going, so that it notices when what it does is not working.
//!
//! Its times are in seconds, and run on at each think.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::crowd::{Agent, Status, Travel};
use denizen_nav::math::flat;
use derive_more::{Deref, From};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::arsenal::Arsenal;
use super::blow::Wound;
use super::hindrance::Miss;
use super::requirements::{Cooldown, Cooldowns};
use crate::clock::Clock;
use crate::conditions::{
    Bits, CANNOT_FIGHT_BACK, KEEPS_MISSING, SEE_DISLIKE, SEE_ENEMY, SEE_FEAR, SEE_HATE, SEE_NEMESIS,
};
use crate::roster::Character;
use crate::senses::{Enemy, Focus, KNOWN_PLACE};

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

/// What an NPC knows of its own fighting. All may read it, and only combat changes it.
#[derive(Clone, Debug, Default, Deref, From, Serialize)]
pub(crate) struct Combat(CombatData);

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct CombatData {
    pub engagement: Engagement,
    pub wound: Wound,
}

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
        #[rustfmt::skip]
        let Self {
            under_fire, loyalty, unanswered, stalled, outrun, sheltering, nearest, enemy_velocity, gave_up_at,
            was_hopeless: _, is_attacking: _, misses: _, tries: _, retreats: _, last_miss: _,
        } = *self;
        let times = [under_fire, loyalty, unanswered, stalled, outrun, sheltering, nearest];
        let is_sound = times.is_modest() && enemy_velocity.is_modest() && gave_up_at.is_modest();
        require(is_sound, "the course of a fight is out of range")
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

    /// Whether the attack before this one missed.
    pub fn has_missed(&self) -> bool {
        self.misses > 1
    }

    #[inline]
    pub fn focus(&self, conditions: Bits) -> Focus {
        Focus {
            sees_enemy: conditions & SEE_ENEMY != 0,
            sees_anyone: conditions & (SEE_FEAR | SEE_DISLIKE | SEE_HATE | SEE_NEMESIS) != 0,
            is_loyal: self.loyalty > 0.0,
            is_under_fire: self.is_under_fire(),
            is_stalled: self.is_stalled(),
            is_thwarted: self.is_thwarted(),
        }
    }
}

/// Whether the last place that a body set off for was this one, or near it.
pub(crate) fn has_made_for(agent: &Agent, place: Vec3) -> bool {
    /// In metres, which allows for aiming ahead of someone.
    const NEAR: f32 = 1.5;
    agent.last_goal().distance(place) < NEAR
}

/// What a think has found of a fight.
pub(crate) struct Situation<'a> {
    pub me: Character<'a>,
    pub enemy_at: Vec3,
    /// Only time or a turn keeps it from attacking.
    pub is_in_position: bool,
    /// It is casting, or its own brain is not in control.
    pub is_occupied: bool,
    pub has_attacks: bool,
    pub can_be_kited: bool,
}

impl Combat {
    /// It counts in seconds, and so has nothing to convert for another tick rate.
    pub fn audit(&self) -> Audit {
        let CombatData { engagement, wound } = &self.0;
        engagement.audit().and(require(wound.direction.is_modest(), KNOWN_PLACE))
    }

    #[inline]
    pub fn pass(&mut self, seconds: f32) {
        let fight = &mut self.0.engagement;
        fight.under_fire = (fight.under_fire - seconds).max(0.0);
        fight.loyalty = (fight.loyalty - seconds).max(0.0);
    }

    pub fn take_enemy(&mut self) {
        let Engagement { under_fire, is_attacking, .. } = self.engagement;
        self.0.engagement =
            Engagement { under_fire, is_attacking, loyalty: LOYALTY, ..Engagement::default() };
    }

    /// A blow that `is_dealt` by someone puts it under fire.
    pub fn take_blow(&mut self, wound: Wound, is_dealt: bool) {
        self.0.wound = wound;
        if is_dealt {
            self.0.engagement.under_fire = UNDER_FIRE;
        }
    }

    /// An attack counts as so many misses until it lands.
    pub fn attack(&mut self, misses: u8) {
        let fight = &mut self.0.engagement;
        if fight.misses > 0 && fight.last_miss.is_none() {
            fight.last_miss = Some(Miss::Wide);
        }
        fight.misses = fight.misses.saturating_add(misses);
        fight.retreats = 0;
        fight.gave_up_at = None;
        fight.unanswered = 0.0;
        fight.outrun = 0.0;
        fight.nearest = 0.0;
    }

    pub fn begin_attack(
        &mut self,
        attack: usize,
        arsenal: &Arsenal,
        cooldowns: &mut Cooldowns,
        clock: Clock,
    ) {
        let check = &arsenal.checks[attack];
        // One with no weapon may not be meant to hurt anyone.
        let can_miss = check.weapon.or(check.blade).is_some();
        self.attack(u8::from(can_miss) * if arsenal.is_close_work(attack) { 2 } else { 1 });
        self.0.engagement.is_attacking = true;
        if check.cooldown > 0.0 {
            cooldowns.start(Cooldown::Attack(attack), check.cooldown, clock);
        }
    }

    pub fn end_attack(&mut self) {
        self.0.engagement.is_attacking = false;
    }

    pub fn land_blow(&mut self) {
        self.0.engagement = Engagement { misses: 0, tries: 0, last_miss: None, ..self.engagement };
        self.attack(0);
    }

    pub fn miss(&mut self, why: Miss) {
        self.0.engagement.last_miss = Some(why);
    }

    /// Shots that a wall takes short of its enemy say more about its position than those that go wide.
    pub fn hit_wall(&mut self, here: Vec3, wall: Vec3, enemy: Option<Enemy>) {
        let distance = |point: Vec3| flat(point - here).length();
        let is_short = enemy.is_some_and(|enemy| distance(wall) < distance(enemy.last_known) - 0.5);
        self.miss(if is_short { Miss::Blocked } else { Miss::Wide });
        self.0.engagement.misses = self.engagement.misses.saturating_add(is_short.into());
    }

    pub fn change_position(&mut self) {
        self.0.engagement.misses = 0;
        self.0.engagement.tries = self.engagement.tries.saturating_add(1);
    }

    /// The seconds for which to keep its head down, which grow each time that coming out has done no good.
    pub fn lie_low(&mut self) -> f32 {
        self.0.engagement.retreats = self.engagement.retreats.saturating_add(1);
        4.0 * f32::from(self.engagement.retreats.min(4))
    }

    pub fn watch_enemy_move(&mut self, by: Vec3, seconds: f32) {
        /// Seconds over which leaps are smoothed out.
        const SMOOTHING: f32 = 0.15;
        if seconds > 0.0 {
            let seen = (flat(by) / seconds).clamp_length_max(FASTEST);
            self.0.engagement.enemy_velocity =
                self.engagement.enemy_velocity.lerp(seen, (seconds / SMOOTHING).min(1.0));
        }
    }

    /// The conditions for what is going wrong.
    #[inline]
    pub fn review_fight(&mut self, situation: Situation<'_>, seconds: f32) -> Bits {
        let Situation { me, enemy_at, is_in_position, is_occupied, has_attacks, can_be_kited } = situation;
        let agent = me.agent;
        // Time in which it is not free to try says nothing of whether it could.
        let is_excused = is_occupied || me.factor("speed") < 0.05;
        let is_near_dead_end = || agent.falls_short(0.8) && agent.position().distance(agent.path_end()) < 2.0;
        let has_headway = agent.velocity().length() > agent.goal().map_or(f32::MAX, |goal| goal.speed * 0.35)
            && !agent.is_getting_nowhere()
            && !is_near_dead_end();
        let is_checked = has_attacks || is_near_dead_end();
        let grace = if is_checked { UNANSWERED } else { UNANSWERED_UNCHECKED };
        let gap = agent.position().distance(enemy_at);
        // A mob that has a way, and is only held up by bodies, waits its turn, fights them or runs out of patience.
        let presses_on = can_be_kited
            && matches!(agent.status(), Status::Moving | Status::Queued)
            && !agent.falls_short(0.8);
        let fight = &mut self.0.engagement;
        fight.unanswered = if is_excused { 0.0 } else { (fight.unanswered + seconds).min(60.0) };
        fight.stalled = match (is_in_position || is_excused, has_headway) {
            (true, _) => 0.0,
            (false, true) => (fight.stalled - seconds).max(0.0),
            (false, false) => (fight.stalled + seconds).min(STALLED * 2.0),
        };
        if fight.nearest == 0.0 || gap < fight.nearest - 1.0 || !fight.is_under_fire() {
            fight.nearest = gap;
            fight.outrun = 0.0;
        } else if fight.enemy_velocity.length() > 1.0 && !can_be_kited {
            fight.outrun += seconds;
        }
        fight.sheltering = if fight.has_given_up() { (fight.sheltering + seconds).min(60.0) } else { 0.0 };
        if fight.sheltering >= SHELTER_IN_VAIN && fight.under_fire >= UNDER_FIRE - seconds && !can_be_kited {
            *fight =
                Engagement { gave_up_at: None, stalled: 0.0, outrun: 0.0, nearest: gap, tries: 0, ..*fight };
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
                fight.stalled = 0.0;
                fight.tries = 0;
            }
        } else if is_beaten
            && !presses_on
            && fight.gave_up_at.is_none()
            && agent.body().travel != Travel::Fixed
        {
            fight.gave_up_at = Some(enemy_at);
            fight.was_hopeless = has_made_for(agent, enemy_at);
        }
        (if keeps_missing { KEEPS_MISSING } else { 0 })
            | if fight.has_given_up() { CANNOT_FIGHT_BACK } else { 0 }
    }
}
