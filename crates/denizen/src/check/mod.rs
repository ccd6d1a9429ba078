//! Finds the mistakes in a project, and rehearses its scenes.

mod batches;
mod cues;
mod graph;
mod ground;
mod kinds;
mod openings;
mod placement;
mod planner;
mod playing;
mod remedies;
mod scenes;
mod spots;
mod trial;
mod wires;

use std::path::Path;

use denizen_core::{EntityId, Error, ErrorKind, Problem, Result, Seed, Severity};

use crate::Project;
use crate::folder::{SCRIPTS, TABLES};
use crate::listing::has_extension;
use graph::EntityGraph;
use ground::ground_points;

/// What [`Project::check`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The errors and then the rest, each in order of file and line, with those of loading.
    pub problems: Vec<Problem>,
    /// How many `info_node`s and walking NPCs the level has.
    pub ground_points: usize,
    /// How many of those have navmesh close to the floor beneath them.
    pub ground_points_on_mesh: usize,
}

impl Findings {
    /// For a project that did not load: the mistake, if that is in one of its scripts or tables.
    /// Any other error is handed back.
    pub fn of_refusal(error: Error) -> Result<Self> {
        let file = error.file().unwrap_or_default();
        let is_authored = has_extension(Path::new(file), SCRIPTS) || has_extension(Path::new(file), TABLES);
        if !is_authored || (error.kind() == ErrorKind::Io && error.line().is_none()) {
            return Err(error);
        }
        let problem = Problem::new(Severity::Error, error.message(), file, error.line());
        Ok(Self { problems: vec![problem], ..Self::default() })
    }

    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.severity == Severity::Error)
    }
}

/// How a scene's rehearsal ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneOutcome {
    /// It ran to its end.
    Completed,
    /// Its actor reached the mark, and a pose or a loop that it keeps by design.
    Holds,
    /// It did neither.
    Failed,
}

impl SceneOutcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["completed", "holds", "failed"][self as usize]
    }
}

/// What became of one scene in [`Project::rehearse`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rehearsal {
    /// The scene.
    pub scene: EntityId,
    /// Its name, which may be empty or shared.
    pub name: String,
    /// Its mark.
    pub position: [f32; 3],
    /// The file that it is in.
    pub file: Option<String>,
    /// Its line, counted from 1.
    pub line: Option<u32>,
    /// How it ended.
    pub outcome: SceneOutcome,
    /// Why.
    pub reason: String,
    /// All that the outcome rests on: what was played or opened first, and what was stood in for.
    pub assumed: Vec<String>,
}

impl Project {
    /// Looks for mistakes in its wiring, its patrols, its scenes and the places of its NPCs and spawn entries.
    pub fn check(&self) -> Result<Findings> {
        let world = self.world(Seed(0))?;
        let (graph, points) = (EntityGraph::new(self, &world), ground_points(self, &world));
        let mut problems = self.problems().to_vec();
        wires::check(&graph, &mut problems);
        kinds::check(&graph, &world, &mut problems);
        problems.extend(self.blueprint.doubt_routes());
        scenes::check(self, &graph, &world, &mut problems)?;
        placement::check(&graph, &world, &points, &mut problems);
        spots::check(&graph, &world, &mut problems);
        let is_lesser = |problem: &Problem| problem.severity != Severity::Error;
        problems.sort_by(|a, b| (is_lesser(a), &a.file, a.line).cmp(&(is_lesser(b), &b.file, b.line)));
        problems.dedup();
        let ground_points_on_mesh = points.iter().filter(|point| point.on_mesh).count();
        Ok(Findings { problems, ground_points: points.len(), ground_points_on_mesh })
    }

    /// Plays each scene in a fresh world, after what it depends on. They are answered in the level's order.
    pub fn rehearse(&self) -> Result<Vec<Rehearsal>> {
        let world = self.world(Seed(0))?;
        let graph = EntityGraph::new(self, &world);
        let verdicts = planner::rehearse(self, &graph, |_| true)?;
        let tell = |entity: denizen_core::Entity<'_>| {
            let index = entity.id().to_number() as u32;
            let (verdict, data) = (verdicts.get(&index)?, graph.entity(index));
            Some(Rehearsal {
                scene: entity.id(),
                name: data.name.clone(),
                position: data.position,
                file: graph.file_of(index).map(str::to_owned),
                line: data.line,
                outcome: verdict.outcome,
                reason: verdict.reason.clone(),
                assumed: verdict.assumed.clone(),
            })
        };
        Ok(world.entities().filter_map(tell).collect())
    }
}
