//! Proxies: actors that stand in one zone for the NPCs and actors of another.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::State;
use super::arrivals::actor_body;
use super::live::Live;
use crate::brain::Catalog;
use crate::error::Result;
use crate::event::EventKind;
use crate::faction::FactionId;
use crate::movement::Errand;
use crate::roster::{Life, Stats};
use crate::value::Id;

/// What anyone can know of someone, and that seldom changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    kind: Option<Arc<str>>,
    name: Option<Arc<str>>,
    key: u64,
    faction: FactionId,
    squad: Option<Arc<str>>,
    is_player: bool,
    is_alive: bool,
    is_minion: bool,
    full_health: f32,
    level: u16,
    phases: u32,
    visibility: f32,
    loudness: f32,
    is_evading: bool,
    is_unnoticed: bool,
    is_unattackable: bool,
    is_unseen: bool,
    is_passable: bool,
    /// Its radius, height and eye height.
    size: [f32; 3],
    stats: Option<Box<Stats>>,
}

/// The position of its feet, the way that it faces, and its health.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance(pub Vec3, pub Vec2, pub f32);

impl State {
    pub(crate) fn likeness(&self, id: Id, catalog: &Catalog) -> Option<Likeness> {
        let (being, agent) = (self.roster.get(id)?, &self.crowd.agents()[id.slot()]);
        let squad = being.squad.and_then(|squad| self.society.squads.get(&squad));
        Some(Likeness {
            kind: being.species.map(|kind| &catalog.species(kind).name).or(being.proxy_kind()).cloned(),
            name: being.name.clone(),
            key: being.key,
            faction: being.faction,
            squad: squad.filter(|squad| !squad.name.is_empty()).map(|squad| squad.name.clone()),
            is_player: being.is_player,
            is_alive: being.is_alive(),
            is_minion: self.minds[id.slot()].rare.ties.is_minion,
            full_health: being.full_health,
            level: being.level,
            phases: being.phases,
            visibility: being.visibility,
            loudness: being.loudness,
            is_evading: being.is_evading,
            is_unnoticed: being.is_unnoticed,
            is_unattackable: being.is_unattackable,
            is_unseen: being.is_unseen,
            is_passable: agent.is_passable(),
            size: [agent.body().radius, agent.body().height, being.eye_height],
            stats: being.stats.as_ref().map(|stats| Box::new(stats.timeless())),
        })
    }

    pub(crate) fn stance(&self, id: Id) -> Option<Stance> {
        self.roster
            .get(id)
            .map(|being| Stance(self.crowd.agents()[id.slot()].position(), being.forward, being.health))
    }

    /// Those of `present` whom anyone here fights or follows, and every proxy that one who is awake has in mind.
    pub(crate) fn proxies_in_use(&self, present: impl Iterator<Item = Id>) -> BTreeSet<Id> {
        let is_bound = |id: &Id| {
            self.fights.against(*id).next().is_some() || self.society.followers_of(*id).next().is_some()
        };
        let mut used: BTreeSet<Id> = present.filter(is_bound).collect();
        let mut note = |id: Id| {
            if self.roster.is_proxy(id) {
                used.insert(id);
            }
        };
        for &(summoner, _) in self.society.summoned.values() {
            note(summoner);
        }
        for mind in self.crowd.awake().iter().map(|slot| &self.minds[slot]) {
            let errand = mind.assignment.as_ref().and_then(|assignment| assignment.errand.as_ref());
            if let Some(enemy) = mind.senses.enemy_id() {
                note(enemy);
            }
            if let Some(target) = errand.and_then(Errand::target) {
                note(target);
            }
            for value in &mind.variables {
                value.each_id(&mut note);
            }
        }
        used
    }
}

