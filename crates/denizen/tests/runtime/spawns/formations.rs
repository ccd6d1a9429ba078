//! Entries that keep formation on another.

use super::*;

fn soldier(key: u64, x: f32, z: f32) -> SpawnEntry {
    SpawnEntry::new(Spawn::of("mob").key(key).at(at(x, z))).respawn(2.0, 2.0)
}

#[test]
fn followers_keep_their_places_whoever_of_them_has_respawned() {
    let route =
        [at(-15.0, 0.0), at(15.0, 0.0), at(15.0, 15.0), at(-15.0, 15.0), at(-15.0, 0.0)].map(Waypoint::at);
    let leader =
        SpawnEntry::new(Spawn::of("mob").key(3).at(at(-15.0, 0.0)).waypoints(route)).respawn(2.0, 2.0);
    let entries = [
        soldier(1, -17.0, 2.0).formation(EntryFormation::on("3")),
        soldier(2, -10.0, 9.0).formation(EntryFormation::on("3").distance(3.0).angle(180.0)),
        leader,
    ];
    let mut run = run_of(entries, []);
    for victim in [None, Some(1), Some(3)] {
        victim.map(|key| kill_at(&mut run, key));
        run.pass(20.0);
        run.until(90.0, |run| apart(run.position(npc_at(run, 3)), at(8.0, 0.0)) < 0.2);
        let [beside, behind] = [1, 2].map(|key| run.position(npc_at(&run, key)));
        assert!(
            apart(beside, at(6.0, 2.0)) < 1.0 && apart(behind, at(5.0, 0.0)) < 1.0,
            "{beside:?} {behind:?}"
        );
        assert_loads(&run);
    }
    let (player, follower) = (run.player(at(-18.0, -18.0)), npc_at(&run, 1));
    run.damage(follower, 1.0, Some(player)).unwrap();
    run.until(0.5, |run| run.npcs().filter(|npc| npc.enemy() == Some(player)).count() == 3);
}

#[test]
fn a_leader_who_is_missing_or_follows_its_own_follower_is_refused() {
    let on = |key, leader| soldier(key, 0.0, 0.0).formation(EntryFormation::on(leader));
    assert_refused(planned([on(1, "7")], []), "`7`");
    assert_refused(planned([on(1, "2"), on(2, "1")], []), "ring");
    // A database lists a leader among its own followers.
    planned([on(1, "1"), on(2, "1")], []).unwrap();
}
