//! Holds the world's methods, the scenario tests and the manual to the tables of inputs and events.

use std::collections::BTreeSet;

use denizen_core::internal::{ArgumentSort, EVENTS, INPUTS};

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The listed methods of `World` that take this sort of `self`.
fn methods(receiver: &str) -> BTreeSet<String> {
    let api = read("api.txt");
    let world = api.split("pub struct World").nth(1).unwrap().split("impl Clone").next().unwrap();
    let signatures = world.lines().filter_map(|line| line.trim().strip_prefix("pub fn ")?.split_once('('));
    let wanted = signatures.filter(|(_, rest)| rest.replace("'a ", "").starts_with(receiver));
    wanted.map(|(name, _)| name.split('<').next().unwrap().to_owned()).collect()
}

fn words(list: &str) -> BTreeSet<String> {
    list.split_whitespace().map(str::to_owned).collect()
}

/// An input that is not in the table is not taped, and no recording of a host that uses it would replay.
#[test]
fn all_that_changes_a_world_is_an_input_or_moves_its_time() {
    let inputs: BTreeSet<String> = INPUTS.iter().map(|input| input.name.to_owned()).collect();
    assert_eq!(
        &methods("&mut self") - &inputs,
        words("advance advance_with load measure restore step step_with")
    );
    assert_eq!(&inputs - &methods("&mut self"), words(""));
}

#[test]
fn the_manual_names_the_inputs_that_scenario_tests_lack() {
    let structured = INPUTS
        .iter()
        .filter(|input| input.parameters.iter().any(|&(_, sort)| sort == ArgumentSort::Structured));
    let page = read("../../docs/testing.md");
    let named = page.split("`host` lacks").nth(1).unwrap().split("\n\n").next().unwrap();
    let named: BTreeSet<&str> = named.split('`').skip(1).step_by(2).collect();
    assert_eq!(structured.map(|input| input.name).collect::<BTreeSet<_>>(), named);
}

#[test]
fn the_manual_gives_the_arguments_of_each_input_that_scenario_tests_have() {
    let page = read("../../docs/testing.md");
    for input in INPUTS {
        let (names, sorts): (Vec<&str>, Vec<ArgumentSort>) = input.parameters.iter().copied().unzip();
        let call = format!("`{}({})`", input.name, names.join(", "));
        assert!(sorts.contains(&ArgumentSort::Structured) || page.contains(&call), "the manual lacks {call}");
    }
}

#[test]
fn each_query_is_used_by_scenario_tests_or_is_left_to_hosts() {
    let folder = format!("{}/../luau/src/scenario", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(folder).unwrap();
    let source: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let source = source.replace("lua.globals(", "");
    let unused = methods("&self").into_iter().filter(|query| !source.contains(&format!(".{query}(")));
    let left_to_hosts = "awake_count difficulty entities entity explain_abilities explain_attacks
        explain_hearing explain_hold_up explain_sight export_respawns fixture fixture_named
        fixture_placement fixture_triangles fixtures globals day poses spots jumps keyed navigator
        nearest_spawn_point npcs path_queue projectiles requests save seed snapshot
        snapshot_into spawn_point spawn_point_by_identity spawn_point_by_key spawn_point_of
        spawn_points_of_kind spawn_pool spawn_pools state_hash tick metrics is_game_event_on";
    assert_eq!(unused.collect::<BTreeSet<_>>(), words(left_to_hosts));
}

#[test]
fn the_manual_and_the_types_of_tests_have_every_event() {
    let (page, types) = (read("../../docs/command-line.md"), read("../luau/tests/luau/test_types.d.luau"));
    for (sort, details) in EVENTS {
        assert!(types.contains(&format!("\"{sort}\"")), "the types lack `{sort}`");
        let is_its_row =
            |row: &&str| row.split('|').nth(1).is_some_and(|sorts| sorts.contains(&format!("`{sort}`")));
        let row = page.split("## Events").nth(1).unwrap().lines().find(is_its_row);
        let row = row.unwrap_or_else(|| panic!("the manual lacks `{sort}`"));
        // JSON has no particles, and calls a scene its `entity`.
        for detail in details.iter().filter(|&&detail| detail != "particles") {
            assert!(row.contains(&format!("`{detail}`")), "the manual lacks `{detail}` of `{sort}`");
        }
    }
}
