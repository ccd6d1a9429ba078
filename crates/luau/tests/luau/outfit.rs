//! Clips, weapons, attacks, sounds, effects and senses.

use denizen_core::internal::{Blueprint, Recipe};
use denizen_core::{
    Actor, Asset, Attack, Branch, Clip, Condition, Difficulty, EventKind, HitGroup, Kind, Level, Node,
    Particles, Sound, Spawn, Stimulus, StimulusKind, Weapon,
};

use crate::support::{Run, assert_faults, assert_refused, load};

const BRUTE: &str = "return npc 'brute' {
    extends = 'monster', health = { easy = 40, normal = 50, hard = 60 }, walk_speed = 1, hearing = 2,
    through_walls = 0.5, notices_corpses = true, squads = true, talks = false, hears = { 'combat', 'danger' },
    awareness = { notice = 0.2, forget = 6 }, blood = { 200, 200, 0 }, damage_scales = { blast = 0.5 },
    hit_groups = { head = 3 }, body_groups = { spikes = 7 }, host_events = { 'footstep' }, vars = { rounds = 2 },
    clips = {
        idle = 2, run = { seconds = 1, speed = 3, loop = true },
        spit = { seconds = 1, activity = 'range_attack1', weight = 2, rate = 2,
            events = { gob = 0.3, footstep = { 0.1, 0.6 } }, points = { base = { { 0, 1, 0 } } } },
        swipe = { seconds = 1, activity = 'melee_attack1',
            points = { base = { vector.create(0, 1, 0) }, tip = { { 0.3, 2, 0 }, { 2.5, 1, 0 } } } },
    },
    weapons = {
        sword = { blade = { 'base', 'tip' }, damage = 30, per_second = true },
        gob = { projectile = 20, damage = { easy = 1, normal = 2, hard = 3 }, damage_type = 'acid',
            push = { 1, 2, 0 }, punch = { 5, 6 }, radius = 0.9, offset = { 0, 1, 0 }, muzzle = 'base', spread = 1,
            pellets = 2, water_speed = 3, lifetime = 4, sticks = true, noise = 5, ammo = 'rounds',
            model = 'gob.mdl', sound = 'pain', hit_sound = 'hit.wav', miss_sound = 'miss.wav', effect = 'blood',
            decal = 'splat', on_touch = 'touched' },
    },
    attacks = {
        range1 = { from = 2, to = 9, cone = 90, cooldown = 1, needs = has 'rounds' }, melee1 = { blade = 'sword' },
    },
    sounds = { alert = 'a.wav', pain = { 'b.wav', 'c.wav', channel = 'body', volume = 0.5, attenuation = 1,
        throttle = 2, heard_as = 'combat', radius = 10 } },
    effects = { blood = { sprite = 'drop', count = 3, speed = { 1, 2 }, velocity = { { 0, 1, 0 }, vector.one },
        alpha = { 0.5, 0.75 }, fade = 2, size = { 0.25, 0.5 }, life = 3 } },
    on = { touched = function() end },
    fight = choose { when(can 'range1', 'range_attack1'), when(can 'melee1', 'melee_attack1'), 'chase_enemy' },
}";

