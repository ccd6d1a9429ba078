//! glTF 2.0 levels, as `.gltf` or `.glb`. A node whose `extras` have a `classname` is an entity.

mod accessor;
mod buffers;
mod container;
mod mesh;
mod meshopt;
pub mod model;
mod scene;
mod schema;
mod transform;

use std::path::Path;

use denizen_core::internal::{Frame, LevelData, QUAKE, Role};
use denizen_core::{Error, Result};
use glam::Vec3;

use crate::entity::{Bestiary, EntityLookup};
use crate::report::Report;
use crate::wiring::Walls;
use crate::{Facts, HUMAN, Scope, file};
use accessor::Source;
use buffers::Buffers;
use scene::Scene;

/// For the file, and again for all its buffers together with what is unpacked from them.
const MAX_BYTES: u64 = 256 << 20;

pub fn load(path: &Path, scope: &Scope, frame: Frame, report: &Report) -> Result<(LevelData, Facts)> {
    let bytes = file::read_bytes(path, MAX_BYTES)?;
    let (document, chunk) = container::open(&bytes, report)?;
    let buffers = Buffers::load(&document, chunk.as_deref(), path.parent().unwrap_or(path), scope)?;
    let source = Source { document: &document, buffers };
    let Scene { mut shapes, mut entities, facts, .. } = Scene::read(&source, frame, report)?;

    for entity in &mut entities {
        let own = std::mem::take(&mut entity.shapes);
        entity
            .enclose(own.iter().flat_map(|shape| &shape.vertices).map(|&at| Vec3::from(frame.to_editor(at))));
        entity.shapes = own;
    }
    // Creatures keep their size in metres, whatever the file's scale.
    let lookup =
        EntityLookup::new(&entities, Bestiary::goldsrc(QUAKE.metres_per_unit()).with_usual_body(HUMAN));
    let mut roles: Vec<Role> = entities.iter().map(|entity| lookup.role_of(entity)).collect();
    let walls = Walls::new(&entities);
    for (entity, role) in entities.iter_mut().zip(&mut roles) {
        if entity.class.starts_with("func_") && !entity.shapes.is_empty() {
            *role = walls.settle(entity, &mut shapes);
        }
    }
    let entities =
        entities.into_iter().zip(roles).map(|(entity, role)| entity.finish(role)).collect::<Result<_>>()?;
    Ok((LevelData::new(report.file().to_owned(), frame, HUMAN, shapes, entities), facts))
}

/// Names the part of the document at fault, since a line number would seldom help.
fn within(part: &str, error: &Error) -> Error {
    Error::new(error.kind(), format!("{part}: {}", error.message()))
}
