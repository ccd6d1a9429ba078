//! What a world's ticks cost, and what goes wrong in them. No result depends on the clock that this reads.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::World;
use super::queries::PathQueue;
use crate::brain::{Catalog, ScriptMeter};
use crate::event::{Event, EventKind};
use crate::population::{Effort, PopulationView};
use crate::simulation::Simulation;
use crate::value::Id;

const MOST_STUCK: usize = 100;

/// What a world has done since [`World::measure`]. Counts and times only grow.
///
/// ```
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// world.measure(true);
/// world.advance(1.0)?;
/// let metrics = world.metrics();
/// assert_eq!(metrics.ticks, 30);
/// metrics.phases.iter().for_each(|(phase, time)| println!("{phase}: {time:?}"));
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// How many were measured.
    pub ticks: u64,
    /// The wall time of each phase, in the order of the step.
    pub phases: Vec<(&'static str, Duration)>,
    /// The longest that one tick took.
    pub slowest_tick: Duration,
    /// By name, each kind that has anything to report. What is no NPC's doing is under the empty name.
    pub kinds: BTreeMap<String, KindMetrics>,
    /// The last hundred times that anyone was stuck, the latest last.
    pub stuck: Vec<StuckNpc>,
    /// As [`World::path_queue`] gives it, which counts from the world's start.
    pub paths: PathQueue,
    /// The NPCs and actors that are not dormant now.
    pub awake: usize,
    /// The tiles of its navmeshes.
    pub tiles: usize,
    /// How many of those are unpacked now, for any world of its project.
    pub tiles_in_memory: usize,
}

/// One kind's share of [`Metrics`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindMetrics {
    /// Calls of its Luau functions.
    pub script_calls: u64,
    /// Their time, over all threads.
    pub script_time: Duration,
    /// Its [faults](EventKind::Fault).
    pub faults: u64,
    /// The evades that it began.
    pub evades: u64,
    /// The times that it was [stuck](EventKind::Stuck).
    pub stuck: u64,
}

/// An NPC that made no headway.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StuckNpc {
    /// When.
    pub tick: u64,
    /// Who.
    pub id: Id,
    /// Its kind's name.
    pub kind: String,
    /// Where it stood.
    pub position: [f32; 3],
    /// What was in its way.
    pub reason: String,
}

#[derive(Default)]
pub(super) struct Meters {
    ticks: u64,
    phases: Vec<(&'static str, Duration)>,
    slowest_tick: Duration,
    kinds: BTreeMap<String, KindMetrics>,
    stuck: VecDeque<StuckNpc>,
    /// With the catalog whose kinds it goes by.
    scripts: Option<(ScriptMeter, Arc<Catalog>)>,
}

/// A copy of a world counts for itself, from where the original had got to.
impl Clone for Meters {
    fn clone(&self) -> Self {
        Self {
            phases: self.phases.clone(),
            kinds: self.kinds(),
            stuck: self.stuck.clone(),
            scripts: None,
            ..*self
        }
    }
}

impl Meters {
    fn kinds(&self) -> BTreeMap<String, KindMetrics> {
        let mut kinds = self.kinds.clone();
        if let Some((meter, catalog)) = &self.scripts {
            for (kind, calls, time) in meter.readings() {
                let own = kinds.entry(catalog.species(kind).name.to_string()).or_default();
                own.script_calls += calls;
                own.script_time += time;
            }
        }
        kinds
    }

    /// A reload, a load or a restore may have left the world with another meter, or other kinds.
    pub fn attach(&mut self, sim: &mut Simulation) {
        let catalog = &sim.blueprint.catalog;
        if self.scripts.as_ref().is_none_or(|(_, known)| !Arc::ptr_eq(known, catalog)) {
            self.kinds = self.kinds();
            self.scripts = Some((ScriptMeter::new(catalog.species.len()), catalog.clone()));
        }
        sim.npcs.open().0.script_meter =
            self.scripts.as_ref().map(|(meter, _)| meter.clone()).unwrap_or_default();
    }

    pub fn count(&mut self, events: &[Event], sim: &Simulation) {
        for event in events {
            let count: fn(&mut KindMetrics) = match &event.kind {
                EventKind::Fault { .. } => |kind| kind.faults += 1,
                EventKind::State { to, .. } if &**to == "evade" => |kind| kind.evades += 1,
                EventKind::Stuck { .. } => |kind| kind.stuck += 1,
                _ => continue,
            };
            let npc = event.id.and_then(|id| sim.someone(id).ok());
            let kind = npc.and_then(|npc| npc.kind()).unwrap_or_default();
            count(self.kinds.entry(kind.to_owned()).or_default());
            if let (EventKind::Stuck { reason, .. }, Some(npc)) = (&event.kind, npc) {
                if self.stuck.len() == MOST_STUCK {
                    self.stuck.pop_front();
                }
                let (kind, reason) = (kind.to_owned(), reason.to_string());
                self.stuck.push_back(StuckNpc {
                    tick: event.tick,
                    id: npc.id(),
                    kind,
                    position: npc.position(),
                    reason,
                });
            }
        }
    }
}

/// Times the phases of one tick.
pub(super) struct Stopwatch<'a> {
    /// With when the tick began, and when its present phase did.
    running: Option<(&'a mut Meters, Instant, Instant)>,
}

impl<'a> Stopwatch<'a> {
    pub fn start(meters: Option<&'a mut Meters>) -> Self {
        Self { running: meters.map(|meters| (meters, Instant::now(), Instant::now())) }
    }

    #[inline]
    pub fn lap(&mut self, phase: &'static str) {
        let Some((meters, _, last)) = &mut self.running else { return };
        let now = Instant::now();
        let time = now - std::mem::replace(last, now);
        match meters.phases.iter_mut().find(|known| known.0 == phase) {
            Some(known) => known.1 += time,
            None => meters.phases.push((phase, time)),
        }
    }

    pub fn stop(self) {
        if let Some((meters, began, last)) = self.running {
            meters.ticks += 1;
            meters.slowest_tick = meters.slowest_tick.max(last - began);
        }
    }
}

impl World {
    /// Starts its [`metrics`](Self::metrics) from nothing, or with `false` stops them. It changes no result.
    pub fn measure(&mut self, is_on: bool) {
        self.meters = is_on.then(Box::default);
        self.sim.npcs.open().0.script_meter = ScriptMeter::default();
        if let Some(meters) = &mut self.meters {
            meters.attach(&mut self.sim);
        }
    }

    /// What it has done since [`measure`](Self::measure).
    pub fn metrics(&self) -> Metrics {
        let meters = self.meters.as_deref().cloned().unwrap_or_default();
        let meshes = || self.sim.npcs.space.meshes().iter();
        Metrics {
            ticks: meters.ticks,
            phases: meters.phases,
            slowest_tick: meters.slowest_tick,
            kinds: meters.kinds,
            stuck: meters.stuck.into(),
            paths: self.path_queue(),
            awake: self.sim.npcs.crowd.awake().count(),
            tiles: meshes().map(|mesh| mesh.tile_count()).sum(),
            tiles_in_memory: meshes().map(|mesh| mesh.tiles_unpacked()).sum(),
        }
    }

    pub(crate) fn effort(&self) -> Effort {
        self.sim.npcs.effort()
    }
}
