//! Data on its way to another world, in which the same people have other ids.

#![expect(missing_docs, reason = "only sibling crates see these")]

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};
use crate::value::{Id, LISTED_IDS};

/// Each id within the bytes is an index into `ids`, which whoever carries it translates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    pub bytes: Vec<u8>,
    pub ids: Vec<Id>,
}

impl Parcel {
    pub(crate) fn of(contents: &impl Serialize) -> Self {
        LISTED_IDS.set(Some(Vec::new()));
        // Neither the writer nor any of our types can fail.
        let bytes = rmp_serde::to_vec_named(contents).unwrap_or_default();
        Self { bytes, ids: LISTED_IDS.take().unwrap_or_default() }
    }

    pub(crate) fn open<T: DeserializeOwned>(self) -> Result<T> {
        LISTED_IDS.set(Some(self.ids));
        let contents = rmp_serde::from_slice(&self.bytes);
        LISTED_IDS.set(None);
        contents.map_err(|error| {
            Error::new(ErrorKind::Format, format!("a zone's letter cannot be read: {error}"))
        })
    }
}
