//! The SMDs that a QC's sequences use, and the one skeleton that they make together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use denizen_core::Result;

use super::smd::Smd;
use crate::model::MAX_BONES;
use crate::model::pose::{Bone, PoseBudget};
use crate::report::Report;
use crate::{filled_text, too_many};

#[derive(Default)]
pub struct Library {
    pub bones: Vec<Bone>,
    /// By name in lower case.
    indices: BTreeMap<String, usize>,
    smds: BTreeMap<PathBuf, Smd>,
    budget: PoseBudget,
}

impl Library {
    pub fn load(&mut self, path: &Path, renamed: &BTreeMap<String, String>, report: &Report) -> Result<()> {
        if self.smds.contains_key(path) {
            return Ok(());
        }
        let parsed = filled_text(path, report).and_then(|text| Smd::parse(&text, &mut self.budget));
        let mut smd = parsed.map_err(|error| error.in_file(path.display()))?;
        for name in &mut smd.names {
            if let Some(new) = renamed.get(&name.to_ascii_lowercase()) {
                name.clone_from(new);
            }
        }
        for (nth, name) in smd.names.iter().enumerate() {
            let parent = smd.parents[nth].and_then(|parent| self.bone(&smd.names[parent]));
            self.add_bone(Bone { name: name.clone(), parent, rest: smd.frames[0][nth] })?;
        }
        self.smds.insert(path.to_owned(), smd);
        Ok(())
    }

    /// Does nothing if there is one of that name.
    pub fn add_bone(&mut self, bone: Bone) -> Result<()> {
        if self.bone(&bone.name).is_none() {
            self.indices.insert(bone.name.to_ascii_lowercase(), self.bones.len());
            self.bones.push(bone);
        }
        if self.bones.len() > MAX_BONES { Err(too_many(MAX_BONES, "bones")) } else { Ok(()) }
    }

    pub fn bone(&self, name: &str) -> Option<usize> {
        self.indices.get(&name.to_ascii_lowercase()).copied()
    }

    pub fn smd(&self, path: &Path) -> Option<&Smd> {
        self.smds.get(path)
    }

    pub fn is_empty(&self) -> bool {
        self.bones.is_empty()
    }

    /// For each of the model's bones, its index in this SMD.
    pub fn matches(&self, smd: &Smd) -> Vec<Option<usize>> {
        let mut matches = vec![None; self.bones.len()];
        for (nth, name) in smd.names.iter().enumerate() {
            if let Some(bone) = self.bone(name) {
                matches[bone].get_or_insert(nth);
            }
        }
        matches
    }
}
