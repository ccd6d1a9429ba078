//! Standing, and those who cannot be attacked or seen.

use super::*;

fn guard() -> Kind {
    Kind::new("guard").extends("mob").faction("watch").health(1000.0)
}

#[test]
fn guards_go_by_each_players_standing() {
    let shooter = Kind::new("guard").extends("shooter").faction("watch");
    for kind in [guard(), shooter] {
        let mut run = Run::of(&project(field(), [kind]).faction("watch").build().unwrap());
        let (guard, hero, thief) =
            (run.add("guard", at(0.0, 0.0)), run.player(at(-3.0, 0.0)), run.player(at(15.0, 9.0)));
        run.stroll(thief, at(8.0, 2.0), 2.0);
        assert_eq!(run.mob(guard).enemy(), None);

        run.set_standing(thief, "watch", Relationship::Hate).unwrap();
        run.stroll(thief, at(12.0, -4.0), 2.0);
        run.until(8.0, |run| run.health(thief) < 1e6);
        assert_eq!((run.mob(guard).enemy(), run.health(hero)), (Some(thief), 1e6));
        assert_loads(&run);

        run.set_standing(thief, "watch", Relationship::Neutral).unwrap();
        run.pass(1.0);
        let health = run.health(thief);
        run.stroll(thief, at(5.0, 3.0), 8.0);
        assert_eq!((run.mob(guard).enemy(), run.health(thief)), (None, health));
    }
}

#[test]
fn standing_spares_one_player_of_a_hated_faction_and_outlasts_new_factions() {
    let with = |factions: &[&str]| {
        let builder =
            factions.iter().fold(project(field(), [guard()]), |builder, name| builder.faction(name));
        builder.relationship("watch", "player", Relationship::Hate).build().unwrap()
    };
    let mut run = Run::of(&with(&["watch"]));
    let (guard, friend) = (run.add("guard", at(0.0, 0.0)), run.player(at(3.0, 0.0)));
    run.set_standing(friend, "watch", Relationship::Ally).unwrap();
    let mut run = Run::in_world(with(&["guild", "watch"]).load_world(&run.save()).unwrap().0);
    run.pass(2.0);
    assert_eq!(
        (run.mob(guard).enemy(), run.someone(friend).unwrap().standing("guild")),
        (None, Ok(Relationship::Neutral))
    );
    let stranger = run.player(at(9.0, 0.0));
    run.until(1.0, |run| run.mob(guard).enemy() == Some(stranger));
}

#[test]
fn one_who_cannot_be_attacked_is_not_chosen_or_hurt_until_it_can() {
    let herald = Kind::new("herald")
        .extends("mob")
        .faction("player_ally")
        .attackable(false)
        .change_threat(|threat| threat.passive(true));
    let mut run = Run::new(field(), [orc(), herald]);
    let (orc, herald) = (run.add("orc", at(0.0, 0.0)), run.add("herald", at(3.0, 0.0)));
    let full = run.health(herald);
    run.blast([4.0, 1.0, 0.0], 2.0, 50.0, None).unwrap();
    run.damage(herald, 50.0, None).unwrap();
    run.pass(2.0);
    assert_eq!((run.mob(orc).enemy(), run.health(herald), run.poses().count()), (None, full, 2));
    run.set_attackable(herald, true).unwrap();
    run.until(4.0, |run| run.health(herald) < full);
    run.set_attackable(herald, false).unwrap();
    run.until(4.0, |run| !run.mob(orc).is_fighting());
}

#[test]
fn an_unseen_npc_acts_but_is_in_no_pose_feed_or_way() {
    let trap = dummy().unseen(true).ability("spikes", Ability::new().manual().damage(5.0));
    let mut run = Run::new(field(), [trap]);
    let (trap, player) = (run.add("orc", at(0.0, 0.0)), run.player(at(4.0, 9.0)));
    let walker = run.spawn(Spawn::of("orc").at(at(-3.0, 0.0)).unseen(false)).unwrap();
    run.assert_gets_to(walker, at(0.0, 0.0));
    run.trigger(trap, "spikes", Some(player)).unwrap();
    run.pass(0.1);
    let mut mirror = Mirror::new();
    mirror.apply(&Observer::new().update(&run)).unwrap();
    assert_eq!(
        (run.poses().count(), mirror.figure(trap).is_none(), run.health(player)),
        (1, true, 1e6 - 5.0)
    );
    run.set_unseen(trap, false).unwrap();
    assert_eq!(run.poses().count(), 2);
}

#[test]
fn a_pardon_ends_the_fight_of_a_players_pet_too() {
    let hound = Kind::new("hound").extends("mob").faction("player_ally").health(1000.0);
    let mut run = Run::of(&project(field(), [guard(), hound]).faction("watch").build().unwrap());
    let (guard, hound, thief) =
        (run.add("guard", at(0.0, 0.0)), run.add("hound", at(6.0, 1.0)), run.player(at(5.0, 0.0)));
    run.set_leader(hound, Some(thief)).unwrap();
    run.set_default_state(hound, "guard").unwrap();
    run.set_standing(thief, "watch", Relationship::Hate).unwrap();
    run.until(10.0, |run| run.health(guard) < 1000.0);
    run.set_standing(thief, "watch", Relationship::Neutral).unwrap();
    run.stroll(thief, at(8.0, 3.0), 4.0);
    assert_eq!([run.mob(guard).enemy(), run.mob(hound).enemy()], [None; 2]);
}
