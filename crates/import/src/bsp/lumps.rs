//! The tables of a `.bsp`. Bare numbers here are the offsets of fields in their records.

use std::ops::Range;

use denizen_core::{Error, Result};
use glam::DVec3;

use crate::bytes::Record;
use crate::convex::Plane;
use crate::engine::Dialect;
use crate::{file, malformed};

const LUMPS: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Quake,
    GoldSrc,
    /// Quake's, with wider numbers for large maps.
    Bsp2,
}

/// Records of one size.
#[derive(Clone, Copy)]
struct Table<'a> {
    bytes: &'a [u8],
    record_bytes: usize,
    things: &'static str,
}

impl<'a> Table<'a> {
    fn new(bytes: &'a [u8], record_bytes: usize, things: &'static str) -> Result<Self> {
        if !bytes.len().is_multiple_of(record_bytes) {
            return Err(damaged(format!("its table of {things} ends in the middle of one")));
        }
        Ok(Self { bytes, record_bytes, things })
    }

    fn len(&self) -> usize {
        self.bytes.len() / self.record_bytes
    }

    fn get(&self, index: usize) -> Result<Record<'a>> {
        if index >= self.len() {
            return Err(damaged(format!(
                "it refers to number {index} of its {} {}",
                self.len(),
                self.things
            )));
        }
        Ok(Record::new(self.bytes).skip(index * self.record_bytes))
    }
}

pub struct Bsp<'a> {
    version: Version,
    entities: &'a [u8],
    textures: &'a [u8],
    planes: Table<'a>,
    nodes: Table<'a>,
    mappings: Table<'a>,
    faces: Table<'a>,
    clip_nodes: Table<'a>,
    leaves: Table<'a>,
    models: Table<'a>,
}

/// The world, or a brush entity.
pub struct Model {
    pub low: DVec3,
    pub high: DVec3,
    pub drawn_root: i32,
    /// Of the hull for the smallest body.
    pub clip_root: i32,
    pub faces: Range<usize>,
}

pub struct Node {
    pub plane: Plane,
    /// In front of the plane, and behind it. A negative one is a leaf.
    pub children: [i32; 2],
}

