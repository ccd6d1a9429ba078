//! Those who are in view, packed as numbers. A frame stands alone, so any can be left out.

use std::collections::BTreeMap;

use denizen_core::Mirror;
use serde_json::{Value, json};

use crate::protocol::{View, push_floats};

/// Those this many metres outside the view are sent too, so that none pops in as the camera turns.
const MARGIN: f32 = 4.0;

/// Each text's number in this frame. 0 stands for none.
#[derive(Default)]
struct Words<'a> {
    numbers: BTreeMap<&'a str, u32>,
    texts: Vec<&'a str>,
}

impl<'a> Words<'a> {
    fn number(&mut self, text: Option<&'a str>) -> f32 {
        let Self { numbers, texts } = self;
        let known = |text| {
            *numbers.entry(text).or_insert_with(|| {
                texts.push(text);
                texts.len() as u32
            })
        };
        text.map_or(0, known) as f32
    }
}

/// Each figure is its id in eight bytes, and then sixteen floats.
pub fn pack(mirror: &Mirror, view: &View, effects: Vec<Value>) -> (Value, Vec<u8>) {
    let (mut words, mut bytes) = (Words::default(), Vec::new());
    for figure in mirror.figures().filter(|figure| view.holds(figure.position, MARGIN + figure.height)) {
        let clips = [figure.clip, figure.upper];
        bytes.extend((figure.id.to_number() as f64).to_le_bytes());
        push_floats(&mut bytes, figure.position);
        push_floats(&mut bytes, [figure.yaw, figure.health / figure.full_health.max(1e-6)]);
        push_floats(&mut bytes, [figure.radius, figure.height, figure.scale]);
        push_floats(&mut bytes, clips.map(|clip| clip.map_or(0.0, |clip| clip.phase)));
        let texts = [figure.kind, Some(figure.faction), figure.name, figure.state];
        let texts = texts.into_iter().chain(clips.map(|clip| clip.map(|clip| clip.clip)));
        push_floats(&mut bytes, texts.map(|text| words.number(text)));
    }
    let missiles = mirror.missiles().iter().filter(|missile| view.holds(missile.position, MARGIN));
    let missiles: Vec<_> = missiles.map(|missile| [missile.position, missile.velocity]).collect();
    (json!({ "words": words.texts, "missiles": missiles, "effects": effects }), bytes)
}
