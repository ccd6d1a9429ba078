//! The NPCs and actors of one world, and the serial rules by which they affect each other.
//!
//! Subjects keep their own state. What is here joins them where one thing leads to another or a handler must run: a blow
//! wounds, wakes, raises threat and may kill. Only [`Live`] changes a population, but for the few things that a [`Loan`]
//! lets a director do to a body or a fixture.

mod agenda;
mod animate;
mod apply;
mod arrivals;
mod auras;
mod bodies;
mod casts;
mod commit;
mod crossing;
mod days;
mod directing;
mod dormancy;
mod fixtures;
mod ground_effects;
mod groups;
mod host;
mod inputs;
mod items;
mod leaders;
mod live;
mod loan;
mod orders;
mod perception;
mod projectiles;
mod proxies;
mod remote;
mod sides;
mod spawn_request;
mod spots;
mod squads;
mod strikes;
mod summons;
mod talk;
mod think;
mod threats;
mod traces;
mod view;
mod wounds;

use denizen_nav::crowd::Crowd;
use denizen_nav::space::{Changes, Space};
use denizen_nav::trim;
use derive_more::Deref;
use educe::Educe;
use serde::Serialize;

use crate::ability::{GroundEffects, Landing};
use crate::animation::{Animator, Beat, Part};
use crate::brain::{
    Catalog, ControlIntent, Intent, Mind, Request, Runaways, ScriptMeter, SpareMinds, StopReason,
};
use crate::calendar::Calendar;
use crate::clock::Clock;
use crate::combat::{Blow, Difficulty, Flights};
use crate::dormancy::DormantIndex;
use crate::event::Event;
use crate::fixture::Fixtures;
use crate::random::Seed;
use crate::roster::Roster;
use crate::senses::{Casualties, OwnFeelings, Stimuli};
use crate::social::Society;
use crate::spots::Spots;
use crate::threat::FightIndex;
use crate::value::Id;
use dormancy::DistanceBuffers;
use think::Thinking;
use traces::Trace;

pub(crate) use agenda::{Agenda, Chore};
pub use arrivals::Actor;
pub(crate) use crossing::Emigrant;
pub use host::Host;
pub(crate) use live::{Directors, Live};
pub(crate) use loan::Loan;
pub use proxies::{Likeness, Stance};
pub use remote::{Addressee, Export};
pub(crate) use spawn_request::Arrival;
pub use spawn_request::Spawn;
pub use think::Effort;
pub(crate) use view::{PopulationView, SPEAKING};

/// Everything that changes and affects what happens next. `Educe` gives it and its larger parts a `clone_from`
/// that keeps their allocations, for snapshots.
#[derive(Educe, Serialize)]
#[educe(Clone)]
pub(crate) struct State {
    pub seed: Seed,
    pub clock: Clock,
    pub roster: Roster,
    /// These two, the animators and the crowd's agents are by slot. An actor's mind is blank and never due.
    pub minds: Vec<Mind>,
    pub due: Vec<u64>,
    pub crowd: Crowd,
    pub space: Space,
    pub fixtures: Fixtures,
    pub orders_given: u64,
    pub animators: Vec<Animator>,
    pub stimuli: Stimuli,
    pub casualties: Casualties,
    pub society: Society,
    /// In order of death.
    pub corpses: Vec<Id>,
    pub flights: Flights,
    pub fights: FightIndex,
    pub own_feelings: OwnFeelings,
    pub difficulty: Difficulty,
    pub agenda: Agenda,
    pub dormitory: DormantIndex,
    pub runaways: Runaways,
    pub spots: Spots,
    pub calendar: Calendar,
    pub ground_effects: GroundEffects,
    #[serde(skip)]
    pub script_meter: ScriptMeter,
}

/// What the host reads.
#[derive(Clone, Default)]
pub(crate) struct Outbox {
    pub events: Vec<Event>,
    pub requests: Vec<Request>,
    pub exports: Vec<Export>,
}

