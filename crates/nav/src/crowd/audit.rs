//! Whether a crowd that was read back holds together. Its places on the mesh are left to `restore`.

use super::agent::Stage;
use super::{Agent, Crowd, Footing, Goal, Status, Travel};
use crate::audit::{Audit, MOST_COUNTED, Modest, each, require};
use crate::math::WORLD_LIMIT;

impl Crowd {
    /// `tick` is the number that have run.
    pub fn audit(&self, tick: u64) -> Audit {
        let (slots, waits) = (self.agents.len(), self.planner.waits);
        require(self.tick == tick, "the bodies and the clock disagree on the tick")?;
        require(self.awake.is_sound(slots), "the set of those who are awake is out of range or miscounted")?;
        require(
            self.planner.queue.iter().all(|&slot| (slot as usize) < slots),
            "a body that does not exist waits for a path",
        )?;
        self.planner.flights.audit(slots)?;
        require(waits.served.max(waits.total_wait) <= MOST_COUNTED, "the count of paths is out of range")?;
        each("slot", self.agents.iter().enumerate(), |(slot, agent)| {
            require(
                agent.footing != Footing::Vacant || !self.awake.contains(slot),
                "an empty slot is awake",
            )?;
            require(agent.asked_on.is_none_or(|asked| asked <= tick), "a path was asked for in the future")?;
            agent.audit()
        })
    }
}

impl Goal {
    pub fn audit(&self) -> Audit {
        let is_sound =
            self.point.is_modest() && self.within >= 0.0 && self.speed >= 0.0 && self.speed.is_modest();
        require(is_sound, "a goal is out of range")
    }
}

impl Agent {
    /// Whether only its owner ever moves it, so that it has no use for a mesh.
    pub fn is_inert(&self) -> bool {
        self.footing == Footing::Held && self.body.travel == Travel::Fixed && self.body.host_driven
    }

    fn audit(&self) -> Audit {
        let sizes = [self.body.radius, self.body.height];
        require(sizes.iter().all(|size| (0.0..=1e4).contains(size)), "a body's size is out of range")?;
        let reach = if self.footing == Footing::Ground && self.status == Status::Moving {
            self.position.abs().max(self.end.abs()).max_element()
        } else {
            0.0
        };
        require(
            [self.position, self.previous, self.anchor, self.end, self.velocity].is_modest()
                && self.plugs.iter().all(|plug| plug.at.is_modest() && plug.body.is_modest())
                && self.waypoints.iter().all(|point| point.is_modest())
                && reach <= WORLD_LIMIT * 2.0
                && self.footing.is_modest(),
            "a body's place, path or velocity is out of range",
        )?;
        let amounts = [self.impatience, self.asked_speed, self.haste, self.since_wall, self.since_oncoming];
        require(
            [self.corner, self.heading, self.wall].is_modest()
                && [self.claim, self.waited, self.stalled].is_modest()
                && amounts.iter().all(|&amount| amount >= 0.0 && amount.is_modest())
                && self.detour.is_sound(),
            "a body's steering is out of range",
        )?;
        self.limits.audit()?;
        // With no journey, the point is one that nobody shares.
        Goal { point: if self.is_travelling() { self.goal.point } else { self.position }, ..self.goal }
            .audit()
    }
}

impl Modest for Footing {
    fn is_modest(self) -> bool {
        match self {
            Self::Crossing(crossing) => {
                let spot = match crossing.stage {
                    Stage::Boarding { spot } | Stage::Aboard { spot } => spot,
                    Stage::Leaving => crossing.to,
                };
                [crossing.from, crossing.to, spot].is_modest()
                    && crossing.seconds.is_modest()
                    && crossing.speed.is_modest()
            }
            Self::Riding { spot, .. } => spot.is_modest(),
            _ => true,
        }
    }
}
