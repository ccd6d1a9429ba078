//! Finds Luau's own `and` and `or` after a stock condition. They would run once, at load, and drop one side.

use denizen_core::internal::stock_conditions;

use super::landmarks::tokens;
use super::survey::Mention;

/// Each such condition. It may yet be a local of the same name.
pub fn before_operators(text: &str) -> Vec<Mention> {
    let is_blank = |token: &str| token.trim().is_empty() || token.starts_with("--");
    // For each open bracket, the condition whose arguments it holds, and whether that follows `and`.
    let (mut found, mut open) = (Vec::new(), Vec::new());
    let (mut line, mut previous, mut condition) = (1, "", None::<(Mention, bool)>);
    for token in tokens(text) {
        condition = match token {
            _ if is_blank(token) => condition,
            "(" | "{" => {
                open.push(condition);
                None
            }
            ")" | "}" => open.pop().flatten(),
            _ if token.starts_with(['"', '\'']) => condition,
            "and" | "or" => {
                // `flag and one or other` picks a condition at load, which is what it says.
                let misused = condition.filter(|&(_, follows_and)| token == "and" || !follows_and);
                found.extend(misused.map(|(mention, _)| mention));
                None
            }
            _ => stock_conditions()
                .find(|stock| stock.name == token && ![".", ":"].contains(&previous))
                .map(|_| (Mention { line, name: token.to_owned() }, previous == "and")),
        };
        previous = if is_blank(token) { previous } else { token };
        line += token.matches('\n').count() as u32;
    }
    found
}
