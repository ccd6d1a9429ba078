//! The envelope of our binary files: a signature, a version, a checksum, and then the contents.
//!
//! Contents name their fields and variants, and every later release must read them. So in whatever is stored, a
//! new field needs `#[serde(default)]`, a renamed field or variant `#[serde(alias)]`, and a tuple or an array keeps
//! its length and order. The files in `denizen`'s `tests/formats` hold us to that.

#![expect(missing_docs, reason = "only sibling crates see these")]

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use super::survey::survey;
use crate::error::{Error, ErrorKind, Result};

/// LZ4 cannot do better than this.
const BEST_RATIO: usize = 256;

pub struct Format {
    pub signature: &'static [u8; 12],
    /// The one that is written. Earlier ones are read too.
    pub version: u32,
    /// For messages.
    pub name: &'static str,
}

impl Format {
    /// The bytes that `seal` puts before the contents.
    pub const HEAD: usize = 32;

    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        [&self.signature[..], &self.version.to_le_bytes(), &xxh3_128(body).to_le_bytes(), body].concat()
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let refuse = |message: String| Error::new(ErrorKind::Format, message);
        let Some(rest) = bytes.strip_prefix(self.signature) else {
            return Err(match bytes {
                [] => refuse("the file is empty".to_owned()),
                _ if self.signature.starts_with(bytes) => self.damaged(),
                _ => refuse(format!("not a {}", self.name)),
            });
        };
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged())?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(|| self.damaged())?;
        match u32::from_le_bytes(*version) {
            version if !(1..=self.version).contains(&version) => {
                let newer = if version > self.version { ", from a newer release" } else { "" };
                Err(refuse(format!(
                    "the {} is of format {version}{newer}; this release reads format {}",
                    self.name, self.version
                )))
            }
            _ if u128::from_le_bytes(*checksum) != xxh3_128(body) => Err(self.damaged()),
            _ => Ok(body),
        }
    }

    pub fn damaged(&self) -> Error {
        Error::new(ErrorKind::Format, format!("the {} is cut short or damaged", self.name))
    }

    /// For contents that can be decoded, and that we would never have written.
    pub fn unsound(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Format, format!("the {} does not hold together: {cause}", self.name))
    }

    /// As MessagePack with named fields, compressed with LZ4.
    pub fn pack(contents: &impl Serialize) -> Vec<u8> {
        // Neither the writer nor any of our types can fail.
        lz4_flex::compress_prepend_size(&rmp_serde::to_vec_named(contents).unwrap_or_default())
    }

    pub fn unpack<T: DeserializeOwned>(&self, packed: &[u8]) -> Result<T> {
        self.decode(&self.inflate(packed, &[])?.0)
    }

    /// As `unpack`, but it refuses a NaN anywhere but under a field or a variant that is `excused`.
    pub fn unpack_without_nan<T: DeserializeOwned>(&self, packed: &[u8], excused: &[&str]) -> Result<T> {
        match self.inflate(packed, excused)? {
            (_, Some(place)) => Err(self.unsound(format_args!("`{place}` is not a number"))),
            (bytes, None) => self.decode(&bytes),
        }
    }

    fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let unreadable =
            |error| Error::new(ErrorKind::Format, format!("the {} cannot be read: {error}", self.name));
        rmp_serde::from_slice(bytes).map_err(unreadable)
    }

    /// MessagePack that has been surveyed, and where its first NaN is.
    pub(crate) fn inflate(&self, packed: &[u8], excused: &[&str]) -> Result<(Vec<u8>, Option<String>)> {
        let claimed = packed.first_chunk().map(|size| u32::from_le_bytes(*size) as usize);
        let bytes = claimed
            .filter(|&size| size / BEST_RATIO <= packed.len())
            .and_then(|_| lz4_flex::decompress_size_prepended(packed).ok())
            .ok_or_else(|| self.damaged())?;
        let nan = survey(&bytes, excused).map_err(|_| self.damaged())?;
        Ok((bytes, nan))
    }
}
