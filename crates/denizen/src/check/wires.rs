//! Targets that match nothing, and inputs and outputs that do not exist.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{
    Aim, Beat, COMMON_INPUTS, COMMON_OUTPUTS, Connection, Device, Effect, EntityData, Supply, did_you_mean,
};
use denizen_core::{Problem, Severity};

use super::graph::{EntityGraph, SPECIAL_TARGETS};

pub fn check(graph: &EntityGraph<'_>, problems: &mut Vec<Problem>) {
    let mut dead: BTreeMap<String, Vec<(u32, &Connection)>> = BTreeMap::new();
    for (index, entity) in graph.entities() {
        for wire in entity.connections.iter().filter(|wire| !wire.target.is_empty()) {
            if !graph.knows(&wire.target) {
                dead.entry(wire.target.to_lowercase()).or_default().push((index, wire));
            }
            let faults = [
                unknown_output(entity, wire),
                unknown_input(graph, index, wire),
                renamed(graph, index, wire),
                never_triggered(entity, wire),
            ];
            for (severity, cause) in faults.into_iter().flatten() {
                let mut problem = graph.problem(severity, index, &cause);
                problem.line = wire.line.or(problem.line);
                problems.push(problem);
            }
        }
        for (what, name) in
            references(entity).into_iter().filter(|(_, name)| !name.is_empty() && !graph.knows(name))
        {
            let cause = format!("its {what} is missing: {}", graph.no_such("entity called", name, |_| true));
            problems.push(graph.problem(Severity::Warning, index, &cause));
        }
        if matches!(entity.logic.device, Device::Performance { .. }) && !graph.is_sent(index, &["Start"]) {
            problems.push(graph.problem(Severity::Warning, index, "nothing in the level starts it"));
        }
    }
    problems.extend(dead.values().map(|wires| dangling(graph, wires)));
    problems.extend(unsimulated(graph));
}

type Fault = Option<(Severity, String)>;

/// Whether a word is so like a known one that it must be meant for that.
fn is_slip<'a>(word: &str, mut known: impl Iterator<Item = &'a str>) -> bool {
    let (word, allowed) = (word.to_lowercase(), if word.len() > 8 { 2 } else { 1 });
    known.any(|known| (1..=allowed).contains(&strsim::damerau_levenshtein(&word, &known.to_lowercase())))
}

/// One problem for all the connections to a target that matches nothing.
fn dangling(graph: &EntityGraph<'_>, wires: &[(u32, &Connection)]) -> Problem {
    let target = &wires[0].1.target;
    let named = graph.entities().filter(|(_, entity)| directs_npcs(&entity.logic.device));
    let is_meant_for_npcs = is_slip(target, named.map(|(_, entity)| entity.name.as_str()));
    let touches_npcs = |&&(from, wire): &&(u32, &Connection)| {
        directs_npcs(graph.device(from))
            || NPC_INPUTS.split(' ').any(|input| input.eq_ignore_ascii_case(&wire.input))
    };
    let worst = wires.iter().find(touches_npcs);
    let (is_error, cause) = if target.starts_with('!') {
        // The engines have more of these than we do.
        let cause = did_you_mean("special target", target, SPECIAL_TARGETS).message().to_owned();
        (is_slip(target, SPECIAL_TARGETS.into_iter()), cause)
    } else {
        (is_meant_for_npcs || worst.is_some(), graph.no_such("entity called", target, |_| true))
    };
    let &(from, Connection { output, input, line, .. }) = worst.unwrap_or(&wires[0]);
    let others = match wires.len() - 1 {
        0 => String::new(),
        1 => ", as one more connection does".to_owned(),
        count => format!(", as {count} more connections do"),
    };
    let severity = if is_error { Severity::Error } else { Severity::Warning };
    let mut problem =
        graph.problem(severity, from, &format!("its {output} sends {input} to nothing{others}: {cause}"));
    problem.line = line.or(problem.line);
    problem
}

