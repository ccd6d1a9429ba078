//! The names behind the numbers that an NPC holds, and its passage from one version of its kind to another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::brains::{BrainLegend, BrainMap};
use crate::animation::{Animator, Playing};
use crate::brain::{Assignment, Mind, Species};
use crate::conditions::Bits;
use crate::matching::match_up;
use crate::value::Value;

type Names = Vec<Arc<str>>;

const ANY_SORT: u8 = 0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KindLegend {
    pub name: Arc<str>,
    /// An NPC that had these of its kind takes them from its kind as that now is.
    pub faction: Arc<str>,
    pub health: [f32; 3],
    brain: BrainLegend,
    variables: Names,
    /// The sort of each one's first value. The first release's saves lack these two.
    #[serde(default)]
    variable_sorts: Vec<u8>,
    #[serde(default)]
    pub classnames: Vec<String>,
    /// Each with its bit's number.
    conditions: Vec<(Arc<str>, u8)>,
    handlers: Names,
    abilities: Names,
    thresholds: Vec<f32>,
    /// Each with its length, and its number of cues.
    clips: Vec<(Arc<str>, f32, usize)>,
    weapons: Names,
    body_groups: Names,
}

impl KindLegend {
    pub fn of(species: &Species) -> Self {
        Self {
            name: species.name.clone(),
            faction: species.traits.faction.as_str().into(),
            health: species.traits.health,
            brain: BrainLegend::of(&species.graph),
            variables: species.variables.clone(),
            variable_sorts: species.first_values.iter().map(sort_of).collect(),
            classnames: species.classnames.clone(),
            conditions: species.bits().map(|(name, bit)| (name.into(), bit.trailing_zeros() as u8)).collect(),
            handlers: species.handler_names.clone(),
            abilities: species.abilities.iter().map(|ability| ability.name.clone()).collect(),
            thresholds: species.thresholds.iter().map(|threshold| threshold.0).collect(),
            clips: species
                .rig
                .clips
                .iter()
                .map(|clip| (clip.name.clone(), clip.seconds, clip.cues.len()))
                .collect(),
            weapons: species.arsenal.weapons.iter().map(|armed| armed.name.clone()).collect(),
            body_groups: species.rig.body_groups.iter().map(|group| group.0.clone()).collect(),
        }
    }
}

/// Saves hold these numbers. A variable that begins as `false` or as nothing is often meant for any sort of value.
fn sort_of(value: &Value) -> u8 {
    match value {
        Value::Nothing | Value::Flag(false) => ANY_SORT,
        Value::Flag(true) => 1,
        Value::Number(_) => 2,
        Value::Text(_) => 3,
        Value::Point(_) => 4,
        Value::Id(_) => 5,
        Value::List(_) | Value::Record(_) => 6,
    }
}

fn look_up(map: &[Option<usize>], index: usize) -> Option<usize> {
    map.get(index).copied().flatten()
}

/// From a kind as it was to the kind as it is.
pub(crate) struct KindMap<'a> {
    pub old: &'a KindLegend,
    pub species: &'a Species,
    pub index: u16,
    /// Every number means what it did.
    pub is_same: bool,
    brain: BrainMap<'a>,
    variables: Vec<Option<usize>>,
    bits: Vec<(Bits, Bits)>,
    handlers: Vec<Option<usize>>,
    abilities: Vec<Option<usize>>,
    thresholds: Vec<Option<usize>>,
    clips: Vec<Option<usize>>,
    weapons: Vec<Option<usize>>,
    body_groups: Vec<Option<usize>>,
}

/// A phase whose share was retuned is the same phase. With as many as before, they go by their order.
fn match_thresholds(old: &[f32], new: &[f32]) -> Vec<Option<usize>> {
    let keys = |own: &[f32], other: &[f32]| {
        let is_kept = |share: f32| own.len() != other.len() && other.contains(&share);
        let rank = |share: f32| own.iter().filter(|&&higher| higher > share && !is_kept(higher)).count();
        let key = |&share: &f32| {
            if is_kept(share) { (true, share.to_bits() as usize) } else { (false, rank(share)) }
        };
        own.iter().map(key).collect::<Vec<_>>()
    };
    match_up(keys(old, new), keys(new, old))
}

