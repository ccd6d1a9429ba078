//! Telling NPCs where to go.

use denizen_core::{Order, Result};

use super::{Call, Command, command};

pub const COMMANDS: &[Command] = &[
    command("npc move WHO X,Y,Z", "Orders it to go there and stay", |call| {
        give(call, Order::move_to(call.point()).and_stay())
    }),
    command("npc come [WHO]", "Orders it to come to the player and stay", come),
    command("ai come", "As `npc come`", come),
    command("npc follow [WHO]", "Makes the player its leader, or frees it if the player is", follow),
    command("ai follow", "As `npc follow`", follow),
    command(
        "order WHO move X,Y,Z [speed SPEED] [timeout SECONDS] [then STATE] [stay]",
        "Orders it to a point. Its own brain goes on afterwards, unless it is to stay",
        |call| give(call, Order::move_to(call.point())),
    ),
    command(
        "order WHO approach WHOM [range LEAST MOST] [angle DEGREES] [speed SPEED] [timeout SECONDS] [then STATE] [stay]",
        "Orders it to someone, at an angle anticlockwise from the way that they face",
        |call| give(call, Order::approach(call.whom_or_player()?)),
    ),
    command(
        "order WHO front WHOM [range LEAST MOST] [speed SPEED] [timeout SECONDS] [then STATE] [stay]",
        "Orders it in front of someone",
        |call| give(call, Order::in_front_of(call.whom_or_player()?)),
    ),
    command(
        "order WHO behind WHOM [range LEAST MOST] [speed SPEED] [timeout SECONDS] [then STATE] [stay]",
        "Orders it behind someone",
        |call| give(call, Order::behind(call.whom_or_player()?)),
    ),
    command("order WHO idle SECONDS [then STATE]", "Orders it to stand still", |call| {
        give(call, Order::idle(call.number("SECONDS")))
    }),
    command(
        "order WHO perform PART [timeout SECONDS] [then STATE] [stay]",
        "Orders it to run one of its kind's parts",
        |call| give(call, Order::perform(call.text("PART"))),
    ),
];

/// In metres, from the edge of its body.
const BESIDE: f32 = 1.5;

/// With whichever options the line has.
fn give(call: &mut Call<'_>, mut order: Order) -> Result<()> {
    if call.has("range") {
        order = order.range(call.length("LEAST"), call.length("MOST"));
    }
    if call.has("angle") {
        order = order.angle(call.number("DEGREES"));
    }
    if call.has("speed") {
        order = order.speed(call.length("SPEED"));
    }
    if call.has("timeout") {
        order = order.timeout(call.number("SECONDS"));
    }
    if call.has("stay") {
        order = order.and_stay();
    }
    call.each(|call, id| {
        let mut order = order.clone();
        if let Some(state) = call.arguments.get("STATE") {
            order = order.then_enter(&call.state(id, state)?);
        }
        call.world.order(id, order).map(drop)
    })
}

fn come(call: &mut Call<'_>) -> Result<()> {
    let player = call.player()?;
    call.each(|call, id| {
        let near = call.world.npc(id)?.radius() + BESIDE;
        call.world.order(id, Order::approach(player).range(0.0, near).and_stay()).map(drop)
    })
}

fn follow(call: &mut Call<'_>) -> Result<()> {
    let player = call.player()?;
    call.each(|call, id| {
        let npc = call.world.npc(id)?;
        let starts = npc.leader() != Some(player);
        let has_state = call.console.kind_of(npc).is_some_and(|kind| kind.states.contains(&"follow"));
        call.world.set_leader(id, starts.then_some(player))?;
        if starts {
            call.world.release(id)?;
        }
        if starts && has_state {
            call.world.set_state(id, "follow")?;
        }
        let leader = if starts { "the player as its leader" } else { "no leader" };
        call.say(format!("{} has {leader}", call.called(id)));
        Ok(())
    })
}
