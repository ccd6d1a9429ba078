//! One zone, as a deterministic machine: the same checkpoint and entries give the same state, events and letters.
//!
//! Logs and checkpoints hold the types here with their field names, so a new field needs `#[serde(default)]`.
//!
//! A zone's own NPCs and actors are its *residents*. A *stranger* is another zone's, whom it knows of and may have a proxy
//! for. A *letter* is the numbered batch of *notes* that one zone sends another after a tick.

mod calls;
mod chronicle;
mod crossing;
mod letters;
mod mirror;
mod names;
mod sight;
mod strangers;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen::{Event, Id, Problem, Result, Snapshot, World};
use denizen_core::internal::{Border, BorderAnswer, BorderInput, WorldInternals};
use serde::{Deserialize, Serialize};

use crate::atlas::Site;
use crate::ids::{FIRST_INSTANCE, Gid, ZoneId};
use crate::layout::{Layout, Neighbours};
use calls::Session;
pub use calls::{Calls, Outcome, Refusal, ZoneCall};
pub use chronicle::{Chapter, Chronicle};
pub use letters::{Card, Letter, Letters, Posted};
use letters::{Channel, Note};
use mirror::Mirrored;
use names::Names;
use sight::Viewer;
pub use sight::{Figure, Look, Sight, Sights};
pub use strangers::Whereabouts;
use strangers::{Glide, Stranger};

/// How often in a second neighbours and feeds are told what has changed.
const VIEW_RATE: u32 = 10;

/// One input of a zone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Entry {
    Calls(Calls),
    Letters(Letters),
    /// Another zone has so many of this one's letters in its log.
    Delivered {
        to: ZoneId,
        count: u64,
    },
    /// Seconds for which it did not run.
    Skip(f64),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Resident {
    local: Id,
    /// How many borders it has crossed. Of two reports of someone, that with more is the later.
    hop: u32,
}

/// All of a zone's state that is not its world's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Book {
    births: u64,
    nobody: Option<Id>,
    residents: BTreeMap<Gid, Resident>,
    /// Those of other zones who have a proxy here, or were born here.
    strangers: BTreeMap<Gid, Stranger>,
    /// The strangers whose proxies are not hidden.
    present: BTreeSet<Gid>,
    gliding: BTreeMap<Gid, Glide>,
    mirrored: BTreeMap<Gid, Mirrored>,
    /// Zones that have asked to see a resident at any distance.
    watchers: BTreeSet<(Gid, ZoneId)>,
    /// Residents who may belong in another zone.
    strays: BTreeSet<Gid>,
    /// Residents whom another zone has sent back, each with the world's time at which it may try again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    turned_back: BTreeMap<Gid, f64>,
    viewers: BTreeMap<Gid, Viewer>,
    channels: BTreeMap<ZoneId, Channel>,
    /// Notes for someone who is on their way here.
    parked: Vec<Note>,
    sessions: BTreeMap<u64, Session>,
    events_told: u64,
    seconds_skipped: f64,
    /// A running digest, by which a replay knows that it agrees.
    tally: u64,
}

pub struct Zone {
    pub number: ZoneId,
    pub world: World,
    layout: Arc<Layout>,
    neighbours: Neighbours,
    book: Book,
    names: Names,
    /// This tick's notes, by the zone that they are for.
    drafts: BTreeMap<ZoneId, Vec<Note>>,
    /// This tick's events that are the zone's own, and not its world's.
    notices: Vec<Event>,
}

/// What came of a tick. None of it may be told to anyone until the tick is in the log.
#[derive(Default)]
pub struct TickOutput {
    /// For each [`Entry::Calls`], in order. One that was overtaken by a later of its session has none.
    pub outcomes: Vec<Option<Vec<Outcome>>>,
    pub chapter: Option<Chapter>,
    pub letters: Vec<Posted>,
}

impl Zone {
    fn bare(site: &Site) -> Result<Self> {
        Ok(Self {
            number: site.zone,
            world: World::new(site.blueprint.clone(), site.seed)?,
            layout: site.layout.clone(),
            neighbours: site.layout.seen_from(site.zone),
            book: Book::default(),
            names: Names::default(),
            drafts: BTreeMap::new(),
            notices: Vec::new(),
        })
    }

