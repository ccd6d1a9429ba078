use denizen::*;

use crate::support::*;

/// It uses `weapon` once, as soon as it has an enemy.
fn armed(weapon: Weapon) -> Kind {
    let once =
        Node::sequence([Node::wait_until(is("has_enemy")), task("fire").with("weapon", "w"), task("idle")]);
    Kind::new("x").faction("alien_monster").weapon("w", weapon).brain(once)
}

fn blows(run: &Run) -> Vec<(f32, HitGroup)> {
    run.pick(
        |kind| {
            if let EventKind::Damaged { amount, group, .. } = kind { Some((*amount, *group)) } else { None }
        },
    )
}

fn effects(run: &Run) -> Vec<String> {
    run.pick(|kind| if let EventKind::Effect { effect, .. } = kind { Some(effect.to_string()) } else { None })
}

#[test]
fn melee_hits_the_first_foe_ahead_with_its_punch_and_push() {
    let (mut run, _) =
        Run::alone(armed(Weapon::melee(2.5).damage(20.0).punch([8.0, 15.0]).push([4.0, 2.0, 0.0])));
    let [friend, near, far] =
        [("x", 0.85), ("civilian", 1.7), ("civilian", 2.6)].map(|(kind, x)| run.add(kind, at(x, 0.0)));
    [friend, near, far].into_iter().for_each(|id| run.hold(id).unwrap());
    run.pass(0.2);
    assert_eq!([friend, near, far].map(|id| run.health(id)), [100.0, 80.0, 100.0]);
    assert!(run.events.iter().any(|event| matches!(
        event.kind,
        EventKind::Damaged { punch: [8.0, 15.0], push: [4.0, 2.0, 0.0], .. }
    )));
    assert!(run.position(near)[0] > 2.0 && effects(&run) == ["blood"]);
}

#[test]
fn a_fast_blade_cannot_tunnel_and_cuts_once_a_swing() {
    // Half a turn in a twentieth of a second, through a body 10 cm wide.
    let arc: Vec<[f32; 3]> = (0..=8)
        .map(|step| glam::Vec2::from_angle((step as f32 - 4.0) * 0.39) * 2.0)
        .map(|tip| [tip.x, 1.0, tip.y])
        .collect();
    let swing = Clip::new("swing", 0.05).point("hilt", &[[0.0, 1.0, 0.0]]).point("tip", &arc);
    let brain = Node::sequence([
        Node::times(2, task("play").with("name", "swing").with("blade", "sword")),
        task("idle"),
    ]);
    let kind =
        Kind::new("x").clip(swing).weapon("sword", Weapon::blade("hilt", "tip").damage(7.0)).brain(brain);
    for rate in [5, 16, 30, 60, 240] {
        let mut run = Run::of(
            &project(field().block([0.5, 0.0, 0.6], [2.0, 3.0, 0.7]), [kind.clone()])
                .tick_rate(rate)
                .build()
                .unwrap(),
        );
        run.add("x", at(0.0, 0.0));
        let [open, sheltered, distant] = [at(1.8, -0.3), at(1.2, 1.2), at(2.3, 0.0)]
            .map(|spot| run.add_actor(Actor::player().body(0.05, 1.8).at(spot)).unwrap());
        run.pass(2.0);
        assert_eq!([open, sheltered, distant].map(|id| run.health(id)), [86.0, 100.0, 100.0], "at {rate} Hz");
        assert_eq!(effects(&run), ["blood", "blood"], "walls do not bleed");
    }
}

#[test]
fn a_projectile_is_credited_slowed_by_water_and_sticks_for_a_time() {
    let dart = Weapon::projectile(20.0)
        .water_speed(5.0)
        .offset([0.5, 1.0, 0.0])
        .sticks(true)
        .lifetime(4.0)
        .effect("sparks")
        .decal("hole")
        .on_touch("touched");
    let kind = armed(dart).on("touched", |me| {
        let what = if me.argument("target") == Some(&Value::Nothing) { "wall" } else { "body" };
        me.message(what, true);
        Ok(())
    });
    let project = project(
        field().water([4.0, 0.0, -2.0], [9.0, 3.0, 2.0]).block([16.0, 0.0, -5.0], [17.0, 5.0, 5.0]),
        [kind],
    )
    .build()
    .unwrap();
    for dodges in [false, true] {
        let mut run = Run::of(&project);
        let (id, player) = (run.add("x", at(0.0, 0.0)), run.player(at(12.0, 0.0)));
        run.pass(0.5);
        assert!(
            matches!(run.projectiles().next(), Some(Projectile { velocity: [4.9..5.0, ..], owner, .. }) if owner == Some(id))
        );
        run.move_actor(player, at(12.0, if dodges { 3.0 } else { 0.0 }), 0.0).unwrap();
        let took = run.until(3.0, |run| !run.messages().is_empty());
        if dodges {
            assert!(
                run.messages() == ["wall"]
                    && effects(&run) == ["sparks"]
                    && run.projectiles().all(|dart| dart.is_still)
            );
            assert!((run.until(4.0, |run| run.projectiles().count() == 0) + took - 3.5).abs() < 0.1);
        } else {
            assert!((0.7..0.95).contains(&took) && run.projectiles().count() == 0, "{took}");
            assert!(
                run.events
                    .iter()
                    .any(|event| matches!(event.kind, EventKind::Damaged { by, .. } if by == Some(id)))
            );
        }
    }
}

