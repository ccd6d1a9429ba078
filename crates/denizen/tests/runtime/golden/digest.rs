//! A digest of all that a host sees of a run, tick by tick. It does not depend on how a world keeps its state.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Mutex;

use denizen::*;
use xxhash_rust::xxh3::Xxh3;

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runtime/golden/pins.txt");

#[derive(Default)]
pub struct Digest {
    hash: Xxh3,
    ticks: u64,
}

impl Digest {
    /// Call it after each step.
    pub fn follow(&mut self, world: &World) {
        self.ticks += 1;
        self.hash.update(&world.tick().to_le_bytes());
        world.events().iter().for_each(|event| self.event(event));
        world.poses().for_each(|pose| self.pose(&pose));
    }

    pub fn line(&self, name: &str) -> String {
        format!("{name} {:05} {:016x}", self.ticks, self.hash.digest())
    }

    fn event(&mut self, Event { tick, id, name, kind, .. }: &Event) {
        let mut words = format!("{tick} {:?} {name:?} ", id.map(Id::to_number));
        match kind {
            // Its file is wherever the test was run.
            EventKind::Fault { error, .. } => write!(words, "{} {:?}", error.message(), error.line()),
            _ => write!(words, "{kind:?}"),
        }
        .unwrap();
        self.hash.update(words.as_bytes());
    }

    fn pose(&mut self, pose: &Pose<'_>) {
        self.hash.update(&pose.id.to_number().to_le_bytes());
        for vector in [pose.position, pose.velocity, pose.aim.unwrap_or_default()] {
            self.numbers(&vector);
        }
        self.numbers(&[pose.yaw, pose.scale]);
        for clip in [pose.clip, pose.fading, pose.upper] {
            self.hash.update(clip.map_or("-", |clip| clip.clip).as_bytes());
            self.numbers(&clip.map_or([0.0; 3], |clip| [clip.phase, clip.rate, clip.weight]));
        }
        self.hash.update(format!("{:?}", pose.link).as_bytes());
        self.hash.update(pose.body_groups);
    }

    fn numbers(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.hash.update(&number.to_le_bytes()));
    }
}

/// With `DENIZEN_PIN=1`, the file is written afresh with the lines of every test that runs.
#[track_caller]
pub fn assert_pinned(line: String) {
    static FRESH: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if std::env::var_os("DENIZEN_PIN").is_some() {
        let mut lines = FRESH.lock().unwrap();
        lines.insert(line + "\n");
        return std::fs::write(PINS, lines.iter().cloned().collect::<String>()).unwrap();
    }
    assert!(
        std::fs::read_to_string(PINS).unwrap().lines().any(|pinned| pinned == line),
        "`{line}` is not pinned. If the run is new, or was meant to change: DENIZEN_PIN=1 cargo test --test runtime"
    );
}

/// The digest of a test's own run, which is checked when that is dropped.
#[derive(Default)]
pub struct Pin(pub Digest);

impl Drop for Pin {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_pinned(self.0.line("map"));
        }
    }
}
