use denizen::*;

use crate::support::*;

fn sentry() -> Kind {
    Kind::new("sentry").faction("alien_monster").sight_range(10.0).sight_cone(90.0).memory(3.0)
}

#[test]
fn sight_has_a_range_a_cone_and_a_line() {
    let level = field().block([3.0, 0.0, 2.0], [3.2, 3.0, 4.0]).glass([3.0, 0.0, -4.0], [3.2, 3.0, -2.0]);
    let project = project(level, [sentry()]).build().unwrap();
    let cases = [
        ((9.5, 0.0), true),
        ((10.5, 0.0), false),
        ((2.0, 1.9), true),
        ((2.0, 2.1), false),
        ((-2.0, 0.0), false),
        ((6.0, 5.0), false),
        ((6.0, -5.0), true),
    ];
    for ((x, z), is_seen) in cases {
        let mut run = Run::of(&project);
        let (id, player) = (run.add("sentry", at(0.0, 0.0)), run.player(at(x, z)));
        run.pass(0.3);
        assert_eq!(run.npc(id).unwrap().enemy(), is_seen.then_some(player), "{x},{z}");
    }
}

#[test]
fn the_enemy_is_the_most_hated_and_then_the_nearest() {
    let builder = project(field(), [sentry()]).faction("rats").faction("owls").relationship(
        "alien_monster",
        "rats",
        Relationship::Hate,
    );
    let mut run = Run::of(&builder.build().unwrap());
    let id = run.add("sentry", at(0.0, 0.0));
    // Enough of them for the index to use its grid.
    let crowd: Vec<Id> = (0..60).map(|index| run.player(at(3.0 + index as f32 * 0.1, 0.0))).collect();
    let [_, rat] = [("owls", 1.5), ("rats", 9.0)]
        .map(|(faction, x)| run.add_actor(Actor::of(faction).at(at(x, 1.0))).unwrap());
    run.pass(0.3);
    assert_eq!(run.npc(id).unwrap().enemy(), Some(rat));
    run.remove(rat).unwrap();
    run.pass(0.3);
    assert_eq!(run.npc(id).unwrap().enemy(), Some(crowd[0]));
}

#[test]
fn an_unseen_enemy_is_remembered_and_then_forgotten() {
    let (mut run, id) = Run::alone(sentry());
    let player = run.player(at(5.0, 0.0));
    run.pass(0.5);
    run.teleport(player, at(-8.0, 0.0)).unwrap();
    assert!((run.until(5.0, |run| run.npc(id).unwrap().enemy().is_none()) - 3.0).abs() < 0.25);
}

#[test]
fn a_blow_from_behind_gives_away_a_foe_but_not_a_friend() {
    let (mut run, id) = Run::alone(sentry());
    let (friend, player) = (run.add("sentry", at(-3.0, 5.0)), run.player(at(-5.0, 0.0)));
    for (attacker, enemy) in [(friend, None), (player, Some(player))] {
        run.damage(id, 1.0, Some(attacker)).unwrap();
        run.pass(0.3);
        assert_eq!(run.npc(id).unwrap().enemy(), enemy);
    }
}

#[test]
fn the_work_of_looking_does_not_grow_with_the_crowd() {
    struct Counter(usize);
    impl Host for Counter {
        fn see(&mut self, lines: &mut [SightLine]) {
            self.0 += lines.len();
        }
    }
    let lines_in_a_think = |friends: usize, near: usize, far: usize| {
        let mut run = Run::new(field(), [sentry().locomotion(Locomotion::Fixed)]);
        (0..friends).for_each(|_| _ = run.add("sentry", at(0.0, 0.0)));
        (0..near + far).for_each(|index| _ = run.player(at(if index < near { 5.0 } else { 500.0 }, 0.0)));
        let mut counter = Counter(0);
        run.step_with(&mut counter);
        counter.0
    };
    assert_eq!(
        [lines_in_a_think(500, 0, 500), lines_in_a_think(500, 1, 500), lines_in_a_think(500, 500, 0)],
        [0, 500, 500 * (8 + 1 + 8)]
    );
}

#[test]
fn feelings_about_those_who_have_left_do_not_pile_up() {
    let mut run = Run::new(field(), [sentry()]);
    let npc = run.add("sentry", at(0.0, 0.0));
    let mut size_after = |visitors: usize| {
        for _ in 0..visitors {
            let player = run.player(at(5.0, 0.0));
            run.world.set_feeling(npc, player, Relationship::Ally).unwrap();
            run.world.remove(player).unwrap();
        }
        run.world.step();
        run.world.save().len()
    };
    let (early, late) = (size_after(1), size_after(500));
    assert!(late < early + 100, "{early} bytes grew to {late}");
}
