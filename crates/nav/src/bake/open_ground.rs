//! The floor of a terrain where no mesh stands: a tile, less its cliffs, its posts and its patches.
//!
//! Every outline here runs along X, Z or the diagonal of the terrain's squares, so all corners fall on whole cells.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::outline::Ring;
use super::patches::Patch;
use super::posts::Post;
use super::raster::{Fill, is_floor};
use super::{Baker, polygons};
use crate::HeightMap;
use crate::math::{Bounds, flat, lift};
use crate::mesh::{AMPLE, AreaId, Floor, GROUND, Outline, Piece, WATER};
use crate::shape::Volume;

type Contour = Vec<IntPoint<i32>>;

/// What lies between two values of X, of Z, and of X less Z, in cells from a tile's corner.
#[derive(Clone, Copy)]
struct Hexagon {
    low: IVec2,
    high: IVec2,
    slant: [i32; 2],
}

impl Hexagon {
    fn rectangle(low: IVec2, high: IVec2) -> Self {
        Self { low, high, slant: [low.x - high.y, high.x - low.y] }
    }

    fn grown(self, cells: i32) -> Self {
        let slant = (cells as f32 * std::f32::consts::SQRT_2).ceil() as i32;
        Self {
            low: self.low - cells,
            high: self.high + cells,
            slant: [self.slant[0] - slant, self.slant[1] + slant],
        }
    }

    fn contour(self) -> Contour {
        let Self { low, high, slant } = self;
        // The corners on the diagonal are never cut off.
        let diagonal = [low.x - low.y, high.x - high.y];
        let (least, most) =
            (slant[0].min(diagonal[0]).min(diagonal[1]), slant[1].max(diagonal[0]).max(diagonal[1]));
        let corners = [
            (low.x, low.y),
            (high.x.min(low.y + most), low.y),
            (high.x, low.y.max(high.x - most)),
            (high.x, high.y),
            (low.x.max(high.y + least), high.y),
            (low.x, high.y.min(low.x - least)),
        ];
        corners.map(|(x, z)| IntPoint::new(x, z)).into()
    }
}

/// One tile's share of a terrain.
pub(super) struct OpenGround<'a> {
    pub baker: &'a Baker,
    pub map: &'a HeightMap,
    pub tile: Patch,
}

