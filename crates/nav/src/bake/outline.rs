//! Traces the regions' outlines and simplifies them, so that neighbours agree and none crosses itself.

use glam::{I64Vec2, IVec2};

use super::field::{NONE, Spot};
use super::regions::{OUTSIDE, Regions};
use crate::math::edges;

/// The square of how far a simplified edge may stray, in widths of a cell as seen along that edge. A
/// straight wall's staircase of cells is one such width thick at any angle, so it becomes one edge.
const TOLERANCE: f64 = 1.1 * 1.1;
/// The corner of a cell at which its edge in each direction starts, with the cell on the left.
const EDGE_STARTS: [IVec2; 4] = [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO];

/// A closed outline on the grid's corners, with its inside on the left.
pub type Ring = Vec<IVec2>;

/// Corners that every outline through them must keep. Two regions then simplify the stretch that they
/// share between the same ends, and get the same edges.
struct Pins {
    size: usize,
    pinned: Vec<bool>,
}

impl Pins {
    fn has(&self, corner: IVec2) -> bool {
        self.pinned[corner.y as usize * self.size + corner.x as usize]
    }

    /// Whether it is new.
    fn add(&mut self, corner: IVec2) -> bool {
        !std::mem::replace(&mut self.pinned[corner.y as usize * self.size + corner.x as usize], true)
    }
}

/// Each region's rings: its outline and its holes.
pub fn outlines(spots: &[Spot], regions: &Regions, size: usize) -> Vec<Vec<Ring>> {
    let mut pins = Pins { size: size + 1, pinned: vec![false; (size + 1) * (size + 1)] };
    let traced = trace(spots, regions, &mut pins);
    loop {
        let kept: Vec<Vec<Vec<usize>>> =
            traced.iter().map(|rings| rings.iter().map(|ring| simplify(ring, &pins)).collect()).collect();
        let mut refined = false;
        for (rings, kept) in traced.iter().zip(&kept) {
            for corner in faults(rings, kept) {
                refined |= pins.add(corner);
            }
        }
        if !refined {
            let pick = |(ring, kept): (&Ring, &Vec<usize>)| kept.iter().map(|&index| ring[index]).collect();
            return traced
                .iter()
                .zip(&kept)
                .map(|(rings, kept)| rings.iter().zip(kept).map(pick).collect())
                .collect();
        }
    }
}

fn trace(spots: &[Spot], regions: &Regions, pins: &mut Pins) -> Vec<Vec<Ring>> {
    let beyond = |index: usize, direction: usize| {
        regions.labels.get(spots[index].next[direction] as usize).copied().unwrap_or(NONE)
    };
    let mut rings = vec![Vec::new(); regions.list.len()];
    let mut traced = vec![0_u8; spots.len()];
    for (first, &label) in regions.labels.iter().enumerate().filter(|&(_, &label)| label < OUTSIDE) {
        for first_direction in 0..4 {
            if beyond(first, first_direction) == label || traced[first] >> first_direction & 1 == 1 {
                continue;
            }
            let mut ring: Vec<(IVec2, (u32, usize))> = Vec::new();
            let (mut index, mut direction) = (first, first_direction);
            loop {
                let other = beyond(index, direction);
                if other == label {
                    (index, direction) = (spots[index].next[direction] as usize, (direction + 3) % 4);
                } else {
                    traced[index] |= 1 << direction;
                    // Each side of the tile is a neighbour of its own.
                    let neighbour = (other, if other == OUTSIDE { direction } else { 0 });
                    ring.push((spots[index].cell() + EDGE_STARTS[direction], neighbour));
                    direction = (direction + 1) % 4;
                }
                if (index, direction) == (first, first_direction) {
                    break;
                }
            }
            for ((_, before), (corner, after)) in edges(&ring) {
                if before != after {
                    pins.add(corner);
                }
            }
            let ring: Ring = ring.into_iter().map(|(corner, _)| corner).collect();
            if !ring.iter().any(|&corner| pins.has(corner)) {
                pins.add(ring.iter().copied().min_by_key(|corner| corner.to_array()).unwrap_or_default());
            }
            rings[label as usize].push(ring);
        }
    }
    rings
}

