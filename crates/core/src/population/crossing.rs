//! Leaving one zone for another. Whoever leaves turns into a proxy, and whoever arrives takes the place of one.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen_nav::crowd::{Footing, Leg};
use serde::{Deserialize, Serialize};

use super::State;
use super::agenda::Chore;
use super::live::Live;
use crate::animation::Animator;
use crate::brain::Mind;
use crate::roster::Being;
use crate::social::{Bond, SharedWrite};
use crate::value::{Id, Value};

type Variables = BTreeMap<Arc<str>, Value>;

/// All that an NPC or an actor takes with it, but for its mind.
#[derive(Serialize, Deserialize)]
pub(crate) struct Emigrant {
    pub being: Being,
    pub animator: Animator,
    pub leg: Leg,
    pub due: u64,
    pub chores: Vec<(u64, Chore)>,
    squad_name: Option<Arc<str>>,
    group: Option<(Arc<str>, Variables)>,
    is_dormant: bool,
}

impl State {
    fn is_within(&self, one: Id, other: Id, reach: f32) -> bool {
        let agents = self.crowd.agents();
        agents[one.slot()].position().distance(agents[other.slot()].position()) <= reach
    }

    /// The one whose zone someone is to share: the last of its living leaders, each within reach of the one before.
    /// That may be a proxy, and with it comes the last who is none.
    pub(crate) fn chief_of(&self, id: Id, reach: f32) -> [Id; 2] {
        let mut line = vec![id];
        while let Some(&last) = line.last() {
            let leads = |leader: &Id| {
                // Nearer for a proxy, or one at the very edge of reach would cross to and fro.
                let reach = if self.roster.is_proxy(*leader) { reach * 0.5 } else { reach };
                self.roster.get(*leader).is_some_and(Being::is_alive) && self.is_within(last, *leader, reach)
            };
            match self.minds[last.slot()].rare.ties.leaders().find(leads) {
                Some(leader) if self.roster.is_proxy(leader) => return [leader, last],
                // A ring of leaders goes by its least member.
                Some(leader) if line.contains(&leader) => {
                    return [line.into_iter().skip_while(|&id| id != leader).min().unwrap_or(leader); 2];
                }
                Some(leader) => line.push(leader),
                None => return [last; 2],
            }
        }
        [id; 2]
    }

    /// Someone with all who follow them, or `None` while any is in the middle of what cannot be handed over.
    pub(crate) fn party_of(&self, chief: Id, reach: f32) -> Option<Vec<Id>> {
        let (mut party, mut next) = (vec![chief], 0);
        while let Some(&id) = party.get(next) {
            let rare = &self.minds[id.slot()].rare;
            let footing = self.crowd.agents()[id.slot()].footing();
            if rare.scene.is_some()
                || rare.visit.is_some_and(|visit| visit.is_pinned)
                || matches!(footing, Footing::Air | Footing::Crossing(_) | Footing::Riding { .. })
            {
                return None;
            }
            for follower in self.society.followers_of(id) {
                let is_alive = self.roster.get(follower).is_some_and(Being::is_alive);
                if is_alive && self.is_within(id, follower, reach) && !party.contains(&follower) {
                    party.push(follower);
                }
            }
            next += 1;
        }
        Some(party)
    }
}

