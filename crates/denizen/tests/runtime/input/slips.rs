//! Nothing that is misspelt is passed over in silence.

use super::*;

#[track_caller]
fn assert_warns(problems: &[Problem], words: &str) {
    let warnings = warnings(problems);
    assert!(warnings.iter().any(|warning| warning.contains(words)), "wanted `{words}` in {warnings:?}");
}

fn map_with(keys: &[(&str, &str)]) -> TempDir {
    let world = std::fs::read_to_string(repository().join("fuzz/seeds/map/goldsrc")).unwrap();
    let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    folder_with(&[
        ("a.map", &format!("{world}{{\n\"origin\" \"64 -64 0\"\n{keys}}}\n")),
        ("npcs/rat.luau", "return npc 'rat' { vars = { coins = 0, cool = 0 } }"),
    ])
}

#[test]
fn a_misnamed_file_or_folder_gets_a_warning() {
    for (name, words) in [
        ("denizen.toml.txt", "did you mean `denizen.toml`?"),
        ("denzien.toml", "did you mean `denizen.toml`?"),
        ("denizen.tml", "did you mean `denizen.toml`?"),
        ("npc/rat.luau", "did you mean `npcs`?"),
        ("Spawn/caves/a.csv", "did you mean `spawns`?"),
        ("test/a.luau", "did you mean `tests`?"),
        ("npcs/rat.luau.txt", "ends in .luau"),
        ("tests/rat.luua", "ends in .luau"),
        ("npcs/rats.csv", "only under `spawns`"),
        ("spawns/a.cvs", "ends in .csv"),
    ] {
        let project = load(&[(name, "")]).unwrap();
        assert_eq!(warnings(project.problems()).len(), 1, "{name}");
        assert_warns(project.problems(), words);
    }
    let others =
        ["Cargo.toml", "denizen.fgd", "denizen.dll", "scene/a.png", "npcs/notes.txt", "npcs/a.d.luau"];
    assert_eq!(load(&others.map(|name| (name, ""))).unwrap().problems(), []);
}

#[test]
fn a_slip_in_a_stock_factions_name_gets_a_warning() {
    for name in ["Player", "alien_monstr"] {
        let project = load(&[("denizen.toml", &format!("\n[factions.{name}]\ninsect = 'hate'"))]).unwrap();
        assert_warns(project.problems(), &format!(":2: `{name}` is a new faction; did you mean"));
    }
}

#[test]
fn a_slip_in_an_entity_of_ours_gets_a_warning() {
    for (class, key, meant) in [
        ("denizen_door", "lockd", "locked"),
        ("denizen_platform", "sped", "speed"),
        ("denizen_link", "twoway", "two_way"),
        ("denizen_area", "aera", "area"),
        ("denizen_scene", "m_iszPaly", "m_iszPlay"),
        ("denizen_pool", "cpa", "cap"),
        ("scripted_sequence", "denizen_dedline", "denizen_deadline"),
        ("info_target", "denzien_game", "denizen_game"),
        ("denzien_link", "kind", "denizen_link"),
    ] {
        let info = LevelInfo::read(map_with(&[("classname", class), (key, "1")]).path()).unwrap();
        assert_warns(&info.problems, &format!("did you mean `{meant}`?"));
    }
    let hosts = map_with(&[("classname", "denizen_pool"), ("_tb_layer", "1"), ("music", "a")]);
    let problems = LevelInfo::read(hosts.path()).unwrap().problems;
    assert_eq!(problems.iter().map(|problem| problem.severity).collect::<Vec<_>>(), [Severity::Note]);
}

#[test]
fn a_slip_in_a_placed_spawn_is_refused() {
    let load = |key| Project::load(map_with(&[("classname", "denizen_spawn_rat"), (key, "1")]).path());
    assert_refused(load("coisn"), "did you mean `coins`?");
    assert_refused(load("nmae"), "did you mean `name`?");
    assert!(load("cool").is_ok() && load("_coin").is_ok());
}

#[test]
fn a_slip_in_a_gltfs_extras_gets_a_warning() {
    for (key, meant) in [("class_name", "classname"), ("denizen_materal", "denizen_material")] {
        let text = format!(
            r#"{{ "asset": {{ "version": "2.0" }}, "nodes": [{{ "extras": {{ "{key}": "a" }} }}] }}"#
        );
        let info = LevelInfo::read(folder_with(&[("a.gltf", &text)]).path()).unwrap();
        assert_warns(&info.problems, &format!("did you mean `{meant}`?"));
    }
}

/// Each key of each table in the fuzzer's scripts is misspelt in turn, but for those that name new things.
#[test]
fn a_slip_in_any_key_of_a_script_is_refused() {
    let own_names = ["n", "x", "y", "claw", "hit", "gun", "egg", "cry", "puff", "tick", "zap", "slow"];
    let mut tried = 0;
    for seed in ["brain", "outfit", "places"] {
        let text = std::fs::read_to_string(repository().join("fuzz/seeds/luau").join(seed)).unwrap();
        for (end, _) in text.match_indices(" = ") {
            let key = text[..end].rsplit(' ').next().unwrap();
            if own_names.contains(&key) || key.starts_with('[') {
                continue;
            }
            let slipped = format!("{}q{}", &text[..end], &text[end..]);
            let complaint = load(&[("npcs/a.luau", &slipped)]).map(|project| {
                let mut run = crate::support::Run::of(&project);
                _ = run.spawn(Spawn::of("a").at([4.0, 0.0, 4.0]));
                run.pass(0.2);
                format!("{:?} {:?}", project.problems(), run.faults())
            });
            let complaint = complaint.unwrap_or_else(|error| error.to_string());
            assert!(complaint.contains(&format!("{key}q")), "{key} of {seed}: {complaint}");
            tried += 1;
        }
    }
    assert!(tried > 60);
}
