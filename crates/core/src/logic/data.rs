//! What entities do, as plain data that is free of any editor's dialect.

#![expect(missing_docs, reason = "only sibling crates see these")]

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Logic {
    /// Its inputs go to the host.
    #[default]
    Unsimulated,
}
