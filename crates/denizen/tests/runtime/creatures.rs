//! The outpost's creatures, each at three tick rates.

use denizen::*;

use crate::support::*;

fn at_each_rate(level: impl Fn() -> LevelBuilder, script: &str, scenario: impl Fn(&mut Run)) {
    for rate in [16, 30, 60] {
        println!("at {rate} Hz");
        let builder = project(level(), []).script(outpost().join("npcs").join(script)).unwrap();
        let mut run = Run::of(&builder.tick_rate(rate).build().unwrap());
        scenario(&mut run);
        assert_eq!(run.faults(), []);
    }
}

pub fn cues(run: &Run) -> Vec<String> {
    run.pick(
        |kind| if let EventKind::Animation { event, .. } = kind { Some(event.to_string()) } else { None },
    )
}

fn doing(run: &Run, id: Id, name: &str) -> bool {
    run.npc(id).unwrap().doing().contains(&name)
}

#[test]
fn the_pit_drone_fires_six_spikes_shows_them_and_reloads() {
    at_each_rate(field, "pit_drone.luau", |run| {
        let (id, player) = (run.add("pit_drone", at(0.0, 0.0)), run.player(at(units(400.0), 0.0)));
        let mut shown = vec![];
        run.until(12.0, |run| {
            shown.extend(
                Some(run.npc(id).unwrap().body_group("spikes").unwrap())
                    .filter(|now| run.tick() > 0 && shown.last() != Some(now)),
            );
            shown.len() == 8
        });
        assert_eq!(shown, [1, 2, 3, 4, 5, 6, 0, 1]);
        assert_eq!((run.health(player), run.position(id)), (1e6 - 72.0, at(0.0, 0.0)));
        assert!((run.time() - 7.0).abs() < 0.5, "{}", run.time());
    });
}

#[test]
fn the_pit_drone_keeps_to_its_distance_bands() {
    let cases = [
        (50.0, 6, "attack"),
        (200.0, 6, "chase_enemy"),
        (400.0, 6, "range_attack1"),
        (600.0, 6, "chase_enemy"),
        (300.0, 0, "chase_enemy"),
        (400.0, 0, "reload"),
    ];
    for (distance, spikes, expected) in cases {
        at_each_rate(field, "pit_drone.luau", |run| {
            let id = run.add("pit_drone", at(0.0, 0.0));
            run.player(at(units(distance), 0.0));
            run.set_var(id, "spikes", spikes).unwrap();
            run.pass(0.25);
            assert!(doing(run, id, expected), "{distance}: {:?}", run.npc(id));
        });
    }
}

#[test]
fn the_pit_drone_has_three_blows() {
    at_each_rate(field, "pit_drone.luau", |run| {
        run.add("pit_drone", at(0.0, 0.0));
        run.player(at(4.0, 0.0));
        run.pass(40.0);
        let mut blows = run.pick(|kind| {
            if let EventKind::Damaged { amount, punch, .. } = kind {
                Some((*amount as i32, punch[1] as i32))
            } else {
                None
            }
        });
        assert_eq!(blows.len(), cues(run).len());
        blows.sort();
        blows.dedup();
        assert_eq!(blows, [(20, -15), (20, 15), (30, 0)]);
    });
}

#[test]
fn the_skeleton_waits_walks_up_and_cuts_with_its_blade() {
    let dealt = std::cell::RefCell::new(Vec::new());
    at_each_rate(field, "skeleton.luau", |run| {
        let (id, player) =
            (run.add("skeleton", at(-10.0, 0.0)), run.add_actor(Actor::player().at(at(10.1, 0.0))).unwrap());
        run.pass(1.0);
        assert_eq!(run.npc(id).unwrap().state(), "stand");
        run.teleport(player, at(9.9, 0.0)).unwrap();
        assert!((run.until(8.0, |run| doing(run, id, "attack")) - 18.4 / 3.2).abs() < 0.3);
        let spot = run.position(id);
        assert!(
            (run.until(2.0, |run| !doing(run, id, "attack")) - 1.25).abs() < 0.11 && run.position(id) == spot
        );
        dealt.borrow_mut().push(100.0 - run.health(player));
        let blood = run.pick(|kind| {
            if let EventKind::Effect { position, particles: Some(_), .. } = kind {
                Some(*position)
            } else {
                None
            }
        });
        assert!(
            (3..9).contains(&blood.len())
                && blood.iter().all(|drop| apart([drop[0], 0.0, drop[2]], at(9.9, 0.0)) < 0.41),
            "{blood:?}"
        );
        run.until(15.0, |run| run.npc(id).unwrap().state() == "rest");
        run.pass(0.5);
        assert!(
            run.health(player) == 0.0
                && matches!(run.poses().next().unwrap().clip, Some(ClipPose { clip: "idle", rate: 0.5, .. }))
        );
    });
    assert!(
        dealt
            .borrow()
            .iter()
            .all(|damage| (8.0..40.0).contains(damage) && (damage - dealt.borrow()[0]).abs() < 3.0),
        "{dealt:?}"
    );
}

