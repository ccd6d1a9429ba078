//! A world's state, as a save holds it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::crowd::Crowd;
use denizen_nav::space::Space;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::circuit::StoredCircuit;
use super::mind::{read_minds, write_minds};
use super::stored;
use crate::ability::GroundEffects;
use crate::animation::Animator;
use crate::brain::{Mind, Runaways};
use crate::calendar::Calendar;
use crate::clock::Clock;
use crate::combat::{Difficulty, Flight, Flights};
use crate::dormancy::DormantIndex;
use crate::fixture::{FixtureEntry, FixtureNumbers, Fixtures};
use crate::population::{Agenda, State};
use crate::random::Seed;
use crate::roster::Roster;
use crate::senses::{Casualties, OwnFeelings, Stimuli};
use crate::simulation::AllDirectors;
use crate::social::{Claim, Groups, Holders, Item, Meetings, SocietyData, Squad};
use crate::spawn::Spawning;
use crate::spots::Spots;
use crate::threat::FightIndex;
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
    society: StoredSociety,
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
    #[serde(default)]
    spots: Cow<'a, Spots>,
    #[serde(default)]
    calendar: Cow<'a, Calendar>,
    #[serde(default)]
    ground_effects: Cow<'a, GroundEffects>,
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
            fights,
            own_feelings,
            difficulty,
            agenda,
            dormitory,
            runaways,
            fixtures,
            spots,
            calendar,
            ground_effects,
            script_meter: _,
        } = state;
        let AllDirectors { spawning, circuit, scenes } = directors;
        let (register, fixture_numbers) = fixtures.to_parts();
        let (flights, launched) = flights.to_parts();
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
            society: StoredSociety::of(society, fights.clone(), *own_feelings),
            corpses: Cow::Borrowed(corpses),
            flights: Cow::Borrowed(flights),
            launched,
            difficulty: *difficulty,
            agenda: Cow::Borrowed(agenda),
            dormitory: Cow::Borrowed(dormitory),
            spawning: Cow::Borrowed(spawning),
            circuit: StoredCircuit::of(circuit, scenes),
            runaways: Cow::Borrowed(runaways),
            spots: Cow::Borrowed(spots),
            calendar: Cow::Borrowed(calendar),
            ground_effects: Cow::Borrowed(ground_effects),
        }
    }

    pub fn into_live(mut self) -> (State, AllDirectors) {
        self.society.conversations.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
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
            fights: std::mem::take(&mut self.society.fights),
            own_feelings: self.society.has_opinions,
            society: self.society.into_live().into(),
            corpses: self.corpses.into_owned(),
            flights: Flights::from_parts(self.flights.into_owned(), self.launched),
            difficulty: self.difficulty,
            agenda: self.agenda.into_owned(),
            dormitory: self.dormitory.into_owned(),
            runaways: self.runaways.into_owned(),
            spots: self.spots.into_owned(),
            calendar: self.calendar.into_owned(),
            ground_effects: self.ground_effects.into_owned(),
            script_meter: Default::default(),
            fixtures: Fixtures::from_parts(self.register, self.fixture_numbers),
        };
        let (circuit, scenes) = self.circuit.into_live();
        (state, AllDirectors { spawning: self.spawning.into_owned(), circuit, scenes })
    }
}

stored! {
    struct StoredSociety {
        squads: BTreeMap<u32, Squad>,
        squad_names: BTreeMap<Arc<str>, u32>,
        squads_formed: u32,
        fights: FightIndex,
        followers: BTreeSet<(Id, Id)>,
        claims: BTreeMap<Claim, Holders>,
        items: BTreeMap<u64, Item>,
        items_added: u64,
        conversations: Vec<(Vec3, u64)>,
        has_opinions: OwnFeelings,
        #[serde(default)]
        groups: Groups,
        #[serde(default)]
        meetings: Meetings,
        #[serde(default)]
        lines_said: BTreeMap<u64, u64>,
        #[serde(default)]
        summoned: BTreeMap<Id, (Id, Option<Arc<str>>)>,
    }
    in SocietyData { squads, squad_names, squads_formed, followers, claims, items, items_added, conversations,
        groups, meetings, lines_said, summoned }
    stored from (fights: FightIndex, has_opinions: OwnFeelings)
    live from ()
}
