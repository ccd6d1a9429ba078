//! One NPC's threat table, and the target that follows from it.

use denizen_nav::RateChange;
use denizen_nav::audit::Audit;
use derive_more::{Deref, From};
use educe::Educe;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Threat;
use crate::clock::Clock;
use crate::faction::Relationship;
use crate::roster::{Character, Scope, WorldView};
use crate::senses::Viewpoint;
use crate::value::Id;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ThreatEntry {
    pub id: Id,
    pub threat: f32,
    /// The tick on which it last saw them, or their threat grew.
    sensed_on: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fight {
    /// In order of entry.
    pub table: SmallVec<[ThreatEntry; 2]>,
    /// Each with the tick on which its lock ends. The newest is last.
    taunts: Vec<(Id, u64)>,
    /// The tick of the last blow, given or taken.
    pub(super) acted_on: u64,
    pub(super) pathless_since: Option<u64>,
    /// The seconds of its patience that are used up.
    #[serde(default)]
    pub(super) frustration: f32,
    /// It has called for help, or came to a call.
    pub has_called: bool,
    is_out_of_reach: bool,
    /// A foe who bars its way to its target, and the tick until which it fights them instead.
    #[serde(default)]
    blocker: Option<(Id, u64)>,
}

/// An NPC's part in a fight. All may read it, and only this module changes it.
#[derive(Educe, Debug, Default, Deref, From, Serialize)]
#[educe(Clone)]
pub(crate) struct Threats(pub(super) ThreatsData);

#[derive(Educe, Debug, Default, Serialize)]
#[educe(Clone)]
pub(crate) struct ThreatsData {
    pub is_fighting: bool,
    /// Of `enter_combat` and `leave_combat`, the first was raised last.
    pub has_entered_combat: bool,
    /// Only a kind that goes by threat ever has one.
    pub fight: Option<Box<Fight>>,
}

/// Whether someone can be in an NPC's table.
pub(crate) fn is_foe(view: Viewpoint<'_>, id: Id) -> bool {
    id != view.id && view.world.living(id).is_some() && !view.is_friend(id)
}

impl ThreatEntry {
    /// Whether they are still a foe, and have been sensed within `memory` seconds.
    pub fn is_current(&self, view: Viewpoint<'_>, memory: f32) -> bool {
        let clock = view.world.clock;
        is_foe(view, self.id) && clock.seconds_at(clock.tick - self.sensed_on) as f32 <= memory
    }
}

impl Threats {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        let ThreatsData { is_fighting: _, has_entered_combat: _, fight } = &self.0;
        let Some(fight) = fight.as_deref() else { return Ok(()) };
        #[rustfmt::skip]
        let Fight {
            table, acted_on, pathless_since,
            taunts: _, frustration: _, has_called: _, is_out_of_reach: _, blocker: _,
        } = fight;
        scope.past(table.iter().map(|entry| entry.sensed_on).chain([*acted_on]).chain(*pathless_since))
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let ThreatsData { is_fighting: _, has_entered_combat: _, fight } = &mut self.0;
        let Some(fight) = fight.as_deref_mut() else { return };
        #[rustfmt::skip]
        let Fight {
            table, taunts, acted_on, pathless_since, blocker,
            frustration: _, has_called: _, is_out_of_reach: _,
        } = fight;
        change.convert(table.iter_mut().map(|entry| &mut entry.sensed_on));
        change.convert(taunts.iter_mut().chain(blocker).map(|(_, until)| until));
        change.convert(pathless_since.iter_mut().chain([acted_on]));
    }

    /// Each foe with their threat, in order of entry.
    pub fn entries(&self) -> impl Iterator<Item = (Id, f32)> + '_ {
        self.fight.iter().flat_map(|fight| &fight.table).map(|entry| (entry.id, entry.threat))
    }

    pub fn of(&self, id: Id) -> Option<f32> {
        self.fight.as_ref()?.table.iter().find(|entry| entry.id == id).map(|entry| entry.threat)
    }

    /// Says whether that is a change.
    #[inline]
    pub fn set_fighting(&mut self, is_fighting: bool) -> bool {
        std::mem::replace(&mut self.0.is_fighting, is_fighting) != is_fighting
    }

    /// Says whether that is a change, and so whether its handler is due.
    pub fn announce(&mut self, has_begun: bool) -> bool {
        std::mem::replace(&mut self.0.has_entered_combat, has_begun) != has_begun
    }

    pub fn drop_table(&mut self) {
        self.0.fight = None;
    }

    /// Taunts go too, or their locks would outlast the threat that they gave.
    pub fn reset(&mut self) {
        if let Some(fight) = &mut self.0.fight {
            for entry in &mut fight.table {
                entry.threat = 0.0;
            }
            fight.taunts.clear();
        }
    }

    /// Says whether they are new to the table.
    pub fn raise(&mut self, id: Id, amount: f32, tick: u64) -> bool {
        let fight =
            self.0.fight.get_or_insert_with(|| Box::new(Fight { acted_on: tick, ..Fight::default() }));
        if let Some(entry) = fight.table.iter_mut().find(|entry| entry.id == id) {
            entry.threat = (entry.threat + amount).clamp(0.0, f32::MAX);
            entry.sensed_on = tick;
            return false;
        }
        fight.table.push(ThreatEntry { id, threat: amount.max(0.0), sensed_on: tick });
        true
    }

    /// Gives someone a threat, and holds its attention for `seconds`. Says whether they are in the table.
    pub fn taunt(&mut self, by: Id, threat: f32, seconds: f32, clock: Clock) -> bool {
        let Some(fight) = &mut self.0.fight else { return false };
        let Some(entry) = fight.table.iter_mut().find(|entry| entry.id == by) else { return false };
        entry.threat = threat;
        fight.acted_on = clock.tick;
        // One without a lock must not cut short its taunter's earlier lock.
        if clock.after(seconds) > clock.tick {
            fight.taunts.push((by, clock.after(seconds)));
        }
        true
    }

    /// A blow was given or taken. One that it gave shows that it needs no path.
    pub fn note_blow(&mut self, is_given: bool, tick: u64) {
        let Some(fight) = &mut self.0.fight else { return };
        fight.acted_on = tick;
        if is_given {
            fight.pathless_since = None;
            fight.frustration = 0.0;
        }
    }

    /// Each fight has one call for help, and one who came to a call makes none. Says whether it was still to make.
    pub fn spend_call(&mut self) -> bool {
        self.0.fight.as_mut().is_some_and(|fight| !std::mem::replace(&mut fight.has_called, true))
    }

    /// Drops the entries that fail a test, and names each to `dropped`.
    pub fn retain(&mut self, keep: impl Fn(&ThreatEntry) -> bool, mut dropped: impl FnMut(Id)) {
        if let Some(fight) = &mut self.0.fight {
            fight.table.retain(|entry| {
                let is_kept = keep(entry);
                if !is_kept {
                    dropped(entry.id);
                }
                is_kept
            });
        }
    }

    /// A foe other than its enemy who stands in its way.
    pub fn find_blocker(&self, view: Viewpoint<'_>, me: Character<'_>, enemy: Option<Id>) -> Option<Id> {
        let id = view.world.body_in_the_way(me).filter(|&id| enemy != Some(id))?;
        (self.of(id).is_some() || view.feeling(id) >= Relationship::Dislike).then_some(id)
    }

    pub fn turn_on_blocker(&mut self, blocker: Id, clock: Clock) {
        /// Seconds before it tries again for its target.
        const BOUT: f32 = 4.0;
        if let Some(fight) = &mut self.0.fight {
            fight.blocker = Some((blocker, clock.after(BOUT)));
        }
    }

    /// Ends the locks that have run out, and notes whom it sees.
    pub fn refresh(&mut self, seen: Option<Id>, tick: u64) {
        let Some(fight) = &mut self.0.fight else { return };
        fight.taunts.retain(|&(_, ends)| ends > tick);
        fight.blocker = fight.blocker.filter(|&(_, ends)| ends > tick);
        for entry in fight.table.iter_mut().filter(|entry| Some(entry.id) == seen) {
            entry.sensed_on = tick;
        }
    }

    /// Whom it is to fight, and why.
    pub fn choose_target(
        &self,
        rules: &Threat,
        world: &WorldView<'_>,
        me: Character<'_>,
        enemy: Option<Id>,
    ) -> Option<(Id, &'static str)> {
        let fight = self.fight.as_ref()?;
        let online = || {
            let known =
                fight.table.iter().filter_map(|entry| Some((world.character(entry.id)?, entry.threat)));
            known.filter(|(other, _)| other.is_target_for(me.being))
        };
        if let Some((blocker, _)) =
            fight.blocker.filter(|blocker| online().any(|(other, _)| other.id == blocker.0))
        {
            return Some((blocker, "they are in its way"));
        }
        let mut locks = fight.taunts.iter().rev().map(|taunt| taunt.0);
        if let Some(taunter) = locks.find(|&taunter| online().any(|(other, _)| other.id == taunter)) {
            return Some((taunter, "they taunted it"));
        }
        // The suppressed rank last, so they count only when there is nobody else.
        let are_all_suppressed = online().all(|(other, _)| other.is_suppressed());
        let ranked = || online().filter(|(other, _)| are_all_suppressed || !other.is_suppressed());
        let current = ranked().find(|(other, _)| Some(other.id) == enemy);
        let takes_over = |other: &Character<'_>, threat: f32| {
            let is_ranged = other.feet().distance(me.feet()) > rules.reach;
            // The allowance keeps exactly 110% from passing by a rounding.
            current
                .is_none_or(|(_, held)| threat > held * rules.margins[usize::from(is_ranged)] * (1.0 + 1e-6))
        };
        let rivals = ranked().filter(|(other, threat)| takes_over(other, *threat));
        let best = rivals.reduce(|best, rival| if rival.1 > best.1 { rival } else { best });
        best.or(current).map(|(other, _)| (other.id, "they have the most threat"))
    }

    /// Goes after a target who is `distance` metres off. Says whether they have just gone out of reach.
    pub fn pursue(&mut self, rules: &Threat, is_new: bool, distance: f32) -> bool {
        let Some(fight) = &mut self.0.fight else { return false };
        if is_new {
            fight.pathless_since = None;
        }
        let was_out = std::mem::replace(&mut fight.is_out_of_reach, distance > rules.reach);
        fight.is_out_of_reach && (is_new || !was_out)
    }
}