#[test]
fn a_shot_outlives_its_owner_and_its_target() {
    let kind = Kind::new("x")
        .extends("monster")
        .clip(Clip::new("range_attack1", 1.0).event(0.5, "w"))
        .weapon("w", Weapon::projectile(10.0));
    let project = project(field(), [kind]).build().unwrap();
    for (tick, removes_owner) in (0..45).flat_map(|tick| [(tick, false), (tick, true)]) {
        let mut run = Run::of(&project);
        let (id, player) = (run.add("x", at(0.0, 0.0)), run.player(at(10.0, 3.0)));
        (0..tick).for_each(|_| run.tick_once());
        run.remove(if removes_owner { id } else { player }).unwrap();
        run.pass(2.0);
        let shots = run.pick(|kind| {
            if let EventKind::Launched { velocity, .. } = kind {
                Some(velocity[2] / velocity[0])
            } else {
                None
            }
        });
        assert!(shots.iter().all(|slope| (slope - 0.3).abs() < 0.01) && run.faults().is_empty(), "{shots:?}");
        assert!(!removes_owner || blows(&run).len() == shots.len());
    }
}

#[test]
fn types_hit_groups_and_difficulty_scale_damage() {
    let golem = Kind::new("golem")
        .faction("player_ally")
        .health_by_difficulty([50.0, 100.0, 900.0])
        .damage_scale("bullet", 0.5)
        .damage_scale("fire", 0.0)
        .blood(None);
    let mut run = Run::of(
        &project(field(), [golem, armed(Weapon::hitscan(30.0).damage_by_difficulty([1.0, 2.0, 40.0]))])
            .difficulty(Difficulty::Hard)
            .build()
            .unwrap(),
    );
    let (_, id) = (run.add("x", at(0.0, 0.0)), run.add("golem", at(9.0, 0.0)));
    run.pass(0.2);
    let (mut burn, mut headshot) = (Blow::new(id, 50.0), Blow::new(id, 10.0));
    (burn.damage_type, headshot.group) =
        (Some("fire".into()), run.someone(id).unwrap().hit_group([9.0, 1.7, 0.0]));
    [burn, headshot].into_iter().for_each(|blow| run.hit(blow).unwrap());
    run.pass(0.1);
    assert_eq!(
        (blows(&run), run.health(id), effects(&run).len()),
        (vec![(20.0, HitGroup::Chest), (20.0, HitGroup::Head)], 860.0, 0)
    );
}

#[test]
fn a_blast_falls_off_and_is_stopped_by_walls() {
    let mut run = Run::new(walled(&[]), []);
    let ids = [at(-2.4, 0.0), at(-4.4, 0.0), at(-9.0, 0.0), at(1.0, 0.0)]
        .map(|spot| run.add_actor(Actor::player().at(spot)).unwrap());
    run.blast([-1.0, 0.5, 0.0], 5.0, 50.0, None).unwrap();
    assert_eq!(ids.map(|id| run.health(id).round()), [60.0, 80.0, 100.0, 100.0]);
}

#[test]
fn a_gun_never_fires_empty_and_is_refilled_by_its_reload_event() {
    let (mut run, id) = Run::alone(Kind::new("x").extends("guard").faction("alien_monster").var("rounds", 3));
    run.player(at(9.0, 0.0));
    run.pass(8.0);
    let acts = run.pick(|kind| match kind {
        EventKind::Shot { .. } => Some('s'),
        EventKind::Animation { event, .. } if &**event == "reload" => Some('R'),
        _ => None,
    });
    assert!(
        String::from_iter(acts).starts_with("sssRsssR")
            && run.npc(id).unwrap().var("rounds").unwrap().as_number() >= Some(0.0)
    );
}

