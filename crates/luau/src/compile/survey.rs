//! Finds the globals that a file uses, the captured locals that its functions assign, and the words that it quotes.
//!
//! A closure tells only its line, which several may share. So one that assigns an outer local is made to capture a
//! marker too, by which it can be told at run time.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Usage, stock_conditions};
use full_moon::ast::luau::{ConstAssignment, ConstFunction, TypeFunction, TypeInfo};
use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::*;
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenReference, TokenType};
use full_moon::visitors::Visitor;

use super::edits::{Edits, extent, span};
use super::rewrite::RESERVED;

/// The global whose value is the marker.
pub const MARKER: &str = "__denizen_marker";

/// A name on a line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub line: u32,
    pub name: String,
}

impl Mention {
    fn of(token: &Token) -> Self {
        Self { line: token.start_position().line() as u32, name: token.to_string() }
    }
}

#[derive(Default)]
pub struct Survey {
    pub globals_read: BTreeSet<Mention>,
    pub globals_assigned: BTreeSet<Mention>,
    /// Conditions and functions that `and` or `or` joins. Those would run once, at load, and drop one side.
    pub conditions_before_operators: BTreeSet<Mention>,
    /// By the line of a function's parameters: where it, or a function nested in it, assigns a local from outside it.
    pub assignments: BTreeMap<u32, Mention>,
    pub reserved: Option<Mention>,
    /// Keys that a table has had already. Luau keeps the last in silence.
    pub repeated_keys: BTreeSet<Mention>,
    pub words: BTreeSet<(Usage, String)>,
    pub requires: BTreeSet<Mention>,
}

/// What a value is known to be before the file runs.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Condition,
    Function,
    Unknown,
}

struct Local {
    /// Of the function that declares it.
    depth: usize,
    known: Known,
}

struct OpenFunction {
    line: u32,
    /// Where its first statement starts, until its marker is declared there.
    start: Option<usize>,
}

pub struct Surveyor<'a> {
    edits: &'a mut Edits,
    pub survey: Survey,
    /// The last of each name shadows the others.
    locals: BTreeMap<String, Vec<Local>>,
    /// The names that each open block has declared.
    blocks: Vec<Vec<String>>,
    /// Parameters and loop variables, with the block that they wait for.
    awaited: Vec<(*const Block, Vec<String>)>,
    /// The blocks whose locals last through an `until`.
    repeated: Vec<*const Block>,
    /// The first is the file itself.
    functions: Vec<OpenFunction>,
    statement: usize,
    is_method: bool,
    /// Types are not run, so the names in them are not read.
    types_open: usize,
}

fn start_of(node: &impl Node) -> Option<usize> {
    node.start_position().map(|position| position.bytes())
}

fn first_statement(block: &Block) -> Option<usize> {
    block.stmts().next().map_or_else(|| start_of(block.last_stmt()?), |first| Some(extent(first).start))
}

fn makes_condition(global: &str) -> bool {
    ["has", "no", "all", "any"].contains(&global) || stock_conditions().any(|stock| stock.name == global)
}

fn text_of(expression: &Expression) -> Option<String> {
    let Expression::String(token) = expression else { return None };
    let TokenType::StringLiteral { literal, .. } = token.token_type() else { return None };
    Some(literal.to_string())
}

fn quoted_argument(arguments: &FunctionArgs, place: usize) -> Option<String> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().nth(place).and_then(text_of),
        FunctionArgs::String(word) => text_of(&Expression::String(word.clone())),
        _ => None,
    }
}

/// The word in `group = "word"`, in the table that is written as one of a call's arguments.
fn quoted_group(arguments: &FunctionArgs, place: usize) -> Option<String> {
    let table: &TableConstructor = match arguments {
        FunctionArgs::TableConstructor(table) => table,
        FunctionArgs::Parentheses { arguments, .. } => match arguments.iter().nth(place)? {
            Expression::TableConstructor(table) => table,
            _ => return None,
        },
        _ => return None,
    };
    table.fields().iter().find_map(|field| match field {
        Field::NameKey { key, value, .. } if key.token().to_string() == "group" => text_of(value),
        _ => None,
    })
}

/// The word in `me.group == "word"`, or with `~=`.
fn compared_group(expression: &Expression) -> Option<String> {
    let Expression::BinaryOperator { lhs, binop: BinOp::TwoEqual(_) | BinOp::TildeEqual(_), rhs } =
        expression
    else {
        return None;
    };
    let (word, Expression::Var(field)) = (text_of(rhs)?, &**lhs) else { return None };
    (field.to_string().trim() == "me.group").then_some(word)
}

