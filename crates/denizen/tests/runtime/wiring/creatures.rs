//! What the engines' own keys and flags make of an NPC, and of the doors that it meets.

use denizen::*;

use super::map::*;
use crate::support::*;

fn is_hurt_within(run: &mut Run, player: Id, seconds: f32) -> bool {
    let before = run.health(player);
    run.pass(seconds);
    run.health(player) < before
}

fn has_enemy(run: &Run, name: &str) -> bool {
    run.npc(run.one(name)).unwrap().enemy().is_some()
}

fn shots(run: &Run) -> usize {
    run.pick(|kind| matches!(kind, EventKind::Shot { .. }).then_some(())).len()
}

#[test]
fn equipment_decides_whether_and_how_an_npc_shoots() {
    let tried = |keys: &str| {
        // Another of its class comes first, so that this one needs a kind of its own.
        let other = "npc_metropolice other; additionalequipment=weapon_ar2; sleepstate=3; origin=-480 -480 0";
        let mut run = hammer(&format!("{other}\n{keys}; origin=-400 0 0"));
        let player = run.hero(400.0, 0.0);
        assert!(is_hurt_within(&mut run, player, 12.0), "{keys}");
        (shots(&run) > 0, run.place("cop")[0] > -150.0)
    };
    assert_eq!(tried("npc_metropolice cop; additionalequipment=weapon_pistol"), (true, false));
    assert_eq!(tried("npc_metropolice cop; additionalequipment=weapon_shotgun"), (true, true));
    assert_eq!(tried("npc_metropolice cop; additionalequipment=weapon_stunstick"), (false, true));
    assert_eq!(
        tried("npc_maker; NPCType=npc_metropolice; NPCTargetname=cop; additionalequipment=0"),
        (false, true)
    );
    for (weapon, shoots) in [("weapon_smg1", true), ("0", false)] {
        let mut run = hammer(&format!(
            "npc_citizen; additionalequipment={weapon}; origin=0 0 0\nnpc_zombie; origin=400 0 0"
        ));
        run.pass(3.0);
        assert_eq!(shots(&run) > 0, shoots);
    }
}

#[test]
fn one_who_waits_till_seen_does() {
    let mut run = of("goldsrc", "monster_human_grunt a; spawnflags=1; origin=-200 0 0");
    let player = run.hero(100.0, 0.0);
    run.move_actor(player, spot(100.0, 0.0), 0.0).unwrap();
    assert!(!is_hurt_within(&mut run, player, 3.0));
    run.move_actor(player, spot(100.0, 0.0), 180.0).unwrap();
    run.until(0.5, |run| run.fired("a", "OnWake") == 1);
    assert!(is_hurt_within(&mut run, player, 6.0));
}

#[test]
fn turrets_are_switched_on_and_off() {
    let goldsrc = of("goldsrc", "monster_sentry gun; target=log; origin=-200 0 0\ninfo_null log");
    let source = hammer("npc_turret_floor gun; spawnflags=192; origin=-200 0 0");
    for (mut run, [on, off]) in [(goldsrc, ["Use", "Use off"]), (source, ["Enable", "Toggle"])] {
        let player = run.hero(100.0, 0.0);
        assert!(!is_hurt_within(&mut run, player, 3.0));
        run.input(&format!("gun {on}"));
        assert!(is_hurt_within(&mut run, player, 3.0));
        run.input(&format!("gun {off}"));
        assert!(!is_hurt_within(&mut run, player, 3.0));
        assert!(on != "Use" || run.heard() == ["Use on", "Use off"]);
    }
}

#[test]
fn only_quake_sets_a_monster_on_whoever_opened_its_door() {
    for (game, class, hunts) in [("quake", "monster_dog", true), ("goldsrc", "monster_zombie", false)] {
        let level = format!(
            "{class} a; angle=180; origin=-200 0 24\nfunc_wall; box=-8 -256 0 8 256 200
            func_door gate; target=a; angle=-1; box=100 100 0 164 108 96"
        );
        let mut run = of(game, &level);
        let player = run.hero(200.0, 0.0);
        run.fire_as(player, "gate", "Use", "").unwrap();
        run.pass(2.0);
        assert_eq!(has_enemy(&run, "a"), hunts, "{game}");
    }
}

#[test]
fn quakes_ambushers_ornaments_and_boss_keep_still() {
    let level = "monster_knight hidden; spawnflags=1; angle=180; origin=-200 100 24
        monster_zombie hung; spawnflags=1; origin=-200 0 24\nmonster_boss boss; origin=-200 -150 24";
    let mut run = of("quake", level);
    let player = run.hero(100.0, 0.0);
    run.emit(Stimulus::new(StimulusKind::Combat, spot(100.0, 0.0), 50.0)).unwrap();
    assert!(!is_hurt_within(&mut run, player, 5.0) && !has_enemy(&run, "hidden"));
    run.input("boss Use");
    assert!(is_hurt_within(&mut run, player, 5.0));
}

const WALL: &str = "func_wall; box=-8 48 0 8 512 300\nfunc_wall; box=-8 -512 0 8 -48 300";

