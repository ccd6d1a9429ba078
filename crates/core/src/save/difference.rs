//! Names what differs between two saves.

use rmpv::Value;

use super::file::SAVE;
use crate::error::Result;
use crate::value::Id;

/// No more than this many are named.
const MOST: usize = 20;
/// The lists that are by slot, and what each is called in a field's name.
const BY_SLOT: [(&str, &str); 5] = [
    ("roster.beings", ""),
    ("minds", "mind"),
    ("due", "next think"),
    ("crowd.agents", "body"),
    ("animators", "animation"),
];

/// One field on which two worlds disagree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Whose it is, if it is an NPC's or an actor's.
    pub id: Option<Id>,
    /// Their name or kind, or the entity whose it is. Empty for the world's own.
    pub entity: String,
    /// Such as `health` or `mind.variables.spikes`.
    pub field: String,
    /// Its value in the first world, and in the second.
    pub values: [String; 2],
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whose = match (self.id, &*self.entity) {
            (Some(id), entity) => format!("{entity} #{id}"),
            (None, "") => "the world".to_owned(),
            (None, entity) => entity.to_owned(),
        };
        write!(f, "{whose}: {} is {} and not {}", self.field, self.values[1], self.values[0])
    }
}

/// The first of the fields of their states that differ.
pub fn differences(saves: [&[u8]; 2]) -> Result<Vec<Difference>> {
    let read = |save: &[u8]| {
        rmpv::decode::read_value(&mut &SAVE.inflate(SAVE.open(save)?, &[])?.0[..]).map_err(|_| SAVE.damaged())
    };
    let (first, second, mut found) = (read(saves[0])?, read(saves[1])?, Vec::new());
    compare(&first["state"], &second["state"], &mut Vec::new(), &mut found);
    Ok(found.into_iter().map(|(path, values)| name(&first, &path, values)).collect())
}

fn compare(
    first: &Value,
    second: &Value,
    path: &mut Vec<String>,
    found: &mut Vec<(Vec<String>, [String; 2])>,
) {
    let mut within = |step: String, first: &Value, second: &Value| {
        path.push(step);
        compare(first, second, path, found);
        path.pop();
    };
    let is_flat = |items: &[Value]| items.len() <= 3 && items.iter().all(Value::is_number);
    match (first, second) {
        (Value::Map(ours), Value::Map(theirs))
            if ours.iter().map(|entry| &entry.0).eq(theirs.iter().map(|entry| &entry.0))
                && ours.len() > 1 =>
        {
            for ((key, ours), (_, theirs)) in ours.iter().zip(theirs) {
                within(key.as_str().map_or_else(|| key.to_string(), str::to_owned), ours, theirs);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() && !is_flat(ours) => {
            for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                within(index.to_string(), ours, theirs);
            }
        }
        _ if first != second && found.len() < MOST => {
            found.push((path.clone(), [first, second].map(spelled)))
        }
        _ => {}
    }
}

fn spelled(value: &Value) -> String {
    const LONGEST: usize = 80;
    let text = match value {
        // A variant with one field, such as a variable's number.
        Value::Map(entries) if entries.len() == 1 => entries[0].1.to_string(),
        Value::Array(items) if items.len() > 3 => format!("a list of {}", items.len()),
        _ => value.to_string(),
    };
    if text.chars().count() > LONGEST {
        text.chars().take(LONGEST).chain("...".chars()).collect()
    } else {
        text
    }
}

fn name(save: &Value, path: &[String], values: [String; 2]) -> Difference {
    let joined = path.join(".");
    let within = |list: &str| {
        let rest = joined.strip_prefix(list)?.strip_prefix('.')?;
        let (index, field) = rest.split_once('.').unwrap_or((rest, ""));
        Some((index.parse::<usize>().ok()?, field))
    };
    if let Some((index, field)) = within("circuit.instances") {
        let entity = save["legend"]["entities"][index]["identity"].as_str().unwrap_or_default().to_owned();
        return Difference { id: None, entity, field: field.to_owned(), values };
    }
    let Some(((slot, field), part)) = BY_SLOT.iter().find_map(|(list, part)| Some((within(list)?, *part)))
    else {
        return Difference { id: None, entity: String::new(), field: joined, values };
    };
    let being = &save["state"]["roster"]["beings"][slot];
    let kind = save["legend"]["kinds"]
        .as_map()
        .and_then(|kinds| kinds.iter().find(|kind| kind.0 == being["species"]))
        .map(|kind| &kind.1);
    let variable = field
        .strip_prefix("variables.")
        .and_then(|index| kind?["variables"][index.parse::<usize>().ok()?].as_str());
    let field = variable.map_or_else(|| field.to_owned(), |name| format!("variables.{name}"));
    Difference {
        id: being["id"].as_u64().map(Id::from_number),
        entity: being["name"]
            .as_str()
            .or(kind.and_then(|kind| kind["name"].as_str()))
            .unwrap_or("actor")
            .to_owned(),
        field: [part, &field].join(".").trim_matches('.').to_owned(),
        values,
    }
}
