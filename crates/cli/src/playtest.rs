//! `denizen playtest`.

use std::path::{Path, PathBuf};

use denizen::{Finding, Frame, Playtest, PlaytestReport, Project, Result, Seed, Style};
use serde_json::{Value, json};

use crate::arguments::Source;
use crate::picture::Picture;
use crate::words::{counted, spelled};
use crate::{Report, json, loading, outputs};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How long each run lasts
    #[arg(long, value_name = "N", default_value_t = 120.0)]
    seconds: f32,
    /// Play each style with this many seeds, from 0 up
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Play with this seed alone
    #[arg(long, value_name = "N", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Play only so: stand, run_away, circle, kite, peek, perch, block, lead or snipe. It may be given again
    #[arg(long, value_name = "NAME")]
    style: Vec<String>,
    /// Draw the level from above, with each finding marked by its number
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Where findings leave their recordings [default: .denizen/playtest in the project]
    #[arg(long, value_name = "FOLDER")]
    recordings: Option<PathBuf>,
}

pub fn playtest(arguments: &Arguments, has_passed: &mut bool) -> Result<Report> {
    let mut playtest = Playtest::new().seconds(arguments.seconds).seeds(arguments.seeds);
    for style in &arguments.style {
        playtest = playtest.style(style.parse::<Style>()?);
    }
    if let Some(seed) = arguments.seed {
        playtest = playtest.seed(Seed(seed));
    }
    let project = loading::load(&arguments.source, |builder| builder)?;
    outputs::check(&project, &[], &[("--picture", &arguments.picture)])?;
    let report = playtest
        .recordings(arguments.recordings.clone().unwrap_or_else(|| usual_folder(&arguments.source, &project)))
        .run(&project)?;
    if let Some(path) = &arguments.picture {
        draw(&project, &report)?.save(path)?;
    }
    *has_passed = report.findings.is_empty();
    let frame = project.level().frame();
    let mut lines: Vec<String> = (1..)
        .zip(&report.findings)
        .flat_map(|(number, finding)| told(number, finding, frame, &arguments.source.path))
        .collect();
    if !report.kinds_not_met.is_empty() {
        lines.push(format!("Kinds that no bot met: {}", report.kinds_not_met.join(", ")));
    }
    lines.push(summary(&report));
    let json = json!({
        "runs": report.runs,
        "engaged_seconds": json::number(report.engaged_seconds as f32),
        "faulty_seconds": json::number(report.faulty_seconds as f32),
        "npcs_met": report.npcs_met,
        "kinds_not_met": report.kinds_not_met,
        "findings": report.findings.iter().map(|finding| in_json(finding, frame)).collect::<Vec<_>>(),
    });
    Ok(Report { lines, json })
}

/// For the recordings. A level on its own has them beside its bakes, in a folder of its name.
pub fn usual_folder(source: &Source, project: &Project) -> PathBuf {
    if source.path.is_dir() {
        return source.path.join(".denizen").join("playtest");
    }
    let cache = loading::cache_folder(source).unwrap_or_else(std::env::temp_dir);
    cache.join("playtest").join(loading::title(project))
}

fn draw(project: &Project, report: &PlaytestReport) -> Result<Picture> {
    let world = project.world(Seed(0))?;
    let places: Vec<[f32; 3]> = world.npcs().filter(|npc| npc.has_body()).map(|npc| npc.position()).collect();
    let mut picture = Picture::new(&world.navigator(), &places);
    for place in places {
        picture.draw_trail(&[place], None, true);
    }
    for (index, finding) in report.findings.iter().enumerate().filter(|(_, finding)| has_npc(finding)) {
        picture.draw_mark(finding.position, index + 1, finding.sort as usize);
    }
    Ok(picture)
}

/// A fault may be the level's, as with a wire to nothing.
fn has_npc(finding: &Finding) -> bool {
    !finding.kind.is_empty()
}

fn told(number: usize, finding: &Finding, frame: Frame, project: &Path) -> Vec<String> {
    let Finding { sort, id, kind, style, seed, time, seconds, reason, count, .. } = finding;
    let name = finding.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    let lasted = if *seconds > 0.0 { format!(" for {seconds:.1} s") } else { String::new() };
    let others = if *count > 1 { format!(", and {} more like it", count - 1) } else { String::new() };
    let who = if has_npc(finding) {
        format!("{kind}{name} #{id} at {}: ", spelled(frame, finding.position))
    } else {
        String::new()
    };
    let mut lines = vec![
        format!("{number}. {}: {who}{reason}", sort.name()),
        format!("   from {time:.1} s{lasted}, with --style {} --seed {}{others}", style.name(), seed.0),
    ];
    if let Some(path) = &finding.recording {
        lines.push(format!(
            "   to watch it: denizen play {} --project {}",
            path.display(),
            project.display()
        ));
    }
    lines
}

fn summary(report: &PlaytestReport) -> String {
    let PlaytestReport { runs, engaged_seconds, faulty_seconds, npcs_met, .. } = *report;
    let tally = format!("{} in {}", counted(report.findings.len(), "finding"), counted(runs, "run"));
    if engaged_seconds == 0.0 {
        return format!("{tally}, in which no NPC fought or followed anyone");
    }
    format!(
        "{tally}. The bots met {}, and NPCs fought or followed for {engaged_seconds:.0} s, {:.1}% of that in a finding",
        counted(npcs_met, "NPC"),
        faulty_seconds / engaged_seconds * 100.0
    )
}

fn in_json(finding: &Finding, frame: Frame) -> Value {
    json!({
        "sort": finding.sort.name(),
        "id": has_npc(finding).then_some(finding.id.to_number()),
        "name": finding.name.as_deref().unwrap_or_default(),
        "kind": finding.kind,
        "style": finding.style.name(),
        "seed": finding.seed.0,
        "time": json::number(finding.time as f32),
        "seconds": json::number(finding.seconds as f32),
        "position": has_npc(finding).then(|| json::point(frame, finding.position)),
        "reason": finding.reason,
        "file": finding.error.as_ref().and_then(|error| error.file()),
        "line": finding.error.as_ref().and_then(|error| error.line()),
        "count": finding.count,
        "recording": finding.recording.as_ref().map(|path| path.display().to_string()),
    })
}
