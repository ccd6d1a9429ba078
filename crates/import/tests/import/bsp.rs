use denizen_core::ErrorKind;
use denizen_core::internal::{DoorMotion, Material};
use denizen_import::Game;

use crate::support::bsp::*;
use crate::support::map::entity;
use crate::support::*;

fn small() -> Compiled {
    let door = entity("func_door", "model=*1, angle=-1", "");
    Compiled::new(GOLDSRC, &[door], &[&[FLOOR], &[([0, 0, 0], [8, 64, 96], SOLID)]])
}

#[test]
fn leaves_become_filled_shapes_in_every_version() {
    let world = [
        FLOOR,
        ([0, 0, 0], [64, 64, 64], SOLID),
        ([-200, 0, 0], [-100, 100, 32], WATER),
        ([-200, -200, 0], [-100, -100, 32], LAVA),
        ([100, -200, 0], [200, -100, 32], SKY),
        ([150, 150, 0], [166, 200, 128], CLIP),
    ];
    for (version, game, feet) in
        [(QUAKE, Game::Quake, 0.0), (BSP2, Game::Quake, 0.0), (GOLDSRC, Game::GoldSrc, 24.0)]
    {
        let zombie = entity("monster_zombie", "origin=0 -64 24", "");
        let imported = load("a.bsp", Compiled::new(version, &[zombie], &[&world]).bytes());
        assert_eq!((imported.facts.game, imported.facts.entities, imported.facts.npcs), (game, 1, 1));
        assert_at(&imported, first(&imported, "monster_zombie").position, [0.0, -64.0, feet]);

        let shapes = &imported.level.shapes;
        let at = |x, y| material_at(&imported, shapes, [x, y, 15.0]);
        use Material::*;
        let found = [at(31.0, 31.0), at(-150.0, 50.0), at(-150.0, -150.0), at(150.0, -150.0), at(80.0, 80.0)];
        assert_eq!(found, [Some(Solid), Some(Water), Some(Hazard), Some(Sky), None]);
        assert!(shapes.iter().all(|shape| shape.convex && volume(shape) > 0.0));

        let clips: Vec<_> = shapes.iter().filter(|shape| shape.material == Clip).cloned().collect();
        assert_fills(&imported, &clips, [150.05, 150.05, 0.0], [165.95, 199.95, 127.95]);
    }
}

#[test]
fn brush_models_are_their_entities_shapes() {
    let entities = [
        entity("func_door_rotating", "model=*1, origin=100 100 48", ""),
        entity("trigger_once", "model=*2", ""),
        entity("func_wall", "model=*3", ""),
        entity("func_plat", "model=*4, height=64", ""),
    ];
    let models: [&[Block]; 5] = [
        &[FLOOR],
        &[([0, -4, -48], [64, 4, 48], SOLID)],
        &[([-64, -64, 0], [-32, -32, 64], SOLID)],
        &[([0, -128, 0], [32, -96, 64], CLIP)],
        &[([-200, 100, 56], [-100, 200, 64], SOLID)],
    ];
    let imported = load("a.bsp", Compiled::new(GOLDSRC, &entities, &models).bytes());
    let swinging = first(&imported, "func_door_rotating");
    assert_fills(&imported, &swinging.shapes, [100.0, 96.0, 0.0], [164.0, 104.0, 96.0]);
    let DoorMotion::Swing { pivot, .. } = door(swinging).motion else { panic!("it does not swing") };
    assert_at(&imported, pivot, [100.0, 100.0, 48.0]);
    assert_fills(
        &imported,
        &first(&imported, "trigger_once").shapes,
        [-64.0, -64.0, 0.0],
        [-32.0, -32.0, 64.0],
    );
    assert_eq!(material_at(&imported, &imported.level.shapes, [15.0, -110.0, 30.0]), Some(Material::Clip));
    assert_at(&imported, platform(first(&imported, "func_plat")).stops[0], [0.0, 0.0, -64.0]);
}

#[test]
fn the_entity_text_may_be_untidy_or_in_another_place() {
    let mut file = small();
    file.lumps[0] =
        b"{\n\"classname\" \"worldspawn\"\n\"message\" \"caf\xE9\nby night\"\n}\n\0\xFF{junk".to_vec();
    file.lumps.swap(0, PLANES);
    assert_eq!(
        first(&warned("a.bsp", file.bytes(), "windows-1252"), "worldspawn").key("message"),
        Some("café\\nby night")
    );

    file.lumps[PLANES] = b"{\n\"classname\" \"worldspawn\"\n".to_vec();
    assert_eq!(
        refused("a.bsp", file.bytes(), "in line 2 of its list of entities: the file is cut short").line(),
        None
    );
}

#[test]
fn other_games_files_are_named() {
    refused("a.bsp", b"VBSP\x14\0\0\0", "use the .vmf");
    refused("a.bsp", b"IBSP\x26\0\0\0", "Quake II");
    refused("a.bsp", b"\x1C\0\0\0\0\0\0\0", "no known version");
}

#[test]
fn a_cut_file_says_so() {
    let whole = small().bytes();
    for length in 2..whole.len() {
        refused("cut.bsp", &whole[..length], "cut short");
    }
}

#[test]
fn damage_is_named() {
    let damaged = |lump: usize, at: usize, bytes: &[u8], words: &str| {
        let mut file = small();
        file.lumps[lump][at..at + bytes.len()].copy_from_slice(bytes);
        assert_eq!(refused("a.bsp", file.bytes(), words).kind(), ErrorKind::Format);
    };
    damaged(NODES, 6, &[5, 0], "leads back to itself");
    damaged(9, 6, &[5, 0], "leads back to itself");
    damaged(NODES, 0, &[99, 0], "number 99 of its 24 planes");
    damaged(NODES, 6, &(-100_i16).to_le_bytes(), "number 99 of its 6 leaves");
    damaged(PLANES, 0, &f32::NAN.to_le_bytes(), "plane 0 has no direction");
    let lost = Compiled::new(QUAKE, &[entity("func_wall", "model=*7", "")], &[&[FLOOR]]);
    refused("a.bsp", lost.bytes(), "func_wall is model *7");
}

#[test]
fn no_damaged_byte_brings_a_panic() {
    let whole = small().bytes();
    let mut refusals = 0;
    for (index, byte) in (0..whole.len()).flat_map(|index| [(index, 0xFF), (index, 0x01)]) {
        let mut bytes = whole.clone();
        bytes[index] = byte;
        refusals += usize::from(try_load("a.bsp", bytes).is_err());
    }
    assert!(refusals > 100);
}
