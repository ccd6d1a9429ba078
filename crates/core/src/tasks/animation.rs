//! The stock tasks that play clips.

use std::sync::Arc;

use denizen_nav::crowd::Travel;

use crate::animation::{AnimationIntent, Choice, Part, Playing};
use crate::brain::{
    Approach, Declaration, Fallback, Given, MOVING, Me, Parameter, Progress, Sort, StopReason, Target, Task,
    parameter,
};
use crate::combat::{ATTACKS, aim_point, attack_named};
use crate::error::Result;
use crate::event::HitGroup;
use crate::movement::MovementIntent;
use crate::roster::Facing;

const CLIP: Parameter = parameter(
    "name",
    Sort::Text,
    Fallback::Required,
    "An activity, from whose clips one is drawn by weight, or a clip.",
);

const UPPER: Parameter = parameter(
    "upper",
    Sort::Flag,
    Fallback::Flag(false),
    "Play it on the upper body only, so that the legs can go on moving.",
);

const RATE: Parameter =
    parameter("rate", Sort::Number(0.01, 100.0), Fallback::Number(1.0), "How fast to play it.");

const OPTIONAL: Parameter = parameter(
    "optional",
    Sort::Flag,
    Fallback::Flag(false),
    "A kind that lacks the clip goes without, and is not refused.",
);

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "play",
        "Plays a clip through once. Its root motion moves the body.",
        &[
            CLIP,
            parameter(
                "facing",
                Sort::Target,
                Fallback::Unset,
                "Whom to keep turning towards, and aiming at.",
            ),
            parameter("blade", Sort::Text, Fallback::Unset, "A blade that cuts while it plays."),
            UPPER,
            RATE,
            OPTIONAL,
        ],
        |given| {
            let facing = given.optional_target("facing")?;
            let blade = given
                .value("blade")
                .is_set()
                .then(|| given.names.arsenal.blade(&given.text("blade")))
                .transpose()?;
            Ok(Arc::new(Play { facing, aim: facing, blade, ..Play::given(given, &given.text("name"))? }))
        },
    ),
    Declaration::task(
        "pose",
        "Plays a clip and never ends. One that does not loop stays on its last frame.",
        &[CLIP, UPPER, RATE, OPTIONAL],
        |given| Ok(Arc::new(Play { endless: true, ..Play::given(given, &given.text("name"))? })),
    ),
    Declaration::task(
        "attack",
        "Plays an attack's activity, aiming at the enemy. The clip's events do the harm. Fails if there is no such clip.",
        &[
            parameter(
                "name",
                Sort::Text,
                Fallback::Required,
                "`melee1`, `melee2`, `range1`, `range2`, `special1` or `special2`.",
            ),
            parameter("turn", Sort::Flag, Fallback::Flag(true), "Keep turning towards the enemy."),
            UPPER,
            RATE,
            parameter(
                "press",
                Sort::Flag,
                Fallback::Unset,
                "Go after an enemy who moves off during a melee attack. It does if it turns.",
            ),
        ],
        |given| {
            let attack = attack_named(&given.text("name"))?;
            let clips = given.names.rig.activity(ATTACKS[attack].activity);
            let facing = (given.flag("turn") == Some(true)).then_some(Target::Enemy);
            let blade = given.names.arsenal.checks[attack].blade;
            Ok(Arc::new(Play {
                clips,
                facing,
                aim: Some(Target::Enemy),
                blade,
                attack: Some(attack),
                presses: given.flag("press").unwrap_or(facing.is_some()),
                ..Play::bare(given)
            }))
        },
    ),
    Declaration::task(
        "flinch",
        "Plays the flinch for the part that was last hit, or `small_flinch`, if it has either.",
        &[],
        |_| Ok(Arc::new(React::Flinch)),
    ),
    Declaration::task(
        "collapse",
        "Plays the death that suits the last blow, or `diesimple`, if it has either.",
        &[],
        |_| Ok(Arc::new(React::Collapse)),
    ),
];

/// Its memo is 1 once its clip plays, and 2 once it has also set off after its enemy.
struct Play {
    clips: Choice,
    part: Part,
    rate: f32,
    endless: bool,
    facing: Option<Target>,
    aim: Option<Target>,
    blade: Option<u16>,
    attack: Option<usize>,
    presses: bool,
}

impl Play {
    const PLAIN: Self = Self {
        clips: Choice::new_const(),
        part: Part::Whole,
        rate: 1.0,
        endless: false,
        facing: None,
        aim: None,
        blade: None,
        attack: None,
        presses: false,
    };

