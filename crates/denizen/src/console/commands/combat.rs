//! Hurting, healing, taunting and casting.

use denizen_core::{Aura, Progress, Result};

use super::{Call, Command, command};

pub const COMMANDS: &[Command] = &[
    command("damage WHO AMOUNT [by WHOM]", "Hurts", |call| {
        let by = call.whom()?;
        call.each(|call, id| call.world.damage(id, call.number("AMOUNT"), by))
    }),
    command("heal WHO AMOUNT [by WHOM]", "Heals, which draws threat to the healer", |call| {
        let by = call.whom()?;
        call.each(|call, id| call.world.heal(id, call.number("AMOUNT"), by))
    }),
    command(
        "taunt [WHO] [by WHOM] [for SECONDS]",
        "Turns it on the player or another, for 3 s by default",
        |call| {
            let by = call.whom_or_player()?;
            call.each(|call, id| call.world.taunt(id, by, seconds(call)))
        },
    ),
    command("stun [WHO] [for SECONDS]", "Stuns it, for 3 s by default", |call| {
        call.each(|call, id| call.world.apply_aura(id, Aura::new("stun").stun().lasting(seconds(call)), None))
    }),
    command("cast WHO ABILITY [on WHOM]", "Has it begin to cast one of its abilities", cast),
    command("kill [WHO]", "Kills", |call| call.each(|call, id| call.world.set_health(id, 0.0))),
    command("resurrect [WHO]", "Brings a corpse back to life", |call| {
        call.each(|call, id| call.world.resurrect(id))
    }),
    command("blast X,Y,Z RADIUS AMOUNT", "Hurts everyone in the open", |call| {
        call.world.blast(call.point(), call.length("RADIUS"), call.number("AMOUNT"), None)
    }),
];

const USUAL_SECONDS: f32 = 3.0;

fn seconds(call: &Call<'_>) -> f32 {
    if call.has("SECONDS") { call.number("SECONDS") } else { USUAL_SECONDS }
}

fn cast(call: &mut Call<'_>) -> Result<()> {
    let (ability, target) = (call.text("ABILITY"), call.whom()?);
    call.each(|call, id| {
        if let Progress::Failed(reason) = call.world.cast(id, ability, target)? {
            call.say(format!("{} cannot cast {ability}: {reason}", call.called(id)));
        }
        Ok(())
    })
}