/// The inputs that can only be meant for an NPC, a scene or a maker.
const NPC_INPUTS: &str = "BeginSequence MoveToPosition CancelSequence BeginSentence StartSchedule StopSchedule Spawn \
    SpawnMultiple SpawnNPCInRadius SpawnNPCInLine Wake SetSquad SetRelationship UpdateEnemyMemory ApplyRelationship";

fn directs_npcs(device: &Device) -> bool {
    use Device::{Busy, Directive, Goal, Maker, Npc, Relationship, Scene, Sentence};
    matches!(
        device,
        Busy(_) | Goal(_) | Directive(_) | Maker(_) | Npc | Relationship(_) | Scene(_) | Sentence(_)
    )
}

/// A note for each class that has keys or flags set which nothing acts on. A kind's variable takes the key of its name.
fn unsimulated(graph: &EntityGraph<'_>) -> Vec<Problem> {
    let mut classes: BTreeMap<&str, (u32, BTreeMap<&str, usize>)> = BTreeMap::new();
    for (index, entity) in graph.entities().filter(|(_, entity)| !entity.logic.unsimulated.is_empty()) {
        let kind = graph.blueprint.outline(graph.blueprint.kind_of(entity)).unwrap_or_default();
        let is_variable = |key: &str| kind.variables.iter().any(|(name, _)| name.eq_ignore_ascii_case(key));
        for setting in entity.logic.unsimulated.iter().filter(|key| !is_variable(key)) {
            let (_, counts) = classes.entry(&entity.class).or_insert((index, BTreeMap::new()));
            *counts.entry(setting).or_default() += 1;
        }
    }
    let note = |(class, (first, settings)): (&str, (u32, BTreeMap<&str, usize>))| {
        let counted: Vec<String> =
            settings.iter().map(|(setting, count)| format!("{setting} ({count})")).collect();
        let message = format!(
            "these settings of {class} are left to the host, and not simulated: {}",
            counted.join(", ")
        );
        Problem::new(
            Severity::Note,
            message,
            graph.file_of(first).unwrap_or_default(),
            graph.entity(first).line,
        )
    };
    classes.into_iter().map(note).collect()
}

/// A connection on a trigger that a choreographed scene's file does not have.
fn never_triggered(entity: &EntityData, wire: &Connection) -> Fault {
    let Device::Performance { script: Some(script), .. } = &entity.logic.device else { return None };
    let number: usize = wire.output.to_lowercase().strip_prefix("ontrigger")?.parse().ok()?;
    let is_fired =
        script.beats.iter().any(|(_, beat)| matches!(beat, Beat::Trigger(index) if index + 1 == number));
    (!is_fired).then(|| (Severity::Warning, format!("its file never fires {}", wire.output)))
}

/// A connection from outside a template to something that the template renames.
fn renamed(graph: &EntityGraph<'_>, from: u32, wire: &Connection) -> Fault {
    let reached = graph.reached(from, &wire.target);
    let is_missed = |&to: &u32| {
        let logic = &graph.entity(to).logic;
        logic.is_renamed && logic.starts_absent && !graph.blueprint.share_template(from, to)
    };
    let is_dead = !reached.is_empty() && reached.iter().all(is_missed) && !wire.target.contains(['*', '!']);
    let Connection { output, input, target, .. } = wire;
    let advice = format!("write `{target}*`, or give the template flag 2");
    let cause = format!(
        "its {output} sends {input} to nothing, since a template renames each copy of `{target}`; {advice}"
    );
    (is_dead && graph.directory.named(target).next().is_some()).then_some((Severity::Warning, cause))
}

fn unknown_input(graph: &EntityGraph<'_>, from: u32, wire: &Connection) -> Fault {
    let reached = graph.reached(from, &wire.target);
    let &first = reached.first()?;
    // A maker is often named as its children are.
    let is_made = graph.directory.suppliers_of_name(&wire.target).next().is_some();
    if is_made || reached.iter().any(|&to| graph.device(to).accepts(&wire.input)) {
        return None;
    }
    let device = graph.device(first);
    let known = || device.inputs().iter().chain(COMMON_INPUTS).copied();
    // The old games use whatever has the name, often to no effect.
    let is_mistake = is_slip(&wire.input, known()) || (has_all_its_inputs(device) && wire.input != "Use");
    let cause = did_you_mean("input", &wire.input, known());
    let severity = if is_mistake { Severity::Error } else { Severity::Warning };
    Some((severity, format!("its {} is dropped: {} has {cause}", wire.output, graph.label(first))))
}

