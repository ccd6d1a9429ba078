//! What a zone needs of its world, beyond what hosts do.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::collections::BTreeSet;

use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use crate::brain::{Request, Someone};
use crate::error::{Error, Result};
use crate::event::{Event, EventKind};
use crate::parcel::Parcel;
use crate::population::{Export, Likeness, PopulationView, Stance};
use crate::save::Travel;
use crate::value::Id;

/// These go on the tapes as inputs do, so that an inspector can rewind a zone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BorderInput {
    /// Comes first, with the number after which its orders are counted.
    Open(u64),
    AddProxy(Likeness, Stance),
    CopyLikeness(Id, Likeness),
    MoveProxies(Vec<(Id, Stance)>),
    HideProxy(Id, bool),
    DropProxy(Id),
    /// Only straight after a step, and for a party that [`Border::party_of`] has given.
    Depart(Vec<Id>),
    Arrive(Parcel),
    CarryOut(Parcel),
    Skip(f64),
}

#[derive(Debug, Default)]
pub struct BorderAnswer {
    /// Of a new proxy, or for `Open` of nobody.
    pub id: Option<Id>,
    pub party: Option<Parcel>,
}

impl World {
    pub(crate) fn at_border(&mut self, input: BorderInput) -> Result<BorderAnswer> {
        self.tapes.note_border(&input);
        self.apply_at_border(input)
    }

    pub(super) fn apply_at_border(&mut self, input: BorderInput) -> Result<BorderAnswer> {
        let (mut live, mut answer) = (self.sim.live(), BorderAnswer::default());
        match input {
            BorderInput::Open(orders_given) => answer.id = Some(live.open_borders(orders_given)?),
            BorderInput::AddProxy(likeness, stance) => answer.id = Some(live.add_proxy(likeness, stance)?),
            BorderInput::CopyLikeness(id, likeness) => live.copy_likeness(id, likeness),
            BorderInput::MoveProxies(moves) => {
                for (id, stance) in moves {
                    live.move_proxy(id, stance);
                }
            }
            BorderInput::HideProxy(id, is_hidden) => live.hide_proxy(id, is_hidden),
            BorderInput::DropProxy(id) => live.erase(id, ""),
            BorderInput::Depart(party) => answer.party = Some(Travel(live).depart(&party)),
            BorderInput::Arrive(parcel) => Travel(live).arrive(parcel)?,
            BorderInput::CarryOut(parcel) => live.apply_remote(parcel.open()?),
            BorderInput::Skip(seconds) => {
                live.skip_hours(seconds);
                self.sim.spawner().skip_downtime(seconds)?;
            }
        }
        Ok(answer)
    }
}

/// A zone's world, to read.
#[derive(Clone, Copy)]
pub struct Border<'a>(pub &'a World);

impl<'a> Border<'a> {
    pub fn slot(id: Id) -> usize {
        id.slot()
    }

    pub fn is_proxy(self, id: Id) -> bool {
        self.0.sim.npcs.roster.is_proxy(id)
    }

    /// An event of the zone's own, which its world does not hear of.
    pub fn fault(self, error: Error) -> Event {
        Event { tick: self.0.tick(), id: None, name: None, kind: EventKind::Fault { error } }
    }

    /// The same, for a proxy whose NPC or actor no zone has.
    pub fn removal(self, id: Id, reason: &str) -> Event {
        let name = self.0.someone(id).ok().and_then(|someone| someone.name().map(Into::into));
        Event { tick: self.0.tick(), id: Some(id), name, kind: EventKind::Removed { reason: reason.into() } }
    }

    pub fn likeness(self, id: Id) -> Option<Likeness> {
        self.0.sim.npcs.likeness(id, self.0.sim.catalog())
    }

    pub fn stance(self, id: Id) -> Option<Stance> {
        self.0.sim.npcs.stance(id)
    }

    /// The zone's own who have a body and are awake, at places that pass a test.
    pub fn residents_where(self, is_wanted: impl Fn(Vec3) -> bool) -> impl Iterator<Item = (Id, Vec3)> {
        let (frozen, crowd) = (self.0.sim.frozen(), &self.0.sim.npcs.crowd);
        let slots = crowd.awake().iter().filter(move |&slot| is_wanted(crowd.agents()[slot].position()));
        let bodies = slots.map(move |slot| frozen.at_slot(slot));
        bodies
            .filter(|body| !body.being.is_proxy && body.has_body())
            .map(|body| (body.id(), body.agent.position()))
    }

    /// Those within a radius who are to be drawn, proxies too, in any order.
    pub fn shown_near(self, centre: Vec3, radius: f32) -> impl Iterator<Item = Someone<'a>> {
        let (mut slots, frozen) = (Vec::new(), self.0.sim.frozen());
        self.0.whereabouts().bodies.within(flat(centre), radius, &mut slots);
        slots.into_iter().map(move |slot| frozen.at_slot(slot as usize)).filter(Someone::is_shown)
    }

    pub fn proxies_in_use(self, present: impl Iterator<Item = Id>) -> BTreeSet<Id> {
        self.0.sim.npcs.proxies_in_use(present)
    }

    pub fn followers_of(self, id: Id) -> impl Iterator<Item = Id> + 'a {
        self.0.sim.npcs.society.followers_of(id)
    }

    pub fn chief_of(self, id: Id, reach: f32) -> [Id; 2] {
        self.0.sim.npcs.chief_of(id, reach)
    }

    pub fn party_of(self, chief: Id, reach: f32) -> Option<Vec<Id>> {
        self.0.sim.npcs.party_of(chief, reach)
    }

    /// What the last step, and the inputs before it, have for other zones.
    pub fn exports(self) -> &'a [Export] {
        &self.0.published.exports
    }

    /// The host's tasks that have yet to be answered.
    pub fn open_requests(self) -> impl Iterator<Item = &'a Request> {
        let tickets = self.0.sim.npcs.minds.iter().flat_map(|mind| &mind.rare.tickets);
        tickets.filter(|ticket| ticket.answer.is_none()).map(|ticket| &ticket.request)
    }

    /// Only after a step.
    pub fn digest(self) -> u64 {
        self.0.digest(self.0.events().len())
    }
}
