//! The one sort of leaf that a brain has.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::me::Me;
use crate::error::Result;
use crate::intern::intern;

/// How a task is getting on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// Update it again on the next think.
    Running,
    /// It succeeded.
    Done,
    /// It failed, for this reason.
    Failed(Arc<str>),
}

impl Progress {
    /// A failure with its reason.
    pub fn failed(reason: impl AsRef<str>) -> Self {
        Self::Failed(intern(reason.as_ref()))
    }
}

/// Why a task stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StopReason {
    /// It succeeded.
    Done,
    /// It failed.
    Failed,
    /// A guard, an interrupt, a change of state or a sibling in a parallel ended it.
    Interrupted,
    /// Another layer took control.
    Preempted,
    /// The NPC died.
    Died,
    /// The NPC left the world.
    Removed,
    /// The world went to a snapshot or a save. Only the host's tasks are told of that.
    Restored,
}

impl StopReason {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Interrupted => "interrupted",
            Self::Preempted => "preempted",
            Self::Died => "died",
            Self::Removed => "removed",
            Self::Restored => "restored",
        }
    }
}

/// Something that an NPC does. Each `start` is followed by exactly one `stop`.
///
/// One value serves every NPC of a kind, on any thread, so it must keep no state of its own: what
/// lasts belongs in the NPC's variables. An `Err` fails the task and is reported as a fault.
///
/// ```
/// use denizen::{Kind, Me, Node, Progress, Result, StopReason, Task};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// struct Chant;
///
/// impl Task for Chant {
///     fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
///         me.set_var("chanting", true)?;
///         Ok(if me.task_time() < 3.0 { Progress::Running } else { Progress::Done })
///     }
///
///     fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
///         me.set_var("chanting", false)
///     }
/// }
///
/// let priest = Kind::new("priest").var("chanting", false).brain(Node::task(Chant));
/// # denizen::Project::builder(level).kind(priest).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
pub trait Task: Send + Sync + 'static {
    /// Begins the task. By default this is its first update.
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        self.update(me)
    }

    /// Carries on, once on each later think.
    fn update(&self, me: &mut Me<'_>) -> Result<Progress>;

    /// Cleans up, however the task ended.
    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        let _ = (me, reason);
        Ok(())
    }

    /// For a stock task whose mark is a tick: what that is multiplied by, to leave room for a count.
    #[doc(hidden)]
    fn tick_factor(&self) -> Option<u64> {
        None
    }

    /// Whether it is sure to end, whatever its enemy does. A monster that has lost its enemy finishes such a task
    /// before it gives up the fight.
    fn ends_by_itself(&self) -> bool {
        false
    }
}

/// A task that is only an update.
pub(crate) struct Updater<F>(pub F);

impl<F: Fn(&mut Me<'_>) -> Result<Progress> + Send + Sync + 'static> Task for Updater<F> {
    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        (self.0)(me)
    }
}

/// Author's code that works something out about an NPC.
pub(crate) type Function<T> = Arc<dyn Fn(&mut Me<'_>) -> Result<T> + Send + Sync>;
