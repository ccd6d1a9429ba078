//! A stock kind's brain, written out as the Luau that would build it.

use super::stock_kinds;
use crate::brain::{
    Argument, Branch, Choosing, Condition, ConditionForm, Declaration, Form, Node, Schedule, State, Weight,
    Written,
};
use crate::error::{Result, did_you_mean};
use crate::kind::Kind;
use crate::tasks::{stock_conditions, stock_tasks};
use crate::value::Value;

/// In columns, with a tab as four.
const WIDTH: usize = 110;

/// A stock kind's own parts, conditions and signals, as a Luau file that builds them.
///
/// ```
/// let listing = denizen::stock_brain("shooter")?;
/// assert!(listing.contains(r#"extends = "monster""#) && listing.contains(r#"schedule "open_fire""#));
/// # Ok::<(), denizen::Error>(())
/// ```
pub fn stock_brain(kind: &str) -> Result<String> {
    let kinds = stock_kinds();
    let found = kinds.iter().find(|known| known.name() == kind);
    let found = found.ok_or_else(|| did_you_mean("stock kind", kind, kinds.iter().map(Kind::name)))?;
    let own = &found.definitions;
    let mut keys: Vec<Text> = found.base.iter().map(|base| word(format!("extends = {base:?}"))).collect();
    let mut add = |key: &str, items: Vec<Text>| {
        if !items.is_empty() {
            keys.push(table(&format!("{key} = "), items));
        }
    };
    add("signals", own.signals.iter().map(|name| word(format!("{name:?}"))).collect());
    add(
        "vars",
        own.variables.iter().map(|(name, value)| word(format!("{name} = {}", literal(value)))).collect(),
    );
    add("conditions", own.conditions.iter().map(|(name, test)| condition(test).keyed(name)).collect());
    add("states", own.states.iter().map(|(name, body)| node(body).keyed(name)).collect());
    add("parts", own.parts.iter().map(|(name, body)| node(body).keyed(name)).collect());
    let mut listing = format!(
        "-- The brain of the stock kind `{kind}`, without its body, senses, clips and weapons.\n\
         -- To change it, extend `{kind}`, and copy into `parts` only those that are to differ.\n"
    );
    table(&format!("return npc \"my_{kind}\" "), keys).write(0, &mut listing);
    Ok(listing + "\n")
}

/// Items between an opening and a closing. It goes on one line if it fits.
struct Text {
    opening: String,
    items: Vec<Text>,
    closing: &'static str,
}

fn word(text: impl Into<String>) -> Text {
    Text { opening: text.into(), items: Vec::new(), closing: "" }
}

fn table(before: &str, items: Vec<Text>) -> Text {
    Text { opening: format!("{before}{{"), items, closing: "}" }
}

fn call(function: &str, items: Vec<Text>) -> Text {
    Text { opening: format!("{function}("), items, closing: ")" }
}

impl Text {
    fn keyed(self, key: &str) -> Self {
        Self { opening: format!("{key} = {}", self.opening), ..self }
    }

    fn line(&self) -> String {
        let padding = if self.closing == "}" && !self.items.is_empty() { " " } else { "" };
        let items: Vec<String> = self.items.iter().map(Self::line).collect();
        format!("{}{padding}{}{padding}{}", self.opening, items.join(", "), self.closing)
    }

    fn write(&self, depth: usize, to: &mut String) {
        let line = self.line();
        if self.items.is_empty() || depth * 4 + line.len() <= WIDTH {
            return to.push_str(&line);
        }
        to.push_str(&self.opening);
        for (index, item) in self.items.iter().enumerate() {
            *to += &format!("\n{}", "\t".repeat(depth + 1));
            item.write(depth + 1, to);
            if self.closing == "}" || index + 1 < self.items.len() {
                to.push(',');
            }
        }
        *to += &format!("\n{}{}", "\t".repeat(depth), self.closing);
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("{text:?}"),
        // They were written as `f32`.
        Value::Number(number) => (*number as f32).to_string(),
        Value::Point([x, y, z]) => format!("vector.create({x}, {y}, {z})"),
        _ => value.to_string(),
    }
}

fn argument(argument: &Argument) -> Text {
    word(match argument {
        Argument::Value(value) => literal(value),
        Argument::Function(_) => NO_LISTING.to_owned(),
    })
}

/// Stands for Rust code, of which the stock kinds have none.
const NO_LISTING: &str = "error(\"this is Rust code\")";

fn named_arguments(before: &str, arguments: &Written) -> Text {
    table(before, arguments.iter().map(|(name, value)| argument(value).keyed(name)).collect())
}