fn brute_in_rust() -> Kind {
    let spit = Clip::new("spit", 1.0).activity("range_attack1").weight(2.0).rate(2.0);
    let spit = spit.event(0.1, "footstep").event(0.6, "footstep").event(0.3, "gob");
    let base = [[0.0, 1.0, 0.0]];
    let swipe = Clip::new("swipe", 1.0).activity("melee_attack1").point("base", &base);
    let gob = Weapon::projectile(20.0).damage_by_difficulty([1.0, 2.0, 3.0]).damage_type("acid");
    let gob = gob.push([1.0, 2.0, 0.0]).punch([5.0, 6.0]).radius(0.9).offset(base[0]).muzzle("base");
    let gob = gob.spread(1.0).pellets(2).water_speed(3.0).lifetime(4.0).sticks(true).noise(5.0);
    let gob = gob.ammo("rounds").model("gob.mdl").sound("pain").hit_sound("hit.wav").miss_sound("miss.wav");
    let range = Attack::new().from(2.0).to(9.0).cone(90.0).cooldown(1.0);
    let pain = Sound::of(["b.wav", "c.wav"]).channel("body").volume(0.5).attenuation(1.0).throttle(2.0);
    let mut drops = Particles::new("drop");
    (drops.count, drops.speed, drops.velocity) = (3, [1.0, 2.0], [base[0], [1.0; 3]]);
    (drops.alpha, drops.fade, drops.size, drops.life) = ([0.5, 0.75], 2.0, [0.25, 0.5], 3.0);
    let when = |test, part| Branch::when(Condition::named(test), Node::named(part));
    let chase = Branch::always(Node::named("chase_enemy"));
    let kind = Kind::new("brute").extends("monster").health_by_difficulty([40.0, 50.0, 60.0]);
    let kind = kind.walk_speed(1.0).hearing(2.0).through_walls(0.5).notices_corpses(true).squads(true);
    let kind = kind.hears([StimulusKind::Combat, StimulusKind::Danger]).awareness(0.2, 6.0);
    let kind =
        kind.blood(Some([200, 200, 0])).damage_scale("blast", 0.5).hit_group_scale(HitGroup::Head, 3.0);
    let kind = kind.body_group("spikes", 7).host_event("footstep").var("rounds", 2);
    kind.clip(Clip::new("idle", 2.0))
        .clip(Clip::new("run", 1.0).speed(3.0).looping(true))
        .clip(spit.point("base", &base))
        .clip(swipe.point("tip", &[[0.3, 2.0, 0.0], [2.5, 1.0, 0.0]]))
        .weapon("gob", gob.effect("blood").decal("splat").on_touch("touched"))
        .weapon("sword", Weapon::blade("base", "tip").damage(30.0).per_second())
        .attack("melee1", Attack::new().blade("sword"))
        .attack("range1", range.needs(Condition::named("rounds")))
        .sound("alert", Sound::of(["a.wav"]))
        .sound("pain", pain.heard_as(StimulusKind::Combat, 10.0))
        .effect("blood", drops)
        .on("touched", |_| Ok(()))
        .part(
            "fight",
            Node::choose([when("can_range1", "range_attack1"), when("can_melee1", "melee_attack1"), chase]),
        )
}

#[test]
fn a_fighter_is_the_same_in_luau_and_in_rust() {
    let [luau, rust] = [load(BRUTE).unwrap(), vec![brute_in_rust()]].map(|kinds| {
        let mut run = Run::of_kinds(kinds);
        run.world.add_actor(Actor::player().health(1e4).at([6.0, 0.0, 0.0])).unwrap();
        run.ticks(300);
        run
    });
    assert_eq!((luau.world.state_hash(), &luau.events), (rust.world.state_hash(), &rust.events));
    let story = format!("{:?}", luau.events);
    for word in ["a.wav", "footstep", "acid", "slash", "drop"] {
        assert!(story.contains(word), "no {word} in {story}");
    }
}

#[test]
fn each_sort_of_weapon_hurts() {
    let weapons = ["melee = 2", "hitscan = 9", "projectile = 9", "grenade = 0.5, radius = 9", "blast = 4"];
    for weapon in weapons {
        let mut run = Run::of(&format!(
            "return npc 'a' {{ extends = 'monster', weapons = {{ it = {{ {weapon} }} }},
                brain = sequence {{ wait_until(has_enemy), function(me) print(me:attack 'it') end, idle }} }}"
        ));
        let player = run.world.add_actor(Actor::player().at([1.5, 0.0, 0.0])).unwrap();
        assert_eq!(run.ticks(60).said(), ["true"], "{weapon}");
        assert!(run.world.someone(player).unwrap().health() < 100.0, "{weapon}");
    }
}

