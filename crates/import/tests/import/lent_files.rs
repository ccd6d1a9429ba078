//! A game's models and scenes among a host's own files.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use denizen_core::internal::Device;
use denizen_import::{Files, GameFiles, Imported, Options, Scope, load_level, load_model, with_files};

use crate::support::source::{Mdl, floats, vpk};
use crate::support::vmf::{entity, level};
use crate::support::{assert_fills, first};

struct Pack {
    files: Vec<(String, Vec<u8>)>,
    archives_read: Rc<Cell<usize>>,
}

impl Pack {
    fn of(files: &[(&str, &[u8])]) -> Self {
        let files = files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect();
        Self { files, archives_read: Rc::default() }
    }
}

impl Files for Pack {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (_, bytes) = self.files.iter().find(|file| file.0 == path).ok_or(io::ErrorKind::NotFound)?;
        if path.ends_with(".vpk") {
            self.archives_read.set(self.archives_read.get() + 1);
        }
        Ok(bytes.clone())
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let inner =
            self.files.iter().filter_map(|file| Path::new(&file.0).strip_prefix(folder).ok()?.iter().next());
        let names: BTreeSet<_> = inner.map(|name| name.to_string_lossy().into_owned()).collect();
        (!names.is_empty()).then(|| names.into_iter().collect())
    }

    fn is_file(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.0 == path)
    }
}

fn load(pack: Pack, level: &str) -> Imported {
    with_files("pack", pack, || load_level(Path::new(level), &Options::default())).unwrap()
}

/// Only its header: a hull 40 wide and 50 high.
fn desk() -> Vec<u8> {
    let mut bytes = vec![0; 408];
    bytes[..8].copy_from_slice(&[*b"IDST", 48_i32.to_le_bytes()].concat());
    bytes[104..128].copy_from_slice(&floats(&[-20.0, -20.0, 0.0, 20.0, 20.0, 50.0]));
    bytes
}

fn level_with_a_desk() -> String {
    level("", &[entity("prop_static", "model=Models\\Desk.mdl, origin=100 0 8, solid=2", "")])
}

#[test]
fn a_scene_is_found_among_a_hosts_files() {
    let scene =
        "actor \"doc\"\n{\nchannel \"all\"\n{\nevent speak \"hi\"\n{\ntime 0 2\nparam \"hi\"\n}\n}\n}\n";
    let map = level("", &[entity("logic_choreographed_scene", "SceneFile=scenes/Talk.vcd", "")]);
    let files = [("game/maps/a.vmf", map.as_bytes()), ("game/scenes/talk.vcd", scene.as_bytes())];
    let imported = load(Pack::of(&files), "pack://game/maps/a.vmf");
    let device = &first(&imported, "logic_choreographed_scene").logic.device;
    let Device::Performance { script: Some(script), .. } = device else { panic!("{:?}", imported.problems) };
    assert_eq!((script.actors.len(), script.beats.len()), (1, 1));
}

#[test]
fn a_props_model_is_found_among_a_hosts_files_loose_or_packed() {
    let (map, desk) = (level_with_a_desk(), desk());
    let (single, _) = vpk(1, false, &[("desk.mdl", &desk)]);
    let (listing, part) = vpk(2, true, &[("desk.mdl", &desk)]);
    for (mut files, archives) in [
        (vec![("models/desk.mdl", &desk[..])], 0),
        (vec![("props.vpk", &single[..])], 1),
        (vec![("props_dir.vpk", &listing[..]), ("props_000.vpk", &part[..])], 2),
    ] {
        files.push(("a.vmf", map.as_bytes()));
        let pack = Pack::of(&files);
        let archives_read = pack.archives_read.clone();
        let imported = load(pack, "pack://a.vmf");
        assert_eq!(imported.problems, []);
        assert_fills(&imported, &imported.level.shapes[1..], [80.0, -20.0, 8.0], [120.0, 20.0, 58.0]);
        assert_eq!(archives_read.get(), archives);
    }
}

#[test]
fn a_hosts_archive_that_is_cut_short_is_reported() {
    let (map, (archive, _)) = (level_with_a_desk(), vpk(1, false, &[("desk.mdl", &desk())]));
    let files = [("a.vmf", map.as_bytes()), ("props.vpk", &archive[..archive.len() - 1])];
    let problems = load(Pack::of(&files), "pack://a.vmf").problems;
    assert!(problems.iter().any(|problem| problem.message.contains("cut short")), "{problems:?}");
}

#[test]
fn an_included_model_is_found_among_a_hosts_files() {
    let (own, shared) = (Mdl::walker().including(&["models/shared/b.mdl"]), Mdl::walker().with_clip("wave"));
    let pack = Pack::of(&[("models/npc/a.mdl", &own.0[..]), ("models/shared/b.mdl", &shared.0[..])]);
    let paths = [PathBuf::from("pack://models/npc/a.mdl")];
    let imported = with_files("pack", pack, || load_model(&paths, &Options::default())).unwrap();
    assert_eq!((imported.model.clips.len(), imported.facts.lacks_include), (2, false));
}

#[test]
fn the_disk_is_not_above_a_hosts_files() {
    let level = Path::new("pack://a.vmf");
    let game = with_files("pack", Pack::of(&[]), || GameFiles::round_level(level, Scope::round(level)));
    assert_eq!(game.homes(), [PathBuf::from("pack://")]);
}
