//! The game's own rules for sight, damage and abilities.
//!
//! Each is given one object, which can gain properties. A `Callable` would refuse an argument that was added.

use std::collections::BTreeSet;

use denizen::{Blow, Event, EventKind, Host, Id, Landing, SightLine};
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{number_of, vector};
use crate::failure::{Result, invalid, reported};

/// A line from one's eyes to another's, for a world's `sight_rule` to judge.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenSightLine {
    /// Who is looking.
    #[var(no_set)]
    observer: i64,
    /// At whom.
    #[var(no_set)]
    target: i64,
    /// The observer's end.
    #[var(no_set)]
    from: Vector3,
    /// The target's end.
    #[var(no_set)]
    to: Vector3,
}

/// An ability that is about to take effect, for a world's `ability_rule` to take over.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenLanding {
    /// Who cast it.
    #[var(no_set)]
    caster: i64,
    /// On whom.
    #[var(no_set)]
    target: i64,
    /// Its name.
    #[var(no_set)]
    ability: GString,
}

/// Damage on its way to a target, for a world's `damage_rule` to change.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenBlow {
    /// Who is hit.
    #[var(no_set)]
    target: i64,
    /// Who dealt it, or 0.
    #[var(no_set)]
    by: i64,
    /// The health that it takes, before the target's own multipliers.
    #[var]
    amount: f32,
    /// Such as `slash` or `bullet`. It is empty for generic damage.
    #[var]
    damage_type: GString,
    /// Where on the body, such as `head`.
    #[var]
    hit_group: GString,
    /// The velocity that it throws its target with.
    #[var]
    push: Vector3,
}

impl DenizenBlow {
    fn of(blow: &Blow) -> Gd<Self> {
        Gd::from_object(Self {
            target: number_of(blow.target),
            by: number_of(blow.by),
            amount: blow.amount,
            damage_type: blow.damage_type.as_deref().unwrap_or_default().into(),
            hit_group: blow.group.name().into(),
            push: vector(blow.push),
        })
    }

    fn apply_to(&self, blow: &mut Blow) -> Result<()> {
        if !(self.amount.is_finite() && self.amount >= 0.0 && self.push.is_finite()) {
            return Err(invalid("the damage rule left an amount or a push that is negative or not finite"));
        }
        blow.group = self.hit_group.to_string().parse()?;
        blow.damage_type = (!self.damage_type.is_empty()).then(|| self.damage_type.to_string().into());
        (blow.amount, blow.push) = (self.amount, self.push.to_array());
        Ok(())
    }
}

/// A blow that is scaled by this is felt, and takes no health. It is a power of two, so that undoing it is exact.
const WITHHELD: f32 = 1.0 / (1_u128 << 80) as f32;

pub struct Rules {
    sight: Callable,
    damage: Callable,
    ability: Callable,
    /// Those whose health the game keeps.
    keepers: BTreeSet<Id>,
}

impl Rules {
    /// `None` if the game has none, which spares the world from gathering its questions.
    pub fn of(node: &DenizenWorld) -> Option<Self> {
        let rules = [&node.sight_rule, &node.damage_rule, &node.ability_rule];
        let keepers = node.cast.keepers();
        let is_needed = !keepers.is_empty() || rules.iter().any(|rule| rule.is_valid());
        let [sight, damage, ability] = is_needed.then(|| rules.map(Clone::clone))?;
        Some(Self { sight, damage, ability, keepers })
    }

    /// Has the events tell what the blows that were withheld would have taken.
    pub fn own_up(self, events: &mut [Event]) {
        for event in events.iter_mut().filter(|event| event.id.is_some_and(|id| self.keepers.contains(&id))) {
            if let EventKind::Damaged { amount, .. } = &mut event.kind
                && *amount < WITHHELD.sqrt()
            {
                *amount /= WITHHELD;
            }
        }
    }
}

impl Host for Rules {
    fn see(&mut self, lines: &mut [SightLine]) {
        for line in lines.iter_mut().take_while(|_| self.sight.is_valid()) {
            let (observer, target) = (number_of(line.observer), number_of(line.target));
            let shown = DenizenSightLine { observer, target, from: vector(line.from), to: vector(line.to) };
            line.clear = self.sight.call(vslice![Gd::from_object(shown)]).try_to().ok();
        }
    }

    fn damage(&mut self, blows: &mut [Blow]) {
        for blow in blows.iter_mut().take_while(|_| self.damage.is_valid()) {
            let shown = DenizenBlow::of(blow);
            self.damage.call(vslice![shown]);
            reported(shown.bind().apply_to(blow));
        }
        for blow in blows.iter_mut().filter(|blow| self.keepers.contains(&blow.target)) {
            blow.amount *= WITHHELD;
        }
    }

    fn abilities(&mut self, landings: &mut [Landing]) {
        for landing in landings.iter_mut().take_while(|_| self.ability.is_valid()) {
            let (caster, target) = (number_of(landing.caster), number_of(landing.target));
            let shown = DenizenLanding { caster, target, ability: (&*landing.ability).into() };
            landing.taken_over = self.ability.call(vslice![Gd::from_object(shown)]).booleanize();
        }
    }
}
