//! Holds a corridor to a query's maximum distance.

use super::options::Filter;
use super::route::{Waypoint, leg_length, length};
use super::{Corridor, Found, NoPath};
use crate::math::{flat, turn};
use crate::mesh::{NavMesh, Place};

impl Corridor {
    pub(super) fn keep_within(
        &mut self,
        filter: &Filter<'_>,
        start: Place,
        mut found: Found,
    ) -> Result<Found, NoPath> {
        let (mesh, most) = (filter.mesh, filter.limits.max_distance.max(0.0));
        // A cut path can follow the floor by other points and come out a little longer, so it is measured
        // again. The margin doubles until, at worst, nothing is left of the path.
        let mut margin = 0.002;
        loop {
            let points = self.points(mesh, start, found.end);
            if length(&points) <= most {
                return Ok(found);
            }
            if !filter.limits.partial {
                self.portals.clear();
                return Err(NoPath::TooFar);
            }
            found.partial = Some(NoPath::TooFar);
            if margin >= most {
                self.portals.clear();
                return Ok(Found { end: start, ..found });
            }
            found.end = self.cut(mesh, &points, most - margin).unwrap_or(found.end);
            margin *= 2.0;
        }
    }

    /// Drops the portals beyond a distance along `points`, and returns the place there.
    fn cut(&mut self, mesh: &NavMesh, points: &[Waypoint], mut distance: f32) -> Option<Place> {
        for (from, to) in points.iter().zip(points.iter().skip(1)) {
            let leg = leg_length(from, to);
            if leg <= distance {
                distance -= leg;
                continue;
            }
            let (mut end, mut passed) = (Place { poly: from.poly, position: from.position }, from.passed);
            if from.link.is_none() {
                let point = flat(from.position).lerp(flat(to.position), distance / leg);
                let ahead =
                    self.portals.iter().rev().take(to.passed).skip(passed).map(|&portal| mesh.portal(portal));
                for portal in ahead.take_while(|portal| turn(portal.left, portal.right, point) > 0.0) {
                    (end.poly, passed) = (portal.to, passed + 1);
                }
                end = mesh.place_in(end.poly, point);
            }
            self.portals.drain(..self.portals.len() - passed);
            return Some(end);
        }
        None
    }
}
