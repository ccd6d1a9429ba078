//! What one agent sees, and can say, while all of them move at once.

use super::agent::{Agent, Footing, Notice, Status};
use super::neighbours::Neighbours;
use crate::math::flat;
use crate::prefetch;
use crate::space::Space;

pub struct Tick<'a> {
    pub space: &'a Space,
    pub neighbours: &'a Neighbours<'a>,
    pub number: u64,
    pub seconds: f32,
    pub slot: u32,
    pub notices: &'a mut Vec<(u32, Notice)>,
}

impl Tick<'_> {
    pub fn tell(&mut self, notice: Notice) {
        self.notices.push((self.slot, notice));
    }

    /// True once in `period` ticks, on different ticks for different agents.
    #[inline]
    pub fn is_turn(&self, period: u64) -> bool {
        (self.number + u64::from(self.slot)).is_multiple_of(period)
    }
}

impl Agent {
    #[inline]
    pub(super) fn advance(&mut self, tick: &mut Tick<'_>) {
        let moved = self.position - self.previous;
        self.previous = self.position;
        match self.footing {
            Footing::Ground => self.walk(tick, flat(moved)),
            Footing::Air => self.fall(tick),
            Footing::Crossing(crossing) => self.cross(tick, crossing),
            Footing::Riding { platform, spot } => self.be_carried(tick, platform, spot),
            Footing::Stranded => self.be_stranded(tick),
            Footing::Afloat => self.float(tick),
            Footing::Held => self.velocity = (moved / tick.seconds).clamp_length_max(20.0),
            Footing::Vacant => {}
        }
    }
}

impl Tick<'_> {
    /// Asks for what those who move next will need. Each step needs what an earlier call asked for.
    #[inline]
    pub(super) fn read_ahead<'a>(&self, coming: impl Fn(usize) -> Option<&'a Agent>) {
        let walker = |index: usize| {
            let agent = coming(index).filter(|agent| agent.footing == Footing::Ground)?;
            Some((agent, &self.space.meshes()[usize::from(agent.body.mesh)]))
        };
        if let Some(agent) = coming(4) {
            prefetch(agent);
        }
        if let Some((agent, mesh)) = walker(2) {
            prefetch(mesh.poly(agent.poly));
            if let Some(portal) = agent.corridor.portals.last() {
                prefetch(portal);
            }
        }
        if let Some((agent, mesh)) = walker(1).filter(|(agent, _)| agent.status == Status::Moving) {
            prefetch(mesh.sides(agent.poly));
            agent.corridor.portals.iter().rev().take(2).for_each(|&portal| prefetch(mesh.portal(portal)));
        }
    }
}
