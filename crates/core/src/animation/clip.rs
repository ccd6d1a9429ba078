//! Models and clips, as a kind's author gives them.

use std::sync::Arc;

use super::data::ModelData;

/// The clips, bones and attachments of a model file. Clones share them.
#[derive(Clone, Debug)]
pub struct Model(pub(crate) Arc<ModelData>);

impl Model {
    pub(crate) fn from_data(data: ModelData) -> Self {
        Self(Arc::new(data))
    }

    /// The names of its clips.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.0.clips.iter().map(|clip| clip.name.as_str())
    }
}

/// A clip of a kind's own, or changes to the one of this name that it has from its model or its base.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) seconds: Option<f32>,
    pub(crate) activity: Option<String>,
    pub(crate) weight: Option<f32>,
    pub(crate) looping: Option<bool>,
    pub(crate) speed: Option<f32>,
    pub(crate) rate: Option<f32>,
    pub(crate) events: Vec<(f32, String)>,
    pub(crate) points: Vec<(String, Vec<[f32; 3]>)>,
}

impl Clip {
    /// A new clip. It serves the activity of its own name, unless it is given another.
    pub fn new(name: &str, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..Self::named(name) }
    }

    /// One that the kind already has.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// What it is played for, such as `idle`, `run` or `melee_attack1`.
    #[must_use]
    pub fn activity(self, activity: &str) -> Self {
        Self { activity: Some(activity.to_lowercase()), ..self }
    }

    /// Its chance among the clips of its activity: 1 by default.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Whether it starts again when it ends. A new `idle`, `walk` or `run` does by default.
    #[must_use]
    pub fn looping(self, looping: bool) -> Self {
        Self { looping: Some(looping), ..self }
    }

    /// Root motion: the metres per second at which it carries the body forwards.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// How fast it plays: 1 by default.
    #[must_use]
    pub fn rate(self, rate: f32) -> Self {
        Self { rate: Some(rate), ..self }
    }

    /// Adds an event, some seconds in. It sets off the kind's handler, weapon or sound of that name.
    #[must_use]
    pub fn event(mut self, time: f32, name: &str) -> Self {
        self.events.push((time, name.to_owned()));
        self
    }

    /// Moves an attachment point through places, evenly spaced in time. Each is forwards, up and right from the feet.
    #[must_use]
    pub fn point(mut self, attachment: &str, places: &[[f32; 3]]) -> Self {
        self.points.push((attachment.to_owned(), places.to_vec()));
        self
    }
}
