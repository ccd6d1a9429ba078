//! Threat, abilities, phases and the other keys and methods that mobs use.

use denizen_core::{
    Ability, Actor, Aim, Aura, Condition, EventKind, Id, Kind, Node, Rank, Spawn, Threat, Timer, yards,
};

use crate::support::{Run, assert_does_not_build, assert_faults, assert_refused, load, printed};

/// A mob, and a player at `x` whom it cannot kill.
fn mob(keys: &str, x: f32) -> (Run, Id) {
    let mut run = Run::of(&format!("return npc 'a' {{ extends = 'mob', {keys} }}"));
    let player = run.world.add_actor(Actor::player().health(1e6).at([x, 0.0, 0.0])).unwrap();
    (run, player)
}

/// What a mob prints as it runs each of `steps`, half a second apart, with `you` for the player.
fn in_steps(keys: &str, steps: &[&str]) -> Vec<String> {
    let step = |body: &&str| format!("function(me) local you = me.closest_player; {body} end, wait(0.5), ");
    let steps: String = steps.iter().map(step).collect();
    let keys = format!("threat = {{ passive = true }}, brain = sequence {{ {steps} idle }}, {keys}");
    mob(&keys, 5.0).0.ticks(120).said()
}

#[test]
fn every_key_does_what_its_rust_builder_does() {
    let text = "return npc 'a' {
        extends = 'mob', rank = 'rare', level = 7, corpse_time = 1, wander = 3, default_state = 'guard',
        stats = { strength = 2, armour = 5 }, vars = { mana = 25 },
        threat = { aggro = 9, least_aggro = 2, most_aggro = 12, aggro_per_level = 0.5, melee_margin = 1.2,
            ranged_margin = 1.5, melee_reach = 3, help_radius = 6, help_delay = 1, leash = 30, leash_quiet = 2,
            patience = 4, longest_evade = 5, passive = false },
        abilities = {
            bolt = { range = { 1, 15 }, cast_time = 1, pulses = 2, cooldown = 0.5, cost = { mana = 10 }, damage = 3,
                damage_type = 'fire', threat = 4, taunt = 1, radius = 2, needs = see_enemy, breaks_on_damage = true,
                clip = 'melee_attack1', on_land = 'note',
                auras = { burn = { seconds = 2, damage = 1, plus = { armour = -1 }, times = { speed = 0.5 },
                    stun = true, breaks_on_damage = true, immunity = false } } },
            help = { aim = 'self', manual = true, heal = 5, summons = { mob = { count = 2, lifetime = 2 } },
                auras = { ward = { seconds = 1, heal = 1, immunity = true } } },
        },
        parts = { rally = cast 'help' }, at_health = { [0.5] = 'rally' },
        timers = { note = { after = 1, every = 2, spread = 1, group = 'g' } },
        on = { note = function(me) me:sound('note') end },
    }";
    let rules = Threat::new().aggro(9.0, 2.0, 12.0).aggro_per_level(0.5).margins(1.2, 1.5).melee_reach(3.0);
    let rules = rules.help(6.0, 1.0).leash(30.0, 2.0).patience(4.0).longest_evade(5.0);
    let burn = Aura::new("burn").lasting(2.0).damage(1.0).plus("armour", -1.0).times("speed", 0.5);
    let bolt = Ability::new().range(1.0, 15.0).channel(1.0, 2).cooldown(0.5).cost("mana", 10.0).damage(3.0);
    let bolt =
        bolt.damage_type("fire").threat(4.0).taunt(1.0).radius(2.0).needs(Condition::named("see_enemy"));
    let bolt =
        bolt.breaks_on_damage().clip("melee_attack1").then("note").aura(burn.stun().breaks_on_damage());
    let help = Ability::new().aim(Aim::Caster).manual().heal(5.0).summon("mob", 2, Some(2.0));
    let help = help.aura(Aura::new("ward").lasting(1.0).heal(1.0).immunity());
    let kind = Kind::new("a").extends("mob").rank(Rank::Rare).level(7).corpse_time(1.0).wander(3.0);
    let kind = kind.default_state("guard").stat("armour", 5.0).stat("strength", 2.0).var("mana", 25);
    let kind = kind.threat(rules).ability("bolt", bolt).ability("help", help).at_health(0.5, "rally");
    let kind = kind.combat_timer(Timer::new("note", 1.0).every(2.0).spread(1.0).group("g"));
    let kind = kind.part("rally", Node::named("cast").with("name", "help")).on("note", |me| {
        me.sound("note");
        Ok(())
    });
    let [luau, rust] = [load(text).unwrap(), vec![kind]].map(|kinds| {
        let mut run = Run::of_kinds(kinds);
        let player = run.world.add_actor(Actor::player().health(1e6).at([-8.0, 0.0, 0.0])).unwrap();
        let hashes = [60.0, 60.0, 0.0].map(|amount| {
            run.ticks(150);
            _ = run.world.damage(run.npc, amount, Some(player));
            run.world.state_hash()
        });
        assert!(run.said().len() > 4 && run.world.npc(run.npc).is_err());
        (hashes, run.events)
    });
    assert_eq!(luau.1.iter().filter(|event| matches!(event.kind, EventKind::Spawned { .. })).count(), 4);
    assert_eq!(luau, rust);
}

