//! Projects as assets, and hot reload.

use std::path::Path;

use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle, LoadState};
use denizen::{Kind, Value};
use tempfile::TempDir;

use crate::support::*;

const FLOOR: &str = "v -8 0 -8\nv -8 0 8\nv 8 0 8\nv 8 0 -8\nf 1 2 3 4\n";

fn loading(root: &Path, path: &'static str, plugin: DenizenPlugin) -> Game {
    let mut game =
        Game::with(plugin, AssetPlugin { file_path: root.display().to_string(), ..Default::default() });
    let project = game.app.world().resource::<AssetServer>().load(path);
    game.insert(game.home, WorldSource::new(project, Seed(7)));
    game
}

fn is_running(game: &mut Game) -> bool {
    game.has::<DenizenWorld>(game.home)
}

fn load_error(game: &mut Game) -> String {
    let state = |game: &Game| {
        game.app.world().resource::<AssetServer>().load_state(game.get::<WorldSource>(game.home).project())
    };
    wait_for(game, |game| state(game).is_failed());
    let LoadState::Failed(error) = state(game) else { unreachable!() };
    error.to_string()
}

fn yard(rat: &str) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(root.path().join("yard/npcs")).unwrap();
    write(&root, "denizen.toml", "level = \"floor.obj\"\n");
    write(&root, "floor.obj", FLOOR);
    write(&root, "npcs/rat.luau", rat);
    root
}

fn write(root: &TempDir, file: &str, text: &str) {
    std::fs::write(root.path().join("yard").join(file), text).unwrap();
}

#[test]
fn the_outpost_loads_as_an_asset_and_a_waiting_player_is_bitten() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let mut game = loading(&examples, "outpost/denizen.toml", DenizenPlugin::default());
    let player = game.add(DenizenActor(Actor::player()), 0.0, 6.5);
    wait_for(&mut game, is_running);
    game.until(5.0, |game| game.get::<Vitals>(player).health < 100.0);
    let npcs = game.all::<NpcKind>();
    assert_eq!(npcs.len(), 10);
    let melon = *npcs.iter().find(|&&npc| game.get::<Name>(npc).as_str() == "melon_yard").unwrap();
    assert_near(game.position(melon), [0.0, 0.0, 6.5], 1.5);
    assert!(
        game.count(melon, |kind| matches!(kind, EventKind::Sound { sound, .. } if &**sound == "melon.bite"))
            > 0
    );
}

#[test]
fn an_edit_reaches_running_worlds_and_a_mistake_does_not() {
    let root = yard("return npc 'rat' { health = 10, vars = { cheese = 0 } }");
    let plugin = DenizenPlugin::default().hot_reload(true).configure(|path, builder| {
        assert_eq!(path, "yard/denizen.toml");
        Ok(builder.kind(Kind::new("from_rust")))
    });
    let mut game = loading(root.path(), "yard/denizen.toml", plugin);
    let other = game.spawn(game.get::<WorldSource>(game.home).clone());
    wait_for(&mut game, is_running);
    let ((rat, id), (from_rust, _)) = (game.npc("rat", 0.0, 0.0), game.npc("from_rust", 3.0, 0.0));
    game.world().set_var(id, "cheese", 2).unwrap();

    write(&root, "npcs/rat.luau", "return npc 'rat' {\n helth = 250 }");
    assert!(load_error(&mut game).contains("rat.luau"));
    let tick = game.world().tick();
    game.pass(0.1);
    assert!(game.world().tick() > tick && game.heard::<WorldReloaded>().is_empty());

    write(&root, "npcs/rat.luau", "return npc 'rat' { health = 250, vars = { cheese = 0 } }");
    wait_for(&mut game, |game| game.heard::<WorldReloaded>().len() == 2);
    assert_eq!((game.get::<Vitals>(rat).full_health, game.exists(from_rust)), (250.0, true));
    assert_eq!(game.world().npc(id).unwrap().var("cheese"), Ok(&Value::Number(2.0)));

    write(&root, "npcs/cat.luau", "return npc 'cat' {}");
    wait_for(&mut game, |game| game.get::<DenizenWorld>(other).project().kinds().any(|kind| kind == "cat"));

    std::fs::remove_file(root.path().join("yard/npcs/rat.luau")).unwrap();
    wait_for(&mut game, |game| !game.exists(rat));
    assert!(game.heard::<WorldReloaded>().iter().any(|reload| !reload.problems.is_empty()));
}

