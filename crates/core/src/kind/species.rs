//! Merges a kind with those that it extends, checks it, and compiles it for one level.

use std::cell::RefCell;
use std::sync::Arc;

use denizen_nav::crowd::{Body, Travel};
use denizen_nav::math::heading;
use denizen_nav::path::Limits;

use super::Kind;
use super::compile::{Compiler, Program};
use super::definitions::Definitions;
use crate::animation::Rig;
use crate::brain::{
    ConditionNames, FIRST_OWN_BIT, Locomotion, Names, Node, Setting, Species, Traits, USUAL_SPEED, index_of,
};
use crate::combat::Arsenal;
use crate::conditions::Bits;
use crate::error::{Error, ErrorKind, Result, did_you_mean};
use crate::movement::Journey;
use crate::roster::check_stat_value;
use crate::tasks::stock_bits;
use crate::value::{invalid, within};

const MOST_ANCESTORS: usize = 64;

pub(super) const STOCK_HANDLERS: [&str; 16] = [
    "activated",
    "spawned",
    "enter_combat",
    "leave_combat",
    "damage_received",
    "damage_dealt",
    "dying",
    "damaged",
    "died",
    "minion_died",
    "killed",
    "healed",
    "debuffed",
    "target_out_of_range",
    "used",
    "picked_up",
];

/// Also called by the runtime. A name near one of these may be an author's own, so it is doubted and not refused.
pub(super) const FURTHER_HANDLERS: [&str; 4] =
    ["mate_died", "reached_waypoint", "hit_by_ability", "summons_arrived"];

/// Each name once, in order of first appearance, with its last value.
pub(crate) fn latest<T: Clone>(definitions: &[(Arc<str>, T)]) -> (Vec<Arc<str>>, Vec<T>) {
    let mut merged: Vec<(Arc<str>, T)> = Vec::new();
    for (name, value) in definitions {
        match merged.iter_mut().find(|known| known.0 == *name) {
            Some(known) => known.1 = value.clone(),
            None => merged.push((name.clone(), value.clone())),
        }
    }
    merged.into_iter().unzip()
}

