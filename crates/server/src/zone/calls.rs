//! Clients' calls, as a zone carries them out.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use denizen::{Error, ErrorKind, Id, Value};
use denizen_calls::{Given, Sort, invalid};
use denizen_core::internal::ValueInternals;
use serde::{Deserialize, Serialize};

use super::letters::Card;
use super::sight::Viewer;
use super::strangers::Occasion;
use super::{Whereabouts, Zone};
use crate::ids::{Gid, ZoneId};
use crate::protocol::{self, Row};

/// A gateway gives up on a request long before this many seconds, so none is sent again after them.
const SESSION_SECONDS: u64 = 300;
/// Of an answer, in bytes.
const LARGEST_ANSWER: usize = 4 << 20;
/// Of a feed, in metres.
const WIDEST_VIEW: f32 = 2000.0;

/// The ids in its arguments are global, and its lengths are metres.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ZoneCall {
    pub name: Arc<str>,
    /// The one whose zone is to carry it out.
    pub subject: Option<Gid>,
    /// The zone's own number for a spot, an item or a spawn point, which comes before the arguments.
    pub handle: Option<u64>,
    pub arguments: Vec<Value>,
}

/// One request of one connection. It may be sent again until it is answered, and is carried out once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calls {
    pub session: u64,
    pub number: u64,
    pub client: Arc<str>,
    pub calls: Vec<ZoneCall>,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Arc<str>,
    pub message: String,
}

/// Only the first has changed anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// As JSON.
    Answer(String),
    Refused(Refusal),
    Moved(ZoneId),
    /// It names someone of whom this zone needs a card.
    Needs(Gid),
    /// It must wait for an earlier call about its subject.
    Later,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    number: u64,
    tick: u64,
    outcomes: Vec<Outcome>,
}

impl Refusal {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    pub fn stale(id: Gid) -> Self {
        Self::new(
            "stale_id",
            format!("nobody has the id {}: they have left this world, or were never in it", id.0),
        )
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::UnknownName => "unknown_name",
            ErrorKind::StaleId => "stale_id",
            ErrorKind::Limit => "limit",
            ErrorKind::Io => "unavailable",
            _ => "invalid",
        };
        Self::new(code, error.message())
    }
}

impl Calls {
    /// Whether it can change a zone, and so belongs in its log.
    pub fn is_input(&self) -> bool {
        !self.cards.is_empty()
            || self.calls.iter().any(|call| protocol::row(&call.name).is_ok_and(|row| !row.is_query))
    }
}

impl Zone {
    pub(super) fn answer_once(&mut self, calls: &Calls) -> Option<Vec<Outcome>> {
        if let Some(last) = self.book.sessions.get(&calls.session).filter(|last| last.number >= calls.number)
        {
            return (last.number == calls.number).then(|| last.outcomes.clone());
        }
        let (outcomes, tick) = (self.answer(calls), self.world.tick());
        self.book
            .sessions
            .insert(calls.session, Session { number: calls.number, tick, outcomes: outcomes.clone() });
        Some(outcomes)
    }

    pub(super) fn forget_idle_sessions(&mut self) {
        let oldest = self.world.tick().saturating_sub(SESSION_SECONDS * u64::from(self.world.tick_rate()));
        self.book.sessions.retain(|_, session| session.tick >= oldest);
    }

    /// Outside a tick, only for calls that are no input.
    pub fn answer(&mut self, calls: &Calls) -> Vec<Outcome> {
        for card in &calls.cards {
            self.meet(card, Occasion::Mentioned);
        }
        let (mut waiting, mut size) = (BTreeSet::new(), 0);
        let answer = |call: &ZoneCall| {
            let outcome = match call.subject.map(|subject| (subject, self.find(subject))) {
                Some((subject, _)) if waiting.contains(&subject) => Outcome::Later,
                // The reply is full. What is left goes in the next.
                _ if size > LARGEST_ANSWER / 8 => Outcome::Later,
                Some((_, Whereabouts::Zone(zone))) => Outcome::Moved(zone),
                Some((subject, Whereabouts::Gone)) => Outcome::Refused(Refusal::stale(subject)),
                _ => self.carry_out_call(call, &calls.client),
            };
            match &outcome {
                Outcome::Needs(_) => waiting.extend(call.subject),
                Outcome::Answer(json) => size += json.len(),
                _ => {}
            }
            outcome
        };
        calls.calls.iter().map(answer).collect()
    }

