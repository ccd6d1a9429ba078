//! The game's own models, on the stand-ins for classes that have no kind.

#![expect(missing_docs, reason = "only sibling crates see these")]

use crate::animation::{Clip, ClipData, ClipEventData, Model, ModelData};
use crate::brain::{Condition, Origin};
use crate::combat::ATTACKS;
use crate::error::Problem;
use crate::kind::{Attack, Kind};

/// A studio model's events below this number are its creature's own, such as the moment of a blow.
const FIRST_SHARED_EVENT: u32 = 1000;

/// Finds models, which takes files.
pub trait ModelFinder: std::fmt::Debug + Send + Sync {
    /// The model of a name such as `models/barney.mdl` or `barney`. The class is for messages.
    fn find_model(&self, class: &str, model: &str, problems: &mut Vec<Problem>) -> Option<FoundModel>;
}

pub struct FoundModel {
    pub model: ModelData,
    /// It takes no clips from files that were not read.
    pub is_whole: bool,
}

impl FoundModel {
    pub(crate) fn file(&self) -> String {
        self.model.file.clone()
    }

    /// The stand-in keeps its attacks, and whichever of its clips the model has no match for.
    pub(crate) fn apply_to(mut self, mut kind: Kind, stock: &[Kind]) -> Kind {
        let base_of = |kind: &Kind| stock.iter().find(|base| Some(&base.name) == kind.base.as_ref());
        let own = kind.clone();
        let mut bases = std::iter::successors(Some(&own), |&base| base_of(base));
        let usual = bases.find(|base| !base.definitions.rig.clips.is_empty());
        let usual = usual.map_or(&[][..], |base| &base.definitions.rig.clips);
        for clip in usual.iter() {
            self.provide(clip);
        }
        // Nothing says what the model's other attacks do.
        for attack in ATTACKS.iter().filter(|attack| usual.iter().all(|clip| clip.name != attack.activity)) {
            if self.model.clips.iter().any(|clip| clip.activity.as_deref() == Some(attack.activity)) {
                kind = kind.attack(attack.name, Attack::new().needs(Condition::any([])));
            }
        }
        kind.definitions.rig.clips.clear();
        kind.definitions.rig.is_placeholder = !self.is_whole;
        Kind { origin: Origin(None), ..kind.model(Model::from_data(self.model)) }
    }

    /// Sees that the model has a clip for a stock clip's activity, with that one's events.
    fn provide(&mut self, usual: &Clip) {
        let serves = |clip: &ClipData| clip.activity.as_ref() == Some(&usual.name);
        if !self.model.clips.iter().any(serves) {
            self.model.clips.push(ClipData {
                name: usual.name.clone(),
                activity: Some(usual.name.clone()),
                weight: 1.0,
                seconds: usual.seconds,
                looping: ["idle", "walk", "run"].contains(&&*usual.name),
                ..ClipData::default()
            });
        }
        for clip in self.model.clips.iter_mut().filter(|clip| serves(clip)) {
            let is_own = |event: &&ClipEventData| {
                event.name.parse().is_ok_and(|number: u32| number < FIRST_SHARED_EVENT)
            };
            let moment = clip.events.iter().find(is_own).map(|event| event.time);
            let stretch = clip.seconds.zip(usual.seconds).map_or(1.0, |(own, usual)| own / usual);
            let first = usual.events.first().map_or(0.0, |event| event.0);
            let last = clip.seconds.unwrap_or(f32::MAX);
            clip.events.extend(usual.events.iter().map(|(time, name)| ClipEventData {
                time: moment.map_or(time * stretch, |moment| (moment + time - first).min(last)),
                name: name.clone(),
                options: String::new(),
            }));
            clip.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
    }
}
