//! Tasks that the host carries out, by way of requests and answers.

use std::sync::Arc;

use serde::Serialize;

use super::me::Me;
use super::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::value::{Id, Value};
use crate::world::intent::Intent;

/// One run of a host's task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId {
    pub(crate) npc: Id,
    pub(crate) serial: u32,
}

/// A world's wish that the host start or stop a task. Each start is followed by exactly one stop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// What to answer with, and what the stop will name.
    pub id: RequestId,
    /// Whose task it is.
    pub npc: Id,
    /// The name that the kind declared it under.
    pub task: Arc<str>,
    /// As the brain gave them.
    pub arguments: Arc<[(Arc<str>, Value)]>,
    /// `None` to start it.
    pub stop: Option<StopReason>,
}

/// An open request, and its answer once there is one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Ticket {
    pub serial: u32,
    pub answer: Option<Result<(), Arc<str>>>,
}

pub(crate) struct Hosted {
    pub name: Arc<str>,
    pub arguments: Arc<[(Arc<str>, Value)]>,
}

impl Hosted {
    fn send(&self, me: &mut Me<'_>, stop: Option<StopReason>) {
        let id = RequestId { npc: me.id(), serial: me.memo.mark as u32 };
        me.intend(Intent::Request(Request {
            id,
            npc: me.id(),
            task: self.name.clone(),
            arguments: self.arguments.clone(),
            stop,
        }));
    }
}

impl Task for Hosted {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.mind.requests_made = me.mind.requests_made.wrapping_add(1);
        me.memo.mark = me.mind.requests_made.into();
        me.mind.tickets.push(Ticket { serial: me.mind.requests_made, answer: None });
        self.send(me, None);
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let ticket = me.mind.tickets.iter().find(|ticket| u64::from(ticket.serial) == me.memo.mark);
        Ok(match ticket.and_then(|ticket| ticket.answer.clone()) {
            None => Progress::Running,
            Some(Ok(())) => Progress::Done,
            Some(Err(reason)) => Progress::Failed(reason),
        })
    }

    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        me.mind.tickets.retain(|ticket| u64::from(ticket.serial) != me.memo.mark);
        self.send(me, Some(reason));
        Ok(())
    }
}
