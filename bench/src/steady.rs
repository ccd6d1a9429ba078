//! Allocations and events while nothing changes for a mob, which should be next to none.

use denizen::{Actor, Level, Project, Seed, Spawn};

use crate::targets::Targets;
use crate::{Result, allocations};

pub fn one_mob(_: &mut Targets) -> Result<()> {
    const SECONDS: u32 = 8;
    say!("\nOne mob in a steady state, over {SECONDS} s and {} thinks", SECONDS * 10);
    say!("{:28}{:>12}{:>8}", "", "allocations", "events");
    let level = Level::builder().block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
    let level = level.block([-12.0, 0.0, -2.0], [-8.0, 4.0, 2.0]).build()?;
    let project = Project::builder(level).build()?;
    // Each with where the player starts, its speed, and whether the mob has anything against it.
    let cases = [
        ("Standing", [60.0, 0.0, 0.0], 0.0, false),
        ("Chasing", [10.0, 0.0, 0.0], 6.4, true),
        ("Waiting below a ledge", [-10.0, 4.0, 0.0], 0.0, true),
        ("In melee", [1.2, 0.0, 0.0], 0.0, true),
    ];
    for (name, [x, y, z], speed, is_hated) in cases {
        let mut world = project.world(Seed(1))?;
        let mob = world.spawn(Spawn::of("mob"))?;
        let player = world.add_actor(Actor::player().at([x, y, z]).health(1e6))?;
        is_hated.then(|| world.add_threat(mob, player, 1.0)).transpose()?;
        let (mut allocations, mut events, settling) = (0, 0, 45);
        for tick in 0..settling + SECONDS * world.tick_rate() {
            world.move_actor(player, [x + speed * world.time() as f32, y, z], 0.0)?;
            let made = allocations::during(|| world.step());
            if tick >= settling {
                (allocations, events) = (allocations + made, events + world.events().len());
            }
        }
        if world.npc(mob)?.is_fighting() != is_hated {
            return Err(format!("the mob did not stay as it was: {name}").into());
        }
        say!("{name:28}{allocations:12}{events:8}");
    }
    Ok(())
}
