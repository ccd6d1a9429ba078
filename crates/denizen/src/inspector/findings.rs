//! The findings that a playtest has left in a folder, read again whenever they change.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use denizen_core::Id;

use crate::playtest::index::{Entry, NAME};

const PERIOD: Duration = Duration::from_secs(1);
const LARGEST: u64 = 16 << 20;

pub struct FindingsFile {
    folder: PathBuf,
    entries: Vec<Entry>,
    looked: Option<Instant>,
    written: Option<SystemTime>,
}

impl FindingsFile {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, entries: Vec::new(), looked: None, written: None }
    }

    /// The list for the page, if that has changed. One that cannot be read is empty.
    pub fn poll(&mut self) -> Option<serde_json::Value> {
        if self.looked.is_some_and(|looked| looked.elapsed() < PERIOD) {
            return None;
        }
        let file = self.folder.join(NAME);
        let written = file.metadata().and_then(|facts| facts.modified()).ok();
        self.looked = Some(Instant::now());
        if std::mem::replace(&mut self.written, written) == written {
            return None;
        }
        let bytes = denizen_import::read_bytes(&file, LARGEST).unwrap_or_default();
        self.entries = serde_json::from_slice(&bytes).unwrap_or_default();
        serde_json::to_value(&self.entries).ok()
    }

    /// Its recording, its NPC and its time. The list may come from a stranger, so it names no other folder.
    pub fn finding(&self, index: usize) -> Option<(PathBuf, Option<Id>, f64)> {
        let entry = self.entries.get(index)?;
        Some((self.folder.join(Path::new(&entry.recording).file_name()?), entry.id, entry.time))
    }
}
