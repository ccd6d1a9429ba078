//! Props, whose shapes are in models outside the map.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use denizen_core::internal::Material;
use glam::DVec3;

use super::document::Piece;
use super::instance::pose_of;
use crate::convex::Solid;
use crate::engine::{Brush, Contents};
use crate::report::{Report, excerpt};

/// The stock door, round its hinge. It faces +X.
const LEAF: (DVec3, DVec3) = (DVec3::new(-1.0, 0.0, -54.0), DVec3::new(1.0, 47.0, 54.0));

const PHYSICS_DEBRIS: u32 = 4;

const MODELS_NAMED: usize = 5;

pub fn door_leaf(piece: &Piece) -> Option<Brush> {
    (piece.keys.class() == "prop_door_rotating").then(|| {
        let mut solid = Solid::block(LEAF.0, LEAF.1);
        solid.transform(&pose_of(piece));
        Brush { solid, contents: Contents::Of(Material::Solid) }
    })
}

pub fn note_unknown_shapes(pieces: &[Piece], report: &Report) {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for prop in pieces.iter().filter(|piece| is_solid_prop(piece)) {
        *uses.entry(prop.keys.get("model").unwrap_or("no model").to_lowercase()).or_default() += 1;
    }
    let total: usize = uses.values().sum();
    let mut uses: Vec<_> = uses.into_iter().collect();
    uses.sort_by_key(|&(_, count)| Reverse(count));
    let commonest: Vec<String> = uses
        .iter()
        .take(MODELS_NAMED)
        .map(|(model, count)| format!("{} ({count})", excerpt(model)))
        .collect();
    if total > 0 {
        let subject =
            if total == 1 { "1 solid prop has".to_owned() } else { format!("{total} solid props have") };
        report.note(
            None,
            format!(
                "{subject} no known shape, so NPCs walk and see through; most used: {}",
                commonest.join(", ")
            ),
        );
    }
}

fn is_solid_prop(piece: &Piece) -> bool {
    let class = piece.keys.class();
    let flags = piece.keys.get("spawnflags").and_then(|flags| flags.parse::<u32>().ok()).unwrap_or(0);
    match class.as_str() {
        "prop_door_rotating" | "prop_detail" | "prop_ragdoll" | "prop_dynamic_ornament" => false,
        class if class.starts_with("prop_physics") => flags & PHYSICS_DEBRIS == 0,
        class => class.starts_with("prop_") && piece.keys.get("solid") != Some("0"),
    }
}
