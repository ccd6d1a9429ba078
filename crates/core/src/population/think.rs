//! The senses and think phases. NPCs read a frozen world and write only themselves, so they share threads.
//!
//! They think in order of place, so that the walls and the neighbours that one looks at are still in the cache for
//! the next. That cannot show, since their intents are put back in order of slot.

use std::ops::Range;

use denizen_nav::math::{flat, z_order};
use denizen_nav::{prefetch, trim};
use xxhash_rust::xxh3::xxh3_64;

use super::host::Host;
use super::live::Live;
use crate::brain::{Frozen, Intent, Me, Mind, freeze};
use crate::movement::MovementIntent;
use crate::senses::{Look, SightIndex, SightLine};
use crate::social::SharedWrite;
use crate::value::Id;

const THINKERS_PER_PIECE: usize = 128;

struct Thinker<'a> {
    slot: u32,
    /// Its place in order of slot.
    turn: u32,
    /// It has shared variables. `square` is then its group's, so that a group thinks in one piece, in order of slot.
    shares: bool,
    square: u32,
    mind: &'a mut Mind,
    due: &'a mut u64,
}

/// The working lists of one piece.
#[derive(Default)]
// So that two threads never write to one cache line.
#[repr(align(128))]
struct Batch {
    looks: Vec<Look>,
    intents: Vec<(Id, Intent)>,
    /// The turn of each who has intents, with where they are.
    runs: Vec<(u32, Range<u32>)>,
    effort: Effort,
    /// Passed from each thinker to the next, so that a function runs away in full only once in a piece.
    runaways: thin_vec::ThinVec<u64>,
    /// Passed on in the same way, so that none loses what another has written.
    shared: thin_vec::ThinVec<SharedWrite>,
}

/// What is kept between ticks so that they need not allocate. A copy starts empty.
#[derive(Default)]
pub(super) struct Thinking {
    sight: SightIndex,
    /// It is always empty here.
    queue: Vec<Thinker<'static>>,
    batches: Vec<Batch>,
    /// How many thinkers each piece has.
    sizes: Vec<usize>,
    /// By turn: the batch and the run.
    order: Vec<(u32, Range<u32>)>,
    lines: Vec<SightLine>,
    pub effort: Effort,
}

impl Clone for Thinking {
    fn clone(&self) -> Self {
        Self { effort: self.effort, ..Self::default() }
    }
}

/// The memory of a queue, for one that borrows anew.
fn emptied<'a>(queue: Vec<Thinker<'_>>) -> Vec<Thinker<'a>> {
    queue.into_iter().map_while(|_| None).collect()
}

fn list_thinkers<'a>(
    queue: &mut Vec<Thinker<'a>>,
    minds: &'a mut [Mind],
    due: &'a mut [u64],
    world: &Frozen<'_>,
    sight: &SightIndex,
) {
    let (mut rest, mut next) = (minds.iter_mut().zip(due), 0);
    let has_shared = !world.catalog.glossary.shared.is_empty();
    for slot in world.awake.iter() {
        let Some((mind, due)) = rest.nth(slot - std::mem::replace(&mut next, slot + 1)) else { break };
        if *due <= world.clock.tick {
            let square = sight.sighting(slot).map_or(0, |sighting| z_order(flat(sighting.eyes)));
            let group = if has_shared { group_key(slot, world) } else { None };
            let (shares, square) = (group.is_some(), group.unwrap_or(square));
            queue.push(Thinker { slot: slot as u32, turn: queue.len() as u32, shares, square, mind, due });
        }
    }
    queue.sort_unstable_by_key(|thinker| {
        u64::from(thinker.shares) << 63 | u64::from(thinker.square) << 31 | u64::from(thinker.slot)
    });
}

