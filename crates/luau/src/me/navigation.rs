//! What `me` can ask of the navmesh. Each query starts from its feet, unless its options give `from`.

use denizen_core::internal::is_slip;
use denizen_core::{Navigator, Path, PathOptions, PositionSearch, PositionTest, Seed};
use mlua::{ExternalResult, Lua, Result, Table, Value};

use super::{Call, Methods};
use crate::build::paths;
use crate::failure::{refusal, unknown};
use crate::values::{self, Entries, unknown_key, vector};

/// Searches are charged to the script, so that a loop of them ends as soon as any other loop would.
const STEPS_PER_QUERY: usize = 500;
const STEPS_PER_POSITION_TEST: usize = 2500;

const TESTS: [&str; 7] = ["near", "far_from", "between", "hidden_from", "sees", "flanks", "reachable"];

pub fn add_to(methods: &Methods<'_>) -> Result<()> {
    methods.add("path_to", |call, (goal, options): (Value, Value)| {
        let (navigator, from) = query(call, &options)?;
        path_table(call.lua, navigator.path(from, call.point("the goal", &goal)?).into_lua_err()?)
    })?;
    methods.add("can_walk_straight", |call, (goal, options): (Value, Value)| {
        let (navigator, from) = query(call, &options)?;
        navigator.can_walk_straight(from, call.point("the goal", &goal)?).into_lua_err()
    })?;
    methods.add("nearest_point", |call, (point, options): (Value, Value)| {
        let (navigator, _) = query(call, &options)?;
        Ok(navigator.nearest_point(call.point("the point", &point)?).into_lua_err()?.map(vector))
    })?;
    methods.add("random_point", |call, (distance, options): (Value, Value)| {
        let (navigator, from) = query(call, &options)?;
        let (distance, seed) =
            (values::number("the distance", &distance)?, Seed(call.me.random().to_bits().into()));
        Ok(navigator.random_point(from, distance, seed).into_lua_err()?.map(vector))
    })?;
    methods.add("best_position", |call, (search, options): (Value, Value)| {
        let (navigator, from) = query(call, &options)?;
        Ok(navigator.best_position(from, &position_search(call, &search)?).into_lua_err()?.map(vector))
    })
}

/// The navigator and the start that a query's options ask for.
fn query<'w>(call: &Call<'_, 'w>, options: &Value) -> Result<(Navigator<'w>, [f32; 3])> {
    let budget = &call.context.budget;
    budget.charge(STEPS_PER_QUERY)?;
    let (mut from, mut limits) = (call.me.body().position(), PathOptions::new());
    if options.is_nil() {
        return Ok((call.me.navigator(), from));
    }
    for (key, value) in values::record(budget, "a query's options", options)? {
        match key.as_str() {
            "from" => from = call.point("`from`", &value)?,
            _ if is_slip(&key, ["from"]) => return Err(unknown_key("a query's options", &key, &["from"])),
            _ => limits = paths::with_option(budget, limits, &key, &value)?,
        }
    }
    Ok((call.me.navigator().with(&limits).into_lua_err()?, from))
}

fn path_table(lua: &Lua, path: Path) -> Result<Table> {
    let (table, points) = (lua.create_table()?, lua.create_table()?);
    for point in path.points {
        let entry = lua.create_table_from([("position", vector(point.position))])?;
        entry.raw_set("link", point.link.map(|link| link.name()))?;
        points.raw_push(entry)?;
    }
    let status = path.status.name();
    table.raw_set("status", status)?;
    table.raw_set("reason", path.reason)?;
    table.raw_set("length", path.length)?;
    table.raw_set("points", points)?;
    Ok(table)
}

/// Reads `{ within = 10, { "hidden_from", enemy }, { "reachable", weight = 2 } }`.
fn position_search(call: &Call<'_, '_>, search: &Value) -> Result<PositionSearch> {
    let budget = &call.context.budget;
    let mut entries = Entries::of(budget, "a search", search)?;
    let radius = only_key(&mut entries, "a search", "within")?.unwrap_or(Value::Nil);
    let mut search = PositionSearch::within(values::number("`within` of a search", &radius)?);
    budget.charge(STEPS_PER_POSITION_TEST * entries.listed.len().max(1))?;
    for test in &entries.listed {
        let mut test = Entries::of(budget, "a search's test", test)?;
        let weight = only_key(&mut test, "a search's test", "weight")?
            .map(|weight| values::number("`weight`", &weight))
            .transpose()?;
        for test in position_tests(call, &test.listed)? {
            search = match weight {
                Some(weight) => search.prefer(test, weight),
                None => search.require(test),
            };
        }
    }
    Ok(search)
}

fn only_key(entries: &mut Entries, owner: &str, key: &str) -> Result<Option<Value>> {
    let value = entries.named.remove(key);
    entries.named.keys().next().map_or(Ok(value), |other| Err(unknown_key(owner, other, &[key])))
}

/// `hidden_from` with `"players"` stands for a test for each of them, unless an entity has that name.
fn position_tests(call: &Call<'_, '_>, words: &[Value]) -> Result<Vec<PositionTest>> {
    match words {
        [Value::String(test), Value::String(whom)]
            if *test == "hidden_from" && *whom == "players" && call.me.landmark("players").is_err() =>
        {
            let players = call.me.players().filter_map(|id| call.me.other(id));
            let tests: Vec<_> = players.map(|player| PositionTest::HiddenFrom(player.eyes())).collect();
            call.context.budget.charge(STEPS_PER_QUERY * tests.len()).map(|()| tests)
        }
        _ => Ok(vec![position_test(call, words)?]),
    }
}

fn position_test(call: &Call<'_, '_>, words: &[Value]) -> Result<PositionTest> {
    let (name, given) = words.split_first().unwrap_or((&Value::Nil, &[]));
    let name = call.text("a test's name", name)?;
    let (point, viewpoint) =
        (|at| call.point("a test's point", at), |at| call.viewpoint("a test's point", at));
    let distance = |value| values::number("a test's distance", value);
    Ok(match (name.as_str(), given) {
        ("near", [at]) => PositionTest::Near(point(at)?),
        ("far_from", [at]) => PositionTest::FarFrom(point(at)?),
        ("between", [at, least, most]) => {
            PositionTest::Between(point(at)?, distance(least)?, distance(most)?)
        }
        ("hidden_from", [at]) => PositionTest::HiddenFrom(viewpoint(at)?),
        ("sees", [at]) => PositionTest::Sees(viewpoint(at)?),
        ("flanks", [centre, front]) => PositionTest::Flanks(point(centre)?, point(front)?),
        ("reachable", []) => PositionTest::Reachable,
        (name, _) if TESTS.contains(&name) => {
            return Err(refusal(format!("the test `{name}` does not take {} values", given.len())));
        }
        (name, _) => return Err(unknown("position test", name, TESTS)),
    })
}
