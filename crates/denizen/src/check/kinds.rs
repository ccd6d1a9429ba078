//! Where the level and the kinds do not agree: keys, inputs, patrols, and what brains send.

use std::collections::BTreeSet;

use denizen_core::internal::{COMMON_INPUTS, Device, EntityData, Role, likeliest};
use denizen_core::{Problem, Severity, World};

use super::graph::EntityGraph;
use super::ground::is_over_mesh;

/// Any NPC may have these, so none is a slip of a variable.
const USUAL_KEYS: [&str; 8] = ["angle", "angles", "body", "health", "model", "origin", "skin", "target"];

pub fn check(graph: &EntityGraph<'_>, world: &World, problems: &mut Vec<Problem>) {
    let mut walked = BTreeSet::new();
    for (index, entity) in graph.entities().filter(|(_, entity)| matches!(entity.role, Role::Npc(_))) {
        for cause in misspelt_variables(graph, entity) {
            problems.push(graph.problem(Severity::Warning, index, &cause));
        }
        problems.extend(misspelt_inputs(graph, index));
        check_patrol(graph, world, index, &mut walked, problems);
    }
    for kind in graph.blueprint.outlines() {
        let (file, line) = kind.origin.unzip();
        for &[target, input] in &kind.sends {
            let Some(cause) = undeliverable(graph, target, input) else { continue };
            let message = format!("`{}` sends {input} to {cause}", kind.name);
            problems.push(Problem::new(Severity::Error, message, file.unwrap_or_default(), line));
        }
        for &[target, input] in &kind.sends {
            let mut reached = graph.directory.resolve(target).into_iter().map(|to| graph.entity(to));
            let npc = reached.find(|entity| matches!(entity.role, Role::Npc(_)));
            let heard_by = match npc {
                _ if target == "!self" => kind.name,
                Some(npc) => graph.blueprint.kind_of(npc),
                None => continue,
            };
            let Some(meant) = input_meant(graph, heard_by, input) else { continue };
            let message = format!(
                "`{}` sends {input} to `{target}`, which has no such input; did you mean `{meant}`?",
                kind.name
            );
            problems.push(Problem::new(Severity::Warning, message, file.unwrap_or_default(), line));
        }
    }
}

/// Much stricter than a suggestion, since a level's NPCs have many keys and inputs that are the host's.
fn slip_of<'a>(word: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let plain = |word: &str| word.to_lowercase().replace('_', "");
    let (word, allowed) = (plain(word), if word.len() > 8 { 2 } else { 1 });
    let (distance, name) =
        known.map(|name| (strsim::damerau_levenshtein(&word, &plain(name)), name)).min()?;
    (word.len() > 3 && (1..=allowed).contains(&distance)).then_some(name)
}

fn misspelt_variables<'a>(
    graph: &EntityGraph<'a>,
    npc: &'a EntityData,
) -> impl Iterator<Item = String> + use<'a> {
    let kind = graph.blueprint.outline(graph.blueprint.kind_of(npc)).filter(|kind| kind.origin.is_some());
    let variables = kind.unwrap_or_default().variables;
    npc.keys.iter().filter(|(key, _)| !USUAL_KEYS.contains(&&*key.to_lowercase())).filter_map(
        move |(key, _)| {
            let meant = slip_of(key, variables.iter().map(|variable| variable.0))?;
            Some(format!("its key `{key}` sets no variable; did you mean `{meant}`?"))
        },
    )
}

/// An NPC hands the host any input that it does not know, so only a near miss is a slip.
fn input_meant<'a>(graph: &EntityGraph<'a>, kind: &str, input: &str) -> Option<&'a str> {
    let kind = graph.blueprint.outline(kind).filter(|kind| kind.origin.is_some()).unwrap_or_default();
    let stock = Device::Npc.inputs().iter().chain(COMMON_INPUTS).copied();
    slip_of(input, kind.handlers.iter().chain(&kind.signals).copied().chain(stock))
}

fn misspelt_inputs(graph: &EntityGraph<'_>, npc: u32) -> Vec<Problem> {
    let kind = graph.blueprint.kind_of(graph.entity(npc));
    let slips = graph.incoming(npc).iter().filter_map(|sent| {
        let (meant, label) = (input_meant(graph, kind, &sent.input)?, graph.label(npc));
        let cause = format!(
            "its {} goes to the host: {label} has no input `{}`; did you mean `{meant}`?",
            sent.output, sent.input
        );
        Some(graph.problem(Severity::Warning, sent.from, &cause))
    });
    slips.collect()
}

/// `walked` holds the corners that have been looked at, with the kind that walks them.
fn check_patrol<'a>(
    graph: &EntityGraph<'a>,
    world: &World,
    npc: u32,
    walked: &mut BTreeSet<(u32, &'a str)>,
    problems: &mut Vec<Problem>,
) {
    let kind = graph.blueprint.kind_of(graph.entity(npc));
    let walks = graph.blueprint.facts_of(kind).is_some_and(|kind| kind.walks());
    let Ok(navigator) = world.navigator_for(kind) else { return };
    let mut from = npc;
    while let Some(name) = graph.entity(from).key("target") {
        let is_corner = |entity: &EntityData| matches!(&*entity.class, "path_corner" | "path_track");
        let Some(corner) = graph.directory.named(name).find(|&next| is_corner(graph.entity(next))) else {
            // An NPC's own `target` may instead be a connection, which is checked as one.
            let is_wired = graph.entity(from).connections.iter().any(|wire| wire.target == name);
            if !graph.knows(name) && !is_wired {
                let cause =
                    format!("a patrol ends here: {}", graph.no_such("path_corner called", name, is_corner));
                problems.push(graph.problem(Severity::Warning, from, &cause));
            }
            return;
        };
        if !walked.insert((corner, kind)) {
            return;
        }
        if walks && !is_over_mesh(world, &navigator, graph.entity(corner).position) {
            let cause = format!("it is off the navmesh, so a {kind} cannot patrol to it");
            problems.push(graph.problem(Severity::Warning, corner, &cause));
        }
        from = corner;
    }
}

fn undeliverable(graph: &EntityGraph<'_>, target: &str, input: &str) -> Option<String> {
    if !graph.knows(target) {
        return Some(format!("nothing: {}", graph.no_such("entity called", target, |_| true)));
    }
    let reached = graph.directory.resolve(target);
    let &first = reached.first().filter(|_| !reached.iter().any(|&to| graph.device(to).accepts(input)))?;
    let known = graph.device(first).inputs().iter().chain(COMMON_INPUTS).copied();
    let hint = likeliest(input, known).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
    Some(format!("{}, which has no such input{hint}", graph.label(first)))
}
