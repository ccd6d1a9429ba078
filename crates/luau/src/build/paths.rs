//! Path options, for a kind or for one query.

use denizen_core::PathOptions;
use mlua::{Result, Value};

use crate::sandbox::budget::Budget;
use crate::values::{self, unknown_key};

const KEYS: &[&str] = &[
    "step_height",
    "max_climb",
    "max_drop",
    "max_jump",
    "max_distance",
    "partial",
    "shortest",
    "ladders",
    "doors",
    "area_costs",
    "avoid",
];

pub fn with_option(budget: &Budget, options: PathOptions, key: &str, value: &Value) -> Result<PathOptions> {
    let what = format!("`{key}`");
    let (number, flag) = (|| values::number(&what, value), || values::flag(&what, value));
    Ok(match key {
        "step_height" => options.step_height(number()?),
        "max_climb" => options.max_climb(number()?),
        "max_drop" => options.max_drop(number()?),
        "max_jump" => options.max_jump(number()?),
        "max_distance" => options.max_distance(number()?),
        "partial" => options.partial(flag()?),
        "shortest" => options.shortest(flag()?),
        "ladders" => options.ladders(flag()?),
        "doors" => options.doors(flag()?),
        "area_costs" => {
            values::record(budget, &what, value)?.iter().try_fold(options, |options, (area, cost)| {
                values::number(&format!("the cost of `{area}`"), cost)
                    .map(|cost| options.area_cost(area, cost))
            })?
        }
        "avoid" => {
            values::names(budget, &what, value)?.iter().fold(options, |options, area| options.avoid(area))
        }
        _ => return Err(unknown_key("`paths`", key, KEYS)),
    })
}
