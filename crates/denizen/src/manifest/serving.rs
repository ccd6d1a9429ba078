//! The tables `[zones]` and `[instances]`.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::path::PathBuf;

use denizen_core::internal::did_you_mean;
use denizen_core::{Error, Result};

use super::{Item, Reader};

const MOST_ZONES: usize = 4096;

#[derive(Clone, Debug)]
pub enum Territories {
    /// Columns and rows, over the level's bounds.
    Grid([u32; 2]),
    /// The least and the greatest corner of each, in the level file's own units and its two level axes.
    Areas(Vec<[[f32; 2]; 2]>),
}

impl Default for Territories {
    fn default() -> Self {
        Self::Grid([1, 1])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Serving {
    pub territories: Territories,
    /// In metres.
    pub margin: Option<f32>,
    pub instances: Vec<InstanceSource>,
}

/// One line of `[instances]`.
#[derive(Clone, Debug)]
pub struct InstanceSource {
    pub name: String,
    /// A project or a level.
    pub path: PathBuf,
    manifest: PathBuf,
    line: u32,
}

impl InstanceSource {
    /// Places a failure to load it at the line that names it.
    pub fn blame(&self, error: Error) -> Error {
        let message = format!("the instance `{}` does not load: {error}", self.name);
        Error::new(error.kind(), message).in_file(self.manifest.display()).at_line(self.line)
    }
}

impl Reader<'_> {
    pub(super) fn zones(&self, item: &Item<'_>, serving: &mut Serving) -> Result<()> {
        let wanted = "a table, with either `grid` or `areas`";
        let table = item.get_ref().as_table().ok_or_else(|| self.wrong("zones", item, wanted))?;
        let mut territories = Vec::new();
        for (key, value) in table {
            match &**key.get_ref() {
                "grid" => territories.push(self.grid(value)?),
                "areas" => territories.push(self.areas(value)?),
                "margin" => serving.margin = Some(self.number("margin", value, 4.0, 2000.0)? as f32),
                name => {
                    return Err(
                        self.at(key.span().start, did_you_mean("key", name, ["grid", "areas", "margin"]))
                    );
                }
            }
        }
        [serving.territories] = territories.try_into().map_err(|_| self.wrong("zones", item, wanted))?;
        Ok(())
    }

    fn grid(&self, item: &Item<'_>) -> Result<Territories> {
        let wanted = format!("its columns and rows, such as [4, 2], with at most {MOST_ZONES} zones in all");
        let Some([columns, rows]) = item.get_ref().as_array().map(|counts| &counts[..]) else {
            return Err(self.wrong("grid", item, &wanted));
        };
        let [columns, rows] = [columns, rows].map(|count| self.whole("grid", count, MOST_ZONES as u32));
        let counts =
            Some([columns?, rows?]).filter(|[columns, rows]| (columns * rows) as usize <= MOST_ZONES);
        counts.map(Territories::Grid).ok_or_else(|| self.wrong("grid", item, &wanted))
    }

    fn areas(&self, item: &Item<'_>) -> Result<Territories> {
        let wanted =
            format!("a list of 1 to {MOST_ZONES} areas, each two opposite corners, such as [0, 0, 512, 256]");
        let items = item.get_ref().as_array().filter(|items| (1..=MOST_ZONES).contains(&items.len()));
        let mut areas: Vec<[[f32; 2]; 2]> = Vec::new();
        for area in items.ok_or_else(|| self.wrong("areas", item, &wanted))? {
            let Some([a, b, c, d]) = area.get_ref().as_array().map(|numbers| &numbers[..]) else {
                return Err(self.wrong("areas", area, &wanted));
            };
            let [a, b, c, d] =
                [a, b, c, d].map(|number| self.number("areas", number, -1e9, 1e9).map(|n| n as f32));
            let [a, b, c, d] = [a?, b?, c?, d?];
            let [low, high] = [[a.min(c), b.min(d)], [a.max(c), b.max(d)]];
            let overlaps = |other: &[[f32; 2]; 2]| {
                (0..2).all(|axis| low[axis] < other[1][axis] && other[0][axis] < high[axis])
            };
            if a == c || b == d || areas.iter().any(overlaps) {
                return Err(self.wrong("areas", area, "neither empty nor overlapping"));
            }
            areas.push([low, high]);
        }
        Ok(Territories::Areas(areas))
    }

    pub(super) fn instances(&self, item: &Item<'_>) -> Result<Vec<InstanceSource>> {
        let wanted = "a table of names and folders, such as `crypt = \"dungeons/crypt\"`";
        let table = item.get_ref().as_table().ok_or_else(|| self.wrong("instances", item, wanted))?;
        let mut instances = Vec::new();
        for (name, path) in table {
            instances.push(InstanceSource {
                name: name.get_ref().to_string(),
                path: self.path(name.get_ref(), path)?,
                manifest: self.file.to_owned(),
                line: self.line_of(name.span().start),
            });
        }
        Ok(instances)
    }
}