impl Live<'_> {
    pub(crate) fn depart(&mut self, party: &[Id]) -> (Vec<Emigrant>, Vec<Mind>) {
        let are_dormant: Vec<bool> =
            party.iter().map(|id| self.state.minds[id.slot()].bunk.is_some()).collect();
        for &id in party {
            if let Some(bunk) = self.state.minds[id.slot()].bunk.take() {
                self.state.dormitory.wake(id, Some(bunk), self.state.clock);
                self.state.crowd.set_awake(id.slot(), true);
            }
            // Spots, slots and partners are one zone's to give, so it asks the next for them afresh.
            let mind = &self.state.minds[id.slot()];
            let has_partner = self.state.society.meetings.partner_of(id).is_some();
            if !mind.claims.is_empty() || mind.rare.visit.is_some() || has_partner {
                self.as_me_now(id, |me| me.start_over());
            }
        }
        party.iter().zip(are_dormant).filter_map(|(&id, is_dormant)| self.emigrate(id, is_dormant)).unzip()
    }

    fn emigrate(&mut self, id: Id, is_dormant: bool) -> Option<(Emigrant, Mind)> {
        let (likeness, squad_name) = (self.state.likeness(id, self.catalog)?, self.squad_name(id));
        let (state, slot) = (&mut *self.state, id.slot());
        let groups = &state.society.groups;
        let group =
            groups.name_of(id).and_then(|name| Some((name.clone(), groups.get(name)?.variables.clone())));
        let emigrant = Emigrant {
            being: state.roster.beings()[slot].clone(),
            animator: std::mem::take(&mut state.animators[slot]),
            leg: state.crowd.agents()[slot].leg(),
            due: std::mem::replace(&mut state.due[slot], u64::MAX),
            chores: state
                .agenda
                .extract_if(.., |entry| entry.1 == id)
                .map(|(tick, _, chore)| (tick, chore))
                .collect(),
            squad_name,
            group,
            is_dormant,
        };
        let mind = std::mem::take(&mut state.minds[slot]);
        for (foe, _) in mind.threat.entries() {
            state.fights.disengage(id, foe);
        }
        state.society.bind(id, &mut mind.rare.ties.clone(), Bond::Free);
        state.society.part(id);
        state.society.set_group(id, "");
        self.leave_squad(id);
        self.turn_into_proxy(id, likeness);
        Some((emigrant, mind))
    }

    /// Their numbers must be this world's already, and each must have a proxy.
    pub(crate) fn arrive(&mut self, party: Vec<(Emigrant, Mind)>) {
        let (mut squads, mut after) = (BTreeMap::new(), Vec::new());
        for (emigrant, mind) in party {
            let (id, is_dormant) = (emigrant.being.id, emigrant.is_dormant);
            if self.state.roster.is_proxy(id) {
                after.push((id, emigrant.being.squad, emigrant.squad_name.clone(), is_dormant));
                self.immigrate(emigrant, mind);
            }
        }
        // Only now, since a squad shares its foes, and all of those must be known.
        for (id, squad, name, is_dormant) in after {
            match (squad, name) {
                (_, Some(name)) => _ = self.set_squad(id, &name),
                (Some(old), None) => {
                    let new = self.join_squad(id, squads.get(&old).copied(), "");
                    squads.insert(old, new);
                }
                (None, None) => {}
            }
            if is_dormant {
                self.rest_if_remote(id);
            }
        }
    }

    fn immigrate(&mut self, emigrant: Emigrant, mut mind: Mind) {
        let Emigrant { being, animator, leg, due, chores, group, squad_name: _, is_dormant: _ } = emigrant;
        let (id, slot) = (being.id, being.id.slot());
        self.leave_squad(id);
        let state = &mut *self.state;
        if being.has_standing() {
            state.roster.note_standing();
        }
        if !mind.rare.senses.feelings.is_empty() {
            state.own_feelings.note();
        }
        state.roster.recast(id, |proxy| *proxy = Being { squad: None, has_mates: false, ..being });
        state.crowd.resume(slot, leg, &state.space);
        state.agenda.extend(chores.into_iter().map(|(tick, chore)| (tick, id, chore)));
        for (foe, _) in mind.threat.entries() {
            state.fights.engage(id, foe);
        }
        let bond = Bond::Leader(mind.rare.ties.leader);
        state.society.bind(id, &mut mind.rare.edit().ties, bond);
        (state.minds[slot], state.animators[slot], state.due[slot]) = (mind, animator, due);
        if let Some((group, variables)) = group {
            let is_first = state.society.groups.get(&group).is_none();
            state.society.set_group(id, &group);
            if is_first {
                let write = |(name, value)| SharedWrite { group: Some(group.clone()), name, value };
                state.society.write_shared(variables.into_iter().map(write));
            }
        }
    }
}
