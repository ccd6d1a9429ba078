//! Threat as it passes between NPCs: groups, calls for help, healing and evading together.

use denizen_nav::collision::Probe;
use smallvec::SmallVec;

use super::agenda::Chore;
use super::live::Live;
use super::remote::RemoteAction;
use super::view::PopulationView;
use crate::brain::freeze;
use crate::error::Result;
use crate::roster::Aura;
use crate::threat::Targeting;
use crate::value::{Id, finite, within};

/// The share of restored health that becomes threat.
const HEALING_THREAT: f32 = 0.5;
/// The aura that heals a pet, and how long that takes from no health to full.
const RECOVERY: &str = "recovering";
const RECOVERY_SECONDS: f32 = 10.0;

impl Live<'_> {
    pub fn add_threat(&mut self, id: Id, about: Id, amount: f32) -> Result<()> {
        self.npc(id)?;
        self.someone(about)?;
        finite("the threat", amount)?;
        self.as_me_now(id, |me| me.raise_threat(about, amount, false));
        Ok(())
    }

    pub fn clear_threat(&mut self, id: Id) -> Result<()> {
        self.npc(id)?;
        self.as_me_now(id, |me| me.clear_threat());
        Ok(())
    }

    pub fn taunt(&mut self, id: Id, by: Id, seconds: f32) -> Result<()> {
        self.npc(id)?;
        self.someone(by)?;
        within("the taunt's time", seconds, 0.0, f32::INFINITY)?;
        self.as_me_now(id, |me| me.be_taunted(by, seconds));
        Ok(())
    }

    pub(super) fn provoke(&mut self, id: Id, about: Id, amount: f32, taunt: Option<f32>) {
        self.forward_if_proxy(id, || RemoteAction::Threat { id, about, amount, taunt });
        self.as_me_now(id, |me| {
            if let Some(seconds) = taunt {
                me.be_taunted(about, seconds);
            }
            me.raise_threat(about, amount, false);
        });
    }

    pub(super) fn assists(&self, id: Id) -> bool {
        self.frozen().species_of(id).is_some_and(|species| species.traits.targeting.assists())
    }

    pub(super) fn share_foe(&mut self, ally: Id, foe: Id) {
        self.forward_if_proxy(ally, || RemoteAction::ShareFoe(ally, foe));
        if self.assists(ally) && !self.state.fights.is_engaged(ally, foe) {
            self.as_me_now(ally, |me| me.raise_threat(foe, 0.0, true));
        }
    }

    /// The two handlers alternate, even for one who is killed between its think and the commit.
    pub(super) fn announce_fight(&mut self, id: Id, has_begun: bool) {
        if self.state.minds[id.slot()].threat.announce(has_begun) {
            self.handle(id, if has_begun { "enter_combat" } else { "leave_combat" }, Vec::new);
            self.rest_pet(id, !has_begun);
        }
    }

    /// The actor who leads someone.
    fn owner_of(&self, id: Id) -> Option<Id> {
        let leader = self.state.roster.get(id).and(self.state.minds[id.slot()].rare.ties.leader)?;
        self.state.roster.get(leader)?.is_hosts().then_some(leader)
    }

    /// A pet never evades, so it heals between fights instead.
    fn rest_pet(&mut self, id: Id, is_resting: bool) {
        let being = &self.state.roster.beings()[id.slot()];
        if !is_resting {
            self.shed_auras(id, "a fight began", |active| &*active.aura.name == RECOVERY);
        } else if being.health < being.full_health && self.assists(id) && self.owner_of(id).is_some() {
            let rate = being.full_health / RECOVERY_SECONDS;
            let seconds = ((being.full_health - being.health) / rate).ceil() + 1.0;
            self.add_aura(id, Aura::new(RECOVERY).heal(rate).lasting(seconds).into(), None);
        }
    }

    /// A foe has entered an NPC's table, and so enters those of its group.
    pub(super) fn engage(&mut self, id: Id, foe: Id, is_shared: bool) {
        if self.state.minds[id.slot()].threat.of(foe).is_none() {
            return;
        }
        self.state.fights.engage(id, foe);
        if let Some(owner) = self.owner_of(foe) {
            self.share_foe(id, owner);
        }
        if is_shared {
            return;
        }
        let squad = self.state.roster.beings()[id.slot()]
            .squad
            .and_then(|squad| self.state.society.squads.get(&squad));
        let mut allies: SmallVec<[Id; 16]> =
            squad.into_iter().flat_map(|squad| &squad.members).copied().collect();
        allies.extend(self.formation_of(id, |formation| formation.assists));
        for ally in allies {
            self.share_foe(ally, foe);
        }
    }

    /// A foe has left an NPC's table, and may have entered it again since.
    pub(super) fn disengage(&mut self, id: Id, foe: Id) {
        if self.npc(id).ok().and_then(|npc| npc.threat(foe)).is_none() {
            self.state.fights.disengage(id, foe);
        }
    }

    /// A newcomer to a squad inherits the enemies of its first member who has any.
    pub(super) fn inherit_foes(&mut self, id: Id, squad: u32) {
        if self.state.fights.is_empty() {
            return;
        }
        let members = self.state.society.squads.get(&squad).into_iter().flat_map(|squad| &squad.members);
        let mut fights = members.filter_map(|member| self.state.minds[member.slot()].threat.fight.as_ref());
        let table =
            fights.find(|fight| !fight.table.is_empty()).map(|fight| fight.table.clone()).unwrap_or_default();
        for entry in table {
            self.share_foe(id, entry.id);
        }
    }

    /// Those who guard either party to a blow take the other for an enemy.
    pub(super) fn rally_guards(&mut self, one: Id, other: Id) {
        for (ward, foe) in [(one, other), (other, one)] {
            for guard in self.followers_of(ward) {
                let (mind, species) = (&self.state.minds[guard.slot()], self.frozen().species_of(guard));
                if mind.rare.ties.leader == Some(ward)
                    && species.is_some_and(|species| !mind.is_peaceful(&species.graph))
                {
                    self.share_foe(guard, foe);
                }
            }
        }
    }

    pub(super) fn call_for_help(&mut self, id: Id, foe: Id, radius: f32) {
        let here = self.state.crowd.agents()[id.slot()].position();
        if !self.state.roster.is_proxy(id) {
            self.tell_neighbours(here, radius, || RemoteAction::CallForHelp { caller: id, foe, radius });
        }
        let near = self.bodies_near(here, radius);
        let (frozen, minds) = (freeze!(self.catalog, self.state), &self.state.minds);
        let caller = frozen.character_at(id.slot());
        let targeting =
            frozen.apparent_species_of(id).map_or(Targeting::Sight, |species| species.traits.targeting);
        let comes = |ally: Id| {
            let (mind, other) = (&minds[ally.slot()], frozen.character_at(ally.slot()));
            frozen.species_of(ally).is_some_and(|species| {
                species.traits.targeting.assists() && !mind.is_peaceful(&species.graph)
            }) && mind.threat.fight.is_none()
                && frozen.seen_by(ally, mind).is_friend(id)
                && caller.is_detectable_by(other.being)
                && frozen.space.is_clear(caller.eyes(), other.eyes(), Probe::Sight)
        };
        let due = frozen.clock.after(targeting.help_delay());
        let allies = near
            .iter()
            .filter(|(ally, body)| *ally != id && body.feet.distance(here) <= radius && comes(*ally));
        self.state.agenda.extend(allies.map(|&(ally, _)| (due, ally, Chore::Assist(foe))));
    }

    pub(super) fn assist(&mut self, id: Id, foe: Id) {
        self.as_me_now(id, |me| {
            me.raise_threat(foe, 0.0, false);
            me.mind.threat.spend_call();
        });
    }

    pub(super) fn spread_healing_threat(&mut self, healer: Id, patient: Id, restored: f32) {
        let fighters: SmallVec<[Id; 16]> = self.state.fights.against(patient).collect();
        let factor = self.state.roster.get(healer).map_or(0.0, |being| being.factor("threat"));
        let each = restored * HEALING_THREAT * factor / fighters.len().max(1) as f32;
        for fighter in fighters {
            self.as_me_now(fighter, |me| me.raise_threat(healer, each, false));
        }
    }

    pub(super) fn evade(&mut self, id: Id, has_begun: bool) {
        let being = &mut self.state.roster.beings_mut()[id.slot()];
        // Its mind is the truth, since the evade may have been cut short between its think and the commit.
        being.is_evading = self.state.minds[id.slot()].rare.evade_ends.is_some();
        if !has_begun {
            let missing = being.full_health;
            return self.restore_health(id, missing, None);
        }
        self.shed_auras(id, "its bearer evaded", |active| active.is_from_fight);
        self.dismiss_minions(id, "its master evaded");
        self.state.ground_effects.end_those_of(id, self.state.clock.tick);
        for mate in self.formation_of(id, |formation| formation.evades_together) {
            self.as_me_now(mate, |me| {
                if let Some(state) = me.species.graph.evade
                    && me.is_fighting()
                {
                    me.request_state(state, "its formation evaded");
                }
            });
        }
    }
}
