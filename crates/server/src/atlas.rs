//! What a server runs: a project cut into zones, and the projects that instances are made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen::internal::{Serving, blueprint_of};
use denizen::{Frame, Problem, Project, Result, Seed};
use denizen_core::internal::{Blueprint, Division, did_you_mean};

use crate::ids::ZoneId;
use crate::layout::Layout;

/// In metres. It is more than any stock kind sees or shoots.
const USUAL_MARGIN: f32 = 64.0;

pub struct Atlas {
    project: Project,
    pub(crate) layout: Arc<Layout>,
    division: Division,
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
}

impl Atlas {
    pub fn new(project: Project, serving: &Serving, instances: BTreeMap<String, Project>) -> Self {
        let blueprint = blueprint_of(&project);
        let usual = blueprint.waking_distance().unwrap_or(0.0).max(USUAL_MARGIN);
        let layout = Layout::new(&serving.territories, project.level(), serving.margin.unwrap_or(usual));
        let division = Division::new(blueprint, &|point| layout.zone_of(point.into()));
        Self { project, layout: layout.into(), division, instances }
    }

    pub fn zones(&self) -> u32 {
        self.layout.count()
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.division.problems()
    }

    pub fn site(&self, zone: ZoneId, seed: u64) -> Site {
        let (project, blueprint) = (self.project.clone(), self.division.blueprint(zone));
        // Each zone has its own draws, and the first has those of `denizen run`.
        let seed = Seed(seed ^ u64::from(zone).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Site { zone, project, blueprint, layout: self.layout.clone(), seed }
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
        })
    }

    pub(crate) fn frame(&self) -> Frame {
        self.project.level().frame()
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        blueprint_of(&self.project).tick_rate()
    }
}
