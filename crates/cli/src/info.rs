//! `denizen info`.

use denizen::{ClipInfo, LevelInfo, ModelFile, Recording, Result, SaveFile};
use serde_json::json;

use crate::json::number;
use crate::{Report, arguments, terminal, words};

pub fn info(arguments: &arguments::Info) -> Result<Report> {
    if SaveFile::is_save(&arguments.file) {
        return save(&arguments.file);
    } else if Recording::is_recording(&arguments.file) {
        return recording(&arguments.file);
    } else if ModelFile::is_model(&arguments.file) {
        return model(&arguments.file);
    }
    let info = LevelInfo::read(&arguments.file)?;
    terminal::show_problems(&info.problems);
    let counts = [
        ("entities", info.entities),
        ("brushes", info.brushes),
        ("faces", info.faces),
        ("triangles", info.triangles),
        ("npcs", info.npcs),
        ("makers", info.makers),
        ("scripted_sequences", info.scripted_sequences),
        ("io_connections", info.io_connections),
        ("displacements", info.displacements),
    ];
    let mut json = json!({ "format": info.format });
    for (name, count) in counts {
        json[name] = json!(count);
    }
    json["npc_classes"] =
        info.npc_classes.iter().map(|(class, count)| (class.clone(), json!(count))).collect();
    let mut lines = vec![format!("{}: {}", arguments.file.display(), info.format)];
    for (name, count) in counts {
        if name == "npcs" {
            lines.push(format!("{count:>8}  NPCs"));
            for (class, count) in &info.npc_classes {
                lines.push(format!("{count:>14}  {class}"));
            }
        } else if count > 0 || name == "entities" {
            lines.push(format!("{count:>8}  {}", name.replace('_', " ")));
        }
    }
    Ok(Report { lines, json })
}

/// A line for each of an object's fields.
fn listed(path: &std::path::Path, json: serde_json::Value) -> Report {
    let spelled = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let fields = json
        .as_object()
        .into_iter()
        .flatten()
        .skip(1)
        .map(|(name, value)| format!("{:>12}  {}", name.replace('_', " "), spelled(value)));
    let lines =
        std::iter::once(format!("{}: {}", path.display(), spelled(&json["format"]))).chain(fields).collect();
    Report { lines, json }
}

fn save(path: &std::path::Path) -> Result<Report> {
    let info = SaveFile::info(path)?;
    let (seconds, hash) = (info.tick as f64 / f64::from(info.tick_rate), words::hash(info.state_hash));
    Ok(listed(
        path,
        json!({
            "format": "save", "release": info.release, "level": info.level, "ticks": info.tick, "tick_rate": info.tick_rate,
            "seconds": seconds, "seed": info.seed, "npcs": info.npcs, "actors": info.actors, "state_hash": hash,
        }),
    ))
}

fn recording(path: &std::path::Path) -> Result<Report> {
    let recording = Recording::open(path)?;
    let [first, last] = recording.ticks();
    let (events, seconds) = (
        recording.events(0..u64::MAX)?.len(),
        last.saturating_sub(first) as f64 / f64::from(recording.tick_rate()),
    );
    let npcs = recording.show(last)?.figures().filter(|figure| figure.kind.is_some()).count();
    Ok(listed(
        path,
        json!({
            "format": "recording", "release": recording.release(), "level": recording.level(), "first_tick": first, "ticks": last,
            "tick_rate": recording.tick_rate(), "seconds": seconds, "seed": recording.seed(), "npcs": npcs, "events": events,
            "whole": recording.is_whole(),
        }),
    ))
}

fn model(path: &std::path::Path) -> Result<Report> {
    let file = ModelFile::read([path])?;
    terminal::show_problems(&file.problems);
    let clip_json = |(index, clip): (usize, &ClipInfo)| {
        let events: Vec<_> = clip
            .events
            .iter()
            .map(|event| json!({ "event": event.name, "frame": event.frame, "options": event.options }))
            .collect();
        let (weight, fps, seconds) = (number(clip.weight), number(clip.fps), clip.seconds.map(number));
        json!({ "index": index, "name": clip.name, "activity": clip.activity, "weight": weight, "fps": fps, "frames": clip.frames, "seconds": seconds, "loop": clip.looping, "events": events })
    };
    let mut json = json!({ "format": file.format, "sequences": file.sequences, "events": file.events });
    for &(name, count) in &file.counts {
        json[name] = json!(count);
    }
    json["clips"] = file.clips.iter().enumerate().map(clip_json).collect();
    json["bone_names"] = json!(file.bones);
    json["attachment_names"] = json!(file.attachments);
    json["body_group_choices"] =
        file.body_groups.iter().map(|(name, count)| (name.clone(), json!(count))).collect();

    let mut lines = vec![format!(
        "{}: {}, {} sequences, {} events",
        path.display(),
        file.format,
        file.sequences,
        file.events
    )];
    let width = file.clips.iter().map(|clip| clip.name.chars().count()).max().unwrap_or(0).min(40);
    for clip in &file.clips {
        let length = clip.seconds.map_or("?".to_owned(), |seconds| format!("{seconds:.2}"));
        let events: Vec<String> =
            clip.events.iter().map(|event| format!("{} at frame {}", event.name, event.frame)).collect();
        let (activity, looping) =
            (clip.activity.as_deref().unwrap_or_default(), if clip.looping { "loops" } else { "" });
        lines.push(
            format!("  {:width$} {length:>6} s {looping:5} {activity:16} {}", clip.name, events.join(", "))
                .trim_end()
                .to_owned(),
        );
    }
    let groups: Vec<String> =
        file.body_groups.iter().map(|(name, count)| format!("{name} ({count})")).collect();
    let lists = [("bones", &file.bones), ("attachments", &file.attachments), ("body groups", &groups)];
    for (label, names) in lists {
        if !names.is_empty() {
            lines.push(format!("{label}: {}", names.join(", ")));
        }
    }
    Ok(Report { lines, json })
}
