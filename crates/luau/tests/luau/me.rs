//! What functions can do through `me`.

use denizen_core::{Actor, Spawn, Value};

use crate::support::{Run, assert_faults, once, printed};

#[test]
fn variables_are_read_and_changed_at_once() {
    let mut run = Run::of(&once("me.vars.count -= 1; print(me.vars.count, me.kind, me.name, me.health)"));
    assert_eq!(run.ticks(6).said(), ["2 a subject 100"]);
    assert_eq!(run.world.npc(run.npc).unwrap().var("count"), Ok(&Value::Number(2.0)));
}

#[test]
fn a_slip_gets_its_line_and_the_likely_word() {
    let cases = [
        ("me.vars.cont -= 1", "did you mean `count`?"),
        ("me.vars.cont = 1", "did you mean `count`?"),
        ("me:soud 'x'", "did you mean `sound`?"),
        ("print(me.helth)", "did you mean `health`?"),
        ("me.sound 'x'", "with a colon"),
        ("me.health = 1", "cannot be assigned"),
        ("me.vars.count = { 1, a = 2 }", "list"),
        ("me.vars.count = 0 / 0", "NaN"),
        ("me:go_to(vector.create(1 / 0, 0, 0))", "finite"),
        ("me:damage(me.enemy, 1)", "not nil"),
        ("me:path_to(me, { max_drp = 1 })", "did you mean `max_drop`?"),
        ("me:best_position { within = 3, { 'neer', me } }", "did you mean `near`?"),
    ];
    for (body, words) in cases {
        assert_faults(&format!("\n{body}"), 2, words);
    }
}

#[test]
fn others_can_be_read_kept_hurt_and_lost() {
    let mut run = Run::of(
        "return npc 'a' { vars = { foe = false }, on = { damaged = function(me)
            local by = me.args.by
            if by == me then return print(me.vars.foe.exists, pcall(function() return me.vars.foe.health end)) end
            me.vars.foe = by
            print(me.args.amount, by.is_player, by.position, by == me.closest_player, by == me:other(by.id))
            print(me:distance_to(by), me:has_clear_line(by) or 'blocked', me:other(12345))
            me:damage(by, 10)
        end } }",
    );
    let player = run.world.add_actor(Actor::player().health(50.0).at([12.0, 0.0, 0.0])).unwrap();
    run.world.teleport(run.npc, [0.0; 3]).unwrap();
    run.world.damage(run.npc, 3.0, Some(player)).unwrap();
    assert_eq!(run.ticks(2).world.someone(player).unwrap().health(), 40.0);
    run.world.remove(player).unwrap();
    run.world.damage(run.npc, 1.0, Some(run.npc)).unwrap();
    let said = run.ticks(2).said();
    assert_eq!(said[0], "3 true 12, 0, 0 true true");
    assert!(said[1].starts_with("12") && said[1].ends_with(" blocked nil"), "{said:?}");
    assert!(
        said[2].starts_with("false false npcs/test.luau:3:") && said[2].contains("left the world"),
        "{said:?}"
    );
}

#[test]
fn a_task_can_walk_signal_and_leave() {
    let mut run = Run::of(
        "return npc 'a' { signals = 'here', brain = sequence {
            task { start = function(me) me:go_to(vector.create(-3, 0, 0)) end,
                update = function(me) return me:journey() end },
            function(me) me:halt(); me:face(vector.zero); me:signal 'here' end,
            wait_until(function(me) return me:is 'here' end),
            function(me) me:message('x', math.round(me.position.x)); me:knock(me, vector.one); me:remove() end,
        } }",
    );
    assert_eq!(run.ticks(90).said(), ["x=-3"]);
    assert!(run.world.npc(run.npc).is_err());
}

#[test]
fn the_navmesh_can_be_asked() {
    let body = "local beyond = vector.create(14, 0, 0)
        local path = me:path_to(beyond)
        print(path.status, path.length > 14.5, #path.points > 2, me:path_to(beyond, { max_distance = 5 }).status)
        print(me:can_walk_straight(beyond), me:can_walk_straight(beyond, { from = vector.create(12, 0, 0) }))
        print(me:nearest_point(vector.create(0, 0, 99)).z < 20, me:distance_to(me:random_point(3)) <= 3.1)
        print(me:best_position { within = 14, { 'hidden_from', me }, { 'reachable', weight = 1 } }.x > 10)";
    assert_eq!(printed(body), ["complete true true none", "false true", "true true", "true"]);
}

#[test]
fn random_numbers_come_from_each_npcs_own_stream() {
    let draws = |body: &str| {
        let mut run = Run::of(&once(body));
        run.world.spawn(Spawn::of("a").at([3.0, 0.0, 0.0])).unwrap();
        run.ticks(6).said()
    };
    let both = draws("print(math.random(), math.random(1e9))");
    assert_ne!(both[0], both[1]);
    assert_eq!(both, draws("print(me:random(), me:random(1, 1e9))"));
    let faces =
        "local seen = {} for _ = 1, 200 do seen[math.random(-1, 2)] = true end for n in seen do print(n) end";
    assert_eq!(printed(faces), ["-1", "0", "1", "2"]);
    assert_faults("math.random(0)", 1, "no whole number");
}
