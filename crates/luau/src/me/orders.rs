//! `me:order`, for itself and for others.

use denizen_core::{Order, PathOptions};
use mlua::{ExternalResult, Result, Value};

use super::{Call, Methods};
use crate::build::paths;
use crate::failure::refusal;
use crate::values;

const ACTIONS: &[&str] = &["move_to", "approach", "in_front_of", "behind", "idle", "perform"];
const OPTIONS: &[&str] = &[
    "range",
    "angle",
    "speed",
    "paths",
    "timeout",
    "stay",
    "on_done",
    "otherwise",
    "args",
    "enter",
    "scene",
];
const STEPS_PER_ORDER: usize = 50;

pub fn add_to(methods: &Methods<'_>) -> Result<()> {
    methods.add("order", |call, (first, second): (Value, Value)| {
        call.context.budget.charge(STEPS_PER_ORDER)?;
        let is_for_itself = second.is_nil() && first.is_table() && call.as_id(&first).is_none();
        let (who, table) = if is_for_itself {
            (call.me.id(), first)
        } else {
            (call.id("whom the order is for", &first)?, second)
        };
        if call.me.other(who).is_some_and(|other| other.kind().is_none()) {
            return Err(refusal("only an NPC takes orders, and this is an actor"));
        }
        let order = read(call, &table)?;
        call.me.order(who, order).into_lua_err()
    })
}

fn read(call: &Call<'_, '_>, table: &Value) -> Result<Order> {
    let keys = call.keys("an order", table, &[ACTIONS, OPTIONS].concat())?;
    let (actions, options): (Vec<_>, Vec<_>) =
        keys.iter().partition(|(key, _)| ACTIONS.contains(&key.as_str()));
    let [(action, value)] = actions[..] else {
        return Err(refusal(format!(
            "an order needs exactly one of `{}`, and not nil",
            ACTIONS.join("`, `")
        )));
    };
    options.into_iter().try_fold(bare_order(call, action, value)?, |order, (key, value)| {
        if !applies_to(action, key) {
            return Err(refusal(format!("an order with `{action}` takes no `{key}`")));
        }
        with_option(call, order, key, value)
    })
}

fn bare_order(call: &Call<'_, '_>, action: &str, value: &Value) -> Result<Order> {
    let what = &format!("`{action}` of an order");
    Ok(match action {
        "move_to" => Order::move_to(call.point(what, value)?),
        "approach" => Order::approach(call.id(what, value)?),
        "in_front_of" => Order::in_front_of(call.id(what, value)?),
        "behind" => Order::behind(call.id(what, value)?),
        "idle" => Order::idle(values::number(what, value)?),
        _ => Order::perform(&call.text(what, value)?),
    })
}

fn applies_to(action: &str, option: &str) -> bool {
    match option {
        "angle" => action == "approach",
        "range" => matches!(action, "approach" | "in_front_of" | "behind"),
        "speed" | "paths" => !matches!(action, "idle" | "perform"),
        _ => true,
    }
}

fn with_option(call: &Call<'_, '_>, order: Order, key: &str, value: &Value) -> Result<Order> {
    let (what, budget) = (&format!("`{key}` of an order"), &call.context.budget);
    let (number, text) = (|| values::number(what, value), || call.text(what, value));
    Ok(match key {
        "range" => {
            let [least, most] = values::range(budget, what, value)?;
            order.range(least, most)
        }
        "angle" => order.angle(number()?),
        "speed" => order.speed(number()?),
        "paths" => {
            let add =
                |options, (key, value): (String, Value)| paths::with_option(budget, options, &key, &value);
            order.paths(values::record(budget, what, value)?.into_iter().try_fold(PathOptions::new(), add)?)
        }
        "timeout" => order.timeout(number()?),
        "stay" => values::switch(what, value, order, Order::and_stay)?,
        "scene" => values::switch(what, value, order, Order::as_scene)?,
        "on_done" => order.then(&text()?),
        "otherwise" => order.otherwise(&text()?),
        "enter" => order.then_enter(&text()?),
        _ => values::record(budget, what, value)?.iter().try_fold(order, |order, (name, value)| {
            call.plain(&format!("`{name}` in {what}"), value).map(|value| order.with(name, value))
        })?,
    })
}
