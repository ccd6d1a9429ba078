//! What the checks of a state that was read back have in common.
//!
//! A check refuses only what no run can bring about. Its bounds are far wider than play needs, and only narrow
//! enough that no sum overflows, no product becomes NaN and no loop runs away.

use glam::{Vec2, Vec3};

/// No world has run more ticks, which are 34 years' worth at the highest rate.
pub const MOST_TICKS: u64 = 1 << 40;
/// Nothing has been counted more often.
pub const MOST_COUNTED: u64 = 1 << 53;
/// No length, speed or time that is finite by nature is greater.
const GREATEST: f32 = 1e9;

/// Why a state does not hold together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    cause: &'static str,
    /// The sort of thing that has it, and its number.
    place: Option<(&'static str, usize)>,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.cause)?;
        self.place.map_or(Ok(()), |(sort, number)| write!(f, " ({sort} {number})"))
    }
}

pub type Audit = Result<(), Flaw>;

#[inline]
pub fn require(holds: bool, cause: &'static str) -> Audit {
    if holds { Ok(()) } else { Err(Flaw { cause, place: None }) }
}

/// Checks the items of a list, and names the first that fails by its sort and number.
pub fn each<T>(
    sort: &'static str,
    items: impl IntoIterator<Item = T>,
    mut check: impl FnMut(T) -> Audit,
) -> Audit {
    let placed = |(number, item)| check(item).map_err(|flaw| Flaw { place: Some((sort, number)), ..flaw });
    items.into_iter().enumerate().try_for_each(placed)
}

/// Numbers that arithmetic can be done on without fear.
pub trait Modest: Copy {
    fn is_modest(self) -> bool;
}

impl Modest for f32 {
    fn is_modest(self) -> bool {
        self.abs() <= GREATEST
    }
}

impl Modest for Vec2 {
    fn is_modest(self) -> bool {
        self.to_array().is_modest()
    }
}

impl Modest for Vec3 {
    fn is_modest(self) -> bool {
        self.to_array().is_modest()
    }
}

impl<T: Modest, const N: usize> Modest for [T; N] {
    fn is_modest(self) -> bool {
        self.into_iter().all(T::is_modest)
    }
}

impl<T: Modest> Modest for Option<T> {
    fn is_modest(self) -> bool {
        self.is_none_or(T::is_modest)
    }
}

/// Whether it is of unit length, give or take far more than rounding.
pub fn is_direction(vector: Vec2) -> bool {
    (0.5..2.0).contains(&vector.length_squared())
}
