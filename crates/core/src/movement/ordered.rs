//! Where orders send NPCs.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::journey::Journey;
use crate::event::SpotId;
use crate::value::Id;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Errand {
    Go(Vec3, Journey),
    Approach(Station, Journey),
    /// Until this tick.
    Wait(u64),
    /// It passes the time there, and gives way to anything else.
    Spot(SpotId, Journey),
}

impl Errand {
    pub fn target(&self) -> Option<Id> {
        if let Self::Approach(station, _) = self { Some(station.target) } else { None }
    }
}

/// A place that is measured from someone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Station {
    pub target: Id,
    pub range: [f32; 2],
    pub angle: Option<f32>,
}
