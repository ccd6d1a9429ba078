//! Spawn entries and pools that are placed in a level. Each entity is read as a table of one row.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_core::internal::{EntityData, LevelInternals, SpawnRules, SpawnSource, did_you_mean, is_slip};
use denizen_core::{Error, Result, SpawnEntry, SpawnPool};

use super::cells::{Decimals, invalid};
use super::columns::{Columns, entry_fields, fold, is_known};
use super::rows::{Pools, Row};
use crate::at_any_line;
use crate::report::excerpt;

/// Followed by `_` and a kind's name, it needs no key `kind`.
pub const SPAWN_CLASS: &str = "denizen_spawn";
pub const POOL_CLASS: &str = "denizen_pool";

const POOL_KEYS: [&str; 7] = ["cap", "parent", "weight", "group", "active", "chance", "game_event"];
/// The fields that come from where an entity stands.
const PLACED_FIELDS: [&str; 5] = ["position", "x", "y", "z", "facing"];
/// Keys that mean something else on a spawn, besides those that are also columns' names.
const EDITORS_KEYS: [&str; 5] = ["targetname", "target", "angles", "spawnflags", "hammerid"];

/// A name of this many letters is near many a variable's.
const SHORT: usize = 4;
const MAX_STOPS: usize = 4096;

/// The level's `denizen_spawn` and `denizen_pool` entities.
#[derive(Debug)]
pub struct PlacedSpawns;

type Cells = Vec<(String, String)>;

pub fn is_placed(class: &str) -> bool {
    class == POOL_CLASS || class == SPAWN_CLASS || kind_in(class).is_some()
}

fn kind_in(class: &str) -> Option<&str> {
    class.strip_prefix(SPAWN_CLASS)?.strip_prefix('_')
}

fn fields_of(class: &str) -> Vec<&'static str> {
    match class {
        POOL_CLASS => POOL_KEYS.into(),
        _ => entry_fields().filter(|field| !PLACED_FIELDS.contains(field)).collect(),
    }
}

/// The key that gives a spawn's variable its first value.
pub fn variable_key(name: &str) -> String {
    let is_taken = is_known(name) || EDITORS_KEYS.contains(&fold(name).as_str());
    if is_taken { format!("var_{name}") } else { name.to_owned() }
}

/// Other keys are the editor's or the host's, so only those that are nearly a field's name are doubted.
pub fn misspelt_keys<'a>(class: &str, keys: &'a Cells) -> impl Iterator<Item = String> + use<'a> {
    let fields = fields_of(class);
    keys.iter().filter_map(move |(key, _)| {
        let is_right = fields.iter().any(|field| field.eq_ignore_ascii_case(key))
            || ["var_", "stat_"].iter().any(|prefix| key.to_lowercase().starts_with(prefix));
        let doubt =
            did_you_mean("field", &excerpt(key), fields.iter().copied().filter(|field| field.len() > SHORT));
        (!is_right && doubt.message().ends_with('?')).then(|| doubt.to_string())
    })
}

impl SpawnSource for PlacedSpawns {
    fn read(&self, rules: SpawnRules<'_>) -> Result<(Vec<SpawnEntry>, Vec<SpawnPool>)> {
        let level = rules.level().data();
        let file: Arc<str> = level.file.as_str().into();
        // Reversed, so that the first of a name wins.
        let corners = level.entities.iter().rev().filter(|entity| entity.class == "path_corner");
        let corners = corners.map(|corner| (corner.name.to_lowercase(), corner)).collect();
        let (mut entries, mut pools) = (Vec::new(), Pools::default());
        for entity in level.entities.iter().filter(|entity| is_placed(&entity.class)) {
            let label = format!("{} at {}", excerpt(&entity.class), position(entity, rules));
            let mut read = || {
                let blame = |error: Error| Error::new(error.kind(), format!("{label}: {}", error.message()));
                let (header, cells): (Vec<String>, Vec<String>) =
                    cells_of(entity, &corners, rules).map_err(blame)?.into_iter().unzip();
                let columns = Columns::labelled(&header, rules, |number, _| {
                    format!("{label}, key `{}`", excerpt(&header[number - 1]))
                })?;
                let cells: Vec<&str> = cells.iter().map(|cell| cell.trim()).collect();
                let row = Row::new(&file, entity.line.unwrap_or(0), &cells, &columns, Decimals::POINTS)?;
                if !columns.is_of_pools {
                    entries.push(row.entry(rules)?);
                }
                pools.take_from(&row)
            };
            read().map_err(|error| at_any_line(error.in_file(&file), entity.line))?;
        }
        Ok((entries, pools.finish()))
    }
}

