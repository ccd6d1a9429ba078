//! The stock tasks that belong to no other subject.

use std::sync::Arc;

use crate::brain::declaration::{Declaration, Fallback, Parameter, Sort, parameter};
use crate::brain::me::Me;
use crate::brain::task::{Progress, Task, Updater};
use crate::error::Result;
use crate::event::EventKind;
use crate::world::intent::Intent;

const SECONDS: Sort = Sort::Number(0.0, 1e9);
const NAME: Parameter = parameter("name", Sort::Text, Fallback::Required, "Which.");

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task("idle", "Does nothing, and never ends.", &[], |_| {
        Ok(Arc::new(Updater(|_: &mut Me<'_>| Ok(Progress::Running))))
    }),
    Declaration::task(
        "wait",
        "Does nothing for a time.",
        &[
            parameter("seconds", SECONDS, Fallback::Required, "How long."),
            parameter(
                "up_to",
                SECONDS,
                Fallback::Unset,
                "Makes it a random time, from `seconds` up to this.",
            ),
        ],
        |given| Ok(Arc::new(Wait { least: given.number("seconds"), most: given.optional("up_to") })),
    ),
    Declaration::task(
        "fail",
        "Fails at once.",
        &[parameter("reason", Sort::Text, Fallback::Text("told to"), "Why.")],
        |given| {
            let reason = given.text("reason");
            Ok(Arc::new(Updater(move |_: &mut Me<'_>| Ok(Progress::Failed(reason.clone())))))
        },
    ),
    Declaration::task("sound", "Makes a sound, for the host to play.", &[NAME], |given| {
        let sound = given.text("name");
        instant(move |me| {
            me.tell(EventKind::Sound { sound: sound.clone(), position: me.agent().position().into() })
        })
    }),
    Declaration::task(
        "message",
        "Sends the host a message.",
        &[NAME, parameter("value", Sort::Any, Fallback::Unset, "What goes with it.")],
        |given| {
            let (message, value) = (given.text("name"), given.value("value"));
            instant(move |me| me.tell(EventKind::Message { message: message.clone(), value: value.clone() }))
        },
    ),
    Declaration::task(
        "set",
        "Sets a variable.",
        &[NAME, parameter("value", Sort::Any, Fallback::Flag(true), "To what.")],
        |given| {
            let (index, value) = (given.names.variable(&given.text("name"))?, given.value("value"));
            instant(move |me| me.mind.variables[index] = value.clone())
        },
    ),
    Declaration::task("call", "Calls one of the kind's handlers, later in the tick.", &[NAME], |given| {
        let handler = given.names.handler(&given.text("name"))?;
        instant(move |me| me.intend(Intent::Handle(handler)))
    }),
    Declaration::task("forget_enemy", "Gives up its enemy, until it next sees one.", &[], |_| {
        instant(|me| {
            if me.mind.enemy.take().is_some() {
                me.tell(EventKind::Enemy { enemy: None, reason: "forget_enemy".into() });
            }
        })
    }),
    Declaration::task("vanish", "Leaves the world.", &[], |_| instant(|me| me.remove())),
];

fn instant(act: impl Fn(&mut Me<'_>) + Send + Sync + 'static) -> Result<Arc<dyn Task>> {
    Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
        act(me);
        Ok(Progress::Done)
    })))
}

/// Its memo holds the tick on which it ends.
struct Wait {
    least: f32,
    most: Option<f32>,
}

impl Task for Wait {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let seconds = self.most.map_or(self.least, |most| self.least + (most - self.least) * me.random());
        me.memo.mark = me.world.clock.after(seconds);
        self.update(me)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        if me.tick() >= me.memo.mark {
            return Ok(Progress::Done);
        }
        me.wake_at(me.memo.mark);
        Ok(Progress::Running)
    }
}
