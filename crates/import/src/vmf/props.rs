//! Props, whose shapes are in models outside the map.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use denizen_core::Result;
use denizen_core::internal::{Frame, Material, Shape};
use glam::{DAffine3, DVec3};

use super::document::Piece;
use super::instance::pose_of;
use crate::bytes::Record;
use crate::convex::Solid;
use crate::engine::{Brush, Contents};
use crate::entity::keys;
use crate::model::MAX_MDL_BYTES;
use crate::model::source::{is_source, phy};
use crate::report::{Report, excerpt};
use crate::{GameFiles, malformed, too_many};

/// The stock door, round its hinge. It faces +X.
const LEAF: (DVec3, DVec3) = (DVec3::new(-1.0, 0.0, -54.0), DVec3::new(1.0, 47.0, 54.0));

const PHYSICS_DEBRIS: u32 = 4;
const PHYSICS_FROZEN: u32 = 8;
const SOLID_AS_BOX: &str = "2";
/// A model's contents, if it can be seen through.
const GRATE: i32 = 8;
/// An NPC that must get by shoves what weighs less than this many kilograms out of its way.
const SHOVED: f32 = 40.0;

/// Of all of a level's props, and once more of each model that they use.
const MAX_TRIANGLES: usize = 4_000_000;
const MODELS_NAMED: usize = 5;

/// What a model gives the props that use it.
struct Body {
    hull: Solid,
    solids: Vec<Solid>,
    is_light: bool,
    material: Material,
}

pub struct Props<'a> {
    game: &'a GameFiles,
    report: &'a Report,
    /// By name, in lower case.
    bodies: BTreeMap<String, Option<Body>>,
    /// How many solid props use each model that is not at hand.
    unknown: BTreeMap<String, usize>,
    triangles: usize,
}

impl<'a> Props<'a> {
    pub fn new(game: &'a GameFiles, report: &'a Report) -> Self {
        Self { game, report, bodies: BTreeMap::new(), unknown: BTreeMap::new(), triangles: 0 }
    }

    fn body(&mut self, piece: &Piece) -> Option<&Body> {
        let name = piece.keys.get("model")?.trim().to_lowercase().replace('\\', "/");
        if !self.bodies.contains_key(&name) {
            let read = self.read(&name).inspect_err(|error| {
                let cause = format!(
                    "props of `{}` have no shape, since it is not read: {}",
                    excerpt(&name),
                    error.message()
                );
                self.report.warn(Some(piece.line), cause);
            });
            let body = read.ok().flatten();
            self.triangles += body.as_ref().map_or(0, |body| triangles_of(&body.solids));
            self.bodies.insert(name.clone(), body);
        }
        self.bodies.get(&name)?.as_ref()
    }

    fn read(&self, name: &str) -> Result<Option<Body>> {
        let Some((stem, model)) = name.strip_suffix(".mdl").zip(self.game.find(name)?) else {
            return Ok(None);
        };
        let bytes = self.game.read(&model, MAX_MDL_BYTES)?;
        if !is_source(&bytes) {
            return Err(malformed("it is not one of Source's models"));
        }
        let header = Record::new(&bytes);
        let physics = self
            .game
            .find(&format!("{stem}.phy"))?
            .map(|file| phy::read(&self.game.read(&file, MAX_MDL_BYTES)?));
        let (solids, kilograms) =
            physics.transpose()?.map(|physics| (physics.solids, physics.kilograms)).unwrap_or_default();
        Ok(Some(Body {
            hull: Solid::block(header.vector(104)?.as_dvec3(), header.vector(116)?.as_dvec3()),
            solids,
            is_light: kilograms.is_some_and(|mass| mass < SHOVED),
            material: if header.int(332)? & GRATE == 0 { Material::Solid } else { Material::Clip },
        }))
    }

    /// A door's are its model's, or else the stock leaf.
    pub fn door_leaves(&mut self, piece: &Piece) -> Result<Vec<Brush>> {
        if piece.keys.class() != "prop_door_rotating" {
            return Ok(Vec::new());
        }
        let own = self.body(piece).map(|body| body.solids.clone()).filter(|solids| !solids.is_empty());
        let solids = own.unwrap_or_else(|| vec![Solid::block(LEAF.0, LEAF.1)]);
        self.count_triangles(&solids, piece)?;
        let leaf = |mut solid: Solid| {
            solid.transform(&pose_of(piece));
            Brush { solid, contents: Contents::Of(Material::Solid) }
        };
        Ok(solids.into_iter().map(leaf).collect())
    }

    /// Those of any other prop that is in an NPC's way.
    pub fn shapes(&mut self, piece: &Piece, frame: Frame) -> Result<Vec<Shape>> {
        if !is_solid_prop(piece) {
            return Ok(Vec::new());
        }
        let Some(body) = self.body(piece) else {
            *self.unknown.entry(piece.keys.get("model").unwrap_or("no model").to_lowercase()).or_default() +=
                1;
            return Ok(Vec::new());
        };
        let is_loose = piece.keys.class().starts_with("prop_physics") && flags(piece) & PHYSICS_FROZEN == 0;
        let mut solids = match piece.keys.get("solid") {
            _ if is_loose && body.is_light => Vec::new(),
            Some(SOLID_AS_BOX) => vec![body.hull.clone()],
            _ => body.solids.clone(),
        };
        let scale = piece.keys.get("uniformscale").and_then(|scale| scale.trim().parse::<f64>().ok());
        let pose = pose_of(piece)
            * DAffine3::from_scale(DVec3::splat(scale.filter(|&scale| scale > 0.0).unwrap_or(1.0)));
        for solid in &mut solids {
            solid.transform(&pose);
        }
        solids.retain(|solid| solid.is_in_world(frame));
        let shapes = solids.iter().map(|solid| solid.to_shape(frame, body.material)).collect();
        self.count_triangles(&solids, piece)?;
        Ok(shapes)
    }

    fn count_triangles(&mut self, solids: &[Solid], piece: &Piece) -> Result<()> {
        self.triangles += triangles_of(solids);
        if self.triangles > MAX_TRIANGLES {
            return Err(too_many(MAX_TRIANGLES, "triangles in the shapes of props").at_line(piece.line));
        }
        Ok(())
    }

    pub fn note_unknown_shapes(self) {
        let total: usize = self.unknown.values().sum();
        let mut uses: Vec<_> = self.unknown.into_iter().collect();
        uses.sort_by_key(|&(_, count)| Reverse(count));
        let commonest: Vec<String> = uses
            .iter()
            .take(MODELS_NAMED)
            .map(|(model, count)| format!("{} ({count})", excerpt(model)))
            .collect();
        if total > 0 {
            let subject =
                if total == 1 { "1 solid prop has".to_owned() } else { format!("{total} solid props have") };
            let cause = "no known shape, so NPCs walk and see through";
            self.report.note(None, format!("{subject} {cause}; most used: {}", commonest.join(", ")));
        }
    }
}

fn triangles_of(solids: &[Solid]) -> usize {
    solids.iter().map(Solid::triangle_count).sum()
}

fn flags(piece: &Piece) -> u32 {
    piece.keys.get("spawnflags").and_then(keys::flags).unwrap_or(0)
}

fn is_solid_prop(piece: &Piece) -> bool {
    match piece.keys.class().as_str() {
        "prop_door_rotating" | "prop_detail" | "prop_ragdoll" | "prop_dynamic_ornament" => false,
        class if class.starts_with("prop_physics") => flags(piece) & PHYSICS_DEBRIS == 0,
        class => class.starts_with("prop_") && piece.keys.get("solid") != Some("0"),
    }
}
