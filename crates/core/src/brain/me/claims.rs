//! What an NPC lays claim to.

use std::sync::Arc;

use super::Me;
use crate::brain::task::Progress;
use crate::social::{Claim, SocialIntent};

impl Me<'_> {
    /// Asks for a claim. The commit answers, and the NPC thinks again on the next tick.
    pub(crate) fn ask_for(&mut self, claim: Claim, slots: usize) -> Progress {
        self.mind.claims.reserve_exact(1);
        self.mind.claims.push(claim.clone());
        self.intend(SocialIntent::Claim(claim, slots));
        self.wake_at(self.tick() + 1);
        Progress::Running
    }

    pub(crate) fn release_claims(&mut self) {
        // A spot is let go by the task that uses it.
        while let Some(index) = self.mind.claims.iter().rposition(|claim| !matches!(claim, Claim::Spot(..))) {
            let claim = self.mind.claims.remove(index);
            self.intend(SocialIntent::Release(claim));
        }
    }

    pub(crate) fn release(&mut self, claim: Claim) {
        self.mind.claims.retain(|held| *held != claim);
        self.intend(SocialIntent::Release(claim));
    }

    /// Its squad's slots of a name, or else its group's. `None` for a loner.
    pub(crate) fn slot_claim(&self, name: &Arc<str>, prefers_group: bool) -> Option<Claim> {
        let of_group = || {
            let group = self.world.society.groups.name_of(self.id)?;
            Some(Claim::GroupSlot { group: group.clone(), name: name.clone() })
        };
        let squad = self.body().being.squad.filter(|_| !prefers_group);
        squad.map(|squad| Claim::Slot { squad, name: name.clone() }).or_else(of_group)
    }

    /// The nearest item in a clear line that nobody has claimed.
    pub(crate) fn best_item(&self, class: &str, radius: f32) -> Option<u64> {
        let (society, eyes) = (self.world.society, glam::Vec3::from(self.body().eyes()));
        let near = society.items.iter().filter(|(number, item)| {
            let is_free = society.holders(&Claim::Item(**number)) == 0
                || society.holds(self.id, &Claim::Item(**number));
            item.class.starts_with(class) && item.position.distance(eyes) <= radius && is_free
        });
        let seen = near.filter(|(_, item)| {
            self.world.space.is_clear(
                eyes,
                item.position + glam::Vec3::Y * 0.2,
                denizen_nav::collision::Probe::Sight,
            )
        });
        seen.min_by_key(|(_, item)| item.position.distance(eyes).to_bits()).map(|(&number, _)| number)
    }

    pub(crate) fn has_free_slot(&self, name: &Arc<str>, slots: usize, prefers_group: bool) -> bool {
        let (society, claim) = (self.world.society, self.slot_claim(name, prefers_group));
        claim.is_none_or(|claim| society.holders(&claim) < slots || society.holds(self.id, &claim))
    }
}