/// `None` for one with no shared variables. Two groups with one key merely think in one piece.
fn group_key(slot: usize, world: &Frozen<'_>) -> Option<u32> {
    let id = world.roster.beings()[slot].id;
    world.species_of(id).filter(|species| !species.shared.is_empty())?;
    Some(world.society.groups.name_of(id).map_or(0, |name| xxh3_64(name.as_bytes()) as u32))
}

/// Cuts a queue into pieces, and never within a group.
fn measure_pieces(mut queue: &[Thinker<'_>], sizes: &mut Vec<usize>) {
    sizes.clear();
    while let Some(last) = queue[..queue.len().min(THINKERS_PER_PIECE)].last() {
        let mates = queue
            .iter()
            .skip(THINKERS_PER_PIECE)
            .take_while(|next| last.shares && next.square == last.square);
        let size = queue.len().min(THINKERS_PER_PIECE) + mates.count();
        sizes.push(size);
        queue = &queue[size..];
    }
}

/// A slice in pieces of given sizes.
struct Pieces<'a, T>(&'a mut [T], std::slice::Iter<'a, usize>);

impl<'a, T> Iterator for Pieces<'a, T> {
    type Item = &'a mut [T];

    fn next(&mut self) -> Option<Self::Item> {
        self.0.split_off_mut(..*self.1.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.1.size_hint()
    }
}

impl<T> DoubleEndedIterator for Pieces<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.split_off_mut(self.0.len() - self.1.next_back()?..)
    }
}

impl<T> ExactSizeIterator for Pieces<'_, T> {}

