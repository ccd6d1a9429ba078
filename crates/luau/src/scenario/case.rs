//! Reads `test("name", { options }, function)`.

use mlua::{Result, Value};

use super::arena::{self, Piece};
use super::call::Call;
use crate::build::reader::Reader;
use crate::failure::refusal;
use crate::values::{self, mismatch};

/// One test, as its file declares it.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// Unique in its file.
    pub name: String,
    /// Where it begins.
    pub line: u32,
    /// What stands in for the level.
    pub arena: Option<Vec<Piece>>,
    /// A referee watches it, and a finding fails it unless its sort is among these.
    pub referee: Option<Vec<String>>,
    /// With none, it runs at the project's.
    pub tick_rates: Vec<u32>,
    /// The one seed that it is written for.
    pub seed: Option<u32>,
    /// A fault in the world does not fail it.
    pub allows_faults: bool,
}

pub(super) fn declare(call: &Call<'_>) -> Result<Value> {
    if call.play.stage.borrow().is_some() {
        return Err(refusal("a test cannot be inside another"));
    }
    let (options, body) = match &call.given[..] {
        [_, Value::Function(body)] => (None, body),
        [_, options, Value::Function(body)] => (Some(options), body),
        _ => return Err(refusal("`test` takes a name, a table of options if any, and a function")),
    };
    let name = call.text(0)?;
    call.budget().charge(call.play.cases.borrow().len() / 64)?;
    if call.play.cases.borrow().iter().any(|(case, _)| case.name == name) {
        return Err(refusal(format!("there is already a test called \"{name}\" in this file")));
    }
    let case = call.read(|reader| {
        let case = Case { name, line: reader.place().1, ..Case::default() };
        let Some(options) = options else { return Ok(case) };
        let known = ["arena", "tick_rates", "seed", "allow_faults", "referee", "allow_findings"];
        let keys = reader.record("a test", options, &known)?;
        let allowed =
            keys.get("allow_findings", |reader, what, value| values::names(reader.budget(), what, value))?;
        let has_referee = keys.flag("referee")?.unwrap_or(allowed.is_some());
        Ok(Case {
            arena: keys
                .get("arena", |reader, what, value| arena::read(reader, what, value, call.play.frame))?,
            referee: has_referee.then(|| allowed.unwrap_or_default()),
            tick_rates: keys.get("tick_rates", rates)?.unwrap_or_default(),
            seed: keys.count("seed")?,
            allows_faults: keys.flag("allow_faults")? == Some(true),
            ..case
        })
    })?;
    call.play.cases.borrow_mut().push((case, body.clone()));
    Ok(Value::Nil)
}

fn rates(reader: &Reader<'_>, what: &str, value: &Value) -> Result<Vec<u32>> {
    let rate = |rate: &Value| {
        let whole = values::count(what, rate).ok().filter(|rate| (1..=1000).contains(rate));
        whole.ok_or_else(|| match values::as_number(rate) {
            Some(number) => {
                refusal(format!("a tick rate must be a whole number from 1 to 1000, not {number}"))
            }
            None => mismatch("a tick rate", "a number", rate),
        })
    };
    values::list(reader.budget(), what, value)?.iter().map(rate).collect()
}