    fn bare(given: &Given<'_>) -> Self {
        Self {
            part: if given.flag("upper") == Some(true) { Part::Upper } else { Part::Whole },
            rate: given.number("rate"),
            ..Self::PLAIN
        }
    }

    fn given(given: &Given<'_>, name: &str) -> Result<Self> {
        let clips = given.names.rig.choice(name).or_else(|error| {
            if given.flag("optional") == Some(true) { Ok(Choice::new()) } else { Err(error) }
        })?;
        Ok(Self { clips, ..Self::bare(given) })
    }

    fn track(&self, me: &mut Me<'_>) {
        if let Some(found) = self.aim.and_then(|target| target.locate(me)) {
            me.intend(AnimationIntent::Aim(Some(aim_point(me.world, me.body().character(), found, 0.7))));
        }
        if let Some(found) = self.facing.and_then(|target| target.locate(me)) {
            me.turn_to(found);
        }
        if self.presses && self.attack.is_some_and(|attack| me.species.arsenal.is_close_work(attack)) {
            Self::press(me);
        }
    }

    /// Keeps up with an enemy who is moving off, unless another task is moving the body.
    fn press(me: &mut Me<'_>) {
        let Some(enemy) = Target::Enemy.locate(me).filter(|enemy| enemy.radius > 0.0) else { return };
        let is_free = me.memo.mark == 2 || !me.is_on_a_journey();
        if is_free && me.velocity_of(enemy).length() > MOVING && me.agent().body().travel != Travel::Fixed {
            let journey = &me.species.journey;
            me.make_for(enemy, Approach { gap: 0.3, speed: journey.speed, keeps_pace: true }, journey);
            me.memo.mark = 2;
            me.wake_at(me.world.clock.after(0.1));
        }
    }
}

impl Task for Play {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let rig = &me.species.rig;
        let Some(clip) = rig.draw(&self.clips, &mut me.mind.random) else {
            return Ok(match (self.attack, self.endless) {
                (Some(_), _) => Progress::failed("it has no clip for that attack"),
                (None, true) => Progress::Running,
                (None, false) => Progress::Done,
            });
        };
        if let Some(attack) = self.attack {
            me.mind.combat.begin_attack(attack, &me.species.arsenal, &mut me.mind.cooldowns, me.world.clock);
        }
        me.memo.mark = 1;
        me.intend(AnimationIntent::Play(
            self.part,
            Playing::new(clip, self.rate * rig.clips[usize::from(clip)].rate, true)
                .moved_to(clip, self.blade),
        ));
        self.track(me);
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let playing = me.body().animator.playing(self.part);
        if !self.endless && playing.is_none_or(|playing| playing.has_ended || !playing.is_asked) {
            return Ok(Progress::Done);
        }
        self.track(me);
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        if self.attack.is_some() {
            me.mind.combat.end_attack();
        }
        if me.memo.mark == 2 {
            me.halt();
        }
        if me.memo.mark > 0 {
            me.intend(AnimationIntent::Rest(self.part));
            if self.aim.is_some() {
                me.intend(AnimationIntent::Aim(None));
            }
            if self.facing.is_some() {
                me.intend(MovementIntent::Face(Facing::Ahead));
            }
        }
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        !self.endless
    }
}

/// Plays the first that it has of the activities that suit the last blow.
enum React {
    Flinch,
    Collapse,
}

impl Task for React {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let wound = me.mind.combat.wound;
        let along = wound.direction.dot(me.body().being.forward);
        let suited = match (self, wound.group) {
            (Self::Flinch, group) => [group.flinch(), "small_flinch", "big_flinch"],
            (Self::Collapse, group) => {
                let by_group = match group {
                    HitGroup::Head => "die_headshot",
                    HitGroup::Stomach => "die_gutshot",
                    _ => "",
                };
                let falls = if along.abs() < 0.3 || !me.has_room_to_fall(along > 0.0) {
                    ""
                } else if along > 0.0 {
                    "dieforward"
                } else {
                    "diebackward"
                };
                [by_group, falls, "diesimple"]
            }
        };
        let last_resorts = if matches!(self, Self::Collapse) {
            &["die", "death", "diebackward", "dieforward"][..]
        } else {
            &["flinch"]
        };
        let mut choices = suited.iter().chain(last_resorts).map(|name| me.species.rig.activity(name));
        Play { clips: choices.find(|clips| !clips.is_empty()).unwrap_or_default(), ..Play::PLAIN }.start(me)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Play::PLAIN.update(me)
    }

    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        Play::PLAIN.stop(me, reason)
    }
}
