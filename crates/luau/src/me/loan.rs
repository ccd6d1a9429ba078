//! Lends the thinking NPC to the VM for the length of one call.

use std::cell::Cell;
use std::ptr::NonNull;

use denizen_core::Me;
use mlua::Result;

use crate::failure::refusal;

/// A pointer, since one of mlua's scopes would build a userdata and its metatable for every call.
#[derive(Default)]
pub struct Loan(Cell<Option<NonNull<()>>>);

/// Puts back what the loan held before, even on a panic.
struct Restore<'a>(&'a Loan, Option<NonNull<()>>);

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.0.set(self.1);
    }
}

impl Loan {
    pub fn during<T>(&self, me: &mut Me<'_>, call: impl FnOnce() -> T) -> T {
        let _restore = Restore(self, self.0.replace(Some(NonNull::from(me).cast())));
        call()
    }

    pub fn is_open(&self) -> bool {
        self.0.get().is_some()
    }

    /// `what` is the thing that needs an NPC, for the error when there is none.
    #[expect(unsafe_code, reason = "the VM's callbacks must be 'static, and the NPC is not")]
    pub fn with<T>(&self, what: &str, work: impl FnOnce(&mut Me<'_>) -> Result<T>) -> Result<T> {
        let taken = Restore(self, self.0.take());
        let Some(pointer) = taken.1 else {
            return Err(refusal(format!(
                "{what} works only in a function that an NPC runs, not while the file loads"
            )));
        };
        // SAFETY: the pointer is set only while `during` holds the exclusive borrow that it came from, on
        // this thread. It is out of the cell until `work` returns, so there is no second reference, and
        // `work` must accept any lifetimes, so nothing borrowed can escape it.
        work(unsafe { pointer.cast::<Me<'_>>().as_mut() })
    }
}

#[cfg(test)]
mod tests {
    use denizen_core::internal::{Blueprint, Recipe, WorldInternals};
    use denizen_core::{Kind, Level, Seed, Spawn, World};

    use super::*;

    #[test]
    fn the_npc_is_out_of_reach_after_the_call_and_while_in_use() {
        let kind = Kind::new("a").on("spawned", |me| {
            let loan = Loan::default();
            let reaches = || loan.with("it", |_| Ok(())).is_ok();
            let (during, nested) =
                loan.during(me, || (reaches(), loan.with("it", |_| Ok(reaches())).unwrap()));
            me.message(&format!("{during} {nested} {}", reaches()), true);
            Ok(())
        });
        let level = Level::builder().block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]).build().unwrap();
        let blueprint = Blueprint::new(Recipe { kinds: vec![kind], ..Recipe::new(level) }, &()).unwrap();
        let mut world = World::new(blueprint.into(), Seed(1)).unwrap();
        world.spawn(Spawn::of("a")).unwrap();
        world.step();
        assert!(format!("{:?}", world.events()).contains("true false false"));
    }
}
