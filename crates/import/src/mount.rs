//! Files that are not on the disk, such as those in an engine's pack. Every reader looks here first.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// Where a host keeps its files. A path has `/` between its parts, and is empty for the top folder.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder, or `None` if there is no such folder.
    fn list(&self, folder: &str) -> Option<Vec<String>>;

    /// Whether there is such a file. Replace this if it can be told without reading that.
    fn is_file(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }
}

struct Mount {
    /// The first part of its paths, such as `res:`.
    root: String,
    files: Box<dyn Files>,
    /// Those that are read a piece at a time, since a host can only give the whole.
    kept: RefCell<BTreeMap<String, Rc<Vec<u8>>>>,
}

thread_local! {
    static MOUNT: RefCell<Option<Rc<Mount>>> = const { RefCell::new(None) };
}

/// Runs `load` with the paths that start `scheme://` leading into `files`, on this thread.
///
/// A project there may name any of those files. Open it and build it within the one call.
pub fn with_files<T>(scheme: &str, files: impl Files + 'static, load: impl FnOnce() -> T) -> T {
    /// Even after a panic.
    struct Restore(Option<Rc<Mount>>);
    impl Drop for Restore {
        fn drop(&mut self) {
            MOUNT.set(self.0.take());
        }
    }
    let mount = Mount { root: format!("{scheme}:"), files: Box::new(files), kept: RefCell::default() };
    let _restore = Restore(MOUNT.replace(Some(Rc::new(mount))));
    load()
}

/// A path that leads into the mounted files.
pub(crate) struct Mounted {
    mount: Rc<Mount>,
    inner: String,
}

impl Mounted {
    /// `None` for one that starts elsewhere, or that climbs out.
    pub fn of(path: &Path) -> Option<Self> {
        let mount = MOUNT.with_borrow(Clone::clone)?;
        let mut parts = Vec::new();
        for part in path.strip_prefix(&mount.root).ok()?.components() {
            match part {
                Component::Normal(name) => parts.push(name.to_str()?),
                Component::ParentDir => _ = parts.pop()?,
                _ => {}
            }
        }
        Some(Self { inner: parts.join("/"), mount })
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        self.mount.files.read(&self.inner)
    }

    /// As `read`, but the host is asked only once while its files are lent.
    pub fn read_and_keep(&self) -> io::Result<Rc<Vec<u8>>> {
        if let Some(bytes) = self.mount.kept.borrow().get(&self.inner) {
            return Ok(bytes.clone());
        }
        let bytes = Rc::new(self.read()?);
        self.mount.kept.borrow_mut().insert(self.inner.clone(), bytes.clone());
        Ok(bytes)
    }

    fn is_file(&self) -> bool {
        let is_kept = self.mount.kept.borrow().contains_key(&self.inner);
        is_kept || self.mount.files.is_file(&self.inner)
    }

    pub fn real(&self) -> PathBuf {
        format!("{}//{}", self.mount.root, self.inner).into()
    }
}

/// The folders that hold a real path, nearest first. Above a mount's top would come the working folder, on the disk.
pub(crate) fn folders_above(real: &Path) -> impl Iterator<Item = &Path> {
    real.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}

/// What `Path` can tell of the disk, for mounted files too.
pub trait Whereabouts {
    fn names_a_file(&self) -> bool;
    fn names_a_folder(&self) -> bool;
    fn names_anything(&self) -> bool;
    /// Its one spelling, after links.
    fn real(&self) -> Option<PathBuf>;
    /// The names in a folder, in no order.
    fn names_within(&self) -> io::Result<Vec<std::ffi::OsString>>;
}

impl Whereabouts for Path {
    fn names_a_file(&self) -> bool {
        Mounted::of(self).map_or_else(|| self.is_file(), |it| it.is_file())
    }

    fn names_a_folder(&self) -> bool {
        Mounted::of(self).map_or_else(|| self.is_dir(), |it| it.mount.files.list(&it.inner).is_some())
    }

    fn names_anything(&self) -> bool {
        if Mounted::of(self).is_some() { self.names_a_file() || self.names_a_folder() } else { self.exists() }
    }

    fn real(&self) -> Option<PathBuf> {
        Mounted::of(self).map(|it| it.real()).or_else(|| dunce::canonicalize(Path::new(".").join(self)).ok())
    }

    fn names_within(&self) -> io::Result<Vec<std::ffi::OsString>> {
        match Mounted::of(self) {
            Some(it) => {
                let names = it.mount.files.list(&it.inner).ok_or(io::ErrorKind::NotFound)?;
                Ok(names.into_iter().map(Into::into).collect())
            }
            None => {
                std::fs::read_dir(Path::new(".").join(self))?.map(|entry| Ok(entry?.file_name())).collect()
            }
        }
    }
}
