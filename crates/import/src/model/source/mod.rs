//! Source's compiled models, versions 44 to 49. Bare numbers here are the offsets of fields in their records.

mod clips;
mod family;
mod frames;
pub mod phy;
mod sequence;
mod travel;

use std::path::Path;

use denizen_core::Result;
use denizen_core::internal::ModelData;

use super::pose::{Bone, PoseBudget};
use super::{ModelFacts, studio};
use crate::GameFiles;
use crate::bytes::Record;
use crate::report::Report;
use family::Family;

/// Whether the file claims a version of Source's, which may still be one that is not read.
pub fn is_source(bytes: &[u8]) -> bool {
    bytes.starts_with(b"IDST") && Record::new(bytes).int(4).is_ok_and(|version| (25..=63).contains(&version))
}

pub fn load(
    path: &Path,
    bytes: Vec<u8>,
    game: &GameFiles,
    scale: f32,
    report: &Report,
) -> Result<(ModelData, ModelFacts)> {
    let mut family = Family::new(game, report);
    family.add(path, bytes)?;
    let own = &family.members[0];
    let header = own.header();
    let mut model = ModelData {
        bones: own.bones.iter().map(|bone| bone.name.clone()).collect(),
        hull: studio::hull_of_box(header.vector(104)?, header.vector(116)?, scale),
        eye_height: Some(header.float(88)? * scale).filter(|&height| height > 0.0),
        ..ModelData::default()
    };
    for part in header.table([232, 236], 16, "body parts")? {
        model.body_groups.push((part.name(0)?, part.size(4)? as u32));
    }
    let mut facts = ModelFacts { format: "mdl (Source)", ..ModelFacts::default() };
    for sequence in own.sequences()? {
        facts.sequences += 1;
        facts.events = facts.events.saturating_add(sequence.size(24)?);
    }
    facts.other = vec![
        ("version", header.size(4)?),
        ("bones", own.bones.len()),
        ("included_models", family.members.len() - 1),
    ];
    let mut budget = PoseBudget::default();
    clips::add(&family, &own.bones, scale, &mut budget, &mut model, &mut facts)?;
    budget.report(report);
    Ok((model, facts))
}

/// The compiled models that a QC takes clips from.
pub struct Includes<'a>(Family<'a>);

impl<'a> Includes<'a> {
    /// Each name is a path under `models`.
    pub fn read(qc: &Path, names: &[String], game: &'a GameFiles, report: &'a Report) -> Result<Self> {
        let mut family = Family::new(game, report);
        for name in names {
            family.include(qc, &format!("models/{name}"))?;
        }
        Ok(Self(family))
    }

    /// Those of the first.
    pub fn bones(&self) -> &[Bone] {
        self.0.members.first().map_or(&[], |member| &member.bones)
    }

    pub fn add_to(
        &self,
        model: &mut ModelData,
        facts: &mut ModelFacts,
        bones: &[Bone],
        scale: f32,
        budget: &mut PoseBudget,
    ) -> Result<()> {
        clips::add(&self.0, bones, scale, budget, model, facts)
    }
}
