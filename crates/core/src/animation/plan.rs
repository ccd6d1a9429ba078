//! What a kind and its ancestors say of its animation, before any name is resolved.

use super::clip::{Clip, Model};

/// What a kind says about its animation, oldest first.
#[derive(Clone, Default)]
pub(crate) struct RigPlan {
    pub model: Option<Model>,
    pub clips: Vec<Clip>,
    /// Its clips stand in until a kind that extends it brings its own.
    pub is_placeholder: bool,
    /// Clips that were added beside stand-ins, and that outlast them.
    pub(super) extras: Vec<Clip>,
    /// Stand-ins that have been displaced. Each is used if nothing else does its work.
    pub(super) fallbacks: Vec<Clip>,
    /// Each a model's name for an event, and the kind's.
    pub event_names: Vec<(String, String)>,
    /// Each a point's name, its bone, and its offset in that bone's space.
    pub attachments: Vec<(String, String, [f32; 3])>,
    pub body_groups: Vec<(String, u32)>,
}

impl RigPlan {
    pub fn add(&mut self, later: &Self) {
        let new_clips = || later.clips.iter().filter(|clip| clip.seconds.is_some());
        let brings_clips = new_clips().any(|clip| !self.is_extra(clip));
        // Another model has other clips, bones and event numbers.
        if later.model.is_some() || (self.is_placeholder && brings_clips) {
            let keeps_basics = later.model.is_none() && !later.is_placeholder && self.model.is_none();
            *self = Self {
                fallbacks: if keeps_basics { std::mem::take(&mut self.clips) } else { Vec::new() },
                body_groups: std::mem::take(&mut self.body_groups),
                model: later.model.clone(),
                clips: if later.model.is_some() { Vec::new() } else { std::mem::take(&mut self.extras) },
                ..Self::default()
            };
        } else if self.is_placeholder {
            self.extras.extend(new_clips().cloned());
        }
        self.is_placeholder |= later.is_placeholder;
        self.clips.extend_from_slice(&later.clips);
        self.event_names.extend_from_slice(&later.event_names);
        self.attachments.extend_from_slice(&later.attachments);
        self.body_groups.extend_from_slice(&later.body_groups);
    }

    /// One such as `sit`, which could do the work of no stand-in. A shooter that is given it must still shoot.
    fn is_extra(&self, clip: &Clip) -> bool {
        let name = clip.name.to_lowercase();
        clip.activity.is_none()
            && clip.events.is_empty()
            && !name.contains("attack")
            && !["fly", "swim", "hover"].contains(&&*name)
            && self.clips.iter().all(|known| known.name != name && known.activity.as_ref() != Some(&name))
    }

    pub fn is_blank(&self) -> bool {
        let Self { model, clips, is_placeholder, extras, fallbacks, event_names, attachments, body_groups } =
            self;
        model.is_none()
            && clips.is_empty()
            && !is_placeholder
            && extras.is_empty()
            && fallbacks.is_empty()
            && event_names.is_empty()
            && attachments.is_empty()
            && body_groups.is_empty()
    }
}
