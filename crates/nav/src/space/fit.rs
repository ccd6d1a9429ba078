//! Fits a baked mesh to a level's doors, walls, lifts and authored links.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::platform::{PlatformData, Service};
use super::site::{Fitting, Site};
use super::solid::{Pose, Solid};
use crate::Workers;
use crate::collision::Probe;
use crate::math::{Bounds, flat, lift};
use crate::mesh::{BodySize, Cutter, GateId, Link, LinkKind, MeshPlan, NavMesh, Reach, TooDetailed};

impl Site {
    /// Builds a mesh with the doors cut in, and the links and lifts joined on.
    /// Also returns the links and platforms that found no floor to join.
    pub fn fit(&self, mut plan: MeshPlan, workers: &Workers) -> Result<(NavMesh, Vec<GateId>), TooDetailed> {
        let body = plan.body;
        for tile in plan.tiles.iter_mut().chain(plan.wall_tiles.iter_mut().map(|tile| &mut tile.bare)) {
            tile.terrain = self.collision.terrain().cloned();
        }
        let numbered = || (0..).map(GateId).zip(&self.fittings);
        let baked_in: BTreeSet<GateId> =
            plan.wall_tiles.iter().flat_map(|tile| &tile.walls).copied().collect();
        let gated = numbered().filter(|(gate, _)| !baked_in.contains(gate));
        let cutters: Vec<Cutter> =
            gated.flat_map(|(gate, fitting)| cutters_of(fitting, gate, body)).collect();
        let mut loose = Vec::new();
        self.bar_links(&mut plan);
        if self.fittings.iter().any(|fitting| !matches!(fitting, Fitting::Door(..) | Fitting::Wall(..))) {
            let bare = NavMesh::unmarked(&plan, &cutters, workers)?;
            for (gate, fitting) in numbered() {
                let links = match fitting {
                    Fitting::Door(..) | Fitting::Wall(..) => continue,
                    Fitting::Platform(solid, data) => self.lift_links(&bare, gate, solid, data),
                    &Fitting::Link { kind, from, to, two_way, ref landings, .. } => {
                        let ends = self.floor_near(&bare, from).zip(self.floor_near(&bare, to));
                        let link = |(from, to)| Link { kind, from, to, switch: Some(gate), passable: true };
                        let whole = ends.into_iter().flat_map(|ends| link(ends).with_return(two_way));
                        whole.chain(self.landing_links(&bare, gate, [from, to], landings)).collect()
                    }
                };
                if links.is_empty() {
                    loose.push(gate);
                }
                plan.links.extend(links);
            }
        }
        Ok((NavMesh::new(&plan, &cutters, workers)?, loose))
    }

    /// The bake saw no walls, so a vault or a jump through one, as through a window, must wait for it to go.
    fn bar_links(&self, plan: &mut MeshPlan) {
        let height = plan.body.height;
        for (gate, fitting) in (0..).map(GateId).zip(&self.fittings) {
            let Fitting::Wall(solid, _) = fitting else { continue };
            let near = solid.bounds(Pose::AS_DRAWN).grown(Vec3::Y * height * 2.0);
            for link in &mut plan.links {
                if link.switch.is_some() || !near.overlaps(&Bounds::around([link.from, link.to])) {
                    continue;
                }
                let top = match link.kind {
                    LinkKind::Vault(_) => link.from.y + link.up_and_down()[0],
                    _ => link.from.y.max(link.to.y),
                };
                let [from, to] = [link.from, link.to].map(|end| end + Vec3::Y * 0.1);
                let course = [from, from.with_y(top + height * 0.5), to.with_y(top + height * 0.5), to];
                let meets = |leg: &[Vec3]| solid.cast(Pose::AS_DRAWN, leg[0], leg[1], Probe::Body).is_some();
                link.switch = course.windows(2).any(meets).then_some(gate);
            }
        }
    }

