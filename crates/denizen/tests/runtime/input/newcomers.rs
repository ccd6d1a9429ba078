//! The mistakes of a first hour each get words that lead to the fix.

use denizen::*;

use crate::wiring::map::open;

const GUARD: &str = "npc_guard ann; origin=0 0 0";

/// All that loading and checking have to say.
fn complaints(entities: &str, keys: &str) -> Vec<String> {
    let script = format!("return npc 'watchman' {{ extends = 'monster', classname = 'npc_guard', {keys} }}");
    let project =
        open("goldsrc", entities).script_text("watchman.luau", &script).and_then(ProjectBuilder::build);
    match project.and_then(|project| project.check()) {
        Ok(found) => {
            found.problems.iter().filter(|it| it.severity != Severity::Note).map(Problem::to_string).collect()
        }
        Err(error) => vec![error.to_string()],
    }
}

#[track_caller]
fn assert_told(entities: &str, keys: &str, words: &str) {
    let said = complaints(entities, keys);
    assert!(said.len() == 1 && said[0].contains(words), "{keys} {entities}: {said:#?}");
}

#[test]
fn slips_in_a_kind_are_named() {
    for (keys, words) in [
        ("loiter = guard(hear_sound and see_player, wander)", "`all { a, b }`"),
        ("loiter = guard(enemy_within(3) or see_player, wander)", "join `enemy_within`"),
        ("loiter = guard(ready 'x' --[[ ! ]] or see_player, wander)", "join `ready`"),
        ("loiter = guard(hear_noise, wander)", "`hear_sound`"),
        ("loiter = { wander, wait(1) }", "`sequence { ... }`"),
        ("idle = wander", "a state in `states`"),
        ("loiter = move_to { 4, 3, 0 }", "braces of its own"),
        ("loiter = move_to { { 448, 336, 0 } }", "far outside the level"),
        ("loiter = wander { gait = 'sneak' }", "`walk`, `run`"),
        ("sight = { fov = 90 }", "`range`, `cone`"),
        ("hears = { 'noise' }", "`combat`, `world`"),
        ("parts = { serach = wait(1) }", "did you mean `search`?"),
        ("on = { on_death = function() end }", "`died`"),
        ("on = { see_player = function() end }", "no stock handler"),
        ("clips = { hit = { seconds = 1, activity = 'melee_attack' } }", "did you mean `melee_attack1`?"),
        ("speed = 200", "`units(200)`"),
        ("weapons = { claw = { melee = 64 } }, brain = fire 'claw'", "`units(64)`"),
        ("body = { height = 72 }", "in metres"),
        ("loiter = send('anne', 'Kill')", "did you mean `ann`?"),
    ] {
        assert_told(GUARD, keys, words);
    }
    assert_told("logic_relay alarm", "loiter = send('alarm', 'Triger')", "did you mean `Trigger`?");
}

#[test]
fn slips_in_a_map_are_named() {
    let keys = "vars = { alarmed = false }, on = { alarm_raised = function() end }";
    for (entities, words) in [
        ("watchman; origin=0 0 0", "does not begin with `npc_`"),
        ("npc_gaurd; origin=0 0 0", "did you mean `npc_guard`?"),
        ("npc_guard; origin=0 0 0; alarmd=1", "did you mean `alarmed`?"),
        (
            "npc_guard ann; origin=0 0 0\nlogic_auto; OnMapSpawn=ann,AlarmRased,,0,-1",
            "did you mean `alarm_raised`?",
        ),
        (
            "npc_guard; origin=0 0 0; target=p1\npath_corner p1; origin=64 0 0; target=p22",
            "a patrol ends here",
        ),
        (
            "npc_guard; origin=0 0 0; target=p1\npath_corner p1; origin=900 0 0; target=p1",
            "cannot patrol to it",
        ),
    ] {
        assert_told(entities, keys, words);
    }
}

#[test]
fn what_only_resembles_a_slip_is_left_alone() {
    let map = "npc_guard ann; origin=0 0 0; alarmed=1; skin=2; target=p1
        path_corner p1; origin=64 0 0
        scripted_sequence bow; origin=64 64 0; m_iszEntity=ann; OnUser1=ann,AlarmRaised,,0,-1";
    let usual = "vars = { alarmed = false, skip = 0 }, keep_watch = send('bow', 'BeginSequence')";
    for keys in [
        "loiter = guard(1 > 2 and hear_sound or see_player, wander)",
        "loiter = function(me) local wounded = me.health < 9; return wounded and me.args.damaged or true end",
        "loiter = sequence { call 'see_player', 'searcy' }, parts = { searcy = wait(1) }, on = { see_player = function() end }",
        "clips = { kick = { seconds = 1, activity = 'melee_attack3' } }, speed = units(300)",
    ] {
        assert_eq!(complaints(map, &format!("{usual}, {keys}")), [""; 0], "{keys}");
    }
}

#[test]
fn a_test_in_an_arena_may_use_a_kind_that_names_an_entity() {
    let ringer = "return npc 'ringer' { brain = sequence { move_to 'bell', send('bell', 'Ring'), idle } }";
    let test = |ending: &str| {
        let text = format!(
            "test('it rings', {{ arena = {{ {{ {{ -300, -300, -8 }}, {{ 300, 300, 0 }} }} }} }}, function()
                local ringer = place 'ringer' {{ at = {{ 0, 0, 0 }} }}
                run_until('it rings', 5, function() return count('input', {{ name = 'bell' }}) == 1 end)
                {ending}
            end)"
        );
        let folder = super::folder_with(&[("tests/a.luau", &text), ("a.obj", "")]);
        let project =
            open("goldsrc", "info_target bell; origin=200 0 0").script_text("a.luau", ringer).unwrap();
        Scenarios::read(folder.path()).unwrap().seeds(1).run(&project).unwrap().remove(0).to_string()
    };
    let passed = test(
        "expect(distance(ringer, 'bell')).to_be_below(20); expect(ringer:is_doing 'move_to').to_be(false)",
    );
    assert!(passed.starts_with("ok"), "{passed}");
    let refused = test("expect(ringer:is_doing 'mov_to').to_be(false)");
    assert!(refused.contains("did you mean `move_to`?"), "{refused}");
}
