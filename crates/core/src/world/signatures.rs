//! Inputs by name, with plain values for arguments, as a script makes them.

#![expect(missing_docs, reason = "only sibling crates see these")]

use super::World;
use super::inputs::Input;
use crate::brain::{Order, Progress, RequestId};
use crate::combat::{Blow, Difficulty};
use crate::error::Result;
use crate::event::{EntityId, FixtureId, ItemId, OrderId, SpotId};
use crate::faction::Relationship;
use crate::fixture::{Obstacle, Operation, Prop};
use crate::level::{Door, Spot};
use crate::movement::Formation;
use crate::population::{Actor, Spawn};
use crate::roster::Aura;
use crate::senses::Stimulus;
use crate::spawn::{Clearing, SpawnPointId};
use crate::value::{Id, Value, invalid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentSort {
    /// Someone, a flag, a number, text or a value.
    Plain,
    Point,
    /// No plain value stands for one.
    Structured,
}

pub struct Signature {
    pub name: &'static str,
    /// These three are as its line has them, for hosts to make their own functions from.
    pub doc: &'static [&'static str],
    pub types: &'static [&'static str],
    pub answer: &'static str,
    pub parameters: &'static [(&'static str, ArgumentSort)],
    pub(super) read: fn(&mut Values<'_>) -> Result<Input>,
}

impl Signature {
    /// Makes the input. Arguments that are left out are nothing.
    pub fn call(&self, world: &mut World, arguments: &[Value]) -> Result<()> {
        let input = (self.read)(&mut Values(self.name, arguments.iter()))?;
        world.tapes.note(|| input.clone());
        input.apply(world)
    }
}

/// An input's name, and those of its arguments that are yet to be read.
pub(super) struct Values<'a>(&'static str, std::slice::Iter<'a, Value>);

impl Values<'_> {
    pub fn take<T: Argument>(&mut self, name: &str) -> Result<T> {
        let value = self.1.next().unwrap_or(&Value::Nothing);
        T::read(value)
            .ok_or_else(|| invalid(format!("`{name}` of `{}` must be {}, not `{value}`", self.0, T::WANTED)))
    }
}

pub(super) trait Argument: Sized {
    const SORT: ArgumentSort = ArgumentSort::Structured;
    const WANTED: &str = "given from a host's own code";

    fn read(_: &Value) -> Option<Self> {
        None
    }
}

impl<T: Argument> Argument for Option<T> {
    const SORT: ArgumentSort = T::SORT;
    const WANTED: &str = T::WANTED;

    fn read(value: &Value) -> Option<Self> {
        if *value == Value::Nothing { Some(None) } else { T::read(value).map(Some) }
    }
}

impl<T> Argument for Vec<T> {}

macro_rules! arguments {
    ($($($sort:ty),+ => $how:ident $wanted:literal, $value:pat => $read:expr;)* @structured $($other:ty),*) => {
        $($(impl Argument for $sort {
            const SORT: ArgumentSort = ArgumentSort::$how;
            const WANTED: &str = $wanted;

            fn read(value: &Value) -> Option<Self> {
                #[allow(irrefutable_let_patterns, reason = "a `Value` takes any")]
                if let $value = value { $read } else { None }
            }
        })+)*
        $(impl Argument for $other {})*
    };
}

arguments! {
    Id => Plain "an NPC or a player", Value::Id(id) => Some(*id);
    bool => Plain "true or false", Value::Flag(flag) => Some(*flag);
    f32, f64 => Plain "a number", Value::Number(number) => Some(*number as Self);
    u16 => Plain "a whole number from 0 to 65,535", Value::Number(number) => whole(*number);
    u32 => Plain "a whole number from 0 to 4,294,967,295", Value::Number(number) => whole(*number);
    String => Plain "text", Value::Text(text) => Some(text.to_string());
    Difficulty => Plain "`easy`, `normal` or `hard`", Value::Text(text) => text.parse().ok();
    Relationship => Plain "a feeling, such as `hate`", Value::Text(text) => text.parse().ok();
    Value => Plain "a value", any => Some(any.clone());
    [f32; 3] => Point "a point", Value::Point(point) => Some(*point);
    @structured Actor, Aura, Blow, Clearing, Door, EntityId, FixtureId, Formation, ItemId, Obstacle, Operation, Order, Prop, RequestId, Spawn, SpawnPointId, Spot, SpotId, Stimulus
}

fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0)
}

/// What an input returns, as far as whether it was refused.
pub(super) trait Outcome: Sized {
    fn outcome(self) -> Result<()> {
        Ok(())
    }
}

impl Outcome for () {}
impl Outcome for bool {}
impl Outcome for usize {}
impl Outcome for Id {}
impl Outcome for FixtureId {}
impl Outcome for ItemId {}
impl Outcome for OrderId {}
impl Outcome for SpotId {}
impl<T> Outcome for Option<T> {}
impl<T> Outcome for Vec<T> {}
impl<T> Outcome for (Id, T) {}

impl Outcome for Progress {
    fn outcome(self) -> Result<()> {
        match self {
            Self::Failed(reason) => Err(invalid(format!("it was refused: {reason}"))),
            Self::Running | Self::Done => Ok(()),
        }
    }
}

impl<T: Outcome> Outcome for Result<T> {
    fn outcome(self) -> Result<()> {
        self?.outcome()
    }
}
