//! Moving the player's body.

use denizen_core::Result;
use denizen_core::internal::PlayerBody;

use super::{Command, command};
use crate::console::call::{Call, refusal};

pub const COMMANDS: &[Command] = &[
    command("player goto X,Y,Z", "Puts the player there at once, adding one if there is none", |call| {
        let to = call.point();
        call.console.players.go_to(call.world, to)
    }),
    command("player walk X,Y,Z [at SPEED]", "Moves the player along a path, at 4 m/s by default", |call| {
        let (id, to, speed) = (call.player()?, call.point(), speed(call));
        call.console.players.body(id).walk_to(call.world, to, speed)
    }),
    command(
        "player head X,Y,Z [at SPEED]",
        "Moves the player straight there, off ledges and through water",
        |call| {
            let (id, to, speed) = (call.player()?, call.point(), speed(call));
            call.console.players.body(id).head_for(call.world, to, speed)
        },
    ),
    command("player stop", "Stops the player", |call| body(call).map(PlayerBody::stop)),
    command("player jump", "Has the player jump", |call| {
        let id = call.player()?;
        call.console.players.body(id).jump(call.world);
        Ok(())
    }),
    command(
        "player face [X,Y,Z]",
        "Keeps the player facing a point, or with none the way that they go",
        |call| {
            let point = call.has("X,Y,Z").then(|| call.point().into());
            body(call).map(|body| body.look_at(point))
        },
    ),
    command("player attack WHOM [AMOUNT]", "Has the player shoot, for 20 by default", attack),
];

fn speed(call: &Call<'_>) -> f32 {
    if call.has("SPEED") { call.length("SPEED") } else { PlayerBody::WALKING_SPEED }
}

fn body<'a>(call: &'a mut Call<'_>) -> Result<&'a mut PlayerBody> {
    let id = call.player()?;
    Ok(call.console.players.body(id))
}

fn attack(call: &mut Call<'_>) -> Result<()> {
    let (id, target) = (call.player()?, call.whom()?.ok_or_else(|| refusal("there is nobody to attack"))?);
    let damage = if call.has("AMOUNT") { call.number("AMOUNT") } else { PlayerBody::DAMAGE };
    let struck = call.console.players.body(id).attack(call.world, target, damage)?;
    let outcome = struck.map_or_else(|| "nobody".to_owned(), |struck| call.called(struck));
    call.say(format!("the player hits {outcome}"));
    Ok(())
}
