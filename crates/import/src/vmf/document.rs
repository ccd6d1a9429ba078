//! The entities and brushes of one file, in its own coordinates.

use denizen_core::internal::{Connection, Frame};
use denizen_core::{Problem, Result, Severity};
use glam::DVec3;

use super::blocks::{Block, coordinates};
use super::cordon::Cordon;
use super::{connections, displacement};
use crate::convex::{MAX_PLANES, Plane, Solid};
use crate::engine::{self, Brush, Contents, Dialect, WELD_DISTANCE};
use crate::entity::Keys;
use crate::report::{Report, excerpt};
use crate::{MAX_ENTITIES, malformed, too_many};

/// An entity, or the world, before it is placed.
#[derive(Clone)]
pub struct Piece {
    pub line: u32,
    pub keys: Keys,
    pub brushes: Vec<Brush>,
    pub connections: Vec<Connection>,
}

impl Piece {
    pub fn name(&self) -> &str {
        self.keys.get("targetname").unwrap_or_default()
    }

    /// The engine reads missing numbers as zero.
    pub fn vector(&self, key: &str) -> Option<DVec3> {
        let numbers = coordinates(self.keys.get(key)?)?;
        Some(DVec3::from(std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0))))
    }
}

pub struct Reader<'a> {
    pub file: &'a str,
    pub frame: Frame,
    pub report: &'a Report,
    pub cordon: Option<&'a Cordon>,
}

impl Reader<'_> {
    /// The world comes first. Whatever is in a `hidden` block is passed over.
    pub fn pieces(&self, root: &Block) -> Result<Vec<Piece>> {
        if root.all("world").next().is_none() {
            return Err(malformed("the map has no `world` block; it may be cut short").at_line(1));
        }
        if root.all("entity").count() > MAX_ENTITIES {
            return Err(too_many(MAX_ENTITIES, "entities"));
        }
        root.all("world").chain(root.all("entity")).map(|block| self.piece(block)).collect()
    }

    pub fn warn(&self, line: u32, message: String) {
        self.report.add(Problem::new(Severity::Warning, message, self.file, Some(line)));
    }

    fn piece(&self, block: &Block) -> Result<Piece> {
        let mut keys = Keys::default();
        for pair in &block.pairs {
            keys.push(pair.key, pair.value);
        }
        if block.is("world") && keys.class() != "worldspawn" {
            keys.set("classname", "worldspawn".to_owned());
        }
        let cordon = self.cordon.filter(|_| engine::is_world(&keys.class()));
        let mut brushes = Vec::new();
        for solid in block.all("solid") {
            self.add_solid(solid, cordon, &mut brushes)?;
        }
        let written = block.all("connections").flat_map(|connections| &connections.pairs);
        let connections = written.filter_map(|pair| connections::parse(pair, self)).collect();
        Ok(Piece { line: block.line, keys, brushes, connections })
    }

    fn add_solid(&self, solid: &Block, cordon: Option<&Cordon>, brushes: &mut Vec<Brush>) -> Result<()> {
        // Map compilers too skip a side whose points are in line.
        let mut sides = Vec::new();
        for side in solid.all("side") {
            sides.extend(Plane::through(points_of(side)?).map(|plane| (side, plane)));
        }
        let planes: Vec<Plane> = sides.iter().map(|&(_, plane)| plane).collect();
        let mut displaced =
            sides.iter().filter_map(|(side, plane)| Some((side.all("dispinfo").next()?, plane))).peekable();
        if displaced.peek().is_some() && planes.len() <= MAX_PLANES {
            for (info, plane) in displaced {
                let outline =
                    plane.face(planes.iter().filter(|&other| other != plane), WELD_DISTANCE, self.frame);
                brushes.extend(displacement::build(info, plane, outline, self)?);
            }
            return Ok(());
        }
        let materials = solid.all("side").map(|side| side.get("material").unwrap_or_default());
        let contents = Contents::of(materials, Dialect::Source);
        match Solid::from_planes(&planes, WELD_DISTANCE, self.frame) {
            Ok(whole) => {
                let trimmed = cordon.and_then(|cordon| cordon.trim(&whole, planes, self.frame));
                brushes.push(Brush { solid: trimmed.unwrap_or(whole), contents });
            }
            Err(flaw) => self.warn(solid.line, format!("this brush {flaw}, and is left out")),
        }
        Ok(())
    }
}

fn points_of(side: &Block) -> Result<[DVec3; 3]> {
    let pair = side.pair("plane").ok_or_else(|| malformed("this side has no `plane`").at_line(side.line))?;
    match coordinates(pair.value).unwrap_or_default().as_chunks::<3>() {
        (&[a, b, c], []) => Ok([a, b, c].map(DVec3::from)),
        _ => {
            let message = format!("`plane` is \"{}\": expected three points", excerpt(pair.value));
            Err(malformed(message).at_line(pair.line))
        }
    }
}