impl<'a> Bsp<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let version = version_of(bytes)?;
        if bytes.len() < 4 + LUMPS * 8 {
            return Err(malformed("the file is cut short inside its header"));
        }
        let mut lumps = [&bytes[..0]; LUMPS];
        for (index, lump) in lumps.iter_mut().enumerate() {
            let entry = Record::new(bytes).skip(4 + index * 8);
            let (start, length) = (entry.size(0)?, entry.size(4)?);
            let end = start.saturating_add(length);
            if length > 0 {
                *lump = bytes.get(start..end).ok_or_else(|| {
                    malformed(format!(
                        "the file is cut short or damaged: it has {} bytes, and refers to byte {end}",
                        bytes.len()
                    ))
                })?;
            }
        }
        // Blue Shift keeps its first two the other way round.
        let is_text = |lump: &[u8]| lump.starts_with(b"{\n\"") || lump.starts_with(b"{\r\n\"");
        if is_text(lumps[1]) && !is_text(lumps[0]) {
            lumps.swap(0, 1);
        }
        let size = |narrow, wide| if version == Version::Bsp2 { wide } else { narrow };
        Ok(Self {
            version,
            entities: lumps[0],
            planes: Table::new(lumps[1], 20, "planes")?,
            textures: lumps[2],
            nodes: Table::new(lumps[5], size(24, 44), "nodes")?,
            mappings: Table::new(lumps[6], 40, "texture mappings")?,
            faces: Table::new(lumps[7], size(20, 28), "faces")?,
            clip_nodes: Table::new(lumps[9], size(8, 12), "clip nodes")?,
            leaves: Table::new(lumps[10], size(28, 44), "leaves")?,
            models: Table::new(lumps[14], 64, "models")?,
        })
    }

    pub fn format(&self) -> &'static str {
        match self.version {
            Version::Quake => "bsp (version 29)",
            Version::GoldSrc => "bsp (version 30)",
            Version::Bsp2 => "bsp (BSP2)",
        }
    }

    pub fn dialect(&self) -> Dialect {
        if self.version == Version::GoldSrc { Dialect::GoldSrc } else { Dialect::Quake }
    }

    /// The corners of the smallest body that has a clipping hull, from its origin.
    pub fn clip_body(&self) -> (DVec3, DVec3) {
        let (below, above) = if self.version == Version::GoldSrc { (18.0, 18.0) } else { (24.0, 32.0) };
        (DVec3::new(-16.0, -16.0, -below), DVec3::new(16.0, 16.0, above))
    }

    pub fn entity_text(&self) -> &'a [u8] {
        self.entities.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    pub fn faces(&self) -> usize {
        self.faces.len()
    }

    pub fn models(&self) -> usize {
        self.models.len()
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn clip_nodes(&self) -> usize {
        self.clip_nodes.len()
    }

    pub fn model(&self, index: usize) -> Result<Model> {
        let record = self.models.get(index)?;
        let (low, high) = (record.vector(0)?.as_dvec3(), record.vector(12)?.as_dvec3());
        if !(low.is_finite() && high.is_finite()) {
            return Err(damaged(format!("the bounds of model {index} are not numbers")));
        }
        let hull = if self.version == Version::GoldSrc { 3 } else { 1 };
        let first = record.size(56)?;
        Ok(Model {
            low,
            high,
            drawn_root: record.int(36)?,
            clip_root: record.int(36 + hull * 4)?,
            faces: first..first.saturating_add(record.size(60)?).min(self.faces.len()),
        })
    }

    pub fn node(&self, index: usize) -> Result<Node> {
        self.node_in(self.nodes, index)
    }

    pub fn clip_node(&self, index: usize) -> Result<Node> {
        self.node_in(self.clip_nodes, index)
    }

    pub fn leaf_contents(&self, index: usize) -> Result<i32> {
        self.leaves.get(index)?.int(0)
    }

    /// `None` where the file does not say, which the engines allow.
    pub fn texture_of(&self, face: usize) -> Option<String> {
        let face = self.faces.get(face).ok()?;
        let mapping = match self.version {
            Version::Bsp2 => face.size(16).ok()?,
            _ => u16::from_le_bytes(face.bytes(10).ok()?).into(),
        };
        let (index, textures) = (self.mappings.get(mapping).ok()?.size(32).ok()?, Record::new(self.textures));
        textures.text::<16>(textures.skip(4).size(index.saturating_mul(4)).ok()?).ok()
    }

    fn node_in(&self, table: Table, index: usize) -> Result<Node> {
        let record = table.get(index)?;
        let child = |side: usize| match self.version {
            Version::Bsp2 => record.int(4 + side * 4),
            // Large maps use the sign bit for more nodes, so only what is past the last is a leaf.
            _ => record.bytes(4 + side * 2).map(|bytes| match u16::from_le_bytes(bytes) {
                child if usize::from(child) < table.len() => i32::from(child),
                _ => i16::from_le_bytes(bytes).into(),
            }),
        };
        Ok(Node { plane: self.plane(record.size(0)?)?, children: [child(0)?, child(1)?] })
    }

    fn plane(&self, index: usize) -> Result<Plane> {
        let record = self.planes.get(index)?;
        let (normal, distance) = (record.vector(0)?.as_dvec3(), f64::from(record.float(12)?));
        let length = normal.length();
        if (0.9..1.1).contains(&length) && distance.is_finite() {
            Ok(Plane { normal: normal / length, distance: distance / length })
        } else {
            Err(damaged(format!("plane {index} has no direction or no place")))
        }
    }
}

fn version_of(bytes: &[u8]) -> Result<Version> {
    let found = match bytes.first_chunk() {
        Some([29, 0, 0, 0]) => return Ok(Version::Quake),
        Some([30, 0, 0, 0]) => return Ok(Version::GoldSrc),
        Some(b"BSP2") => return Ok(Version::Bsp2),
        Some(b"VBSP") => "a Source map; use the .vmf that it was compiled from",
        Some(b"IBSP" | b"RBSP" | b"QBSP" | b"FBSP") => {
            "a map for Quake II, Quake III or a game built on them"
        }
        Some(b"2PSB") => "in an early form of BSP2; compile it again",
        _ if crate::Text::decode(bytes, "").is_ok_and(|read| read.text.trim().is_empty()) => {
            return Err(malformed("the file is empty"));
        }
        None => return Err(malformed("the file is cut short inside its header")),
        _ => file::recognise(bytes).unwrap_or("of no known version"),
    };
    Err(malformed(format!("not a Quake or GoldSrc .bsp file: it is {found}")))
}

pub fn damaged(cause: String) -> Error {
    malformed(format!("the file is damaged: {cause}"))
}