    /// Joins each floor that a ladder passes to its ends and to each other. A climber keeps above its foot.
    fn landing_links(&self, mesh: &NavMesh, gate: GateId, ends: [Vec3; 2], landings: &[Vec3]) -> Vec<Link> {
        const MOST_LANDINGS: usize = 32;
        let kind = LinkKind::LadderAt((flat(ends[0]) * 1000.0).as_ivec2().into());
        let mut floors: Vec<Vec3> = ends.iter().filter_map(|&end| self.floor_near(mesh, end)).collect();
        let mut links = Vec::new();
        for to in landings.iter().take(MOST_LANDINGS).filter_map(|&landing| self.floor_near(mesh, landing)) {
            for &from in &floors {
                links.extend(Link { kind, from, to, switch: Some(gate), passable: true }.with_return(true));
            }
            floors.push(to);
        }
        links
    }

    fn floor_near(&self, mesh: &NavMesh, point: Vec3) -> Option<Vec3> {
        let body = mesh.body();
        let reach = Reach { sideways: body.radius * 2.0 + 0.5, up: body.step.max(0.5), down: 3.0 };
        let found = mesh.locate(point, reach, |_| true)?.position;
        self.is_walk_clear(point, found.with_y(found.y.max(point.y)), body).then_some(found)
    }

    fn is_walk_clear(&self, from: Vec3, to: Vec3, body: BodySize) -> bool {
        let clear_at = |height: f32| {
            self.collision.is_clear(from + Vec3::Y * height, to + Vec3::Y * height, Probe::Body)
        };
        clear_at(body.step + 0.05) && clear_at(body.height * 0.9)
    }

    /// Joins each landing to every other, including those across the deck at one stop.
    fn lift_links(&self, mesh: &NavMesh, gate: GateId, solid: &Solid, data: &PlatformData) -> Vec<Link> {
        const MOST_STOPS: usize = 32;
        let body = mesh.body();
        let mut landings: Vec<(u16, Vec3)> = Vec::new();
        for stop in (0..data.stops.len()).filter(|&stop| data.is_station(stop)).take(MOST_STOPS) {
            let (bounds, pose) = (solid.bounds(Pose::moved(data.stop(stop))), data.pose_at(stop));
            let (deck, half) = (solid.deck(pose), flat(bounds.max - bounds.min) * 0.5);
            if half.min_element() < body.radius * 0.9 {
                continue;
            }
            for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                // Well back from the edge, so that those who wait leave room for those who step off.
                let beside = deck + pose.rotate(lift(side * (half + body.radius * 1.5), 0.0));
                let reach = Reach { sideways: body.radius * 1.5, up: body.step, down: body.step };
                let found = mesh.locate(beside, reach, |_| true).map(|place| place.position);
                if let Some(found) = found
                    && self.is_walk_clear(deck, found, body)
                {
                    landings.push((stop as u16, found));
                }
            }
        }
        let pairs = landings
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| landings[..index].iter().map(move |&second| (first, second)));
        let link = |((board, from), (alight, to))| {
            let kind = LinkKind::Lift { platform: gate.0, board, alight };
            Link { kind, from, to, switch: Some(gate), passable: true }.with_return(true)
        };
        pairs.flat_map(link).collect()
    }
}

fn cutters_of(fitting: &Fitting, gate: GateId, body: BodySize) -> Vec<Cutter> {
    match fitting {
        Fitting::Door(solid, _) | Fitting::Wall(solid, _) => solid.cutters(Pose::AS_DRAWN, body, Some(gate)),
        // Nobody walks into a lift's shaft, wherever the lift is.
        Fitting::Platform(solid, data) if data.service == Service::OnCall => {
            let at_stops =
                data.stops.iter().flat_map(|&stop| solid.parts(Pose::moved(stop.into())).flatten());
            Cutter::around(&at_stops.collect::<Vec<_>>(), body, None).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
