//! Path search.

mod frontier;
pub(crate) mod funnel;
pub(crate) mod landmarks;
mod lanes;
mod nearby;
mod options;
mod queue;
mod reach;
mod route;
mod search;
mod straight;
mod taut;
mod trim;

use std::cell::Cell;

use educe::Educe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::mesh::{NavMesh, Place, PortalRef};
use frontier::Frontier;
pub use nearby::{FEW_POLYGONS, Nearby, polys_nearby, polys_nearby_for};
pub use options::{Filter, Gate, Limits, Plug};
use reach::Reached;
pub use reach::{main_floor, unreachable_goals};
pub use route::{Waypoint, Waypoints, length};
pub use search::MOST_VISITS_PER_POLYGON;
use search::Search;

/// Why a goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum NoPath {
    #[error("the start is not on the navmesh")]
    StartOffMesh,
    #[error("the goal is not on the navmesh")]
    GoalOffMesh,
    #[error("nothing that this body can use joins the start to the goal")]
    Unreachable,
    #[error("the way is barred by a door that will not open, or by a link or a lift that is switched off")]
    Barred,
    #[error("the way is longer than the maximum distance")]
    TooFar,
}

/// Where a path ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    pub end: Place,
    /// Why it stops short of the goal, if it does.
    pub partial: Option<NoPath>,
}

/// The portals to go through. Reusing one saves its allocation.
#[derive(Educe, Debug, Default, PartialEq, Serialize, Deserialize)]
#[educe(Clone)]
pub struct Corridor {
    /// Last first, so that a walker pops them.
    pub portals: Vec<PortalRef>,
}

impl Corridor {
    /// Lends an empty one that the thread keeps, for a search whose portals are not needed afterwards.
    pub fn with_spare<R>(search: impl FnOnce(&mut Self) -> R) -> R {
        thread_local!(static SPARE: Cell<Corridor> = Cell::default());
        let mut spare = SPARE.take();
        spare.portals.clear();
        let found = search(&mut spare);
        SPARE.set(spare);
        found
    }

    /// Finds the way to a point, and adds the polygons and zones visited to `work`.
    pub fn find(
        &mut self,
        filter: &Filter<'_>,
        start: Place,
        goal: Vec3,
        work: &mut usize,
    ) -> Result<Found, NoPath> {
        let mesh = filter.mesh;
        let located = mesh.locate(goal, mesh.usual_reach(), |poly| {
            filter.allows_from(start.poly, poly) || filter.can_stand_on(poly)
        });
        self.find_located(filter, start, goal, located, work)
    }

    /// As `find`, when the goal's place is known already, or known not to exist.
    pub fn find_located(
        &mut self,
        filter: &Filter<'_>,
        start: Place,
        goal: Vec3,
        located: Option<Place>,
        work: &mut usize,
    ) -> Result<Found, NoPath> {
        self.portals.clear();
        filter.mesh.prefetch_portals(start.poly);
        if let Some(end) = located {
            filter.mesh.prefetch_portals(end.poly);
        }
        let mut found = aim(filter, start, goal, located, work)?;
        if straight::find(filter, start, found.end, &mut self.portals) {
            *work += self.portals.len() + 1;
        } else {
            found = self.search(filter, start, goal, found, work)?;
        }
        if filter.limits.max_distance < f32::INFINITY {
            self.keep_within(filter, start, found)
        } else {
            Ok(found)
        }
    }

    fn search(
        &mut self,
        filter: &Filter<'_>,
        start: Place,
        goal: Vec3,
        aimed: Found,
        work: &mut usize,
    ) -> Result<Found, NoPath> {
        let limits = filter.limits;
        // The estimate is weighted and areas cost extra, so the limit on length is checked exactly later.
        let [cheapest, dearest] = filter.cost_range();
        let ceiling = if limits.partial {
            f32::INFINITY
        } else {
            (limits.max_distance * 1.5 + 30.0) * dearest / cheapest
        };
        Frontier::with(|frontier| {
            let visit = Search::new(filter, start, aimed.end).run(frontier, ceiling);
            *work += frontier.visits.len();
            let (visit, found) = match visit {
                Some(visit) => (visit, aimed),
                // Zones only roughly know which way a step is taken, so they can promise too much.
                None if limits.partial => {
                    let (visit, end) = closest_visited(filter, frontier, start, goal);
                    (visit, Found { end, partial: Some(NoPath::Unreachable) })
                }
                None if ceiling.is_finite() => return Err(NoPath::TooFar),
                None => return Err(NoPath::Unreachable),
            };
            self.portals.extend(frontier.trail(visit));
            Ok(found)
        })
    }

    /// The corners of the shortest line through the corridor.
    pub fn corners(&self, mesh: &NavMesh, start: Place, end: Place, points: &mut Waypoints) {
        route::corners(mesh, start, &self.portals, end, points);
    }

    /// The corners, and enough points between them to follow the floor.
    pub fn points(&self, mesh: &NavMesh, start: Place, end: Place) -> Waypoints {
        let mut corners = Waypoints::new();
        self.corners(mesh, start, end, &mut corners);
        route::along_floor(mesh, &self.portals, &corners)
    }
}

/// The goal's own place if that can be reached; otherwise, for a partial path, the nearest that can.
fn aim(
    filter: &Filter<'_>,
    start: Place,
    goal: Vec3,
    located: Option<Place>,
    work: &mut usize,
) -> Result<Found, NoPath> {
    let mesh = filter.mesh;
    if let Some(end) = located.filter(|end| mesh.zone_of(end.poly) == mesh.zone_of(start.poly)) {
        return Ok(Found { end, partial: None });
    }
    let found = Reached::flood(filter, start, located, |reached| {
        *work += reached.count();
        let can_reach = |poly| {
            reached.has(mesh.zone_of(poly))
                && reached.has_place(filter, mesh.place_in(poly, mesh.piece(poly).centre()))
        };
        let reason = match located {
            Some(end) if reached.has_place(filter, end) => return Ok(Found { end, partial: None }),
            Some(_) => NoPath::Unreachable,
            None => NoPath::GoalOffMesh,
        };
        let end = filter.limits.partial.then(|| mesh.locate_anywhere(goal, can_reach)).flatten();
        end.map(|end| Found { end, partial: Some(reason) }).ok_or(reason)
    });
    let Some(end) =
        located.filter(|_| !matches!(found, Ok(Found { partial: None, .. })) && filter.has_closed_gates())
    else {
        return found;
    };
    let ungated = Filter::new(mesh, filter.limits, &[]);
    if Reached::flood(&ungated, start, located, |reached| reached.has_place(&ungated, end)) {
        found.map(|found| Found { partial: Some(NoPath::Barred), ..found }).map_err(|_| NoPath::Barred)
    } else {
        found
    }
}

/// Of the places where a failed search entered a polygon, the closest to the goal.
fn closest_visited(filter: &Filter<'_>, frontier: &Frontier, start: Place, goal: Vec3) -> (u32, Place) {
    let entered =
        frontier.visits.iter().enumerate().filter(|(_, visit)| filter.allows_from(start.poly, visit.poly));
    let places = entered.map(|(index, visit)| (index as u32, filter.mesh.place_in(visit.poly, visit.entry)));
    places.min_by_key(|(_, place)| place.position.distance_squared(goal).to_bits()).unwrap_or((0, start))
}
