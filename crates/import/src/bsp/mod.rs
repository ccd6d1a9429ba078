//! Compiled maps of Quake and GoldSrc. They keep no brushes, so solids are cut out of their trees.

mod cell;
mod clip;
mod lumps;
mod tree;

use std::path::Path;

use denizen_core::internal::{Frame, LevelData, Material};
use denizen_core::{Error, ErrorKind, Result};
use glam::DAffine3;

use crate::convex::Solid;
use crate::engine::{self, Brush, Contents, Dialect};
use crate::entity::{Keys, numbers};
use crate::map::parse;
use crate::report::{Report, excerpt};
use crate::{Facts, file, malformed, outside_world};
use cell::Cell;
use lumps::{Bsp, Model};
use tree::{Budget, Tree};

const MAX_BYTES: u64 = 256 << 20;

/// How thick the level's outer walls are made. Beyond them a compiled map is solid for ever.
const CRUST: f64 = 16.0;

/// Apart, because a level still loads without its clip brushes.
#[derive(Default)]
struct Budgets {
    drawn: Budget,
    clipping: Budget,
}

pub fn load(path: &Path, frame: Frame, report: &Report) -> Result<(LevelData, Facts)> {
    let bytes = file::read_bytes(path, MAX_BYTES)?;
    let bsp = Bsp::open(&bytes)?;
    let written = entities_of(bsp.entity_text(), report)?;
    let world = written.iter().find(|keys| keys.class() == "worldspawn");
    let world = world.ok_or_else(|| malformed("the map has no `worldspawn` entity"))?;
    let dialect = Dialect::stated(world)?.unwrap_or(bsp.dialect());
    let mut facts =
        Facts { format: bsp.format(), game: dialect.game(), faces: bsp.faces(), ..Facts::default() };

    let mut budgets = Budgets::default();
    let mut entities = Vec::with_capacity(written.len());
    for keys in written {
        facts.count_entity(&keys.class());
        let brushes = match model_of(&keys, &bsp)? {
            Some(model) => brushes_of(&keys, &model, &bsp, frame, &mut budgets, report)?,
            None => Vec::new(),
        };
        entities.push(engine::place(keys, None, brushes, dialect, frame, report)?);
    }
    Ok((engine::assemble(entities, dialect, frame, report)?, facts))
}

/// The text is a `.map` without brushes.
fn entities_of(bytes: &[u8], report: &Report) -> Result<Vec<Keys>> {
    let read = |text: &str| -> Result<Vec<Keys>> {
        Ok(parse::parse(text)?.entities.into_iter().map(|entity| entity.keys).collect())
    };
    // The engines let a value, such as a message, run over several lines.
    let on_single_lines = |text: &str| {
        let parts = text.split('"').enumerate();
        let parts = parts
            .map(|(index, part)| if index % 2 == 1 { part.replace('\n', "\\n") } else { part.to_owned() });
        parts.collect::<Vec<_>>().join("\"")
    };
    let parsed = crate::Text::decode(bytes, report.file())
        .map(|text| text.reported(report))
        .and_then(|text| read(&text).or_else(|error| read(&on_single_lines(&text)).map_err(|_| error)));
    parsed.map_err(|error| {
        let place = error.line().map(|line| format!("line {line} of ")).unwrap_or_default();
        Error::new(error.kind(), format!("in {place}its list of entities: {}", error.message()))
    })
}

/// The world is model 0, and a brush entity names its own as `*1` and so on.
fn model_of(keys: &Keys, bsp: &Bsp) -> Result<Option<Model>> {
    let written = match keys.get("model").and_then(|model| model.strip_prefix('*')) {
        _ if keys.class() == "worldspawn" => "0",
        Some(number) => number,
        None => return Ok(None),
    };
    let Some(index) = written.parse().ok().filter(|&index| index < bsp.models()) else {
        let (class, written, count) = (excerpt(&keys.class()), excerpt(written), bsp.models());
        return Err(malformed(format!(
            "the file is damaged: a {class} is model *{written}, but there are {count} models"
        )));
    };
    bsp.model(index).map(Some)
}

fn brushes_of(
    keys: &Keys,
    model: &Model,
    bsp: &Bsp,
    frame: Frame,
    Budgets { drawn: budget, clipping }: &mut Budgets,
    report: &Report,
) -> Result<Vec<Brush>> {
    let is_world = keys.class() == "worldspawn";
    let (low, high) = (model.low - CRUST, model.high + CRUST);
    // A model without faces may have bounds that are inside out.
    if !low.cmplt(high).all() {
        return Ok(Vec::new());
    }
    if !Solid::block(low, high).is_in_world(frame) {
        return Err(outside_world("one of its models"));
    }
    budget.spend(if is_world { 0 } else { model.faces.len() })?;
    let has_holes = !is_world
        && model.faces.clone().any(|face| bsp.texture_of(face).is_some_and(|name| name.starts_with('{')));

    let (mut brushes, mut open) = (Vec::new(), Vec::new());
    for (cell, code) in
        tree::leaves(bsp, Tree::Drawn, model.drawn_root, Cell::block(low, high, frame), budget)?
    {
        let material = material_of(code);
        if let Some(material) = material
            && let Some(solid) = cell.to_solid()
        {
            let is_grate = has_holes && material == Material::Solid;
            brushes.push(Brush {
                solid,
                contents: if is_grate { Contents::Grate } else { Contents::Of(material) },
            });
        }
        if !material.is_some_and(Material::stops_bodies) {
            open.push(cell);
        }
    }
    if is_world || brushes.is_empty() {
        match clip::recover(bsp, model, open, frame, clipping) {
            Ok(solids) => brushes.extend(
                solids.into_iter().map(|solid| Brush { solid, contents: Contents::Of(Material::Clip) }),
            ),
            Err(error) if error.kind() == ErrorKind::Limit => {
                report
                    .warn(None, "the clipping hull is too intricate to search, so clip brushes are left out");
            }
            Err(error) => return Err(error),
        }
    }
    // The engines use only a trigger's box, so some compilers keep nothing else.
    if brushes.is_empty() && keys.class().starts_with("trigger_") && model.low.cmplt(model.high).all() {
        brushes.push(Brush { solid: Solid::block(model.low, model.high), contents: Contents::Trigger });
    }

    // One that had an origin brush is stored round its pivot.
    let origin = keys.get("origin").and_then(numbers).filter(|_| !is_world);
    if let Some(&[x, y, z]) = origin.as_deref() {
        let shift = DAffine3::from_translation([x, y, z].map(f64::from).into());
        for brush in &mut brushes {
            brush.solid.transform(&shift);
        }
    }
    Ok(brushes)
}

fn material_of(contents: i32) -> Option<Material> {
    match contents {
        tree::SOLID => Some(Material::Solid),
        // GoldSrc's currents are water too.
        -3 | -14..=-9 => Some(Material::Water),
        -4 | -5 => Some(Material::Hazard),
        -6 => Some(Material::Sky),
        -8 => Some(Material::Clip),
        _ => None,
    }
}
