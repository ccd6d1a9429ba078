//! The wiring of other people's levels. `DENIZEN_CORPUS` names their folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use denizen::*;

use crate::support::*;

#[test]
fn everything_named_in_a_real_map_can_be_used() {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from).join("map");
    if !folder.is_dir() {
        return writeln!(std::io::stderr(), "skipped the maps' wiring: no corpus at {}", folder.display())
            .unwrap();
    }
    for name in ["spiritdemo.map", "lq_e0m4.map"] {
        let project = Project::load(folder.join(name)).unwrap();
        let mut run = Run::of(&project);
        let names: Vec<String> =
            run.entities().filter_map(|entity| entity.name().map(str::to_owned)).collect();
        for name in &names {
            run.fire(name, "Use", "").unwrap();
            run.tick_once();
        }
        run.pass(10.0);
        let outputs = run.pick(|kind| matches!(kind, EventKind::Output { .. }).then_some(())).len();
        assert!(outputs > names.len() / 2, "{name}: {outputs} outputs");
        assert!(
            run.faults().iter().all(|fault| fault.message().contains("no entity called")),
            "{:?}",
            run.faults()
        );
    }
}
