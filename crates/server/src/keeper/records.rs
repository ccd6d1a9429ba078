//! What a zone's log and its checkpoints hold, and making a zone again from them.
//!
//! Every later release must read both, as it must a save. The state folder in `tests/formats` holds us to that.

use denizen::{Error, ErrorKind, Problem, Result};
use denizen_core::internal::Format;
use serde::{Deserialize, Serialize};

use crate::atlas::Site;
use crate::blocking;
use crate::ids::ZoneId;
use crate::store::{Store, Stored};
use crate::zone::{Book, Chronicle, Entry, Zone};

const RECORD: Format = Format { signature: b"DENIZEN LOG ", version: 1, name: "zone's log" };
const CHECKPOINT: Format = Format { signature: b"DENIZEN ZONE", version: 1, name: "zone's checkpoint" };

/// A run of ticks.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Stretch {
    pub first: u64,
    pub end: u64,
    /// Those that had any, each with its entries.
    pub entries: Vec<(u64, Vec<Entry>)>,
    /// The zone's, after them.
    pub tally: u64,
    /// Of the project that ran them.
    pub fingerprint: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Record {
    Ticks(Stretch),
    /// One has been stored, of the zone after so many ticks.
    Checkpoint {
        tick: u64,
        state_hash: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    #[serde(with = "serde_bytes")]
    pub save: Vec<u8>,
    pub book: Book,
    pub chronicle: Chronicle,
}

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        RECORD.seal(&Format::pack(self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        RECORD.unpack(RECORD.open(bytes)?)
    }
}

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        CHECKPOINT.seal(&Format::pack(self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        CHECKPOINT.unpack(CHECKPOINT.open(bytes)?)
    }
}

pub struct Recovered {
    pub zone: Zone,
    pub chronicle: Chronicle,
    pub problems: Vec<Problem>,
}

/// A log that has been read.
#[derive(Default)]
pub struct ParsedLog {
    stretches: Vec<Stretch>,
    /// Each a tick and a hash.
    marks: Vec<(u64, u64)>,
}

/// Of a log that has been replayed.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub zone: ZoneId,
    pub ticks: [u64; 2],
    /// The checkpoints whose whole state the replay gave again.
    pub checkpoints: usize,
    pub disagreement: Option<String>,
}

impl ParsedLog {
    pub fn read(stored: &[Stored]) -> Result<Self> {
        let mut parsed = Self::default();
        for (_, bytes) in stored {
            match Record::from_bytes(bytes)? {
                Record::Ticks(stretch) => parsed.stretches.push(stretch),
                Record::Checkpoint { tick, state_hash } => parsed.marks.push((tick, state_hash)),
            }
        }
        Ok(parsed)
    }

    pub fn checkpoints(&self) -> Vec<u64> {
        self.marks.iter().map(|mark| mark.0).collect()
    }

    pub async fn recover(self, store: &dyn Store, site: Site) -> Result<Recovered> {
        let mut recovered = start(store, site, self.marks.last().map(|mark| mark.0)).await?;
        blocking(move || match self.replay(&mut recovered, &mut 0) {
            Ok(()) => Ok(recovered),
            Err(cause) => {
                let advice = "If the project or the release has changed since a crash, serve it once as it was, and stop it with Ctrl-C";
                Err(Error::new(ErrorKind::Format, format!("{cause}. {advice}")))
            }
        })
        .await
    }

    fn replay(
        &self,
        Recovered { zone, chronicle, .. }: &mut Recovered,
        checked: &mut usize,
    ) -> Result<(), String> {
        let start = zone.world.tick();
        for stretch in self.stretches.iter().filter(|stretch| stretch.end > start) {
            let (tick, mut entries) = (zone.world.tick(), stretch.entries.iter().peekable());
            if stretch.first != tick {
                return Err(format!("the log goes on from tick {}, and the zone from {tick}", stretch.first));
            }
            for tick in stretch.first..stretch.end {
                let output =
                    zone.tick(entries.next_if(|entries| entries.0 == tick).map_or(&[], |entries| &entries.1));
                if let Some(chapter) = output.chapter {
                    chronicle.add(chapter, zone.world.tick_rate());
                }
            }
            let mark = self.marks.iter().find(|mark| mark.0 == stretch.end);
            if zone.tally() != stretch.tally || mark.is_some_and(|mark| mark.1 != zone.state_hash()) {
                return Err(format!(
                    "a replay of the log differs from what happened, by tick {}",
                    stretch.end
                ));
            }
            *checked += usize::from(mark.is_some());
        }
        Ok(())
    }
}

async fn start(store: &dyn Store, site: Site, checkpoint: Option<u64>) -> Result<Recovered> {
    let Some(tick) = checkpoint else {
        let zone = blocking(move || Zone::new(&site)).await?;
        return Ok(Recovered { zone, chronicle: Chronicle::default(), problems: Vec::new() });
    };
    let bytes = store.checkpoint(site.zone, tick).await?;
    blocking(move || {
        let Checkpoint { save, book, chronicle } = Checkpoint::from_bytes(&bytes)?;
        Zone::load(&site, &save, book).map(|(zone, problems)| Recovered { zone, chronicle, problems })
    })
    .await
}

/// Replays all that is kept of a log, from the zone's first tick or from the last edit to the project.
pub async fn verify(store: &dyn Store, site: Site) -> Result<Verdict> {
    let (zone, parsed) = (site.zone, ParsedLog::read(&store.read_log(site.zone).await?)?);
    let own = parsed.stretches.iter().rev().take_while(|stretch| stretch.fingerprint == site.fingerprint);
    let earliest = match own.last().map(|stretch| stretch.first) {
        Some(0) => None,
        first => first
            .and_then(|first| parsed.checkpoints().into_iter().find(|&tick| tick >= first))
            .or(parsed.checkpoints().pop()),
    };
    let mut recovered = start(store, site, earliest).await?;
    blocking(move || {
        let (first, mut checkpoints) = (recovered.zone.world.tick(), 0);
        let disagreement = parsed.replay(&mut recovered, &mut checkpoints).err();
        Ok(Verdict { zone, ticks: [first, recovered.zone.world.tick()], checkpoints, disagreement })
    })
    .await
}
