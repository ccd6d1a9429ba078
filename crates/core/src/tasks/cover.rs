//! The stock tasks and conditions for fighting from cover: crouching, peeking and covering fire.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, lift};
use glam::Vec3;

use super::WHOM;
use super::conditions::test;
use crate::animation::{AnimationIntent, Part};
use crate::brain::{Declaration, Fallback, Me, Progress, Sort, StopReason, Target, Task, parameter};
use crate::conditions::SEE_ENEMY;
use crate::error::Result;
use crate::movement::{Journey, MovementIntent};
use crate::roster::{Facing, Located};

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "crouch",
        "Is half as high, for sight and for shots, and plays `crouch_idle` if it has that.",
        &[parameter("seconds", Sort::AMOUNT, Fallback::Unset, "How long. For ever by default.")],
        |given| Ok(Arc::new(Crouch(given.optional("seconds")))),
    ),
    Declaration::task(
        "peek",
        "Stands up, or steps out of cover, to look towards a target, and then goes back. Done at once, where it is, if it sees its enemy. Fails if no place within 3 m has a view.",
        &[WHOM, parameter("seconds", Sort::AMOUNT, Fallback::Number(1.0), "How long to look.")],
        |given| Ok(Arc::new(Peek { target: given.target("target")?, seconds: given.number("seconds"), journey: given.journey(None)? })),
    )
    .travelling(),
    Declaration::task(
        "suppress",
        "Fires at where its enemy was last known to be, or past the edge of their cover. Done when the time is up, it sees them or its gun is empty. Fails if no shot gets near.",
        &[
            parameter("seconds", Sort::AMOUNT, Fallback::Number(3.0), "How long."),
            parameter("weapon", Sort::Text, Fallback::Unset, "A weapon to fire three times a second. By default it plays its `range1` attack."),
        ],
        |given| {
            let weapon = given.value("weapon").as_text().map(|name| given.names.arsenal.weapon_to_fire(name)).transpose()?;
            Ok(Arc::new(Suppress { seconds: given.number("seconds"), weapon }))
        },
    ),
];

pub(crate) const CONDITIONS: &[Declaration] = &[
    Declaration::test(
        "has_low_cover",
        "There is a place near it that hides it from a target while it crouches, and not while it stands.",
        &[WHOM, parameter("radius", Sort::Number(0.5, 30.0), Fallback::Number(6.0), "How far to look.")],
        |given| {
            let (target, radius) = (given.target("target")?, given.number("radius"));
            test(move |me| target.locate(me).and_then(|found| me.low_cover(found, radius)).is_some())
        },
    ),
    Declaration::test("crouched", "It is crouching.", &[], |_| test(|me| me.body().is_crouched())),
    Declaration::test(
        "can_suppress",
        "It does not see its enemy, and a shot would get near to where they were.",
        &[],
        |_| {
            test(|me| {
                me.mind.conditions & SEE_ENEMY == 0 && !me.is_out_of_ammo() && me.covering_point().is_some()
            })
        },
    ),
];

/// Its memo is 1 if it plays a clip.
struct Crouch(Option<f32>);

impl Task for Crouch {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let is_free =
            me.body().animator.whole.is_none_or(|playing| !playing.is_asked) && !me.is_on_a_journey();
        me.memo.mark = (is_free && me.play_in_place(Some("crouch_idle"))).into();
        self.update(me)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        if self.0.is_some_and(|seconds| me.task_time() >= seconds.into()) {
            return Ok(Progress::Done);
        }
        me.keep_crouching();
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.rise();
        if me.memo.mark == 1 {
            me.intend(AnimationIntent::Rest(Part::Whole));
        }
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        self.0.is_some()
    }
}

/// Its memo holds its stage, and above that the way back in centimetres along X and Z.
struct Peek {
    target: Target,
    seconds: f32,
    journey: Journey,
}

impl Peek {
    const RISING: u64 = 0;
    const STEPPING_OUT: u64 = 1;
    const LOOKING: u64 = 2;
    const GOING_BACK: u64 = 3;
    const TIMER: &str = "peeking";

