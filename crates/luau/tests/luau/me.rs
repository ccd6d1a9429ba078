//! What functions can do through `me`.

use denizen_core::{Actor, Spawn, Value};

use crate::support::{Run, assert_error, assert_faults, once, printed};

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
            if by == me then return print(me.vars.foe.exists, me.vars.foe.health) end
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
    assert_eq!(said[2], "false 0");
}

/// Runs `body` with `foe` as a player who has left the world. The body starts on line 1.
fn after_a_player_left(body: &str) -> Run {
    let mut run = Run::of(&format!(
        "return npc 'a' {{ vars = {{ foe = false }}, on = {{ look = function(me) local foe = me.vars.foe {body}
        end }} }}"
    ));
    let player = run.world.add_actor(Actor::player().at([5.0, 0.0, 0.0])).unwrap();
    run.world.set_var(run.npc, "foe", Value::Id(player)).unwrap();
    run.world.remove(player).unwrap();
    run.world.notify(run.npc, "look", Value::Nothing).unwrap();
    run.ticks(6);
    run
}

#[test]
fn one_who_has_left_has_every_field_and_is_out_of_reach() {
    let body = "print(foe.exists or foe.is_alive or foe.is_player or foe.is_sensed or foe.is_crouched
            or foe.is_stunned or foe.is_attackable or foe.is_unseen or foe.is_evading or foe:has_aura 'x')
        print(foe.name, foe.kind, foe.activity, foe.aim, foe.aiming_at, foe.key, foe.faction, #foe.auras)
        print(foe.health / foe.full_health, foe.yaw, foe.radius, foe.height, foe.level, foe.phases, foe:stat 'speed')
        print(foe.velocity == vector.zero, foe.eyes == foe.true_position, me:distance_to(foe.position) < 0.02)
        print(me:distance_to(foe) == math.huge, me:has_clear_line(foe), me:sees(foe))";
    assert_eq!(
        after_a_player_left(body).said(),
        ["false", "nil nil nil nil nil 0 none 0", "0 0 0 0 0 0 0", "true true true", "true false false"]
    );
}

#[test]
fn acting_on_one_who_has_left_is_no_fault_but_a_slip_is() {
    let body = "me:face(foe); me:go_to(foe); me:path_to(foe); me:damage(foe, 1); me:add_threat(foe, 1)
        me:knock(foe, vector.normalize(foe.position - me.position)); me:set_standing(foe, 'hate', foe.faction)
        print('done')";
    assert_eq!(after_a_player_left(body).said(), ["done"]);
    assert_error(&after_a_player_left("print(foe.helth)").faults()[0], 1, "did you mean `health`?");
    assert_error(&after_a_player_left("foe:stat 'sped'").faults()[0], 1, "did you mean `speed`?");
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
