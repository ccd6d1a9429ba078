//! Finds where each entry's walker stands, and names those that have nowhere to.

use std::sync::Arc;

use denizen_nav::crowd::{Grounding, Travel};
use denizen_nav::space::Space;

use super::table::{Entry, SpawnTable};
use crate::brain::{Catalog, Species};
use crate::error::{Error, Problem, Severity};
use crate::value::invalid;

/// A table may have a great many entries, all wrong for one reason.
pub(super) const MOST_NAMED: usize = 100;
/// A large table is in order of place, so these many need few tiles at a time.
pub(super) const ENTRIES_PER_PIECE: usize = 8192;

/// A point in the level file's units.
pub(super) fn shown(point: [f32; 3], catalog: &Catalog) -> String {
    let [x, y, z] = catalog.level.frame().to_editor(point).map(|part| (part * 100.0).round() / 100.0 + 0.0);
    format!("{x},{y},{z}")
}

impl Entry {
    pub(super) fn walker<'a>(&self, catalog: &'a Catalog) -> Option<&'a Species> {
        let species = catalog.species(catalog.heir_of(&self.kind).filter(|_| !self.is_object)?);
        (species.body.travel == Travel::Walk && !species.body.host_driven && !species.traits.is_director)
            .then_some(species)
    }

    pub(super) fn grounding(&self, catalog: &Catalog, space: &Space) -> Grounding {
        let find = |species: &Species| {
            Grounding::find(species.body, &species.journey.limits, self.spawn.arrival.position.into(), space)
        };
        self.ground.unwrap_or_else(|| self.walker(catalog).map_or(Grounding::AsGiven, find))
    }

    /// The first of its waypoints that has no floor.
    fn stray_waypoint(&self, catalog: &Catalog, space: &Space) -> Option<[f32; 3]> {
        let species = self.spawn.waypoints.first().and_then(|_| self.walker(catalog))?;
        let is_astray = |stop: &[f32; 3]| {
            Grounding::find(species.body, &species.journey.limits, (*stop).into(), space) == Grounding::Astray
        };
        self.spawn.waypoints.iter().map(|stop| stop.position).find(is_astray)
    }

    pub(super) fn warning(&self, message: String) -> Problem {
        let (file, line) = self.source.as_ref().map(|(file, line)| (&**file, *line)).unzip();
        Problem::new(Severity::Warning, message, file.unwrap_or_default(), line)
    }

    pub(super) fn label(&self, catalog: &Catalog) -> String {
        let arrival = &self.spawn.arrival;
        let name = arrival.name.as_ref().map(|name| format!(" `{name}`")).unwrap_or_default();
        format!("the spawn entry for {}{name} at {}", self.kind, shown(arrival.position, catalog))
    }

    /// Of its own place, or of a waypoint's.
    fn complaint(&self, waypoint: Option<[f32; 3]>, catalog: &Catalog, space: &Space) -> String {
        let point = waypoint.unwrap_or(self.spawn.arrival.position);
        let mesh = self.walker(catalog).map(|species| &space.meshes()[usize::from(species.body.mesh)]);
        let nearest = mesh.and_then(|mesh| mesh.locate_anywhere(point.into(), |_| true));
        format!(
            "{} {}is off the navmesh{}",
            self.label(catalog),
            waypoint
                .map(|stop| format!("has a waypoint at {} that ", shown(stop, catalog)))
                .unwrap_or_default(),
            nearest
                .map(|place| format!("; its nearest floor is at {}", shown(place.position.into(), catalog)))
                .unwrap_or_default(),
        )
    }
}

impl SpawnTable {
    /// The catalog's meshes must have been baked.
    pub fn find_ground(&mut self, catalog: &Catalog) -> Vec<Problem> {
        catalog.workers.each(self.entries.chunks_mut(ENTRIES_PER_PIECE), |entries| {
            let space = catalog.space.for_world();
            for entry in entries {
                entry.ground = Some(entry.grounding(catalog, &space));
            }
        });
        let mut astray: Vec<(&Entry, Option<[f32; 3]>)> = Vec::new();
        for entries in self.entries.chunks(ENTRIES_PER_PIECE) {
            let space = catalog.space.for_world();
            for entry in entries {
                if entry.ground == Some(Grounding::Astray) {
                    astray.push((entry, None));
                } else if let Some(stop) = entry.stray_waypoint(catalog, &space) {
                    astray.push((entry, Some(stop)));
                }
            }
        }
        astray.sort_by_key(|(entry, _)| &entry.source);
        let space = catalog.space.for_world();
        let mut problems: Vec<_> = astray
            .iter()
            .take(MOST_NAMED)
            .map(|&(entry, stop)| entry.warning(entry.complaint(stop, catalog, &space)))
            .collect();
        if astray.len() > MOST_NAMED {
            let message = format!("{} more spawn entries are off the navmesh", astray.len() - MOST_NAMED);
            problems.push(Problem::new(Severity::Warning, message, "", None));
        }
        problems
    }

    /// What `find_ground` would warn of, in a world as it is now. Each comes with its entry's identity.
    pub(super) fn faults_of_ground(&self, catalog: &Catalog, space: &Space) -> Vec<(Arc<str>, Error)> {
        let fault = |entry: &Entry| {
            let stop = match entry.grounding(catalog, space) {
                Grounding::Astray => None,
                _ => Some(entry.stray_waypoint(catalog, space)?),
            };
            Some((entry.identity.clone(), invalid(entry.complaint(stop, catalog, space))))
        };
        self.entries.iter().filter_map(fault).take(MOST_NAMED).collect()
    }
}
