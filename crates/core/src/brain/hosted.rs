//! Tasks that the host carries out, by way of requests and answers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::intent::ControlIntent;
use super::me::Me;
use super::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::value::{Id, Value};

/// One run of a host's task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RequestId {
    pub(crate) npc: Id,
    pub(crate) serial: u32,
}

impl RequestId {
    /// Whose task it is.
    pub fn npc(self) -> Id {
        self.npc
    }

    /// Which of that NPC's requests it is.
    pub fn serial(self) -> u32 {
        self.serial
    }

    /// Puts one together again, for a host in another language. One that no world made is stale.
    pub fn from_parts(npc: Id, serial: u32) -> Self {
        Self { npc, serial }
    }
}

/// A world's wish that the host start or stop a task. Each start is followed by exactly one stop.
///
/// ```
/// use denizen::{Kind, Node, Project, Seed, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let smith = Kind::new("smith").host_task("forge").brain(Node::named("forge").with("item", "sword"));
/// let mut world = Project::builder(level).kind(smith).build()?.world(Seed(1))?;
/// world.spawn(Spawn::of("smith"))?;
/// world.step();
/// let request = world.requests()[0].clone();
/// assert_eq!((&*request.task, request.stop), ("forge", None));
/// world.answer(request.id, Ok(()))?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// It was already under way in the snapshot or save that the world has gone back to.
    pub resumed: bool,
}

/// An open request, and its answer once there is one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub request: Request,
    pub answer: Option<Result<(), Arc<str>>>,
}

pub(crate) struct Hosted {
    pub name: Arc<str>,
    pub arguments: Arc<[(Arc<str>, Value)]>,
}

impl Hosted {
    fn request(&self, me: &Me<'_>, stop: Option<StopReason>) -> Request {
        let id = RequestId { npc: me.id(), serial: me.memo.mark as u32 };
        Request {
            id,
            npc: me.id(),
            task: self.name.clone(),
            arguments: self.arguments.clone(),
            stop,
            resumed: false,
        }
    }
}

impl Task for Hosted {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.mind.rare.edit().requests_made = me.mind.rare.requests_made.wrapping_add(1);
        me.memo.mark = me.mind.rare.requests_made.into();
        let request = self.request(me, None);
        me.mind.rare.edit().tickets.push(Ticket { request: request.clone(), answer: None });
        me.intend(ControlIntent::Request(request));
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let ticket =
            me.mind.rare.tickets.iter().find(|ticket| u64::from(ticket.request.id.serial) == me.memo.mark);
        Ok(match ticket.and_then(|ticket| ticket.answer.clone()) {
            None => Progress::Running,
            Some(Ok(())) => Progress::Done,
            Some(Err(reason)) => Progress::Failed(reason),
        })
    }

    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        me.mind.rare.edit().tickets.retain(|ticket| u64::from(ticket.request.id.serial) != me.memo.mark);
        me.intend(ControlIntent::Request(self.request(me, Some(reason))));
        Ok(())
    }
}
