//! What a test has a player's body do, and what the referee made of it all.

use denizen_core::internal::PlayerBody;
use denizen_core::{Error, ErrorKind, Id, Value as Plain, World};
use mlua::{Result, Value};

use super::call::Call;
use super::someone::Method;

pub const METHODS: &[(&str, Method)] = &[
    ("walk_to", |call, id| {
        let (to, speed) = (call.point(0)?, speed(call)?);
        take_over(call, id, |body, world| body.walk_to(world, to, speed))
    }),
    ("head_for", |call, id| {
        let (to, speed) = (call.point(0)?, speed(call)?);
        take_over(call, id, |body, world| body.head_for(world, to, speed))
    }),
    ("stop", |call, id| take_over(call, id, |_, _| Ok(()))),
    ("is_moving", |call, id| call.give(with_body(call, id, |body, _| Ok(body.is_moving()))?)),
    ("jump", |call, id| {
        with_body(call, id, |body, world| {
            body.jump(world);
            Ok(Value::Nil)
        })
    }),
    ("face", |call, id| {
        let point = call.optional(0, Call::point)?;
        with_body(call, id, |body, _| {
            body.look_at(point.map(Into::into));
            Ok(Value::Nil)
        })
    }),
    ("attack", |call, id| {
        let (target, damage) = (call.who(0)?, call.optional(1, Call::number)?.unwrap_or(PlayerBody::DAMAGE));
        call.give(with_body(call, id, |body, world| body.attack(world, target, damage))? == Some(target))
    }),
    ("play", |call, id| {
        let (style, opponent) = (call.text(0)?, call.who(1)?);
        with_body(call, id, |_, world| world.npc(opponent).map(drop))?;
        call.on_stage(|stage| stage.play(id, Some((&style, opponent)))).map(|()| Value::Nil)
    }),
];

fn speed(call: &Call<'_>) -> Result<f32> {
    let given = call.optional(1, Call::number)?;
    Ok(given.map_or(PlayerBody::WALKING_SPEED, |speed| speed * call.play.frame.metres_per_unit()))
}

fn with_body<T>(
    call: &Call<'_>,
    id: Id,
    act: impl FnOnce(&mut PlayerBody, &mut World) -> denizen_core::Result<T>,
) -> Result<T> {
    call.on_stage(|stage| {
        if !stage.world().someone(id)?.is_player() {
            let message =
                format!("`{}` is for players, and this is an NPC; use `send_to` to move one", call.name);
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let (body, world) = stage.body(id);
        act(body, world)
    })
}

/// Stops the body, and any bot that was playing it, and gives it something new to do.
fn take_over(
    call: &Call<'_>,
    id: Id,
    act: impl FnOnce(&mut PlayerBody, &mut World) -> denizen_core::Result<()>,
) -> Result<Value> {
    call.on_stage(|stage| stage.play(id, None))?;
    with_body(call, id, |body, world| {
        body.stop();
        act(body, world).map(|()| Value::Nil)
    })
}

pub fn findings(call: &Call<'_>) -> Result<Value> {
    let sort = call.optional(0, Call::text)?;
    let found = call.on_stage(|stage| stage.findings(sort.as_deref()))?;
    call.give_list(found.into_iter().map(|finding| {
        call.give_record([
            ("sort", finding.sort.into()),
            ("who", finding.id.into()),
            ("time", Plain::Number(finding.time)),
            ("seconds", Plain::Number(finding.seconds)),
            ("position", finding.position.into()),
            ("reason", finding.reason.into()),
        ])
    }))
}

/// Fails the test if the referee has found anything that it does not allow.
pub fn heed_referee(call: &Call<'_>) -> Result<()> {
    let case = call.play.case.borrow();
    let Some(allowed) = &case.referee else { return Ok(()) };
    let found = call.on_stage(|stage| stage.findings(None))?;
    let Some(finding) = found.iter().find(|finding| allowed.iter().all(|sort| sort != finding.sort)) else {
        return Ok(());
    };
    call.note(finding.id);
    Err(call.miss(format!("the referee found `{}`: {}", finding.sort, finding.reason), None))
}
