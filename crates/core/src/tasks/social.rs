//! The stock tasks that claim, speak, heal and fetch.

use std::sync::Arc;

use super::combat::is_within_reach;
use super::general::instant;
use crate::brain::{
    Declaration, Fallback, Me, Parameter, Progress, Sort, StopReason, Task, Updater, Usage, parameter,
};
use crate::conditions::SPOKE;
use crate::error::Result;
use crate::movement::Journey;
use crate::social::{Claim, SocialIntent};

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "claim",
        "Takes one of its squad's slots, or else its group's, until its schedule ends. Fails if all are taken. A loner always gets one.",
        &[
            parameter("name", Sort::Text, Fallback::Required, "What the slots are for."),
            parameter("slots", Sort::Number(1.0, 1000.0), Fallback::Number(1.0), "How many the squad has."),
            OF_GROUP,
        ],
        |given| {
            let (name, slots) = (given.word(Usage::SlotClaimed), given.number("slots") as usize);
            Ok(Arc::new(TakeSlot { name, slots, is_of_group: given.flag("group") == Some(true) }))
        },
    ),
    Declaration::task(
        "speak",
        "Says a line, for the host to play. It waits its turn while anyone within 20 m is speaking, and for 2 s after. Done once the line has begun.",
        &[
            parameter("line", Sort::Text, Fallback::Required, "Which."),
            parameter("seconds", Sort::Number(0.0, 600.0), Fallback::Number(1.5), "How long it takes to say."),
            parameter("urgent", Sort::Flag, Fallback::Flag(false), "Say it even over others."),
            parameter("patience", Sort::AMOUNT, Fallback::Number(5.0), "The seconds after which it stops waiting, and fails."),
            parameter("optional", Sort::Flag, Fallback::Flag(false), "Skip the line, and be done at once, if it cannot be said now."),
        ],
        |given| {
            Ok(Arc::new(Speak {
                line: given.text("line"),
                seconds: given.number("seconds"),
                is_urgent: given.flag("urgent") == Some(true),
                is_optional: given.flag("optional") == Some(true),
                patience: given.number("patience"),
            }))
        },
    ),
    Declaration::task("say", "Says a line, for the host to show, even over others.", &[parameter("line", Sort::Text, Fallback::Required, "The words.")], |given| {
        let line = given.text("line");
        instant(move |me| me.say(&line))
    }),
    Declaration::task("yell", "Shouts a line, for the host to show to everyone about.", &[parameter("line", Sort::Text, Fallback::Required, "The words.")], |given| {
        let line = given.text("line");
        instant(move |me| me.yell(&line))
    }),
    Declaration::task(
        "heal",
        "Gives health to a target that is within 1.5 m, up to its full health. Fails otherwise.",
        &[
            parameter("amount", Sort::AMOUNT, Fallback::Number(25.0), "How much."),
            parameter("target", Sort::Target, Fallback::Text("leader"), "Whom."),
        ],
        |given| {
            let (target, amount) = (given.target("target")?, given.number("amount"));
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                let Some(found) = target.locate(me) else { return Ok(Progress::failed(target.missing())) };
                match found.id.filter(|_| is_within_reach(me, found, 1.5)) {
                    Some(id) => me.heal(id, amount).map(|()| Progress::Done),
                    None => Ok(Progress::failed("the target is out of reach")),
                }
            })))
        },
    ),
    Declaration::task(
        "fetch",
        "Claims the nearest item in sight that nobody else has, goes to it and picks it up. That calls the handler `picked_up`.",
        &[ITEM_CLASS, ITEM_RADIUS],
        |given| Ok(Arc::new(Fetch { class: given.text("class"), radius: given.number("radius"), journey: given.journey(None)? })),
    )
    .travelling(),
];

pub(crate) const OF_GROUP: Parameter = parameter(
    "group",
    Sort::Flag,
    Fallback::Flag(false),
    "They are its group's slots, even if it has a squad.",
);
pub(crate) const ITEM_CLASS: Parameter =
    parameter("class", Sort::Text, Fallback::Text(""), "What its class must begin with.");

pub(crate) const ITEM_RADIUS: Parameter =
    parameter("radius", Sort::LENGTH, Fallback::Number(12.0), "How far to look.");

/// Its memo is 1 when it has asked to speak. Two may ask in one tick, so the commit answers.
struct Speak {
    line: Arc<str>,
    seconds: f32,
    is_urgent: bool,
    is_optional: bool,
    patience: f32,
}

impl Task for Speak {
    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let has_asked = std::mem::take(&mut me.memo.mark) == 1;
        if has_asked && me.mind.conditions & SPOKE != 0 {
            return Ok(Progress::Done);
        }
        let is_free = !has_asked && (self.is_urgent || me.is_quiet_nearby());
        if is_free {
            let Self { seconds, is_urgent, .. } = *self;
            me.intend(SocialIntent::Speak { line: self.line.clone(), seconds, is_urgent, is_yell: false });
        }
        if self.is_optional {
            return Ok(Progress::Done);
        } else if is_free {
            me.memo.mark = 1;
            me.wake_at(me.tick() + 1);
        } else if me.task_time() >= self.patience.into() {
            return Ok(Progress::failed("it got no turn to speak"));
        }
        Ok(Progress::Running)
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}

struct TakeSlot {
    name: Arc<str>,
    slots: usize,
    is_of_group: bool,
}

impl TakeSlot {
    fn claim(&self, me: &Me<'_>) -> Option<Claim> {
        me.slot_claim(&self.name, self.is_of_group)
    }
}

impl Task for TakeSlot {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        Ok(self.claim(me).map_or(Progress::Done, |claim| me.ask_for(claim, self.slots)))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let is_granted = self.claim(me).is_none_or(|claim| me.world.society.holds(me.id, &claim));
        Ok(if is_granted { Progress::Done } else { Progress::failed("every slot is taken") })
    }
}

/// Its memo holds the item's number.
struct Fetch {
    class: Arc<str>,
    radius: f32,
    journey: Journey,
}

impl Task for Fetch {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(number) = me.best_item(&self.class, self.radius) else {
            return Ok(Progress::failed("it sees no such item"));
        };
        me.memo.mark = number;
        me.set_off(&self.journey, me.world.society.items[&number].position, me.agent().body().radius + 0.3);
        Ok(me.ask_for(Claim::Item(number), 1))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let (society, number) = (me.world.society, me.memo.mark);
        let Some(item) = society.items.get(&number).filter(|_| society.holds(me.id, &Claim::Item(number)))
        else {
            return Ok(Progress::failed("someone else has the item"));
        };
        let progress = me.journey();
        if progress == Progress::Done {
            if item.position.distance(me.agent().centre())
                > me.agent().body().radius + me.agent().body().height
            {
                return Ok(Progress::failed("the item is out of reach"));
            }
            me.intend(SocialIntent::Take(number));
        }
        Ok(progress)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.release(Claim::Item(me.memo.mark));
        me.halt();
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
