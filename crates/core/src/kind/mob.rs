//! The parts of a kind that servers use: threat, ranks, stats, abilities and the phases of a fight.

use super::Kind;
use super::ability::Ability;
use crate::brain::{Me, Timer};
use crate::error::Result;
use crate::threat::{Rank, Targeting, Threat};

impl Kind {
    /// Makes it choose its enemy by threat, and not by sight. It then always knows where that enemy is.
    #[must_use]
    pub fn threat(self, threat: Threat) -> Self {
        self.edit(move |traits| traits.targeting = Targeting::Threat(threat))
    }

    /// As `threat`, starting from the rules that it inherits.
    #[must_use]
    pub fn change_threat(self, change: impl Fn(Threat) -> Threat + Send + Sync + 'static) -> Self {
        self.edit(move |traits| {
            traits.targeting =
                Targeting::Threat(change(traits.targeting.threat().copied().unwrap_or_default()))
        })
    }

    /// Its rank. A kind with one leaves a corpse that decays.
    #[must_use]
    pub fn rank(self, rank: Rank) -> Self {
        self.edit(move |traits| traits.rank = Some(rank))
    }

    /// Seconds until its corpse leaves the world, in place of its rank's. With infinity it never does.
    #[must_use]
    pub fn corpse_time(self, seconds: f32) -> Self {
        self.edit(move |traits| traits.corpse_time = Some(seconds))
    }

    /// Whether it can be attacked: true by default. See [`World::set_attackable`](crate::World::set_attackable).
    #[must_use]
    pub fn attackable(self, is_attackable: bool) -> Self {
        self.edit(move |traits| traits.is_attackable = is_attackable)
    }

    /// Whether it is unseen, as a trap or a marker is. See [`World::set_unseen`](crate::World::set_unseen).
    #[must_use]
    pub fn unseen(self, is_unseen: bool) -> Self {
        self.edit(move |traits| traits.is_unseen = is_unseen)
    }

    /// Its level: 1 by default.
    #[must_use]
    pub fn level(self, level: u16) -> Self {
        self.edit(move |traits| traits.level = level)
    }

    /// How far from home it roams with no waypoints: 0 by default.
    #[must_use]
    pub fn wander(self, radius: f32) -> Self {
        self.edit(move |traits| traits.wander = radius)
    }

    /// The state that it starts in and goes back to: its machine's first by default, and `guard` for a minion.
    #[must_use]
    pub fn default_state(self, state: &str) -> Self {
        let state = state.to_owned();
        self.edit(move |traits| traits.default_state = Some(state.clone()))
    }

    /// Sets `scale`, `strength`, `speed`, `vulnerability` or `threat`, which multiply its size, the damage that it
    /// deals, its speed, the damage that it takes and the threat that it causes. Any other name declares a stat.
    #[must_use]
    pub fn stat(mut self, name: &str, value: f32) -> Self {
        self.definitions.stats.push((name.into(), value));
        self
    }

    /// Adds or replaces an ability.
    #[must_use]
    pub fn ability(mut self, name: &str, ability: Ability) -> Self {
        self.definitions.abilities.push((name.into(), ability));
        self
    }

    /// Calls the handler of this name, or else runs that part in between, when its health falls to a share of the
    /// full. That happens once, until it is above that again and out of combat.
    #[must_use]
    pub fn at_health(mut self, share: f32, name: &str) -> Self {
        self.definitions.thresholds.push((name.into(), share));
        self
    }

    /// Starts a timer whenever it enters combat.
    #[must_use]
    pub fn combat_timer(mut self, timer: Timer) -> Self {
        self.definitions.timers.push((timer.name.clone(), timer));
        self
    }

    /// As `on`, but the handler that it already has, or inherits, runs first.
    #[must_use]
    pub fn also_on(
        self,
        name: &str,
        handler: impl Fn(&mut Me<'_>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let mut kind = self.on(name, handler);
        if let Some((_, added)) = kind.definitions.handlers.last_mut() {
            added.adds = true;
        }
        kind
    }
}
