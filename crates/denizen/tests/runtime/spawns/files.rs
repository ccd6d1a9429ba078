//! Spawns in a project's folder.

use super::*;

const RAT: &str = "return npc 'rat' { health = 10, vars = { coins = 0, nest = vector.zero }, brain = idle,
    on = { squeak = function(me) me:message('squeak') end } }";

/// On the outpost's map, which is in Quake's units.
fn load(files: &[(&str, &str)]) -> Result<Project> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(outpost().join("outpost.map"), folder.path().join("outpost.map")).unwrap();
    for (name, text) in files.iter().chain(&[("npcs/rat.luau", RAT)]) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Project::load(folder.path())
}

#[test]
fn tables_and_scripts_share_pools_and_the_levels_own_units() {
    let script = "return {
        pool 'den' { cap = 2, parent = 'all', spawn 'rat' { at = { 100, 200, 30 }, key = 1, health = 7,
            on_spawn = 'squeak', respawn = { 8, 8 }, vars = { coins = 3, nest = { 0, 100, 0 } } } },
        spawn 'chest' { at = { 1, 2, 3 }, object = true, key = '18446744073709551615', linked_to = 1 },
    }";
    let table =
        "kind,x,y,z,key,health,hook,respawn,coins,nest,pool\nrat,100,200,30,2,7,squeak,8,3,0 100 0,den\n";
    let files = [
        ("spawns/a.luau", script),
        ("spawns/caves/b.CSV", table),
        ("spawns/pools.tsv", "name\tcap\nall\t1\n"),
        ("spawns/more.xlsx", ""),
    ];
    let project = load(&files).unwrap();
    assert!(project.problems().iter().any(|problem| problem.message.contains("save it as CSV")));
    let mut run = Run::of(&project);
    assert_eq!(present(&run), [1, u64::MAX, 2]);
    for key in [1, 2] {
        assert!(apart(run.spawn_point_by_key(key).unwrap().position(), [2.54, 0.762, -5.08]) < 1e-4);
        let npc = run.npc(npc_at(&run, key)).unwrap();
        assert_eq!((npc.health(), npc.var("coins").unwrap()), (7.0, &Value::Number(3.0)));
        assert!(matches!(npc.var("nest"), Ok(&Value::Point(nest)) if apart(nest, [0.0, 0.0, -2.54]) < 1e-4));
        kill_at(&mut run, key);
        assert_eq!(seconds_left(&run, key), 8.0);
    }
    run.tick_once();
    assert_eq!(run.messages().iter().filter(|message| *message == "squeak").count(), 2);
}

#[test]
fn a_scripts_mistake_is_reported_with_its_line_and_likely_word() {
    let mistakes = [
        ("spawn 'rat' { at = { 0, 0, 0 },\n respwan = 3 }", 3, "did you mean `respawn`?"),
        ("spawn 'rat' { at = { 0, 0, 0 },\n level = 1e6 }", 3, "at most 65535"),
        ("spawn 'rat' { at = { 0, 0, 0 },\n waypoints = { { at = { 1, 2, 3 }, paws = 1 } } }", 3, "`paws`"),
        ("spawn 'rat' {}", 2, "needs `at`"),
        ("spawn 'rta' { at = { 0, 0, 0 } }", 2, "did you mean `rat`?"),
        ("spawn 'rat' { at = { 0, 0, 0 }, vars = { coin = 1 } }", 2, "did you mean `coins`?"),
        ("pool 'a' {\n cpa = 1 }", 3, "did you mean `cap`?"),
        ("pool 'a' { idle }", 2, "a spawn or a pool"),
        ("pool 'a' { pool 'b' { parent = 'c' } }", 2, "names another"),
    ];
    for (value, line, words) in mistakes {
        let error = assert_refused(load(&[("spawns/a.luau", &format!("return {{\n{value} }}"))]), words);
        assert!(error.file().unwrap().ends_with("a.luau") && error.line() == Some(line), "{error}");
    }
}

#[test]
fn a_table_has_columns_for_events_formations_percentages_and_flags() {
    let table = "kind,x,y,z,key,leader,formation_distance,formation_angle,event,weight,pool,pool_cap,attackable,unseen
        mob,100,200,0,1,0,0,0,0,,,,no,
        mob,160,200,0,2,1,100,90,0,,,,,
        rat,100,100,0,3,,,,12,100%,nest,1,,yes
        rat,160,100,0,4,,,,,,nest,,,
        rat,200,100,0,5,,,,-12,,,,,";
    let mut run =
        Run::of(&load(&[("spawns/a.csv", table), ("denizen.toml", "[game_events]\n12 = true")]).unwrap());
    run.pass(5.0);
    assert_eq!(present(&run), [1, 2, 3]);
    let [leader, follower, rat] = [1, 2, 3].map(|key| run.npc(npc_at(&run, key)).unwrap());
    assert!(
        !leader.is_attackable() && rat.is_unseen() && apart(follower.position(), [2.54, 0.0, -7.62]) < 0.6,
        "{follower:?}"
    );
}
