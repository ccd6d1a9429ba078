//! Gives some bytes to each reader of users' files, and uses what it makes of them.
//!
//! `cargo test` runs these too, on seeded mutations of `fuzz/seeds`.

use std::path::Path;
use std::sync::LazyLock;

use denizen::{
    Actor, Console, ConsoleScript, Kind, Level, ModelFile, Project, ProjectBuilder, Result, Scenarios, Seed,
    Spawn, World,
};
use tempfile::TempDir;

/// Between the files of an input that has several.
const NEXT_FILE: &[u8] = b"\n=====\n";
/// In metres. A wider level is only read, since its bake would take most of the time.
const WIDEST_BAKED: f32 = 30.0;

/// Its clones share their bakes.
static FLOOR: LazyLock<Level> =
    LazyLock::new(|| Level::builder().block([1.0, -1.0, 1.0], [7.0, 0.0, 7.0]).build().unwrap());

pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn split_into(names: &[&str], mut data: &[u8]) -> TempDir {
    let next = |name| {
        let end = data.windows(NEXT_FILE.len()).position(|mark| mark == NEXT_FILE).unwrap_or(data.len());
        let own = &data[..end];
        data = data.get(end + NEXT_FILE.len()..).unwrap_or_default();
        (name, own)
    };
    folder_with(&names.iter().copied().map(next).collect::<Vec<_>>())
}

fn step(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step();
    }
}

/// One of each of these kinds meets a player.
fn play(builder: ProjectBuilder, kinds: &[&str]) -> Result<()> {
    let mut world = builder.build()?.world(Seed(1))?;
    world.add_actor(Actor::player().at([3.0, 0.0, 3.0]))?;
    for kind in kinds {
        _ = world.spawn(Spawn::of(kind).at([4.0, 0.0, 4.0]));
    }
    step(&mut world, 20);
    Ok(())
}

fn level(names: &[&str], data: &[u8]) -> Result<()> {
    let folder = split_into(names, data);
    let path = folder.path().join(names[0]);
    let level = denizen_import::load_level(&path, &Default::default())?.level;
    let shapes = level.shapes.iter().chain(level.entities.iter().flat_map(|entity| &entity.shapes));
    let is_small = shapes.flat_map(|shape| &shape.vertices).flatten().all(|at| at.abs() < WIDEST_BAKED);
    // Building costs as much as a hundred readings.
    if is_small && data.len().is_multiple_of(8) { play(Project::open(&path)?, &[]) } else { Ok(()) }
}

fn model(names: &[&str], data: &[u8]) -> Result<()> {
    let folder = split_into(names, data);
    let model = ModelFile::read([folder.path().join(names[0])])?.model;
    if !data.len().is_multiple_of(8) {
        return Ok(());
    }
    play(Project::builder(FLOOR.clone()).kind(Kind::new("a").extends("monster").model(model)), &["a"])
}

pub fn map(data: &[u8]) -> Result<()> {
    level(&["a.map"], data)
}

pub fn vmf(data: &[u8]) -> Result<()> {
    level(&["a.vmf", "b.vmf", "c.vmf"], data)
}

pub fn game_files(data: &[u8]) -> Result<()> {
    level(&["a.vmf", "a.vcd", "a.mdl", "a.phy"], data)
}

pub fn bsp(data: &[u8]) -> Result<()> {
    level(&["a.bsp"], data)
}

pub fn obj(data: &[u8]) -> Result<()> {
    level(&["a.obj"], data)
}

/// The content tells `.gltf` from `.glb`.
pub fn gltf(data: &[u8]) -> Result<()> {
    level(&["a.gltf", "a.bin"], data)
}

pub fn gltf_model(data: &[u8]) -> Result<()> {
    model(&["a.gltf", "a.bin"], data)
}

pub fn mdl(data: &[u8]) -> Result<()> {
    model(&["a.mdl", "a01.mdl"], data)
}

pub fn source_mdl(data: &[u8]) -> Result<()> {
    model(&["a.mdl", "a.ani", "b.mdl"], data)
}

pub fn vpk(data: &[u8]) -> Result<()> {
    let folder = split_into(&["a_dir.vpk", "a_000.vpk"], data);
    ModelFile::read([folder.path().join("a_dir.vpk/models/a.mdl")]).map(drop)
}

pub fn qc(data: &[u8]) -> Result<()> {
    model(&["a.qc", "a.smd", "a.qci"], data)
}

/// A height map, and then the rest of its settings. The content tells a PNG from raw samples.
pub fn heights(data: &[u8]) -> Result<()> {
    let folder = split_into(&["a.r16", "settings"], data);
    let settings = std::fs::read(folder.path().join("settings")).unwrap();
    std::fs::write(
        folder.path().join("denizen.toml"),
        [b"[terrain]\nfile = 'a.r16'\n", &settings[..]].concat(),
    )
    .unwrap();
    let builder = Project::open(folder.path())?;
    if data.len() < 2000 && data.len().is_multiple_of(2) { play(builder, &["monster"]) } else { Ok(()) }
}

pub fn table(data: &[u8]) -> Result<()> {
    let folder = split_into(&["spawns/a.csv"], data);
    let rat = Kind::new("rat").var("coins", 0).var("tame", false).var("nest", [0.0; 3]).var("motto", "");
    play(Project::open_on(folder.path(), FLOOR.clone())?.kind(rat), &[])
}

pub fn manifest(data: &[u8]) -> Result<()> {
    let folder = folder_with(&[("denizen.toml", data), ("a.obj", b"v 0 0 0\nv 0 0 2\nv 2 0 2\nf 1 2 3\n")]);
    play(Project::open_on(folder.path(), FLOOR.clone())?, &["monster"])
}

pub fn console(data: &[u8]) -> Result<()> {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        let map = Path::new(env!("CARGO_MANIFEST_DIR"))
            .ancestors()
            .map(|folder| folder.join("fuzz/seeds/map/goldsrc"));
        let text = map.filter_map(|path| std::fs::read(path).ok()).next().unwrap();
        Project::load(folder_with(&[("a.map", &text)]).path()).unwrap()
    });
    let (text, mut world) = (String::from_utf8_lossy(data), PROJECT.world(Seed(1))?);
    let mut console = Console::new(&PROJECT, &mut world)?;
    for line in text.lines() {
        _ = (Console::hint(line), console.complete(&world, line));
        // A crowd is slow, and no fault.
        let is_crowd = |word: &str| word.trim_matches('"').parse().is_ok_and(|count: u32| count > 50);
        if !(line.to_lowercase().contains("add") && line.split([' ', '\t', '#', '"']).any(is_crowd)) {
            _ = console.command(&mut world, line);
        }
        _ = console.update(&mut world);
        step(&mut world, 1);
    }
    ConsoleScript::parse(&text, "script").map(drop)
}

/// As a file of tests if it begins as one, and otherwise of kinds, spawns and scenes, with two modules that it may require.
pub fn luau(data: &[u8]) -> Result<()> {
    if data.starts_with(b"test") {
        let folder = folder_with(&[("tests/a.luau", data), ("a.obj", b"")]);
        return Scenarios::read(folder.path())?.seeds(1).run(&Project::builder(FLOOR.clone())).map(drop);
    }
    let folder = split_into(&["npcs/a.luau", "lib/b.luau", "lib/c.luau"], data);
    play(Project::open_on(folder.path(), FLOOR.clone())?, &["a", "b"])
}