#[test]
fn the_skeleton_stops_mid_swing_when_it_dies_and_takes_five_seconds_to_fall() {
    at_each_rate(field, "skeleton.luau", |run| {
        let (id, player) = (run.add("skeleton", at(0.0, 0.0)), run.player(at(1.3, 0.0)));
        let tick = 1.0 / run.tick_rate() as f32;
        while run.npc(id).unwrap().is_alive() {
            run.damage(id, 48.0 * tick, Some(player)).unwrap();
            run.tick_once();
        }
        let (health, cries) = (
            run.health(player),
            run.pick(|kind| {
                matches!(kind, EventKind::Sound { sound, .. } if sound.ends_with("pain")).then_some(())
            }),
        );
        assert!((run.time() - 2.08).abs() < 0.1 && cries.len() <= 3);
        assert!(
            (run.until(6.0, |run| !doing(run, id, "collapse")) - 5.0).abs() < 0.15
                && run.health(player) == health
        );
    });
}

#[test]
fn the_medic_heals_its_leader_once_a_minute_and_fetches_kits() {
    at_each_rate(field, "medic.luau", |run| {
        let ([id, rival], player) = (
            [0.0, 1.0].map(|z| run.add("medic", at(0.0, z))),
            run.add_actor(Actor::player().at(at(8.0, 0.0))).unwrap(),
        );
        run.interact(id, player).unwrap();
        run.set_health(player, 51.0).unwrap();
        run.pass(5.0);
        assert_eq!(run.health(player), 51.0);
        run.set_health(player, 10.0).unwrap();
        run.until(6.0, |run| run.health(player) == 35.0);
        assert!(apart(run.position(id), at(8.0, 0.0)) < units(60.0));
        let healed_at = run.time();
        run.pass(2.0);
        run.add_item("item_healthkit", at(10.0, 5.0)).unwrap();
        run.add_item("item_battery", at(5.0, 0.0)).unwrap();
        run.hold(rival).unwrap();
        run.until(70.0, |run| run.health(player) == 60.0);
        assert!((run.time() - healed_at - 61.5).abs() < 1.5 && run.items().count() == 1);
        run.release(rival).unwrap();
        run.add_item("item_healthkit", at(4.0, 0.0)).unwrap();
        run.pass(8.0);
        assert_eq!(run.pick(|kind| matches!(kind, EventKind::PickedUp { .. }).then_some(())).len(), 2);
    });
}

fn battlefield() -> LevelBuilder {
    [-9.0, -3.0, 3.0, 9.0]
        .into_iter()
        .fold(field(), |level, z| level.block([-7.0, 0.0, z - 1.0], [-6.0, 3.0, z + 1.0]))
}

fn squad(run: &mut Run) -> [Id; 5] {
    [-6.0, -5.0, 0.0, 5.0, 6.0].map(|z| run.add("soldier", at(-4.0, z)))
}

#[test]
fn soldiers_take_cover_and_fire_two_at_a_time_but_never_at_each_other() {
    at_each_rate(battlefield, "soldier.luau", |run| {
        let (ids, player) = (squad(run), run.player(at(10.0, 0.0)));
        let (mut most, mut hid) = (0, std::collections::BTreeSet::new());
        run.until(61.0, |run| {
            let is_firing = |pose: &Pose<'_>| {
                doing(run, pose.id, "attack")
                    && [pose.clip, pose.upper].iter().flatten().any(|clip| clip.clip == "burst")
            };
            most = most.max(run.poses().filter(is_firing).count());
            let eyes = |id| run.someone(id).unwrap().eyes();
            hid.extend(ids.into_iter().filter(|&id| {
                run.npc(id).unwrap().goal().is_none() && !run.has_clear_line(eyes(player), eyes(id)).unwrap()
            }));
            run.time() > 60.0
        });
        let shooters: std::collections::BTreeSet<_> = run
            .events
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Shot { .. }))
            .map(|event| event.id)
            .collect();
        assert!(
            most == 2 && hid.len() >= 4 && shooters.len() >= 4,
            "{most} at once, {} hid, {} fired",
            hid.len(),
            shooters.len()
        );
        assert!(ids.iter().all(|&id| run.health(id) == 50.0) && run.health(player) < 1e6 - 200.0);
        assert!(["reload", "grenade"].iter().all(|cue| cues(run).contains(&cue.to_string())));
    });
}

#[test]
fn soldiers_share_an_enemy_and_run_from_a_grenade() {
    at_each_rate(battlefield, "soldier.luau", |run| {
        let ids = squad(run);
        let bystander = run.add("inert", at(-3.5, 1.5));
        run.pass(0.5);
        run.launch("soldier", "grenade", [8.0, 1.5, 0.0], at(-4.0, 0.0), None).unwrap();
        run.pass(3.5);
        assert!(
            run.health(bystander) < 80.0 && ids.iter().all(|&id| run.health(id) == 50.0),
            "{:?}",
            ids.map(|id| run.health(id))
        );
        run.remove(bystander).unwrap();
        run.teleport(ids[0], at(-7.6, 3.0)).unwrap();
        run.hold(ids[0]).unwrap();
        let player = run.player(at(15.0, 3.0));
        run.damage(ids[1], 1.0, Some(player)).unwrap();
        run.until(3.0, |run| ids.iter().all(|&id| run.npc(id).unwrap().enemy() == Some(player)));
    });
}
