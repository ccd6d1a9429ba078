//! A folder that one process has to itself.
//!
//! A log is a file of frames: a record's length in four bytes, those again inverted, its checksum in eight, and the record.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use denizen::{Error, ErrorKind, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::{Log, Store, Stored};
use crate::blocking;
use crate::ids::ZoneId;

const HEAD: usize = 16;

pub struct Folder {
    path: PathBuf,
    /// Of the realm's file.
    revision: tokio::sync::Mutex<u64>,
    _lock: File,
}

/// A record's number is the offset of its end, counted from where the file began when it was claimed.
struct FolderLog {
    path: PathBuf,
    /// An append opens it. It is closed before it is replaced or deleted, which Windows may refuse for an open file.
    file: Option<File>,
    trimmed: u64,
    end: u64,
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    move |cause| Error::new(ErrorKind::Io, cause.to_string()).in_file(path.display())
}

async fn at<T: Send + 'static>(
    path: PathBuf,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Result<T> {
    blocking(move || work(&path).map_err(failure(&path))).await
}

fn or_empty<T: Default>(outcome: io::Result<T>) -> io::Result<T> {
    match outcome {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        outcome => outcome,
    }
}

/// A new name lasts through a power cut only once its folder has been flushed. Windows has no way to, and no need.
fn flush_folder(file: &Path) -> io::Result<()> {
    match file.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("new");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    std::fs::rename(draft, path).and_then(|()| flush_folder(path))
}

/// A crash may cut the last frame short, or leave zeros in its place. Nobody was told of that one, so it is dropped.
fn frames(bytes: &[u8], path: &Path) -> Result<Vec<Stored>> {
    let (mut records, mut offset) = (Vec::new(), 0);
    while let Some((head, rest)) = bytes[offset..].split_first_chunk::<HEAD>() {
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|index| head[at + index]));
        let length = (word(0) == !word(4)).then_some(word(0) as usize);
        match length.map(|length| rest.split_at_checked(length)) {
            Some(Some((record, _))) if xxh3_64(record).to_le_bytes() == head[8..] => {
                offset += HEAD + record.len();
                records.push((offset as u64, record.to_vec()));
            }
            Some(None) => break,
            Some(Some((_, after))) if after.iter().all(|&byte| byte == 0) => break,
            None if rest.iter().all(|&byte| byte == 0) => break,
            _ => {
                let message = format!("the log is damaged at byte {offset}");
                return Err(Error::new(ErrorKind::Format, message).in_file(path.display()));
            }
        }
    }
    Ok(records)
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let lock = std::fs::create_dir_all(path)
            .and_then(|()| File::create(path.join("lock")))
            .map_err(failure(path))?;
        lock.try_lock().map_err(|cause| match cause {
            std::fs::TryLockError::Error(cause) => failure(path)(cause),
            _ => Error::new(ErrorKind::Io, "another server is using this folder").in_file(path.display()),
        })?;
        Ok(Self { path: path.to_owned(), revision: 1.into(), _lock: lock })
    }

    fn log(&self, zone: ZoneId) -> PathBuf {
        self.path.join(format!("zone-{zone}.log"))
    }

    fn checkpoint_path(&self, zone: ZoneId, tick: u64) -> PathBuf {
        self.path.join(format!("zone-{zone}-{tick}.checkpoint"))
    }
}

#[async_trait]
impl Store for Folder {
    async fn realm(&self) -> Result<Stored> {
        let revision = self.revision.lock().await;
        let bytes = at(self.path.join("realm.json"), |path| or_empty(std::fs::read(path).map(Some))).await?;
        Ok(bytes.map_or((0, Vec::new()), |bytes| (*revision, bytes)))
    }

    async fn replace_realm(&self, revision: u64, bytes: Vec<u8>) -> Result<Option<u64>> {
        let mut latest = self.revision.lock().await;
        if revision != 0 && revision != *latest {
            return Ok(None);
        }
        at(self.path.join("realm.json"), move |path| replace(path, &bytes)).await?;
        *latest += 1;
        Ok(Some(*latest))
    }

    async fn claim(&self, zone: ZoneId) -> Result<Option<(Box<dyn Log>, Vec<Stored>)>> {
        let records = self.read_log(zone).await?;
        let end = records.last().map_or(0, |last| last.0);
        let cut = move |path: &Path| {
            OpenOptions::new().create(true).write(true).truncate(false).open(path)?.set_len(end)?;
            flush_folder(path)
        };
        at(self.log(zone), cut).await?;
        Ok(Some((Box::new(FolderLog { path: self.log(zone), file: None, trimmed: 0, end }), records)))
    }

    async fn read_log(&self, zone: ZoneId) -> Result<Vec<Stored>> {
        let path = self.log(zone);
        blocking(move || frames(&or_empty(std::fs::read(&path)).map_err(failure(&path))?, &path)).await
    }

    async fn put_checkpoint(&self, zone: ZoneId, tick: u64, bytes: Vec<u8>) -> Result<()> {
        at(self.checkpoint_path(zone, tick), move |path| replace(path, &bytes)).await
    }

    async fn checkpoint(&self, zone: ZoneId, tick: u64) -> Result<Vec<u8>> {
        let path = self.checkpoint_path(zone, tick);
        let missing = Error::new(ErrorKind::Format, "the log needs this checkpoint, and it is gone")
            .in_file(path.display());
        at(path, |path| or_empty(std::fs::read(path).map(Some))).await?.ok_or(missing)
    }

    async fn delete_checkpoint(&self, zone: ZoneId, tick: u64) -> Result<()> {
        at(self.checkpoint_path(zone, tick), |path| or_empty(std::fs::remove_file(path))).await
    }
}

#[async_trait]
impl Log for FolderLog {
    async fn append(&mut self, record: Vec<u8>) -> Result<u64> {
        let length = u32::try_from(record.len())
            .map_err(|_| Error::new(ErrorKind::Limit, "a record is over 4 GiB"))?;
        let frame =
            [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &xxh3_64(&record).to_le_bytes(), &record]
                .concat();
        self.end += frame.len() as u64;
        let open = self.file.take();
        let write = move |path: &Path| {
            let mut file = open.map_or_else(|| OpenOptions::new().append(true).open(path), Ok)?;
            file.write_all(&frame)?;
            file.sync_data().map(|()| file)
        };
        self.file = Some(at(self.path.clone(), write).await?);
        Ok(self.end)
    }

    async fn trim(&mut self, through: u64) -> Result<()> {
        let dropped = through.saturating_sub(self.trimmed) as usize;
        let rewrite = move |path: &Path| {
            replace(path, std::fs::read(path)?.get(dropped..).ok_or(io::ErrorKind::UnexpectedEof)?)
        };
        self.file = None;
        at(self.path.clone(), rewrite).await?;
        self.trimmed = self.trimmed.max(through);
        Ok(())
    }

    async fn erase(&mut self) -> Result<()> {
        self.file = None;
        at(self.path.clone(), |path| or_empty(std::fs::remove_file(path))).await
    }

    async fn release(self: Box<Self>) {}
}
