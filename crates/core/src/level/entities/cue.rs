//! The events of clips that mean something to a scene.

use serde::{Deserialize, Serialize};

/// Saves hold indices into these.
pub(crate) const SCRIPT_EVENTS: [&str; 8] = [
    "OnScriptEvent01",
    "OnScriptEvent02",
    "OnScriptEvent03",
    "OnScriptEvent04",
    "OnScriptEvent05",
    "OnScriptEvent06",
    "OnScriptEvent07",
    "OnScriptEvent08",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SceneCue {
    /// Whether the actor is to be left dead.
    Dying(bool),
    Interruptible(bool),
    /// An index into `SCRIPT_EVENTS`.
    Output(u8),
    /// Uses what has this name.
    Use(String),
}

impl SceneCue {
    /// By a studio model's number or word, or by our own name.
    pub fn of(event: &str, options: &str) -> Option<Self> {
        let numbered = |text: &str| {
            text.parse::<u8>()
                .ok()
                .filter(|number| (1..=8).contains(number))
                .map(|number| Self::Output(number - 1))
        };
        match (event, options.trim()) {
            ("1000" | "SCRIPT_EVENT_DEAD" | "scene_death", _) => Some(Self::Dying(true)),
            ("1010" | "SCRIPT_EVENT_NOT_DEAD" | "scene_survival", _) => Some(Self::Dying(false)),
            ("1001" | "SCRIPT_EVENT_NOINTERRUPT" | "scene_no_interrupt", _) => {
                Some(Self::Interruptible(false))
            }
            ("1002" | "SCRIPT_EVENT_CANINTERRUPT" | "scene_can_interrupt", _) => {
                Some(Self::Interruptible(true))
            }
            ("1003" | "SCRIPT_EVENT_FIREEVENT", name) if !name.is_empty() && name.parse::<f32>().is_err() => {
                Some(Self::Use(name.to_owned()))
            }
            ("1003" | "SCRIPT_EVENT_FIREEVENT", number) => numbered(number),
            _ => numbered(event.strip_prefix("scene_event_")?),
        }
    }
}
