//! Other people's glTF characters, through Bevy's own loader. `DENIZEN_CORPUS` names their folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle};
use bevy_gltf::{Gltf, GltfPlugin};
use bevy_world_serialization::{WorldAssetRoot, WorldSerializationPlugin};
use denizen::{Clip, Kind, ModelFile};

use crate::support::*;

#[expect(clippy::explicit_write, reason = "the test harness would swallow `eprintln!`")]
fn models() -> Option<PathBuf> {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let root = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from);
    if !root.is_dir() {
        writeln!(std::io::stderr(), "skipped glTF characters: no corpus at {}", root.display()).unwrap();
    }
    root.join("gltf").canonicalize().ok()
}

fn add_gltf(app: &mut App) {
    let images = bevy_image::ImagePlugin::default();
    app.add_plugins((images, bevy_mesh::MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()));
}

/// As the manual says to.
fn dress(game: &mut Game, npc: Entity, file: &'static str) {
    let handle: Handle<Gltf> = game.app.world().resource::<AssetServer>().load(file);
    wait_for(game, |game| {
        let state = game.app.world().resource::<AssetServer>().recursive_dependency_load_state(&handle);
        assert!(!state.is_failed(), "{state:?}");
        state.is_loaded()
    });
    let gltf = game.app.world().resource::<Assets<Gltf>>().get(&handle).unwrap();
    let (scene, clips) = (gltf.scenes[0].clone(), gltf.named_animations.clone());
    let animations = NpcAnimations::from_clips(clips, &mut game.app.world_mut().resource_mut());
    game.insert(npc, animations);
    game.spawn((WorldAssetRoot(scene), Transform::IDENTITY.looking_to(Vec3::Z, Vec3::Y), ChildOf(npc)));
    game.pass(0.5);
}

#[test]
fn bevy_draws_a_limb_where_denizen_has_it_through_a_fight() {
    let Some(folder) = models() else { return };
    let characters = [
        ("Knight.glb", "hand.r", "1H_Melee_Attack_Chop"),
        ("Skeleton.glb", "R.DownLeg.001", "Skeleton_Attack"),
    ];
    for (file, bone, attack) in characters {
        let model = ModelFile::read([folder.join(file)]).unwrap().model;
        let fighter = Kind::new("fighter").extends("monster").sight_cone(360.0).speed(3.0).health(50.0);
        let blow = Clip::named(attack).activity("melee_attack1");
        let project =
            field().kind(fighter.model(model).clip(blow).attachment("limb", bone, [0.0; 3])).build().unwrap();
        let assets = AssetPlugin { file_path: folder.display().to_string(), ..Default::default() };
        let mut game = Game::with_more(DenizenPlugin::default(), assets, add_gltf);
        game.insert(game.home, (DenizenWorld::new(&project, Seed(7)).unwrap(), ManualStep));
        let (npc, id) = game.npc("fighter", -6.0, -3.0);
        dress(&mut game, npc, file);
        let limb =
            game.all::<Name>().into_iter().find(|&part| game.get::<Name>(part).as_str() == bone).unwrap();
        game.player(4.0, 4.0);
        let mut clips = std::collections::BTreeSet::new();
        for tick in 0..400 {
            if tick == 300 {
                game.world().damage(id, 50.0, None).unwrap();
            }
            game.world().step();
            game.app.update();
            if let NpcPose { clip: Some(clip), fading: None, .. } = game.get::<NpcPose>(npc).clone() {
                let wanted = game.world().npc(id).unwrap().attachment("limb").unwrap();
                assert_near(game.position(limb), wanted, 0.05);
                clips.insert(clip.name);
            }
        }
        for wanted in ["Running", "Attack", "Death"] {
            assert!(clips.iter().any(|name| name.contains(wanted)), "{file}: {clips:?}");
        }
    }
}
