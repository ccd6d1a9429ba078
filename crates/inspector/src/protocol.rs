//! What the page and the server say to each other. `page/src/protocol.ts` is the other end.
//!
//! Both ends are of one build, so none of this is kept between releases. Lengths are in metres, with Y up.

use denizen_core::Id;
use serde::Deserialize;
use serde_json::Value;

use crate::breakpoints::Breakpoint;
use crate::player::Act;

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Request {
    /// It has drawn the last frame. No other is made for it until then.
    Ready {
        view: View,
    },
    Select {
        id: Option<Id>,
    },
    Overlays {
        shown: Vec<Overlay>,
    },
    /// Narrows the list of NPCs.
    Find {
        text: String,
    },
    Pause {
        paused: bool,
    },
    Speed {
        speed: f32,
    },
    Breakpoints {
        list: Vec<Breakpoint>,
    },
    Step {
        ticks: i32,
    },
    Seek {
        tick: u64,
    },
    /// Makes the past that is shown the present.
    Resume,
    /// Begins the level afresh.
    Restart,
    /// Shows the moment of one of a playtest's findings.
    Finding {
        index: usize,
    },
    Command {
        line: String,
    },
    Complete {
        line: String,
    },
    Path {
        from: [f32; 3],
        to: [f32; 3],
    },
    Player {
        act: Act,
    },
    #[serde(skip)]
    Garbled(String),
}

/// What a camera takes in: a circle on the ground plane, and the sides of its frustum, which face inwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct View {
    pub centre: [f32; 3],
    pub radius: f32,
    pub planes: [[f32; 4]; 4],
}

impl View {
    pub fn holds(&self, [x, y, z]: [f32; 3], margin: f32) -> bool {
        let [across, along] = [x - self.centre[0], z - self.centre[2]];
        across * across + along * along <= (self.radius + margin).powi(2)
            && self.planes.iter().all(|[a, b, c, d]| a * x + b * y + c * z + d >= -margin)
    }
}

/// Those that cost the server something. The page has others of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    Navmesh,
    Paths,
    Cones,
    Sounds,
    Memories,
    Cover,
    Spawns,
    Scenes,
}

/// The length of some JSON in four bytes, that JSON padded to a multiple of eight, and then any numbers.
pub fn packet(head: &Value, numbers: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    // Neither the writer nor a JSON value can fail.
    _ = serde_json::to_writer(&mut bytes, head);
    bytes.resize(bytes.len().next_multiple_of(8), b' ');
    let length = bytes.len() as u32 - 4;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    bytes.extend_from_slice(numbers);
    bytes
}

pub fn push_floats(bytes: &mut Vec<u8>, floats: impl IntoIterator<Item = f32>) {
    bytes.extend(floats.into_iter().flat_map(f32::to_le_bytes));
}