impl Live<'_> {
    /// Makes the world a zone. Returns an id that stands for anyone who has left.
    pub(crate) fn open_borders(&mut self, orders_given: u64) -> Result<Id> {
        self.state.roster.note_zone();
        self.state.orders_given = self.state.orders_given.max(orders_given);
        let nobody = self.add_proxy(Likeness::default(), Stance(Vec3::ZERO, Vec2::X, 0.0))?;
        self.erase(nobody, "");
        Ok(nobody)
    }

    pub(crate) fn add_proxy(&mut self, likeness: Likeness, stance: Stance) -> Result<Id> {
        let id = self.admit_proxy(stance.0, likeness.name.clone(), likeness.key, likeness.is_player)?;
        if !likeness.is_alive {
            self.state.roster.beings_mut()[id.slot()].life = Life::Dead;
        }
        self.copy_likeness(id, likeness);
        self.move_proxy(id, stance);
        Ok(id)
    }

    pub(crate) fn move_proxy(&mut self, id: Id, Stance(position, forward, health): Stance) {
        if self.state.roster.is_proxy(id) {
            let being = &mut self.state.roster.beings_mut()[id.slot()];
            (being.forward, being.health) = (forward, health);
            self.state.crowd.report(id.slot(), position, &self.state.space);
        }
    }

    /// One that is hidden costs nothing, and only keeps its spawn point and its ties.
    pub(crate) fn hide_proxy(&mut self, id: Id, is_hidden: bool) {
        if self.state.roster.is_proxy(id) && self.state.crowd.awake().contains(id.slot()) == is_hidden {
            self.state.crowd.set_awake(id.slot(), !is_hidden);
        }
    }

    pub(crate) fn copy_likeness(&mut self, id: Id, new: Likeness) {
        let Some(old) = self.state.likeness(id, self.catalog).filter(|_| self.state.roster.is_proxy(id))
        else {
            return;
        };
        self.copy_sides(id, &old, &new);
        let (state, slot) = (&mut *self.state, id.slot());
        let being = &mut state.roster.beings_mut()[slot];
        being.life = if new.is_alive { Life::Alive } else { Life::Dead };
        (being.full_health, being.level, being.phases) = (new.full_health, new.level, new.phases);
        (being.visibility, being.loudness, being.eye_height) = (new.visibility, new.loudness, new.size[2]);
        (being.is_evading, being.is_unnoticed) = (new.is_evading, new.is_unnoticed);
        (being.is_unattackable, being.is_unseen) = (new.is_unattackable, new.is_unseen);
        being.stats = Stats::for_proxy(new.stats, new.kind, new.size);
        state.crowd.resize(slot, new.size[0], new.size[1]);
        state.crowd.set_phases(slot, new.phases);
        state.crowd.set_passable(slot, new.is_passable);
        if new.squad != old.squad {
            self.leave_squad(id);
            if let Some(name) = &new.squad {
                let number = self.state.society.squad_names.get(name).copied();
                self.state.society.join_squad(id, number, name, &mut self.state.roster);
            }
        }
        if (new.is_unattackable, new.is_unseen) != (old.is_unattackable, old.is_unseen) {
            self.lose_as_enemy(id);
        }
        if new.is_evading && !old.is_evading {
            self.dismiss_minions(id, "its master evaded");
        }
        match (old.is_alive, new.is_alive) {
            (true, false) => self.bury_proxy(id, new.is_minion),
            (false, true) => {
                self.state.corpses.retain(|&corpse| corpse != id);
                self.tell_directors(|directors, npcs| directors.reclaim_point(npcs, id));
            }
            _ => {}
        }
    }

    /// By the inputs that a host would use, so that fights end as they would at home.
    fn copy_sides(&mut self, id: Id, old: &Likeness, new: &Likeness) {
        let factions = &self.catalog.factions;
        let name =
            |faction: FactionId| (usize::from(faction.0) < factions.count()).then(|| factions.name(faction));
        match name(new.faction) {
            // One that has just been added has no enemies to tell.
            Some(_) if old.size == [0.0; 3] => self.state.roster.set_faction(id, new.faction),
            Some(name) if new.faction != old.faction => _ = self.set_faction(id, name),
            _ => {}
        }
        let standing = |likeness: &Likeness| likeness.stats.as_ref().map(|stats| stats.standing().to_vec());
        let before = standing(old).unwrap_or_default();
        for (faction, feeling) in standing(new).into_iter().flatten().filter(|now| !before.contains(now)) {
            if let Some(name) = name(faction) {
                _ = self.set_standing(id, name, feeling);
            }
        }
    }

    /// Its own zone has called its handlers. What is left is for those here who made it or serve it.
    fn bury_proxy(&mut self, id: Id, is_minion: bool) {
        self.tell(id, EventKind::Died { by: None, gibbed: false });
        self.state.corpses.push(id);
        self.directors.vacate_point(id, self.state.clock);
        if let Some(summoner) = self.strike_off_summoned(id).filter(|_| !is_minion) {
            self.handle(summoner, "minion_died", || vec![("minion".into(), id.into())]);
        }
        self.dismiss_minions(id, "its master died");
    }

    /// For one whose mind and ties have been taken from it.
    pub(super) fn turn_into_proxy(&mut self, id: Id, likeness: Likeness) {
        let (state, slot) = (&mut *self.state, id.slot());
        let position = state.crowd.agents()[slot].position();
        state.roster.recast(id, |being| (being.species, being.is_proxy) = (None, true));
        state.crowd.insert(slot, actor_body(likeness.size[0], likeness.size[1]), position, &state.space);
        self.copy_likeness(id, likeness);
    }

    /// Time has passed in which the zone did not run, so its hour catches up with its neighbours'.
    pub(crate) fn skip_hours(&mut self, seconds: f64) {
        self.state.calendar.skip(seconds, self.catalog.hours, self.state.clock);
    }
}