#[test]
fn rules_of_threat_are_laid_over_those_inherited() {
    let fights = |rules: &str, x: f32| {
        let mut run = Run::of(&format!(
            "return {{ npc 'b' {{ extends = 'a', threat = {rules} }}, npc 'a' {{ extends = 'mob', threat = {{ aggro = 2 }} }} }}"
        ));
        run.world.add_actor(Actor::player().at([-x, 0.0, 0.0])).unwrap();
        run.ticks(15).subject().is_fighting()
    };
    for rules in ["true", "{ leash = 50 }", "{ most_aggro = 30 }"] {
        assert_eq!((fights(rules, 1.5), fights(rules, yards(4.0))), (true, false), "{rules}");
    }
    assert!(fights("{ aggro = 9 }", 8.0) && !fights("{ passive = true }", 1.5));
}

#[test]
fn a_share_of_health_sets_off_a_node_a_function_or_a_name_once() {
    let mut run = Run::of(
        "return { npc 'b' { extends = 'a', at_health = { [0.75] = sound 'heir' }, named = sound 'replaced' },
            npc 'a' { extends = 'mob', parts = { named = sound 'part' }, at_health = {
                [0.75] = sequence { sound 'node', wait(0.2) }, [0.5] = function(me) print(me.health) end,
                [0.25] = 'named' } } }",
    );
    for _ in 0..9 {
        run.world.damage(run.npc, 10.0, None).unwrap();
        run.ticks(20);
    }
    assert_eq!(run.said(), ["node", "heir", "50", "replaced"]);
}

#[test]
fn combat_timers_run_what_they_list_or_their_own_name() {
    let keys = "on = { once = function() print('once') end }, timers = { once = 0.5,
        steps = { every = 1, sound 'a', sound 'b' }, late = { after = 1.5, function() print('late') end } }";
    assert_eq!(mob(keys, 3.0).0.ticks(75).said(), ["once", "a", "b", "late", "a", "b"]);
    assert_eq!(mob(keys, -19.5).0.ticks(75).said(), [""; 0]);
}

#[test]
fn also_on_adds_to_a_handler_wherever_it_is_written() {
    let mut run = Run::of(
        "local function says(word) return function() print(word) end end
        return { npc 'b' { extends = 'a', also_on = { spawned = says 'b', activated = says 'added' }, on = { activated = says 'own' } },
            npc 'a' { on = { spawned = says 'a', activated = says 'lost' } } }",
    );
    assert_eq!(run.ticks(3).said(), ["own", "added", "a", "b"]);
}

#[test]
fn a_peaceful_state_takes_no_enemy() {
    for is_peaceful in [true, false] {
        let (mut run, player) =
            mob(&format!("brain = machine {{ state 'a' {{ idle, peaceful = {is_peaceful} }} }}"), 2.0);
        run.world.damage(run.npc, 1.0, Some(player)).unwrap();
        assert_eq!(run.ticks(15).subject().enemy().is_none(), is_peaceful);
    }
}

