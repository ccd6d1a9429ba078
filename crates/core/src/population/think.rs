//! The senses and think phases. NPCs read a frozen world and write only themselves, so they share threads.
//!
//! They think in order of place, so that the walls and the neighbours that one looks at are still in the cache for
//! the next. That cannot show, since their intents are put back in order of slot.

use std::ops::Range;

use denizen_nav::math::flat;
use denizen_nav::{prefetch, trim};
use glam::Vec2;

use super::host::Host;
use super::live::Live;
use crate::brain::{Frozen, Intent, Me, Mind, freeze};
use crate::movement::MovementIntent;
use crate::senses::{Look, SightIndex, SightLine};
use crate::value::Id;

const THINKERS_PER_PIECE: usize = 128;
/// In metres. Those in one square of this size think one after another.
const SQUARE: f32 = 8.0;

struct Thinker<'a> {
    slot: u32,
    /// Its place in order of slot.
    turn: u32,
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
}

/// What is kept between ticks so that they need not allocate. A copy starts empty.
#[derive(Default)]
pub(super) struct Thinking {
    sight: SightIndex,
    /// It is always empty here.
    roll: Vec<Thinker<'static>>,
    batches: Vec<Batch>,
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

/// The memory of a roll, for one that borrows anew.
fn emptied<'a>(roll: Vec<Thinker<'_>>) -> Vec<Thinker<'a>> {
    roll.into_iter().map_while(|_| None).collect()
}

/// Numbers the squares along a Z-shaped curve, on which most neighbours are close.
fn square_at(point: Vec2) -> u32 {
    let spread = |metres: f32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        let index = u32::from((metres * (1.0 / SQUARE) + 32_768.0) as u16);
        steps.into_iter().fold(index, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1
}

fn call_roll<'a>(
    roll: &mut Vec<Thinker<'a>>,
    minds: &'a mut [Mind],
    due: &'a mut [u64],
    world: &Frozen<'_>,
    sight: &SightIndex,
) {
    let (mut rest, mut next) = (minds.iter_mut().zip(due), 0);
    for slot in world.awake.iter() {
        let Some((mind, due)) = rest.nth(slot - std::mem::replace(&mut next, slot + 1)) else { break };
        if *due <= world.clock.tick {
            let square = sight.sighting(slot).map_or(0, |sighting| square_at(flat(sighting.eyes)));
            roll.push(Thinker { slot: slot as u32, turn: roll.len() as u32, square, mind, due });
        }
    }
    roll.sort_unstable_by_key(|thinker| u64::from(thinker.square) << 32 | u64::from(thinker.slot));
}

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
                me.think(sensed);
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
    fn hand_in(&mut self, thinkers: usize, intents: &mut Vec<(Id, Intent)>) {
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
            batch.intents.clear();
            batch.intents.shrink_to(THINKERS_PER_PIECE);
        }
    }
}

impl Live<'_> {
    pub(crate) fn sense_and_think(&mut self, host: Option<&mut (dyn Host + '_)>) {
        self.state.stimuli.refresh(self.state.clock.tick, self.catalog.noticed);
        self.state.casualties.refresh(self.state.clock);
        self.state.crowd.index_bodies();
        let world = &freeze!(self.catalog, self.state);
        let thinking = &mut self.scratch.thinking;
        let workers = &self.catalog.workers;
        thinking.sight.refresh(world, self.state.own_feelings, workers);
        let mut roll = emptied(std::mem::take(&mut thinking.roll));
        call_roll(&mut roll, &mut self.state.minds, &mut self.state.due, world, &thinking.sight);
        let pieces = roll.len().div_ceil(THINKERS_PER_PIECE);
        // Some are kept to spare, but not all that a world's first tick needed.
        thinking
            .batches
            .resize_with(thinking.batches.len().clamp(pieces, pieces + pieces / 4 + 2), Batch::default);
        let looks_alone = host.is_none();
        if let Some(host) = host {
            workers.each(roll.chunks(THINKERS_PER_PIECE).zip(&mut thinking.batches), |(thinkers, batch)| {
                thinkers.iter().for_each(|thinker| batch.look(thinker, world, &thinking.sight))
            });
            thinking.ask(host);
        }
        let sight = looks_alone.then_some(&thinking.sight);
        workers.each(roll.chunks_mut(THINKERS_PER_PIECE).zip(&mut thinking.batches), |(thinkers, batch)| {
            batch.think(thinkers, world, sight)
        });
        let thinkers = roll.len();
        thinking.roll = emptied(roll);
        trim(&mut thinking.roll, thinkers);
        thinking.hand_in(thinkers, &mut self.scratch.intents);
        for batch in &mut thinking.batches {
            self.state.runaways.add(std::mem::take(&mut batch.runaways), self.state.clock);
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
