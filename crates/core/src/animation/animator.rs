//! What one NPC is playing, and one tick of that.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rig::{ClipId, Rig, RigClip};
use crate::random::Random;
use crate::value::Id;

/// Seconds over which one clip gives way to the next.
const CROSS_FADE: f32 = 0.2;
/// Slower than this, in metres per second, a body is standing.
const STANDING: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    Whole,
    Upper,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Playing {
    pub clip: ClipId,
    /// The next cue to fire in this pass.
    pub(super) next_cue: u16,
    pub time: f32,
    /// The seconds of the last tick that were left when it ended, or that it inherits from the clip before.
    /// Without them, a run of attacks would lose part of a tick at each, and so depend on the tick rate.
    pub(super) spare: f32,
    pub rate: f32,
    /// It has reached its end at least once.
    pub has_ended: bool,
    /// A task asked for it, so it is not replaced as the body starts and stops.
    pub is_asked: bool,
    /// The weapon whose blade it swings.
    pub blade: Option<u16>,
    /// Its root motion does not move the body.
    pub is_rooted: bool,
}

/// A clip that a scene asks for and the kind lacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StandIn {
    pub name: std::sync::Arc<str>,
    pub phase: f32,
}

impl Playing {
    pub fn new(clip: ClipId, rate: f32, is_asked: bool) -> Self {
        Self {
            clip,
            next_cue: 0,
            time: 0.0,
            spare: 0.0,
            rate,
            has_ended: false,
            is_asked,
            blade: None,
            is_rooted: false,
        }
    }

    /// The scene moves the body itself. At a rate of 0 it holds its first frame, and fires nothing.
    pub fn for_scene(clip: ClipId, rate: f32) -> Self {
        Self {
            next_cue: if rate == 0.0 { u16::MAX } else { 0 },
            is_rooted: true,
            ..Self::new(clip, rate, true)
        }
    }

    pub fn moved_to(self, clip: ClipId, blade: Option<u16>) -> Self {
        Self { clip, blade, ..self }
    }

    /// For a clip whose length or cues have been edited.
    pub fn refitted(self, clip: &RigClip) -> Self {
        let time = self.time.min(clip.seconds);
        Self { time, next_cue: clip.cues.partition_point(|cue| cue.time <= time) as u16, ..self }
    }

    /// Plays on. Each cue fires once in each pass, in order, however long the step is.
    fn advance(&mut self, rig: &Rig, seconds: f32, tell: &mut impl FnMut(Beat)) {
        let clip = &rig.clips[usize::from(self.clip)];
        let mut left = (seconds + std::mem::take(&mut self.spare)) * self.rate;
        // A scene begins each pass itself.
        let loops = clip.looping && !self.is_rooted;
        while loops || !self.has_ended {
            let (from, to) = (self.time, (self.time + left).min(clip.seconds));
            // A sum of ticks can fall a hair short of the time that it stands for.
            let ends = to >= clip.seconds - 1e-5;
            while clip.cues.get(usize::from(self.next_cue)).is_some_and(|cue| ends || cue.time <= to + 1e-5) {
                tell(Beat::Cue(self.clip, self.next_cue));
                self.next_cue += 1;
            }
            if self.is_asked {
                tell(Beat::Played(*self, from, to));
            }
            self.time = to;
            left -= to - from;
            if !ends {
                return;
            }
            if !std::mem::replace(&mut self.has_ended, true) && self.is_asked {
                tell(Beat::Ended);
            }
            if loops {
                self.time = 0.0;
                self.next_cue = 0;
            } else {
                self.time = clip.seconds;
            }
            // No more than a tick, or a run of very short clips would save up time without end.
            self.spare = if loops || left <= 0.0 { 0.0 } else { (left / self.rate).min(seconds) };
            if left <= 1e-5 {
                return;
            }
        }
    }
}

/// Something that playing brought about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Beat {
    Cue(ClipId, u16),
    /// A stretch of an asked-for clip, for its root motion and its blade.
    Played(Playing, f32, f32),
    Ended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Gait {
    #[default]
    Undecided,
    Idle,
    Walk,
    Run,
    Turn(bool),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Animator {
    pub whole: Option<Playing>,
    pub stand_in: Option<Box<StandIn>>,
    pub(super) gait: Gait,
    /// The clip that is giving way, and how much of it is left, from 1 to 0.
    pub fading: Option<(Playing, f32)>,
    pub upper: Option<Playing>,
    /// How much the upper layer shows, from 0 to 1.
    pub upper_weight: f32,
    /// Its own stream, so that an idle clip never changes what the brain draws.
    pub random: Random,
    pub aim: Option<Vec3>,
    pub body_groups: SmallVec<[u8; 8]>,
    /// Whom the present swing has touched, and on which tick it last drew blood from each.
    pub touched: thin_vec::ThinVec<(Id, u64)>,
}

/// How the body moved in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub speed: f32,
    /// Halfway between its walk and its run.
    pub running_from: f32,
    /// Its facing before and after.
    pub faced: [Vec2; 2],
}

impl Animator {
    pub fn new(random: Random, body_groups: SmallVec<[u8; 8]>) -> Self {
        Self { random, body_groups, ..Self::default() }
    }

