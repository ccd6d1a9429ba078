//! What the entity definitions offer is placed in a map as an editor would, and has to make a difference.

use std::sync::Arc;

use denizen_core::internal::{Blueprint, LevelData, LevelInternals, Recipe, SpawnSource, WorldInternals};
use denizen_core::{Kind, Level, Result, Seed, World};
use denizen_import::Imported;
use denizen_import::fgd::{self, Editor, Fgd, Offer};
use denizen_import::table::PlacedSpawns;

use crate::support::{map, try_load, vmf};

type Keys = Vec<(String, String)>;

pub fn orc() -> Kind {
    let kind = Kind::new("orc").extends("mob").classname("monster_orc").squads(true).stat("rage", 1.0);
    let kind = kind.var("coins", 2.5).var("is_boss", false).var("motto", "for the camp").var("weight", 90);
    kind.var("post", [2.54, 0.0, -1.27]).on("roar", |_| Ok(()))
}

pub fn blueprint(level: LevelData, kind: Kind) -> Result<Blueprint> {
    let mut recipe = Recipe { kinds: vec![kind], ..Recipe::new(Level::from_data(level)?) };
    recipe.game_events.push(denizen_core::GameEvent::new("night"));
    recipe.spawns.sources.push(Arc::new(PlacedSpawns));
    Blueprint::new(recipe, &())
}

/// All that a source says, but not where it was written.
pub fn spawns_in(source: &dyn SpawnSource, blueprint: &Blueprint) -> Vec<String> {
    let (entries, pools) = source.read(blueprint.spawn_rules()).unwrap();
    let all =
        entries.iter().map(|entry| format!("{entry:?}")).chain(pools.iter().map(|pool| format!("{pool:?}")));
    all.map(|text| text.split("written:").next().unwrap().to_owned()).collect()
}

fn definitions(kind: Kind, game: &str, editor: Editor, model: Option<&str>) -> Fgd {
    let level = try_load("a.map", map::level(game, "", &[])).unwrap().level;
    let blueprint = blueprint(level.clone(), kind.clone()).unwrap();
    let kind = blueprint.outline(kind.name()).unwrap();
    fgd::write(&level, &[Offer { kind, is_stock: false, model: model.map(str::to_owned) }], editor)
}

#[derive(Default)]
struct Class {
    name: String,
    is_solid: bool,
    defaults: Keys,
    /// A key with another value than its default: one for each choice and each flag.
    changes: Keys,
    inputs: Vec<String>,
    outputs: Vec<String>,
}

fn parse(text: &str) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    for line in text.lines().skip(1).map(str::trim).filter(|line| !["", "[", "]"].contains(line)) {
        let fields: Vec<&str> =
            line.trim_end_matches(" =").split(" :").map(|field| field.trim().trim_matches('"')).collect();
        if let Some((_, name)) = fields[0].split_once(" = ") {
            classes.push(Class {
                name: name.into(),
                is_solid: line.starts_with("@Solid"),
                ..Class::default()
            });
            continue;
        }
        let class = classes.last_mut().unwrap();
        let Some((name, sort)) = fields[0].split_once('(') else {
            let (key, default) = class.defaults.last_mut().unwrap();
            if key == "spawnflags" {
                class.changes.push((key.clone(), fields[0].into()));
                *default = if fields[2] == "1" { fields[0].into() } else { default.clone() };
            } else if fields[0] != default {
                class.changes.push((key.clone(), fields[0].into()));
            }
            continue;
        };
        match name.split_once(' ') {
            Some(("input", input)) => class.inputs.push(input.into()),
            Some((_, output)) => class.outputs.push(output.into()),
            None => {
                class.defaults.push((
                    name.into(),
                    if sort == "flags)" { "0" } else { fields.get(2).unwrap_or(&"") }.into(),
                ));
                let is_listed = ["flags)", "choices)"].contains(&sort);
                class.changes.extend((!is_listed).then(|| (name.into(), sample(name).into())));
            }
        }
    }
    classes
}

fn sample(key: &str) -> &'static str {
    match key {
        "angles" | "move" | "post" | "waypoints" => "0 45 0",
        "two_way" => "1",
        "faction" => "player",
        "default_state" => "idle",
        "on_spawn" => "roar",
        "game_event" => "night",
        "formation_leader" => "chief",
        "pool" | "parent" | "linked_to" => "den",
        "target" | "TemplateName" => "second",
        _ if key.starts_with("On") || key.starts_with("Out") => "first,Use,,0,-1",
        _ if key.starts_with("Template") => "second",
        _ => "7",
    }
}

