//! The game's own sight and damage rules.

use std::ffi::{c_char, c_void};

use denizen::{Blow, Host, SightLine};

use crate::inputs::HIT_GROUPS;
use crate::pointers::{check_size, read_resized, sized};
use crate::shelf::Shelf;
use crate::status::{DenizenStatus, Result, guard};
use crate::value::{DenizenId, DenizenVec3, choice, number_of};
use crate::world::{DenizenWorld, enter};

/// The game's answer to a line of sight.
#[repr(u32)]
pub enum DenizenSight {
    /// The level's own geometry decides.
    Unanswered = 0,
    Clear = 1,
    Blocked = 2,
}

/// A line from one's eyes to another's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DenizenSightLine {
    pub observer: DenizenId,
    pub target: DenizenId,
    pub from: DenizenVec3,
    pub to: DenizenVec3,
    /// The game may set it to a `DenizenSight`.
    pub answer: u32,
}

/// A blow that is about to land. The game may change its amount, group and push.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DenizenBlow {
    pub target: DenizenId,
    pub by: DenizenId,
    pub damage_type: *const c_char,
    pub amount: f32,
    /// A `DenizenHitGroup`.
    pub group: u32,
    pub push: DenizenVec3,
}

/// Callbacks, which run in batches on the thread that steps. Either may be null. They must return, and not throw
/// or jump out. The world is busy meanwhile, and must not be freed.
#[repr(C)]
pub struct DenizenRules {
    pub size: usize,
    pub context: *mut c_void,
    pub see: Option<unsafe extern "C" fn(context: *mut c_void, lines: *mut DenizenSightLine, count: usize)>,
    /// With `see`, the sizeof `DenizenSightLine`.
    pub line_size: usize,
    pub damage: Option<unsafe extern "C" fn(context: *mut c_void, blows: *mut DenizenBlow, count: usize)>,
    /// With `damage`, the sizeof `DenizenBlow`.
    pub blow_size: usize,
}

unsafe fn rules_of(rules: *const DenizenRules) -> Result<DenizenRules> {
    let rules = sized(rules, "rules")?;
    if rules.see.is_some() {
        check_size::<DenizenSightLine>(rules.line_size, "line_size")?;
    }
    if rules.damage.is_some() {
        check_size::<DenizenBlow>(rules.blow_size, "blow_size")?;
    }
    Ok(rules)
}

impl DenizenRules {
    /// Has a callback change items, which it sees as its own header lays them out. Any bytes must be a valid `T`.
    fn ask<T: Copy>(
        &self,
        rule: unsafe extern "C" fn(*mut c_void, *mut T, usize),
        items: &mut [T],
        size: usize,
    ) {
        let shelf = Shelf::default();
        let Ok((array, count)) = shelf.spaced(items.iter().copied(), size) else { return };
        // SAFETY: the game gave this function to be called with this context, and the array outlives the call.
        unsafe { rule(self.context, array, count) };
        for (index, item) in items.iter_mut().enumerate() {
            // SAFETY: the array has `size` bytes for each.
            unsafe { read_resized(item, array.cast::<u8>().add(index * size), size) };
        }
    }
}

impl Host for DenizenRules {
    fn see(&mut self, lines: &mut [SightLine]) {
        let Some(see) = self.see else { return };
        let ask = |line: &SightLine| DenizenSightLine {
            observer: line.observer.to_number(),
            target: line.target.to_number(),
            from: line.from.into(),
            to: line.to.into(),
            answer: DenizenSight::Unanswered as u32,
        };
        let mut asked: Vec<_> = lines.iter().map(ask).collect();
        self.ask(see, &mut asked, self.line_size);
        for (line, asked) in lines.iter_mut().zip(asked) {
            let answers = [(DenizenSight::Clear as u32, true), (DenizenSight::Blocked as u32, false)];
            line.clear = answers.iter().find(|answer| answer.0 == asked.answer).map(|answer| answer.1);
        }
    }

    fn damage(&mut self, blows: &mut [Blow]) {
        let Some(damage) = self.damage else { return };
        let shelf = Shelf::default();
        let ask = |blow: &Blow| DenizenBlow {
            target: blow.target.to_number(),
            by: number_of(blow.by),
            damage_type: shelf.text(blow.damage_type.as_deref()),
            amount: blow.amount,
            group: HIT_GROUPS.iter().find(|group| group.1 == blow.group).map_or(0, |group| group.0),
            push: blow.push.into(),
        };
        let mut asked: Vec<_> = blows.iter().map(ask).collect();
        self.ask(damage, &mut asked, self.blow_size);
        for (blow, asked) in blows.iter_mut().zip(asked) {
            (blow.amount, blow.push) = (asked.amount, asked.push.into());
            blow.group = choice(asked.group, "a hit group", HIT_GROUPS).unwrap_or(blow.group);
        }
    }
}

/// Has later steps ask the game's own rules, which are copied. With null they ask none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_rules(
    world: *mut DenizenWorld,
    rules: *const DenizenRules,
) -> DenizenStatus {
    guard(|| {
        enter(world)?.rules = (!rules.is_null()).then(|| rules_of(rules)).transpose()?;
        Ok(())
    })
}