#[test]
fn a_mobs_states_and_parts_are_replaced_by_name() {
    let heard = |keys: &str, x: f32| {
        let (mut run, player) = mob(keys, x);
        (run.ticks(90).said().join(" "), run.world.someone(player).unwrap().health() < 1e6)
    };
    let (near, far) = (3.0, -19.5);
    assert_eq!(heard("roam = sequence { sound 'r', idle }", far), ("r".into(), false));
    assert_eq!(heard("roam = sequence { sound 'r', idle }, default_state = 'formation'", far).0, "r");
    assert_eq!(
        heard("states = { roam = sequence { sound 'r', idle } }, default_state = 'formation'", far).0,
        ""
    );
    assert!(heard("states = { roam = idle }", near).1, "the state keeps its exit to combat");
    assert_eq!(heard("states = { combat = sequence { sound 'c', idle } }", near), ("c".into(), false));
    assert_eq!(heard("strategy = sequence { sound 's', idle }", near), ("s".into(), false));
    assert_eq!(heard("strategy = sequence { sound 's', forever { inherited } }", near), ("s".into(), true));
}

#[test]
fn a_part_or_a_variable_may_share_a_keys_name() {
    let mut run = Run::of(
        "return { npc 'b' { extends = 'a', wander = sound 'w', threat = function(me) print(me.vars.level, me.level) end,
                timers = 'tank', rank = sound 'r', tank = 'level' },
            npc 'a' { level = 4, vars = { level = 9 },
                parts = { wander = fail, threat = fail, timers = fail, rank = fail, tank = fail, level = sound 'l' },
                brain = sequence { 'wander', 'threat', 'timers', 'rank', idle } } }",
    );
    assert_eq!(run.ticks(6).said(), ["w", "9 4", "l", "r"]);
}

#[test]
fn a_wrong_key_or_value_is_refused_at_its_own_line() {
    let cases = [
        ("levl = 3", "did you mean `level`?"),
        ("rnak = 'boss'", "did you mean `rank`?"),
        ("abilites = {}", "did you mean `abilities`?"),
        ("default_stat = 'idle'", "did you mean `default_state`?"),
        ("rank = 'bos'", "did you mean `boss`?"),
        ("level = 70000", "at most 65535"),
        ("threat = false", "true or a table"),
        ("threat = { agro = 1 }", "did you mean `aggro`?"),
        ("stats = { scale = 'big' }", "must be a number"),
        ("abilities = { a = { cooldwn = 1 } }", "did you mean `cooldown`?"),
        ("abilities = { a = { aim = 'frend' } }", "did you mean `friend`?"),
        ("abilities = { a = { pulses = 2 } }", "needs `cast_time`"),
        ("abilities = { a = { cost = { a = 1, b = 2 } } }", "one variable"),
        ("abilities = { a = { on_land = idle } }", "a function or a handler's name"),
        ("abilities = { a = { auras = { b = { secnds = 1 } } } }", "did you mean `seconds`?"),
        ("abilities = { a = { auras = { b = { heal = 1, damage = 1 } } } }", "not both"),
        ("abilities = { a = { summons = { mob = { cont = 1 } } } }", "did you mean `count`?"),
        ("at_health = { [50] = idle }", "from 0 to 1"),
        ("at_health = { [0.5] = { idle } }", "write `sequence"),
        ("timers = { a = { evry = 1 } }", "did you mean `every`?"),
        ("timers = { a = { idle } }", "needs `after` or `every`"),
        ("also_on = { died = 1 }", "must be a function"),
        ("brain = machine { state 'a' { idle, peacful = true } }", "did you mean `peaceful`?"),
    ];
    for (entry, words) in cases {
        assert_refused(&format!("return npc 'a' {{\n extends = 'mob',\n {entry},\n}}"), 3, words);
    }
}