    fn carry_out_call(&mut self, call: &ZoneCall, client: &Arc<str>) -> Outcome {
        let missing = Cell::new(None);
        let localise = |value: &Value| match value.as_id().map(Gid::of) {
            Some(id) => {
                let is_current = self.book.residents.contains_key(&id) || self.book.present.contains(&id);
                let local = self.local(id).filter(|_| is_current);
                if local.is_none() && missing.get().is_none() {
                    missing.set(Some(id));
                }
                local.into()
            }
            None => value.clone(),
        };
        let handle = call.handle.map(denizen_calls::handle);
        let arguments: Vec<Value> =
            handle.into_iter().chain(call.arguments.iter().map(|value| value.map(&localise))).collect();
        match missing.get() {
            Some(id) if !crate::ids::share_a_world(id.birthplace(), self.number) => Outcome::Refused(
                Refusal::new("invalid", format!("the id {} is not of the same world or instance", id.0)),
            ),
            Some(id) if self.find(id) == Whereabouts::Gone => Outcome::Refused(Refusal::stale(id)),
            Some(id) => Outcome::Needs(id),
            None => match protocol::row(&call.name).and_then(|row| self.run(row, call, &arguments, client)) {
                Ok(json) => Outcome::Answer(json),
                Err(error) => Outcome::Refused(self.in_clients_terms(error, &arguments)),
            },
        }
    }

    fn run(
        &mut self,
        row: &Row,
        call: &ZoneCall,
        arguments: &[Value],
        client: &Arc<str>,
    ) -> denizen::Result<String> {
        let answer = match (row.name, call.subject) {
            ("set_feed", Some(id)) => self.set_feed(id, Given(arguments).at(1).number()?, client)?,
            ("zone_of", _) => f64::from(self.number).into(),
            _ => row.run(&mut self.world, arguments)?,
        };
        // Someone whom the call has just added has no id yet.
        if let (Sort::Someone | Sort::Anyone, Some(local)) = (row.answer, answer.as_id()) {
            self.name(local);
        }
        let number_of = |local: Id| self.names.get(local).map(|id| id.0);
        let json = protocol::write_answer(row, &answer, self.number, self.world.level().frame(), &number_of);
        if json.len() > LARGEST_ANSWER {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("the answer is over {} MiB", LARGEST_ANSWER >> 20),
            ));
        }
        Ok(json)
    }

    fn set_feed(&mut self, id: Gid, radius: f32, client: &Arc<str>) -> denizen::Result<Value> {
        let (widest, unit) =
            (self.layout.margin.min(WIDEST_VIEW), self.world.level().frame().metres_per_unit());
        if !(0.0..=widest * 1.0001).contains(&radius) {
            let why = if widest < WIDEST_VIEW { ", which is the zones' margin" } else { "" };
            return Err(invalid(format!(
                "a feed's radius must be from 0 to {:.0}{why}",
                (widest / unit).floor()
            )));
        }
        if radius > 0.0 {
            self.book.viewers.insert(id, Viewer { client: client.clone(), radius });
        } else {
            self.book.viewers.remove(&id);
        }
        Ok(Value::Nothing)
    }

    /// A world's message about someone begins with its own id for them.
    fn in_clients_terms(&self, error: Error, arguments: &[Value]) -> Refusal {
        let mut refusal = Refusal::from(error);
        for (local, id) in
            arguments.iter().filter_map(|value| Some((value.as_id()?, self.names.get(value.as_id()?)?)))
        {
            if let Some(rest) = refusal.message.strip_prefix(&format!("{local} ")) {
                refusal.message = format!("{} {rest}", id.0);
                break;
            }
        }
        refusal
    }
}
