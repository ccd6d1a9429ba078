//! Names the entries whose walkers cannot get to one of their waypoints.

use std::collections::BTreeMap;

use denizen_nav::crowd::Grounding;
use denizen_nav::path::{Filter, unreachable_goals};
use denizen_nav::space::Space;
use glam::Vec3;

use super::ground::{ENTRIES_PER_PIECE, MOST_NAMED, shown};
use super::table::{Entry, SpawnTable};
use crate::brain::{Catalog, Species};
use crate::error::{Problem, Severity};

/// An entry, and one of its waypoints.
type Stop<'a> = (&'a Entry, [f32; 3]);

impl SpawnTable {
    /// Its ground must have been found.
    pub fn doubt_routes(&self, catalog: &Catalog) -> Vec<Problem> {
        let pieces: Vec<&[Entry]> = self.entries.chunks(ENTRIES_PER_PIECE).collect();
        let mut stops = catalog.workers.map(&pieces, |&entries| unreachable_stops(entries, catalog)).concat();
        stops.sort_by_key(|&(entry, _)| &entry.source);
        let warning = |&(entry, stop): &Stop<'_>| {
            let (label, stop) = (entry.label(catalog), shown(stop, catalog));
            entry.warning(format!("{label} cannot reach its waypoint at {stop}, even with every door open"))
        };
        let mut problems: Vec<Problem> = stops.iter().take(MOST_NAMED).map(warning).collect();
        if stops.len() > MOST_NAMED {
            let message = format!("{} more spawn entries cannot reach a waypoint", stops.len() - MOST_NAMED);
            problems.push(Problem::new(Severity::Warning, message, "", None));
        }
        problems
    }
}

/// The first of each entry that has one.
fn unreachable_stops<'a>(entries: &'a [Entry], catalog: &Catalog) -> Vec<Stop<'a>> {
    let mut by_kind = BTreeMap::<&str, (&Species, Vec<&Entry>)>::new();
    for entry in entries.iter().filter(|entry| !entry.spawn.waypoints.is_empty()) {
        if let Some(species) = entry.walker(catalog) {
            by_kind.entry(&entry.kind).or_insert((species, Vec::new())).1.push(entry);
        }
    }
    let space = catalog.space.for_world();
    let mut stops = Vec::new();
    for (species, entries) in by_kind.into_values() {
        stops.extend(unreachable_for(species, &entries, &space));
    }
    stops.dedup_by(|a, b| a.0.identity == b.0.identity);
    stops
}

/// It passes over what is in the air or on a fixture, and what is off the navmesh, of which loading warns.
fn unreachable_for<'a>(species: &Species, entries: &[&'a Entry], space: &Space) -> Vec<Stop<'a>> {
    let (mesh, limits) = (&space.meshes()[usize::from(species.body.mesh)], &species.journey.limits);
    // With no gates listed, every door is open, every wall that can go is gone, and every link is on.
    let filter = Filter::new(mesh, limits, &[]);
    let locate = |point: Vec3| mesh.locate(point, mesh.usual_reach(), |poly| filter.has_room(poly));
    let (mut stops, mut pairs) = (Vec::new(), Vec::new());
    for &entry in entries {
        let Some(Grounding::On(ground)) = entry.ground else { continue };
        let Some(start) = locate(ground.position) else { continue };
        for stop in &entry.spawn.waypoints {
            let grounding = Grounding::find(species.body, limits, stop.position.into(), space);
            if matches!(grounding, Grounding::On(_))
                && let Some(goal) = locate(grounding.lifted(stop.position.into()))
            {
                stops.push((entry, stop.position));
                pairs.push([start.poly, goal.poly]);
            }
        }
    }
    unreachable_goals(&filter, &pairs).into_iter().map(|index| stops[index]).collect()
}