#[test]
fn a_name_that_is_found_later_is_refused_at_its_kind() {
    let cases = [
        ("default_state = 'gaurd'", "did you mean `guard`?"),
        ("at_health = { [0.5] = 'stratgy' }", "did you mean `strategy`?"),
        ("timers = { rome = 1 }", "no handler or part `rome`"),
        ("abilities = { a = { summons = { vendr = 1 } } }", "did you mean `vendor`?"),
        ("abilities = { a = { auras = { b = { times = { sped = 1 } } } } }", "did you mean `speed`?"),
        ("threat = { leash = -1 }", "the leash"),
    ];
    for (entry, words) in cases {
        assert_does_not_build(&format!("\nreturn npc 'a' {{ extends = 'mob', {entry} }}"), 2, words);
    }
}

#[test]
fn me_reads_and_changes_threat() {
    let steps = [
        "print(me:threat(you), me.is_fighting); me:add_threat(you, 9); me:add_threat(you, -2)",
        "print(me:threat(you), me.is_fighting, me:threats()[1] == you, me.enemy == you); me:clear_threat()",
        "print(#me:threats(), me.enemy)",
    ];
    assert_eq!(in_steps("", &steps), ["nil false", "7 true true true", "0 nil"]);
}

#[test]
fn threats_are_listed_from_the_highest_and_help_comes_when_called() {
    let keys = "threat = { passive = true, help_radius = 0 }, strategy = idle, on = { healed = function(me)
        for _, who in me:threats() do print(me:threat(who)) end
        me:call_for_help(8) end }";
    let (mut run, first) = mob(keys, 5.0);
    let second = run.world.add_actor(Actor::player().at([5.0, 0.0, 2.0])).unwrap();
    let friends = [-7.0, -9.0].map(|x| run.world.spawn(Spawn::of("a").at([x, 0.0, 0.0])).unwrap());
    run.world.damage(run.npc, 2.0, Some(first)).unwrap();
    run.world.damage(run.npc, 5.0, Some(second)).unwrap();
    run.ticks(9);
    run.world.heal(run.npc, 1.0, None).unwrap();
    assert_eq!(run.ticks(60).said(), ["5", "2"]);
    assert_eq!(friends.map(|id| run.world.npc(id).unwrap().is_fighting()), [true, false]);
}

#[test]
fn me_casts_and_triggers() {
    let keys = "abilities = { zap = { manual = true, cast_time = 0.2, cooldown = 9, damage = 4,
        on_land = function(me) print('landed', me.args.target.is_player) end } }";
    let steps = [
        "print(me:cast('zap')); print(me:cast('zap', you), me.casting)",
        "print(me.casting, me:cast('zap', you)); print(me:trigger('zap', you))",
        "print(you.full_health - you.health)",
    ];
    let landed = "landed true";
    let refused = "nil false it is cooling down";
    assert_eq!(
        in_steps(keys, &steps),
        ["false it has no target", "true zap", landed, refused, "true", landed, "8"]
    );
}

#[test]
fn me_changes_stats_and_auras_and_reads_those_of_others() {
    let steps = [
        "me:set_stat('armour', 8); me:apply_aura(me, 'mark')
            me:apply_aura(you, 'hex', { plus = { armour = 3 }, times = { armour = 2 }, stun = true })",
        "print(me:stat('armour'), me:has_aura('mark'), me:has_aura('hex'), me.level, me.is_evading)
            print(you:stat('armour'), you:has_aura('hex'), you.auras[1], you.is_stunned, you.level, you.phases)
            me:remove_aura(you, 'hex')",
        "print(#you.auras, you:stat('armour'))",
    ];
    assert_eq!(
        in_steps("level = 6, stats = { armour = 1 }", &steps),
        ["8 true false 6 false", "6 true hex true 1 1", "0 0"]
    );
}

#[test]
fn me_summons_leads_and_follows() {
    let steps = [
        "me:summon('vendor', 2, 0.7); me:summon('vendor'); me:set_leader(you)",
        "print(#me:followers(), me:followers()[1].kind, me.leader == you); me:set_leader(nil)",
        "print(#me:followers(), me.leader)",
    ];
    assert_eq!(in_steps("", &steps), ["3 vendor true", "1 nil"]);
}

