//! What a Source brush is made of. The materials' own files are not at hand, so their names decide.

use denizen_core::internal::Material;

use super::Contents;

pub fn contents<'a>(materials: impl Iterator<Item = &'a str>) -> Contents {
    let paths: Vec<String> = materials.map(|path| path.to_ascii_lowercase().replace('\\', "/")).collect();
    let drawn = || paths.iter().filter(|path| !matches!(tool(path), Some("skip" | "nodraw")));
    let all_drawn = |test: fn(&str) -> bool| drawn().next().is_some() && drawn().all(|path| test(path));
    if let Some(contents) = paths.iter().find_map(|path| of_tool(tool(path)?)) {
        contents
    } else if paths.iter().all(|path| tool(path) == Some("skip")) {
        Contents::Empty
    } else if all_drawn(|path| tool(path) == Some("trigger")) {
        Contents::Trigger
    } else if all_drawn(|path| tool(path).is_some_and(|name| name.starts_with("sky"))) {
        // Sky belongs to a face here, so a floor may have it on one side.
        Contents::Of(Material::Sky)
    } else if all_drawn(is_slime) {
        Contents::Of(Material::Hazard)
    } else if all_drawn(is_water) {
        Contents::Of(Material::Water)
    } else if drawn().any(|path| is_see_through(path)) {
        Contents::Grate
    } else {
        Contents::Of(Material::Solid)
    }
}

fn bare_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `clip` for `tools/toolsclip`.
fn tool(path: &str) -> Option<&str> {
    bare_name(path).strip_prefix("tools")
}

/// One face of these decides for the whole brush.
fn of_tool(name: &str) -> Option<Contents> {
    Some(match name {
        "origin" => Contents::Origin,
        "block_los" => Contents::Screen,
        "hint" | "areaportal" | "occluder" | "fog" | "fogvolume" | "blocklight" | "dotted" => Contents::Empty,
        "playerclip" | "grenadeclip" | "droneclip" | "controlclip" => Contents::Empty,
        "npcclip" | "invisible" | "invisibleladder" | "invismetal" | "blockbullets" => {
            Contents::Of(Material::Clip)
        }
        // Later games have one for each sound of footsteps.
        _ if name.starts_with("clip") => Contents::Of(Material::Clip),
        _ => return None,
    })
}

/// The runs of letters in a name.
fn words(path: &str) -> impl Iterator<Item = &str> {
    bare_name(path).split(|letter: char| !letter.is_ascii_alphabetic())
}

fn is_water(path: &str) -> bool {
    let is_dry = |word| matches!(word, "tank" | "tower" | "pipe" | "stain" | "damage" | "wall" | "floor");
    let is_wet = |word| matches!(word, "water" | "cheapwater" | "militiawater" | "aztecwater");
    path.starts_with("liquids/")
        || path.starts_with("water/")
        || words(path).any(is_wet) && !words(path).any(is_dry)
}

fn is_slime(path: &str) -> bool {
    words(path).any(|word| word == "toxicslime") || is_water(path) && path.contains("slime")
}

fn is_see_through(path: &str) -> bool {
    let name = bare_name(path);
    let has_holes = ["grate", "fence", "chainlink"].iter().any(|word| name.contains(word));
    path.starts_with("glass/") || has_holes && !path.contains("wood")
}
