//! Which way NPCs face.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::crowd::{Agent, Status};
use denizen_nav::math::flat;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Being;
use crate::value::Id;

/// What an NPC turns towards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Facing {
    /// The way that it is going.
    #[default]
    Ahead,
    /// Until it gets there, or sets off.
    Direction(Vec2),
    Someone(Id),
}

impl Facing {
    pub fn audit(self) -> Audit {
        require(!matches!(self, Self::Direction(way) if !way.is_modest()), "a facing is no direction")
    }

    pub fn towards(offset: Vec3) -> Self {
        flat(offset).try_normalize().map_or(Self::Ahead, Self::Direction)
    }
}

impl Being {
    /// Turns by at most `most`, a unit complex number. Multiplying by one needs no trigonometry.
    #[inline]
    pub fn turn(&mut self, agent: &Agent, agents: &[Agent], most: Vec2, seconds: f32) {
        self.faced = self.forward;
        let wanted = match self.facing {
            Facing::Ahead if agent.status() != Status::Moving => return,
            Facing::Ahead => flat(agent.velocity()),
            Facing::Direction(direction) => direction,
            Facing::Someone(id) => {
                agents.get(id.slot()).map_or(Vec2::ZERO, |other| flat(other.position() - agent.position()))
            }
        };
        if wanted.length_squared() < 0.01 {
            return;
        }
        let (wanted, distance) = wanted.normalize_and_length();
        self.forward = if self.forward.dot(wanted) >= most.x {
            wanted
        } else {
            let mut sine = most.y.copysign(self.forward.perp_dot(wanted));
            // One who circles as fast as it turns would stay behind it, so it turns the other way and meets them.
            if let Facing::Someone(id) = self.facing
                && self.forward.dot(wanted) < 0.5
                && wanted.perp_dot(flat(agents[id.slot()].velocity())) * seconds / distance / sine > 0.85
            {
                sine = -sine;
            }
            Vec2::new(most.x, sine).rotate(self.forward).normalize()
        };
        if self.facing == Facing::Direction(wanted) && self.forward == wanted {
            self.facing = Facing::Ahead;
        }
    }
}
