//! A Source model's collision shapes, from its `.phy`. Bare numbers here are the offsets of fields in their records.

use denizen_core::Result;
use glam::{DVec3, Vec3};

use crate::bytes::Record;
use crate::convex::Solid;
use crate::{malformed, too_many};

const MAX_NODES: usize = 8192;
const MAX_TRIANGLES: usize = 65_536;
/// The file is in metres, with Y down.
const UNITS_PER_METRE: f32 = 1.0 / 0.0254;

pub struct Physics {
    /// Convex, in the model's own units and axes. Empty for a jointed model, whose shapes go with its bones.
    pub solids: Vec<Solid>,
    pub kilograms: Option<f32>,
}

pub fn read(bytes: &[u8]) -> Result<Physics> {
    let header = Record::new(bytes);
    if header.int(0)? != 16 {
        return Err(malformed("not a .phy file: its header is of the wrong size"));
    }
    let text = String::from_utf8_lossy(bytes.get(header.size(16)?.saturating_add(20)..).unwrap_or_default());
    let mass = text.split_once("\"mass\"").and_then(|(_, rest)| rest.split('"').nth(1)?.parse().ok());
    let mut physics = Physics { solids: Vec::new(), kilograms: mass };
    if header.int(8)? != 1 {
        return Ok(physics);
    }
    // The oldest files have no second header.
    let surface = header.skip(if header.bytes(20)? == *b"VPHY" { 48 } else { 20 });
    let (mut waiting, mut nodes, mut triangles) = (vec![surface.follow(32)?], 0, 0);
    while let Some(node) = waiting.pop() {
        nodes += 1;
        if nodes > MAX_NODES {
            return Err(too_many(MAX_NODES / 2, "convex pieces"));
        }
        if node.int(0)? != 0 {
            waiting.extend([node.follow(0)?, node.skip(28)]);
            continue;
        }
        let piece = node.follow(4)?;
        triangles += usize::from(piece.short(12)?);
        if triangles > MAX_TRIANGLES {
            return Err(too_many(MAX_TRIANGLES, "triangles"));
        }
        physics.solids.extend(solid_of(piece)?);
    }
    Ok(physics)
}

fn solid_of(piece: Record) -> Result<Option<Solid>> {
    let points = piece.follow(0)?;
    let mut faces = Vec::new();
    for triangle in (0..usize::from(piece.short(12)?)).map(|index| piece.skip(16 + index * 16)) {
        let corner = |edge: usize| -> Result<DVec3> {
            let Vec3 { x, y, z } =
                points.vector(usize::from(triangle.short(4 + edge * 4)?) * 16)? * UNITS_PER_METRE;
            Ok(Vec3::new(x, z, -y).as_dvec3())
        };
        faces.push([corner(0)?, corner(1)?, corner(2)?]);
    }
    if !faces.iter().flatten().all(|corner| corner.is_finite()) {
        return Err(malformed("the file is damaged: a corner is no number"));
    }
    Ok(Solid::from_triangles(faces))
}
