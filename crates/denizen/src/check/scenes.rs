//! What is wrong with scenes: their actors, clips, next scripts, cues and marks.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Device, KindFacts, OUT_OF_REACH, SceneData, did_you_mean};
use denizen_core::{MoveMode, PathStatus, Problem, Result, Severity, World};

use super::cues::Cues;
use super::graph::EntityGraph;
use super::planner;
use crate::Project;

/// A class may have thousands of members, and a mark is only tried from so many.
const MOST_STARTS: usize = 8;

pub fn check(
    project: &Project,
    graph: &EntityGraph<'_>,
    world: &World,
    problems: &mut Vec<Problem>,
) -> Result<()> {
    let mut stood_in: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (&scene, &data) in &graph.scenes {
        let mut report = |severity, cause: &str| problems.push(graph.problem(severity, scene, cause));
        if let Some(cause) = missing_actor(graph, scene) {
            report(if data.is_quiet { Severity::Warning } else { Severity::Error }, &cause);
        }
        let is_scene = |other: u32| graph.scenes.contains_key(&other);
        if let Some(next) = data.next.as_ref().filter(|next| !graph.directory.named(next).any(is_scene)) {
            let cause =
                graph.no_such("scene called", next, |other| matches!(other.logic.device, Device::Scene(_)));
            report(Severity::Error, &format!("its next script is missing: {cause}"));
        }
        let cues = Cues::of(graph, scene);
        if !cues.is_set_off {
            report(Severity::Warning, "nothing in the level starts it");
        } else if !cues.is_begun && data.action.is_some() && data.action != data.idle {
            report(
                Severity::Warning,
                "nothing in the level sends it BeginSequence, so its action never plays",
            );
        }
        let kinds = kinds_for(graph, data);
        for clip in data.clips().filter(|clip| !kinds.iter().any(|kind| kind.has_clip(clip))) {
            match (kinds.iter().find(|kind| !kind.has_own_clips()), kinds.first()) {
                (Some(kind), _) => _ = stood_in.entry(kind.name()).or_default().insert(clip),
                (None, Some(kind)) => {
                    let cause = did_you_mean("clip or activity", clip, kind.clips());
                    report(Severity::Error, &format!("its actor, a {}, has {cause}", kind.name()));
                }
                (None, None) => {}
            }
        }
    }
    for (kind, clips) in stood_in {
        let clips: Vec<&str> = clips.into_iter().collect();
        let message = format!("stand-ins play for these clips of {kind}: {}", clips.join(", "));
        problems.push(Problem::new(Severity::Note, message, world.level().file().unwrap_or_default(), None));
    }
    check_marks(project, graph, world, problems)
}

/// Why a scene can never have an actor, if so. One that is another's next is handed that one's.
pub fn missing_actor(graph: &EntityGraph<'_>, scene: u32) -> Option<String> {
    let actor = &graph.scenes[&scene].actor;
    if graph.forerunners(scene).any(|other| other != scene) || !graph.candidates(actor).is_empty() {
        return None;
    }
    Some(match graph.directory.named(actor).next() {
        _ if actor.is_empty() => "its actor is missing: it names none".to_owned(),
        Some(other) => format!("its actor is missing: {} is no NPC", graph.describe(other)),
        None => {
            let cause = graph.no_such("NPC called", actor, |other| {
                other.npc_class().is_some() || matches!(other.logic.device, Device::Maker(_))
            });
            format!("its actor is missing: {cause}")
        }
    })
}

fn kinds_for<'a>(graph: &EntityGraph<'a>, data: &SceneData) -> Vec<KindFacts<'a>> {
    let kinds: BTreeSet<&str> = graph.candidates(&data.actor).iter().map(|npc| npc.kind).collect();
    kinds.into_iter().filter_map(|kind| graph.blueprint.facts_of(kind)).collect()
}

/// A mark with no plain path to it may yet be reached by way of doors and other scenes. Only a rehearsal can tell.
fn check_marks(
    project: &Project,
    graph: &EntityGraph<'_>,
    world: &World,
    problems: &mut Vec<Problem>,
) -> Result<()> {
    let is_in_doubt = |scene: u32| {
        let (data, mark) = (graph.scenes[&scene], graph.entity(scene).position);
        let cast = graph.candidates(&data.actor);
        let mut starts = cast.iter().take(MOST_STARTS);
        matches!(data.move_mode, MoveMode::Walk | MoveMode::Run | MoveMode::Custom)
            && !starts.any(|npc| {
                let path =
                    world.navigator_for(npc.kind).and_then(|navigator| navigator.path(npc.position, mark));
                path.is_ok_and(|path| path.status == PathStatus::Complete)
                    && graph.blueprint.facts_of(npc.kind).is_some_and(KindFacts::moves)
            })
            && missing_actor(graph, scene).is_none()
    };
    let mut actions = BTreeMap::<String, usize>::new();
    for data in graph.scenes.values().filter(|data| data.action.is_some()) {
        *actions.entry(data.actor.to_lowercase()).or_default() += 1;
    }
    for (scene, verdict) in planner::rehearse(project, graph, is_in_doubt)? {
        if verdict.reason.starts_with(OUT_OF_REACH) {
            // The real clip of an earlier scene may carry the actor where its stand-in does not.
            let lacks_clips = kinds_for(graph, graph.scenes[&scene]).iter().any(|kind| !kind.has_own_clips());
            let data = graph.scenes[&scene];
            let actions = actions.get(&data.actor.to_lowercase()).copied().unwrap_or(0);
            let may_be_carried = lacks_clips && actions > usize::from(data.action.is_some());
            let severity = if may_be_carried { Severity::Warning } else { Severity::Error };
            problems.push(graph.problem(severity, scene, &verdict.reason));
        }
    }
    Ok(())
}
