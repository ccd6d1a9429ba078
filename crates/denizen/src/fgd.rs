//! A project's entity definitions.

use std::path::Path;

use denizen_core::internal::{LevelInternals, stock_kinds};
use denizen_import::fgd::{Editor, Fgd, Offer};

use crate::Project;

impl Project {
    /// Entity definitions for a level editor: its kinds with their variables, scenes, spawns and logic.
    pub fn fgd(&self, editor: Editor) -> Fgd {
        let (level, stock) = (self.level().data(), stock_kinds());
        let offers = self.blueprint().outlines().map(|kind| Offer {
            is_stock: stock.iter().any(|known| known.name() == kind.name),
            model: kind.model.and_then(|model| within_project(Path::new(model), Path::new(&level.file))),
            kind,
        });
        denizen_import::fgd::write(level, &offers.collect::<Vec<_>>(), editor)
    }
}

/// A project's folder holds its `denizen.toml`, or with none, its level.
fn within_project(file: &Path, level: &Path) -> Option<String> {
    let folder = file.ancestors().skip(1).find(|folder| folder.join("denizen.toml").is_file());
    let parts = file.strip_prefix(folder.or(level.parent())?).ok().filter(|rest| rest.is_relative())?.iter();
    Some(parts.map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
}
