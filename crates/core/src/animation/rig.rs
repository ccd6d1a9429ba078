//! A kind's clips, merged from its model and its own, with every name resolved.

use std::sync::Arc;

use glam::{Quat, Vec3};
use smallvec::SmallVec;

use super::clip::Clip;
use super::data::{BonePose, ClipData};
use super::plan::RigPlan;
use crate::error::{Result, did_you_mean};
use crate::random::Random;
use crate::value::{invalid, position, within};

pub(crate) type ClipId = u16;
/// The clips that a name stands for.
pub(crate) type Choice = SmallVec<[ClipId; 4]>;

/// The length of a clip whose file does not give one: this, or a little past its last event.
const ASSUMED_SECONDS: f32 = 1.0;
/// The model's events that play the sound that goes with them, and on which channel.
const SOUND_EVENTS: [(&str, &str); 4] =
    [("1004", "body"), ("1008", "voice"), ("5004", "body"), ("AE_CL_PLAYSOUND", "body")];

#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub time: f32,
    pub name: Arc<str>,
    pub options: Arc<str>,
    /// For a sound that the model itself names.
    pub channel: Option<&'static str>,
    /// The kind's author wrote its name, so that must mean something.
    pub is_authored: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RigClip {
    pub name: Arc<str>,
    pub activity: Option<Arc<str>>,
    pub weight: f32,
    pub seconds: f32,
    pub rate: f32,
    pub looping: bool,
    /// In order of time.
    pub cues: Vec<Cue>,
    pub motion: Vec<Vec3>,
    /// By attachment. Both these and `motion` are evenly spaced in time.
    points: Vec<Vec<Vec3>>,
}

fn sample(track: &[Vec3], phase: f32) -> Option<Vec3> {
    let last = track.len().checked_sub(1)?;
    let at = phase.clamp(0.0, 1.0) * last as f32;
    let index = (at as usize).min(last);
    Some(track[index].lerp(track[(index + 1).min(last)], at - index as f32))
}

impl RigClip {
    pub fn travelled(&self, time: f32) -> Vec3 {
        sample(&self.motion, time / self.seconds).unwrap_or_default()
    }

    /// Metres per second, when it is played at its own rate.
    pub fn ground_speed(&self) -> f32 {
        self.travelled(self.seconds).length() / self.seconds * self.rate
    }

