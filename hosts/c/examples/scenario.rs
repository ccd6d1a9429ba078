//! Plays a scenario on the outpost and prints its state hashes. `tests/programs/scenario.c` and the C# tests play
//! the same, and `hosts/test` compares the three.

use denizen::{Actor, Obstacle, Order, Project, Seed, Spawn, Stimulus, StimulusKind};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world =
        Project::load(std::env::args().nth(1).ok_or("name the outpost's folder")?)?.world(Seed(7))?;
    let player = world.add_actor(Actor::player().named("hero").key(42).health(500.0).at([0.0, 0.0, 6.5]))?;
    let melon = world.spawn(Spawn::of("melon").at([4.0, 0.0, 6.5]).facing(90.0))?;
    let drone = world.named("drone").next().ok_or("there is no drone")?;
    for tick in 0..300_u16 {
        // A power of two, so that every language's arithmetic is exact.
        world.move_actor(player, [f32::from(tick) / -32.0, 0.0, 6.5], 180.0)?;
        match tick {
            20 => world.emit(Stimulus::new(StimulusKind::Combat, [0.0, 1.0, 6.5], 30.0).from(player))?,
            40 => world.damage(drone, 5.0, Some(player))?,
            60 => _ = world.order(melon, Order::move_to([8.0, 0.0, 8.0]).speed(2.0))?,
            80 => world.fire("store_door", "Open", "")?,
            100 => _ = world.add_obstacle(Obstacle::block([1.0, 2.0, 1.0]), [2.0, 0.0, 9.0], 30.0)?,
            120 => world.set_var(drone, "spikes", 2.0)?,
            150 => _ = world.load(&world.save())?,
            _ => {}
        }
        world.step();
        if tick % 100 == 99 {
            println!("{:016x}", world.state_hash());
        }
    }
    Ok(())
}
