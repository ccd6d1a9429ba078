//! A page's scripts, tables and settings go into a project one by one, as a reader would put them there.
//!
//! That is a new project, or the outpost for a page that names it. A script's first line may give its file. What a
//! page says that its scripts do is in `claims`, as scenario tests.

use std::path::Path;

use crate::pages::{Block, Page, assert_each_page};
use crate::sandbox::Sandbox;

pub const LANGUAGES: &[&str] = &["lua", "csv", "toml"];

/// A fault in any of the kind's functions fails it.
const SKIRMISH: &str = r#"test("KIND fights", { arena = { { { -800, -800, -32 }, { 800, 800, 0 } } }, seed = 1 }, function()
    local npc, player = place "KIND" { at = { 0, 0, 0 } }, place_player { at = { 300, 0, 0 }, health = 1e6 }
    for _ = 1, 5 do
        npc:damage(npc.full_health / 6, player)
        run(3)
    end
end)
"#;

fn file_of(block: &Block, index: usize) -> String {
    let named = block.text.lines().next().and_then(|line| line.strip_prefix("-- "));
    match (&*block.language, named.filter(|name| name.ends_with(".luau"))) {
        ("toml", _) => "denizen.toml".into(),
        ("csv", _) => format!("spawns/{index}.csv"),
        (_, Some(name)) => name.into(),
        _ if block.text.starts_with("test(") => format!("tests/{index}.luau"),
        _ => format!("npcs/{index}.luau"),
    }
}

fn project_for(page: &Page, sandbox: &Sandbox) -> Result<&'static str, String> {
    if ["`examples/outpost`", "outpost.map"].iter().any(|name| page.text.contains(name)) {
        std::fs::remove_dir_all(sandbox.path("examples/outpost/tests")).unwrap();
        Ok("examples/outpost")
    } else {
        sandbox.run(".", &["new", "pit"]).map(|_| "pit")
    }
}

fn check(page: &Page) -> Result<(), String> {
    let blocks = page.blocks_in(LANGUAGES);
    if blocks.is_empty() {
        return Ok(());
    }
    let sandbox = Sandbox::new();
    let project = project_for(page, &sandbox)?;
    if page.text.contains("hills.png") {
        let hills = include_bytes!("../../../../fuzz/seeds/heights/png");
        std::fs::write(sandbox.path(project).join("hills.png"), hills).unwrap();
    }
    let add = |name: &str, text: &str| {
        sandbox.write(Path::new(project).join(name), text);
        match name.strip_prefix("tests/") {
            Some(tests) => sandbox.run(project, &["test", ".", tests]),
            None => sandbox.run(project, &["check", ".", "--rehearse"]),
        }
    };
    for (index, block) in blocks.iter().enumerate() {
        let at_block = |error| format!("{}: {error}", block.place);
        add(&file_of(block, index), &block.text).map_err(at_block)?;
        let kinds = block.text.split("npc \"").skip(1).filter_map(|rest| rest.split('"').next());
        for kind in kinds {
            add("tests/skirmish.luau", &SKIRMISH.replace("KIND", kind)).map_err(at_block)?;
        }
    }
    let claims =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/manual/claims/{}.luau", page.name()));
    if let Ok(claims) = std::fs::read_to_string(claims) {
        add("tests/claims.luau", &claims).map_err(|error| format!("{}: {error}", page.path.display()))?;
    }
    Ok(())
}

#[test]
fn every_script_table_and_setting_works_in_a_project() {
    assert_each_page(check);
}

#[test]
fn one_that_does_not_work_is_caught() {
    let mistakes = [
        ("lua", r#"return npc "a" { helth = 1 }"#, "health"),
        ("lua", r#"return npc "a" { on = { damaged = function(me) error("ouch") end } }"#, "ouch"),
        ("lua", r#"test("sums", function() expect(1).to_be(2) end)"#, "sums"),
        ("csv", "kind,x,y,z\nhuond,0,0,0", "hound"),
        ("toml", "tick_rat = 60", "tick_rate"),
    ];
    for (language, text, words) in mistakes {
        let error = check(&Page::parse("new.md", &format!("```{language}\n{text}\n```"))).unwrap_err();
        assert!(error.starts_with("new.md:1:") && error.contains(words), "{error}");
    }
}