/// Asks for what the next thinker points to, and for the one after that itself.
#[inline]
fn read_ahead(coming: &[Thinker<'_>], world: &Frozen<'_>) {
    if let Some(Thinker { slot, mind, .. }) = coming.get(1) {
        prefetch(&**mind);
        world.prefetch(*slot as usize);
    }
    if let Some(Thinker { slot, mind, .. }) = coming.first() {
        prefetch(&mind.frames[..]);
        prefetch(&mind.variables[..]);
        if let Some(enemy) = mind.senses.enemy {
            world.prefetch(enemy.id.slot());
            prefetch(&world.animators[*slot as usize].whole);
            prefetch(&mind.senses.remembered[..]);
            prefetch(&mind.cooldowns[..]);
            if let Some(fight) = &mind.threat.fight {
                prefetch(&**fight);
            }
        }
    }
}

impl Batch {
    #[inline]
    fn look(&mut self, thinker: &Thinker<'_>, world: &Frozen<'_>, sight: &SightIndex) {
        thinker.mind.look(world.roster.beings()[thinker.slot as usize].id, world, sight, &mut self.looks);
    }

    /// Without `sight`, the looks of them all have been gathered already.
    fn think(&mut self, mut thinkers: &mut [Thinker<'_>], world: &Frozen<'_>, sight: Option<&SightIndex>) {
        let mut taken = 0;
        while let Some(thinker) = thinkers.split_off_first_mut() {
            read_ahead(thinkers, world);
            if let Some(sight) = sight {
                self.looks.clear();
                self.look(thinker, world, sight);
                taken = 0;
            }
            let (id, first) = (world.roster.beings()[thinker.slot as usize].id, self.intents.len());
            let count = self.looks[taken..].iter().take_while(|look| look.line.observer == id).count();
            if let Some(mut me) = Me::new(id, thinker.mind, thinker.due, world, &mut self.intents) {
                let sensed = me.perceive(&self.looks[taken..taken + count], &mut self.effort.rays);
                self.effort.thinks += 1;
                me.fresh_runaways = std::mem::take(&mut self.runaways);
                me.fresh_shared = std::mem::take(&mut self.shared);
                me.think(sensed);
                self.shared = me.fresh_shared;
                self.runaways = me.fresh_runaways;
            }
            taken += count;
            if self.intents.len() > first {
                self.runs.push((thinker.turn, first as u32..self.intents.len() as u32));
            }
        }
        self.looks.clear();
    }
}

impl Thinking {
    fn ask(&mut self, host: &mut dyn Host) {
        // The host works on a copy, so that nothing but its answers can come back.
        self.lines.clear();
        self.lines.extend(self.batches.iter().flat_map(|batch| &batch.looks).map(|look| look.line));
        if !self.lines.is_empty() {
            host.see(&mut self.lines);
        }
        let looks = self.batches.iter_mut().flat_map(|batch| &mut batch.looks);
        for (look, answered) in looks.zip(&self.lines) {
            look.line.clear = answered.clear;
        }
    }

    /// Moves the batches' intents to one list, in order of slot.
    fn collect_intents(&mut self, thinkers: usize, intents: &mut Vec<(Id, Intent)>) {
        self.order.resize(thinkers, (0, 0..0));
        for (index, batch) in (0..).zip(&mut self.batches) {
            for (turn, run) in batch.runs.drain(..) {
                self.order[turn as usize] = (index, run);
            }
            let Effort { thinks, rays } = std::mem::take(&mut batch.effort);
            self.effort = Effort { thinks: self.effort.thinks + thinks, rays: self.effort.rays + rays };
        }
        for (batch, run) in self.order.drain(..).filter(|(_, run)| !run.is_empty()) {
            let run = &mut self.batches[batch as usize].intents[run.start as usize..run.end as usize];
            intents.extend(run.iter_mut().map(|(id, intent)| {
                (*id, std::mem::replace(intent, Intent::Movement(MovementIntent::Halt)))
            }));
        }
        trim(&mut self.order, thinkers);
        for batch in &mut self.batches {
            let needed = batch.intents.len();
            batch.intents.clear();
            trim(&mut batch.intents, needed);
        }
    }
}

impl Live<'_> {
    pub(crate) fn sense_and_think(&mut self, host: Option<&mut (dyn Host + '_)>) {
        self.state.stimuli.refresh(self.state.clock.tick, self.catalog.noticed);
        self.state.casualties.refresh(self.state.clock);
        self.state.crowd.settle_bodies();
        let world = &freeze!(self.catalog, self.state);
        let thinking = &mut self.scratch.thinking;
        let workers = &self.catalog.workers;
        thinking.sight.refresh(world, self.state.own_feelings, workers);
        let mut queue = emptied(std::mem::take(&mut thinking.queue));
        list_thinkers(&mut queue, &mut self.state.minds, &mut self.state.due, world, &thinking.sight);
        measure_pieces(&queue, &mut thinking.sizes);
        let pieces = thinking.sizes.len();
        // Some are kept to spare, but not all that a world's first tick needed.
        thinking
            .batches
            .resize_with(thinking.batches.len().clamp(pieces, pieces + pieces / 4 + 2), Batch::default);
        let looks_alone = host.is_none();
        if let Some(host) = host {
            workers.each(
                Pieces(&mut queue, thinking.sizes.iter()).zip(&mut thinking.batches),
                |(thinkers, batch)| {
                    for thinker in thinkers.iter() {
                        batch.look(thinker, world, &thinking.sight);
                    }
                },
            );
            thinking.ask(host);
        }
        let sight = looks_alone.then_some(&thinking.sight);
        workers.each(
            Pieces(&mut queue, thinking.sizes.iter()).zip(&mut thinking.batches),
            |(thinkers, batch)| batch.think(thinkers, world, sight),
        );
        let thinkers = queue.len();
        thinking.queue = emptied(queue);
        trim(&mut thinking.queue, thinkers);
        thinking.collect_intents(thinkers, &mut self.scratch.intents);
        for batch in &mut thinking.batches {
            self.state.runaways.add(std::mem::take(&mut batch.runaways), self.state.clock);
            self.state.society.write_shared(batch.shared.drain(..));
        }
    }
}

/// Since the world was made or loaded.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "only sibling crates see these")]
pub struct Effort {
    pub thinks: u64,
    /// Lines of sight that were tested against the level.
    pub rays: u64,
}
