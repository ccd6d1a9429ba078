//! The README's program, which needs no file and no other crate.

use denizen::{Actor, EventKind, Kind, Level, Project, Seed, Spawn};

fn main() -> denizen::Result<()> {
    let level = Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
    let ghoul = Kind::new("ghoul").extends("monster").health(40.0).speed(4.0);
    let project = Project::builder(level).kind(ghoul).build()?; // or Project::load("outpost")?

    let mut world = project.world(Seed(7))?;
    world.spawn(Spawn::of("ghoul").at([-10.0, 0.0, 0.0]))?;
    let player = world.add_actor(Actor::player())?;
    for frame in 0..400 {
        world.move_actor(player, [frame as f32 / 60.0, 0.0, 0.0], 0.0)?;
        world.advance(1.0 / 60.0)?;
        for event in world.events() {
            if let EventKind::Damaged { health, .. } = event.kind {
                println!("The player is hit, and has {health} health left");
            }
        }
        for _pose in world.poses() { /* draw it at its position and yaw, with its clips */ }
    }
    assert!(world.someone(player)?.health() < 100.0);
    Ok(())
}

#[test]
fn its_ghoul_catches_the_player() -> denizen::Result<()> {
    main()
}