    pub fn new(site: &Site) -> Result<Self> {
        let mut zone = Self::bare(site)?;
        if !zone.neighbours.is_alone() {
            // An order may end in another zone than gave it, so no two count theirs alike.
            let orders_given = u64::from(site.zone % FIRST_INSTANCE) << 36;
            zone.book.nobody = zone.world.at_border(BorderInput::Open(orders_given))?.id;
        }
        let everyone: Vec<Id> = zone.world.everyone().map(|someone| someone.id()).collect();
        for id in everyone {
            zone.enrol(id);
        }
        Ok(zone)
    }

    /// The problems are what an edit to the project has made restart.
    pub fn load(site: &Site, save: &[u8], book: Book) -> Result<(Self, Vec<Problem>)> {
        let mut zone = Self { book, ..Self::bare(site)? };
        let problems = zone.world.load(save)?;
        let residents = zone.book.residents.iter().map(|(&id, resident)| (resident.local, id));
        let strangers = zone.book.strangers.iter().filter_map(|(&id, stranger)| Some((stranger.local?, id)));
        for (local, id) in residents.chain(strangers) {
            zone.names.set(local, id)?;
        }
        Ok((zone, problems))
    }

    pub fn freeze(&self) -> (Snapshot, Book) {
        (self.world.snapshot(), self.book.clone())
    }

    pub fn state_hash(&self) -> u64 {
        self.book.hash_with(self.world.state_hash())
    }

    pub fn tally(&self) -> u64 {
        self.book.tally
    }

    /// The seconds that it has run or skipped.
    pub fn age(&self) -> f64 {
        self.world.time() + self.book.seconds_skipped
    }

    /// How many are its own, and how many of others' it sees.
    pub fn census(&self) -> [usize; 2] {
        [self.book.residents.len(), self.book.present.len()]
    }

    pub fn residents(&self) -> impl Iterator<Item = (Gid, Id)> + '_ {
        self.book.residents.iter().map(|(&id, resident)| (id, resident.local))
    }

    fn border(&self) -> Border<'_> {
        Border(&self.world)
    }

    /// A refusal is told as a fault, and the zone goes without. No input that follows the tick's events can be refused.
    fn apply(&mut self, input: BorderInput) -> BorderAnswer {
        let what = match input {
            BorderInput::AddProxy(..) => "cannot show someone of another zone",
            BorderInput::CarryOut(_) => "dropped an action from another zone",
            _ => "dropped an input",
        };
        self.world.at_border(input).unwrap_or_else(|cause| {
            self.tell_fault(what, &cause);
            BorderAnswer::default()
        })
    }

    fn view_period(&self) -> u64 {
        (self.world.tick_rate() / VIEW_RATE).max(1).into()
    }

    pub fn is_view_due(&self) -> bool {
        self.world.tick().is_multiple_of(self.view_period())
    }

    pub fn tick(&mut self, entries: &[Entry]) -> TickOutput {
        let (mut output, has_borders) = (TickOutput::default(), !self.neighbours.is_alone());
        if has_borders && self.is_view_due() {
            self.hand_over_strays();
        }
        self.read_parked_notes();
        for entry in entries {
            match entry {
                Entry::Calls(calls) => output.outcomes.push(self.answer_once(calls)),
                Entry::Letters(letters) => self.read_letters(letters),
                &Entry::Delivered { to, count } => self.forget_letters(to, count),
                &Entry::Skip(seconds) => {
                    self.book.seconds_skipped += seconds;
                    self.apply(BorderInput::Skip(seconds));
                }
            }
        }
        self.glide();
        self.world.step();
        output.chapter = self.collect_events();
        self.send_exports();
        if has_borders && self.is_view_due() {
            self.mirror();
        }
        if self.world.tick().is_multiple_of(self.world.tick_rate().into()) {
            self.sweep_strangers();
            self.forget_idle_sessions();
            self.count(self.border().digest());
        }
        self.names.forget_the_departed();
        output.letters = self.seal_letters();
        self.count(self.book.events_told << 20 ^ output.letters.len() as u64);
        output
    }

    fn count(&mut self, word: u64) {
        self.book.tally = (self.book.tally.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

impl Book {
    pub fn hash_with(&self, worlds_hash: u64) -> u64 {
        // Neither the writer nor any of our types can fail.
        xxhash_rust::xxh3::xxh3_64_with_seed(&postcard::to_stdvec(self).unwrap_or_default(), worlds_hash)
    }
}