#[test]
fn a_project_that_failed_to_load_comes_in_once_it_is_mended() {
    let root = yard("return npc 'rat' {");
    let mut game = loading(root.path(), "yard/denizen.toml", DenizenPlugin::default().hot_reload(true));
    let rat = game.add(SpawnNpc(Spawn::of("rat")), 0.0, 0.0);
    assert!(load_error(&mut game).contains("rat.luau:1"));
    write(&root, "npcs/rat.luau", "return npc 'rat' {}");
    wait_for(&mut game, |game| game.has::<NpcKind>(rat));
}

#[test]
fn a_level_on_its_own_is_a_project_and_a_missing_one_is_an_error() {
    let root = yard("");
    let mut game = loading(root.path(), "yard/floor.obj", DenizenPlugin::default());
    wait_for(&mut game, is_running);
    assert_eq!(game.world().level().bounds(), Some([[-8.0, 0.0, -8.0], [8.0, 0.0, 8.0]]));
    assert!(
        load_error(&mut loading(root.path(), "yard/none.map", DenizenPlugin::default())).contains("none.map")
    );
}

fn add_asset(game: &mut Game, project: &Project) -> Handle<ProjectAsset> {
    game.app.world_mut().resource_mut::<Assets<ProjectAsset>>().add(project.clone())
}

#[test]
fn a_reload_may_change_the_tick_rate_and_another_source_starts_afresh() {
    let mut game = Game::with(DenizenPlugin::default(), AssetPlugin::default());
    let project = add_asset(&mut game, &FIELD);
    game.insert(game.home, WorldSource::new(project.clone(), Seed(7)));
    let ((npc, _), (player, _)) = (game.npc("dummy", 0.0, 0.0), game.player(3.0, 0.0));
    let faster = field().tick_rate(60).build().unwrap();
    game.app.world_mut().resource_mut::<Assets<ProjectAsset>>().insert(&project, faster.into()).unwrap();
    game.pass(0.2);
    assert_eq!((game.failures(), game.exists(npc), game.world().tick_rate()), (vec![], true, 60));

    game.insert(game.home, WorldSource::new(project, Seed(8)));
    game.app.update();
    assert_eq!(
        (game.world().tick_rate(), game.exists(npc), game.has::<Inhabitant>(player)),
        (60, false, true)
    );
}

#[test]
fn a_project_loads_from_a_source_that_is_not_the_disk() {
    let mut game = Game::with(DenizenPlugin::default(), AssetPlugin::default());
    let registry = game.app.world().resource::<bevy_asset::io::embedded::EmbeddedAssetRegistry>();
    for (file, text) in [
        ("yard/denizen.toml", "level = \"../art/floor.obj\""),
        ("art/floor.obj", FLOOR),
        ("yard/lib/sizes.luau", "return { rat = 12 }"),
        ("yard/npcs/rat.luau", "return npc 'rat' { health = require('lib/sizes').rat }"),
        ("yard/spawns/rats.csv", "kind,x,y,z\nrat,1,0,1"),
    ] {
        registry.insert_asset(file.into(), Path::new(file), text.as_bytes());
    }
    let project = game.app.world().resource::<AssetServer>().load("embedded://yard/denizen.toml");
    game.insert(game.home, WorldSource::new(project, Seed(7)));
    wait_for(&mut game, is_running);
    assert_eq!(game.world().npcs().map(|npc| npc.health()).collect::<Vec<_>>(), [12.0]);
}
