//! `denizen test`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use denizen::internal::{is_device, write_file};
use denizen::{NpcAccount, Project, ProjectBuilder, Result, Scenarios, Seed, TestFailure, TestResult};
use serde_json::{Value, json};

use crate::arguments::Source;
use crate::trails::Trails;
use crate::{Report, json, junit, loading, outputs, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Run only the tests with these words in their name or their file's
    filter: Option<String>,
    /// Run each test with this many seeds, from 0 up [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seeds: Option<u32>,
    /// Run each test with this seed alone
    #[arg(long, value_name = "N", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where failures leave their recordings [default: .denizen/failures in the project]
    #[arg(long, value_name = "FOLDER")]
    recordings: Option<PathBuf>,
    /// Draw where everyone went, from above. With several tests, each has a file with its number added
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
}

pub fn test(arguments: &Arguments, has_passed: &mut bool) -> Result<Report> {
    let mut scenarios = Scenarios::read(&arguments.source.path)?;
    if let Some(words) = &arguments.filter {
        scenarios = scenarios.filter(words);
    }
    if let Some(count) = arguments.seeds {
        scenarios = scenarios.seeds(count);
    }
    if let Some(seed) = arguments.seed {
        scenarios = scenarios.seed(Seed(seed));
    }
    if let Some(folder) = &arguments.recordings {
        scenarios = scenarios.recordings(folder);
    }
    // Building it once shows its problems, and bakes the level that the copy shares.
    let project = loading::configure(&arguments.source, Project::open(&arguments.source.path)?);
    let built = project.clone().build()?;
    terminal::show_problems(built.problems());
    outputs::check(&built, &[], &[("--junit", &arguments.junit), ("--picture", &arguments.picture)])?;

    let results = scenarios.run(&project)?;
    let pictures =
        arguments.picture.as_ref().map(|path| draw(&scenarios, &project, &results, path)).transpose()?;
    if let Some(path) = &arguments.junit {
        write_file(path, junit::document(&results).as_bytes())?;
    }
    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    *has_passed = failed == 0;
    let mut lines = Vec::new();
    for suite in results.chunk_by(|a, b| a.file == b.file) {
        lines.push(suite[0].file.clone());
        for result in suite {
            lines.extend(result.to_string().lines().map(|line| format!("  {line}")));
        }
    }
    lines.extend(pictures.into_iter().flatten());
    lines.push(format!("{} passed, {failed} failed", results.len() - failed));
    let tests: Vec<_> = results.iter().map(result).collect();
    Ok(Report { lines, json: json!({ "passed": failed == 0, "failed": failed, "tests": tests }) })
}

/// Returns a line for each picture.
fn draw(
    scenarios: &Scenarios,
    project: &ProjectBuilder,
    results: &[TestResult],
    path: &Path,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (number, result) in (1..).zip(results) {
        let trails = Rc::new(RefCell::new(Trails::default()));
        let shared = trails.clone();
        let world = scenarios.replay(project, result, move |world| shared.borrow_mut().follow(world))?;
        let numbered = format!("{}-{number}.png", path.file_stem().unwrap_or_default().display());
        let path = if results.len() == 1 || is_device(path) {
            path.to_owned()
        } else {
            path.with_file_name(numbered)
        };
        trails.take().draw(&world).save(&path)?;
        lines.push(format!("{} shows {}", path.display(), result.name));
    }
    Ok(lines)
}

fn result(result: &TestResult) -> Value {
    json!({
        "name": result.name,
        "file": result.file,
        "line": result.line,
        "passed": result.failure.is_none(),
        "runs": result.runs,
        "failed_runs": result.failed_runs,
        "printed": result.printed,
        "failure": result.failure.as_ref().map(failure),
    })
}

fn failure(failure: &TestFailure) -> Value {
    json!({
        "message": failure.error.message(),
        "file": failure.error.file(),
        "line": failure.error.line(),
        "mistake": failure.is_mistake,
        "seed": failure.seed.0,
        "tick_rate": failure.tick_rate,
        "time": json::number(failure.time as f32),
        "npcs": failure.npcs.iter().map(npc).collect::<Vec<_>>(),
        "printed": failure.printed,
        "recording": failure.recording.as_ref().ok().map(|path| path.display().to_string()),
    })
}

fn npc(npc: &NpcAccount) -> Value {
    let decisions = npc.decisions.iter().map(|decision| {
        json!({ "time": json::number(decision.time as f32), "choice": decision.choice, "reason": decision.reason })
    });
    json!({
        "id": npc.id.to_number(),
        "name": npc.name.as_deref().unwrap_or_default(),
        "kind": npc.kind,
        "health": json::number(npc.health),
        "position": npc.position.map(json::number),
        "state": npc.state,
        "doing": npc.doing,
        "reason": npc.reason,
        "setbacks": npc.setbacks,
        "decisions": decisions.collect::<Vec<_>>(),
    })
}
