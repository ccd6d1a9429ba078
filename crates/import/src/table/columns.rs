//! What a table's headers mean.

use std::collections::BTreeMap;

use denizen_core::internal::{ColumnLabels, SpawnRules, did_you_mean};
use denizen_core::{Error, Result};

use crate::malformed;

/// Each field of an entry, with the other headers that it goes by.
const ENTRY_FIELDS: &[(&str, &[&str])] = &[
    ("kind", &["classname", "npc"]),
    ("object", &[]),
    ("position", &["at", "origin"]),
    ("x", &["position_x", "pos_x"]),
    ("y", &["position_y", "pos_y"]),
    ("z", &["position_z", "pos_z"]),
    ("facing", &["yaw", "angle"]),
    ("name", &[]),
    ("key", &["id", "guid"]),
    ("level", &[]),
    ("health", &[]),
    ("faction", &[]),
    ("phases", &["phase_mask"]),
    ("squad", &[]),
    ("groupname", &[]),
    ("wander", &["wander_distance"]),
    ("waypoints", &[]),
    ("default_state", &[]),
    ("on_spawn", &["hook"]),
    ("lifetime", &[]),
    ("respawn", &[]),
    ("respawn_min", &["min_respawn"]),
    ("respawn_max", &["max_respawn"]),
    ("weight", &[]),
    ("spawn_chance", &[]),
    ("autospawn", &[]),
    ("game_event", &[]),
    ("attackable", &[]),
    ("unseen", &[]),
    ("formation_leader", &[]),
    ("formation_distance", &[]),
    ("formation_angle", &[]),
    ("formation_follows", &[]),
    ("formation_assists", &[]),
    ("formation_evades", &[]),
    ("linked_to", &["boss"]),
    ("pool", &[]),
    ("pool_cap", &[]),
    ("pool_parent", &[]),
    ("pool_weight", &[]),
    ("pool_group", &[]),
    ("pool_active", &[]),
    ("pool_chance", &[]),
    ("pool_game_event", &[]),
];
/// Headers that mean a field unless a kind has a variable of that name, as it well may.
const ALIASES: [(&str, &str); 4] = [
    ("chance", "spawn_chance"),
    ("event", "game_event"),
    ("during", "game_event"),
    ("leader", "formation_leader"),
];

/// A table of pools needs no prefix.
const POOL_FIELDS: &[(&str, &[&str])] = &[
    ("pool", &["name"]),
    ("pool_cap", &["cap"]),
    ("pool_parent", &["parent"]),
    ("pool_weight", &["weight"]),
    ("pool_group", &["group"]),
    ("pool_active", &["active"]),
    ("pool_chance", &["chance", "spawn_chance"]),
    ("pool_game_event", &["game_event"]),
];
const NUMERIC: &[&str] = &[
    "x",
    "y",
    "z",
    "facing",
    "health",
    "wander",
    "lifetime",
    "respawn",
    "respawn_min",
    "respawn_max",
    "weight",
    "pool_weight",
    "spawn_chance",
    "pool_chance",
    "formation_distance",
    "formation_angle",
];
const REMARKS: &[&str] = &["comment", "comments", "note", "notes", "remark", "remarks", "description"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Field(&'static str),
    Stat(String),
    /// With its name [folded](fold).
    Variable(String),
    Remark,
    /// It has no header, so it must be empty.
    Nameless,
}

impl Role {
    /// Whether its cells tell how the table writes decimals.
    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Field(field) => NUMERIC.contains(field),
            _ => matches!(self, Self::Stat(_) | Self::Variable(_)),
        }
    }
}

pub struct Column {
    pub role: Role,
    /// Such as ``column 3 (`x`)``.
    label: String,
}

impl Column {
    pub fn blame(&self, error: Error) -> Error {
        Error::new(error.kind(), format!("{}: {}", self.label, error.message()))
    }
}

pub struct Columns {
    pub all: Vec<Column>,
    pub is_of_pools: bool,
    pub labels: ColumnLabels,
    places: BTreeMap<&'static str, usize>,
}

impl Columns {
    pub fn new(header: &[String], rules: SpawnRules<'_>) -> Result<Self> {
        Self::labelled(header, rules, |number, title| match title {
            "" => format!("column {number}"),
            _ => format!("column {number} (`{title}`)"),
        })
    }