    pub fn playing(&self, part: Part) -> Option<&Playing> {
        if part == Part::Whole { self.whole.as_ref() } else { self.upper.as_ref() }
    }

    pub fn play(&mut self, part: Part, playing: Playing) {
        self.touched.clear();
        let playing = Playing {
            spare: self.playing(part).filter(|old| old.has_ended).map_or(0.0, |old| old.spare),
            ..playing
        };
        match part {
            Part::Whole => self.fade_to(Some(playing), Gait::Undecided),
            Part::Upper => self.upper = Some(playing),
        }
    }

    /// With no time carried over, so that all who start on one tick are in step.
    pub fn play_from_start(&mut self, playing: Playing) {
        self.touched.clear();
        self.fade_to(Some(playing), Gait::Undecided);
    }

    /// Hands a part back. Its clip fades out, and fires no more cues.
    pub fn rest(&mut self, part: Part) {
        let playing = if part == Part::Whole { &mut self.whole } else { &mut self.upper };
        if let Some(playing) = playing {
            playing.is_asked = false;
        }
    }

    fn fade_to(&mut self, next: Option<Playing>, gait: Gait) {
        // One that never got to play, or has barely faded in, must not push out what is really on show.
        let is_on_show = |old: &Playing| old.time > 0.0 && self.fading.is_none_or(|(_, left)| left < 0.5);
        self.fading = self.whole.filter(is_on_show).map(|old| (old, 1.0)).or(self.fading);
        self.whole = next;
        self.gait = gait;
    }

    /// `stride` is `None` for the dead, who stay as they fell.
    #[inline]
    pub fn advance(
        &mut self,
        rig: &Rig,
        stride: Option<Stride>,
        seconds: f32,
        mut tell: impl FnMut(Part, Beat),
    ) {
        if let Some(stride) = stride.filter(|_| self.whole.is_none_or(|playing| !playing.is_asked)) {
            self.match_gait(rig, stride);
        }
        if let Some(playing) = self.whole.as_mut().filter(|playing| playing.is_asked || stride.is_some()) {
            playing.advance(rig, seconds, &mut |beat| tell(Part::Whole, beat));
        }
        let change = seconds / CROSS_FADE;
        self.fading =
            self.fading.map(|(playing, left)| (playing, left - change)).filter(|&(_, left)| left > 0.0);
        if let Some(playing) = &mut self.upper {
            self.upper_weight =
                (self.upper_weight + if playing.is_asked { change } else { -change }).clamp(0.0, 1.0);
            if playing.is_asked {
                playing.advance(rig, seconds, &mut |beat| tell(Part::Upper, beat));
            } else if self.upper_weight == 0.0 {
                self.upper = None;
            }
        }
    }

    fn match_gait(&mut self, rig: &Rig, stride: Stride) {
        // Each gait holds on a little past its limit, so that a body at the limit does not flicker.
        let is_moving = matches!(self.gait, Gait::Walk | Gait::Run);
        let turned = stride.faced[1].perp_dot(stride.faced[0]);
        let (gait, choice) = if stride.speed > STANDING * if is_moving { 0.5 } else { 1.0 } {
            let runs = stride.speed > stride.running_from * if self.gait == Gait::Run { 0.9 } else { 1.0 };
            if runs { (Gait::Run, &rig.run) } else { (Gait::Walk, &rig.walk) }
        } else {
            let turn = &rig.turns[usize::from(turned < 0.0)];
            if turned.abs() > 1e-3 && !turn.is_empty() {
                (Gait::Turn(turned < 0.0), turn)
            } else {
                (Gait::Idle, &rig.idle)
            }
        };
        let is_spent = self.whole.is_some_and(|playing| playing.has_ended || playing.is_rooted);
        if gait != self.gait || is_spent {
            let next = rig.draw(if choice.is_empty() { &rig.idle } else { choice }, &mut self.random);
            match (&mut self.whole, next) {
                (Some(playing), Some(next))
                    if playing.clip == next && !playing.is_rooted && rig.clips[usize::from(next)].looping =>
                {
                    playing.has_ended = false;
                    self.gait = gait;
                }
                (old, next) => {
                    let mut next = next.map(|clip| Playing::new(clip, 1.0, false));
                    // Feet keep their place in the stride from a walk to a run.
                    if let (Some(old), Some(next)) = (old, &mut next)
                        && is_moving
                        && matches!(gait, Gait::Walk | Gait::Run)
                        && !is_spent
                    {
                        let clip = &rig.clips[usize::from(next.clip)];
                        next.time = old.time / rig.clips[usize::from(old.clip)].seconds * clip.seconds;
                        next.next_cue = clip.cues.partition_point(|cue| cue.time <= next.time) as u16;
                    }
                    self.fade_to(next, gait);
                }
            }
        }
        if let Some(playing) = &mut self.whole {
            let clip = &rig.clips[usize::from(playing.clip)];
            let natural = if matches!(gait, Gait::Walk | Gait::Run) { clip.ground_speed() } else { 0.0 };
            playing.rate =
                clip.rate * if natural > 0.05 { (stride.speed / natural).clamp(0.25, 3.0) } else { 1.0 };
        }
    }
}
