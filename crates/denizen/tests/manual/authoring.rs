//! Kinds, brains, mobs, scenes, spawns and entities.

use denizen::*;

use crate::support::*;

#[test]
fn a_kind_counts_its_wounds() -> Result<()> {
    let _desk = desk();
    let ghoul = Kind::new("ghoul").extends("monster").classname("monster_ghoul").health(40.0).speed(4.0);
    let ghoul = ghoul.var("wounds", 0).on("damaged", |me| {
        let wounds = me.var("wounds")?.as_number().unwrap_or(0.0);
        me.set_var("wounds", wounds + 1.0)
    });
    let project = Project::open("outpost")?.kind(ghoul).build()?;
    let mut world = project.world(Seed(1))?;
    let ghoul = world.spawn(Spawn::of("monster_ghoul"))?;
    world.damage(ghoul, 5.0, None)?;
    world.step();
    assert_eq!((world.npc(ghoul)?.health(), world.npc(ghoul)?.var("wounds")?.as_number()), (35.0, Some(1.0)));
    Ok(())
}

#[test]
fn a_brain_roams_and_then_hunts() -> Result<()> {
    let has_enemy = || Condition::named("has_enemy");
    let wait = |seconds: f32| Node::named("wait").with("seconds", seconds);
    let roam = Node::sequence([Node::named("wander"), wait(2.0)]);
    let hunt = Node::sequence([Node::named("chase"), Node::named("melee").with("damage", 8), wait(1.0)]);
    let hound = Kind::new("hound").faction("alien_monster").health(40.0).brain(Node::machine([
        State::new("roaming", roam).on(has_enemy(), "hunting"),
        State::new("hunting", hunt).on(!has_enemy(), "roaming"),
    ]));
    let (_, mut world, hound) = alone(hound.sight_cone(360.0))?;
    pass(&mut world, 1);
    assert_eq!(world.npc(hound)?.state(), "roaming");
    world.add_actor(Actor::player().at([4.0, 0.0, 0.0]))?;
    assert!(pass(&mut world, 5).iter().any(|event| matches!(event, EventKind::Damaged { amount: 8.0, .. })));
    assert_eq!(world.npc(hound)?.state(), "hunting");
    Ok(())
}

#[test]
fn a_mob_is_enraged_at_half_health() -> Result<()> {
    let _desk = desk();
    let enrage = Node::sequence([
        Node::named("buff").with("name", "rage").with("scale", 1.2),
        Node::named("summon").with("kind", "mob").with("count", 2),
        Node::named("wait").with("seconds", 1),
    ]);
    let shaman = Kind::new("shaman")
        .extends("mob")
        .level(12)
        .wander(6.0)
        .ability("bolt", Ability::new().cast_time(2.0).cooldown(6.0).damage(40.0))
        .part("enrage", enrage)
        .at_health(0.5, "enrage");
    let project = Project::open("outpost")?
        .kind(shaman)
        .customise("mob", |mob| mob.change_threat(|threat| threat.leash(yards(60.0), 6.0)))?
        .dormancy(Dormancy::new().slow_beyond(60.0, 2.0).dormant_beyond(120.0))
        .build()?;
    let mut world = project.world(Seed(1))?;
    world.clear_region([0.0; 3], 1000.0, Clearing::StayOff)?;
    let player = world.add_actor(Actor::player().at([0.0, 0.0, 6.5]).health(1e6))?;
    let shaman = world.spawn(Spawn::of("shaman").at([4.0, 0.0, 6.5]))?;
    world.damage(shaman, 60.0, Some(player))?;
    assert!(pass(&mut world, 5).iter().any(|event| matches!(event, EventKind::CastLanded { .. })));
    assert_eq!(world.npc(shaman)?.stat("scale")?, 1.2);
    assert_eq!(world.npcs().filter(|npc| npc.master() == Some(shaman)).count(), 2);
    Ok(())
}

