//! What a host needs to draw an NPC.

use denizen_nav::math::{flat, yaw_of};

use crate::animation::Playing;
use crate::brain::Npc;
use crate::event::Link;
use crate::value::Id;

/// One clip, as it should be shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipPose<'a> {
    /// Its name.
    pub clip: &'a str,
    /// How far through it is, from 0 to 1.
    pub phase: f32,
    /// How fast it is playing.
    pub rate: f32,
    /// How much of it shows, from 0 to 1.
    pub weight: f32,
    /// A scene asks for it and the kind has no such clip, so its length is a guess.
    pub is_stand_in: bool,
}

/// How to draw an NPC in this frame, between its last two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Which NPC.
    pub id: Id,
    /// The number that the host gave it.
    pub key: u64,
    /// Of its feet.
    pub position: [f32; 3],
    /// Degrees anticlockwise from +X, seen from above.
    pub yaw: f32,
    /// How large to draw it: its stat `scale`.
    pub scale: f32,
    /// In metres per second.
    pub velocity: [f32; 3],
    /// The same, as forwards, up and right, for blending a strafe.
    pub local_velocity: [f32; 3],
    /// The link that it is crossing.
    pub link: Option<Link>,
    /// What its whole body plays.
    pub clip: Option<ClipPose<'a>>,
    /// The clip that is giving way to that. Their weights add up to 1.
    pub fading: Option<ClipPose<'a>>,
    /// What its upper body plays over those.
    pub upper: Option<ClipPose<'a>>,
    /// The point that it aims at.
    pub aim: Option<[f32; 3]>,
    /// Each body group's choice, in the order of its model's and then its kind's.
    pub body_groups: &'a [u8],
}

impl<'a> Pose<'a> {
    /// `share` is how far the frame is from the last tick but one to the last.
    pub(crate) fn of(npc: Npc<'a>, share: f32, tick_seconds: f32) -> Self {
        let (animator, clips) = (npc.outside.animator, &npc.species.rig.clips);
        let shown = |playing: &Playing, weight: f32, lag: f32| {
            let clip = &clips[usize::from(playing.clip)];
            let time =
                playing.time - if playing.has_ended && !clip.looping { 0.0 } else { lag * playing.rate };
            let phase = time / clip.seconds;
            // A remainder is slow to find, and seldom needed.
            let phase = if clip.looping && !(0.0..1.0).contains(&phase) {
                phase.rem_euclid(1.0)
            } else {
                phase.max(0.0)
            };
            ClipPose { clip: &clip.name, phase, rate: playing.rate, weight, is_stand_in: false }
        };
        let (lag, left) = ((1.0 - share) * tick_seconds, animator.fading.map_or(0.0, |(_, left)| left));
        let stand_in = animator.stand_in.as_ref().map(|clip| ClipPose {
            clip: &clip.name,
            phase: clip.phase,
            rate: 1.0,
            weight: 1.0 - left,
            is_stand_in: true,
        });
        let (velocity, forward) = (npc.agent.velocity(), npc.being.forward);
        Self {
            id: npc.id(),
            key: npc.key(),
            position: npc.agent.previous().lerp(npc.agent.position(), share).into(),
            yaw: yaw_of(npc.being.faced.lerp(forward, share)),
            scale: npc.being.factor("scale"),
            velocity: velocity.into(),
            local_velocity: [flat(velocity).dot(forward), velocity.y, flat(velocity).dot(forward.perp())],
            link: npc.link().map(|(link, _)| link),
            clip: stand_in.or_else(|| animator.whole.as_ref().map(|playing| shown(playing, 1.0 - left, lag))),
            fading: animator.fading.as_ref().map(|(playing, left)| shown(playing, *left, 0.0)),
            upper: animator.upper.as_ref().map(|playing| shown(playing, animator.upper_weight, lag)),
            aim: animator.aim.map(Into::into),
            body_groups: &animator.body_groups,
        }
    }
}
