//! Keeping a place beside a leader.

use denizen_nav::math::{flat, heading, lift};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::journey::Journey;
use super::turning::Facing;
use crate::brain::me::Me;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::value::{Id, finite, within};
use crate::world::intent::Intent;
use crate::world::view::Someone;

/// Seconds between paths, and so how far ahead of a moving leader its place is taken to be.
const REPLAN: f32 = 0.4;

/// A place beside a leader, and what it binds its holder to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formation {
    pub(crate) leader: Id,
    distance: f32,
    angle: f32,
    pub(crate) follows: bool,
    pub(crate) assists: bool,
    pub(crate) evades_together: bool,
}

impl Formation {
    /// `distance` from a leader, at `angle` degrees anticlockwise from the way that they face.
    pub fn new(leader: Id, distance: f32, angle: f32) -> Self {
        Self { leader, distance, angle, follows: true, assists: true, evades_together: false }
    }

    /// Whether it keeps to that place: true by default.
    #[must_use]
    pub fn follows(self, follows: bool) -> Self {
        Self { follows, ..self }
    }

    /// Whether it and its leader join each other's fights: true by default.
    #[must_use]
    pub fn assists(self, assists: bool) -> Self {
        Self { assists, ..self }
    }

    /// Whether it and its leader evade when either does: false by default.
    #[must_use]
    pub fn evades_together(self, evades_together: bool) -> Self {
        Self { evades_together, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        within("the formation's distance", self.distance, 0.0, 1000.0)?;
        Ok(Self { angle: finite("the formation's angle", self.angle)? % 360.0, ..self })
    }
}

impl<'a> Me<'a> {
    /// Takes a place in a formation, or with `None` leaves it.
    pub fn set_formation(&mut self, formation: Option<Formation>) -> Result<()> {
        self.intend(Intent::FormUp(formation.map(Formation::checked).transpose()?));
        Ok(())
    }

    /// Its leader and its place. With no formation of its own, that is in a wedge behind the first of its squad.
    pub(crate) fn place_in_formation(&self) -> Option<(Someone<'a>, Vec3)> {
        let in_wedge = || {
            let members = &self.squad()?.members;
            let place = members.iter().position(|&id| id == self.id).filter(|&place| place > 0)?;
            let distance = place.div_ceil(2) as f32 * (self.body().radius() * 2.0 + 1.2);
            Some(Formation::new(members[0], distance, if place % 2 == 1 { 145.0 } else { -145.0 }))
        };
        let formation = self.mind.rare.formation.or_else(in_wedge).filter(|formation| formation.follows)?;
        let leader = self.other(formation.leader).filter(|leader| leader.is_alive())?;
        let offset = heading(formation.angle).rotate(leader.being.forward) * formation.distance;
        Some((leader, leader.agent.position() + lift(offset, 0.0)))
    }
}

/// Its memo holds the tick of its next path.
pub(crate) struct KeepFormation(pub Journey);

impl Task for KeepFormation {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some((leader, place)) = me.place_in_formation() else {
            return Ok(Progress::failed("it has no living leader"));
        };
        // Its home moves with the formation, or a long march would use up its leash.
        me.mind.home = me.agent().position();
        if me.tick() < me.memo.mark {
            return Ok(Progress::Running);
        }
        me.memo.mark = me.world.clock.after(REPLAN);
        let pace = flat(leader.agent.velocity());
        let lag = flat(place - me.agent().position()).length();
        if pace.length() > 0.1 || lag > me.body().radius() {
            let journey =
                Journey { speed: (pace.length() + lag).clamp(0.1, self.0.speed.max(0.1)), ..self.0.clone() };
            let ahead = place + lift(pace * REPLAN * 2.0, 0.0);
            let is_open = me.navigator().can_walk_straight(leader.position(), ahead.into()).unwrap_or(false);
            // In a doorway it falls in behind.
            let (goal, within) = if is_open {
                (ahead, 0.0)
            } else {
                (leader.agent.position(), leader.radius() + me.body().radius() + 0.8)
            };
            journey.begin(me, goal, within);
        } else {
            me.intend(Intent::Face(Facing::Direction(leader.being.forward)));
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
