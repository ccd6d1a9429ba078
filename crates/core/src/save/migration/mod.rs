//! Migrates a world's state to a project that may have been edited: for loads, and for hot reloads.
//!
//! What matches by name goes on, and the rest restarts and is reported. Onto the same project it changes nothing.

mod beings;
mod footing;
mod intents;
mod level;
mod tick_rate;

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Flaw, MOST_TICKS};

use super::audit::{audit_migrated, audit_stored};
use super::file::SAVE;
use super::kinds::{KindLegend, KindMap};
use super::legend::{Legend, water_print};
use crate::blueprint::Blueprint;
use crate::brain::{Intent, StopReason};
use crate::error::{Error, ErrorKind, Problem, Result, Severity};
use crate::event::EventKind;
use crate::logic::Circuit;
use crate::population::State;
use crate::simulation::{AllDirectors, Simulation};
use crate::spawn::{TableChanges, Tenant};
use crate::value::Id;

pub(super) use tick_rate::convert_frames;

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
fn kind_maps<'a>(
    legend: &'a Legend,
    blueprint: &'a Blueprint,
    state: &State,
    circuit: &Circuit,
) -> KindMaps<'a> {
    let map = |(&old, kind): (&u16, &'a KindLegend)| {
        let members = circuit.members.iter();
        let own =
            members.filter(|(id, _)| state.roster.get(**id).is_some_and(|being| being.species == Some(old)));
        let mut classes =
            kind.classnames.iter().map(String::as_str).chain(own.map(|(_, member)| &*member.class));
        let index = blueprint
            .catalog
            .heir_of(&kind.name)
            .or_else(|| classes.find_map(|class| blueprint.catalog.heir_of(class)))?;
        Some((old, KindMap::new(kind, blueprint.catalog.species(index), index)))
    };
    legend.kinds.iter().filter_map(map).collect()
}

/// What is left to do once a state has been renumbered.
struct Aftermath {
    /// Those who cannot stay, each with the reason.
    doomed: Vec<(Id, &'static str)>,
    /// What has lost its spawn point, with that point's identity.
    evicted: Vec<(Arc<str>, Tenant)>,
    level: level::LevelMap,
}

impl Migration<'_> {
    /// Its state is in the legend's numbers, and is put in its blueprint's.
    fn renumber(&mut self, legend: &Legend, losses: &mut Losses) -> Result<Aftermath> {
        let (blueprint, clock) = (self.blueprint, self.state.clock);
        let change = RateChange::new(clock.tick, clock.rate, blueprint.catalog.tick_rate);
        if change.tick(clock.tick) >= MOST_TICKS {
            return Err(Error::new(ErrorKind::Limit, "the world has run too long for this tick rate"));
        }
        let maps = kind_maps(legend, blueprint, self.state, &self.directors.circuit);
        let level = self.migrate_level(legend, &maps, losses)?;
        let is_same = level.is_same
            && legend
                .kinds
                .keys()
                .all(|old| maps.get(old).is_some_and(|map| map.is_same && map.index == *old));
        if !is_same {
            self.migrate_intents(&maps, &level);
        }
        let doomed = self.migrate_beings(legend, &maps, &level, losses);
        if clock.rate != blueprint.catalog.tick_rate {
            self.change_rate(change);
            losses.mention(
                "the tick rate has changed",
                format!("from {} to {}", clock.rate, blueprint.catalog.tick_rate),
            );
        }
        let TableChanges { evicted, moved } = self.directors.spawning.migrate(
            &legend.spawns,
            &blueprint.spawns,
            &blueprint.catalog,
            self.state.clock,
        );
        for (id, shift) in moved {
            if self.state.roster.get(id).is_some_and(|being| being.is_alive() && being.species.is_some()) {
                let footing = *self.state.crowd.agents()[id.slot()].footing();
                self.keep_on_floor(id.slot(), &footing, shift, losses);
            }
        }
        if legend.water != Some(water_print(blueprint)) {
            self.keep_in_water(losses);
        }
        Ok(Aftermath { doomed, evicted, level })
    }
}

/// A state whose numbers are being changed from its legend's to its blueprint's. Nothing may happen in it meanwhile.
struct Migration<'a> {
    blueprint: &'a Blueprint,
    state: &'a mut State,
    directors: &'a mut AllDirectors,
    intents: &'a mut Vec<(Id, Intent)>,
}

fn renumber(world: &mut Simulation, legend: &Legend, losses: &mut Losses) -> Result<Aftermath> {
    let Simulation { blueprint, npcs, directors } = world;
    let (state, intents) = npcs.open();
    Migration { blueprint, state, directors, intents }.renumber(legend, losses)
}

/// The same world on another build of its project.
pub(crate) fn reload(old: &Simulation, blueprint: Arc<Blueprint>) -> Result<(Simulation, Vec<Problem>)> {
    let (mut world, legend, mut losses) = (old.clone(), Legend::of(old), Losses::default());
    // Their tasks are stopped while the code that started them is still there.
    let maps = kind_maps(&legend, &blueprint, &world.npcs, &world.directors.circuit);
    for id in beings::npcs_that_cannot_continue(&world.npcs, &maps) {
        losses.note(beings::RESTARTED, label(&world.npcs, id));
        world.live().as_me_now(id, |me| me.restart(StopReason::Interrupted, "its kind was edited"));
    }
    world.blueprint = blueprint.clone();
    // An edit may have mended the functions that ran away.
    let (state, _) = world.npcs.open();
    state.runaways = Default::default();
    for mind in &mut state.minds {
        mind.rare.edit().rests.clear();
    }
    let aftermath = renumber(&mut world, &legend, &mut losses)?;
    settle(&mut world, aftermath, &mut losses)?;
    Ok((world, losses.into_problems()))
}

/// Brings a state that was read back in line with the blueprint beside it.
pub(super) fn adopt(world: &mut Simulation, legend: &Legend) -> Result<Vec<Problem>> {
    let (unsound, mut losses) = (|flaw: Flaw| SAVE.unsound(flaw), Losses::default());
    audit_stored(world, legend).map_err(unsound)?;
    let aftermath = renumber(world, legend, &mut losses)?;
    audit_migrated(world).map_err(unsound)?;
    settle(world, aftermath, &mut losses)?;
    Ok(losses.into_problems())
}

/// Only now does the world hold together, and so only now may anything happen in it.
fn settle(world: &mut Simulation, aftermath: Aftermath, losses: &mut Losses) -> Result<()> {
    let Aftermath { doomed, evicted, level } = aftermath;
    for (id, reason) in doomed {
        world.live().take_out(id, reason);
    }
    for (identity, tenant) in evicted {
        let loss = match tenant {
            Tenant::Due(_) => "their deadlines were dropped",
            Tenant::Npc(_) | Tenant::Object | Tenant::Nobody => "what stood on them was removed",
        };
        losses.note(format!("these spawn points are gone or have no slot, so {loss}"), &identity);
        match tenant {
            Tenant::Due(_) => {}
            Tenant::Npc(id) => {
                world.live().take_out(id, "its spawn point was taken out of the project, or has no slot")
            }
            Tenant::Object | Tenant::Nobody => {
                let (class, key) = (Arc::default(), identity.parse().unwrap_or(0));
                let event = EventKind::Object { class, key, position: [0.0; 3], yaw: 0.0, present: false };
                world.live().record(None, Some(identity), event);
            }
        }
    }
    level::settle_level(world, &level)
}

fn label(state: &State, id: Id) -> String {
    let name = state.roster.get(id).and_then(|being| being.name.as_ref());
    name.map_or_else(|| format!("#{id}"), |name| format!("`{name}`"))
}
