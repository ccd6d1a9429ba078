//! Writes files safely, and reads and writes our binary formats.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use denizen_core::internal::Format;
use denizen_core::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

const LARGEST: u64 = 2 << 30;

/// The error for any output that fails.
pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the file: {cause}")).in_file(path.display())
}

/// Whether a path leads to a device or a pipe, which can be written to but not replaced.
pub fn is_device(path: &Path) -> bool {
    // Windows gives no true metadata for its null device, so that is told by its name.
    let is_null = ["NUL", r"\\.\NUL"].iter().any(|name| path.as_os_str().eq_ignore_ascii_case(name));
    (cfg!(windows) && is_null) || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// As `File::create`, but a device is opened as it is, with no attempt to truncate it.
pub fn create_file(path: &Path) -> std::io::Result<File> {
    if is_device(path) { File::options().write(true).open(path) } else { File::create(path) }
}

/// Writes a file in place, or to a device.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    create_file(path).and_then(|mut file| file.write_all(bytes)).map_err(|error| cannot_write(path, error))
}

/// Where a chain of symbolic links ends, whether or not anything is there yet.
pub fn through_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes beside the file and then renames, so that a crash leaves the old one whole. A link is replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        // Made by hand, since the default for a temporary file is that only its owner can read it.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = path.symlink_metadata().ok().filter(|old| old.is_file()) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        // Or a power cut could leave the new name on an empty file.
        file.as_file().sync_all()?;
        let mut written = file.into_temp_path();
        replace(&written, path, folder).map(|()| written.disable_cleanup(true))
    };
    write().map_err(|error| cannot_write(path, error))
}

/// Windows replaces a file that is being read only on NTFS, but anywhere lets it be moved aside.
fn replace(new: &Path, path: &Path, folder: &Path) -> std::io::Result<()> {
    let renamed = std::fs::rename(new, path);
    if renamed.is_ok() || !cfg!(windows) || !path.is_file() {
        return renamed;
    }
    let mut old = tempfile::Builder::new().suffix(".old").tempfile_in(folder)?.into_temp_path();
    std::fs::rename(path, &old)?;
    std::fs::rename(new, path).inspect_err(|_| {
        _ = std::fs::rename(&old, path);
        old.disable_cleanup(true);
    })
}

pub fn read_with<T>(path: &Path, open: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    denizen_import::read_bytes(path, LARGEST)
        .and_then(|bytes| open(&bytes))
        .map_err(|error| error.in_file(path.display()))
}

/// Whether a file begins with a format's signature.
pub fn is_of(format: &Format, path: &Path) -> bool {
    let mut start = [0; 12];
    path.is_file()
        && File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start)).is_ok()
        && start == *format.signature
}

pub fn write(format: &Format, path: &Path, contents: &impl Serialize) -> Result<()> {
    write_atomically(path, &format.seal(&Format::pack(contents)))
}

pub fn read<T: DeserializeOwned>(format: &Format, path: &Path) -> Result<T> {
    read_with(path, |bytes| format.unpack(format.open(bytes)?))
}
