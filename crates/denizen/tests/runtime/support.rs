//! Levels to test on, and a world that keeps its events.

use std::path::{Path, PathBuf};

use denizen::*;
use glam::Vec3;

use crate::golden::digest::Pin;

/// A floor from -20 to 20, with its top at 0.
pub fn field() -> LevelBuilder {
    Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])
}

/// A field with a wall across it at x = 0, which has a gap 2 m wide at each of `gaps`, in order.
pub fn walled(gaps: &[f32]) -> LevelBuilder {
    let ends: Vec<f32> =
        [-20.0].into_iter().chain(gaps.iter().flat_map(|gap| [gap - 1.0, gap + 1.0])).chain([20.0]).collect();
    ends.chunks(2).fold(field(), |level, ends| level.block([-0.2, 0.0, ends[0]], [0.2, 3.0, ends[1]]))
}

pub fn at(x: f32, z: f32) -> [f32; 3] {
    [x, 0.0, z]
}

pub fn apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    Vec3::from(a).distance(b.into())
}

pub fn task(name: &str) -> Node {
    Node::named(name)
}

pub fn is(name: &str) -> Condition {
    Condition::named(name)
}

pub fn wait(seconds: f32) -> Node {
    task("wait").with("seconds", seconds)
}

pub fn say(words: &str) -> Node {
    task("message").with("name", words)
}

pub fn outpost() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/outpost")
}

pub fn project(level: LevelBuilder, kinds: impl IntoIterator<Item = Kind>) -> ProjectBuilder {
    kinds.into_iter().fold(Project::builder(level.build().unwrap()), ProjectBuilder::kind)
}

pub struct Run {
    pub world: World,
    pub events: Vec<Event>,
    pin: Option<Pin>,
}

impl std::ops::Deref for Run {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl std::ops::DerefMut for Run {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl Run {
    pub fn new(level: LevelBuilder, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self::of(&project(level, kinds).build().unwrap())
    }

    pub fn of(project: &Project) -> Self {
        Self::in_world(project.world(Seed(1)).unwrap())
    }

    pub fn in_world(world: World) -> Self {
        Self { world, events: Vec::new(), pin: None }
    }

    /// Makes it one of the golden runs.
    pub fn pinned(self) -> Self {
        Self { pin: Some(Pin::default()), ..self }
    }

    /// One NPC of a kind, alone on a field.
    pub fn alone(kind: Kind) -> (Self, Id) {
        let name = kind.name().to_owned();
        let mut run = Self::new(field(), [kind]);
        let id = run.add(&name, at(0.0, 0.0));
        (run, id)
    }

    pub fn add(&mut self, kind: &str, position: [f32; 3]) -> Id {
        self.spawn(Spawn::of(kind).at(position)).unwrap()
    }

    pub fn player(&mut self, position: [f32; 3]) -> Id {
        self.add_actor(Actor::player().at(position).health(1e6)).unwrap()
    }

    pub fn tick_once(&mut self) {
        self.world.step();
        self.events.extend_from_slice(self.world.events());
        if let Some(Pin(digest)) = &mut self.pin {
            digest.follow(&self.world);
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        (0..(seconds * self.tick_rate() as f32).round() as u32).for_each(|_| self.tick_once());
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, limit: f64, mut done: impl FnMut(&Self) -> bool) -> f64 {
        let began = self.time();
        while !done(self) {
            assert!(
                self.time() - began < limit,
                "not within {limit} s: {:?}",
                self.npcs().take(3).collect::<Vec<_>>()
            );
            self.tick_once();
        }
        self.time() - began
    }

    pub fn outcome(&self, given: OrderId) -> Option<OrderOutcome> {
        self.events.iter().rev().find_map(|event| match &event.kind {
            EventKind::OrderEnded { order, outcome, .. } if *order == given => Some(outcome.clone()),
            _ => None,
        })
    }

    /// Runs until an order ends.
    #[track_caller]
    pub fn finish(&mut self, order: OrderId) -> OrderOutcome {
        self.until(120.0, |run| run.outcome(order).is_some());
        self.outcome(order).unwrap()
    }

    #[track_caller]
    pub fn send(&mut self, id: Id, to: [f32; 3]) -> OrderOutcome {
        let order = self.order(id, Order::move_to(to)).unwrap();
        self.finish(order)
    }

    #[track_caller]
    pub fn assert_gets_to(&mut self, id: Id, to: [f32; 3]) {
        assert_eq!(self.send(id, to), OrderOutcome::Done);
        assert!(apart(self.position(id), to) < 0.1, "it ended at {:?}", self.position(id));
    }

    pub fn position(&self, id: Id) -> [f32; 3] {
        self.someone(id).unwrap().position()
    }

    pub fn health(&self, id: Id) -> f32 {
        self.someone(id).unwrap().health()
    }

    pub fn pick<T>(&self, pick: impl Fn(&EventKind) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|event| pick(&event.kind)).collect()
    }

    pub fn messages(&self) -> Vec<String> {
        self.pick(|kind| {
            if let EventKind::Message { message, .. } = kind { Some(message.to_string()) } else { None }
        })
    }

    /// Each change of state or schedule, with its reason.
    pub fn changes(&self) -> Vec<String> {
        self.pick(|kind| match kind {
            EventKind::State { to, reason, .. } | EventKind::Schedule { to, reason, .. } => {
                Some(format!("{to}: {reason}"))
            }
            _ => None,
        })
    }

    pub fn faults(&self) -> Vec<Error> {
        self.pick(|kind| if let EventKind::Fault { error, .. } = kind { Some(error.clone()) } else { None })
    }

    pub fn links(&self) -> Vec<Link> {
        self.pick(|kind| if let EventKind::LinkBegan { link, .. } = kind { Some(*link) } else { None })
    }
}

/// A task that reports its start and its stop, and ends after `seconds`.
pub struct Probe(pub &'static str, pub f64);

impl Task for Probe {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.message(&format!("start {}", self.0), true);
        self.update(me)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Ok(if me.task_time() >= self.1 { Progress::Done } else { Progress::Running })
    }

    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        me.message(&format!("{} {}", reason.name(), self.0), true);
        Ok(())
    }
}

pub fn endless(name: &'static str) -> Node {
    Node::task(Probe(name, f64::INFINITY))
}

#[track_caller]
pub fn assert_fails(outcome: OrderOutcome, words: &str) {
    assert!(
        matches!(&outcome, OrderOutcome::Failed(reason) | OrderOutcome::Unreachable(reason) if reason.contains(words)),
        "{outcome:?}"
    );
}

/// A world's own save passes every check of a load, and nothing in it is mended.
#[track_caller]
pub fn assert_loads(world: &World) {
    let (mut twin, save) = (world.clone(), world.save());
    assert_eq!(twin.load(&save), Ok(Vec::new()), "at tick {}", world.tick());
    assert_eq!(twin.state_hash(), world.state_hash(), "at tick {}", world.tick());
}

/// Seeded numbers for generated tests.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * ((self.0 >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.between(0.0, count as f32) as usize).min(count - 1)
    }
}