/// The others stand for classes that have more inputs in their own engines.
fn has_all_its_inputs(device: &Device) -> bool {
    use Device::{Breakable, Busy, Corner, Maker, Performance, Platform, Tram, Trigger, Wall};
    !matches!(
        device,
        Breakable { .. }
            | Busy(_)
            | Corner(_)
            | Maker(_)
            | Performance { .. }
            | Platform { .. }
            | Tram { .. }
            | Trigger(_)
            | Wall
    )
}

fn unknown_output(entity: &EntityData, wire: &Connection) -> Fault {
    let device = &entity.logic.device;
    let known = || device.outputs().iter().chain(COMMON_OUTPUTS).copied();
    let is_hosts = matches!(device, Device::Unsimulated | Device::Prop | Device::Performance { .. });
    if is_hosts || known().any(|known| known.eq_ignore_ascii_case(&wire.output)) {
        return None;
    }
    let cause = did_you_mean("output", &wire.output, known());
    Some(match is_slip(&wire.output, known()) {
        true => (Severity::Error, format!("it has {cause}")),
        false => (Severity::Warning, format!("only the host can fire this: it has {cause}")),
    })
}

/// The names in its keys, each with what it is to the entity. A scene's are checked with the scenes.
fn references(entity: &EntityData) -> Vec<(&'static str, &str)> {
    let logic = &entity.logic;
    let mut names: Vec<(&str, Option<&String>)> =
        vec![("parent", logic.parent.as_ref()), ("master", logic.master.as_ref())];
    match &logic.device {
        Device::Trigger(trigger) => {
            names.push(("filter", trigger.filter.as_ref()));
            if let Effect::Look { target, .. } | Effect::Teleport { destination: target, .. } =
                &trigger.effect
            {
                names.push(("target", Some(target)));
            }
        }
        Device::Maker(maker) => {
            names.push(("destination", maker.destinations.as_ref()));
            if let Supply::Template(name) = &maker.supply {
                names.push(("template", Some(name)));
            }
        }
        Device::Template { holds } => names.extend(holds.iter().map(|name| ("template", Some(name)))),
        Device::TemplateMaker { template } => names.push(("template", Some(template))),
        Device::Listener { branches } => names.extend(branches.iter().map(|name| ("branch", Some(name)))),
        Device::Teleport { target, .. } => names.push(("target", Some(target))),
        Device::Sentence(sentence) => names.push(("speaker", Some(&sentence.speaker))),
        Device::Directive(order) => {
            names.extend([("actor", Some(&order.actor)), ("goal", Some(&order.goal))])
        }
        Device::Busy(busy) => names.push(("actor", Some(&busy.actor))),
        Device::Goal(goal) => {
            names.push(("actor", Some(&goal.actor)));
            match &goal.aim {
                Aim::Follow { leader, .. } => names.push(("goal", leader.as_ref())),
                Aim::Assault { rally, .. } => names.push(("rally point", Some(rally))),
                Aim::Lead(lead) => {
                    names.extend([("goal", Some(&lead.goal)), ("wait point", lead.wait_at.as_ref())])
                }
                Aim::Standoff { .. } => {}
            }
        }
        Device::Station(station) => names.push(("assault point", station.next.as_ref())),
        Device::Noise { proxy, .. } => names.push(("proxy", proxy.as_ref())),
        Device::Performance { script: Some(script), .. } => {
            names.extend(script.actors.iter().map(|actor| ("actor", Some(actor))));
            let marks = script.beats.iter().filter_map(|(_, beat)| match beat {
                Beat::Move { target, .. } if !target.starts_with('!') => Some(("mark", Some(target))),
                _ => None,
            });
            names.extend(marks.collect::<BTreeSet<_>>());
        }
        _ => {}
    }
    names.into_iter().filter_map(|(what, name)| Some((what, name?.as_str()))).collect()
}