/// What a mapper would have to fill in for this key to count.
fn needs(class: &str, key: &str) -> &'static str {
    match (class, key) {
        ("denizen_spawn", "object") => "",
        ("denizen_spawn", "kind") => "kind=mob",
        ("denizen_spawn", _) => "kind=orc",
        ("denizen_platform", "move") => "move=0 0 64",
        ("denizen_platform", _) => "rise=64",
        ("denizen_area", _) => "area=mud",
        ("denizen_spot", "up_to") => "tags=seat, seconds=1",
        ("denizen_spot", _) => "tags=seat",
        ("denizen_link" | "trigger_look" | "trigger_teleport" | "point_teleport", _) => "target=first",
        ("logic_timer", "LowerRandomBound" | "UpperRandomBound") => "UseRandomTime=1",
        ("logic_auto", "spawnflags") => "OnMapSpawn=first,Use,,0,-1",
        ("logic_timer", _) => "RefireTime=2",
        ("npc_maker", _) => "NPCType=orc",
        ("npc_template_maker", "Radius") => "TemplateName=first, spawnflags=256",
        ("npc_template_maker", _) => "TemplateName=first",
        ("env_entity_maker", _) => "EntityTemplate=first",
        ("ai_relationship", _) => "subject=a, target=b",
        ("scripted_sentence", _) => "sentence=hello, entity=a",
        ("ai_goal_follow" | "ai_goal_standoff" | "ai_goal_lead" | "ai_goal_assault", _) => {
            "actor=a, goal=b, rallypoint=b"
        }
        ("info_hint", _) => "hintactivity=sit",
        ("monster_orc", "wakeradius" | "wakesquad") => "sleepstate=2",
        _ => "",
    }
}

/// The entity comes last, after some others for it to name.
fn placed(class: &Class, keys: &Keys, format: &str) -> Imported {
    let keys: Vec<String> = keys.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let keys = format!("{}{}", if class.is_solid { "" } else { "origin=0 0 32, " }, keys.join(", "));
    let others = [
        ("path_corner", "targetname=first, origin=64 0 0"),
        ("path_corner", "targetname=second, origin=64 64 0"),
        ("denizen_pool", "targetname=den, origin=0 0 0"),
        ("denizen_spawn", "targetname=chief, kind=orc, origin=0 64 32"),
        ("monster_orc", "origin=-64 0 32, target=it"),
    ];
    let (low, high) = ([0, 0, 0], [16, 64, 96]);
    let text = if format == "vmf" {
        let own = vmf::entity(
            &class.name,
            &keys,
            &if class.is_solid { vmf::solid(low, high, "wood") } else { String::new() },
        );
        vmf::level("", &[others.map(|(class, keys)| vmf::entity(class, keys, "")).concat(), own])
    } else {
        let own = map::entity(
            &class.name,
            &keys,
            &if class.is_solid { map::brush(low, high, "wood") } else { String::new() },
        );
        map::level(format, "", &[others.map(|(class, keys)| map::entity(class, keys, "")).concat(), own])
    };
    try_load(if format == "vmf" { "a.vmf" } else { "a.map" }, text).unwrap()
}

fn as_loaded(level: &LevelData) -> Vec<String> {
    let facts = level
        .entities
        .iter()
        .map(|entity| (&entity.name, entity.yaw, &entity.role, &entity.logic, entity.connections.len()));
    facts.map(|facts| format!("{facts:?}")).collect()
}

fn as_run(level: &LevelData) -> Option<(Vec<String>, u64)> {
    let blueprint = Arc::new(blueprint(level.clone(), orc()).ok()?);
    Some((spawns_in(&PlacedSpawns, &blueprint), World::new(blueprint, Seed(1)).unwrap().state_hash()))
}

