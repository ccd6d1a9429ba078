//! Saves: versioned, self-describing, and matched to a project by name.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Intent, State, World};
use crate::error::{Problem, Result};
use crate::event::Event;
use crate::save::envelope::Format;
use crate::save::legend::Legend;
use crate::value::Id;

/// The envelope of a save.
pub const SAVE: Format = Format { signature: b"DENIZEN SAVE", version: 1, name: "save" };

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
    /// Its world's [`state_hash`](World::state_hash).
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

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    info: SaveInfo,
    legend: Legend,
    state: Cow<'a, State>,
    /// What inputs have set off since the last step.
    intents: Cow<'a, [(Id, Intent)]>,
    events: Cow<'a, [Event]>,
}

impl World {
    /// All that has changed since the world was made. Every later release loads it, even after kinds, spawns or
    /// the level have been edited.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(self.state_hash())
    }

    /// For a keyframe, which has no use for the hash.
    pub(super) fn save_with(&self, state_hash: u64) -> Vec<u8> {
        let (npcs, file) = (self.npcs().count(), self.level().file().unwrap_or_default());
        let info = SaveInfo {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            level: file.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(),
            tick: self.tick(),
            tick_rate: self.tick_rate(),
            seed: self.seed().0,
            npcs,
            actors: self.everyone().count() - npcs,
            state_hash,
        };
        let (intents, events) =
            (Cow::Borrowed(&self.scratch.intents[..]), Cow::Borrowed(&self.pending.events[..]));
        SAVE.seal(&Format::pack(&Contents {
            info,
            legend: self.legend(),
            state: Cow::Borrowed(&self.state),
            intents,
            events,
        }))
    }

    /// Replaces all that is in the world with a save. Ids are as they were when that was made.
    ///
    /// What matches the project by name goes on. The rest restarts, and is in the problems. The host's tasks are
    /// told as for [`restore`](Self::restore). A refused save changes nothing.
    pub fn load(&mut self, save: &[u8]) -> Result<Vec<Problem>> {
        let Contents { legend, state, intents, events, .. } =
            SAVE.unpack_without_nan(SAVE.open(save)?, PASSED_ON)?;
        let rate = state.clock.rate;
        let (mut world, problems) = self.carried(state.into_owned(), intents.into_owned(), &legend)?;
        // They happened on the save's last tick, which may now have another number.
        let tick = world.tick();
        let is_converted = rate != world.tick_rate();
        let events = events.into_owned().into_iter();
        let events = events.map(|event| if is_converted { Event { tick, ..event } } else { event });
        world.pending.events.splice(..0, events);
        self.stop_host_tasks();
        world.pending.requests = std::mem::take(&mut self.pending.requests);
        world.resume_host_tasks();
        world.tape = std::mem::take(&mut self.tape).broken();
        *self = world;
        Ok(problems)
    }
}
