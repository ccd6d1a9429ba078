//! Keeping a place beside a leader.

use denizen_nav::math::{heading, lift};
use glam::Vec3;

use super::Me;
use crate::brain::view::Someone;
use crate::error::Result;
use crate::movement::Formation;
use crate::social::SocialIntent;

impl<'a> Me<'a> {
    /// Takes a place in a formation, or with `None` leaves it.
    pub fn set_formation(&mut self, formation: Option<Formation>) -> Result<()> {
        self.intend(SocialIntent::FormUp(formation.map(Formation::checked).transpose()?));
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
        let formation =
            self.mind.rare.ties.formation.or_else(in_wedge).filter(|formation| formation.follows)?;
        let leader = self.other(formation.leader).filter(|leader| leader.is_alive())?;
        let offset = heading(formation.angle).rotate(leader.being.forward) * formation.distance;
        Some((leader, leader.agent.position() + lift(offset, 0.0)))
    }
}
