//! What is past a limit is refused, however few bytes ask for it.

use super::*;

fn script(text: &str) -> Result<Project> {
    load(&[("npcs/a.luau", text)])
}

fn level(name: &str, text: &str) -> Result<Project> {
    Project::load(folder_with(&[(name, text)]).path())
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str| open.repeat(100_000);
    assert_refused(level("a.vmf", &deep("a {")), "blocks inside one another");
    let gltf = format!(
        r#"{{ "asset": {{ "version": "2.0" }}, "nodes": [{{ "extras": {}{} }}] }}"#,
        deep("["),
        deep("]")
    );
    assert_refused(level("a.gltf", &gltf), "recursion limit");
    for toml in [format!("a = {}", deep("[")), format!("a = {}", deep("{b=")), format!("{}b = 1", deep("a."))]
    {
        assert_refused(load(&[("denizen.toml", &toml)]), "recurs");
    }
    assert_refused(load(&[(&format!("npcs/{}a.luau", "a/".repeat(40)), "")]), "folders inside one another");
    let heirs =
        "local all = { npc 'k0' {} } for n = 1, 99 do all[n + 1] = npc(`k{n}`) { extends = `k{n - 1}` } end";
    assert_refused(script(&format!("{heirs} return all")), "64 ancestors");
}

#[test]
fn long_files_lines_and_names_are_refused() {
    let long = "a".repeat(400_000);
    assert_refused(load(&[("denizen.toml", &format!("[factions.{long}]\n{long}b = 'hate'"))]), "no faction");
    assert_refused(load(&[("denizen.toml", &format!("level = '{long}'"))]), "too long");
    assert_refused(load(&[("denizen.toml", &format!("#{}", long.repeat(50)))]), "larger than 16 MiB");
    assert_refused(script(&" ".repeat(9 << 20)), "larger than 8 MiB");
    assert_refused(load(&[("spawns/a.csv", &long.repeat(3))]), "MiB in one row");
    assert_refused(load(&[("spawns/a.csv", &format!("kind{}", ",".repeat(30_000)))]), "columns");
    assert_refused(load(&[("spawns/a.csv", &"\n".repeat(4_000_001))]), "rows");
    assert_refused(ConsoleScript::parse(&long, ""), "longer than");
    assert_refused(ConsoleScript::parse(&"\n".repeat(1_000_001), ""), "lines");
    assert_refused(ConsoleScript::parse("npc add monster 4000000000", ""), "from 0 to 1000000");
}

#[test]
fn geometry_that_would_bake_for_ever_is_refused() {
    let floors = |side: u32, copies: usize| {
        let corners = format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nv {side} 0 0\n");
        level("a.obj", &(corners + &"f 1 2 3 4\n".repeat(copies)))
    };
    assert_refused(floors(40_000, 1), "not within 32000 m");
    assert_refused(floors(30_000, 1), "square kilometres");
    assert_refused(floors(1_000, 300), "on top of one another");
    let sizes =
        "local all = {} for n = 1, 300 do all[n] = npc(`k{n}`) { body = { height = 1 + n / 99 } } end";
    script(&format!("{sizes} return all")).unwrap();
}

#[test]
fn a_script_cannot_multiply_what_it_returns() {
    let pool = "local den = pool 'den' (table.create(9000, spawn 'monster' { at = { 2, 0, 2 } }))";
    assert_refused(script(&format!("{pool} return table.create(9000, den)")), "return too much");
    let patrol =
        "local one = spawn 'monster' { at = { 2, 0, 2 }, waypoints = table.create(9000, vector.one) }";
    assert_refused(script(&format!("{patrol} return table.create(9000, one)")), "return too much");
}

#[test]
fn scripts_together_keep_only_so_much() {
    let hoard = |number| {
        let text = format!(
            "local t = table.create(3.5e6) return npc 'k{number}' {{ brain = function() return t[1] end }}"
        );
        (format!("npcs/{number}.luau"), text)
    };
    let files: Vec<_> = (0..6).map(hoard).collect();
    assert_refused(load(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>()), "256 MiB");
}

#[test]
fn one_call_of_the_library_cannot_dodge_the_count_of_steps() {
    let setting = "local text, list = string.rep('a', 8e6), table.create(2e5, '')";
    for call in [
        "text:find(text:sub(4e6) .. 'b', 1, true)",
        "text:split(text:sub(4e6) .. 'b')",
        "utf8.len(text)",
        "table.sort(list)",
        "table.find(list, 1)",
        "table.concat(list)",
        "table.insert(list, 1, table.remove(list, 1))",
    ] {
        assert_refused(script(&format!("{setting} for _ = 1, 1000 do {call} end")), "steps");
    }
    let ordinary = "local list = {} for n = 1, 20000 do table.insert(list, -n) end table.sort(list)";
    assert_refused(
        script(&format!("{ordinary} error(table.find(list, -1) .. ('a,b'):split(',')[2])")),
        "20000b",
    );
}
