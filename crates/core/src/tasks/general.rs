//! The stock tasks that belong to no other subject.

use std::sync::Arc;

use super::NAME;
use crate::animation::{AnimationIntent, Part};
use crate::brain::{
    ControlIntent, Declaration, Fallback, Me, Progress, Sort, StopReason, Task, Updater, Usage, parameter,
};
use crate::conditions::HAS_ENEMY;
use crate::error::Result;
use crate::event::EventKind;
use crate::movement::MovementIntent;
use crate::senses::SensesIntent;

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task("idle", "Does nothing, and never ends.", &[], |_| {
        Ok(Arc::new(Updater(|_: &mut Me<'_>| Ok(Progress::Running))))
    }),
    Declaration::task(
        "wait",
        "Does nothing for a time.",
        &[
            parameter("seconds", Sort::AMOUNT, Fallback::Required, "How long."),
            parameter(
                "up_to",
                Sort::AMOUNT,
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
    Declaration::task(
        "sound",
        "Makes one of the kind's sounds. Any other name is passed to the host as it is.",
        &[
            NAME,
            parameter(
                "optional",
                Sort::Flag,
                Fallback::Flag(false),
                "Make no sound unless the kind has one of this name.",
            ),
        ],
        |given| {
            let (sound, is_optional) = (given.text("name"), given.flag("optional") == Some(true));
            if !is_optional {
                given.names.sounds_used.borrow_mut().push(sound.clone());
            }
            instant(move |me| if is_optional { me.cry(&sound) } else { me.sound(&sound) })
        },
    ),
    Declaration::task(
        "body_group",
        "Shows one of a body group's choices.",
        &[NAME, parameter("choice", Sort::Number(0.0, 255.0), Fallback::Required, "Counted from 0.")],
        |given| {
            let choice = given.number("choice") as u8;
            let group = given.names.rig.body_group(&given.text("name"), choice.into())?;
            instant(move |me| me.intend(AnimationIntent::BodyGroup(group, choice)))
        },
    ),
    Declaration::task("signal", "Sets one of its signals for its next think.", &[NAME], |given| {
        let bit = given.names.bit(&given.text("name"))?;
        instant(move |me| {
            me.mind.latched |= bit;
            me.wake_at(me.tick() + 1);
        })
    }),
    Declaration::task(
        "cooldown",
        "Makes the condition `ready` false for a name, for a time.",
        &[NAME, parameter("seconds", Sort::AMOUNT, Fallback::Required, "How long.")],
        |given| {
            let (name, seconds) = (given.word(Usage::CooldownSet), given.number("seconds"));
            instant(move |me| me.cool_down(&name, seconds))
        },
    ),
    Declaration::task("play_dead", "Keeps its last pose, and is seen by nobody. It never ends.", &[], |_| {
        Ok(Arc::new(PlayDead))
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
        "Sets a variable, its own or a shared one.",
        &[NAME, parameter("value", Sort::Any, Fallback::Flag(true), "To what.")],
        |given| {
            let (variable, value) = (given.names.any_variable(&given.text("name"))?, given.value("value"));
            instant(move |me| me.write(variable, value.clone()))
        },
    ),
    Declaration::task("call", "Calls one of the kind's handlers, later in the tick.", &[NAME], |given| {
        let handler = given.names.handler(&given.text("name"))?;
        instant(move |me| me.intend(ControlIntent::Handle(handler, Vec::new())))
    }),
    Declaration::task("forget_enemy", "Gives up its enemy, until it next sees one.", &[], |_| {
        instant(|me| {
            me.mind.senses.keep_memories(|_| false);
            me.drop_enemy("forget_enemy");
            // Or its brain, in this same think, would go back to the fight.
            me.mind.conditions &= !HAS_ENEMY;
        })
    }),
    Declaration::task(
        "enter",
        "Changes the state of its outermost machine.",
        &[parameter("state", Sort::Text, Fallback::Required, "Which, or `default`.")],
        |given| {
            let state = given.text("state");
            if *state != *"default" {
                given.names.states_used.borrow_mut().push(state.clone());
            }
            instant(move |me| {
                me.request_state(
                    me.species.graph.state_named(&state).unwrap_or(me.mind.default_state),
                    "its task said so",
                )
            })
        },
    ),
    Declaration::task("teleport_home", "Is at once where it goes back to.", &[], |_| {
        instant(|me| me.intend(MovementIntent::Teleport(me.mind.home)))
    }),
    Declaration::task("vanish", "Leaves the world.", &[], |_| instant(|me| me.remove())),
];

pub(crate) fn instant(act: impl Fn(&mut Me<'_>) + Send + Sync + 'static) -> Result<Arc<dyn Task>> {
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
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let seconds = self.most.map_or(self.least, |most| me.draw_time([self.least, most]));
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

    fn ends_by_itself(&self) -> bool {
        true
    }
}

/// Its memo holds the bits of the visibility that it had.
struct PlayDead;

impl Task for PlayDead {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let body = me.body();
        me.memo.mark = body.being.visibility.to_bits().into();
        me.intend(SensesIntent::Visibility(0.0));
        if let Some(mut fallen) = body.animator.whole {
            fallen.is_asked = true;
            me.intend(AnimationIntent::Play(Part::Whole, fallen));
        }
        Ok(Progress::Running)
    }

    fn update(&self, _: &mut Me<'_>) -> Result<Progress> {
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.intend(SensesIntent::Visibility(f32::from_bits(me.memo.mark as u32)));
        me.intend(AnimationIntent::Rest(Part::Whole));
        Ok(())
    }
}
