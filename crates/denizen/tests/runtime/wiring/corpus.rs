//! The wiring of other people's levels. `DENIZEN_CORPUS` names their folder.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use denizen::*;

use crate::support::*;

fn corpus(part: &str) -> Option<PathBuf> {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from).join(part);
    if !folder.is_dir() {
        // Not `eprintln!`, which the test harness would hide.
        _ = writeln!(std::io::stderr(), "skipped the maps' wiring: no corpus at {}", folder.display());
        return None;
    }
    Some(folder)
}

#[test]
fn everything_named_in_a_real_map_can_be_used() {
    let Some(folder) = corpus("map") else { return };
    for name in ["spiritdemo.map", "lq_e0m4.map"] {
        let project = Project::load(folder.join(name)).unwrap();
        let mut run = Run::of(&project);
        let names: Vec<String> =
            run.entities().filter_map(|entity| entity.name().map(str::to_owned)).collect();
        for name in &names {
            run.fire(name, "Use", "").unwrap();
            run.tick_once();
        }
        run.pass(10.0);
        let outputs = run.pick(|kind| matches!(kind, EventKind::Output { .. }).then_some(())).len();
        assert!(outputs > names.len() / 2, "{name}: {outputs} outputs");
        assert!(
            run.faults().iter().all(|fault| fault.message().contains("no entity called")),
            "{:?}",
            run.faults()
        );
    }
}

/// Each class of an FGD, with its own inputs and those of its bases.
fn inputs_by_class(definitions: &str) -> BTreeMap<String, Vec<String>> {
    let mut classes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for class in definitions.split("\n@").skip(1) {
        let head = class.split("\n[").next().unwrap().split(" : ").next().unwrap();
        let Some(name) = head
            .rsplit_once('=')
            .and_then(|(_, rest)| rest.split([' ', ':', '\t', '\r', '\n']).find(|word| !word.is_empty()))
        else {
            continue;
        };
        let bases = head.split_once("base(").map_or("", |(_, rest)| rest.split(')').next().unwrap());
        let inherited =
            bases.split(',').filter_map(|base| classes.get(&base.trim().to_lowercase())).flatten();
        let own = class.lines().filter_map(|line| line.trim().strip_prefix("input ")?.split('(').next());
        let inputs = inherited.cloned().chain(own.map(|input| input.trim().to_owned())).collect();
        classes.insert(name.to_lowercase(), inputs);
    }
    classes
}

#[test]
fn no_input_that_sources_editor_offers_is_refused() {
    let Some(folder) = corpus("fgd") else { return };
    let read = |name: &str| String::from_utf8_lossy(&std::fs::read(folder.join(name)).unwrap()).into_owned();
    let classes = inputs_by_class(&(read("base.fgd") + "\n" + &read("halflife2.fgd")));
    // Whatever a class needs in order to be simulated.
    let keys = "target=end; subject=end; globalstate=g; EntityTemplate=end; NPCType=npc_zombie; sentence=s; entity=end; \
        hinttype=12; actor=end; goal=end; rallypoint=end; soundtype=8; hintactivity=sit; StartDisabled=0; origin=0 0 0";
    let mut level = "path_track end; origin=0 0 0".to_owned();
    for class in classes.keys().filter(|class| *class != "worldspawn" && *class != "func_instance") {
        let brush = if class.starts_with("func_") || class.starts_with("trigger_") {
            "; box=0 0 0 64 8 64"
        } else {
            ""
        };
        level += &format!("\n{class} the_{class}; {keys}{brush}");
    }
    let mut world = super::map::open("goldsrc", &level).build().unwrap().world(Seed(0)).unwrap();
    let (mut tried, mut refused) = (0, Vec::new());
    for (class, inputs) in &classes {
        for input in
            inputs.iter().filter(|_| world.entity_named(&format!("the_{class}")).is_ok()).collect::<Vec<_>>()
        {
            tried += 1;
            if world.fire(&format!("the_{class}"), input, "1").is_err() {
                refused.push(format!("{class}.{input}"));
            }
        }
    }
    assert!(tried > 3000 && refused.is_empty(), "{tried} tried; refused: {}", refused.join(" "));
}