/// A use of a stock task or condition, or else of one of the kind's own names.
fn mention(name: &str, arguments: &Written, stock: Option<&Declaration>) -> Text {
    let first = stock.and_then(|stock| stock.parameters.first());
    match (&arguments[..], stock) {
        ([], Some(_)) => word(name),
        ([], None) => word(format!("{name:?}")),
        ([(key, only)], _) if first.is_some_and(|first| *first.name == **key) => {
            call(name, vec![argument(only)])
        }
        (_, Some(_)) => named_arguments(&format!("{name} "), arguments),
        (_, None) => call("use", vec![word(format!("{name:?}")), named_arguments("", arguments)]),
    }
}

fn condition(test: &Condition) -> Text {
    let named =
        |name: &str| mention(name, &test.arguments, stock_conditions().find(|stock| stock.name == name));
    match &*test.form {
        ConditionForm::Named(name) => named(name),
        ConditionForm::Stock(name) => named(name),
        ConditionForm::Inherited => word("inherited"),
        ConditionForm::Not(inner) => call("no", vec![condition(inner)]),
        ConditionForm::All(list) => table("all ", list.iter().map(condition).collect()),
        ConditionForm::Any(list) => table("any ", list.iter().map(condition).collect()),
        ConditionForm::Function(_) => word(NO_LISTING),
    }
}

fn node(written: &Node) -> Text {
    let named =
        |name: &str| mention(name, &written.arguments, stock_tasks().find(|stock| stock.name == name));
    let each = |nodes: &[Node]| nodes.iter().map(node).collect();
    match &*written.form {
        Form::Named(name) => named(name),
        Form::Stock(name) => named(name),
        Form::Inherited if written.arguments.is_empty() => word("inherited"),
        Form::Inherited => named_arguments("inherited ", &written.arguments),
        Form::Own(_) | Form::Hosted | Form::Pick(_) => word(NO_LISTING),
        Form::Sequence(nodes) => table("sequence ", each(nodes)),
        Form::Parallel { race, nodes } => table(if *race { "race " } else { "parallel " }, each(nodes)),
        Form::Choose(how, branches) => {
            let builder = match how {
                Choosing::Priority => "choose ",
                Choosing::Weight => "one_of ",
                Choosing::Score => "best_of ",
            };
            table(builder, branches.iter().map(|option| branch(option, *how)).collect())
        }
        Form::Guard(test, body) => call("guard", vec![condition(test), node(body)]),
        Form::WaitUntil(test) => call("wait_until", vec![condition(test)]),
        Form::Attempt(body) => call("attempt", vec![node(body)]),
        Form::Repeat(None, body) => call("forever", vec![node(body)]),
        Form::Repeat(Some(count), body) => call("times", vec![word(count.to_string()), node(body)]),
        Form::Machine(states) => table("machine ", states.iter().map(state).collect()),
        Form::Schedule(steps) => schedule(steps),
        Form::Routine(hours) => table(
            "routine ",
            hours.iter().map(|(hour, body)| node(body).keyed(&format!("[{hour}]"))).collect(),
        ),
    }
}

fn branch(option: &Branch, how: Choosing) -> Text {
    let plain = match &option.condition {
        Some(test) => call("when", vec![condition(test), node(&option.node)]),
        None => call("otherwise", vec![node(&option.node)]),
    };
    match option.weight {
        _ if how == Choosing::Priority => plain,
        Weight::Fixed(weight) => call("weight", vec![word(weight.to_string()), plain]),
        Weight::Computed(_) => call("weight", vec![word(NO_LISTING), plain]),
    }
}

fn state(state: &State) -> Text {
    let mut items = vec![node(&state.node)];
    for (test, to, waits) in &state.exits {
        items.push(call(
            if *waits { "after_job" } else { "on" },
            vec![condition(test), word(format!("{to:?}"))],
        ));
    }
    if let Some(to) = &state.after {
        items.push(word(format!("on_done = {to:?}")));
    }
    if let Some(to) = &state.on_failure {
        items.push(word(format!("on_fail = {to:?}")));
    }
    if state.is_peaceful {
        items.push(word("peaceful = true"));
    }
    table(&format!("state {:?} ", state.name), items)
}

fn schedule(schedule: &Schedule) -> Text {
    let mut items: Vec<Text> = schedule.steps.iter().map(node).collect();
    if !schedule.interrupts.is_empty() {
        items.push(table("interrupts = ", schedule.interrupts.iter().map(condition).collect()));
    }
    if let Some(next) = &schedule.on_failure {
        items.push(node(next).keyed("on_fail"));
    }
    table(&format!("schedule {:?} ", schedule.name), items)
}
