//! Spawn tables, as a spreadsheet or a database export saves them.

mod cells;
mod columns;
mod placed;
mod rows;
mod sheet;
mod spots;

use std::path::Path;
use std::sync::Arc;

use denizen_core::internal::{SpawnRules, SpawnSource};
use denizen_core::{Frame, Problem, Result, SpawnEntry, SpawnPool, Spot};

use crate::Text;
use cells::Decimals;
use columns::Columns;
pub use placed::PlacedSpawns;
pub(crate) use placed::{POOL_CLASS, SPAWN_CLASS, is_placed, misspelt_keys, variable_key};
use rows::{Pools, Row};
use sheet::Sheet;

/// A table of entries or of pools. Its rows are read once the project's kinds are known.
pub struct Table {
    file: Arc<str>,
    text: String,
}

impl Table {
    /// Reads the file's text.
    pub fn open(path: &Path, problems: &mut Vec<Problem>) -> Result<Self> {
        let Text { text, problem } = Text::read(path)?;
        problems.extend(problem);
        Ok(Self { file: path.display().to_string().into(), text })
    }

    /// Its rows, if it is a table of spots. Such a one is no source of spawns.
    pub fn spots(&self, frame: Frame) -> Result<Option<Vec<Spot>>> {
        spots::read(&self.text, frame).map_err(|error| error.in_file(&self.file))
    }

    fn parse(&self, rules: SpawnRules<'_>) -> Result<(Vec<SpawnEntry>, Vec<SpawnPool>)> {
        let sheet = Sheet::find(&self.text)?;
        let columns = Columns::new(&sheet.header, rules).map_err(|error| error.at_line(sheet.header_line))?;
        let mut decimals = Decimals::new(sheet.separator);
        sheet.each_row(|_, cells| {
            let numeric = cells.iter().zip(&columns.all).filter(|(_, column)| column.role.is_numeric());
            for (cell, _) in numeric {
                decimals.observe(cell);
            }
            Ok(())
        })?;
        let (mut entries, mut pools) = (Vec::new(), Pools::default());
        sheet.each_row(|line, cells| {
            let row = Row::new(&self.file, line, cells, &columns, decimals)?;
            if !columns.is_of_pools {
                entries.push(row.entry(rules)?);
            }
            pools.take_from(&row)
        })?;
        Ok((entries, pools.finish()))
    }
}

impl SpawnSource for Table {
    fn read(&self, rules: SpawnRules<'_>) -> Result<(Vec<SpawnEntry>, Vec<SpawnPool>)> {
        self.parse(rules).map_err(|error| error.in_file(&self.file))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("file", &self.file).finish_non_exhaustive()
    }
}
