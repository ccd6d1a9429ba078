//! What the functions that are made from the table of calls have in common.

use denizen::{Id, Value};

use crate::pointers::{borrow, put_if_wanted};
use crate::shelf::Shelf;
use crate::status::{DenizenStatus, Result, guard};
use crate::value::{DenizenValue, DenizenVec3};
use crate::world::{DenizenWorld, enter};

/// What C gets for a call's answer.
pub(crate) trait Answer {
    fn of(value: &Value, shelf: &Shelf) -> Self;
}

macro_rules! answers {
    ($($sort:ty = |$value:pat_param, $shelf:pat_param| $answer:expr;)*) => {$(
        impl Answer for $sort {
            fn of($value: &Value, $shelf: &Shelf) -> Self {
                $answer
            }
        }
    )*};
}

answers! {
    () = |_, _| {};
    bool = |value, _| value.is_set();
    f32 = |value, _| value.as_number().unwrap_or_default() as f32;
    u32 = |value, _| value.as_number().unwrap_or_default() as u32;
    u64 = |value, _| value.as_id().map_or(0, Id::to_number);
    DenizenValue = |value, shelf| DenizenValue::of(value, shelf);
}

pub(crate) unsafe fn call<const COUNT: usize, T: Answer>(
    world: *mut DenizenWorld,
    name: &'static str,
    arguments: impl FnOnce() -> Result<[Value; COUNT]>,
    answer: *mut T,
) -> DenizenStatus {
    guard(|| {
        let running = &mut *enter(world)?;
        // They may have been lent by this same function, so they are read before its shelf is cleared.
        let value = running.run.call(name, &arguments()?)?;
        put_if_wanted(answer, T::of(&value, running.shelves.cleared(name)));
        Ok(())
    })
}

pub(crate) unsafe fn optional_point(point: *const DenizenVec3) -> Value {
    borrow(point, "").map_or(Value::Nothing, |&point| Value::Point(point.into()))
}

pub(crate) unsafe fn optional_value(value: *const DenizenValue) -> Result<Value> {
    borrow(value, "").map_or(Ok(Value::Nothing), |value| value.read())
}
