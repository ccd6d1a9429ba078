//! Finds, for each thing that a save knew, the thing that it now is.

use std::collections::{BTreeMap, VecDeque};

use denizen_nav::crowd::Grid;
use denizen_nav::math::flat;
use glam::Vec3;

/// In metres: places this close are one, and a thing that has only its place to go by may have moved this far.
const SAME_PLACE: f32 = 0.02;
const NUDGE: f32 = 8.0;
const ANYWHERE: f32 = 1e5;
/// How many of the nearest are weighed for each, which keeps a heap of things from taking quadratic memory.
const MOST_RIVALS: usize = 8;

/// For each old item, its new index. Namesakes match in order.
pub(crate) fn match_up<T: Ord>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
) -> Vec<Option<usize>> {
    let mut places = BTreeMap::<T, VecDeque<usize>>::new();
    for (index, item) in new.into_iter().enumerate() {
        places.entry(item).or_default().push_back(index);
    }
    old.into_iter().map(|item| places.get_mut(&item)?.pop_front()).collect()
}

/// An entity or a spawn point.
pub(crate) struct Placed<'a> {
    /// Only those that agree in these two can match.
    pub class: &'a str,
    pub name: &'a str,
    /// An old save may not know it.
    pub position: Option<Vec3>,
    /// Of its settings, if those say what it is wherever it stands.
    pub print: Option<u64>,
}

/// For each old thing, its new index. The surest matches are made first, and order decides only what nothing else does.
pub(crate) fn match_placed(old: &[Placed<'_>], new: &[Placed<'_>]) -> Vec<Option<usize>> {
    let mut matcher = Matcher { old, new, matches: vec![None; old.len()], is_taken: vec![false; new.len()] };
    let spot = |thing: &Placed<'_>| Some((thing.position? * 100.0).round().as_ivec3().to_array());
    matcher.stage(|thing| Some((spot(thing)?, thing.print)), Matcher::in_order);
    matcher.stage(spot, Matcher::in_order);
    matcher.stage(|_| Some(()), Matcher::moved_together);
    matcher.stage(|thing| thing.print, |matcher, old, new| matcher.nearest(old, new, NUDGE));
    matcher.stage(|_| Some(()), |matcher, old, new| matcher.nearest(old, new, NUDGE));
    matcher.stage(|thing| thing.print, |matcher, old, new| matcher.nearest(old, new, ANYWHERE));
    let named = |thing: &Placed<'_>| (!thing.name.is_empty()).then_some(());
    matcher.stage(named, |matcher, old, new| matcher.nearest(old, new, ANYWHERE));
    matcher.stage(|thing| named(thing).and(thing.print), Matcher::in_order);
    matcher.stage(named, Matcher::in_order);
    matcher.matches
}

struct Matcher<'a> {
    old: &'a [Placed<'a>],
    new: &'a [Placed<'a>],
    matches: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Matcher<'_> {
    /// Shows `pair` each group of those, old and new, who are still unmatched and agree in a key.
    fn stage<K: Ord>(
        &mut self,
        key: impl Fn(&Placed<'_>) -> Option<K>,
        pair: impl Fn(&mut Self, &[usize], &[usize]),
    ) {
        let mut groups = BTreeMap::<(&str, &str, K), [Vec<usize>; 2]>::new();
        let old = self.old.iter().enumerate().filter(|&(index, _)| self.matches[index].is_none());
        let new = self.new.iter().enumerate().filter(|&(index, _)| !self.is_taken[index]);
        for (side, (index, thing)) in old.map(|found| (0, found)).chain(new.map(|found| (1, found))) {
            if let Some(key) = key(thing) {
                groups.entry((thing.class, thing.name, key)).or_default()[side].push(index);
            }
        }
        for [old, new] in groups.into_values().filter(|[old, new]| !old.is_empty() && !new.is_empty()) {
            pair(self, &old, &new);
        }
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.matches[old].is_none() && !self.is_taken[new] {
            self.matches[old] = Some(new);
            self.is_taken[new] = true;
        }
    }

    fn in_order(&mut self, old: &[usize], new: &[usize]) {
        for (&old, &new) in old.iter().zip(new) {
            self.join(old, new);
        }
    }

    /// For several that were dragged as one, each of which may now be nearest to where another was.
    fn moved_together(&mut self, old: &[usize], new: &[usize]) {
        let sorted = |things: &[Placed<'_>], indices: &[usize]| {
            let mut places: Vec<(Vec3, usize)> =
                indices.iter().map(|&index| Some((things[index].position?, index))).collect::<Option<_>>()?;
            places.sort_by(|(a, _), (b, _)| {
                a.x.total_cmp(&b.x).then(a.z.total_cmp(&b.z)).then(a.y.total_cmp(&b.y))
            });
            Some(places)
        };
        let Some((old, new)) = sorted(self.old, old).zip(sorted(self.new, new)) else { return };
        let shift = new[0].0 - old[0].0;
        let is_shifted = old.iter().zip(&new).all(|(old, new)| new.0.distance(old.0 + shift) < SAME_PLACE);
        if old.len() == new.len() && old.len() > 1 && is_shifted {
            for (old, new) in old.iter().zip(&new) {
                self.join(old.1, new.1);
            }
        }
    }

    /// The closest pairs first.
    fn nearest(&mut self, old: &[usize], new: &[usize], reach: f32) {
        let (mut grid, things) = (Grid::<(Vec3, usize)>::default(), self.new);
        let places = new.iter().filter_map(|&index| Some((things[index].position?, index)));
        grid.fill(reach, new.len(), places.map(|place| (flat(place.0), place)));
        let (mut pairs, mut rivals) = (Vec::new(), Vec::new());
        for &index in old {
            let Some(was) = self.old[index].position else { continue };
            grid.near(flat(was), reach, |&(is, other)| {
                if is.distance(was) <= reach {
                    rivals.push((is.distance(was).to_bits(), index, other));
                }
            });
            if rivals.len() > MOST_RIVALS {
                rivals.select_nth_unstable(MOST_RIVALS);
            }
            pairs.extend(rivals.drain(..).take(MOST_RIVALS));
        }
        pairs.sort_unstable();
        for (_, old, new) in pairs {
            self.join(old, new);
        }
    }
}

/// Reads `1,-2,3.5`.
pub(crate) fn point_in(text: &str) -> Option<[f32; 3]> {
    let parts = text.split(',').map(|part| part.parse().ok().filter(|part: &f32| part.abs() < 1e9));
    parts.collect::<Option<Vec<f32>>>()?.try_into().ok()
}
