//! Places that NPCs use, as their authors describe them.

use std::sync::Arc;

use denizen_nav::math::{heading, lift};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::value::{builder_methods, finite, invalid, position, within};

const MOST_SLOTS: f32 = 64.0;
const MOST_TAGS: usize = 32;
/// Metres between the slots of a row.
const ELBOW_ROOM: f32 = 0.9;

/// The tag of the spots that an `ai_goal_actbusy` sends NPCs to.
pub(crate) const PASTIME: &str = "actbusy";

/// A place that NPCs find by its tags and take turns at: a seat, a bed, an anvil or a lookout.
///
/// ```
/// use denizen::{Kind, Node, Project, Spot};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let bench = Spot::new("seat").at([4.0, 0.0, 2.0]).facing(90.0).slots(2).action("sit").lasting(10.0, 20.0);
/// let idler = Kind::new("idler").brain(Node::named("use_spot").with("tag", "seat"));
/// let project = Project::builder(level).spot(bench).kind(idler).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub(crate) tags: Vec<Arc<str>>,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) position: [f32; 3],
    pub(crate) yaw: f32,
    pub(crate) slots: u32,
    ring: f32,
    pub(crate) entry: Option<Arc<str>>,
    pub(crate) action: Option<Arc<str>>,
    pub(crate) exit: Option<Arc<str>>,
    pub(crate) seconds: Option<[f32; 2]>,
    pub(crate) rest: f32,
    pub(crate) owner: Option<Arc<str>>,
    pub(crate) is_enabled: bool,
}

fn word(text: &str) -> Option<Arc<str>> {
    (!text.is_empty()).then(|| text.into())
}

impl Spot {
    /// With one slot, at the origin.
    pub fn new(tag: &str) -> Self {
        Self {
            tags: vec![tag.into()],
            name: None,
            position: [0.0; 3],
            yaw: 0.0,
            slots: 1,
            ring: 0.0,
            entry: None,
            action: None,
            exit: None,
            seconds: None,
            rest: 0.0,
            owner: None,
            is_enabled: true,
        }
    }

    /// Adds another tag.
    #[must_use]
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.into());
        self
    }

    builder_methods! {
        /// Its name, by which a task can ask for it.
        named(name: &str) { name = word(name) }
        /// Where it is. Whoever uses it stands on the floor beneath.
        at(position: [f32; 3]) { position = position }
        /// The yaw of whoever uses it.
        facing(yaw: f32) { yaw = yaw }
        /// How many can use it at once, up to 64. They stand side by side.
        slots(count: u32) { slots = count }
        /// Puts its slots in a ring of this radius, facing the middle.
        ring(radius: f32) { ring = radius }
        /// The clip that is played once, on arriving.
        entry(clip: &str) { entry = word(clip) }
        /// The clip that is played while it is used.
        action(clip: &str) { action = word(clip) }
        /// The clip that is played once, when the time is up.
        exit(clip: &str) { exit = word(clip) }
        /// It is used for a random time between these. By default, until its user has something else to do.
        lasting(least: f32, most: f32) { seconds = Some([least, most]) }
        /// Seconds after each use for which nobody new takes it.
        rest(seconds: f32) { rest = seconds }
        /// Only NPCs of this name use it. They do so from any distance, and use no other of its tags.
        owner(name: &str) { owner = word(name) }
        /// Whether it can be used at first.
        enabled(is_enabled: bool) { is_enabled = is_enabled }
    }

    /// A hint of Source's, with its activity.
    pub(crate) fn pastime(activity: &str) -> Self {
        let plain = Self::new(PASTIME).action(activity).lasting(10.0, 20.0).rest(10.0);
        plain.entry(&format!("{activity}_entry")).exit(&format!("{activity}_exit"))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.tags.len() > MOST_TAGS || self.tags.is_empty() || self.tags.iter().any(|tag| tag.is_empty()) {
            return Err(invalid(format!("a spot needs from 1 to {MOST_TAGS} tags")));
        }
        position("a spot's position", self.position)?;
        finite("a spot's yaw", self.yaw)?;
        within("a spot's number of slots", self.slots as f32, 1.0, MOST_SLOTS)?;
        within("a spot's ring in metres", self.ring, 0.0, 100.0)?;
        within("a spot's rest", self.rest, 0.0, 1e9)?;
        let [least, most] = self.seconds.unwrap_or_default();
        within("a spot's longest time", most, within("a spot's time", least, 0.0, 1e9)?, 1e9).map(drop)
    }

    /// The place and the yaw of one of its slots.
    pub(crate) fn slot(&self, slot: u8) -> (Vec3, f32) {
        let (centre, slot, count) = (Vec3::from(self.position), f32::from(slot), self.slots as f32);
        if self.ring > 0.0 {
            let yaw = self.yaw % 360.0 + slot * 360.0 / count;
            return (centre - lift(heading(yaw) * self.ring, 0.0), yaw);
        }
        let aside = (slot - (count - 1.0) * 0.5) * ELBOW_ROOM;
        (centre + lift(heading(self.yaw % 360.0).perp() * aside, 0.0), self.yaw % 360.0)
    }

    pub(crate) fn places(&self) -> Vec<Vec3> {
        (0..self.slots as u8).map(|slot| self.slot(slot).0).collect()
    }

    pub(crate) fn owner_name(&self) -> Option<&str> {
        self.owner.as_deref()
    }

    pub(crate) fn clips(&self) -> Vec<&str> {
        [&self.entry, &self.action, &self.exit].into_iter().filter_map(|clip| clip.as_deref()).collect()
    }

    /// For messages.
    pub(crate) fn label(&self) -> String {
        let tag = self.tags.first().map_or("", |tag| tag);
        self.name.as_ref().map_or_else(|| format!("a `{tag}` spot"), |name| format!("the spot `{name}`"))
    }
}
