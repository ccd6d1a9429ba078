//! The manners of one who follows a player: it makes way for them, and it does not get lost.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, Status, Travel};
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};

use super::Me;
use super::pursuit::MOVING;
use crate::cylinder::Cylinder;
use crate::event::{EventKind, Link};
use crate::movement::{Journey, MovementIntent, PositionSearch, PositionTest};
use crate::roster::Located;
use crate::value::Id;

/// In metres. Beyond the first it is too far behind to catch up, and within the second it is not lost.
const OUT_OF_TOUCH: f32 = 35.0;
const IN_TOUCH: f32 = 6.0;
/// How near to its leader it turns up.
const REJOINS_WITHIN: f32 = 5.0;
/// The longest step aside.
const ASIDE: f32 = 2.6;

impl Me<'_> {
    /// Whether a player is touching it, or is about to walk into it.
    pub(crate) fn is_bumped_by(&self, player: Id) -> bool {
        /// Metres per second, and metres of clear space.
        const PUSHING: f32 = 1.2;
        const CLOSE: f32 = 0.4;
        const TOUCHING: f32 = 0.15;
        const IN_FILE: f32 = 3.0;
        let Some(other) = self.other(player).filter(|other| other.is_alive() && other.is_player()) else {
            return false;
        };
        if self.enemy() == Some(player) {
            return false;
        }
        let (me, body) = (Cylinder::of(self.agent()), Cylinder::of(other.agent));
        let (towards, distance) = flat(me.feet - body.feet).normalize_and_length();
        let gap = distance - me.radius - body.radius;
        let is_pushing = flat(other.agent.velocity()).dot(towards) > PUSHING;
        (gap < if is_pushing { CLOSE } else { TOUCHING }
            || (gap < IN_FILE && self.is_backed_into(player, towards)))
            && (-me.height..body.height).contains(&(me.feet.y - body.feet.y))
            && other.phases() & self.body().phases() != 0
    }

    /// Whether another who stands between it and its leader is pushed by them or is trying to get `away`, and it is in the way.
    fn is_backed_into(&self, leader: Id, away: Vec2) -> bool {
        let (world, own, mut is_pushed) = (self.world, Cylinder::of(self.agent()), false);
        if self.leader() == Some(leader) {
            let pusher = Cylinder::of(&world.agents[leader.slot()]);
            world.crowd.bodies_along([own.feet; 2], own.radius + 0.5, |slot| {
                let (other, body) = (&world.agents[slot], Cylinder::of(&world.agents[slot]));
                let is_leaving = other.status() == Status::Moving && other.heading().dot(away) > 0.5;
                is_pushed |= (is_leaving || body.gap_to(pusher) < 0.2)
                    && flat(own.feet - body.feet).dot(away) > own.radius
                    && own.gap_to(body) < 0.5;
            });
        }
        is_pushed
    }

    /// A place a few steps off, and out of the way that someone is coming.
    pub(crate) fn place_aside(&self, from: Vec3) -> Option<Vec3> {
        let (here, navigator) = (self.agent().position(), self.navigator_for_places());
        let ahead = here + (here - from).normalize_or_zero() * 2.5;
        let search = PositionSearch::within(ASIDE)
            .require(PositionTest::Reachable)
            .require(PositionTest::Between(from.into(), here.distance(from) + 0.6, f32::MAX))
            .prefer(PositionTest::FarFrom(from.into()), 1.0)
            .prefer(PositionTest::FarFrom(ahead.into()), 1.0);
        let place = navigator.best_where(here, &search, |place| {
            navigator.keeps_off([here, place], from, here.distance(from) * 0.8)
        });
        // A passage may be too narrow for the search to have a point in it.
        place.or_else(|| {
            let slid = self.slide_from(here, flat(ahead - here));
            (slid.distance(here) > 0.5).then_some(slid)
        })
    }

    /// Whether it is on its way to a place a few steps off that is still further from someone.
    fn is_stepping_away(&self, from: Vec3) -> bool {
        let agent = self.agent();
        let (here, goal) = (agent.position(), agent.last_goal());
        agent.status() == Status::Moving
            && !agent.is_getting_nowhere()
            && here.distance(goal) <= ASIDE
            && goal.distance(from) > here.distance(from) + 0.3
            && self.navigator_for_places().keeps_off([here, goal], from, here.distance(from) * 0.8)
    }

    /// Steps aside for its leader, or turns up beside them after `rejoin` seconds cut off. Says whether it did either.
    pub(crate) fn attend_leader(
        &mut self,
        leader: Located,
        is_beside: bool,
        rejoin: Option<f32>,
        journey: &Journey,
    ) -> bool {
        let Some(id) = leader.id.filter(|&id| self.leader() == Some(id)) else { return false };
        if self.is_bumped_by(id) {
            // To choose afresh on each think would have it dodge from side to side.
            if self.is_stepping_away(leader.position) {
                return true;
            } else if let Some(place) = self.place_aside(leader.position) {
                self.set_off(journey, place, 0.0);
                return true;
            }
        }
        let agent = self.agent();
        let distance = agent.position().distance(leader.position);
        let has_no_way = match agent.status() {
            Status::Failed(_) | Status::Queued => true,
            Status::Moving | Status::Arrived => agent.falls_short(1.0) || agent.velocity().length() < 0.2,
            Status::Idle | Status::Planning => self.mind.rare.ties.cut_off_on.is_some(),
        };
        let is_hidden = || !self.world.space.is_clear(agent.centre(), leader.position + Vec3::Y, Probe::Body);
        let is_cut_off = rejoin.is_some()
            && !is_beside
            && agent.body().travel != Travel::Fixed
            && (distance > OUT_OF_TOUCH || (has_no_way && (distance > IN_TOUCH || is_hidden())));
        let (clock, before) = (self.world.clock, self.mind.rare.ties.cut_off_on);
        let since = is_cut_off.then(|| before.unwrap_or(clock.tick));
        let is_due = since
            .zip(rejoin)
            .is_some_and(|(since, seconds)| clock.seconds_at(clock.tick - since) as f32 >= seconds);
        if since != before || is_due {
            self.mind
                .rare
                .edit()
                .ties
                .note_cut_off(since.map(|since| if is_due { clock.tick } else { since }));
        }
        is_due && self.turn_up_beside(id)
    }

    /// Keeps a place at someone's side while they walk, and gets out of their aim. Says whether it is doing either.
    pub(crate) fn walk_beside(&mut self, leader: Located, journey: &Journey, hurry: f32) -> bool {
        /// Metres between the two, and the seconds ahead of them that it aims for.
        const GAP: f32 = 0.9;
        const AHEAD: f32 = 0.6;
        let Some(other) = leader.id.filter(|_| leader.radius > 0.0).and_then(|id| self.other(id)) else {
            return false;
        };
        let (here, pace) = (self.agent().position(), flat(other.agent.velocity()));
        let (offset, apart) = (flat(here - leader.position), self.body().radius() + other.radius() + GAP);
        if offset.length() > IN_TOUCH + apart || (here.y - leader.position.y).abs() > 1.5 {
            return false;
        }
        let aim = other.animator.aim.and_then(|aim| flat(aim - leader.position).try_normalize());
        let is_in = |aim: Vec2, offset: Vec2| {
            offset.dot(aim) > 0.0 && offset.perp_dot(aim).abs() < self.body().radius() + 0.5
        };
        let is_walking = pace.length() > MOVING;
        if !is_walking && !aim.is_some_and(|aim| is_in(aim, offset)) {
            // It finishes its step aside.
            return self.agent().status() == Status::Moving
                && self.agent().last_goal().distance(leader.position) > apart * 0.8;
        }
        let way = aim.filter(|_| !is_walking).unwrap_or(pace.normalize_or_zero());
        let side = way.perp() * apart.copysign(way.perp_dot(offset));
        let abreast =
            leader.position + lift(if is_walking { pace * AHEAD } else { way * offset.dot(way) }, 0.0);
        let navigator = self.navigator_for_places();
        let is_open = |place: &Vec3| {
            aim.is_none_or(|aim| !is_in(aim, flat(*place - abreast)))
                && navigator.can_walk_straight(here.into(), (*place).into()).unwrap_or(false)
                && navigator.step(abreast, *place - abreast).is_some()
        };
        let Some(place) = [side, -side].into_iter().map(|side| abreast + lift(side, 0.0)).find(is_open)
        else {
            return false;
        };
        let most = journey.speed * hurry;
        let speed = if is_walking { (place.distance(here) / AHEAD).min(most) } else { journey.speed };
        self.set_off(&Journey { speed: speed.max(0.1), ..journey.clone() }, place, 0.0);
        true
    }

    /// Behind them and out of their sight if it can. It stays put while they are where it could not be.
    fn turn_up_beside(&mut self, leader: Id) -> bool {
        let Some(other) = self.other(leader) else { return false };
        let (there, navigator) = (other.agent.position(), self.navigator_for_places());
        let is_afloat = *self.agent().footing() == Footing::Afloat;
        if !is_afloat && navigator.place(there).is_none_or(|place| place.position.distance(there) > 1.5) {
            return false;
        }
        let room = self.body().radius() + other.radius() + 0.8;
        let search = PositionSearch::within(REJOINS_WITHIN + room)
            .require(PositionTest::Reachable)
            .require(PositionTest::Between(there.into(), room, f32::MAX))
            .prefer(PositionTest::Near((there - lift(other.being.forward, 0.0) * (room + 2.0)).into()), 2.0)
            .prefer(PositionTest::HiddenFrom(other.eyes()), 0.3);
        let is_level =
            |place: Vec3| (place.y - there.y).abs() < 1.5 && (is_afloat || navigator.joins(place, there));
        let Some(place) = navigator.best_where(there, &search, is_level) else { return false };
        let from = self.agent().position().into();
        self.tell(EventKind::LinkBegan { link: Link::Teleport, from, to: place.into() });
        self.intend(MovementIntent::Teleport(place));
        self.tell(EventKind::LinkEnded { link: Link::Teleport, crossed: true });
        self.mind.rare.edit().ties.note_cut_off(None);
        true
    }
}