impl OpenGround<'_> {
    /// `volumes` are water, hazards and areas that are so wide that whole triangles can be in them or not.
    pub fn pieces(&self, patches: &[Patch], posts: &[&Post<'_>], volumes: &[(Fill, Volume)]) -> Vec<Piece> {
        let radius = i32::from(self.baker.radius);
        let low = (self.in_cells(self.map.origin) + radius).max(IVec2::ZERO);
        let high =
            (self.in_cells(self.map.point(self.map.squares())) - radius).min(IVec2::splat(self.tile.side));
        if low.cmpge(high).any() {
            return Vec::new();
        }
        let (mut barred, mut areas) = (Vec::new(), BTreeMap::<AreaId, Vec<Contour>>::new());
        self.each_run(volumes, |area, run| match area {
            None => barred.push(run.grown(radius).contour()),
            Some(GROUND) => {}
            Some(area) => areas.entry(area).or_default().push(run.grown(1).contour()),
        });
        barred.extend(posts.iter().map(|post| self.round(post).grown(radius).contour()));
        for patch in patches {
            let first = patch.first - self.tile.first;
            barred.push(Hexagon::rectangle(first, first + patch.side).contour());
        }

        let [mut rest] =
            split(&[vec![Hexagon::rectangle(low, high).contour()]], &barred, [OverlayRule::Difference]);
        let mut pieces = Vec::new();
        for (&area, runs) in areas.iter().rev() {
            let [inside, outside] = split(&rest, runs, [OverlayRule::Intersect, OverlayRule::Difference]);
            self.fill(&inside, area, &mut pieces);
            rest = outside;
        }
        self.fill(&rest, GROUND, &mut pieces);
        pieces
    }

    fn cells(&self, metres: f64) -> i32 {
        (metres / f64::from(self.baker.cell)).round() as i32
    }

    fn in_cells(&self, point: Vec2) -> IVec2 {
        IVec2::new(self.cells(point.x.into()), self.cells(point.y.into())) - self.tile.first
    }

    fn slant(&self, metres: f64) -> i32 {
        self.cells(metres) - (self.tile.first.x - self.tile.first.y)
    }

    fn round(&self, post: &Post<'_>) -> Hexagon {
        let slants =
            || post.corners.iter().map(|corner| self.slant(f64::from(corner.x) - f64::from(corner.z)));
        Hexagon {
            low: self.in_cells(flat(post.bounds.min)),
            high: self.in_cells(flat(post.bounds.max)),
            slant: [slants().min(), slants().max()].map(Option::unwrap_or_default),
        }
    }

    /// Shows `visit` each run of triangles in a row that are of one area, or with `None` are no floor.
    fn each_run(&self, volumes: &[(Fill, Volume)], mut visit: impl FnMut(Option<AreaId>, Hexagon)) {
        let map = self.map;
        let [first, end] = map.squares_under(self.baker.bounds_round(self.tile));
        // From the diagonal's number, so that all along one it is rounded alike.
        let slant = |diagonal: i32| {
            let origin = f64::from(map.origin.x) - f64::from(map.origin.y);
            self.slant(origin + f64::from(diagonal) * f64::from(map.spacing))
        };
        let mut row = Vec::new();
        for z in first.y..end.y {
            row.clear();
            for x in first.x..end.x {
                let triangles = map.triangles_of(IVec2::new(x, z));
                row.extend(triangles.map_or([None; 2], |both| both.map(|face| self.area_of(face, volumes))));
            }
            let mut start = first.x * 2;
            for run in row.chunk_by(|a, b| a == b) {
                let last = start + run.len() as i32 - 1;
                let hexagon = Hexagon {
                    low: self.in_cells(map.point(IVec2::new(start / 2, z))),
                    high: self.in_cells(map.point(IVec2::new(last / 2 + 1, z + 1))),
                    slant: [slant((start + 1) / 2 - 1 - z), slant((last + 1) / 2 - z)],
                };
                visit(run[0], hexagon);
                start = last + 1;
            }
        }
    }

    fn area_of(&self, face: [Vec3; 3], volumes: &[(Fill, Volume)]) -> Option<AreaId> {
        let (step, heights) = (self.baker.body.step, Vec3::from(face.map(|corner| corner.y)));
        if !is_floor(face) && heights.max_element() - heights.min_element() > step {
            return None;
        }
        let (middle, mut area) = (face.iter().sum::<Vec3>() / 3.0, GROUND);
        for (fill, volume) in volumes {
            let holds = |point: Vec3, above: f32| volume.contains(point + Vec3::Y * above);
            match *fill {
                Fill::Hazard if face.iter().any(|&corner| holds(corner, 0.02)) => return None,
                Fill::Area(marked) if holds(middle, step) || (marked != WATER && holds(middle, 0.0)) => {
                    area = area.max(marked)
                }
                _ => {}
            }
        }
        Some(area)
    }

    fn fill(&self, shapes: &[Vec<Contour>], area: AreaId, pieces: &mut Vec<Piece>) {
        for shape in shapes {
            let ring =
                |contour: &Contour| contour.iter().map(|corner| IVec2::new(corner.x, corner.y)).collect();
            for polygon in polygons::fill(&shape.iter().map(ring).collect::<Vec<Ring>>()) {
                let in_metres = |&corner: &Vec2| (self.tile.first.as_vec2() + corner) * self.baker.cell;
                let outline: Outline = polygon.iter().map(in_metres).collect();
                let bounds = Bounds::around(outline.iter().map(|&corner| lift(corner, 0.0)));
                let Some(heights) = self.map.range_under(bounds) else { continue };
                let (floor, gates) = (Floor::Terrain, Default::default());
                pieces.push(Piece { outline, floor, heights, area, step: 0.0, gates, room: AMPLE });
            }
        }
    }
}

/// What each rule makes of some shapes and some other contours. The results agree wherever they meet.
fn split<const COUNT: usize>(
    shapes: &[Vec<Contour>],
    others: &[Contour],
    rules: [OverlayRule; COUNT],
) -> [Vec<Vec<Contour>>; COUNT] {
    let mut overlay = Overlay::new(others.len() * 6 + 4);
    for contour in shapes.iter().flatten() {
        overlay.add_contour(contour, ShapeType::Subject);
    }
    for contour in others {
        overlay.add_contour(contour, ShapeType::Clip);
    }
    let (graph, mut buffer) = (overlay.build_graph_view(FillRule::NonZero), Default::default());
    rules.map(|rule| graph.as_ref().map(|graph| graph.extract_shapes(rule, &mut buffer)).unwrap_or_default())
}
