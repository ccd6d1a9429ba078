//! The smallest game with an inspector attached: it owns the clock, and walks its own player to and fro.
//!
//! `cargo run --example attached -- examples/outpost` prints the page's address.

use std::time::{Duration, Instant};

use denizen::{Actor, Inspector, Project, Result, Seed};

fn main() -> Result<()> {
    let project = Project::load(std::env::args().nth(1).unwrap_or_else(|| ".".to_owned()))?;
    let mut world = project.world(Seed(1))?;
    let player = world.add_actor(project.player().unwrap_or_else(Actor::player).health(1e6))?;
    let [x, y, z] = world.someone(player)?.position();
    let mut inspector = Inspector::attach(&project)?;
    println!("{}", inspector.url());
    let mut last = Instant::now();
    loop {
        std::thread::sleep(Duration::from_millis(15));
        let seconds = inspector.pace(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32());
        if seconds > 0.0 {
            let offset = (world.time() as f32 % 4.0 - 2.0).abs();
            world.move_actor(player, [x + offset, y, z], 0.0)?;
        }
        world.advance(seconds)?;
        inspector.follow(&mut world);
    }
}
