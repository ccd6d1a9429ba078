//! Whom an ability reaches, and what it does to them.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use serde::{Deserialize, Serialize};

use super::data::{Aim, CompiledAbility};
use crate::combat::Blow;
use crate::faction::Relationship;
use crate::roster::Character;
use crate::senses::Viewpoint;
use crate::value::Id;

/// An ability that is about to land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landing {
    /// Who cast it.
    pub caster: Id,
    /// On whom.
    pub target: Id,
    /// Its name.
    pub ability: Arc<str>,
    /// Set it, and the ability does nothing of its own. Its event is still sent.
    pub taken_over: bool,
}

impl CompiledAbility {
    /// Whether one that lands on `target` spreads to someone else. They `are_engaged` if they are in its caster's table.
    pub fn spreads_to(
        &self,
        caster: Viewpoint<'_>,
        target: Character<'_>,
        other: Character<'_>,
        are_engaged: bool,
    ) -> bool {
        let is_friend = other.id == caster.id || caster.is_friend(other.id);
        let is_meant = if self.is_for_friends() {
            is_friend
        } else {
            !is_friend
                && other.is_attackable()
                && (other.id == target.id || are_engaged || caster.feeling(other.id) >= Relationship::Fear)
        };
        is_meant
            && other.feet().distance(target.feet()) <= self.radius
            && other.phases & caster.world.character_at(caster.id.slot()).phases != 0
            && caster.world.space.is_clear(target.agent.centre(), other.agent.centre(), Probe::Body)
    }

    pub fn is_for_friends(&self) -> bool {
        self.aim == Aim::Friend || self.healing > 0.0
    }

    /// `None` if it does no damage.
    pub fn blow(&self, by: Option<Id>, strength: f32, target: Id) -> Option<Blow> {
        let amount = self.damage * strength;
        (amount > 0.0).then(|| Blow {
            by,
            damage_type: self.damage_type.clone(),
            ..Blow::new(target, amount)
        })
    }
}
