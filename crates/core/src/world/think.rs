//! The senses and think phases. NPCs read a frozen world and write only themselves, so they share threads.

use super::World;
use super::frozen::{Frozen, freeze};
use super::host::Host;
use super::intent::Intent;
use super::profile::Effort;
use crate::brain::me::Me;
use crate::brain::mind::Mind;
use crate::senses::index::SightIndex;
use crate::senses::sight::{Look, gather};
use crate::value::Id;

/// Slots in each piece of work. The pieces, and so the results, do not depend on the number of threads.
const SLOTS_PER_BATCH: usize = 512;

/// The working lists of one run of slots.
#[derive(Clone, Default)]
pub(super) struct Batch {
    looks: Vec<Look>,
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
    fn look(&mut self, world: &Frozen<'_>, sight: &SightIndex) {
        self.batch.looks.clear();
        for index in
            world.awake.run(self.first, SLOTS_PER_BATCH).filter(|&index| self.due[index] <= world.clock.tick)
        {
            gather(
                world.roster.beings()[self.first + index].id,
                &self.minds[index],
                world,
                sight,
                &mut self.batch.looks,
            );
        }
    }

    fn think(&mut self, world: &Frozen<'_>) {
        let mut looks = &self.batch.looks[..];
        for index in world.awake.run(self.first, SLOTS_PER_BATCH) {
            let Some(due) = Some(&mut self.due[index]).filter(|due| **due <= world.clock.tick) else {
                continue;
            };
            let id = world.roster.beings()[self.first + index].id;
            let own;
            (own, looks) = looks.split_at(looks.iter().take_while(|look| look.line.observer == id).count());
            if let Some(mut me) = Me::new(id, &mut self.minds[index], due, world, &mut self.batch.intents) {
                let sensed = me.perceive(own, &mut self.batch.effort.rays);
                self.batch.effort.thinks += 1;
                me.think(sensed);
            }
        }
    }
}

impl World {
    pub(super) fn sense_and_think(&mut self, host: Option<&mut (dyn Host + '_)>) {
        self.state.stimuli.refresh(self.state.clock.tick);
        let world = &freeze!(self);
        let (minds, due, scratch, workers) =
            (&mut self.state.minds, &mut self.state.due, &mut self.scratch, &self.blueprint.workers);
        scratch.sight.refresh(world);
        scratch.batches.resize_with(minds.len().div_ceil(SLOTS_PER_BATCH), Batch::default);
        let sight = &scratch.sight;
        if let Some(host) = host {
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| piece.look(world, sight));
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
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| piece.think(world));
        } else {
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| {
                piece.look(world, sight);
                piece.think(world);
            });
        }
        scratch.batches.iter_mut().for_each(|batch| scratch.intents.append(&mut batch.intents));
    }
}