#[test]
fn a_corpse_blocks_until_its_death_is_over_unless_it_is_gibbed() {
    let kind = Kind::new("x")
        .extends("monster")
        .faction("none")
        .clip(Clip::new("diesimple", 3.0))
        .clip(Clip::new("die_headshot", 3.0));
    let project = project(
        walled(&[0.0]).block([-0.2, 0.0, 0.5], [0.2, 3.0, 1.0]).block([-0.2, 0.0, -1.0], [0.2, 3.0, -0.5]),
        [kind],
    )
    .build()
    .unwrap();
    for (amount, group, clip) in [
        (100.0, HitGroup::Chest, Some("diesimple")),
        (50.0, HitGroup::Head, Some("die_headshot")),
        (131.0, HitGroup::Chest, None),
    ] {
        let mut run = Run::of(&project);
        let (id, walker) = (run.add("x", at(0.0, 0.0)), run.add("civilian", at(-1.5, 0.0)));
        let mut blow = Blow::new(id, amount);
        blow.group = group;
        run.hit(blow).unwrap();
        run.order(walker, Order::move_to(at(5.0, 0.0))).unwrap();
        run.pass(0.7);
        let is_through = run.position(walker)[0] > run.position(id)[0];
        assert_eq!(
            (run.poses().next().unwrap().clip.map(|clip| clip.clip), is_through),
            (clip, clip.is_none())
        );
        run.pass(5.0);
        assert!(
            apart(run.position(walker), at(5.0, 0.0)) < 0.1
                && run.poses().next().unwrap().clip.is_none_or(|clip| clip.phase == 1.0)
        );
    }
}

#[test]
fn sounds_have_variants_and_a_throttle_and_are_listed_with_the_other_assets() {
    let yelp = Sound::of(["a.wav", "b.wav"]).channel("body").volume(0.5).throttle(1.0);
    let kind = armed(Weapon::projectile(9.0).model("dart").decal("hole").sound("twang"))
        .sound("pain", yelp)
        .effect("dust", Particles::new("puff"))
        .health(1e6);
    let project = project(field(), [kind]).build().unwrap();
    let sound = |name: &str| Asset::Sound(name.to_owned());
    assert_eq!(
        project.assets(),
        [
            Asset::Model("dart".into()),
            sound("a.wav"),
            sound("b.wav"),
            sound("twang"),
            Asset::Sprite("puff".into()),
            Asset::Decal("hole".into())
        ]
    );
    let mut run = Run::of(&project);
    let id = run.add("x", at(0.0, 0.0));
    for _ in 0..600 {
        run.damage(id, 1.0, None).unwrap();
        run.tick_once();
    }
    let played = run.pick(|kind| {
        if let EventKind::Sound { sound, volume: 0.5, channel, .. } = kind {
            Some(format!("{channel} {sound}"))
        } else {
            None
        }
    });
    assert!(
        played.len() == 20
            && ["body a.wav", "body b.wav"].iter().all(|variant| played.contains(&variant.to_string()))
    );
}

#[test]
fn a_leaper_springs_and_bites() {
    let mut run = Run::new(field(), []);
    let (id, player) = (run.add("leaper", at(-12.0, 0.0)), run.player(at(0.0, 0.0)));
    run.until(5.0, |run| run.health(player) < 1e6);
    assert!(!run.npc(id).unwrap().is_on_mesh());
    run.pass(10.0);
    assert!((4..=7).contains(&blows(&run).len()) && run.changes().len() < 25, "{:?}", run.changes());
}

#[test]
fn nobody_shoots_at_glass_and_a_head_above_a_wall_is_aimed_at() {
    for (level, is_hit) in [
        (field().glass([5.0, 0.0, -20.0], [5.1, 3.0, 20.0]), false),
        (field().block([8.0, 0.0, -20.0], [8.2, 1.45, 20.0]), true),
    ] {
        let mut run = Run::new(level, []);
        let (_, player) = (run.add("turret", at(0.0, 0.0)), run.player(at(9.0, 0.0)));
        run.pass(10.0);
        let has_fired = run.events.iter().any(|event| matches!(event.kind, EventKind::Shot { .. }));
        assert_eq!((has_fired, run.health(player) < 1e6 - 40.0), (is_hit, is_hit));
    }
}

#[test]
fn a_minute_of_blows_is_the_same_at_any_tick_rate() {
    let counts = [7, 16, 30, 60].map(|rate| {
        let mut run = Run::of(&project(field(), []).tick_rate(rate).build().unwrap());
        run.add("monster", at(0.0, 0.0));
        run.player(at(1.2, 0.0));
        run.pass(60.0);
        blows(&run).len()
    });
    assert_eq!(counts, [67; 4]);
}
