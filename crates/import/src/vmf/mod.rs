//! `.vmf` files, as Source's Hammer and Hammer++ write them.

mod blocks;
mod connections;
mod cordon;
mod displacement;
mod document;
mod instance;
mod props;
mod skybox;

use std::path::Path;

use denizen_core::Result;
use denizen_core::internal::{Frame, LevelData};

use crate::engine::{self, Dialect};
use crate::report::Report;
use crate::{Facts, Game, GameFiles, filled_text};
use blocks::Block;
use cordon::Cordon;
use document::Reader;
use props::Props;

pub fn load(path: &Path, game: &GameFiles, frame: Frame, report: &Report) -> Result<(LevelData, Facts)> {
    let text = filled_text(path, report)?;
    let root = blocks::parse(&text)?;
    let mut facts = Facts { format: "vmf", game: Game::Source, ..Facts::default() };
    count(&root, &mut facts);

    let cordon = Cordon::of(&root)?;
    let pieces = Reader { file: report.file(), frame, report, cordon: cordon.as_ref() }.pieces(&root)?;
    note_hidden(&facts, &root, report);
    let mut pieces = instance::collapse(pieces, path, game.scope(), frame, report)?;
    if let Some(cordon) = cordon {
        cordon.apply(&mut pieces, report);
    }
    skybox::close_off(&mut pieces);

    let (mut entities, mut props) = (Vec::with_capacity(pieces.len()), Props::new(game, report));
    for mut piece in pieces {
        let (leaves, shapes) = (props.door_leaves(&piece)?, props.shapes(&piece, frame)?);
        piece.brushes.extend(leaves);
        let mut entity =
            engine::place(piece.keys, Some(piece.line), piece.brushes, Dialect::Source, frame, report)?;
        entity.connections = piece.connections;
        entity.shapes.extend(shapes);
        entities.push(entity);
    }
    props.note_unknown_shapes();
    Ok((engine::assemble(entities, Dialect::Source, frame, report)?, facts))
}

/// Hidden objects count too.
fn count(block: &Block, facts: &mut Facts) {
    for inner in &block.blocks {
        match inner.name.to_ascii_lowercase().as_str() {
            "entity" => facts.count_entity(&inner.get("classname").unwrap_or_default().to_lowercase()),
            "solid" => facts.brushes += 1,
            "side" => facts.faces += 1,
            "dispinfo" => facts.displacements += 1,
            "connections" => facts.io_connections += inner.pairs.len(),
            _ => {}
        }
        count(inner, facts);
    }
}

fn note_hidden(facts: &Facts, root: &Block, report: &Report) {
    let entities = facts.entities.saturating_sub(root.all("entity").count());
    let shown: usize =
        root.all("world").chain(root.all("entity")).map(|owner| owner.all("solid").count()).sum();
    let brushes = facts.brushes - shown;
    if entities + brushes > 0 {
        report.note(None, format!("hidden objects are left out (entities: {entities}, brushes: {brushes})"));
    }
}
