//! The sounds and scents that are in the world, and finding the nearest.

use std::hint::select_unpredictable;

use denizen_nav::RateChange;
use denizen_nav::audit::Audit;
use denizen_nav::crowd::Grid;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::hearing::Stimulus;
use crate::clock::Clock;
use crate::conditions::StimulusKind;

/// A stimulus lasts at least this many seconds, so that an NPC that thinks ten times a second meets it.
const BRIEFEST: f32 = 0.15;
/// Stimuli are indexed in bands, by how many metres they carry, so that a loud one does not widen the search for all.
const BANDS: [f32; 3] = [12.0, 48.0, f32::INFINITY];
/// Those that last this many seconds, such as the scents of corpses, pile up. They are swept and indexed only once in so many ticks.
const LASTING: f32 = 2.0;
const SWEEP_PERIOD: u64 = 16;
const NOTHING: u64 = u64::MAX;
/// Set in the index of one of those.
const IS_LASTING: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Default)]
struct Source {
    position: Vec3,
    radius: f32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
struct Band {
    /// Their indices.
    sources: Vec<u32>,
    grid: Grid<Source>,
    widest: f32,
}

pub(super) struct Listener {
    pub feet: Vec3,
    pub ears: Vec3,
    pub hearing: f32,
}

/// Each with the tick on which it ends.
type Timed = (Stimulus, u64);

#[derive(Clone, Debug, Default)]
struct Index {
    /// By sort.
    bands: [[Band; BANDS.len()]; StimulusKind::ALL.len()],
    /// A bit for each sort that has any.
    sorts: u8,
}

impl Index {
    fn fill<'a>(
        &mut self,
        noticed: u8,
        indices: impl Iterator<Item = u32>,
        get: impl Fn(u32) -> &'a Stimulus + Copy,
    ) {
        if std::mem::take(&mut self.sorts) != 0 {
            for band in self.bands.as_flattened_mut().iter_mut() {
                band.sources.clear();
            }
        }
        for (index, stimulus) in
            indices.map(|index| (index, get(index))).filter(|found| noticed >> found.1.kind as u8 & 1 != 0)
        {
            let band = BANDS.iter().filter(|&&most| most < stimulus.radius).count();
            self.bands[stimulus.kind as usize][band].sources.push(index);
            self.sorts |= 1 << stimulus.kind as u8;
        }
        for Band { sources, grid, widest } in
            self.bands.as_flattened_mut().iter_mut().filter(|band| !band.sources.is_empty())
        {
            let sources = sources.iter().map(|&index| Source {
                position: get(index).position.into(),
                radius: get(index).radius,
                index,
            });
            *widest = sources.clone().map(|source| source.radius).fold(0.0, f32::max);
            grid.fill(
                widest.max(4.0) * 2.0,
                sources.len(),
                sources.map(|source| (flat(source.position), source)),
            );
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stimuli {
    brief: Vec<Timed>,
    /// Some may have ended since the last sweep.
    lasting: Vec<Timed>,
    /// The tick of the last refresh.
    now: u64,
    /// The lasting as the last sweep left them, and then all the rest. Which one is in never shows.
    #[serde(skip)]
    indexes: [Index; 2],
    /// How many are in the first, and the sorts that were wanted of them.
    #[serde(skip)]
    settled: (u32, u8),
}

impl Stimuli {
    pub fn audit(&self) -> Audit {
        self.brief.iter().chain(&self.lasting).try_for_each(|(stimulus, _)| stimulus.audit())
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { brief, lasting, now, indexes: _, settled: _ } = self;
        change.convert(brief.iter_mut().chain(lasting).map(|(_, ends)| ends));
        *now = change.tick(*now);
    }

    /// Each one's sort, position and radius.
    pub fn live(&self) -> impl Iterator<Item = (StimulusKind, [f32; 3], f32)> {
        let live = self.lasting.iter().chain(&self.brief).filter(|(_, ends)| *ends > self.now);
        live.map(|(stimulus, _)| (stimulus.kind, stimulus.position, stimulus.radius))
    }

    pub fn add(&mut self, stimulus: Stimulus, clock: Clock) {
        let list = if stimulus.seconds >= LASTING { &mut self.lasting } else { &mut self.brief };
        denizen_nav::make_room(list, (list.len() + 1).next_multiple_of(64));
        list.push((stimulus, clock.after(stimulus.seconds.max(BRIEFEST)).saturating_add(1)));
    }

    /// Drops those that have ended, and indexes for this tick's thinks the sorts that have a bit in `noticed`.
    pub fn refresh(&mut self, tick: u64, noticed: u8) {
        let Self { brief, lasting, now, indexes: [old, new], settled } = self;
        let sweeps = tick.is_multiple_of(SWEEP_PERIOD);
        *now = tick;
        brief.retain(|&(_, ends)| ends > tick);
        if sweeps {
            lasting.retain(|&(_, ends)| ends > tick);
        }
        let (count, get) = (lasting.len() as u32, |index: u32| &timed(brief, lasting, index).0);
        if sweeps || settled.1 != noticed {
            old.fill(noticed, IS_LASTING..IS_LASTING + count, get);
            *settled = (count, noticed);
        }
        new.fill(noticed, (0..brief.len() as u32).chain(IS_LASTING + settled.0..IS_LASTING + count), get);
    }

    #[inline]
    pub(super) fn has_any(&self, sort: StimulusKind) -> bool {
        (self.indexes[0].sorts | self.indexes[1].sorts) >> sort as u8 & 1 != 0
    }

    pub(super) fn get(&self, index: u32) -> &Stimulus {
        &timed(&self.brief, &self.lasting, index).0
    }

    /// The bits of the squared distance to the nearest of a sort that is noticed, and its index.
    pub(super) fn nearest(
        &self,
        sort: StimulusKind,
        listener: &Listener,
        is_noticed: impl Fn(&Stimulus) -> bool,
    ) -> Option<(u32, u32)> {
        // Judging one is dear, so the nearest in range is found first. It nearly always passes.
        let passes = |&rank: &u64| {
            let (stimulus, ends) = timed(&self.brief, &self.lasting, rank as u32);
            *ends > self.now && is_noticed(stimulus)
        };
        let [mut last] = self.ranked(sort, listener, 0);
        let mut found = Some(last).filter(|rank| *rank != NOTHING && passes(rank));
        while found.is_none() && last != NOTHING {
            let next: [u64; 4] = self.ranked(sort, listener, last + 1);
            found = next.into_iter().take_while(|&rank| rank != NOTHING).find(passes);
            last = next[3];
        }
        found.map(|rank| ((rank >> 32) as u32, rank as u32))
    }

    /// The nearest few that are in range, from a rank on. A rank is a squared distance above an index.
    #[inline]
    fn ranked<const FEW: usize>(&self, sort: StimulusKind, listener: &Listener, from: u64) -> [u64; FEW] {
        let mut ranks = [NOTHING; FEW];
        for index in &self.indexes {
            for band in index.bands[sort as usize].iter().filter(|band| !band.sources.is_empty()) {
                band.grid.near(flat(listener.feet), band.widest * listener.hearing, |source| {
                    let distance = source.position.distance_squared(listener.feet);
                    let reach = (source.radius * listener.hearing).powi(2) * 1.001;
                    let is_in_range =
                        (distance <= reach) | (source.position.distance_squared(listener.ears) <= reach);
                    let rank = u64::from(distance.to_bits()) << 32 | u64::from(source.index);
                    let mut rank = select_unpredictable(is_in_range & (rank >= from), rank, NOTHING);
                    for kept in &mut ranks {
                        (*kept, rank) = (rank.min(*kept), rank.max(*kept));
                    }
                });
            }
        }
        ranks
    }
}

#[inline]
fn timed<'a>(brief: &'a [Timed], lasting: &'a [Timed], index: u32) -> &'a Timed {
    &(if index & IS_LASTING == 0 { brief } else { lasting })[(index & !IS_LASTING) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Random, Seed};

    #[test]
    fn the_nearest_is_found_whenever_it_was_indexed() {
        let (mut random, mut stimuli, mut made) = (Random::new(Seed(1), 0), Stimuli::default(), Vec::new());
        let (sort, mut heard) = (StimulusKind::Meat, 0);
        for tick in 0..400 {
            let (clock, [x, z, u, v]) = (Clock { tick, rate: 30 }, [(); 4].map(|()| random.unit() * 80.0));
            let stimulus =
                Stimulus::new(sort, [x, 0.0, z], random.unit() * 20.0).lasting(0.2 + random.unit() * 4.0);
            stimuli.add(stimulus, clock);
            made.push((stimulus, clock.after(stimulus.seconds) + 1));
            if tick % 50 == 7 {
                stimuli = postcard::from_bytes(&postcard::to_stdvec(&stimuli).unwrap()).unwrap();
            }
            stimuli.refresh(tick, u8::MAX);
            let feet = Vec3::new(u, 0.0, v);
            let distance = |stimulus: &Stimulus| feet.distance_squared(stimulus.position.into());
            let is_in_range = |stimulus: &Stimulus| distance(stimulus) <= stimulus.radius.powi(2);
            let live = made.iter().filter(|(stimulus, ends)| *ends > tick && is_in_range(stimulus));
            let found = stimuli.nearest(sort, &Listener { feet, ears: feet, hearing: 1.0 }, is_in_range);
            assert_eq!(
                found.map(|found| found.0),
                live.map(|live| distance(&live.0).to_bits()).min(),
                "on tick {tick}"
            );
            heard += usize::from(found.is_some());
        }
        assert!(heard > 200, "{heard}");
    }
}