/// To a thousandth of a unit, which undoes the rounding of the way into metres and back.
fn position(entity: &EntityData, rules: SpawnRules<'_>) -> String {
    let parts = rules.frame().to_editor(entity.position);
    let [x, y, z] = parts.map(|part| (f64::from(part) * 1e3).round() / 1e3 + 0.0);
    format!("{x} {y} {z}")
}

fn cells_of(
    entity: &EntityData,
    corners: &BTreeMap<String, &EntityData>,
    rules: SpawnRules<'_>,
) -> Result<Cells> {
    let key = |name: &str| entity.key(name).map(str::trim).filter(|text| !text.is_empty());
    let fields =
        fields_of(&entity.class).into_iter().filter_map(|field| Some((field, key(field)?.to_owned())));
    let mut cells: BTreeMap<String, String> = fields.map(|(field, text)| (field.to_owned(), text)).collect();
    if entity.class == POOL_CLASS {
        cells.insert("pool".to_owned(), entity.name.clone());
        return Ok(cells.into_iter().collect());
    }
    let kind = kind_in(&entity.class).or(key("kind")).unwrap_or_default();
    cells.insert("kind".to_owned(), kind.to_owned());
    cells.insert("position".to_owned(), position(entity, rules));
    cells.insert("facing".to_owned(), entity.yaw.to_string());
    cells.entry("name".to_owned()).or_insert_with(|| entity.name.clone());
    if let Some(first) = key("target")
        && cells.insert("waypoints".to_owned(), route(first, corners, rules)?).is_some()
    {
        return Err(invalid("it has both `target` and `waypoints`"));
    }
    let variables: Vec<String> = rules
        .variables_of(kind)
        .into_iter()
        .flatten()
        .map(|(name, _)| variable_key(name).to_lowercase())
        .collect();
    for name in entity.keys.iter().map(|(name, _)| name.to_lowercase()) {
        let is_wanted = variables.contains(&name) || name.starts_with("var_") || name.starts_with("stat_");
        let Some(text) = key(&name) else { continue };
        if is_wanted {
            cells.insert(name, text.to_owned());
        } else {
            refuse_slip(&name, &variables)?;
        }
    }
    Ok(cells.into_iter().collect())
}

/// The slips that `misspelt_keys` leaves, since only the kind's variables tell them from sound keys.
fn refuse_slip(key: &str, variables: &[String]) -> Result<()> {
    let short_fields = fields_of(SPAWN_CLASS).into_iter().filter(|field| field.len() <= SHORT);
    let near: Vec<&str> = short_fields.chain(variables.iter().map(String::as_str)).collect();
    let is_anothers = key.starts_with('_') || is_known(key) || EDITORS_KEYS.contains(&key);
    if is_anothers || !is_slip(key, near.iter().copied()) {
        return Ok(());
    }
    let doubt = did_you_mean("key", key, near);
    Err(Error::new(doubt.kind(), format!("{doubt} A key for the host may begin with `_`")))
}

/// A chain of `path_corner`s, as a cell of waypoints.
fn route(first: &str, corners: &BTreeMap<String, &EntityData>, rules: SpawnRules<'_>) -> Result<String> {
    let (mut stops, mut seen, mut next) = (Vec::new(), BTreeSet::new(), Some(first));
    while let Some(name) =
        next.map(|name| name.trim().to_lowercase()).filter(|name| seen.insert(name.clone()))
    {
        let unknown =
            || did_you_mean("path_corner called", &excerpt(&name), corners.keys().map(String::as_str));
        let corner = corners.get(&name).ok_or_else(unknown)?;
        if stops.len() == MAX_STOPS {
            return Err(crate::too_many(MAX_STOPS, "path corners on its route"));
        }
        let pause = corner.key("wait").and_then(|wait| wait.trim().parse::<f32>().ok()).unwrap_or(0.0);
        stops.push(format!("{} {}", position(corner, rules), pause.max(0.0)));
        next = corner.key("target");
    }
    Ok(stops.join("|"))
}