#[test]
fn assets_are_listed_by_sort() {
    let text =
        "return npc 'a' { assets = { sounds = { 's' }, models = { 'm' }, sprites = 'p', decals = { 'd' } } }";
    let level = Level::builder().block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]).build().unwrap();
    let blueprint = Blueprint::new(Recipe { kinds: load(text).unwrap(), ..Recipe::new(level) }, &()).unwrap();
    assert_eq!(
        blueprint.assets(),
        [
            Asset::Model("m".into()),
            Asset::Sound("s".into()),
            Asset::Sprite("p".into()),
            Asset::Decal("d".into())
        ]
    );
}

#[test]
fn a_schedule_is_interrupted_only_by_what_it_hears() {
    let mut run = Run::of(
        "return npc 'a' { hears = { 'danger', 'world' },
            brain = schedule 'rest' { sound 'sigh', idle, hears = { 'danger' } } }",
    );
    run.ticks(6).world.emit(Stimulus::new(StimulusKind::World, [1.0, 0.0, 0.0], 9.0)).unwrap();
    assert_eq!(run.ticks(30).said().len(), 1);
    run.world.emit(Stimulus::new(StimulusKind::Danger, [1.0, 0.0, 0.0], 9.0)).unwrap();
    assert!(run.ticks(30).said().len() > 1);
}

#[test]
fn me_uses_its_outfit() {
    let mut run = Run::of(
        "return npc 'a' { vars = { rounds = 1 }, body_groups = { spikes = 7 },
            weapons = { gun = { hitscan = 5, ammo = 'rounds' } },
            clips = { idle = { seconds = 1, points = { tip = { { 0, 2, 0 } } } } },
            brain = sequence { wait(0.2), function(me)
                print(me:attack 'gun', me:shoot 'gun')
                me:reload()
                print(me.vars.rounds, me.difficulty, me.leader, math.round(me:attachment('tip').y))
                me:heal(me, 5)
                me:set_body_group('spikes', 3)
                me:effect('puff', { 1, 2, 3 })
                me:decal('scorch', me, vector.create(1, 0, 0))
            end, idle } }",
    );
    run.world.set_difficulty(Difficulty::Hard);
    run.world.damage(run.npc, 20.0, None).unwrap();
    assert_eq!(run.ticks(20).said(), ["true false", "1 hard nil 2"]);
    let npc = run.world.npc(run.npc).unwrap();
    assert_eq!((npc.health(), npc.body_group("spikes")), (85.0, Ok(3)));
    let shown = run.events.iter().filter_map(|event| match &event.kind {
        EventKind::Effect { effect, position, .. } => Some((&**effect, *position)),
        EventKind::Decal { decal, normal, .. } => Some((&**decal, *normal)),
        _ => None,
    });
    assert_eq!(shown.collect::<Vec<_>>(), [("puff", [1.0, 2.0, 3.0]), ("scorch", [1.0, 0.0, 0.0])]);
}

#[test]
fn me_knows_its_company_and_is_heard_where_it_says() {
    let mut run = Run::of(
        "return {
            npc 'a' { talks = true, brain = sequence { wait(0.2), function(me)
                print(#me:squad_mates(), me:squad_mates()[1].kind, me.leader.is_player)
                me:emit('danger', 2, 1, { -9, 0, 0 })
            end, idle } },
            npc 'b' { hears = 'danger', brain = sequence { wait_until(hear_danger), sound 'eek', idle } },
        }",
    );
    let mate = run.world.spawn(Spawn::of("b").at([-9.0, 0.0, 0.0])).unwrap();
    let player = run.world.add_actor(Actor::player().at([1.5, 0.0, 0.0])).unwrap();
    for id in [run.npc, mate] {
        run.world.set_squad(id, "pair").unwrap();
    }
    run.world.interact(run.npc, player).unwrap();
    assert_eq!(run.ticks(30).said(), ["1 b true", "eek"]);
}

