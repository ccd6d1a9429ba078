use denizen::*;

use crate::support::*;

#[test]
fn a_monster_goes_round_a_wall_to_kill_and_then_calms_down() {
    let mut run = Run::new(field().glass([-0.2, 0.0, -6.0], [0.2, 3.0, 6.0]), []);
    let id = run.add("monster", at(-1.0, 0.0));
    let player = run.add_actor(Actor::player().at(at(0.7, 0.0)).health(25.0)).unwrap();
    assert!(run.until(10.0, |run| run.health(player) < 25.0) > 3.0, "it hit through the glass");
    run.until(30.0, |run| run.npc(id).unwrap().state() == "idle");
    let healths =
        run.pick(
            |kind| if let EventKind::Damaged { health, by, .. } = kind { Some((*health, *by)) } else { None },
        );
    assert_eq!(healths, [15.0, 5.0, 0.0].map(|health| (health, Some(id))));
    assert_eq!(
        run.pick(|kind| if let EventKind::Died { by, .. } = kind { Some(*by) } else { None }),
        [Some(id)]
    );
}

#[test]
fn an_enemy_may_vanish_on_any_tick() {
    let project = project(field(), []).build().unwrap();
    for tick in 0..70 {
        let mut run = Run::of(&project);
        let (id, player) = (run.add("monster", at(-3.0, 0.0)), run.player(at(0.0, 0.0)));
        (0..tick).for_each(|_| run.tick_once());
        run.remove(player).unwrap();
        // It takes the same slot, and must not take the blow.
        let bystander = run.add("inert", at(-9.0, 0.0));
        run.pass(1.0);
        assert!(run.health(bystander) == 100.0 && run.npc(id).unwrap().enemy() != Some(player));
    }
}

#[test]
fn handlers_run_on_the_live_world_and_cannot_echo_for_ever() {
    let thorns = Kind::new("thorns").health(1e6).on("damaged", |me| match me.argument("by") {
        Some(&Value::Id(by)) => me.damage(by, 1.0).and(me.damage(by, 1.0)),
        _ => Ok(()),
    });
    let (mut run, first) = Run::alone(thorns);
    let second = run.add("thorns", at(5.0, 0.0));
    run.damage(first, 1.0, Some(second)).unwrap();
    run.pass(0.5);
    assert!(matches!(&run.faults()[..], [fault] if fault.message().contains("setting each other off")));
    assert!(run.health(second) < 1e6 && run.health(second) > 9e5);
}

#[test]
fn a_horde_surrounds_a_player_and_keeps_hitting() {
    let mut run = Run::new(field(), [Kind::new("ghoul").extends("monster").sight_cone(360.0)]);
    let player = run.player(at(0.0, 0.0));
    let spots =
        (0..35 * 35).map(|index| at((index % 35) as f32 * 1.1 - 18.7, (index / 35) as f32 * 1.1 - 18.7));
    spots
        .filter(|&spot| apart(spot, at(0.0, 0.0)) > 15.0)
        .take(500)
        .for_each(|spot| _ = run.add("ghoul", spot));
    run.pass(20.0);
    let health = run.health(player);
    run.pass(5.0);
    let positions: Vec<[f32; 3]> = run.npcs().map(|npc| npc.position()).collect();
    let nearest = |index: usize| {
        positions[..index].iter().map(|&other| apart(other, positions[index])).fold(f32::MAX, f32::min)
    };
    let (tightest, blows) =
        ((0..500).map(nearest).fold(f32::MAX, f32::min), (health - run.health(player)) / 10.0);
    assert!(positions.iter().all(|&position| (0.75..16.0).contains(&apart(position, at(0.0, 0.0)))));
    assert!(tightest > 0.6 && blows >= 25.0, "a gap of {tightest}, and {blows} blows");
}
