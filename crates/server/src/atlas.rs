//! What a server runs: a project cut into zones, and the projects that instances are made of.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use denizen::internal::{Serving, blueprint_of, fingerprint};
use denizen::{Frame, Problem, Project, Result, Seed, Value};
use denizen_core::internal::{Blueprint, Division, did_you_mean};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::ids::ZoneId;
use crate::layout::Layout;

/// In metres. It is more than any stock kind sees or shoots.
const USUAL_MARGIN: f32 = 64.0;

/// A hash of each spawn point's identity, in order, with the zone that keeps it.
pub type Keepers = Vec<(u64, ZoneId)>;

pub struct Atlas {
    project: Project,
    layout: Arc<Layout>,
    division: OnceLock<Division>,
    /// Of the release, and of all its projects.
    pub fingerprint: u64,
    instances: BTreeMap<String, Project>,
}

/// All that one zone is made from.
#[derive(Clone)]
pub struct Site {
    pub(crate) zone: ZoneId,
    pub(crate) project: Project,
    pub(crate) blueprint: Arc<Blueprint>,
    pub(crate) layout: Arc<Layout>,
    pub(crate) seed: Seed,
    pub(crate) fingerprint: u64,
}

/// A point, the `at` of a record, or either of those at the head of a list.
fn place_in(value: &Value) -> Option<[f32; 3]> {
    value.as_point().or_else(|| value.field("at")?.as_point()).or_else(|| place_in(value.as_list()?.first()?))
}

impl Atlas {
    pub fn new(project: Project, serving: &Serving, instances: BTreeMap<String, Project>) -> Self {
        let blueprint = blueprint_of(&project);
        let usual = blueprint.waking_distance().unwrap_or(0.0).max(USUAL_MARGIN);
        let layout = Layout::new(&serving.territories, project.level(), serving.margin.unwrap_or(usual));
        let projects = instances.values().chain([&project]);
        let fingerprint = projects.fold(xxh3_64(env!("CARGO_PKG_VERSION").as_bytes()), |sum, project| {
            xxh3_64_with_seed(&fingerprint(project).to_le_bytes(), sum)
        });
        Self { project, layout: layout.into(), division: OnceLock::new(), fingerprint, instances }
    }

    fn divided(&self, earlier: &Keepers) -> Division {
        let kept_by = |identity: &str| {
            let found = earlier.binary_search_by_key(&xxh3_64(identity.as_bytes()), |known| known.0);
            found.ok().map(|index| earlier[index].1).filter(|&zone| zone < self.zones())
        };
        Division::new(blueprint_of(&self.project), &|point| self.layout.zone_of(point.into()), &kept_by)
    }

    /// Settles which zone keeps each spawn point, if no zone has been made yet.
    pub(crate) fn divide(&self, earlier: &Keepers) -> Keepers {
        let keepers = self.division.get_or_init(|| self.divided(earlier)).keepers();
        let mut keepers: Keepers =
            keepers.map(|(identity, zone)| (xxh3_64(identity.as_bytes()), zone)).collect();
        keepers.sort_unstable();
        keepers
    }

    pub fn zones(&self) -> u32 {
        self.layout.count()
    }

    /// The zone of a call's first point. A call with none can go to any zone.
    pub fn zone_for(&self, arguments: &[Value]) -> ZoneId {
        arguments.iter().find_map(place_in).map_or(0, |at| self.layout.zone_of(at.into()))
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.divided(&Vec::new()).problems()
    }

    pub fn site(&self, zone: ZoneId, seed: u64) -> Site {
        let (project, blueprint) =
            (self.project.clone(), self.division.get_or_init(|| self.divided(&Vec::new())).blueprint(zone));
        // Each zone has its own draws, and the first has those of `denizen run`.
        let seed = Seed(seed ^ u64::from(zone).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Site { zone, project, blueprint, layout: self.layout.clone(), seed, fingerprint: self.fingerprint }
    }

    /// With no name it is the whole project.
    pub(crate) fn project(&self, name: Option<&str>) -> Result<&Project> {
        let Some(name) = name else { return Ok(&self.project) };
        let known = self.instances.keys().map(String::as_str);
        self.instances.get(name).ok_or_else(|| did_you_mean("project under [instances] called", name, known))
    }

    pub(crate) fn instance(&self, zone: ZoneId, of: Option<&str>, seed: u64) -> Result<Site> {
        let project = self.project(of)?.clone();
        Ok(Site {
            zone,
            blueprint: blueprint_of(&project),
            project,
            layout: Layout::single().into(),
            seed: Seed(seed),
            fingerprint: self.fingerprint,
        })
    }

    pub(crate) fn frame(&self) -> Frame {
        self.project.level().frame()
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        blueprint_of(&self.project).tick_rate()
    }
}
