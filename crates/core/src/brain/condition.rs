//! Conditions, as written and as compiled.

use std::sync::Arc;

use super::late::{Argument, Written, give};
use super::me::Me;
use super::node::Origin;
use super::task::Function;
use crate::conditions::Bits;
use crate::error::Result;
use crate::value::Value;

/// Something that is true or false of an NPC. `!condition` is its opposite.
///
/// ```
/// use denizen::Condition;
///
/// let is_close = Condition::named("enemy_within").with("distance", 3);
/// let ambush = Condition::all([is_close, !Condition::named("enemy_facing_me")]);
/// assert_eq!(ambush.to_string(), "enemy_within(3) and not enemy_facing_me");
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct Condition {
    pub(crate) form: Arc<ConditionForm>,
    pub(crate) arguments: Written,
    pub(crate) origin: Origin,
}

pub(crate) enum ConditionForm {
    Named(Arc<str>),
    /// A stock condition, even if the kind has a variable of that name.
    Stock(&'static str),
    Inherited,
    Not(Condition),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Function(Function<bool>),
}

impl Condition {
    #[track_caller]
    fn of(form: ConditionForm) -> Self {
        Self { form: Arc::new(form), arguments: Vec::new(), origin: Origin::here() }
    }

    /// The kind's condition, signal or variable of this name, or else the stock condition.
    #[track_caller]
    pub fn named(name: &str) -> Self {
        Self::of(ConditionForm::Named(name.into()))
    }

    pub(crate) fn stock(name: &'static str) -> Self {
        Self::of(ConditionForm::Stock(name))
    }

    /// Gives a stock condition an argument.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        give(&mut self.arguments, name, Argument::Value(value.into()));
        self
    }

    /// As `with`, for a value that is worked out each time that the condition is tested.
    #[must_use]
    pub fn with_function(
        mut self,
        name: &str,
        value: impl Fn(&mut Me<'_>) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        give(&mut self.arguments, name, Argument::Function(Arc::new(value)));
        self
    }

    /// Within a kind's named condition, the one that it replaced.
    #[track_caller]
    pub fn inherited() -> Self {
        Self::of(ConditionForm::Inherited)
    }

    /// True when every one is.
    #[track_caller]
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::of(ConditionForm::All(conditions.into_iter().collect()))
    }

    /// True when any is.
    #[track_caller]
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::of(ConditionForm::Any(conditions.into_iter().collect()))
    }

    /// True when `test` says so. An `Err` counts as false, and is reported as a fault.
    #[track_caller]
    pub fn function(test: impl Fn(&mut Me<'_>) -> Result<bool> + Send + Sync + 'static) -> Self {
        Self::of(ConditionForm::Function(Arc::new(test)))
    }

    /// Says where a script wrote it, for messages.
    #[must_use]
    pub(crate) fn written_at(self, file: &str, line: u32) -> Self {
        Self { origin: Origin::at(file, line), ..self }
    }

    /// The reason to give when it stops holding.
    pub(crate) fn denial(&self) -> String {
        match &*self.form {
            ConditionForm::Not(inner) => inner.to_string(),
            _ => (!self.clone()).to_string(),
        }
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    #[track_caller]
    fn not(self) -> Self {
        Self::of(ConditionForm::Not(self))
    }
}

/// It reads as its author wrote it, since it becomes the reason for whatever it causes.
impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let nested = |inner: &Self| match *inner.form {
            ConditionForm::All(_) | ConditionForm::Any(_) => format!("({inner})"),
            _ => inner.to_string(),
        };
        let joined = |list: &[Self], word: &str| list.iter().map(nested).collect::<Vec<_>>().join(word);
        let called = |f: &mut std::fmt::Formatter<'_>, name: &str| {
            if self.arguments.is_empty() {
                return f.write_str(name);
            }
            let mut sorted = self.arguments.clone();
            sorted.sort_by(|a, b| a.0.cmp(&b.0));
            write!(
                f,
                "{name}({})",
                sorted.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(", ")
            )
        };
        match &*self.form {
            ConditionForm::Stock(name) => called(f, name),
            ConditionForm::Named(name) => called(f, name),
            ConditionForm::Inherited => f.write_str("inherited"),
            ConditionForm::Not(inner) => write!(f, "not {}", nested(inner)),
            ConditionForm::All(list) => f.write_str(&joined(list, " and ")),
            ConditionForm::Any(list) => f.write_str(&joined(list, " or ")),
            ConditionForm::Function(_) => f.write_str("a function"),
        }
    }
}

impl std::fmt::Debug for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Condition({self})")
    }
}

pub(crate) enum Test {
    /// Any of these.
    Bits(Bits),
    /// None of these.
    NoBits(Bits),
    Variable(usize),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    Function(Function<bool>),
}

impl Test {
    /// Named conditions are tried all at once, if there is nothing else among them.
    pub fn any(tests: Vec<Self>) -> Self {
        let bits = tests
            .iter()
            .try_fold(0, |all, test| if let Self::Bits(bits) = test { Some(all | bits) } else { None });
        bits.map_or(Self::Any(tests), Self::Bits)
    }

    pub fn negated(test: Self) -> Self {
        if let Self::Bits(bits) = test { Self::NoBits(bits) } else { Self::Not(Box::new(test)) }
    }

    /// The simple ones, which are most, cost no call.
    #[inline(always)]
    pub fn holds(&self, me: &mut Me<'_>) -> bool {
        match self {
            Self::Bits(bits) => me.mind.conditions & bits != 0,
            Self::NoBits(bits) => me.mind.conditions & bits == 0,
            // Most of these begin with a named condition that does not hold.
            Self::All(tests) if matches!(tests.first(), Some(Self::Bits(bits)) if me.mind.conditions & bits == 0) => {
                false
            }
            Self::Variable(index) => me.mind.variables[*index].is_set(),
            _ => self.compound_holds(me),
        }
    }

    fn compound_holds(&self, me: &mut Me<'_>) -> bool {
        match self {
            Self::Bits(_) | Self::NoBits(_) | Self::Variable(_) => self.holds(me),
            Self::Not(test) => !test.holds(me),
            Self::All(tests) => tests.iter().all(|test| test.holds(me)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(me)),
            Self::Function(function) => function(me).unwrap_or_else(|error| {
                me.fault(error);
                false
            }),
        }
    }
}

/// A test, with its words ready, so that giving it as a reason allocates nothing.
pub(crate) struct Check {
    pub test: Test,
    pub words: Arc<str>,
}
