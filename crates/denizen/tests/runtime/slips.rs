//! Names that nothing declares are doubted when they are misspelt.

use denizen::*;

use crate::support::*;

fn doubts(keys: &str) -> Vec<String> {
    let level = field().npc("x", "otto", at(0.0, 0.0), 0.0);
    let project = project(level, []).script_text("x.luau", &format!("return npc 'x' {{ {keys} }}")).unwrap();
    project.build().unwrap().check().unwrap().problems.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn each_slip_is_named_and_the_right_word_is_not() {
    let cases = [
        ("brain = choose { when(ready 'slam', cooldown('WORD', 3)), otherwise(idle) }", "slam", "slma"),
        ("brain = choose { when(slot_free 'attack', claim 'WORD'), otherwise(idle) }", "attack", "atack"),
        ("extends = 'shooter', open_fire = claim('WORD', 2)", "fire", "frie"),
        (
            "brain = choose { when(has_aura 'WORD', idle), otherwise(buff { 'rage', speed = 2 }) }",
            "rage",
            "rgae",
        ),
        (
            "brain = guard(has_aura 'WORD', idle), on = { spawned = function(me) me:apply_aura(me, 'chill', { seconds = 1 }) end }",
            "chill",
            "chil",
        ),
        ("group = 'camp', on = { spawned = function(me) me:nearby { group = 'WORD' } end }", "camp", "cmap"),
        (
            "brain = join_group 'camp', on = { spawned = function(me) return me.group == 'WORD' end }",
            "camp",
            "cmap",
        ),
        (
            "on = { spawned = function(me) me:set_group 'camp' me:nearby({ group = 'WORD' }) end }",
            "camp",
            "cmap",
        ),
        ("health = 10, WORD = 5", "speed", "health"),
        ("signals = { 'alarm' }, brain = send('otto', 'WORD')", "alarm", "alram"),
        (
            "weapons = { WORD = { hitscan = 9, damage = 1 } }, on = { spawned = function(me) me:shoot('spit') end }",
            "spit",
            "venom",
        ),
    ];
    for (keys, right, slip) in cases {
        assert_eq!(doubts(&keys.replace("WORD", right)), [""; 0], "{keys}");
        let found = doubts(&keys.replace("WORD", slip));
        assert!(found.iter().any(|doubt| doubt.contains(slip)), "{keys}: {found:?}");
    }
}

#[test]
fn a_test_cannot_compare_with_a_word_that_never_comes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("tests")).unwrap();
    std::fs::write(folder.path().join("floor.obj"), "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n")
        .unwrap();
    let checks = [
        ("expect(npc.state).not_to_be('WORD')", "combat", "combt"),
        ("expect(npc.state).not_to_be 'WORD'", "combat", "fighting"),
        ("expect_never('a fight', function() return npc.state == 'WORD' end)", "combat", "comabt"),
        ("expect('WORD' ~= npc.control).to_be(true)", "scene", "scnee"),
        ("expect(#events('state', { to = 'WORD' })).to_be(0)", "alert", "alrt"),
        ("expect(#events('schedule', { to = 'WORD' })).to_be(0)", "chase_enemy", "chase_enmy"),
        ("expect(#events('input', { input = 'WORD' })).to_be(0)", "Kill", "Kil"),
        (
            "for _, event in events 'schedule' do expect(event.to ~= 'WORD').to_be(true) end",
            "chase_enemy",
            "chse_enemy",
        ),
    ];
    for (check, right, slip) in checks {
        let failure = |word: &str| {
            let body = check.replace("WORD", word);
            let text = format!(
                "test('t', function() local npc = place 'monster' {{ at = {{ 0, 0, 0 }} }} run(0.5) {body}
                expect(({{ state = 'own word' }}).state == 'own word').to_be(true) end)"
            );
            std::fs::write(folder.path().join("tests/a.luau"), text).unwrap();
            let results =
                Scenarios::read(&folder).unwrap().seeds(1).run(&Project::open(&folder).unwrap()).unwrap();
            results[0].failure.as_ref().map(|failure| failure.error.message().to_owned())
        };
        assert_eq!(failure(right), None, "{check}");
        assert!(
            failure(slip).is_some_and(|message| message.contains(&format!("called `{slip}`"))),
            "{check}"
        );
    }
}