impl<'a> Surveyor<'a> {
    pub fn new(file: &Block, edits: &'a mut Edits) -> Self {
        let (survey, locals, blocks, awaited, repeated) = Default::default();
        let functions = vec![OpenFunction { line: 1, start: first_statement(file) }];
        Self {
            edits,
            survey,
            locals,
            blocks,
            awaited,
            repeated,
            functions,
            statement: 0,
            is_method: false,
            types_open: 0,
        }
    }

    fn declare(&mut self, name: String, known: Known) {
        self.locals.entry(name.clone()).or_default().push(Local { depth: self.functions.len() - 1, known });
        if let Some(block) = self.blocks.last_mut() {
            block.push(name);
        }
    }

    fn declare_all(&mut self, names: &Punctuated<TokenReference>, values: &Punctuated<Expression>) {
        let known: Vec<Known> = values.iter().map(|value| self.known(value).0).collect();
        for (index, name) in names.iter().enumerate() {
            self.declare(name.token().to_string(), known.get(index).copied().unwrap_or(Known::Unknown));
        }
    }

    fn close_block(&mut self) {
        for name in self.blocks.pop().unwrap_or_default() {
            self.locals.entry(name).or_default().pop();
        }
    }

    fn local(&self, name: &Token) -> Option<&Local> {
        self.locals.get(&name.to_string())?.last()
    }

    fn read(&mut self, name: &Token) {
        if self.types_open == 0 && self.local(name).is_none() {
            self.survey.globals_read.insert(Mention::of(name));
        }
    }

    fn assign(&mut self, name: &Token) {
        let Some(local) = self.locals.get_mut(&name.to_string()).and_then(|locals| locals.last_mut()) else {
            if self.types_open == 0 {
                self.survey.globals_assigned.insert(Mention::of(name));
            }
            return;
        };
        local.known = Known::Unknown;
        let depth = local.depth;
        if depth + 1 == self.functions.len() {
            return;
        }
        // Declared beside the local, the marker is captured by just the functions that capture that for this assignment.
        if let Some(start) = self.functions[depth].start.take() {
            self.edits.add_statement(start, format!(" local {MARKER}{depth} = {MARKER}; "));
        }
        self.edits.add_statement(self.statement, format!(" do local _ = {MARKER}{depth} end "));
        for function in &self.functions[depth + 1..] {
            self.survey.assignments.entry(function.line).or_insert_with(|| Mention::of(name));
        }
    }

    fn note_require(&mut self, prefix: &Prefix, first: Option<&Suffix>) {
        if let (Prefix::Name(name), Some(Suffix::Call(Call::AnonymousCall(arguments)))) = (prefix, first)
            && name.token().to_string() == "require"
            && self.local(name).is_none()
            && let Some(module) = quoted_argument(arguments, 0)
        {
            self.survey.requires.insert(Mention { name: module, ..Mention::of(name) });
        }
    }

    /// With the token that names it.
    fn known<'e>(&self, expression: &'e Expression) -> (Known, Option<&'e Token>) {
        let of_name = |name: &'e Token, is_called: bool| match self.local(name) {
            Some(local) if !is_called => (local.known, Some(name)),
            None if makes_condition(&name.to_string()) => (Known::Condition, Some(name)),
            _ => (Known::Unknown, None),
        };
        match expression {
            Expression::Parentheses { expression, .. } => self.known(expression),
            Expression::Function(function) => (Known::Function, Some(function.function_token())),
            Expression::Var(Var::Name(name)) => of_name(name, false),
            Expression::FunctionCall(call) => match call.prefix() {
                Prefix::Name(name) => of_name(name, true),
                _ => (Known::Unknown, None),
            },
            _ => (Known::Unknown, None),
        }
    }
}

