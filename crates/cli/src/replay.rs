//! `denizen replay`, and the determinism check of `denizen check`.

use denizen::{Console, Difference, Divergence, Project, Recording, Result, Seed};
use serde_json::json;

use crate::{Report, arguments, loading};

/// How long a world is run to check its determinism.
const CHECKED_SECONDS: u32 = 30;

pub fn replay(arguments: &arguments::Replay, has_passed: &mut bool) -> Result<Report> {
    let recording = Recording::open(&arguments.recording)?;
    let project = loading::load(&arguments.source, |builder| builder.tick_rate(recording.tick_rate()))?;
    let [first, last] = recording.ticks();
    let cut = if recording.is_whole() { "" } else { ", where the recording is cut off" };
    Ok(tell(
        recording.replay(&project)?,
        format!("the replay agrees from tick {first} to {last}{cut}"),
        has_passed,
    ))
}

pub fn check_determinism(project: &Project, has_passed: &mut bool) -> Result<Report> {
    let mut world = project.world(Seed(0))?;
    Console::new(project, &mut world)?;
    let agreement =
        format!("deterministic: for {CHECKED_SECONDS} s, a save of each second ran on as its world did");
    Ok(tell(project.check_determinism(&world, CHECKED_SECONDS)?, agreement, has_passed))
}

fn tell(divergence: Option<Divergence>, agreement: String, has_passed: &mut bool) -> Report {
    let Some(Divergence { tick, compared_at, differences, .. }) = divergence else {
        return Report { lines: vec![agreement], json: json!({ "agrees": true, "differences": [] }) };
    };
    *has_passed = false;
    let heading = format!("tick {tick} is the first that differs");
    let listed = differences.iter().map(|difference| format!("after {compared_at} ticks, {difference}"));
    let as_json = |Difference { id, entity, field, values, .. }: &Difference| json!({ "id": id.map(denizen::Id::to_number), "entity": entity, "field": field, "expected": values[0], "found": values[1] });
    Report {
        lines: std::iter::once(heading).chain(listed).collect(),
        json: json!({ "agrees": false, "tick": tick, "compared_at": compared_at, "differences": differences.iter().map(as_json).collect::<Vec<_>>() }),
    }
}
