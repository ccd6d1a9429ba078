//! Sends through the sandbox what Luau has no hook for.
//!
//! `^` would call the platform's `pow`, and `for ... in` would visit a table in an order that can depend on addresses.
//! Directives such as `--!native` are dropped, since they let the compiler take short cuts round both.

use std::borrow::Cow;

use full_moon::ast::luau::LuauAttribute;
use full_moon::ast::{
    BinOp, Call, CompoundAssignment, CompoundOp, Expression, FunctionArgs, FunctionCall, GenericFor, Index,
    Suffix, Var,
};
use full_moon::tokenizer::Token;
use full_moon::visitors::Visitor;

use super::Purpose;
use super::edits::{Edits, extent, span};

/// No script may use a name that begins so.
pub const RESERVED: &str = "__denizen";
/// The globals that work out `a ^ b` and `a[b] ^= c`.
pub const POWER: &str = "__denizen_power";
pub const RAISE: &str = "__denizen_raise";
/// The global that is given the three values after `in`, and returns those to loop with.
pub const ITERATE: &str = "__denizen_iterate";
/// In a test, the global that is given `a`, `"b"` and `"c"` where `a.b` is compared with `"c"`, and returns `a`.
pub const COMPARED: &str = "__denizen_compared";

pub struct Rewriter<'a> {
    pub edits: &'a mut Edits,
    pub purpose: Purpose,
}

fn first_argument(suffix: &Suffix) -> Option<Cow<'_, Expression>> {
    let Suffix::Call(Call::AnonymousCall(arguments)) = suffix else { return None };
    match arguments as &FunctionArgs {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().next().map(Cow::Borrowed),
        FunctionArgs::String(word) => Some(Cow::Owned(Expression::String(word.clone()))),
        _ => None,
    }
}

impl Rewriter<'_> {
    /// For a field that is compared with a word, which may be one that it can never hold.
    fn check_comparison(&mut self, field: &Expression, word: &Expression) {
        if self.purpose == Purpose::Test
            && let (Expression::Var(Var::Expression(path)), Expression::String(word)) = (field, word)
            && let Some(Suffix::Index(Index::Dot { dot, name })) = path.suffixes().last()
            && !word.token().to_string().contains('\n')
        {
            self.edits.insert(extent(field).start, format!(" {COMPARED}("));
            self.edits.replace(dot, format!(", \"{}\", {}).", name.token(), word.token()));
        }
    }
}

impl Visitor for Rewriter<'_> {
    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { lhs, binop: BinOp::Caret(caret), rhs } => {
                self.edits.insert(extent(lhs).start, format!(" {POWER}("));
                self.edits.replace(caret, ",");
                self.edits.close(extent(rhs).end);
            }
            Expression::BinaryOperator { lhs, binop: BinOp::TwoEqual(_) | BinOp::TildeEqual(_), rhs } => {
                self.check_comparison(lhs, rhs);
                self.check_comparison(rhs, lhs);
            }
            _ => {}
        }
    }

    /// For `expect(a.b).to_be("c")` and its opposite.
    fn visit_function_call(&mut self, call: &FunctionCall) {
        let suffixes: Vec<&Suffix> = call.suffixes().take(4).collect();
        if let [value, Suffix::Index(Index::Dot { name, .. }), wanted] = suffixes[..]
            && ["to_be", "not_to_be"].contains(&name.token().to_string().as_str())
            && let Some((field, word)) = first_argument(value).zip(first_argument(wanted))
        {
            self.check_comparison(&field, &word);
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        let CompoundOp::CaretEqual(operator) = assignment.compound_operator() else { return };
        match assignment.lhs() {
            Var::Name(name) => self.edits.replace(operator, format!("= {POWER}({},", name.token())),
            Var::Expression(path) => {
                // The table and the key must be worked out only once.
                self.edits.insert(extent(path).start, format!(" {RAISE}("));
                match path.suffixes().last() {
                    Some(Suffix::Index(Index::Dot { dot, name })) => {
                        self.edits.replace(dot, ",");
                        self.edits.replace(name, format!("\"{}\"", name.token()));
                    }
                    Some(Suffix::Index(Index::Brackets { brackets, .. })) => {
                        self.edits.replace(brackets.tokens().0, ",");
                        self.edits.replace(brackets.tokens().1, " ");
                    }
                    _ => {}
                }
                self.edits.replace(operator, ",");
            }
            _ => {}
        }
        self.edits.close(extent(assignment.rhs()).end);
    }

    fn visit_generic_for(&mut self, generic: &GenericFor) {
        self.edits.replace(generic.in_token(), format!("in {ITERATE}("));
        self.edits.replace(generic.do_token(), ") do");
    }

    fn visit_luau_attribute(&mut self, attribute: &LuauAttribute) {
        self.edits.replace(attribute.at_sign(), " ");
        self.edits.replace(attribute.name(), " ");
    }

    fn visit_single_line_comment(&mut self, comment: &Token) {
        if comment.to_string().starts_with("--!") {
            self.edits.insert(span(comment).start + 2, " ");
        }
    }
}
