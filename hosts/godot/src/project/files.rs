//! Godot's `res://`, as Denizen reads it: from the disk or from a pack alike.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use denizen::{Files, Watcher};
use godot::classes::{DirAccess, FileAccess, ProjectSettings, ResourceUid};
use godot::prelude::*;

/// What Godot keeps beside a file.
const LITTER: [&str; 4] = [".import", ".remap", ".uid", ".translation"];

pub fn global(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

/// One that stays within `res://` is left as it is. The editor's file picker stores some as `uid://`.
pub fn path_of(path: &GString) -> PathBuf {
    let ids = ResourceUid::singleton();
    let id = Some(ids.text_to_id(path)).filter(|&id| ids.has_id(id));
    let path = id.map_or_else(|| path.clone(), |id| ids.get_id_path(id)).simplify_path();
    if path.begins_with("res://") && !path.begins_with("res://..") {
        path.to_string().into()
    } else {
        global(&path)
    }
}

fn resource(path: &str) -> GString {
    GString::from(&format!("res://{path}"))
}

/// It notes each file that is read, and each folder that is listed.
#[derive(Clone, Default)]
pub struct Resources(Rc<RefCell<BTreeSet<String>>>);

impl Resources {
    pub fn lend<T>(&self, load: impl FnOnce() -> T) -> T {
        denizen::with_files("res", self.clone(), load)
    }

    pub fn files_read(&self) -> PackedStringArray {
        self.0
            .borrow()
            .iter()
            .map(|path| resource(path))
            .filter(|path| FileAccess::file_exists(path))
            .collect()
    }
}

fn names_in(folder: &str) -> Option<Vec<String>> {
    let folder = DirAccess::open(&resource(folder))?;
    let names = [folder.get_files(), folder.get_directories()].map(|names| names.to_vec()).concat();
    Some(
        names
            .iter()
            .map(GString::to_string)
            .filter(|name| !LITTER.iter().any(|end| name.ends_with(end)))
            .collect(),
    )
}

impl Files for Resources {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.borrow_mut().insert(path.into());
        let is_there = self.is_file(path);
        is_there
            .then(|| FileAccess::get_file_as_bytes(&resource(path)).to_vec())
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        names_in(folder).inspect(|_| _ = self.0.borrow_mut().insert(folder.into()))
    }

    fn is_file(&self, path: &str) -> bool {
        FileAccess::file_exists(&resource(path))
    }
}

#[derive(PartialEq)]
enum Stamp {
    Folder(Vec<String>),
    File(Option<(u64, SystemTime)>),
}

/// Notices edits to what a build read, even one that failed.
pub struct Watch {
    resources: Resources,
    stamps: Vec<Stamp>,
    /// For a project that is outside `res://`.
    outside: Option<Watcher>,
}

impl Watch {
    pub fn new(resources: Resources, project: &GString) -> Self {
        let outside = Some(path_of(project)).filter(|path| path.is_absolute()).map(Watcher::new);
        let mut watch = Self { resources, stamps: Vec::new(), outside };
        watch.has_changed();
        watch
    }

    pub fn has_changed(&mut self) -> bool {
        let stamp = |path: &String| {
            let facts = || global(&resource(path)).metadata().ok();
            let file = || Stamp::File(facts().and_then(|facts| Some((facts.len(), facts.modified().ok()?))));
            names_in(path).map_or_else(file, Stamp::Folder)
        };
        let stamps = self.resources.0.borrow().iter().map(stamp).collect();
        (std::mem::replace(&mut self.stamps, stamps) != self.stamps)
            | self.outside.as_mut().is_some_and(Watcher::has_changed)
    }
}