#[test]
fn doors_open_for_whom_their_engine_says() {
    let gets_by = |run: &mut Run| {
        let id = run.one("a");
        run.send(id, spot(-200.0, 0.0)) == OrderOutcome::Done
    };
    let named =
        format!("{WALL}\nmonster_barney a; origin=200 0 0\nfunc_door gate; angle=-1; box=-4 -48 0 4 48 128");
    assert!(!gets_by(&mut of("goldsrc", &named)));
    assert!(gets_by(&mut of(
        "goldsrc",
        &format!("{named}\ninfo_node; origin=64 0 8\ninfo_node; origin=-64 0 8")
    )));

    let mut run = of(
        "goldsrc",
        &format!("{named}; spawnflags=256; master=power\nmultisource power\ntrigger_relay on; target=power"),
    );
    assert!(!gets_by(&mut run));
    run.input("on Use");
    run.pass(0.2);
    assert!(gets_by(&mut run));

    let mut run = hammer(&format!(
        "{WALL}\nnpc_kleiner a; origin=200 0 0\nfunc_door gate; spawnflags=256; wait=-1; movedir=-90 0 0; box=-4 -48 0 4 48 128"
    ));
    assert!(!gets_by(&mut run));
    run.input("gate Open");
    assert!(gets_by(&mut run));
}

#[test]
fn a_goldsrc_door_is_not_turned_back_on_its_way() {
    let mut run = of("goldsrc", "func_door gate; spawnflags=32; angle=-1; box=-4 -48 0 4 48 128");
    (0..10).for_each(|_| run.input("gate Use"));
    run.pass(2.0);
    assert_eq!(run.outputs("gate"), ["OnOpen", "OnFullyOpen"]);
}

#[test]
fn a_schedule_waits_for_its_actor_and_can_take_each_in_turn() {
    let level = "npc_maker maker; NPCType=npc_kleiner; NPCTargetname=doc; StartDisabled=1; MaxNPCCount=2; origin=0 0 0
        info_node_hint; Group=posts; origin=300 0 0
        aiscripted_schedule go; m_iszEntity=doc; goalent=posts; schedule=2; spawnflags=1028";
    let mut run = hammer(level);
    for words in [["go StartSchedule", "maker Spawn"], ["maker Spawn", "go StartSchedule"]] {
        words.iter().for_each(|input| run.input(input));
        run.pass(5.0);
    }
    assert_eq!(run.named("doc").filter(|&id| apart(run.position(id), spot(300.0, 0.0)) < 1.5).count(), 2);
}

#[test]
fn finding_an_enemy_goes_by_sight() {
    let mut run = hammer("npc_enemyfinder eye; origin=-200 0 0\nfunc_brush; box=-8 100 0 8 512 300");
    let player = run.hero(200.0, 0.0);
    for y in [0.0, 400.0, 0.0] {
        run.teleport(player, spot(200.0, y)).unwrap();
        run.pass(1.0);
    }
    let of_players: Vec<String> =
        run.outputs("eye").into_iter().filter(|output| output.contains("Player")).collect();
    assert_eq!(of_players, ["OnFoundPlayer", "OnLostPlayerLOS", "OnFoundPlayer"]);
}

#[test]
fn health_is_set_as_source_sets_it() {
    let mut run = hammer(
        "npc_kleiner doc; origin=0 0 0\nnpc_bullseye mark; health=5; origin=100 0 0\nnpc_bullseye proof; spawnflags=131072; origin=200 0 0",
    );
    ["doc SetHealth 10", "doc SetHealth 5000"].iter().for_each(|input| run.input(input));
    for id in ["mark", "proof"].map(|name| run.one(name)) {
        run.damage(id, 10.0, None).unwrap();
    }
    assert_eq!(["doc", "mark", "proof"].map(|name| run.health(run.one(name))), [100.0, 0.0, 100.0]);
    assert_eq!(run.outputs("doc"), ["OnDamaged", "OnHalfHealth"]);
}

#[test]
fn a_relationship_key_holds_for_a_player_who_comes_later() {
    let mut run = hammer("npc_zombie pet; Relationship=player D_LI 99; origin=0 0 0");
    run.pass(0.5);
    assert_loads(&run);
    let player = run.hero(100.0, 0.0);
    assert!(!is_hurt_within(&mut run, player, 4.0));
}

#[test]
fn what_is_shot_goes_off() {
    let mut run = of("quake", "func_button switch; health=1; target=log; box=0 0 40 4 32 72\ninfo_null log");
    run.blast(point(10.0, 16.0, 50.0), 1.0, 10.0, None).unwrap();
    run.pass(0.2);
    assert_eq!(run.heard(), ["Use"]);

    let mut run = of(
        "goldsrc",
        "func_breakable drum; explodemagnitude=200; box=0 0 0 32 32 48\nmonster_scientist a; origin=80 0 0",
    );
    run.input("drum Break");
    run.pass(0.2);
    assert!(run.health(run.one("a")) < 50.0);
}

#[test]
fn a_quake_teleport_kills_whoever_is_in_the_way() {
    let level = "monster_dog first; origin=200 0 24\nmonster_dog second; origin=-200 0 24
        info_teleport_destination end; origin=200 0 0\ntrigger_teleport closet; target=end; box=-232 -32 0 -168 32 64";
    let mut run = of("quake", level);
    run.input("closet Use");
    run.pass(0.5);
    assert_eq!(["first", "second"].map(|name| run.fired(name, "OnDeath")), [1, 0]);
}

#[test]
fn a_train_stops_short_of_a_track_that_is_switched_off() {
    let level = "path_track a; target=b; origin=0 0 100\npath_track b; target=c; origin=100 0 100
        path_track c; spawnflags=1; netname=log; origin=200 0 100\ninfo_null log
        func_tracktrain cart; target=a; startspeed=100; box=-32 -32 92 32 32 100";
    let mut run = of("goldsrc", level);
    for (input, passed) in
        [("cart StartForward", 0), ("cart StartForward", 0), ("c EnablePath", 0), ("cart StartForward", 1)]
    {
        run.input(input);
        run.pass(2.5);
        assert_eq!((run.fired("c", "OnPass"), run.heard().len()), (passed, passed), "{input}");
    }
}
