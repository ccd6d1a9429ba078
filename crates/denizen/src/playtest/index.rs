//! The list of findings that a playtest leaves beside its recordings, for the inspector.

use std::path::Path;

use denizen_core::{Id, Result};
use serde::{Deserialize, Serialize};

use super::Finding;

pub const NAME: &str = "findings.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    sort: String,
    who: String,
    reason: String,
    style: String,
    /// A fault may be no NPC's.
    pub id: Option<Id>,
    pub time: f64,
    /// A file in the same folder.
    pub recording: String,
}

/// With no findings it writes nothing, unless an older list would stand.
pub fn write(folder: &Path, findings: &[Finding]) -> Result<()> {
    let entry = |finding: &Finding| {
        let id = (!finding.kind.is_empty()).then_some(finding.id);
        let who = match id {
            Some(id) => format!("{} #{id}", finding.name.as_deref().unwrap_or(&finding.kind)),
            None => finding.name.as_deref().unwrap_or("the level").to_owned(),
        };
        Some(Entry {
            sort: finding.sort.name().to_owned(),
            who,
            reason: finding.reason.clone(),
            style: finding.style.name().to_owned(),
            id,
            time: finding.time,
            recording: finding.recording.as_ref()?.file_name()?.to_str()?.to_owned(),
        })
    };
    let (path, entries) = (folder.join(NAME), findings.iter().filter_map(entry).collect::<Vec<_>>());
    if entries.is_empty() && !path.exists() {
        return Ok(());
    }
    let text = serde_json::to_vec(&entries).map_err(|error| crate::sealed::cannot_write(&path, error))?;
    crate::sealed::write_atomically(&path, &text)
}
