//! Entities that direct NPCs: scenes, performances, sentences, schedules and goals.

mod approach;
mod assaults;
mod builder;
mod casting;
mod deaths;
mod directives;
mod ending;
mod goals;
mod leading;
mod machine;
mod pastimes;
mod performances;
mod playback;
mod run;
mod sentences;
mod stance;
mod state;

use std::collections::BTreeSet;

use crate::brain::{Catalog, Species};
use crate::event::{Event, EventKind, OrderOutcome};
use crate::level::Device;
use crate::logic::{Circuit, Direction, Entities, HasCircuit, Targets};
use crate::population::{Live, Loan, PopulationView, State};
use crate::value::Id;

pub use approach::OUT_OF_REACH;
pub use builder::Scene;
pub use run::SceneStatus;
pub(crate) use state::{SceneMemory, Scenes};

/// Directors among which are the scenes.
pub(crate) trait HasScenes: HasCircuit {
    fn scenes(&self) -> &Scenes;
    fn scenes_mut(&mut self) -> &mut Scenes;
}

/// The scenes at work on a population and its level.
pub(crate) struct Stage<'a> {
    catalog: &'a Catalog,
    npcs: Loan<'a>,
    directors: &'a mut dyn HasScenes,
}

impl<'a> Stage<'a> {
    pub fn new(npcs: Loan<'a>, directors: &'a mut dyn HasScenes) -> Self {
        Self { catalog: npcs.catalog, npcs, directors }
    }

    fn live(&mut self) -> Live<'_> {
        Live::new(self.npcs.reborrow(), self.directors)
    }

    fn logic(&mut self) -> Entities<'_> {
        Entities::new(self.npcs.reborrow(), self.directors)
    }

    fn active(&self) -> &BTreeSet<u32> {
        self.directors.scenes().active()
    }

    fn memory(&mut self, entity: u32) -> &mut SceneMemory {
        &mut self.directors.scenes_mut().memories[entity]
    }

    pub fn direct(&mut self, entity: u32, direction: Direction<'_>) {
        match (self.catalog.wiring.device(entity), direction) {
            (Device::Scene(data), Direction::Begin) => self.begin_scene(entity, data),
            (Device::Scene(data), Direction::Input(input)) => self.work_scene(entity, data, input),
            (Device::Scene(data), Direction::Alarm) => self.ring_scene(entity, data),
            (Device::Scene(_), Direction::Abandon(reason)) => self.abandon_scene(entity, reason),
            (Device::Sentence(data), Direction::Begin) => self.begin_sentence(entity, data),
            (Device::Sentence(data), Direction::Input(_)) => self.work_sentence(entity, data),
            (Device::Sentence(data), Direction::Alarm) => self.ring_sentence(entity, data),
            (Device::Directive(_), Direction::Begin) => *self.memory(entity) = SceneMemory::None,
            (Device::Directive(data), Direction::Input(input)) => self.work_directive(entity, data, input),
            (Device::Directive(data), Direction::Alarm) => self.ring_directive(entity, data),
            (Device::Busy(data), Direction::Input(input)) => self.work_busy(entity, data, input),
            (Device::Busy(data), Direction::Alarm) => self.ring_busy(entity, data),
            (Device::Goal(data), Direction::Input(input)) => self.work_goal(entity, data, input),
            (Device::Goal(data), Direction::Alarm) => self.ring_goal(entity, data),
            (Device::Goal(_), Direction::Abandon(_)) => self.end_goal(entity),
            (Device::Performance { script, .. }, Direction::Input(input)) => {
                self.work_performance(entity, script.as_deref(), input)
            }
            (Device::Performance { seconds, script }, Direction::Alarm) => {
                self.ring_performance(entity, *seconds, script.as_deref())
            }
            (Device::Performance { .. }, Direction::Abandon(_)) => self.end_performance(entity, None),
            _ => {}
        }
    }

    pub fn notice(&mut self, id: Id, event: &Event) {
        if !self.active().is_empty() {
            self.notice_for_scenes(id, event);
        }
        match &event.kind {
            EventKind::OrderEnded { order, outcome } => {
                self.note_order_ended(*order, *outcome == OrderOutcome::Done)
            }
            EventKind::Spot { using, .. } => self.note_spot_used(id, *using),
            _ => {}
        }
    }
}

/// In metres per second.
fn speed_of(species: &Species, runs: bool) -> f32 {
    if runs { species.journey.speed } else { species.walk_speed }
}

impl PopulationView for Stage<'_> {
    fn parts(&self) -> (&Catalog, &State) {
        (self.catalog, &self.npcs)
    }
}

impl Targets for Stage<'_> {
    fn circuit(&self) -> &Circuit {
        self.directors.circuit()
    }
}
