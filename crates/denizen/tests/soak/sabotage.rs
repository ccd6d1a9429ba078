//! Each of the soak's checks can fail.

use denizen::*;

use crate::soak::{Example, Soak};

const SECONDS: f64 = 720.0;

fn warcamp(change: impl FnOnce(ProjectBuilder) -> Result<ProjectBuilder>) -> Soak {
    Soak::of(Example::Warcamp, change, 1)
}

#[track_caller]
fn assert_caught(mut soak: Soak, meddle: impl FnMut(&mut World), words: &str) {
    let complaint = soak.run(SECONDS, meddle).expect_err("the soak noticed nothing");
    assert!(complaint.contains(words), "{complaint}");
}

/// Does something to an NPC before each tick, for as long as it lives.
fn meddling_with(name: &str, mut meddle: impl FnMut(&mut World, Id) -> Result<()>) -> impl FnMut(&mut World) {
    move |world: &mut World| {
        let found = world.npcs().find(|npc| npc.is_alive() && npc.name() == Some(name)).map(|npc| npc.id());
        if let Some(id) = found {
            meddle(world, id).unwrap();
        }
    }
}

#[track_caller]
fn assert_caught_on(name: &str, meddle: impl FnMut(&mut World, Id) -> Result<()>, words: &str) {
    assert_caught(warcamp(Ok), meddling_with(name, meddle), words);
}

fn with_orcs(change: impl FnOnce(Kind) -> Kind) -> Soak {
    warcamp(|project| project.customise("orc", change))
}

#[test]
fn an_endless_evade_is_caught() {
    let dawdle =
        |orc: Kind| orc.state("evade", Node::named("idle")).change_threat(|rules| rules.longest_evade(999.0));
    assert_caught(with_orcs(dawdle), |_| {}, "been evading");
}

#[test]
fn one_that_cannot_move_is_caught() {
    let mut post = None;
    let tether = |world: &mut World, id| world.teleport(id, *post.get_or_insert(world.npc(id)?.position()));
    assert_caught_on("sergeant", tether, "wanting to move");
}

#[test]
fn one_that_is_walled_in_by_bodies_is_caught() {
    let mut post = None;
    let tether = |world: &mut World, id| {
        let [x, y, z] = *post.get_or_insert(world.npc(id)?.position());
        if world.tick() == 0 {
            world.add_actor(Actor::of("none").at([x, y, z + 0.9]))?;
            let far = world.named("warchief").next();
            world.set_leader(id, far).and(world.set_state(id, "follow"))?;
        }
        world.teleport(id, [x, y, z])
    };
    // A stock follower would turn up beside its leader.
    let patient = with_orcs(|orc| orc.part("keep_up", Node::named("follow").with("target", "leader")));
    assert_caught(patient, meddling_with("sergeant", tether), "held up by others");
}

#[test]
fn a_patrol_that_stands_is_caught() {
    assert_caught(with_orcs(|orc| orc.state("roam", Node::named("idle"))), |_| {}, "standing on its patrol");
}

#[test]
fn one_off_the_mesh_is_caught() {
    assert_caught_on("trader", |world, id| world.knock(id, [0.0, 1.0, 0.0]), "off the mesh");
}

#[test]
fn a_fight_with_no_one_is_caught() {
    // Its one foe dies, and strikes on, which keeps the fight going.
    let mut ghost = None;
    let haunt = |world: &mut World, id| {
        // In a phase of their own, so that no player gives it someone to fight.
        world.set_phases(id, 2)?;
        let near = Actor::player().at([25.0, 0.0, 0.0]).phases(2);
        let ghost = *ghost.get_or_insert_with(|| world.add_actor(near).unwrap());
        world.damage(ghost, if world.tick() == 30 { 1e3 } else { 0.0 }, None)?;
        world.damage(id, 0.01, Some(ghost))
    };
    assert_caught_on("warchief", haunt, "in a fight with no one");
}

#[test]
fn a_fight_with_no_blows_is_caught() {
    let provoke = |world: &mut World| {
        if world.tick() == 0 {
            // Beyond the reach of his stomp.
            world.add_actor(Actor::player().at([27.0, 0.0, 0.0]).health(1e6)).unwrap();
        }
    };
    let stare = |chief: Kind| chief.state("combat", Node::named("idle")).stat("vulnerability", 0.0);
    let soak = warcamp(|project| project.customise("warchief", stare));
    assert_caught(soak, provoke, "with no blows");
}

#[test]
fn an_endless_order_is_caught() {
    let detain = |world: &mut World, id| {
        if world.tick() == 0 { world.order(id, Order::idle(99.0)).map(drop) } else { Ok(()) }
    };
    assert_caught_on("trader", detain, "under orders");
}

#[test]
fn a_stray_is_caught() {
    let stray = |world: &mut World| _ = (world.tick() == 0).then(|| world.spawn(Spawn::of("wolf")));
    assert_caught(warcamp(Ok), stray, "no point or master");
}

#[test]
fn a_corpse_that_stays_is_caught() {
    let bury = |world: &mut World| _ = (world.tick() == 0).then(|| world.spawn(Spawn::of("corpse")));
    assert_caught(warcamp(Ok), bury, "been a corpse");
}

#[test]
fn a_pool_that_is_short_is_caught() {
    let drain =
        |world: &mut World, id| world.set_pool_active("campfire", false).and_then(|()| world.remove(id));
    assert_caught_on("brute", drain, "has 2 living or pending, of 3");
}

#[test]
fn a_point_that_stays_empty_is_caught() {
    let entry = SpawnEntry::new(Spawn::of("wolf").named("laggard")).respawn(1e5, 1e5);
    let cull = |world: &mut World| {
        let found = world.named("laggard").next();
        if let Some(id) = found {
            world.remove(id).unwrap();
        }
    };
    assert_caught(warcamp(|project| Ok(project.spawns([entry]))), cull, "still pending");
}

#[test]
fn one_that_is_not_home_is_caught() {
    let exile = |world: &mut World, id| world.set_home(id, [-30.0, 0.0, 20.0], 1.0);
    assert_caught_on("trader", exile, "not home");
}

#[test]
fn a_leak_is_caught() {
    let mut leak = Vec::new();
    assert_caught(warcamp(Ok), |world| leak.push(world.tick()), "memory grew");
}

#[test]
fn a_villager_who_drops_its_routine_is_caught() {
    let idler = |villager: Kind| villager.brain(Node::named("idle"));
    let soak = Soak::of(Example::Hamlet, |project| project.customise("villager", idler), 1);
    assert_caught(soak, |_| {}, "does not keep its routine");
}
