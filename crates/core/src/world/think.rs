//! The senses and think phases. NPCs read a frozen world and write only themselves, so they share threads.

use denizen_nav::collision::Blockers;

use super::World;
use super::frozen::{Frozen, freeze};
use super::host::Host;
use super::intent::Intent;
use super::profile::Effort;
use crate::brain::me::Me;
use crate::brain::mind::Mind;
use crate::prefetch::prefetch;
use crate::senses::index::SightIndex;
use crate::senses::sight::{Look, gather};
use crate::value::Id;

/// Slots in each piece of work. The pieces, and so the results, do not depend on the number of threads.
const SLOTS_PER_BATCH: usize = 512;

/// The working lists of one run of slots.
#[derive(Clone, Default)]
pub(super) struct Batch {
    /// Those who think in this tick, counted from the first of its slots.
    thinkers: Vec<usize>,
    looks: Vec<Look>,
    /// By slot.
    blockers: Vec<Blockers>,
    intents: Vec<(Id, Intent)>,
    pub effort: Effort,
}

struct Piece<'a> {
    first: usize,
    minds: &'a mut [Mind],
    due: &'a mut [u64],
    batch: &'a mut Batch,
}

fn pieces<'a>(
    minds: &'a mut [Mind],
    due: &'a mut [u64],
    batches: &'a mut [Batch],
) -> impl ExactSizeIterator<Item = Piece<'a>> + Send {
    let zipped =
        minds.chunks_mut(SLOTS_PER_BATCH).zip(due.chunks_mut(SLOTS_PER_BATCH)).zip(batches).enumerate();
    zipped.map(|(index, ((minds, due), batch))| Piece { first: index * SLOTS_PER_BATCH, minds, due, batch })
}

impl Piece<'_> {
    fn call_roll(&mut self, world: &Frozen<'_>) {
        let Batch { thinkers, looks, blockers, .. } = self.batch;
        thinkers.clear();
        thinkers.extend(
            world.awake.run(self.first, SLOTS_PER_BATCH).filter(|&index| self.due[index] <= world.clock.tick),
        );
        looks.clear();
        blockers.resize(self.minds.len(), Blockers::default());
    }

    /// Asks for what the next thinker points to, and for the one after that itself.
    #[inline]
    fn read_ahead(&self, turn: usize, world: &Frozen<'_>) {
        if let Some(&index) = self.batch.thinkers.get(turn + 2) {
            prefetch(&self.minds[index]);
            world.prefetch(self.first + index);
            prefetch(&world.animators[self.first + index].whole);
        }
        if let Some(mind) = self.batch.thinkers.get(turn + 1).map(|&index| &self.minds[index]) {
            prefetch(&mind.frames[..]);
            prefetch(&mind.variables[..]);
            prefetch(&mind.remembered[..]);
            prefetch(&mind.timers[..]);
            mind.enemy.iter().for_each(|enemy| world.prefetch(enemy.id.slot()));
        }
    }

    #[inline]
    fn look(&mut self, turn: usize, world: &Frozen<'_>, sight: &SightIndex) {
        let index = self.batch.thinkers[turn];
        gather(
            world.roster.beings()[self.first + index].id,
            &self.minds[index],
            world,
            sight,
            &mut self.batch.looks,
        );
    }

    /// Its own looks are the first from `taken` on. Returns where the next one's begin.
    #[inline]
    fn think(&mut self, turn: usize, taken: usize, world: &Frozen<'_>) -> usize {
        let Batch { thinkers, looks, blockers, intents, effort } = self.batch;
        let (index, id) = (thinkers[turn], world.roster.beings()[self.first + thinkers[turn]].id);
        let end = taken + looks[taken..].iter().take_while(|look| look.line.observer == id).count();
        if let Some(mut me) = Me::new(id, &mut self.minds[index], &mut self.due[index], world, intents) {
            let sensed = me.perceive(&looks[taken..end], &mut blockers[index], &mut effort.rays);
            effort.thinks += 1;
            me.think(sensed);
        }
        end
    }
}

impl World {
    pub(super) fn sense_and_think(&mut self, host: Option<&mut (dyn Host + '_)>) {
        self.state.stimuli.refresh(self.state.clock.tick, self.blueprint.noticed);
        let world = &freeze!(self);
        let (minds, due, scratch, workers) =
            (&mut self.state.minds, &mut self.state.due, &mut self.scratch, &self.blueprint.workers);
        scratch.sight.refresh(world);
        scratch.batches.resize_with(minds.len().div_ceil(SLOTS_PER_BATCH), Batch::default);
        let sight = &scratch.sight;
        if let Some(host) = host {
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| {
                piece.call_roll(world);
                (0..piece.batch.thinkers.len()).for_each(|turn| piece.look(turn, world, sight));
            });
            for batch in scratch.batches.iter_mut().filter(|batch| !batch.looks.is_empty()) {
                // The host works on a copy, so that nothing but its answers can come back.
                scratch.lines.clear();
                scratch.lines.extend(batch.looks.iter().map(|look| look.line));
                host.see(&mut scratch.lines);
                batch
                    .looks
                    .iter_mut()
                    .zip(&scratch.lines)
                    .for_each(|(look, answered)| look.line.clear = answered.clear);
            }
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| {
                (0..piece.batch.thinkers.len()).fold(0, |taken, turn| {
                    piece.read_ahead(turn, world);
                    piece.think(turn, taken, world)
                });
            });
        } else {
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| {
                piece.call_roll(world);
                for turn in 0..piece.batch.thinkers.len() {
                    piece.read_ahead(turn, world);
                    piece.look(turn, world, sight);
                    piece.think(turn, 0, world);
                    piece.batch.looks.clear();
                }
            });
        }
        scratch.batches.iter_mut().for_each(|batch| scratch.intents.append(&mut batch.intents));
    }
}
