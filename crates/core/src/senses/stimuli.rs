//! The sounds and scents that are in the world, and finding the nearest.

use denizen_nav::crowd::Grid;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::hearing::{Stimulus, StimulusKind};
use crate::world::clock::Clock;

/// A stimulus lasts at least this many seconds, so that an NPC that thinks ten times a second meets it.
const BRIEFEST: f32 = 0.15;
/// Stimuli are indexed in bands, by how many metres they carry, so that a loud one does not widen the search for all.
const BANDS: [f32; 3] = [12.0, 48.0, f32::INFINITY];

#[derive(Clone, Copy, Debug, Default)]
struct Source {
    position: Vec3,
    radius: f32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
struct Band {
    /// Indices of the live.
    sources: Vec<u32>,
    grid: Grid<Source>,
    widest: f32,
}

pub(super) struct Listener {
    pub feet: Vec3,
    pub ears: Vec3,
    pub hearing: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stimuli {
    /// Each with the tick on which it ends.
    live: Vec<(Stimulus, u64)>,
    /// By sort.
    #[serde(skip)]
    bands: [[Band; BANDS.len()]; StimulusKind::ALL.len()],
    /// A bit for each sort that is indexed and has any.
    #[serde(skip)]
    sorts: u8,
}

impl Stimuli {
    /// Each one's sort, position and radius.
    pub fn live(&self) -> impl Iterator<Item = (StimulusKind, [f32; 3], f32)> {
        self.live.iter().map(|(stimulus, _)| (stimulus.kind, stimulus.position, stimulus.radius))
    }

    pub fn add(&mut self, stimulus: Stimulus, clock: Clock) {
        let count = self.live.len() + 1;
        denizen_nav::make_room(&mut self.live, count.next_multiple_of(64));
        self.live.push((stimulus, clock.after(stimulus.seconds.max(BRIEFEST)).saturating_add(1)));
    }

    /// Drops those that have ended, and indexes for this tick's thinks the sorts that have a bit in `noticed`.
    pub fn refresh(&mut self, tick: u64, noticed: u8) {
        if self.live.is_empty() && self.sorts == 0 {
            return;
        }
        self.live.retain(|&(_, ends)| ends > tick);
        self.bands.as_flattened_mut().iter_mut().for_each(|band| band.sources.clear());
        self.sorts = 0;
        for (index, (stimulus, _)) in
            (0..).zip(&self.live).filter(|(_, live)| noticed >> live.0.kind as u8 & 1 != 0)
        {
            let band = BANDS.iter().filter(|&&most| most < stimulus.radius).count();
            self.bands[stimulus.kind as usize][band].sources.push(index);
            self.sorts |= 1 << stimulus.kind as u8;
        }
        for Band { sources, grid, widest } in
            self.bands.as_flattened_mut().iter_mut().filter(|band| !band.sources.is_empty())
        {
            let sources = sources.iter().map(|&index| {
                let Stimulus { position, radius, .. } = self.live[index as usize].0;
                Source { position: position.into(), radius, index }
            });
            *widest = sources.clone().map(|source| source.radius).fold(0.0, f32::max);
            grid.fill(
                widest.max(4.0) * 2.0,
                sources.len(),
                sources.map(|source| (flat(source.position), source)),
            );
        }
    }

    #[inline]
    pub(super) fn has_any(&self, sort: StimulusKind) -> bool {
        self.sorts >> sort as u8 & 1 != 0
    }

    pub(super) fn get(&self, index: u32) -> &Stimulus {
        &self.live[index as usize].0
    }

    /// The bits of the squared distance to the nearest of a sort that is noticed, and its index.
    pub(super) fn nearest(
        &self,
        sort: StimulusKind,
        listener: &Listener,
        is_noticed: impl Fn(&Stimulus) -> bool,
    ) -> Option<(u32, u32)> {
        /// Judging one is dear, so the nearest few in range are found first. One of them nearly always passes.
        const FEW: usize = 4;
        let mut from = 0;
        loop {
            let mut ranks = [u64::MAX; FEW];
            for band in self.bands[sort as usize].iter().filter(|band| !band.sources.is_empty()) {
                band.grid.near(flat(listener.feet), band.widest * listener.hearing, |source| {
                    let distance = source.position.distance_squared(listener.feet);
                    let is_in_range = distance.min(source.position.distance_squared(listener.ears))
                        <= (source.radius * listener.hearing).powi(2) * 1.001;
                    let rank = u64::from(distance.to_bits()) << 32 | u64::from(source.index);
                    let mut rank = if is_in_range & (rank >= from) { rank } else { u64::MAX };
                    ranks.iter_mut().for_each(|kept| (*kept, rank) = (rank.min(*kept), rank.max(*kept)));
                });
            }
            let found = ranks
                .iter()
                .take_while(|&&rank| rank != u64::MAX)
                .find(|&&rank| is_noticed(self.get(rank as u32)));
            if found.is_some() || ranks[FEW - 1] == u64::MAX {
                return found.map(|&rank| ((rank >> 32) as u32, rank as u32));
            }
            from = ranks[FEW - 1] + 1;
        }
    }
}