impl<'a> KindMap<'a> {
    pub fn new(old: &'a KindLegend, species: &'a Species, index: u16) -> Self {
        let new = KindLegend::of(species);
        let bit = |(name, number): &(Arc<str>, u8)| {
            Some(((1 as Bits).checked_shl((*number).into())?, species.bit(name).ok()?))
        };
        Self {
            old,
            species,
            index,
            is_same: *old == new
                || *old == KindLegend { variable_sorts: Vec::new(), classnames: Vec::new(), ..new.clone() },
            brain: BrainMap::new(&old.brain, &species.graph),
            variables: old.variables.iter().map(|name| species.heir_of_variable(name)).collect(),
            bits: old.conditions.iter().filter_map(bit).collect(),
            handlers: match_up(&old.handlers, &new.handlers),
            abilities: match_up(&old.abilities, &new.abilities),
            thresholds: match_thresholds(&old.thresholds, &new.thresholds),
            clips: match_up(old.clips.iter().map(|clip| &clip.0), new.clips.iter().map(|clip| &clip.0)),
            weapons: match_up(&old.weapons, &new.weapons),
            body_groups: match_up(&old.body_groups, &new.body_groups),
        }
    }

    pub fn weapon(&self, old: u16) -> Option<u16> {
        look_up(&self.weapons, old.into()).map(|new| new as u16)
    }

    pub fn handler(&self, old: usize) -> Option<usize> {
        look_up(&self.handlers, old)
    }

    pub fn ability(&self, old: usize) -> Option<usize> {
        look_up(&self.abilities, old)
    }

    /// `None` too if the group no longer has that choice.
    pub fn body_group(&self, old: usize, choice: u8) -> Option<usize> {
        look_up(&self.body_groups, old).filter(|&new| u32::from(choice) < self.species.rig.body_groups[new].1)
    }

    pub fn clip_with_same_cues(&self, old: u16) -> Option<u16> {
        let new = look_up(&self.clips, old.into())?;
        let (_, _, cues) = self.old.clips[usize::from(old)];
        (cues == self.species.rig.clips[new].cues.len()).then_some(new as u16)
    }

    pub fn lost_variables(&self) -> impl Iterator<Item = &str> {
        self.old
            .variables
            .iter()
            .zip(&self.variables)
            .filter(|(_, new)| new.is_none())
            .map(|(name, _)| &**name)
    }

    /// Whether all that an NPC is in the middle of can go on.
    pub fn can_continue(&self, mind: &Mind, animator: &Animator) -> bool {
        self.brain.frames(&mind.frames, &self.species.graph).is_some()
            && mind.assignment.as_deref().is_none_or(|assignment| self.assignment(assignment).is_some())
            && mind.abilities.cast.as_ref().is_none_or(|cast| self.ability(cast.ability).is_some())
            && animator
                .whole
                .iter()
                .chain(&animator.upper)
                .all(|playing| !playing.is_asked || self.playing(*playing).is_some())
    }

    pub fn assignment(&self, old: &Assignment) -> Option<Assignment> {
        let handler = |old: Option<usize>| old.map_or(Some(None), |old| self.handler(old).map(Some));
        Some(Assignment {
            node: self.brain.node(old.node)?,
            then: handler(old.then)?,
            otherwise: handler(old.otherwise)?,
            enters: old.enters.map_or(Some(None), |state| self.brain.state(state).map(Some))?,
            ..old.clone()
        })
    }

