//! What a game server and a gateway say to each other: JSON, in the level file's own units and axes.
//!
//! Its calls, its events, its schema and its reference all come from the tables of inputs and events.

mod events;
mod reference;
mod rows;
mod schema;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use denizen_calls::invalid;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::zone::Refusal;
use events::check_sort;
pub use events::write_events;
pub use reference::reference;
pub use rows::{LEFT_OUT, Route, Row, row, rows};
pub use schema::schema;
pub use values::{Request, read_call, write_answer};

/// It changes only when a client that follows an earlier one would break. A gateway then speaks both.
pub const VERSION: u32 = 1;

/// In bytes.
pub const LARGEST_MESSAGE: usize = 4 << 20;
pub const MOST_CALLS: usize = 10_000;
pub const LONGEST_NAME: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Hello(Hello),
    Batch(Batch),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hello {
    pub version: u32,
    #[serde(default)]
    pub client: String,
    /// `None` for all sorts.
    pub events: Option<BTreeSet<String>>,
    /// By stream, the position that it has had all events up to.
    pub resume: Option<BTreeMap<String, u64>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    #[serde(default)]
    pub id: Value,
    pub instance: Option<String>,
    pub calls: Vec<Map<String, Value>>,
}

impl Message {
    /// A refusal comes with any `id` that the JSON had.
    pub fn read(bytes: &[u8]) -> Result<Self, (Value, Refusal)> {
        serde_json::from_slice(bytes).map_err(|cause| {
            let id = serde_json::from_slice::<Value>(bytes).ok().and_then(|json| json.get("id").cloned());
            (id.unwrap_or_default(), Refusal::new("invalid", format!("not a message: {cause}")))
        })
    }
}

impl Hello {
    pub fn check(&self) -> denizen::Result<()> {
        if self.version != VERSION {
            return Err(invalid(format!("this server speaks version {VERSION}, not {}", self.version)));
        }
        if self.client.len() > LONGEST_NAME {
            return Err(invalid(format!("a client's name may have {LONGEST_NAME} bytes")));
        }
        self.events.iter().flatten().try_for_each(|sort| check_sort(sort))
    }
}
