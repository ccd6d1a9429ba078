//! Carries a world's state over to a project that may have been edited: for loads, and for hot reloads.
//!
//! What matches by name goes on, and the rest restarts and is reported. Onto the same project it changes nothing.

mod beings;
mod footing;
mod intents;
mod level;
mod tick_rate;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::RateChange;

use super::blueprint::Blueprint;
use super::saving::SAVE;
use super::{State, World};
use crate::brain::task::StopReason;
use crate::error::{Error, ErrorKind, Problem, Result, Severity};
use crate::save::audit::{Flaw, MOST_TICKS};
use crate::save::kinds::KindMap;
use crate::save::legend::{Legend, water_print};
use crate::spawn::carry::Upheaval;
use crate::value::Id;

type KindMaps<'a> = BTreeMap<u16, KindMap<'a>>;

/// What could not go on: each complaint, with whom or what it is about.
#[derive(Default)]
struct Losses(BTreeMap<(bool, String), Vec<String>>);

impl Losses {
    fn note(&mut self, complaint: impl Into<String>, about: impl ToString) {
        self.0.entry((false, complaint.into())).or_default().push(about.to_string());
    }

    /// For a change by which nothing was lost.
    fn mention(&mut self, change: &str, about: impl ToString) {
        self.0.entry((true, change.into())).or_default().push(about.to_string());
    }

    fn into_problems(self) -> Vec<Problem> {
        const LISTED: usize = 5;
        let problem = |((is_harmless, complaint), about): ((bool, String), Vec<String>)| {
            let more = if about.len() > LISTED {
                format!(" and {} more", about.len() - LISTED)
            } else {
                String::new()
            };
            Problem::new(
                if is_harmless { Severity::Note } else { Severity::Warning },
                format!("{complaint}: {}{more}", about[..about.len().min(LISTED)].join(", ")),
                "",
                None,
            )
        };
        self.0.into_iter().map(problem).collect()
    }
}

/// A kind is found by its name, a former name, one of its classnames, or the class of one of its NPCs in the level.
fn kind_maps<'a>(legend: &'a Legend, blueprint: &'a Blueprint, state: &State) -> KindMaps<'a> {
    let map = |(&old, kind): (&u16, &'a crate::save::kinds::KindLegend)| {
        let members = state.circuit.members.iter();
        let own =
            members.filter(|(id, _)| state.roster.get(**id).is_some_and(|being| being.species == Some(old)));
        let mut classes =
            kind.classnames.iter().map(String::as_str).chain(own.map(|(_, member)| &*member.class));
        let index =
            blueprint.heir_of(&kind.name).or_else(|| classes.find_map(|class| blueprint.heir_of(class)))?;
        Some((old, KindMap::new(kind, &blueprint.species[usize::from(index)], index)))
    };
    legend.kinds.iter().filter_map(map).collect()
}

/// What is left to do once a state has been renumbered.
struct Aftermath {
    /// Those who cannot stay, each with the reason.
    doomed: Vec<(Id, &'static str)>,
    /// What has lost its spawn point, with that point's identity.
    evicted: Vec<(Arc<str>, crate::spawn::ledger::Tenant)>,
    level: level::LevelMap,
}

impl World {
    pub(super) fn legend(&self) -> Legend {
        let present = self.everyone().filter_map(|someone| someone.being.species);
        let flying = self.state.flights.iter().map(|flight| flight.species);
        let shooting = self.scratch.intents.iter().filter_map(|(_, intent)| {
            if let super::Intent::Shoot(aiming) = intent { Some(aiming.species()) } else { None }
        });
        let kinds: BTreeSet<u16> = present.chain(flying).chain(shooting).collect();
        Legend::of(&self.blueprint, kinds, self.state.space.mesh_prints())
    }

    /// Goes on with another build of its project. A refusal changes nothing.
    pub(crate) fn reload(&mut self, blueprint: Arc<Blueprint>) -> Result<Vec<Problem>> {
        let (mut world, legend, mut losses) = (self.clone(), self.legend(), Losses::default());
        // Their tasks are stopped while the code that started them is still there.
        let maps = kind_maps(&legend, &blueprint, &world.state);
        for id in world.npcs_that_cannot_continue(&maps) {
            losses.note(beings::RESTARTED, world.label(id));
            world.as_me_now(id, |me| me.restart(StopReason::Interrupted, "its kind was edited"));
        }
        world.blueprint = blueprint.clone();
        world.pardon_runaways();
        let aftermath = world.renumber(&legend, &mut losses)?;
        world.settle(aftermath, &mut losses)?;
        world.tape = std::mem::take(&mut self.tape).broken();
        *self = world;
        Ok(losses.into_problems())
    }