fn check_round_trip(editor: Editor, format: &str) {
    let game = if format == "vmf" { "goldsrc" } else { format };
    let (mut unread, mut tried) = (Vec::new(), 0);
    let classes = parse(&definitions(orc(), game, editor, None).text);
    for class in classes.iter().filter(|class| class.name != "worldspawn") {
        for (key, value) in &class.changes {
            let needed = needs(&class.name, key).split(", ").filter_map(|pair| pair.split_once('='));
            let needed = [("targetname", "it")]
                .into_iter()
                .chain(needed)
                .map(|(key, value)| (key.into(), value.into()));
            let usual: Keys = class.defaults.iter().cloned().chain(needed).collect();
            let flags = |(_, flags): &(String, String)| flags.parse::<u32>().unwrap();
            let value = match usual.iter().rfind(|known| known.0 == "spawnflags" && key == "spawnflags") {
                Some(known) => (flags(known) ^ value.parse::<u32>().unwrap()).to_string(),
                None => value.clone(),
            };
            let changed = [usual.clone(), vec![(key.clone(), value.clone())]].concat();
            let [before, after] = [usual, changed].map(|keys| placed(class, &keys, format));
            assert_eq!(after.problems, [], "{} {key}", class.name);
            let counts = as_loaded(&before.level) != as_loaded(&after.level)
                || as_run(&after.level).is_some_and(|after| Some(after) != as_run(&before.level));
            unread.extend((!counts).then(|| format!("{} {key} {value}", class.name)));
            let mut entity = after.level.entities.last().unwrap().clone();
            if key == "targetname" {
                entity = Level::from_data(after.level).unwrap().data().entities.last().unwrap().clone();
                let (device, is_common) = (&entity.logic.device, |output: &str| output.starts_with("OnUser"));
                assert!(class.inputs.iter().all(|input| device.accepts(input)), "{}", class.name);
                assert!(
                    class
                        .outputs
                        .iter()
                        .all(|output| is_common(output) || device.outputs().contains(&&**output)),
                    "{}",
                    class.name
                );
            }
            assert_eq!(entity.class, class.name);
            tried += 1;
        }
    }
    assert!(unread.is_empty() && tried > 350, "of {tried}, these made no difference: {unread:#?}");
}

#[test]
fn every_key_for_hammer_is_read_from_a_vmf() {
    check_round_trip(Editor::Hammer, "vmf");
}

#[test]
fn every_key_for_jack_is_read_from_a_goldsrc_map() {
    check_round_trip(Editor::Jack, "goldsrc");
}

#[test]
fn every_key_for_trenchbroom_is_read_from_a_quake_map() {
    check_round_trip(Editor::TrenchBroom, "quake");
}

#[test]
fn a_kind_has_its_hull_model_and_first_values() {
    let kind = || orc().radius(0.508).height(2.54);
    let hammer = definitions(kind(), "goldsrc", Editor::Hammer, Some("models/orc.mdl")).text;
    let wanted = [
        "size(-20 -20 0, 20 20 100) color(230 70 60) studio(\"models/orc.mdl\") = monster_orc",
        "coins(float) : \"coins\" : \"2.5\"",
        "post(vector) : \"post\" : \"100 50 0\"",
        "var_weight(float) : \"weight\" : \"90\"",
        "input roar(string)",
        "output OnScriptEvent08(void)",
    ];
    wanted.iter().for_each(|line| assert!(hammer.contains(line), "{line}"));
    let broom = definitions(kind(), "quake", Editor::TrenchBroom, Some("orc.glb"));
    assert!(
        broom.text.contains("size(-20 -20 -24, 20 20 76)")
            && broom.text.contains("\"path\": \"orc.glb\", \"scale\": 39.370")
    );
    assert!(!broom.text.contains("    input ") && !broom.text.contains("    output "));
    let config: serde_json::Value = serde_json::from_str(&broom.game_config.unwrap()).unwrap();
    assert_eq!(config["entities"]["definitions"][0], "denizen.fgd");
}

#[test]
fn text_that_an_fgd_cannot_hold_is_left_out_and_reported() {
    let plain = || Kind::new("orc").extends("mob").classname("npc_orc");
    let odd = plain().classname("npc_a]\nb").var("two words", 1).var("input", 1).var("Target", 1);
    let odd = odd.var("said", "\"]\n@PointClass = other []").var("path", "c:\\").var("town", "Åre");
    let fgd = definitions(odd, "goldsrc", Editor::Hammer, Some("a\").mdl"));
    let bare =
        definitions(plain().var("said", "").var("path", "").var("town", ""), "goldsrc", Editor::Hammer, None);
    let is_spawns = |line: &&str| !line.contains("var_Target");
    assert!(fgd.text.lines().filter(is_spawns).eq(bare.text.lines()));
    for word in ["npc_a]\\nb", "two words", "input", "Target", "said", "path", "town"] {
        assert!(
            fgd.problems.iter().any(|problem| problem.message.contains(&format!("`{word}` is left out"))),
            "{word}"
        );
    }
}