    /// An attachment's place in the model's space.
    pub fn point(&self, attachment: usize, time: f32) -> Option<Vec3> {
        sample(self.points.get(attachment)?, time / self.seconds)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rig {
    pub clips: Vec<RigClip>,
    pub attachments: Vec<Arc<str>>,
    pub body_groups: Vec<(Arc<str>, u32)>,
    /// What plays when no task has asked for anything.
    pub idle: Choice,
    pub walk: Choice,
    pub run: Choice,
    pub turns: [Choice; 2],
    /// Its clips are not all that the game will have.
    pub is_placeholder: bool,
}

impl Rig {
    pub fn new(plan: &RigPlan) -> Result<Self> {
        let mut rig = Self::default();
        let model = plan.model.as_ref().map(|model| &*model.0);
        let mut anchors: Vec<(usize, Vec3)> = Vec::new();
        let own = model
            .iter()
            .flat_map(|model| &model.attachments)
            .map(|point| Ok((point.name.as_str(), point.bone, point.offset)));
        let added = plan.attachments.iter().map(|(name, bone, offset)| {
            let bones = model.map_or(&[][..], |model| &model.bones);
            let found = bones.iter().position(|known| known.eq_ignore_ascii_case(bone));
            Ok((
                name.as_str(),
                found.ok_or_else(|| did_you_mean("bone", bone, bones.iter().map(String::as_str)))?,
                *offset,
            ))
        });
        for (name, bone, offset) in own.chain(added).collect::<Result<Vec<_>>>()? {
            let index = rig.attachment_or_new(name);
            anchors.resize(rig.attachments.len(), (0, Vec3::ZERO));
            anchors[index] = (bone, position("an attachment's offset", offset)?);
        }
        rig.clips =
            model.iter().flat_map(|model| &model.clips).map(|clip| from_model(clip, &anchors)).collect();
        for (old, new) in &plan.event_names {
            rig.rename_events(old, new)?;
        }
        for clip in &plan.clips {
            rig.merge(clip)?;
        }
        rig.check_size()?;
        // Without these it would stay in its attack for ever, even as a corpse.
        let lacks = |activities: &[&str]| activities.iter().all(|activity| rig.activity(activity).is_empty());
        let (is_still, is_deathless) = (lacks(&["walk", "run", "fly", "swim"]), !rig.has_death());
        for (name, is_needed) in [
            ("idle", lacks(&["idle", "hover"])),
            ("walk", is_still),
            ("run", is_still),
            ("diesimple", is_deathless),
        ] {
            let is_free = is_needed && rig.clips.iter().all(|clip| *clip.name != *name);
            if is_free && let Some(clip) = plan.fallbacks.iter().find(|clip| clip.name == name) {
                rig.merge(clip)?;
            }
        }
        rig.check_size()?;
        for (name, count) in model.iter().flat_map(|model| &model.body_groups).chain(&plan.body_groups) {
            rig.body_groups.retain(|known| *known.0 != **name);
            rig.body_groups.push((name.as_str().into(), *count));
        }
        let first_of = |activities: &[&str]| {
            let mut choices = activities.iter().map(|activity| rig.activity(activity));
            choices.find(|clips| !clips.is_empty()).unwrap_or_default()
        };
        let idle = first_of(&["idle", "hover"]);
        let walk = first_of(&["walk", "run", "fly", "swim"]);
        let run = first_of(&["run", "walk", "fly", "swim"]);
        let turns = ["turn_left", "turn_right"].map(|name| rig.activity(name));
        Ok(Self {
            idle,
            walk,
            run,
            turns,
            is_placeholder: plan.is_placeholder && plan.extras.is_empty(),
            ..rig
        })
    }

    /// Clips and their cues are counted in 16 bits.
    fn check_size(&self) -> Result<()> {
        if self.clips.len() >= usize::from(ClipId::MAX) {
            return Err(invalid("a kind may have 65,534 clips"));
        }
        match self.clips.iter().find(|clip| clip.cues.len() >= usize::from(u16::MAX)) {
            Some(clip) => Err(invalid(format!("the clip `{}` has more than 65,534 events", clip.name))),
            None => Ok(()),
        }
    }

    fn attachment_or_new(&mut self, name: &str) -> usize {
        self.attachment(name).unwrap_or_else(|_| {
            self.attachments.push(name.into());
            self.attachments.len() - 1
        })
    }

    fn rename_events(&mut self, old: &str, new: &str) -> Result<()> {
        let cues = || self.clips.iter().flat_map(|clip| &clip.cues);
        if cues().all(|cue| *cue.name != *old) {
            return Err(did_you_mean("event in the model called", old, cues().map(|cue| &*cue.name)));
        }
        let named = self
            .clips
            .iter_mut()
            .flat_map(|clip| &mut clip.cues)
            .filter(|cue| *cue.name == *old && !cue.is_authored);
        for cue in named {
            (cue.name, cue.channel, cue.is_authored) = (new.into(), None, true);
        }
        Ok(())
    }

    fn merge(&mut self, given: &Clip) -> Result<()> {
        let what = |field: &str| format!("the {field} of the clip `{}`", given.name);
        let known = self.clips.iter().position(|clip| clip.name.eq_ignore_ascii_case(&given.name));
        let index = match (known, given.seconds) {
            (Some(index), _) => index,
            (None, Some(_)) => {
                let activity: Arc<str> =
                    given.activity.clone().unwrap_or_else(|| given.name.to_lowercase()).into();
                let looping = ["idle", "walk", "run", "fly", "swim", "hover"].contains(&&*activity);
                self.clips.push(RigClip {
                    name: given.name.as_str().into(),
                    activity: Some(activity),
                    weight: 1.0,
                    seconds: 1.0,
                    rate: 1.0,
                    looping,
                    cues: Vec::new(),
                    motion: Vec::new(),
                    points: Vec::new(),
                });
                self.clips.len() - 1
            }
            (None, None) => {
                return Err(did_you_mean("clip", &given.name, self.clips.iter().map(|clip| &*clip.name)));
            }
        };
        let tracks: Vec<usize> = given.points.iter().map(|(name, _)| self.attachment_or_new(name)).collect();
        let clip = &mut self.clips[index];
        let seconds = within(&what("length"), given.seconds.unwrap_or(clip.seconds), 0.01, 3600.0)?;
        for cue in clip.cues.iter_mut() {
            cue.time = cue.time.min(seconds);
        }
        clip.seconds = seconds;
        clip.weight = within(&what("weight"), given.weight.unwrap_or(clip.weight), 0.0, 1e6)?;
        clip.rate = within(&what("rate"), given.rate.unwrap_or(clip.rate), 0.01, 100.0)?;
        clip.looping = given.looping.unwrap_or(clip.looping);
        clip.activity = given.activity.as_deref().map(Arc::from).or(clip.activity.take());
        if let Some(speed) = given.speed {
            clip.motion = vec![
                Vec3::ZERO,
                Vec3::X * within(&what("speed in metres a second"), speed, -1000.0, 1000.0)? * seconds,
            ];
        }
        for (time, name) in &given.events {
            let time = within(&what(&format!("time of `{name}`")), *time, 0.0, seconds)?;
            clip.cues.push(Cue {
                time,
                name: name.as_str().into(),
                options: "".into(),
                channel: None,
                is_authored: true,
            });
        }
        clip.cues.sort_by(|a, b| a.time.total_cmp(&b.time));
        for (track, (_, places)) in tracks.into_iter().zip(&given.points) {
            clip.points.resize(clip.points.len().max(track + 1), Vec::new());
            clip.points[track] =
                places.iter().map(|&place| position(&what("point"), place)).collect::<Result<_>>()?;
        }
        Ok(())
    }

    /// The clips of an activity. There may be none.
    pub fn activity(&self, activity: &str) -> Choice {
        (0..)
            .zip(&self.clips)
            .filter(|(_, clip)| clip.activity.as_deref() == Some(activity))
            .map(|(id, _)| id)
            .collect()
    }

    /// The clips of an activity, or else the one clip of that name.
    pub fn choice(&self, name: &str) -> Result<Choice> {
        let choice = self.activity_named(name);
        if !choice.is_empty() {
            return Ok(choice);
        }
        self.clip_named(name).ok_or_else(|| {
            let known =
                self.clips.iter().flat_map(|clip| [Some(&*clip.name), clip.activity.as_deref()]).flatten();
            did_you_mean("clip or activity", name, known)
        })
    }

    /// As the engines have it: the clip of a name, or else the clips of that activity. There may be none.
    pub fn scene_choice(&self, name: &str) -> Choice {
        self.clip_named(name).unwrap_or_else(|| self.activity_named(name))
    }

    /// In any case, and with or without `ACT_`.
    fn activity_named(&self, name: &str) -> Choice {
        self.activity(name.to_lowercase().trim_start_matches("act_"))
    }

    fn clip_named(&self, name: &str) -> Option<Choice> {
        let index = self.clips.iter().position(|clip| clip.name.eq_ignore_ascii_case(name))?;
        Some(smallvec::smallvec![index as ClipId])
    }

    /// One clip, in proportion to weight.
    pub fn draw(&self, choice: &[ClipId], random: &mut Random) -> Option<ClipId> {
        if choice.len() < 2 {
            return choice.first().copied();
        }
        let weights: SmallVec<[f32; 16]> =
            choice.iter().map(|&clip| self.clips[usize::from(clip)].weight).collect();
        Some(choice[random.weighted(&weights).unwrap_or(0)])
    }

    /// Whether `collapse` would find a clip.
    pub fn has_death(&self) -> bool {
        ["diesimple", "die", "death", "diebackward", "dieforward"]
            .iter()
            .any(|name| !self.activity(name).is_empty())
    }

    /// The speed of an activity's heaviest clip, if that moves.
    pub fn speed_of(&self, choice: &[ClipId]) -> Option<f32> {
        let clips = choice.iter().rev().map(|&clip| &self.clips[usize::from(clip)]);
        clips
            .max_by(|a, b| a.weight.total_cmp(&b.weight))
            .map(RigClip::ground_speed)
            .filter(|&speed| speed > 0.05)
    }

    pub fn attachment(&self, name: &str) -> Result<usize> {
        let found = self.attachments.iter().position(|known| **known == *name);
        found.ok_or_else(|| did_you_mean("attachment", name, self.attachments.iter().map(|known| &**known)))
    }

    /// A group's index, once `choice` is known to be one of its own.
    pub fn body_group(&self, name: &str, choice: u32) -> Result<usize> {
        let found = self.body_groups.iter().position(|known| *known.0 == *name);
        let index = found.ok_or_else(|| {
            did_you_mean("body group", name, self.body_groups.iter().map(|known| &*known.0))
        })?;
        let count = self.body_groups[index].1.min(256);
        if choice < count {
            Ok(index)
        } else {
            Err(invalid(format!(
                "the body group `{name}` has {count} choices, counted from 0, so {choice} is none of them"
            )))
        }
    }
}

fn from_model(clip: &ClipData, anchors: &[(usize, Vec3)]) -> RigClip {
    let assumed = clip.events.last().map_or(ASSUMED_SECONDS, |last| ASSUMED_SECONDS.max(last.time + 0.3));
    let seconds = clip.seconds.unwrap_or(assumed).max(0.01);
    let place =
        |pose: &BonePose, offset: Vec3| Vec3::from(pose.position) + Quat::from_array(pose.rotation) * offset;
    let track = |&(bone, offset): &(usize, Vec3)| {
        clip.frames.iter().filter_map(|frame| Some(place(frame.get(bone)?, offset))).collect()
    };
    let cues = clip.events.iter().map(|event| Cue {
        time: event.time.clamp(0.0, seconds),
        name: event.name.as_str().into(),
        options: event.options.as_str().into(),
        channel: SOUND_EVENTS
            .iter()
            .find(|known| known.0 == event.name && !event.options.is_empty())
            .map(|known| known.1),
        is_authored: false,
    });
    RigClip {
        name: clip.name.as_str().into(),
        activity: clip.activity.as_deref().map(Arc::from),
        weight: clip.weight.max(0.0),
        seconds,
        rate: 1.0,
        looping: clip.looping,
        cues: cues.collect(),
        motion: clip.motion.iter().map(|&step| step.into()).collect(),
        points: anchors.iter().map(track).collect(),
    }
}