#[test]
fn a_slip_through_me_is_a_fault() {
    assert_faults("me:attack 'gun'", 1, "no weapon `gun`");
    assert_faults("me:emit('dangr', 1)", 1, "did you mean `danger`?");
    assert_faults("me:set_body_group('a', -1)", 1, "a whole number");
    assert_faults("me:decal('a', me)", 1, "the normal must be");
}

#[test]
fn a_wrong_key_or_value_is_refused_at_its_own_line() {
    let cases = [
        ("\nwepons = {}", "did you mean `weapons`?"),
        ("extends = 'monster',\nmodle = 'a.qc'", "did you mean `model`?"),
        ("\nhears = { 'combt' }", "did you mean `combat`?"),
        ("awareness = {\nnotise = 1 }", "did you mean `notice`?"),
        ("\nhealth = { easy = 1, hard = 2 }", "needs `normal`"),
        ("\nblood = { 300, 0, 0 }", "from 0 to 255"),
        ("hit_groups = {\nhed = 1 }", "did you mean `head`?"),
        ("body_groups = {\na = 1.5 }", "a whole number"),
        ("assets = {\nsound = {} }", "did you mean `sounds`?"),
        ("model = { 'a',\nmeters_per_unit = 1 }", "did you mean `metres_per_unit`?"),
        ("model = { 'a',\nmetres_per_unit = 0 }", "above 0"),
        ("\nmodel = {}", "needs a file"),
        ("\nevents = { [1.5] = 'a' }", "a whole number"),
        ("\nevents = { [1] = 'a', ['1'] = 'b' }", "given twice"),
        ("attachments = {\na = {} }", "needs `bone`"),
        ("clips = { a = {\nsecnds = 1 } }", "did you mean `seconds`?"),
        ("clips = { a = { points = {\ntip = { { 1, 2, 3, 4 } } } } }", "three numbers"),
        ("weapons = { a = {\nmele = 1 } }", "did you mean `melee`?"),
        ("weapons = {\na = { melee = 1, blast = 1 } }", "exactly one of"),
        ("weapons = {\na = { grenade = 1 } }", "needs `radius`"),
        ("weapons = {\na = { blast = 1, radius = 2 } }", "takes no `radius`"),
        ("weapons = { a = {\nblade = { 'base' } } }", "two attachments"),
        ("weapons = { a = { melee = 1,\npunch = { 1 } } }", "a list of two"),
        ("attacks = {\nrang1 = {} }", "did you mean `range1`?"),
        ("attacks = { range1 = {\ncooldwn = 1 } }", "did you mean `cooldown`?"),
        ("sounds = { a = { 'a',\nvolme = 1 } }", "did you mean `volume`?"),
        ("sounds = {\na = { 'a', heard_as = 'combat' } }", "needs `radius`"),
        ("effects = { a = {\nsprit = 'a' } }", "did you mean `sprite`?"),
        ("clips = { a = { speed = 1 } },\nspeed = 'fast'", "`speed` must be a number"),
    ];
    for (entry, words) in cases {
        assert_refused(&format!("return npc 'a' {{\n {entry},\n}}"), 3, words);
    }
}

#[test]
fn no_part_of_the_stock_monster_is_taken_for_a_key() {
    for part in
        ["fight", "engage", "loiter", "keep_watch", "idle_stand", "die", "reload", "search", "eat", "held"]
    {
        for node in ["idle", "'idle'", "function() end"] {
            let text = format!("return npc 'a' {{ extends = 'monster', {part} = {node} }}");
            assert_eq!(load(&text).map(|kinds| kinds.len()), Ok(1), "{text}");
        }
        let text = format!("return npc 'a' {{ extends = 'monster', {part} = sequence {{ inherited }} }}");
        assert_eq!(Run::of(&text).ticks(3).faults(), []);
    }
}
