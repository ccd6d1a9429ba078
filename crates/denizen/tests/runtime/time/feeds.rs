use denizen::*;

use super::*;

#[track_caller]
fn assert_shows(mirror: &Mirror, world: &World, centre: [f32; 3], radius: f32) {
    for someone in world.everyone() {
        let [x, _, z] = someone.position();
        let distance = apart(at(x, z), centre);
        let Some(figure) = mirror.figure(someone.id()) else {
            assert!(distance > radius - 0.01, "{someone:?} is missing");
            continue;
        };
        assert!(distance < radius * 1.11 && apart(figure.position, someone.position()) < 0.01);
        assert!(((figure.yaw - someone.yaw() + 540.0) % 360.0 - 180.0).abs() < 1.2);
        assert_eq!(
            (figure.kind, figure.health, figure.state),
            (someone.kind(), someone.health(), world.npc(someone.id()).ok().map(|npc| npc.state()))
        );
    }
    assert!(mirror.figures().all(|figure| world.someone(figure.id).is_ok()));
    for pose in world.poses().filter(|pose| pose.clip.is_some_and(|clip| !clip.is_stand_in)) {
        mirror.figure(pose.id).into_iter().for_each(|figure| {
            assert_eq!(figure.clip.map(|clip| clip.clip), pose.clip.map(|clip| clip.clip))
        });
    }
}

#[test]
fn a_mirror_shows_what_is_near_and_a_late_joiner_gets_it_all() {
    let mut world = people(&fair().build().unwrap());
    let (mut feeds, mut sent, mut blows, mut missiles) =
        (vec![(Observer::new(), Mirror::new())], 0, [0; 2], 0);
    for tick in 0..600 {
        run_on(&mut world, 1);
        feeds.extend((tick == 200).then(Default::default));
        let centre = at(-12.0 + tick as f32 * 0.04, 0.0);
        for (observer, mirror) in &mut feeds {
            observer.set_view(centre, 12.0).unwrap();
            if tick % 3 != 2 {
                observer.follow(&world);
                continue;
            }
            let update = observer.update(&world);
            mirror.apply(&update).unwrap();
            assert_shows(mirror, &world, centre, 12.0);
            sent += update.len();
        }
        let (mirror, is_blow) =
            (&feeds[0].1, |event: &&Event| matches!(event.kind, EventKind::Damaged { .. }));
        blows[0] += world.events().iter().filter(is_blow).count();
        blows[1] += mirror.events().iter().filter(is_blow).count() * usize::from(tick % 3 == 2);
        missiles += mirror.missiles().len();
    }
    assert!(0 < blows[1] && blows[1] <= blows[0] && missiles > 0, "{blows:?}");
    assert!(sent / 334 < 150, "{sent} bytes in 334 updates");
}

#[test]
fn a_lost_or_damaged_update_is_refused_and_a_restart_mends_the_mirror() {
    let mut world = people(&fair().build().unwrap());
    let (mut observer, mut mirror) = (Observer::new(), Mirror::new());
    let first = observer.update(&world);
    for end in 0..first.len() {
        assert!(mirror.apply(&first[..end]).is_err());
        let mut damaged = first.clone();
        damaged[end] ^= 0xa5;
        let mut other = Mirror::new();
        assert!(other.apply(&damaged).is_err() || other.figures().count() <= first.len());
    }
    mirror.apply(&first).unwrap();
    run_on(&mut world, 20);
    observer.update(&world);
    assert!(mirror.apply(&observer.update(&world)).unwrap_err().message().contains("should be 1"));
    observer.restart();
    mirror.apply(&observer.update(&world)).unwrap();
    assert_shows(&mirror, &world, at(0.0, 0.0), 100.0);
    assert_eq!(mirror.fixtures().filter_map(|fixture| fixture.name).collect::<Vec<_>>(), ["door"]);
}

#[test]
fn the_first_update_after_a_rewind_has_its_events() {
    let project = fair().build().unwrap();
    let (mut later, mut earlier) = (people(&project), people(&project));
    let (mut observer, mut mirror) = (Observer::new(), Mirror::new());
    run_on(&mut later, 20);
    mirror.apply(&observer.update(&later)).unwrap();
    let newcomer = earlier.add_actor(Actor::player().at(at(-16.0, -4.0))).unwrap();
    earlier.step();
    mirror.apply(&observer.update(&earlier)).unwrap();
    assert!(mirror.events().iter().any(|event| event.id == Some(newcomer)));
}
