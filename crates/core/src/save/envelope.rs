//! The envelope of our binary files: a signature, a version, a checksum, and then the contents.

#![expect(missing_docs, reason = "only sibling crates see these")]

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::{Error, ErrorKind, Result};

/// LZ4 cannot do better than this.
const BEST_RATIO: usize = 256;

pub struct Format {
    pub signature: &'static [u8; 12],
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
            version if version != self.version => {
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

    /// As MessagePack with named fields, compressed with LZ4.
    pub fn pack(contents: &impl Serialize) -> Vec<u8> {
        // Neither the writer nor any of our types can fail.
        lz4_flex::compress_prepend_size(&rmp_serde::to_vec_named(contents).unwrap_or_default())
    }

    pub fn unpack<T: DeserializeOwned>(&self, packed: &[u8]) -> Result<T> {
        let unreadable =
            |error| Error::new(ErrorKind::Format, format!("the {} cannot be read: {error}", self.name));
        rmp_serde::from_slice(&self.inflate(packed)?).map_err(unreadable)
    }

    pub(crate) fn inflate(&self, packed: &[u8]) -> Result<Vec<u8>> {
        let claimed = packed.first_chunk().map(|size| u32::from_le_bytes(*size) as usize);
        claimed
            .filter(|&size| size / BEST_RATIO <= packed.len())
            .and_then(|_| lz4_flex::decompress_size_prepended(packed).ok())
            .ok_or_else(|| self.damaged())
    }
}
