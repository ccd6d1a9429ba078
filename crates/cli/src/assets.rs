//! `denizen assets`.

use denizen::{Asset, Result};
use serde_json::json;

use crate::{Report, arguments, loading};

pub fn assets(source: &arguments::Source) -> Result<Report> {
    let assets = loading::load(source, |builder| builder)?.assets();
    let listed: Vec<(&str, &String)> = assets.iter().filter_map(sorted).collect();
    let json: Vec<_> = listed.iter().map(|(sort, name)| json!({ "type": sort, "name": name })).collect();
    Ok(Report {
        lines: listed.iter().map(|(sort, name)| format!("{sort:7}{name}")).collect(),
        json: json!({ "assets": json }),
    })
}

fn sorted(asset: &Asset) -> Option<(&'static str, &String)> {
    match asset {
        Asset::Model(name) => Some(("model", name)),
        Asset::Sound(name) => Some(("sound", name)),
        Asset::Sprite(name) => Some(("sprite", name)),
        Asset::Decal(name) => Some(("decal", name)),
        _ => None,
    }
}