    /// `label` gives what messages call a column, from its number and its header.
    pub fn labelled(
        header: &[String],
        rules: SpawnRules<'_>,
        label: impl Fn(usize, &str) -> String,
    ) -> Result<Self> {
        let mut fields = header.iter().filter_map(|title| field(ENTRY_FIELDS, title));
        let is_of_pools = !fields.any(|field| ["kind", "object", "position", "x"].contains(&field));
        let (mut all, mut seen) = (Vec::new(), BTreeMap::new());
        for (title, number) in header.iter().zip(1usize..) {
            let mut column = Column { role: Role::Nameless, label: label(number, title) };
            column.role = role(title, is_of_pools, rules).map_err(|error| column.blame(error))?;
            if !matches!(column.role, Role::Remark | Role::Nameless)
                && let Some(first) = seen.insert(column.role.clone(), number)
            {
                return Err(column.blame(malformed(format!("it means the same as {}", label(first, "")))));
            }
            all.push(column);
        }
        let place =
            |(role, number)| if let Role::Field(field) = role { Some((field, number - 1)) } else { None };
        let places: BTreeMap<_, _> = seen.into_iter().filter_map(place).collect();
        let mut labels: BTreeMap<_, _> =
            places.iter().map(|(&field, &at)| (field, all[at].label.clone())).collect();
        if let Some(label) = labels.get("respawn").cloned() {
            labels.entry("respawn_min").or_insert(label.clone());
            labels.entry("respawn_max").or_insert(label);
        }
        let columns = Self { all, is_of_pools, labels: labels.into(), places };
        match columns.missing() {
            Some(missing) => Err(malformed(format!("the table has no column {missing}"))),
            None => Ok(columns),
        }
    }

    fn missing(&self) -> Option<&'static str> {
        let has = |field| self.places.contains_key(field);
        if self.is_of_pools {
            (!has("pool")).then_some("`kind`, for entries, or `pool`, for pools")
        } else if !has("kind") && !has("object") {
            Some("`kind`")
        } else {
            let axes = [("x", "`x`"), ("y", "`y`"), ("z", "`z`")];
            axes.into_iter().find(|(axis, _)| !has("position") && !has(axis)).map(|axis| axis.1)
        }
    }

    pub fn place(&self, field: &str) -> Option<usize> {
        self.places.get(field).copied()
    }
}

/// So that `Respawn Min`, `respawnMin` and `RESPAWN_MIN` are one name.
pub fn fold(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The first name of each field of an entry.
pub fn entry_fields() -> impl Iterator<Item = &'static str> {
    ENTRY_FIELDS.iter().map(|field| field.0)
}

/// The field of an entry that a header means.
pub fn entry_field(title: &str) -> Option<&'static str> {
    field(ENTRY_FIELDS, title)
}

pub fn names_entries(title: &str) -> bool {
    matches!(entry_field(title), Some("kind" | "object"))
}

pub fn is_remark(title: &str) -> bool {
    title.starts_with('#') || REMARKS.contains(&fold(title).as_str())
}

pub fn is_known(title: &str) -> bool {
    let is_field = entry_field(title).or_else(|| field(POOL_FIELDS, title)).is_some();
    !title.starts_with('#') && (is_field || fold(title) == "spot")
}

fn field(fields: &[(&'static str, &[&str])], title: &str) -> Option<&'static str> {
    let title = fold(title);
    let is_title = |name: &str| name.bytes().filter(|&byte| byte != b'_').eq(title.bytes());
    fields
        .iter()
        .find(|(name, others)| is_title(name) || others.iter().any(|other| is_title(other)))
        .map(|field| field.0)
}

fn role(title: &str, is_of_pools: bool, rules: SpawnRules<'_>) -> Result<Role> {
    let fields = if is_of_pools { POOL_FIELDS } else { ENTRY_FIELDS };
    let variables = || rules.variables().filter(|_| !is_of_pools);
    let variable = |name: &str| {
        let name = fold(name);
        variables().any(|known| fold(known) == name).then_some(Role::Variable(name))
    };
    let lower = title.to_lowercase();
    let words: Vec<&str> = lower.split([' ', '_', '.', ':', '-']).filter(|word| !word.is_empty()).collect();
    let by_prefix = || match &words[..] {
        ["stat" | "stats", name @ ..] if !name.is_empty() && !is_of_pools => Some(Role::Stat(name.join("_"))),
        ["var" | "vars", name @ ..] => variable(&name.concat()),
        [word] if REMARKS.contains(word) => Some(Role::Remark),
        _ => None,
    };
    let role = match title.chars().next() {
        None => Some(Role::Nameless),
        Some('#') => Some(Role::Remark),
        _ => {
            let by_alias = || ALIASES.iter().find(|(alias, _)| !is_of_pools && fold(alias) == fold(title));
            let known = field(fields, title).map(Role::Field).or_else(|| variable(title));
            known.or_else(by_prefix).or_else(|| by_alias().map(|&(_, field)| Role::Field(field)))
        }
    };
    role.ok_or_else(|| {
        let names = fields.iter().flat_map(|(name, others)| others.iter().chain([name])).copied();
        let sort =
            if is_of_pools { "column of a table of pools called" } else { "column or variable called" };
        did_you_mean(sort, &words.join("_"), names.chain(variables()))
    })
}
