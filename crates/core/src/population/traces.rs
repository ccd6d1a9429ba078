//! Finds what shots and blades run into. That changes nothing, so a round's are traced on many threads.

use denizen_nav::prefetch;
use glam::Vec3;

use super::live::Live;
use super::view::PopulationView;
use crate::brain::{Frozen, Intent, Mind};
use crate::combat::{Armed, Bodies, CombatIntent, Contacts, Shot, Tracer, bodies_along};
use crate::value::Id;

const TRACES_PER_PIECE: usize = 48;

#[derive(Clone)]
pub(super) struct Trace {
    /// The shot's or the swing's place in its round.
    intent: usize,
    pub shot: Option<Shot>,
    pub contacts: Contacts,
}

pub(super) fn tracer<'a>(
    world: &'a Frozen<'a>,
    minds: &'a [Mind],
    by: Option<Id>,
    armed: &'a Armed,
) -> Tracer<'a> {
    Tracer { world, dormant: world.dormitory, armed, by: by.map(|id| world.seen_by(id, &minds[id.slot()])) }
}

impl Trace {
    fn find_contacts(
        &mut self,
        world: &Frozen<'_>,
        minds: &[Mind],
        id: Id,
        intent: &Intent,
    ) -> Option<Contacts> {
        match intent {
            Intent::Combat(CombatIntent::Shoot(aiming)) => {
                let shot = self.shot.insert(aiming.strayed());
                let species = world.catalog.species(shot.species);
                let armed = &species.arsenal.weapons[usize::from(shot.weapon)];
                let is_choosy =
                    || species.traits.targeting.is_single_minded() && minds[id.slot()].senses.enemy.is_some();
                let impact = tracer(world, minds, Some(id), armed).shot(shot, aiming.victim, is_choosy)?;
                Some(Contacts::from_buf([(impact, 1.0)]))
            }
            Intent::Combat(CombatIntent::Swing(playing, stretch)) => {
                let species = world.species_of(id)?;
                let armed = &species.arsenal.weapons[usize::from(playing.blade?)];
                let clip = &species.rig.clips[usize::from(playing.clip)];
                tracer(world, minds, Some(id), armed).swing(world.character(id)?, clip, *stretch)
            }
            _ => None,
        }
    }
}

impl Live<'_> {
    /// One for each shot and swing of a round, in order, in the world as the round finds it.
    pub(super) fn trace_round(&mut self, round: &[(Id, Intent)], traces: &mut Vec<Trace>) {
        let blows = round.iter().enumerate().filter(|(_, (_, intent))| {
            matches!(intent, Intent::Combat(CombatIntent::Shoot(_) | CombatIntent::Swing(..)))
        });
        traces.clear();
        traces.extend(blows.map(|(intent, _)| Trace { intent, shot: None, contacts: Contacts::new() }));
        if traces.is_empty() {
            return;
        }
        self.state.crowd.index_bodies();
        let (world, minds) = (self.frozen(), &self.state.minds);
        world.catalog.workers.each(traces.chunks_mut(TRACES_PER_PIECE), |traces| {
            for slot in traces.iter().map(|trace| round[trace.intent].0.slot()) {
                world.prefetch(slot);
                prefetch(&minds[slot].rare);
            }
            for trace in traces {
                let (id, intent) = &round[trace.intent];
                trace.contacts = trace.find_contacts(&world, minds, *id, intent).unwrap_or_default();
            }
        });
    }

    /// The living within `reach` of a point on the ground plane, and perhaps a few more, in order of id.
    pub(super) fn bodies_near(&mut self, point: Vec3, reach: f32) -> Bodies {
        self.find_bodies(point, reach, true)
    }

    /// The same, but for the dormant.
    pub(crate) fn awake_near(&mut self, point: Vec3, reach: f32) -> Bodies {
        self.find_bodies(point, reach, false)
    }

    fn find_bodies(&mut self, point: Vec3, reach: f32, with_dormant: bool) -> Bodies {
        self.state.crowd.index_bodies();
        let dormant = with_dormant.then_some(&self.state.dormitory);
        let mut found = bodies_along(&self.frozen(), dormant, [point; 2], reach);
        found.sort_unstable_by_key(|body| body.0);
        found
    }
}