#[test]
fn a_scene_opens_a_door() -> Result<()> {
    let _desk = desk();
    let greeting = Scene::new("greeting", "medic")
        .mark([4.0, 0.0, 6.5], 90.0, MoveMode::Walk)
        .action("wave")
        .deadline(20.0)
        .fallback(Fallback::Teleport)
        .wire(Wire::new("OnEndSequence", "store_door", "Open"));
    let mut world = Project::open("outpost")?.scene(greeting).build()?.world(Seed(7))?;
    world.fire("greeting", "BeginSequence", "")?;
    let others: Vec<Id> = world.npcs().filter(|npc| npc.name() != Some("medic")).map(|npc| npc.id()).collect();
    others.into_iter().try_for_each(|id| world.remove(id))?;
    let happened = pass(&mut world, 25);
    let is_done = |event: &EventKind| matches!(event, EventKind::Scene { stage: SceneStage::Completed, .. });
    let mut later = happened.iter().skip_while(|event| !is_done(event));
    assert!(later.any(|event| matches!(event, EventKind::Door { open: true, .. })));
    Ok(())
}

#[test]
fn spawns_come_from_code_and_from_a_table() -> Result<()> {
    let _desk = desk();
    std::fs::create_dir("export").unwrap();
    std::fs::write("export/creatures.csv", "kind,x,y,z,pool\nmelon,0,-256,0,den\nmelon,64,-256,0,den").unwrap();
    let project = Project::open("outpost")?
        .pool(SpawnPool::new("den").cap(2))
        .spawns([SpawnEntry::new(Spawn::of("melon").at([4.0, 0.0, 2.0])).pool("den").respawn(30.0, 60.0)])
        .spawn_table("export/creatures.csv")?
        .build()?;
    let world = project.world(Seed(1))?;
    assert_eq!((world.spawn_points().count(), world.spawn_pool("den")?.present), (3, 2));
    Ok(())
}

#[test]
fn respawn_deadlines_outlast_a_restart() -> Result<()> {
    let entry = SpawnEntry::new(Spawn::of("mob")).respawn(60.0, 60.0);
    let (project, seed, unix_time) = (Project::builder(field().build()?).spawns([entry]).build()?, Seed(1), 1.8e9);
    let mut world = project.world(seed)?;
    let mob = world.npcs().next().unwrap().id();
    world.remove(mob)?;
    pass(&mut world, 20);
    let rows = world.export_respawns(unix_time)?;          // store point, pool, due and is_present

    let mut world = project.world(seed)?;
    let skipped = world.import_respawns(&rows, unix_time)?; // before the first step
    assert_eq!(skipped, []);
    pass(&mut world, 39);
    assert_eq!(world.npcs().count(), 0);
    pass(&mut world, 2);
    assert_eq!(world.npcs().count(), 1);
    Ok(())
}

#[test]
fn a_trigger_reaches_the_hosts_own_entity() -> Result<()> {
    let level = Level::builder()
        .block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])
        .trigger("porch", Trigger::once([0.0, 0.0, 0.0], [2.0, 2.0, 2.0]))
        .entity("lamp", "hall_lamp", [4.0, 2.0, 0.0], &[("colour", "red")])
        .connect("porch", Wire::new("OnTrigger", "hall_lamp", "TurnOn").delay(0.5))
        .build()?;
    let mut world = Project::builder(level).build()?.world(Seed(1))?;
    world.add_actor(Actor::player().at([1.0, 0.0, 1.0]))?;
    let happened = pass(&mut world, 1);
    assert!(happened.iter().any(|event| matches!(event, EventKind::Input { input, .. } if &**input == "TurnOn")));
    Ok(())
}


#[test]
fn a_smith_keeps_his_day() -> Result<()> {
    let _desk = desk();
    let day = Node::routine([(8.0, Node::named("use_spot").with("tag", "anvil")), (18.0, Node::named("wander"))]);
    let smith = Kind::new("smith").group("village").shared("alarm", false).bark("help", Line::new("Help!")).brain(day);
    let project = Project::open("outpost")?
        .clock(7.5, 1440.0)?
        .spot(Spot::new("anvil").at([4.0, 0.0, 2.0]).facing(90.0).action("hammer"))
        .kind(smith)
        .director(Kind::director("weather").var("rain", false))
        .build()?;
    let mut world = project.world(Seed(1))?;
    let smith = world.spawn(Spawn::of("smith").at([2.0, 0.0, 2.0]))?;
    world.set_hour(9.0)?;
    pass(&mut world, 8);
    assert!(world.npc(smith)?.spot().is_some());
    Ok(())
}
