//! The envelope of our binary files: a signature, a version, a checksum, and then the contents.

use std::io::Write;
use std::path::Path;

use denizen_core::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

const LARGEST: u64 = 2 << 30;

pub struct Format {
    pub signature: &'static [u8; 12],
    pub version: u32,
    /// For messages.
    pub name: &'static str,
}

impl Format {
    /// Writes beside the file and then renames, so that a crash leaves the old one whole.
    pub fn write(&self, path: &Path, contents: &impl Serialize) -> Result<()> {
        let failed = |cause: &dyn std::fmt::Display| {
            Error::new(ErrorKind::Io, format!("cannot write the file: {cause}")).in_file(path.display())
        };
        let body = postcard::to_stdvec(contents).map_err(|error| failed(&error))?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let write = || {
            // Made by hand, since the default for a temporary file is that only its owner can read it.
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            let parts =
                [&self.signature[..], &self.version.to_le_bytes(), &xxh3_128(&body).to_le_bytes(), &body];
            parts.iter().try_for_each(|part| file.write_all(part))?;
            file.persist(path).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| failed(&error))
    }

    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T> {
        denizen_import::read_bytes(path, LARGEST)
            .and_then(|bytes| self.open(&bytes))
            .map_err(|error| error.in_file(path.display()))
    }

    fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let refuse = |message: String| Error::new(ErrorKind::Format, message);
        let damaged = || refuse(format!("the {} is cut short or damaged", self.name));
        let Some(rest) = bytes.strip_prefix(self.signature) else {
            return Err(match bytes {
                [] => refuse("the file is empty".to_owned()),
                _ if self.signature.starts_with(bytes) => damaged(),
                _ => refuse(format!("not a {}", self.name)),
            });
        };
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        match u32::from_le_bytes(*version) {
            version if version != self.version => Err(refuse(format!(
                "the {} is of format {version}; this release reads format {}",
                self.name, self.version
            ))),
            _ if u128::from_le_bytes(*checksum) != xxh3_128(body) => Err(damaged()),
            _ => postcard::from_bytes(body).map_err(|_| damaged()),
        }
    }
}