/// The indices of the corners to keep, in order.
fn simplify(ring: &Ring, pins: &Pins) -> Vec<usize> {
    let mut kept: Vec<usize> = (0..ring.len()).filter(|&index| pins.has(ring[index])).collect();
    let mut pending: Vec<(usize, usize)> = edges(&kept).collect();
    while let Some((from, to)) = pending.pop() {
        if let Some((_, index)) = farthest(ring, from, to).filter(|&(distance, _)| distance > TOLERANCE) {
            kept.push(index);
            pending.extend([(from, index), (index, to)]);
        }
    }
    kept.sort_unstable();
    kept
}

/// The corner between two others that is farthest from their chord, with that distance squared, in
/// the units of `TOLERANCE`. The answer is the same in either direction of travel.
fn farthest(ring: &Ring, from: usize, to: usize) -> Option<(f64, usize)> {
    let (start, end) = (ring[from].as_i64vec2(), ring[to].as_i64vec2());
    let length = start.distance_squared(end).max(1);
    let scaled_distance = |point: I64Vec2| {
        if (point - start).dot(end - start) <= 0 {
            point.distance_squared(start) * length
        } else if (point - end).dot(start - end) <= 0 {
            point.distance_squared(end) * length
        } else {
            (end - start).perp_dot(point - start).pow(2)
        }
    };
    let last = if to > from { to } else { to + ring.len() };
    let between = (from + 1..last).map(|index| if index < ring.len() { index } else { index - ring.len() });
    let best = between
        .map(|index| (scaled_distance(ring[index].as_i64vec2()), ring[index].to_array(), index))
        .max()?;
    let scaled_width = (end - start).abs().element_sum().pow(2).max(1);
    (best.0 > 0).then(|| (best.0 as f64 / scaled_width as f64, best.2))
}

/// Corners to bring back where a region's simplified edges meet, or a ring has lost its inside.
fn faults(rings: &[Ring], kept: &[Vec<usize>]) -> Vec<IVec2> {
    let chords: Vec<(&Ring, usize, usize)> = rings
        .iter()
        .zip(kept)
        .flat_map(|(ring, kept)| edges(kept).map(move |(from, to)| (ring, from, to)))
        .collect();
    let mut faulty = Vec::new();
    for (index, &first) in chords.iter().enumerate() {
        let ends = |(ring, from, to): (&Ring, usize, usize)| [ring[from], ring[to]];
        for &second in chords[..index].iter().filter(|&&second| clash(ends(first), ends(second))) {
            faulty.extend([first, second]);
        }
    }
    for (ring, kept) in rings.iter().zip(kept) {
        let simplified: i32 = edges(kept).map(|(from, to)| ring[from].perp_dot(ring[to])).sum();
        let whole: i32 = edges(ring).map(|(from, to)| from.perp_dot(to)).sum();
        if simplified.signum() != whole.signum() {
            faulty.extend(edges(kept).map(|(from, to)| (ring, from, to)));
        }
    }
    faulty.into_iter().filter_map(|(ring, from, to)| Some(ring[farthest(ring, from, to)?.1])).collect()
}

/// Whether two edges have more in common than an end.
fn clash([a, b]: [IVec2; 2], [c, d]: [IVec2; 2]) -> bool {
    if a.max(b).cmplt(c.min(d)).any() || c.max(d).cmplt(a.min(b)).any() {
        return false;
    }
    let side = |from: IVec2, to: IVec2, point: IVec2| (to - from).perp_dot(point - from).signum();
    let within = |from: IVec2, to: IVec2, point: IVec2| {
        side(from, to, point) == 0 && (from - point).dot(to - point) < 0
    };
    (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0)
        || within(a, b, c)
        || within(a, b, d)
        || within(c, d, a)
        || within(c, d, b)
        || (a, b) == (d, c)
}
