//! Valve's `.vpk` archives, versions 1 and 2. Only the files of models and scenes are listed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use denizen_core::{Error, ErrorKind, Result};

use crate::bytes::Record;
use crate::mount::{Mounted, Whereabouts};
use crate::report::excerpt;
use crate::{Scope, descend, extension, file, malformed, too_many};

const SIGNATURE: [u8; 4] = 0x55AA_1234_u32.to_le_bytes();
const MAX_LISTING_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 200_000;
/// Windows' limit, under which the games were made.
const LONGEST_NAME: usize = 260;
const ENTRY_BYTES: usize = 18;
/// The number of the part that is the listing's own file.
const OWN_PART: u16 = 0x7FFF;

#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    /// By path in lower case, with forward slashes.
    entries: BTreeMap<String, Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    start: u64,
    length: usize,
}

impl Span {
    fn require_within(self, length: u64) -> Result<()> {
        let end = self.start + self.length as u64;
        if end > length {
            return Err(malformed(format!(
                "the archive is cut short: it has {length} bytes, and needs {end}"
            )));
        }
        Ok(())
    }
}

/// A file's first bytes may lie in the listing, and the rest in a numbered part.
#[derive(Debug)]
struct Entry {
    head: Span,
    part: u16,
    rest: Span,
}

/// The archive that a path leads into, and the name inside it.
pub fn split(path: &Path) -> Option<(&Path, String)> {
    let archive = path.ancestors().skip(1).find(|start| extension(start) == "vpk" && start.names_a_file())?;
    Some((archive, path.strip_prefix(archive).ok()?.to_string_lossy().into_owned()))
}

/// A folder's archives and their parts, in order of name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let names = folder.names_within().unwrap_or_default();
    let mut files: Vec<_> =
        names.iter().map(|name| folder.join(name)).filter(|path| extension(path) == "vpk").collect();
    files.sort();
    files
}

/// `pak_007.vpk` holds only data, which `pak_dir.vpk` lists.
pub fn is_part(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('_').is_some_and(|(_, end)| end.len() == 3 && end.parse::<u16>().is_ok())
}

impl Archive {
    pub fn open(path: &Path, scope: &Scope) -> Result<Self> {
        let entries = scope.admit(path).and_then(|()| list(path));
        Ok(Self { path: path.to_owned(), entries: entries.map_err(|error| error.in_file(path.display()))? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A path that leads into the archive.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.entries.get_key_value(&key(name)).map(|(key, _)| self.path.join(key))
    }

    pub fn read(&self, name: &str, scope: &Scope, limit: u64) -> Result<Vec<u8>> {
        let entry = self.entries.get(&key(name));
        let entry = entry.ok_or_else(|| Error::new(ErrorKind::Io, "no such model in the archive"))?;
        if entry.head.length as u64 + entry.rest.length as u64 > limit {
            return Err(file::too_large(limit));
        }
        let mut bytes = read_span(&self.path, entry.head)?;
        if entry.rest.length > 0 {
            let part = self.part(entry.part)?;
            scope.admit(&part)?;
            bytes.extend(read_span(&part, entry.rest).map_err(|error| error.in_file(part.display()))?);
        }
        Ok(bytes)
    }

    fn part(&self, number: u16) -> Result<PathBuf> {
        if number == OWN_PART {
            return Ok(self.path.clone());
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = format!("{}_{number:03}.vpk", stem.strip_suffix("_dir").unwrap_or(&stem));
        descend(self.path.parent().unwrap_or(&self.path), &name).ok_or_else(|| {
            Error::new(ErrorKind::Io, format!("it is in `{}`, which is missing", excerpt(&name)))
        })
    }
}

fn key(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/").to_lowercase()
}

fn read_span(path: &Path, span: Span) -> Result<Vec<u8>> {
    if let Some(mounted) = Mounted::of(path) {
        let whole = mounted.read_and_keep().map_err(file::unreadable)?;
        span.require_within(whole.len() as u64)?;
        return Ok(whole[span.start as usize..][..span.length].to_vec());
    }
    span.require_within(file::require_regular(path)?)?;
    let mut opened = File::open(path).map_err(file::unreadable)?;
    let mut bytes = vec![0; span.length];
    opened.seek(SeekFrom::Start(span.start)).map_err(file::unreadable)?;
    opened.read_exact(&mut bytes).map_err(file::unreadable)?;
    Ok(bytes)
}

fn find_listing(path: &Path) -> Result<Span> {
    let bytes = read_span(path, Span { start: 0, length: 12 })?;
    let header = Record::new(&bytes);
    if header.bytes(0)? != SIGNATURE {
        return Err(malformed("not a .vpk archive: it lacks the signature"));
    }
    let start = match header.int(4)? {
        1 => 12,
        2 => 28,
        version => {
            return Err(malformed(format!("this is version {version} of .vpk; only 1 and 2 are read")));
        }
    };
    let length = header.size(8)?;
    if length > MAX_LISTING_BYTES {
        return Err(too_many(MAX_LISTING_BYTES >> 20, "MiB in the archive's listing"));
    }
    Ok(Span { start, length })
}

/// The listing is a tree of endings, folders and names. An empty text closes each level.
fn list(path: &Path) -> Result<BTreeMap<String, Entry>> {
    let span = find_listing(path)?;
    let bytes = read_span(path, span)?;
    let mut listing = Listing { rest: &bytes, end: span.start + span.length as u64 };
    let mut entries = BTreeMap::new();
    while let Some(ending) = listing.text()? {
        let is_wanted =
            [b"mdl", b"ani", b"phy", b"vcd"].iter().any(|wanted| ending.eq_ignore_ascii_case(*wanted));
        while let Some(folder) = listing.text()? {
            while let Some(name) = listing.text()? {
                let entry = listing.entry()?;
                if !is_wanted || folder.len() + name.len() > LONGEST_NAME {
                    continue;
                }
                if entries.len() == MAX_FILES {
                    return Err(too_many(MAX_FILES, "files of models and scenes in the archive"));
                }
                // A space stands for the top folder.
                let whole = [folder.trim_ascii(), b"/", name, b".", ending].concat();
                entries.insert(key(&String::from_utf8_lossy(&whole)), entry);
            }
        }
    }
    Ok(entries)
}

struct Listing<'a> {
    rest: &'a [u8],
    /// Where it ends in its file.
    end: u64,
}

impl<'a> Listing<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest
            .split_off(..length)
            .ok_or_else(|| malformed("the archive is damaged: its listing is cut short"))
    }

    fn text(&mut self) -> Result<Option<&'a [u8]>> {
        let length = self.rest.iter().take_while(|&&byte| byte != 0).count();
        let text = &self.take(length + 1)?[..length];
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    fn entry(&mut self) -> Result<Entry> {
        let record = Record::new(self.take(ENTRY_BYTES)?);
        if record.short(16)? != u16::MAX {
            return Err(malformed("the archive is damaged: an entry of its listing lacks its end mark"));
        }
        let head = Span { start: self.end - self.rest.len() as u64, length: record.short(4)?.into() };
        self.take(head.length)?;
        let part = record.short(6)?;
        let base = if part == OWN_PART { self.end } else { 0 };
        Ok(Entry {
            head,
            part,
            rest: Span { start: base + record.size(8)? as u64, length: record.size(12)? },
        })
    }
}
