//! A world's state, as a save holds it.

use std::borrow::Cow;

use denizen_nav::crowd::Crowd;
use denizen_nav::space::Space;
use serde::{Deserialize, Serialize};

use super::circuit::StoredCircuit;
use super::mind::{read_minds, write_minds};
use crate::animation::Animator;
use crate::brain::{Mind, Runaways};
use crate::clock::Clock;
use crate::combat::Difficulty;
use crate::dormancy::DormantIndex;
use crate::fixture::{FixtureEntry, FixtureNumbers, Fixtures};
use crate::population::{Agenda, Flight, State};
use crate::random::Seed;
use crate::roster::Roster;
use crate::senses::{Casualties, Stimuli};
use crate::simulation::AllDirectors;
use crate::social::Society;
use crate::spawn::Spawning;
use crate::value::Id;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredState<'a> {
    seed: Seed,
    clock: Clock,
    roster: Cow<'a, Roster>,
    #[serde(serialize_with = "write_minds", deserialize_with = "read_minds")]
    minds: Cow<'a, [Mind]>,
    due: Cow<'a, [u64]>,
    crowd: Cow<'a, Crowd>,
    space: Cow<'a, Space>,
    register: Vec<FixtureEntry>,
    #[serde(default)]
    fixture_numbers: FixtureNumbers,
    orders_given: u64,
    animators: Cow<'a, [Animator]>,
    stimuli: Cow<'a, Stimuli>,
    #[serde(default)]
    casualties: Cow<'a, Casualties>,
    society: Cow<'a, Society>,
    corpses: Cow<'a, [Id]>,
    flights: Cow<'a, [Flight]>,
    launched: u64,
    difficulty: Difficulty,
    agenda: Cow<'a, Agenda>,
    dormitory: Cow<'a, DormantIndex>,
    spawning: Cow<'a, Spawning>,
    circuit: StoredCircuit,
    #[serde(default)]
    runaways: Cow<'a, Runaways>,
}

impl<'a> StoredState<'a> {
    pub fn of(state: &'a State, directors: &'a AllDirectors) -> Self {
        let State {
            seed,
            clock,
            roster,
            minds,
            due,
            crowd,
            space,
            orders_given,
            animators,
            stimuli,
            casualties,
            society,
            corpses,
            flights,
            launched,
            difficulty,
            agenda,
            dormitory,
            runaways,
            fixtures,
        } = state;
        let AllDirectors { spawning, circuit, scenes } = directors;
        let (register, fixture_numbers) = fixtures.to_parts();
        Self {
            seed: *seed,
            clock: *clock,
            roster: Cow::Borrowed(roster),
            minds: Cow::Borrowed(minds),
            due: Cow::Borrowed(due),
            crowd: Cow::Borrowed(crowd),
            space: Cow::Borrowed(space),
            register,
            fixture_numbers,
            orders_given: *orders_given,
            animators: Cow::Borrowed(animators),
            stimuli: Cow::Borrowed(stimuli),
            casualties: Cow::Borrowed(casualties),
            society: Cow::Borrowed(society),
            corpses: Cow::Borrowed(corpses),
            flights: Cow::Borrowed(flights),
            launched: *launched,
            difficulty: *difficulty,
            agenda: Cow::Borrowed(agenda),
            dormitory: Cow::Borrowed(dormitory),
            spawning: Cow::Borrowed(spawning),
            circuit: StoredCircuit::of(circuit, scenes),
            runaways: Cow::Borrowed(runaways),
        }
    }

    pub fn into_live(self) -> (State, AllDirectors) {
        let state = State {
            seed: self.seed,
            clock: self.clock,
            roster: self.roster.into_owned(),
            minds: self.minds.into_owned(),
            due: self.due.into_owned(),
            crowd: self.crowd.into_owned(),
            space: self.space.into_owned(),
            orders_given: self.orders_given,
            animators: self.animators.into_owned(),
            stimuli: self.stimuli.into_owned(),
            casualties: self.casualties.into_owned(),
            society: self.society.into_owned(),
            corpses: self.corpses.into_owned(),
            flights: self.flights.into_owned(),
            launched: self.launched,
            difficulty: self.difficulty,
            agenda: self.agenda.into_owned(),
            dormitory: self.dormitory.into_owned(),
            runaways: self.runaways.into_owned(),
            fixtures: Fixtures::from_parts(self.register, self.fixture_numbers),
        };
        let (circuit, scenes) = self.circuit.into_live();
        (state, AllDirectors { spawning: self.spawning.into_owned(), circuit, scenes })
    }
}