    /// A world of this project with a state that was read back.
    pub(super) fn carried(
        &self,
        state: State,
        intents: Vec<(Id, super::Intent)>,
        legend: &Legend,
    ) -> Result<(Self, Vec<Problem>)> {
        let unsound = |flaw: Flaw| SAVE.unsound(flaw);
        state.audit(legend).map_err(unsound)?;
        let (pending, published, tape) = Default::default();
        let scratch = super::Scratch { intents, ..Default::default() };
        let mut world = Self {
            blueprint: self.blueprint.clone(),
            state,
            pending,
            published,
            owed: self.owed.map(|_| 0.0),
            scratch,
            tape,
        };
        let mut losses = Losses::default();
        let aftermath = world.renumber(legend, &mut losses)?;
        world.audit_carried().map_err(unsound)?;
        world.settle(aftermath, &mut losses)?;
        Ok((world, losses.into_problems()))
    }

    /// Its state is in the legend's numbers, and is put in its blueprint's.
    fn renumber(&mut self, legend: &Legend, losses: &mut Losses) -> Result<Aftermath> {
        let (blueprint, clock) = (self.blueprint.clone(), self.state.clock);
        let change = RateChange::new(clock.tick, clock.rate, blueprint.tick_rate);
        if change.tick(clock.tick) >= MOST_TICKS {
            return Err(Error::new(ErrorKind::Limit, "the world has run too long for this tick rate"));
        }
        let maps = kind_maps(legend, &blueprint, &self.state);
        let level = self.carry_level(legend, &maps, losses)?;
        let is_same = level.is_same
            && legend
                .kinds
                .keys()
                .all(|old| maps.get(old).is_some_and(|map| map.is_same && map.index == *old));
        if !is_same {
            self.carry_intents(&maps, &level);
        }
        let doomed = self.carry_beings(legend, &maps, &level, losses);
        if clock.rate != blueprint.tick_rate {
            self.change_rate(change);
            losses.mention(
                "the tick rate has changed",
                format!("from {} to {}", clock.rate, blueprint.tick_rate),
            );
        }
        let Upheaval { evicted, moved } =
            self.state.spawning.carry(&legend.spawns, &blueprint, self.state.clock);
        for (id, shift) in moved {
            if self.state.roster.get(id).is_some_and(|being| being.is_alive() && being.species.is_some()) {
                let footing = *self.state.crowd.agents()[id.slot()].footing();
                self.keep_on_floor(id.slot(), &footing, shift, losses);
            }
        }
        if legend.water != Some(water_print(&blueprint)) {
            self.keep_in_water(losses);
        }
        Ok(Aftermath { doomed, evicted, level })
    }

    /// Only now does the world hold together, and so only now may anything happen in it.
    fn settle(&mut self, Aftermath { doomed, evicted, level }: Aftermath, losses: &mut Losses) -> Result<()> {
        doomed.into_iter().for_each(|(id, reason)| self.take_out(id, reason));
        self.evict(evicted, losses);
        self.settle_level(&level)
    }

    fn evict(&mut self, evicted: Vec<(Arc<str>, crate::spawn::ledger::Tenant)>, losses: &mut Losses) {
        for (identity, tenant) in evicted {
            if let crate::spawn::ledger::Tenant::Due(_) = tenant {
                losses.note(
                    "these spawn points are gone or have no slot, so their deadlines were dropped",
                    identity,
                );
                continue;
            }
            losses.note(
                "these spawn points are gone or have no slot, so what stood on them was removed",
                &identity,
            );
            if let crate::spawn::ledger::Tenant::Npc(id) = tenant {
                self.take_out(id, "its spawn point was taken out of the project, or has no slot");
            } else {
                let key = identity.parse().unwrap_or(0);
                self.record(
                    None,
                    Some(identity),
                    crate::EventKind::Object {
                        class: Arc::default(),
                        key,
                        position: [0.0; 3],
                        yaw: 0.0,
                        present: false,
                    },
                );
            }
        }
    }

    /// An edit may have mended them.
    fn pardon_runaways(&mut self) {
        self.state.runaways = Default::default();
        self.state.minds.iter_mut().for_each(|mind| mind.rare.edit().rests.clear());
    }

    fn label(&self, id: Id) -> String {
        self.state
            .roster
            .get(id)
            .and_then(|being| being.name.as_ref())
            .map_or_else(|| format!("#{id}"), |name| format!("`{name}`"))
    }
}
