//! Opens a model's files: its own, those of the models that it includes, and the `.ani` of each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use denizen_core::{Problem, Result, Severity};
use glam::Quat;

use crate::bytes::Record;
use crate::model::pose::{Bone, Pose};
use crate::model::{MAX_BONES, MAX_CLIPS, MAX_MDL_BYTES};
use crate::mount::Whereabouts;
use crate::report::{Report, excerpt};
use crate::{GameFiles, file, malformed, too_many};

const MAX_INCLUDES: usize = 64;
const MAX_FAMILY_BYTES: usize = 256 << 20;
const HEADER_BYTES: usize = 408;

/// One `.mdl`.
pub struct Member {
    pub path: PathBuf,
    pub bones: Vec<Bone>,
    /// Its `.ani`, which holds the frames that the game loads late.
    pub blocks: Option<Vec<u8>>,
    bytes: Vec<u8>,
}

pub struct Family<'a> {
    /// Each comes before those that it includes, which is the order in which the engine looks for a clip.
    pub members: Vec<Member>,
    pub lacks_include: bool,
    pub report: &'a Report,
    game: &'a GameFiles,
    /// In lower case, so that a model is read once however often it is included.
    named: BTreeSet<String>,
    spent: usize,
}

impl Member {
    fn new(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        check(&bytes)?;
        let mut member = Self { path: path.to_owned(), bones: Vec::new(), blocks: None, bytes };
        member.bones = member.read_bones()?;
        Ok(member)
    }

    pub fn header(&self) -> Record<'_> {
        Record::new(&self.bytes)
    }

    pub fn bone_records(&self) -> Result<Vec<Record<'_>>> {
        self.table([156, 160], 216, MAX_BONES, "bones")
    }

    pub fn sequences(&self) -> Result<Vec<Record<'_>>> {
        self.table([188, 192], 212, MAX_CLIPS, "sequences")
    }

    pub fn warn(&self, report: &Report, message: impl Into<String>) {
        report.add(Problem::new(Severity::Warning, message, &self.path.display().to_string(), None));
    }

    fn table(&self, fields: [usize; 2], bytes: usize, limit: usize, things: &str) -> Result<Vec<Record<'_>>> {
        let records = self.header().table(fields, bytes, things)?;
        if records.len() > limit { Err(too_many(limit, things)) } else { Ok(records) }
    }

    fn read_bones(&self) -> Result<Vec<Bone>> {
        let mut bones = Vec::new();
        for bone in self.bone_records()? {
            let (name, parent) = (bone.name(0)?, usize::try_from(bone.int(4)?).ok());
            if parent.is_some_and(|parent| parent >= bones.len()) {
                return Err(malformed(format!("bone `{}` comes before its parent", excerpt(&name))));
            }
            let rotation = Quat::from_vec4(bone.vector(44)?.extend(bone.float(56)?));
            bones.push(Bone { name, parent, rest: Pose { position: bone.vector(32)?, rotation } });
        }
        Ok(bones)
    }
}

impl<'a> Family<'a> {
    pub fn new(game: &'a GameFiles, report: &'a Report) -> Self {
        Self { members: Vec::new(), lacks_include: false, report, game, named: BTreeSet::new(), spent: 0 }
    }

    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        self.spend(bytes.len())?;
        let mut member = Member::new(path, bytes)?;
        let includes = member.table([336, 340], 8, MAX_INCLUDES, "included models")?;
        let includes = includes.into_iter().map(|include| include.name(4)).collect::<Result<Vec<_>>>()?;
        // Block 0 is the `.mdl` itself.
        if member.header().size(352)? > 1 {
            member.blocks = self.read_blocks(&member)?;
        }
        self.members.push(member);
        for name in &includes {
            self.include(path, name)?;
        }
        Ok(())
    }

    pub fn include(&mut self, owner: &Path, name: &str) -> Result<()> {
        // Some tools blank a name to take an include out of a compiled model.
        if name.trim().is_empty() || !self.named.insert(name.to_lowercase()) {
            return Ok(());
        }
        if self.named.len() > MAX_INCLUDES {
            return Err(too_many(MAX_INCLUDES, "included models"));
        }
        let Some(path) = self.find(owner, name, "its clips are left out") else {
            self.lacks_include = true;
            return Ok(());
        };
        if self.members.iter().any(|member| member.path == path) {
            return Ok(());
        }
        let added = self.game.read(&path, MAX_MDL_BYTES).and_then(|bytes| self.add(&path, bytes));
        added.map_err(|error| error.in_file(path.display()))
    }

    fn read_blocks(&mut self, member: &Member) -> Result<Option<Vec<u8>>> {
        let header = member.header();
        let Some(path) = self.find(&member.path, &header.name(348)?, "the clips in it have no poses") else {
            return Ok(None);
        };
        let bytes = self.game.read(&path, MAX_MDL_BYTES).map_err(|error| error.in_file(path.display()))?;
        self.spend(bytes.len())?;
        for block in header.table([352, 356], 8, "blocks of frames")?.into_iter().skip(1) {
            let (length, end) = (bytes.len(), block.size(4)?);
            if end > length {
                let message =
                    format!("the file is cut short, or is another model's: it has {length} of {end} bytes");
                return Err(malformed(message).in_file(path.display()));
            }
        }
        Ok(Some(bytes))
    }

    /// Looks in the game, and then beside the file that names it, for a model that was copied out of its game.
    fn find(&self, owner: &Path, name: &str, outcome: &str) -> Option<PathBuf> {
        let in_game = self.game.find(name);
        let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let beside = || self.game.scope().find(owner.parent()?, bare).ok().flatten();
        let beside = || beside().filter(|path| path != owner && path.names_a_file());
        let found = in_game.clone().ok().flatten().or_else(beside);
        if found.is_none() {
            let cause =
                in_game.err().map_or("is missing".to_owned(), |error| format!("is not read ({error})"));
            let message = format!("`{}` {cause}, so {outcome}", excerpt(name));
            self.report.add(Problem::new(Severity::Warning, message, &owner.display().to_string(), None));
        }
        found
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.spent += bytes;
        if self.spent > MAX_FAMILY_BYTES {
            return Err(too_many(MAX_FAMILY_BYTES >> 20, "MiB in a model and all that it includes"));
        }
        Ok(())
    }
}

fn check(bytes: &[u8]) -> Result<()> {
    if !super::is_source(bytes) {
        let found = file::recognise(bytes).filter(|_| !bytes.starts_with(b"ID"));
        return Err(malformed(format!(
            "not a Source model: it is {}",
            found.unwrap_or("in some other format")
        )));
    }
    let header = Record::new(bytes);
    let version = header.int(4)?;
    if !(44..=49).contains(&version) {
        let advice = "only 44 to 49 are read, so decompile it and name the QC file";
        return Err(malformed(format!("this is a Source model of version {version}; {advice}")));
    }
    let length = header.size(76).unwrap_or(0).max(HEADER_BYTES);
    if bytes.len() < length {
        return Err(malformed(format!("the file is cut short: it has {} of {length} bytes", bytes.len())));
    }
    Ok(())
}
