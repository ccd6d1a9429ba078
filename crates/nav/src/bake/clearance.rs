//! Finds where a body's centre may go: a radius from every wall and ledge.

use super::field::{NONE, Spot};

/// The chamfer distances to a neighbour, straight and diagonal.
const STRAIGHT: u8 = 5;
const DIAGONAL: u8 = 7;

/// For each spot, whether it is kept. `radius` is in cells.
///
/// A spot is kept when all of it is clear. That alone would shut a door of exactly the body's width,
/// so where no such spot is near, those whose far edge is clear are kept too.
pub fn clear_spots(spots: &[Spot], radius: u8) -> Vec<bool> {
    let distances = distances(spots);
    let (roomy, tight) = (radius * STRAIGHT, radius.saturating_sub(1) * STRAIGHT);
    let mut kept: Vec<bool> = distances.iter().map(|&distance| distance >= roomy).collect();
    let is_tight = |index: &usize| (tight..roomy).contains(&distances[*index]);
    let is_narrow = |&index: &usize| !around(spots, index).any(|other| kept[other]);
    let mut narrow: Vec<usize> = (0..spots.len()).filter(is_tight).filter(is_narrow).collect();
    for &index in &narrow {
        kept[index] = true;
    }
    // One ring more joins a passage's ends to the rooms.
    narrow = narrow.iter().flat_map(|&index| around(spots, index)).filter(is_tight).collect();
    for &index in &narrow {
        kept[index] = true;
    }
    let spare = (0..spots.len()).filter(is_tight).filter(|&index| !kept[index]).collect();
    keep_bridges(spots, &mut kept, spare);
    kept
}

/// Keeps those of the `spare` spots without which a passage would be cut, such as a slanted one whose
/// cells touch only at their corners.
fn keep_bridges(spots: &[Spot], kept: &mut [bool], mut spare: Vec<usize>) {
    for &index in &spare {
        kept[index] = true;
    }
    loop {
        let before = spare.len();
        spare.retain(|&index| {
            kept[index] = runs_around(spots, kept, index) != 1;
            kept[index]
        });
        if spare.len() == before {
            return;
        }
    }
}

/// The separate runs of kept spots round one. If there is exactly one, nothing needs it to get by.
fn runs_around(spots: &[Spot], kept: &[bool], index: usize) -> usize {
    let is_kept = |other: u32| kept.get(other as usize) == Some(&true);
    let ends_a_run = |&direction: &usize| {
        let [ahead, diagonal] = ahead_and_left(spots, index, direction);
        is_kept(ahead) && !(is_kept(diagonal) && is_kept(spots[index].next[(direction + 1) % 4]))
    };
    (0..4).filter(ends_a_run).count()
}

/// The neighbour in a direction, and the one to its left: diagonal from the start.
#[inline]
pub fn ahead_and_left(spots: &[Spot], index: usize, direction: usize) -> [u32; 2] {
    let ahead = spots[index].next[direction];
    [ahead, spots.get(ahead as usize).map_or(NONE, |spot| spot.next[(direction + 1) % 4])]
}

pub fn around(spots: &[Spot], index: usize) -> impl Iterator<Item = usize> + '_ {
    let all = (0..4).flat_map(move |direction| ahead_and_left(spots, index, direction));
    all.filter(|&other| other != NONE).map(|other| other as usize)
}

/// From each spot's nearest edge to the nearest wall or ledge.
fn distances(spots: &[Spot]) -> Vec<u8> {
    let mut distances = vec![u8::MAX; spots.len()];
    let mut relax = |index: usize, directions: [usize; 2]| {
        let mut least = distances[index];
        for direction in directions {
            for (other, apart) in
                ahead_and_left(spots, index, direction).into_iter().zip([STRAIGHT, DIAGONAL])
            {
                least =
                    least.min(distances.get(other as usize).map_or(0, |known| known.saturating_add(apart)));
            }
        }
        distances[index] = least;
    };
    for index in 0..spots.len() {
        relax(index, [2, 3]);
    }
    for index in (0..spots.len()).rev() {
        relax(index, [0, 1]);
    }
    distances
}