/// A kind and its ancestors, oldest first. A kind may extend an earlier one of its own name.
pub(crate) fn lineage(kinds: &[Kind], index: usize) -> Result<Vec<&Kind>> {
    let mut line = vec![index];
    while let Some((child, base)) = line.last().and_then(|&child| Some((child, kinds[child].base.as_ref()?)))
    {
        let among = if *base == kinds[child].name { &kinds[..child] } else { kinds };
        let blame = |error| kinds[child].origin.blame(error);
        let found = among.iter().rposition(|kind| kind.name == *base);
        let found = found.ok_or_else(|| blame(did_you_mean("kind", base, among.iter().map(Kind::name))))?;
        if line.contains(&found) {
            return Err(blame(invalid(format!(
                "`{base}` extends itself, by way of `{}`",
                kinds[child].name
            ))));
        }
        if line.len() > MOST_ANCESTORS {
            let message = format!("a kind may have {MOST_ANCESTORS} ancestors, and no more");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        line.push(found);
    }
    Ok(line.iter().rev().map(|&index| &kinds[index]).collect())
}

/// Any name may be a handler's, but one that is a slip of a stock handler's would never be called.
fn check_handler_names<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<()> {
    let is_slip = |name: &str| {
        let resembles = |stock: &&str| {
            strsim::damerau_levenshtein(&name.to_lowercase(), stock)
                <= usize::from(*stock != "used") + usize::from(stock.len() > 6)
        };
        !STOCK_HANDLERS.contains(&name) && STOCK_HANDLERS.iter().any(resembles)
    };
    names.find(|name| is_slip(name)).map_or(Ok(()), |name| Err(did_you_mean("handler", name, STOCK_HANDLERS)))
}

/// By the address of the last ancestor that shaped each, and a hash of the traits that its tasks depend on.
pub(crate) type Graphs = std::collections::BTreeMap<(usize, u128), Arc<crate::brain::Graph>>;

/// Compiles `kinds[index]`. Its body's mesh is left for the caller to fill in.
pub(crate) fn compile_kind(
    kinds: &[Kind],
    index: usize,
    setting: &Setting<'_>,
    graphs: &mut Graphs,
) -> Result<Species> {
    let &Setting { level, factions, tick_rate, .. } = setting;
    let (mut traits, mut definitions) = (Traits::new(level.data().usual_body), Definitions::default());
    let (mut near_misses, lineage) = (Vec::new(), lineage(kinds, index)?);
    for kind in &lineage {
        definitions.check_replacements(kind)?;
        if std::ptr::eq(*kind, &kinds[index]) {
            near_misses = definitions.near_misses(kind);
        }
        definitions.add(&kind.definitions);
        if kind.is_sized_by_model {
            let model = definitions
                .rig
                .model
                .as_ref()
                .ok_or_else(|| invalid("it has no model to take its size from"))?;
            if let Some(hull) = model.0.hull {
                traits.radius = hull.radius;
                traits.height = hull.height;
            }
            traits.eye_height = model.0.eye_height.filter(|&height| height > 0.0).or(traits.eye_height);
        }
        for edit in kind.edits.iter() {
            edit(&mut traits);
        }
    }
    traits.check()?;
    let rig = Rig::new(&definitions.rig)?;
    if rig.has_death() && definitions.parts.iter().all(|(name, _)| &**name != "die") {
        definitions.parts.push(("die".into(), Node::named("collapse")));
    }
    let speed = traits.speed.or(rig.speed_of(&rig.run)).unwrap_or(USUAL_SPEED);
    let walk_speed = traits.walk_speed.or(rig.speed_of(&rig.walk)).unwrap_or(speed * 0.45).min(speed);
    let body = Limits { size: [traits.radius, traits.height], ..Limits::default() };
    let journey = Journey { speed, limits: traits.paths.limits(&body, level)?.into() };
    let (variables, first_values) = latest(&definitions.variables);
    let first_values = first_values
        .into_iter()
        .zip(&variables)
        .map(|(value, name)| value.checked(name))
        .collect::<Result<_>>()?;
    let (shared, first_shared) = latest(&definitions.shared);
    for (name, value) in shared.iter().zip(&first_shared) {
        value.clone().checked(name)?;
        if variables.contains(name) {
            return Err(invalid(format!("`{name}` is both a variable of its own and a shared one")));
        }
    }
    let former =
        |[name, former]: &[Arc<str>; 2]| Ok((former.clone(), index_of("variable", name, &variables)?));
    let former_variables = definitions.former_variables.iter().map(former).collect::<Result<_>>()?;
    let (handler_names, handlers) = definitions.merged_handlers();
    // Those that it inherits are checked with its ancestors.
    check_handler_names(kinds[index].definitions.handlers.iter().map(|(name, _)| &**name))?;
    let mut conditions = Vec::new();
    for name in definitions.conditions.iter().map(|(name, _)| name).chain(&definitions.signals) {
        let is_stock = stock_bits().iter().any(|stock| *stock.0 == **name);
        if !is_stock && !conditions.contains(name) {
            conditions.push(name.clone());
        }
    }
    if conditions.len() > Bits::BITS as usize - FIRST_OWN_BIT {
        return Err(Error::new(ErrorKind::Limit, "a kind may have 64 conditions and signals of its own"));
    }
    let conditions = ConditionNames { stock: stock_bits(), own: conditions };
    let (weapon_names, weapons) = latest(&definitions.weapons);
    let variable = |name: &str| index_of("variable", name, &variables);
    let handler = |name: &str| index_of("handler", name, &handler_names);
    let mut arsenal =
        Arsenal::new(weapon_names.into_iter().zip(weapons), &definitions.attacks, &rig, &variable, &handler)?;
    arsenal.find_leaps(|activity| {
        let mut calls = Vec::new();
        if let Some((_, schedule)) = definitions.parts.iter().rfind(|(name, _)| **name == *activity) {
            schedule.list_calls(&mut calls);
        }
        calls.contains(&"leap")
    });
    definitions.check_outfit(&rig)?;
    let (abilities, _) = latest(&definitions.abilities);
    let names = Names {
        setting,
        abilities: &abilities,
        walk_speed,
        rig: &rig,
        arsenal: &arsenal,
        sounds_used: RefCell::default(),
        states_used: RefCell::default(),
        handlers_called: RefCell::default(),
        inputs_sent: RefCell::default(),
        words_used: RefCell::default(),
        warnings: RefCell::new(near_misses),
        level,
        journey: &journey,
        variables: &variables,
        shared: &shared,
        conditions: &conditions,
        handlers: &handler_names,
    };
    let Program { graph, abilities, ability_needs, barks } =
        Compiler::compile(&definitions, &names, traits.is_director)?;
    for state in names.states_used.take() {
        graph.state_named(&state)?;
    }
    let assets = definitions.assets(&rig, &arsenal, names.sounds_used.take());
    let (inputs_sent, handlers_called) = (names.inputs_sent.take(), names.handlers_called.take());
    let (warnings, mut words_used) = (names.warnings.take(), names.words_used.take());
    words_used.shrink_to_fit();
    let shaper = lineage.iter().rfind(|kind| !kind.definitions.leaves_the_brain_alone());
    let key = (
        shaper.map_or(0, |&kind| std::ptr::from_ref(kind).addr()),
        crate::hash::hash_of(&(&journey, walk_speed, traits.is_director)),
    );
    let graph = graphs.entry(key).or_insert_with(|| graph.into()).clone();
    let travel = match traits.locomotion {
        Locomotion::Walk => Travel::Walk,
        Locomotion::Fly => Travel::Fly,
        Locomotion::Swim => Travel::Swim,
        Locomotion::Fixed => Travel::Fixed,
    };
    let Traits { radius, height, acceleration, host_driven, .. } = traits;
    let (stats, values) = latest(&definitions.stats);
    let mut species = Species {
        stats: stats.into_iter().zip(values).collect(),
        model: definitions.rig.model.clone(),
        abilities,
        ability_needs,
        thresholds: Vec::new(),
        combat_timers: latest(&definitions.timers).1,
        name: kinds[index].name.clone(),
        body: Body { radius, height, acceleration, travel, host_driven, mesh: 0 },
        faction: factions.id(&traits.faction)?,
        senses: traits.targeting.compile_senses(traits.senses.clone()),
        turn: heading(-(traits.turn_speed / tick_rate as f32).min(180.0)),
        traits,
        graph,
        journey,
        variables,
        first_values,
        shared,
        first_shared,
        barks,
        lineage: lineage.iter().map(|kind| kind.name.clone()).collect(),
        former_variables,
        classnames: kinds[index].classnames.clone(),
        conditions,
        handler_names,
        handlers,
        walk_speed,
        rig,
        arsenal,
        sounds: definitions.sounds.into_iter().collect(),
        effects: definitions.effects.into_iter().collect(),
        assets,
        origin: kinds[index].origin.clone(),
        inputs_sent,
        handlers_called,
        words_used,
        warnings,
    };
    resolve_phases(&mut species, definitions.thresholds)?;
    Ok(species)
}

/// Checks what can name a handler, a part or a state.
fn resolve_phases(species: &mut Species, mut thresholds: Vec<(Arc<str>, f32)>) -> Result<()> {
    thresholds.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    thresholds.dedup();
    if thresholds.len() > u64::BITS as usize {
        return Err(Error::new(ErrorKind::Limit, "a kind may have 64 health thresholds"));
    }
    let resolve = |(name, share): &(Arc<str>, f32)| {
        Ok((within("a share of health", *share, 0.0, 1.0)?, species.reaction(name)?))
    };
    species.thresholds = thresholds.iter().map(resolve).collect::<Result<_>>()?;
    for timer in &species.combat_timers {
        timer.check()?;
        species.reaction(&timer.name)?;
    }
    for (name, value) in &species.stats {
        check_stat_value(name, *value)?;
    }
    if let Some(state) = &species.traits.default_state {
        species.graph.default_state_named(state)?;
    }
    Ok(())
}