    pub fn playing(&self, old: Playing) -> Option<Playing> {
        let clip = look_up(&self.clips, old.clip.into())?;
        let new = &self.species.rig.clips[clip];
        let (_, seconds, cues) = &self.old.clips[usize::from(old.clip)];
        let blade = old.blade.map_or(Some(None), |blade| self.weapon(blade).map(Some))?;
        let playing = old.moved_to(clip as u16, blade);
        Some(if (*seconds, *cues) == (new.seconds, new.cues.len()) { playing } else { playing.refitted(new) })
    }

    /// Renumbers an NPC. What no longer matches is dropped, so ask `can_continue` first.
    /// Returns a complaint for each other thing that it lost.
    pub fn migrate(&self, mind: &mut Mind, animator: &mut Animator) -> Vec<String> {
        let (species, mut lost) = (self.species, Vec::new());
        mind.frames = self.brain.frames(&mind.frames, &species.graph).unwrap_or_default();
        mind.assignment = mind.assignment.as_deref().and_then(|old| self.assignment(old)).map(Box::new);
        mind.default_state = self.brain.state(mind.default_state).unwrap_or(0);
        let usual = |number: usize| if number == 0 { mind.default_state } else { 0 };
        mind.states = self
            .brain
            .states(&mind.states)
            .enumerate()
            .map(|(number, state)| state.unwrap_or(usual(number)))
            .collect();
        let wanted = mind.rare.wanted_state.clone();
        mind.rare.edit().wanted_state =
            wanted.and_then(|(state, reason)| Some((self.brain.state(state)?, reason)));
        let old_values = std::mem::replace(&mut mind.variables, species.first_values.clone());
        for (old, (value, &index)) in old_values.into_iter().zip(&self.variables).enumerate() {
            let Some(index) = index else { continue };
            let first = &species.first_values[index];
            let is_declared_alike = self.old.variable_sorts.get(old) == Some(&sort_of(first));
            let fits = sort_of(first) == ANY_SORT
                || value == Value::Nothing
                || sort_of(first) == sort_of(&value)
                || std::mem::discriminant(first) == std::mem::discriminant(&value);
            if self.is_same || is_declared_alike || fits {
                mind.variables[index] = value;
            } else {
                let name = &species.variables[index];
                lost.push(format!(
                    "the variable `{name}` now holds another sort of value, and starts afresh in these"
                ));
            }
        }
        let migrate_bits =
            |bits: Bits| self.bits.iter().filter(|bit| bits & bit.0 != 0).fold(0, |sum, bit| sum | bit.1);
        (mind.conditions, mind.latched) = (migrate_bits(mind.conditions), migrate_bits(mind.latched));
        let passed = (0..u64::BITS as usize).filter(|old| mind.rare.thresholds_passed >> old & 1 == 1);
        mind.rare.edit().thresholds_passed =
            passed.filter_map(|old| look_up(&self.thresholds, old)).fold(0, |sum, new| sum | 1 << new);
        let mut rare = mind.rare.edit();
        for alarm in rare.alarms.extract_if(.., |alarm| species.reaction(&alarm.timer.name).is_err()) {
            lost.push(format!(
                "the timer `{}` has nothing left to set off, and was cancelled in these",
                alarm.timer.name
            ));
        }
        for binding in &mut rare.bindings {
            binding.task = None;
        }
        drop(rare);
        mind.abilities.renumber(|old| self.ability(old), &species.abilities);
        animator.whole = animator.whole.and_then(|old| self.playing(old));
        animator.upper = animator.upper.and_then(|old| self.playing(old));
        animator.fading = animator.fading.and_then(|(old, left)| Some((self.playing(old)?, left)));
        let old_choices = std::mem::replace(
            &mut animator.body_groups,
            smallvec::smallvec![0; species.rig.body_groups.len()],
        );
        for (old, choice) in old_choices.into_iter().enumerate() {
            if let Some(group) = self.body_group(old, choice) {
                animator.body_groups[group] = choice;
            }
        }
        lost
    }
}
