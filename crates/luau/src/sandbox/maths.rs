//! Maths that gives the same bits on every platform, and random numbers from the NPC's own stream.

use std::rc::Rc;

use denizen_core::Me;
use mlua::{Lua, Result, Table, Value, Vector};

use super::bind;
use crate::failure::refusal;
use crate::vm::Context;

type Unary = fn(f64) -> f64;

const UNARY: [(&str, Unary); 11] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("exp", libm::exp),
    ("log10", libm::log10),
];

/// The largest whole number that a double holds with all those below it.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;
/// How many values one of an NPC's draws can have.
const DRAW_VALUES: f64 = (1 << 24) as f64;

pub fn pinned_names() -> impl Iterator<Item = String> {
    UNARY.iter().map(|(name, _)| *name).chain(["atan2", "pow", "log"]).map(|name| format!("math.{name}"))
}

pub fn pin(lua: &Lua, context: &Rc<Context>) -> Result<()> {
    let math: Table = lua.globals().get("math")?;
    for (name, function) in UNARY {
        math.set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?)?;
    }
    math.set("atan2", lua.create_function(|_, (y, x)| Ok(libm::atan2(y, x)))?)?;
    math.set("pow", lua.create_function(|_, (base, exponent)| Ok(libm::pow(base, exponent)))?)?;
    math.set("log", lua.create_function(|_, (x, base)| Ok(log(x, base)))?)?;
    let draw = bind(lua, context, |_, context, (first, second)| {
        context.loan.with("`math.random`", |me| random(me, first, second))
    });
    math.set("random", draw?)?;
    let no_seed =
        |_: &Lua, _: Value| Err::<(), _>(refusal("each NPC's random numbers come from the world's seed"));
    math.set("randomseed", lua.create_function(no_seed)?)?;
    let vector: Table = lua.globals().get("vector")?;
    vector.set("angle", lua.create_function(|_, (from, to, axis)| Ok(angle(from, to, axis)))?)
}

fn log(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

fn angle(from: Vector, to: Vector, axis: Option<Vector>) -> f64 {
    let parts = |vector: Vector| [vector.x(), vector.y(), vector.z()].map(f64::from);
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let (a, b) = (parts(from), parts(to));
    let cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    let angle = libm::atan2(dot(cross, cross).sqrt(), dot(a, b));
    if axis.is_some_and(|axis| dot(cross, parts(axis)) < 0.0) { -angle } else { angle }
}

/// As Luau's `math.random`: a fraction, or a whole number from 1 to `first` or from `first` to `second`.
pub fn random(me: &mut Me<'_>, first: Option<f64>, second: Option<f64>) -> Result<f64> {
    let (least, most) = match (first, second) {
        (None, None) => return Ok(me.random().into()),
        (Some(least), Some(most)) => (least.trunc(), most.trunc()),
        (Some(most), None) | (None, Some(most)) => (1.0, most.trunc()),
    };
    let count = most - least + 1.0;
    if !(1.0..=LARGEST_WHOLE).contains(&count) {
        return Err(refusal(format!("no whole number can be drawn from {least} to {most}")));
    }
    // Two draws, since one would skip numbers in a wide range.
    let share = f64::from(me.random()) + f64::from(me.random()) / DRAW_VALUES;
    Ok((least + (share * count).floor()).min(most))
}