impl Visitor for Surveyor<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.blocks.push(Vec::new());
        if let Some((_, names)) = self.awaited.pop_if(|awaited| std::ptr::eq(awaited.0, block)) {
            for name in names {
                self.declare(name, Known::Unknown);
            }
        }
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeated.pop_if(|repeated| std::ptr::eq(*repeated, block)).is_none() {
            self.close_block();
        }
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.repeated.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &Repeat) {
        self.close_block();
    }

    fn visit_numeric_for(&mut self, numeric: &NumericFor) {
        self.awaited.push((numeric.block(), vec![numeric.index_variable().token().to_string()]));
    }

    fn visit_generic_for(&mut self, generic: &GenericFor) {
        self.awaited
            .push((generic.block(), generic.names().iter().map(|name| name.token().to_string()).collect()));
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        let named = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(name) => Some(name.token().to_string()),
            _ => None,
        });
        let own = std::mem::take(&mut self.is_method).then(|| "self".to_owned());
        self.awaited.push((body.block(), named.chain(own).collect()));
        let line = Mention::of(body.parameters_parentheses().tokens().0).line;
        self.functions.push(OpenFunction { line, start: first_statement(body.block()) });
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.functions.pop();
    }

    fn visit_function_declaration(&mut self, declaration: &FunctionDeclaration) {
        let (name, attribute) = (declaration.name(), declaration.attributes().next());
        self.statement = span(attribute.map_or(declaration.function_token(), |first| first.at_sign())).start;
        self.is_method = name.method_name().is_some();
        match name.names().iter().next() {
            Some(first) if name.names().len() == 1 && !self.is_method => self.assign(first),
            Some(first) => self.read(first),
            None => {}
        }
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.declare(function.name().token().to_string(), Known::Function);
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.declare(function.name().token().to_string(), Known::Function);
    }

    fn visit_local_assignment_end(&mut self, assignment: &LocalAssignment) {
        self.declare_all(assignment.names(), assignment.expressions());
    }

    fn visit_const_assignment_end(&mut self, assignment: &ConstAssignment) {
        self.declare_all(assignment.names(), assignment.expressions());
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        self.statement = extent(assignment.variables()).start;
        for variable in assignment.variables() {
            if let Var::Name(name) = variable {
                self.assign(name);
            }
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        if let Var::Name(name) = assignment.lhs() {
            self.statement = span(name).start;
            self.assign(name);
        }
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(name) = variable {
            self.read(name);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.read(name);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        if let Some(word) = text_of(expression) {
            self.survey.words.insert((Usage::Quoted, word));
        }
        if let Some(word) = compared_group(expression) {
            self.survey.words.insert((Usage::GroupSought, word));
        }
        let Expression::BinaryOperator { lhs, binop: binop @ (BinOp::And(_) | BinOp::Or(_)), rhs } =
            expression
        else {
            return;
        };
        // Of `a and b and c` it is `b` that comes before `c`. But `flag and one or other` picks at load, as it says.
        let before = match &**lhs {
            Expression::BinaryOperator { binop: inner, rhs, .. }
                if inner.token().token_type() == binop.token().token_type() =>
            {
                rhs
            }
            other => other,
        };
        let misused = match (self.known(before), self.known(rhs).0) {
            ((Known::Condition, name), _) | ((Known::Function, name), Known::Condition | Known::Function) => {
                name
            }
            _ => None,
        };
        if let Some(name) = misused {
            self.survey.conditions_before_operators.insert(Mention::of(name));
        }
    }

    fn visit_table_constructor(&mut self, table: &TableConstructor) {
        let mut seen = BTreeSet::new();
        for field in table.fields() {
            if let Field::NameKey { key, .. } = field
                && !seen.insert(key.token().to_string())
            {
                self.survey.repeated_keys.insert(Mention::of(key));
            }
        }
    }

    fn visit_function_args(&mut self, arguments: &FunctionArgs) {
        if let FunctionArgs::String(_) = arguments
            && let Some(word) = quoted_argument(arguments, 0)
        {
            self.survey.words.insert((Usage::Quoted, word));
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.note_require(call.prefix(), call.suffixes().next());
    }

    fn visit_var_expression(&mut self, variable: &VarExpression) {
        self.note_require(variable.prefix(), variable.suffixes().next());
    }

    fn visit_method_call(&mut self, call: &MethodCall) {
        let (usage, word) = match call.name().token().to_string().as_str() {
            "apply_aura" => (Usage::AuraGiven, quoted_argument(call.args(), 1)),
            "remove_aura" => (Usage::AuraTested, quoted_argument(call.args(), 1)),
            "has_aura" => (Usage::AuraTested, quoted_argument(call.args(), 0)),
            "set_group" => (Usage::GroupJoined, quoted_argument(call.args(), 0)),
            "summon" => (Usage::GroupJoined, quoted_group(call.args(), 1)),
            "nearby" => (Usage::GroupSought, quoted_group(call.args(), 0)),
            _ => return,
        };
        if let Some(word) = word {
            self.survey.words.insert((usage, word));
        }
    }

    fn visit_identifier(&mut self, name: &Token) {
        if matches!(name.token_type(), TokenType::Identifier { identifier } if identifier.starts_with(RESERVED))
        {
            self.survey.reserved.get_or_insert_with(|| Mention::of(name));
        }
    }

    fn visit_type_info(&mut self, _: &TypeInfo) {
        self.types_open += 1;
    }

    fn visit_type_info_end(&mut self, _: &TypeInfo) {
        self.types_open -= 1;
    }

    fn visit_type_function(&mut self, _: &TypeFunction) {
        self.types_open += 1;
    }

    fn visit_type_function_end(&mut self, _: &TypeFunction) {
        self.types_open -= 1;
    }
}
