//! Saves: versioned, self-describing, and matched to a project by name.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::envelope::Format;
use super::legend::Legend;
use super::migration::adopt;
use super::stored::intent::StoredIntent;
use super::stored::state::StoredState;
use crate::blueprint::Blueprint;
use crate::error::{Problem, Result};
use crate::event::Event;
use crate::population::{Population, PopulationView};
use crate::simulation::Simulation;
use crate::value::Id;

/// The parts of a save that hold numbers which a script or a host gave, and which a world only passes on.
const PASSED_ON: &[&str] = &["events", "Tell", "Request", "tickets"];

/// Facts about a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SaveInfo {
    /// The version of Denizen that wrote it.
    pub release: String,
    /// The name of its level's file. It is empty for a level made in code.
    pub level: String,
    /// The ticks that had run.
    pub tick: u64,
    /// Ticks per second.
    pub tick_rate: u32,
    /// The number of its world's seed.
    pub seed: u64,
    /// Its NPCs, living or dead.
    pub npcs: usize,
    /// Its actors.
    pub actors: usize,
    /// Its world's [`state_hash`](crate::World::state_hash).
    pub state_hash: u64,
}

impl SaveInfo {
    /// Of a save's bytes. It needs no project.
    pub fn of(save: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            info: SaveInfo,
        }
        SAVE.unpack(SAVE.open(save)?).map(|head: Head| head.info)
    }
}

/// The envelope of a save.
pub const SAVE: Format = Format { signature: b"DENIZEN SAVE", version: 1, name: "save" };

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    info: SaveInfo,
    legend: Legend,
    state: StoredState<'a>,
    /// What inputs have set off since the last step.
    intents: Vec<(Id, StoredIntent)>,
    events: Cow<'a, [Event]>,
}

pub(crate) fn write_save(world: &Simulation, state_hash: u64) -> Vec<u8> {
    let (npcs, file) = (world.npcs().count(), world.catalog().level.file().unwrap_or_default());
    let info = SaveInfo {
        release: env!("CARGO_PKG_VERSION").to_owned(),
        level: file.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(),
        tick: world.tick(),
        tick_rate: world.npcs.clock.rate,
        seed: world.npcs.seed.0,
        npcs,
        actors: world.everyone().count() - npcs,
        state_hash,
    };
    SAVE.seal(&Format::pack(&Contents {
        info,
        legend: Legend::of(world),
        state: StoredState::of(&world.npcs, &world.directors),
        intents: world.npcs.intents().iter().map(|(id, intent)| (*id, intent.clone().into())).collect(),
        events: Cow::Borrowed(&world.npcs.pending.events),
    }))
}

pub(crate) fn read_save(save: &[u8], blueprint: Arc<Blueprint>) -> Result<(Simulation, Vec<Problem>)> {
    let Contents { legend, state, intents, events, info: _ } =
        SAVE.unpack_without_nan(SAVE.open(save)?, PASSED_ON)?;
    let (state, directors) = state.into_live();
    let rate = state.clock.rate;
    let intents = intents.into_iter().map(|(id, intent)| (id, intent.into())).collect();
    let mut world = Simulation { blueprint, npcs: Population::with(state, intents), directors };
    let problems = adopt(&mut world, &legend)?;
    let mut events = events.into_owned();
    // They happened on the save's last tick, which now has another number.
    if rate != world.npcs.clock.rate {
        for event in events.iter_mut() {
            event.tick = world.tick();
        }
    }
    world.npcs.pending.events.splice(..0, events);
    Ok((world, problems))
}
