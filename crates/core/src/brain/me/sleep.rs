//! NPCs that wait, doing nothing, until they are wanted.

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;

use super::Me;
use crate::brain::intent::ControlIntent;
use crate::conditions::DAMAGED;
use crate::event::EventKind;
use crate::level::Sleep;
use crate::senses::SensesIntent;

/// The cosine of the widest angle at which a player faces someone.
const FACED: f32 = 0.5;

impl Me<'_> {
    /// Wakes it, if what it sleeps until has come about.
    pub(crate) fn wake_if_disturbed(&mut self) {
        let Some(sleep) = self.mind.rare.sleep else { return };
        let (world, body) = (self.world, self.body());
        let players =
            || world.players.iter().filter_map(|&id| world.someone(id)).filter(|player| player.is_alive());
        let is_near = |radius: f32| {
            players().any(|player| player.agent.position().distance(body.agent.position()) <= radius)
        };
        let is_in_view = || {
            players()
                .any(|player| world.space.is_clear(player.eyes().into(), body.eyes().into(), Probe::Sight))
        };
        let is_faced = || {
            players().any(|player| {
                let towards = flat(body.agent.position() - player.agent.position()).normalize_or_zero();
                towards.dot(player.being.forward) > FACED
                    && world.space.is_clear(player.eyes().into(), body.eyes().into(), Probe::Sight)
            })
        };
        let has_other_enemy = || self.enemy().is_some_and(|enemy| !world.players.contains(&enemy));
        if sleep.wakes_when_faced && (is_faced() || has_other_enemy()) {
            self.awaken("it was seen");
        } else if sleep.wakes_for_damage && self.mind.conditions & DAMAGED != 0 {
            self.awaken("it was hurt");
        } else if sleep.wakes_for_enemies && self.mind.senses.enemy.is_some() {
            self.awaken("it has an enemy");
        } else if sleep.wake_radius.is_some_and(is_near) || (sleep.wakes_in_view && is_in_view()) {
            self.awaken("a player came");
        }
    }

    /// Returns how it slept before.
    pub(crate) fn set_sleep(&mut self, sleep: Option<Sleep>) -> Option<Sleep> {
        if sleep != self.mind.rare.sleep {
            self.intend(SensesIntent::Unnoticed(
                self.mind.rare.is_prisoner || sleep.is_some_and(|sleep| !sleep.is_noticed),
            ));
        }
        std::mem::replace(&mut self.mind.rare.edit().sleep, sleep)
    }

    pub(crate) fn awaken(&mut self, reason: &str) {
        if let Some(sleep) = self.set_sleep(None) {
            self.mind.reason = Some(reason.into());
            self.tell(EventKind::Sleep { asleep: false, reason: reason.into() });
            self.wake_at(self.tick() + 1);
            if sleep.wakes_squad {
                for mate in self.squad_mates() {
                    self.intend(ControlIntent::Awaken(mate));
                }
            }
        }
    }
}
