//! `denizen info`.

use denizen::{LevelInfo, Result};
use serde_json::json;

use crate::{Report, arguments, terminal};

pub fn info(arguments: &arguments::Info) -> Result<Report> {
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
    counts.iter().for_each(|(name, count)| json[name] = json!(count));
    json["npc_classes"] =
        info.npc_classes.iter().map(|(class, count)| (class.clone(), json!(count))).collect();
    let mut lines = vec![format!("{}: {}", arguments.file.display(), info.format)];
    for (name, count) in
        counts.into_iter().filter(|&(name, count)| count > 0 || ["entities", "npcs"].contains(&name))
    {
        lines.push(format!(
            "{count:>8}  {}",
            if name == "npcs" { "NPCs".to_owned() } else { name.replace('_', " ") }
        ));
        lines.extend(
            info.npc_classes
                .iter()
                .filter(|_| name == "npcs")
                .map(|(class, count)| format!("{count:>14}  {class}")),
        );
    }
    Ok(Report { lines, json })
}
