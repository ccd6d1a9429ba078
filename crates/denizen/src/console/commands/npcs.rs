//! Adding, choosing, stopping and removing NPCs.

use denizen_core::{Result, Seed, Spawn};

use super::{Call, Command, command};
use crate::console::call::refusal;

pub const COMMANDS: &[Command] = &[
    command(
        "npc add KIND [COUNT] [at X,Y,Z] [named NAME]",
        "Spawns at and round a point, or all over the floor that can be reached",
        add,
    ),
    command("select WHO", "Chooses the NPC that is meant when a command names none", |call| {
        call.console.selected = call.who()?.first().copied();
        Ok(())
    }),
    command("npc remove WHO", "Takes it out of the world", |call| {
        call.each(|call, id| call.world.remove(id))
    }),
    command("npc hold WHO", "Holds it still", hold),
    command("npc release WHO", "Gives it back to its own brain, from a hold, an order or a scene", release),
    command("ai active 0|1", "Holds the selected NPC, or with 1 releases it", |call| {
        if call.text("0|1") == "1" { release(call) } else { hold(call) }
    }),
    command("npc knock WHO X,Y,Z", "Throws it with a velocity", |call| {
        call.each(|call, id| call.world.knock(id, call.point()))
    }),
    command("sleep [WHO]", "Has it do nothing until it is woken", |call| {
        call.each(|call, id| call.world.sleep(id))
    }),
    command("wake [WHO]", "Wakes it", |call| call.each(|call, id| call.world.awaken(id))),
    command("signal WHO SIGNAL", "Sets one of its kind's signals", |call| {
        call.each(|call, id| call.world.signal(id, call.text("SIGNAL")))
    }),
];

fn hold(call: &mut Call<'_>) -> Result<()> {
    call.each(|call, id| call.world.hold(id))
}

fn release(call: &mut Call<'_>) -> Result<()> {
    call.each(|call, id| call.world.release(id))
}

/// One goes exactly where it is put. Several stand round the point, and with no point, all over the level.
fn add(call: &mut Call<'_>) -> Result<()> {
    let (kind, point) = (call.text("KIND"), call.has("at").then(|| call.point()));
    let count: usize = call.text("COUNT").parse().unwrap_or(1);
    let stands_in = ["monster_", "npc_"].iter().any(|prefix| kind.starts_with(prefix))
        && call.world.navigator_for(kind).is_err();
    if stands_in {
        call.say(format!("the stock monster stands in for {kind}, which has no kind"));
    }
    let kind = if stands_in { "monster" } else { kind };
    let navigator = call.world.navigator_for(kind)?;
    let (centre, spread) = match (point, call.world.named("player").next()) {
        // About two square metres each.
        (Some(point), _) => (Some(point), (count as f32 * 0.7).sqrt() + 0.5),
        (None, Some(player)) => {
            (navigator.nearest_point(call.world.someone(player)?.position())?, f32::INFINITY)
        }
        (None, None) => (navigator.main_floor(), f32::INFINITY),
    };
    let centre =
        centre.ok_or_else(|| refusal("the level has no floor to put them on; give a point with `at`"))?;
    call.console.scattered += 1;
    let draws =
        navigator.random_points(centre, spread, Seed(call.world.seed().0 ^ call.console.scattered << 32))?;
    let points: Vec<[f32; 3]> =
        point.into_iter().chain(draws).chain(std::iter::repeat(centre)).take(count).collect();
    for point in points {
        call.console.selected = Some(call.world.spawn(Spawn::of(kind).at(point).named(call.text("NAME")))?);
    }
    Ok(())
}
