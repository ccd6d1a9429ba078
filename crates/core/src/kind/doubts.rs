//! What a kind is allowed to say, but its author is unlikely to mean.

use super::Kind;
use super::definitions::Definitions;
use super::species::{FURTHER_HANDLERS, STOCK_HANDLERS};
use crate::brain::Species;
use crate::combat::{ATTACKS, Delivery};
use crate::error::{Problem, Severity, likeliest};
use crate::level::Level;
use crate::tasks::stock_conditions;

/// A level whose unit is shorter than this, in metres, has lengths that are absurd when taken for metres.
const SMALL_UNIT: f32 = 0.1;

/// A model may be this many times higher or lower than its body.
const MISFIT: f32 = 2.5;

fn misspelt_handlers(own: &Definitions) -> impl Iterator<Item = String> {
    own.handlers.iter().filter_map(|(name, _)| {
        let meant = FURTHER_HANDLERS
            .iter()
            .find(|stock| (1..=2).contains(&strsim::damerau_levenshtein(name, stock)))?;
        Some(format!("`{name}` is no stock handler; did you mean `{meant}`?"))
    })
}

/// Any other fact may come with the bark.
fn misspelt_facts<'a>(species: &'a Species, own: &'a Definitions) -> impl Iterator<Item = String> + 'a {
    let known = || {
        let variables = species.variables.iter().chain(&species.shared).map(|name| &**name);
        variables.chain(["speaker", "listener", "enemy"])
    };
    own.barks.iter().flat_map(|(_, line)| line.facts_named()).filter_map(move |name| {
        let is_near = |known: &&str| name.len() > 2 && strsim::damerau_levenshtein(name, known) == 1;
        let meant = known().find(is_near).filter(|_| known().all(|known| known != name))?;
        Some(format!("a line names the fact `{name}`; did you mean `{meant}`?"))
    })
}

fn misspelt_activities(own: &Definitions) -> impl Iterator<Item = String> {
    let attacks = || ATTACKS.iter().map(|attack| attack.activity);
    let activities = own.rig.clips.iter().filter_map(|clip| clip.activity.as_deref());
    // One with a number of its own, such as `melee_attack3`, is for `play`.
    let is_unknown = |activity: &&str| !activity.ends_with(|last: char| ('3'..='9').contains(&last));
    activities.filter(is_unknown).filter_map(move |activity| {
        let activity = activity.to_lowercase();
        let activity = activity.trim_start_matches("act_");
        let is_near = |known: &&str| (1..=2).contains(&strsim::damerau_levenshtein(activity, known));
        let meant = attacks().find(is_near).filter(|_| attacks().all(|known| known != activity))?;
        Some(format!("no attack uses the activity `{activity}`; did you mean `{meant}`?"))
    })
}

/// `kind` is the one that it was compiled from. What that inherits is told of its ancestor.
pub(crate) fn doubts_about(species: &Species, kind: &Kind, level: &Level) -> Vec<Problem> {
    let Some((file, line)) = &kind.origin.0 else { return Vec::new() };
    let own = &kind.definitions;
    let mut doubts = species.warnings.clone();
    doubts.extend(unheard_handlers(species, own));
    doubts.extend(misspelt_activities(own));
    doubts.extend(misspelt_handlers(own));
    doubts.extend(misspelt_facts(species, own));
    if level.frame().metres_per_unit() < SMALL_UNIT {
        doubts.extend(lengths_in_units(species, own));
    }
    if own.rig.model.is_some() {
        doubts.extend(misfit(species));
        doubts.extend(harmless_attacks(species).map(|clip| {
            format!(
                "no event of the attack clip `{clip}` sets off a weapon or a handler; name them with `events`"
            )
        }));
    }
    let warn =
        |doubt| Problem::new(Severity::Warning, format!("`{}`: {doubt}", kind.name), file, Some(*line));
    doubts.into_iter().map(warn).collect()
}

/// A model that is far from its body's size is seen where it cannot be hit.
fn misfit(species: &Species) -> Option<String> {
    let (drawn, height) = (species.model.as_ref()?.0.hull?.height, species.body.height);
    (drawn > height * MISFIT || drawn * MISFIT < height).then(|| {
        let fix = "set `body`, or the model's `metres_per_unit`";
        format!("its model is {drawn:.2} m high, and its body {height:.2} m; {fix}")
    })
}

/// The clips of its attacks that do nothing but play.
fn harmless_attacks(species: &Species) -> impl Iterator<Item = &str> {
    let bladeless = ATTACKS
        .iter()
        .zip(&species.arsenal.checks)
        .filter(|(_, check)| check.blade.is_none() && check.to > 0.0);
    let clips = bladeless
        .flat_map(|(attack, _)| species.rig.activity(attack.activity))
        .map(|clip| &species.rig.clips[usize::from(clip)]);
    let acts = |name: &str| species.own_handler(name).is_some() || species.arsenal.weapon(name).is_ok();
    clips.filter(move |clip| !clip.cues.iter().any(|cue| acts(&cue.name))).map(|clip| &*clip.name)
}

/// Those named as if the runtime called them, which nothing in the kind does.
fn unheard_handlers<'a>(species: &'a Species, own: &'a Definitions) -> impl Iterator<Item = String> + 'a {
    let is_called = |name: &str| {
        STOCK_HANDLERS.contains(&name)
            || species.handlers_called.iter().any(|called| **called == *name)
            || species.rig.clips.iter().flat_map(|clip| &clip.cues).any(|cue| *cue.name == *name)
    };
    let seems_stock = |name: &str| {
        ["death", "die", "hurt", "spawn"].contains(&name.strip_prefix("on_").unwrap_or(name))
            || name.strip_prefix("on_").is_some_and(|rest| likeliest(rest, STOCK_HANDLERS).is_some())
            || stock_conditions().any(|condition| condition.name == name && name.contains('_'))
    };
    let unheard = own.handlers.iter().filter(move |(name, _)| seems_stock(name) && !is_called(name));
    unheard.map(|(name, _)| {
        format!("`{name}` is no stock handler, as `spawned`, `damaged` and `died` are, so only an input or an order can call it")
    })
}

fn lengths_in_units(species: &Species, own: &Definitions) -> Vec<String> {
    let traits = &species.traits;
    let reaches = own.weapons.iter().filter_map(|(_, weapon)| match weapon.delivery {
        Delivery::Melee { reach } => Some(("a melee weapon's reach", reach, 30.0)),
        _ => None,
    });
    let lengths = [("its radius", traits.radius, 12.0), ("its speed", species.journey.speed, 90.0)];
    let absurd = lengths.into_iter().chain(reaches).filter(|&(_, length, most)| length >= most);
    absurd
        .map(|(what, length, _)| format!("{what} is {length}, in metres; did you mean `units({length})`?"))
        .collect()
}