/// Buffers that are kept so that a steady tick allocates nothing. Between ticks they mean nothing, but for
/// the intents of handlers that inputs set off, which wait here for the next commit.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    thinking: Thinking,
    intents: Vec<(Id, Intent)>,
    round: Vec<(Id, Intent)>,
    /// That each of those two has held since the last step.
    most_intents: [usize; 2],

    blows: Vec<Blow>,

    landings: Vec<Landing>,
    distances: DistanceBuffers,
    changes: Changes,
    beats: Vec<Vec<(Id, Part, Beat)>>,
    traces: Vec<Trace>,
    spare_minds: SpareMinds,
}

/// Anyone may read its state.
#[derive(Clone, Deref)]
pub(crate) struct Population {
    #[deref]
    state: State,
    /// What has happened since the last step.
    pub pending: Outbox,
    scratch: Scratch,
    /// How often it has been lent or opened, and so may have changed.
    changes: u64,
}

impl Population {
    /// With nobody in it.
    pub fn new(catalog: &Catalog, seed: Seed) -> Self {
        let state = State {
            seed,
            clock: Clock { tick: 0, rate: catalog.tick_rate },
            space: catalog.space.for_world(),
            fixtures: Fixtures::new(&catalog.level),
            difficulty: catalog.difficulty,
            orders_given: 0,
            fights: Default::default(),
            own_feelings: Default::default(),
            roster: Default::default(),
            minds: Default::default(),
            due: Default::default(),
            crowd: Default::default(),
            animators: Default::default(),
            stimuli: Default::default(),
            casualties: Default::default(),
            society: Default::default(),
            corpses: Default::default(),
            flights: Default::default(),
            agenda: Default::default(),
            dormitory: Default::default(),
            runaways: Default::default(),
            spots: Default::default(),
            calendar: Default::default(),
            ground_effects: Default::default(),
            script_meter: Default::default(),
        };
        Self::with(state, Vec::new())
    }

    pub fn with(state: State, intents: Vec<(Id, Intent)>) -> Self {
        Self {
            state,
            pending: Outbox::default(),
            scratch: Scratch { intents, ..Scratch::default() },
            changes: 0,
        }
    }

    pub fn lend<'a>(&'a mut self, catalog: &'a Catalog) -> Loan<'a> {
        self.changes += 1;
        Loan { catalog, state: &mut self.state, pending: &mut self.pending, scratch: &mut self.scratch }
    }

    /// What inputs have set off since the last step.
    pub fn intents(&self) -> &Vec<(Id, Intent)> {
        &self.scratch.intents
    }

    /// The state and those intents, for a snapshot or a migration to overwrite.
    pub fn open(&mut self) -> (&mut State, &mut Vec<(Id, Intent)>) {
        self.changes += 1;
        (&mut self.state, &mut self.scratch.intents)
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn effort(&self) -> Effort {
        self.scratch.thinking.effort
    }

    /// Moves what is pending to `published`.
    pub fn publish(&mut self, published: &mut Outbox) {
        self.changes += 1;
        std::mem::swap(&mut self.pending, published);
        self.pending.events.clear();
        self.pending.requests.clear();
        self.pending.exports.clear();
        trim(&mut self.pending.events, published.events.len());
        let Scratch { intents, round, most_intents, .. } = &mut self.scratch;
        trim(intents, most_intents[0]);
        trim(round, most_intents[1]);
        *most_intents = [0; 2];
    }

    pub(super) fn stop_host_tasks(&mut self) {
        let unsent = self.scratch.intents.iter().filter_map(|(_, intent)| {
            if let Intent::Control(ControlIntent::Request(request)) = intent {
                Some(request.clone())
            } else {
                None
            }
        });
        self.pending.requests.extend(unsent);
        self.tell_host_tasks(Some(StopReason::Restored));
    }

    pub(super) fn resume_host_tasks(&mut self) {
        self.scratch
            .intents
            .retain(|(_, intent)| !matches!(intent, Intent::Control(ControlIntent::Request(_))));
        self.tell_host_tasks(None);
    }

    fn tell_host_tasks(&mut self, stop: Option<StopReason>) {
        let tickets = self.state.minds.iter().flat_map(|mind| &mind.rare.tickets);
        self.pending.requests.extend(tickets.map(|ticket| Request {
            stop,
            resumed: stop.is_none(),
            ..ticket.request.clone()
        }));
    }
}