#[test]
fn me_takes_a_place_in_a_formation() {
    let keys = "threat = { passive = true }, roam = function(me)
        me:set_formation { leader = me.closest_player, distance = 3, assists = false } end";
    let (mut run, _) = mob(keys, -6.0);
    assert_eq!(run.ticks(150).faults(), []);
    let npc = run.subject();
    assert!(npc.state() == "formation" && (npc.position()[0] + 9.0).abs() < 0.6, "{npc:?}");
}

#[test]
fn me_starts_delays_and_cancels_timers() {
    let keys = "on = { tick = function(me) print('tick', math.floor(me.time * 2)) end, tock = function() print('tock') end }";
    let steps = [
        "me:start_timer('tick', { after = 0.2, every = 0.5, group = 'g' }); me:start_timer('tock', 0.6)",
        "me:delay_timers('g', 1)",
        "",
        "",
        "me:cancel_timers('tick')",
    ];
    assert_eq!(in_steps(keys, &steps), ["tick 0", "tock", "tick 3"]);
}

#[test]
fn me_changes_state_speaks_and_cheats_death() {
    let keys = "on = { dying = function(me)
        print(me.state, me.home.x); me:cheat_death(); me:yell('Mercy!'); me:say('Please.')
        me:set_state('idle'); me:set_default_state('guard') end }";
    let (mut run, _) = mob(keys, -19.5);
    run.ticks(6);
    run.world.damage(run.npc, 500.0, None).unwrap();
    assert_eq!(run.ticks(6).said(), ["roam 0"]);
    let npc = run.subject();
    assert_eq!((npc.health(), npc.state(), npc.default_state()), (1.0, "idle", Some("guard")));
    let lines = run.events.iter().filter_map(|event| match &event.kind {
        EventKind::Speech { line, yell, .. } => Some((&**line, *yell)),
        _ => None,
    });
    assert_eq!(lines.collect::<Vec<_>>(), [("Mercy!", true), ("Please.", false)]);
}

#[test]
fn a_misused_method_faults_at_its_line() {
    assert_eq!(printed("print(me.state)"), ["nil"]);
    let cases = [
        ("me:cast('zap')", "no ability `zap`"),
        ("me:stat('strenth')", "did you mean `strength`?"),
        ("me.stat('strength')", "with a colon"),
        ("me:add_threat(me, 0 / 0)", "the threat"),
        ("me:apply_aura(me, 'a', { stunn = true })", "did you mean `stun`?"),
        ("me:summon('vendr')", "did you mean `vendor`?"),
        ("me:summon('mob', 5000)", "the number summoned"),
        ("me:start_timer('a', { aftr = 1 })", "did you mean `after`?"),
        ("me:set_state('idle')", "no state `idle`"),
        ("me:set_formation { leader = me, distanse = 1 }", "did you mean `distance`?"),
        ("me:set_formation { distance = 1 }", "`leader` of a formation must be"),
        ("print(me.is_figthing)", "did you mean `is_fighting`?"),
    ];
    cases.into_iter().for_each(|(body, words)| assert_faults(&format!("\n{body}"), 2, words));
}

#[test]
fn a_script_sets_its_home_its_side_and_its_route() {
    let steps = [
        "me:set_home({ 1, 0, 2 }, 3); me:set_faction('insect'); me:add_threat(you, 5); me:reset_threat()",
        "print(me.home.z, me.faction, me:threat(you))",
    ];
    assert_eq!(in_steps("", &steps), ["2 insect 0"]);
    let escort = "threat = { passive = true }, on = {
        spawned = function(me) me:set_waypoints { { 2, 0, 2 }, { at = { -2, 0, 2 }, pause = 0.1 } } end,
        reached_waypoint = function(me) print(me.args.number); me:pause_route() end,
        healed = function(me) me:resume_route() end }";
    let (mut run, _) = mob(escort, 9.0);
    assert_eq!(run.ticks(200).said(), ["1"]);
    run.world.damage(run.npc, 1.0, None).and(run.world.heal(run.npc, 1.0, None)).unwrap();
    assert_eq!(run.ticks(200).said().last().unwrap(), "2");
}
