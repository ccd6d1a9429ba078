//! The senses and think phases. NPCs read a frozen world and write only themselves, so they share threads.

use super::frozen::Frozen;
use super::host::Host;
use super::intent::Intent;
use super::{State, World};
use crate::brain::me::Me;
use crate::brain::mind::Mind;
use crate::senses::index::SightIndex;
use crate::senses::{SightLine, gather};
use crate::value::Id;

/// Slots in each piece of work. The pieces, and so the results, do not depend on the number of threads.
const SLOTS_PER_BATCH: usize = 512;

/// The working lists of one run of slots.
#[derive(Clone, Default)]
pub(super) struct Batch {
    lines: Vec<SightLine>,
    intents: Vec<(Id, Intent)>,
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
        self.batch.lines.clear();
        for index in (0..self.due.len()).filter(|&index| self.due[index] <= world.clock.tick) {
            let enemy = self.minds[index].enemy.map(|enemy| enemy.id);
            gather(world.roster.beings()[self.first + index].id, enemy, world, sight, &mut self.batch.lines);
        }
    }

    fn think(&mut self, world: &Frozen<'_>) {
        let mut lines = &self.batch.lines[..];
        for (index, due) in self.due.iter_mut().enumerate().filter(|(_, due)| **due <= world.clock.tick) {
            let id = world.roster.beings()[self.first + index].id;
            let own;
            (own, lines) = lines.split_at(lines.iter().take_while(|line| line.observer == id).count());
            if let Some(mut me) = Me::new(id, &mut self.minds[index], due, world, &mut self.batch.intents) {
                let sensed = me.perceive(own);
                me.think(sensed);
            }
        }
    }
}

impl World {
    pub(super) fn sense_and_think(&mut self, host: Option<&mut (dyn Host + '_)>) {
        let State { clock, roster, minds, due, crowd, space, .. } = &mut self.state;
        let (scratch, workers) = (&mut self.scratch, &self.blueprint.workers);
        scratch.sight.refresh(roster, crowd.agents(), &self.blueprint.factions);
        scratch.batches.resize_with(minds.len().div_ceil(SLOTS_PER_BATCH), Batch::default);
        let (world, sight) =
            (&Frozen::new(&self.blueprint, *clock, roster, crowd.agents(), space), &scratch.sight);
        if let Some(host) = host {
            workers.each(pieces(minds, due, &mut scratch.batches), |mut piece| piece.look(world, sight));
            for batch in scratch.batches.iter_mut().filter(|batch| !batch.lines.is_empty()) {
                // The host works on a copy, so that nothing but its answers can come back.
                scratch.lines.clone_from(&batch.lines);
                host.see(&mut scratch.lines);
                batch
                    .lines
                    .iter_mut()
                    .zip(&scratch.lines)
                    .for_each(|(line, answered)| line.clear = answered.clear);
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