    /// The nearest place, to either side or back, from which its eyes have a line to the target.
    fn view(me: &Me<'_>, target: Located) -> Option<Vec3> {
        let (here, navigator, up) = (me.agent().position(), me.navigator(), Vec3::Y * me.body().eye_height());
        let head = target.position
            + target.id.and_then(|id| me.other(id)).map_or(up, |other| Vec3::Y * other.eye_height());
        let has_view = |place: &Vec3| me.world.space.is_clear(*place + up, head, Probe::Sight);
        let side = lift(flat(target.position - here).normalize_or_zero().perp(), 0.0);
        let steps = [0.8, -0.8, 1.5, -1.5, 2.2, -2.2, 3.0, -3.0]
            .into_iter()
            .filter_map(|metres| navigator.step(here, side * metres));
        std::iter::once(here).chain(steps).find(has_view)
    }
}

impl Task for Peek {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.rise();
        if me.body().is_crouched() { Ok(Progress::Running) } else { self.update(me) }
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        if me.mind.conditions & SEE_ENEMY != 0 {
            return Ok(Progress::Done);
        }
        me.intend(MovementIntent::Face(Facing::towards(target.position - me.agent().position())));
        let (stage, here) = (me.memo.mark & 3, me.agent().position());
        let is_walking = me.journey_progress() == Some(Progress::Running);
        match stage {
            Self::RISING => {
                let Some(view) = Self::view(me, target) else {
                    return Ok(Progress::failed("no place near has a view"));
                };
                let [x, z] =
                    (flat(here - view) * 100.0).to_array().map(|length| u64::from(length as i16 as u16));
                me.memo.mark = x << 32 | z << 16 | Self::STEPPING_OUT;
                if view != here {
                    me.set_off(&self.journey, view, 0.0);
                }
            }
            Self::STEPPING_OUT if !is_walking => {
                me.memo.mark += Self::LOOKING - stage;
                me.cool_down(&Self::TIMER.into(), self.seconds);
            }
            Self::LOOKING if me.is_ready(Self::TIMER) => {
                let [x, z] = [32, 16].map(|shift| f32::from((me.memo.mark >> shift) as i16) / 100.0);
                me.memo.mark = Self::GOING_BACK;
                me.set_off(&self.journey, here + Vec3::new(x, 0.0, z), 0.0);
            }
            Self::GOING_BACK if !is_walking => return Ok(Progress::Done),
            _ => {}
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}

/// Its memo holds the tick before which it does not fire again.
struct Suppress {
    seconds: f32,
    weapon: Option<u16>,
}

impl Task for Suppress {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let is_playing = me.memo.mark > 0
            && me.body().animator.whole.is_some_and(|playing| playing.is_asked && !playing.has_ended);
        let is_over = me.task_time() >= self.seconds.into() || me.is_out_of_ammo();
        if me.mind.conditions & SEE_ENEMY != 0 || (is_over && !is_playing) {
            return Ok(Progress::Done);
        }
        let Some(point) = me.covering_point() else {
            return Ok(Progress::failed("no shot gets near to where its enemy was"));
        };
        let offset = point - me.agent().position();
        me.keep_suppressing(2.0 / me.species.traits.think_rate.min(2.0));
        me.intend(MovementIntent::Face(Facing::towards(offset)));
        me.intend(AnimationIntent::Aim(Some(point)));
        if !is_playing
            && me.tick() >= me.memo.mark
            && flat(offset).normalize_or_zero().dot(me.body().being.forward) > 0.95
        {
            me.memo.mark = me.world.clock.after(0.3).max(1);
            match self.weapon {
                Some(weapon) => _ = me.fire(weapon),
                None if me.play_in_place(Some("range_attack1")) => {}
                None => {
                    return Ok(Progress::failed("it has no clip for the attack `range1`; name a `weapon`"));
                }
            }
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.keep_suppressing(0.0);
        me.intend(AnimationIntent::Aim(None));
        if self.weapon.is_none() && me.memo.mark > 0 {
            me.intend(AnimationIntent::Rest(Part::Whole));
        }
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
