//! Entities, obstacles, noises and items.

use denizen_core::internal::{clock_face, did_you_mean};
use denizen_core::{FixtureId, Obstacle, Result};

use super::{Call, Command, command};
use crate::console::call::refusal;

pub const COMMANDS: &[Command] = &[
    command("player use THING", "Presses the use key on an NPC, a button, a door or another entity", press),
    command("use THING", "As `player use`", press),
    command("fire ENTITY INPUT [PARAMETER]", "Sends an input, with the player as activator", fire),
    command("output ENTITY OUTPUT", "Fires an entity's output", |call| {
        let entity = call.world.entity_named(call.text("ENTITY"))?.id();
        call.world.fire_output(entity, call.text("OUTPUT"))
    }),
    command("hour [HOUR]", "Shows the time of day, or moves it on to an hour", |call| {
        if call.has("HOUR") {
            let word = call.text("HOUR");
            let (hours, minutes) = word.split_once(':').unwrap_or((word, "0"));
            let hour = hours.parse::<f32>().and_then(|hours| Ok(hours + minutes.parse::<f32>()? / 60.0));
            call.world.set_hour(
                hour.map_err(|_| refusal(format!("`{word}` is not an hour, such as 13.5 or 13:30")))?,
            )?;
        }
        call.say(format!("it is {} on day {}", clock_face(call.world.hour()), call.world.day()));
        Ok(())
    }),
    command("noise SORT X,Y,Z RADIUS", "Makes a sound or a scent", |call| call.world.emit(call.stimulus()?)),
    command("item CLASS X,Y,Z", "Puts down an item", |call| {
        call.world.add_item(call.text("CLASS"), call.point()).map(drop)
    }),
    command(
        "obstacle add NAME SIZE at X,Y,Z",
        "Adds a block, sized as X,Y,Z and standing on a point",
        |call| {
            let block = Obstacle::block(call.vector("SIZE").map(f32::abs));
            let (name, id) =
                (call.text("NAME").to_owned(), call.world.add_obstacle(block, call.point(), 0.0)?);
            if let Some(old) = call.console.obstacles.insert(name, id) {
                call.world.remove_fixture(old)?;
            }
            Ok(())
        },
    ),
    command("obstacle move OBSTACLE X,Y,Z", "Moves it", |call| {
        call.world.move_obstacle(obstacle(call)?, call.point(), 0.0)
    }),
    command("obstacle remove OBSTACLE", "Removes it", |call| {
        call.world.remove_fixture(obstacle(call)?)?;
        call.console.obstacles.remove(call.text("OBSTACLE"));
        Ok(())
    }),
];

fn obstacle(call: &Call<'_>) -> Result<FixtureId> {
    let (name, known) = (call.text("OBSTACLE"), &call.console.obstacles);
    known.get(name).copied().ok_or_else(|| did_you_mean("obstacle", name, known.keys().map(String::as_str)))
}

fn press(call: &mut Call<'_>) -> Result<()> {
    let (name, player) = (call.text("THING"), call.player()?);
    if call.world.named(name).next().is_none() && call.world.entity_named(name).is_ok() {
        return call.world.fire_as(player, name, "Use", "");
    }
    for id in crate::console::names::resolve(call.world, name)? {
        call.world.interact(id, player)?;
    }
    Ok(())
}

/// As a trigger that the player walked into would.
fn fire(call: &mut Call<'_>) -> Result<()> {
    let [target, input, parameter] = ["ENTITY", "INPUT", "PARAMETER"].map(|name| call.text(name));
    match call.player() {
        Ok(player) => call.world.fire_as(player, target, input, parameter),
        Err(_) => call.world.fire(target, input, parameter),
    }
}
