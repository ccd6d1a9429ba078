//! `denizen check`.

use denizen::{Findings, Frame, Problem, Rehearsal, Result, SceneOutcome, Severity};
use serde_json::{Value, json};

use crate::json::point;
use crate::words::{counted, spelled};
use crate::{Report, arguments, loading};

pub fn check(arguments: &arguments::Check, has_passed: &mut bool) -> Result<Report> {
    let project = match loading::load_quietly(&arguments.source, |builder| builder) {
        Ok(project) => project,
        Err(error) => {
            let mut report = tell_findings(&Findings::of_refusal(error)?);
            report.lines.push("the project does not load, so nothing more was checked".to_owned());
            if arguments.rehearse {
                report.json["scenes"] = json!([]);
            }
            *has_passed = false;
            return Ok(report);
        }
    };
    let mut findings = project.check()?;
    findings.problems.splice(..0, check_instances(&arguments.source)?);
    let mut report = tell_findings(&findings);
    *has_passed = !findings.has_errors();
    if arguments.rehearse {
        let (scenes, frame) = (project.rehearse()?, project.level().frame());
        *has_passed &= scenes.iter().all(|scene| scene.outcome != SceneOutcome::Failed);
        report.json["scenes"] = scenes.iter().map(|scene| scene_json(frame, scene)).collect();
        report.lines.extend(tell_scenes(frame, &scenes));
    }
    if arguments.determinism {
        let Report { lines, json } = crate::replay::check_determinism(&project, has_passed)?;
        report.lines.extend(lines);
        report.json["determinism"] = json;
    }
    Ok(report)
}

/// An error for each project under `[instances]` that `serve` would refuse.
fn check_instances(source: &arguments::Source) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for instance in denizen::internal::serving(&source.path)?.instances {
        if let Err(error) = loading::load_instance(source, &instance) {
            let file = error.file().unwrap_or_default();
            problems.push(Problem::new(Severity::Error, error.message(), file, error.line()));
        }
    }
    Ok(problems)
}

pub fn problem_json(Problem { severity, message, file, line, .. }: &Problem) -> Value {
    json!({ "severity": label(*severity), "message": message, "file": file, "line": line })
}

fn label(severity: Severity) -> &'static str {
    match severity {
        Severity::Note => "note",
        Severity::Error => "error",
        _ => "warning",
    }
}

fn tell_findings(findings: &Findings) -> Report {
    let Findings { problems, ground_points, ground_points_on_mesh, .. } = findings;
    let (mut lines, mut counts) = (Vec::new(), Vec::new());
    // The worst come last, where a terminal leaves them in view.
    for severity in [Severity::Note, Severity::Warning, Severity::Error] {
        let own: Vec<&Problem> = problems.iter().filter(|problem| problem.severity == severity).collect();
        lines.extend(own.iter().map(|problem| format!("{}: {problem}", label(severity))));
        counts.insert(0, counted(own.len(), label(severity)));
    }
    lines.push(counts.join(", "));
    if *ground_points > 0 {
        lines.push(format!(
            "on the navmesh: {ground_points_on_mesh} of {}",
            counted(*ground_points, "ground point")
        ));
    }
    let json = json!({
        "problems": problems.iter().map(problem_json).collect::<Value>(),
        "ground_points": ground_points,
        "ground_points_on_mesh": ground_points_on_mesh,
    });
    Report { lines, json }
}

fn scene_json(frame: Frame, scene: &Rehearsal) -> Value {
    json!({
        "name": scene.name,
        "outcome": scene.outcome.name(),
        "reason": scene.reason,
        "assumed": scene.assumed,
        "position": point(frame, scene.position),
        "file": scene.file,
        "line": scene.line,
    })
}

fn tell_scenes(frame: Frame, scenes: &[Rehearsal]) -> Vec<String> {
    let is_shared =
        |what: &&String| scenes.len() > 1 && scenes.iter().all(|scene| scene.assumed.contains(what));
    let mut lines = vec![String::new()];
    for scene in scenes {
        let name = if scene.name.is_empty() { "a scene".to_owned() } else { format!("`{}`", scene.name) };
        let line = scene.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let (outcome, place) = (scene.outcome.name(), spelled(frame, scene.position));
        lines.push(format!("{outcome:<10} {name} at {place}{line}: {}", scene.reason));
        let own = scene.assumed.iter().filter(|what| !is_shared(what));
        lines.extend(own.map(|what| format!("{:<10}   assumed: {what}", "")));
    }
    let shared = scenes.iter().take(1).flat_map(|scene| &scene.assumed).filter(is_shared);
    lines.extend(shared.map(|what| format!("assumed for all: {what}")));
    let count = |outcome| scenes.iter().filter(|scene| scene.outcome == outcome).count();
    let [completed, held, failed] =
        [SceneOutcome::Completed, SceneOutcome::Holds, SceneOutcome::Failed].map(count);
    lines.push(format!(
        "{}: {completed} completed, {held} holding, {failed} failed",
        counted(scenes.len(), "scene")
    ));
    lines
}
