//! `.map` files, as TrenchBroom, J.A.C.K. and Hammer 3 write them.

mod flags;
mod layers;
pub mod parse;

use denizen_core::Result;
use denizen_core::internal::{Frame, LevelData};

use crate::convex::{Plane, Solid};
use crate::engine::{self, Brush, Clues, Contents, Dialect, WELD_DISTANCE};
use crate::report::{Report, excerpt};
use crate::{Facts, malformed};
use flags::FaceFlags;
use parse::{MapBrush, MapFile};

/// Games that share the format, as editors name them, but whose entities are not known.
const OTHER_GAMES: [&str; 9] = [
    "quake 2",
    "quake 3",
    "quake ii",
    "hexen",
    "heretic",
    "daikatana",
    "kingpin",
    "quetoo",
    "digital paintball",
];

pub fn load(text: &str, frame: Frame, report: &Report) -> Result<(LevelData, Facts)> {
    let map = parse::parse(text)?;
    let Some(world) = map.entities.iter().find(|entity| entity.keys.class() == "worldspawn") else {
        return Err(malformed("the map has no `worldspawn` entity").at_line(1));
    };
    let dialect = match Dialect::stated(&world.keys).map_err(|error| error.at_line(world.line))? {
        Some(dialect) => dialect,
        None => guess_dialect(text, &map, report),
    };
    let facts = Facts { game: dialect.game(), ..count(&map) };

    let omitted = layers::omitted(&map.entities);
    let mut entities = Vec::new();
    for (written, _) in map.entities.into_iter().zip(omitted).filter(|&(_, omitted)| !omitted) {
        let brushes = written.brushes.iter().filter_map(|brush| build_brush(brush, dialect, frame, report));
        entities.push(engine::place(
            written.keys,
            Some(written.line),
            brushes.collect(),
            dialect,
            frame,
            report,
        )?);
    }
    Ok((engine::assemble(entities, dialect, frame, report)?, facts))
}

fn count(map: &MapFile) -> Facts {
    let format = if map.valve_220 { "map (Valve 220)" } else { "map (standard)" };
    let mut facts = Facts { format, ..Facts::default() };
    for entity in &map.entities {
        facts.count_entity(&entity.keys.class());
        facts.brushes += entity.brushes.len();
        facts.faces += entity.brushes.iter().map(|brush| brush.faces.len()).sum::<usize>();
    }
    facts
}

/// The game in the comments with which an editor heads the file.
fn named_game(text: &str) -> Option<&str> {
    let mut heading = text.lines().map(str::trim).take_while(|line| !line.starts_with('{'));
    heading.find_map(|line| {
        let (label, game) = line.split_once(':')?;
        label.eq_ignore_ascii_case("// Game").then(|| game.trim())
    })
}

fn other_game<'a>(named: Option<&'a str>, map: &MapFile) -> Option<&'a str> {
    let is_other = |game: &&str| OTHER_GAMES.iter().any(|other| game.to_lowercase().starts_with(other));
    let mut faces = map.entities.iter().flat_map(|entity| &entity.brushes).flat_map(|brush| &brush.faces);
    if named.is_none() && faces.any(|face| face.flags != FaceFlags::default()) {
        return Some("Quake II or a later game");
    }
    named.filter(is_other)
}

fn guess_dialect(text: &str, map: &MapFile, report: &Report) -> Dialect {
    let named = named_game(text);
    if let Some(game) = other_game(named, map) {
        let outcome =
            "its entities are read as Quake's, and contents that only a texture's file gives are not known";
        report.warn(None, format!("the map is for {}: {outcome}", excerpt(game)));
        return Dialect::Quake;
    }
    let mut clues = Clues::default();
    if let Some(game) = named {
        clues.add_game(game);
    }
    for entity in &map.entities {
        clues.add_entity(&entity.keys);
        for face in entity.brushes.iter().flat_map(|brush| &brush.faces) {
            clues.add_texture(face.texture);
        }
    }
    clues.verdict().unwrap_or_else(|| {
        // Both games use both formats, so this is only a last resort.
        let (dialect, name) =
            if map.valve_220 { (Dialect::GoldSrc, "GoldSrc") } else { (Dialect::Quake, "Quake") };
        let fix = "set `denizen_game` on worldspawn to `quake` or `goldsrc`";
        report.note(None, format!("nothing shows which game the map is for, so it is read as {name}; {fix}"));
        dialect
    })
}

fn build_brush(brush: &MapBrush, dialect: Dialect, frame: Frame, report: &Report) -> Option<Brush> {
    // Map compilers too skip a face whose points are in line.
    let planes: Vec<Plane> = brush.faces.iter().filter_map(|face| Plane::through(face.points)).collect();
    let solid = Solid::from_planes(&planes, WELD_DISTANCE, frame)
        .inspect_err(|flaw| report.warn(Some(brush.line), format!("this brush {flaw}, and is left out")))
        .ok()?;
    let flags = FaceFlags::of_brush(brush.faces.iter().map(|face| face.flags));
    if flags.is_ladder() {
        report.note(
            Some(brush.line),
            "this brush is flagged as a ladder, which is not read; add a `denizen_link`",
        );
    }
    let by_name = || Contents::of(brush.faces.iter().map(|face| face.texture), dialect);
    Some(Brush { solid, contents: flags.contents().unwrap_or_else(by_name) })
}
