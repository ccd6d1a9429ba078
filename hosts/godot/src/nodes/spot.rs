//! The node of a spot.

use denizen::Spot;
use godot::classes::notify::Node3DNotification;
use godot::classes::{IMarker3D, Marker3D};
use godot::prelude::*;

use super::{facing_of, heed};
use crate::convert::unless_freed;
use crate::editor;
use crate::world::DenizenWorld;

/// A place that NPCs find by its tags, or by the node's name, and use: a seat, a bed or a lookout. They face along its -Z.
/// Its properties and its place may be changed at any time, and freeing it removes the spot.
#[derive(GodotClass)]
#[class(init, tool, base = Marker3D)]
pub struct DenizenSpot {
    /// What `use_spot` finds it by.
    #[export]
    tags: PackedStringArray,
    /// Whether it can be used.
    #[export]
    #[init(val = true)]
    enabled: bool,
    /// How many use it at once.
    #[export(range = (1.0, 64.0))]
    #[init(val = 1)]
    slots: u32,
    /// They stand round a ring of this radius, facing in. With 0 they stand side by side.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    ring: f32,
    /// Only NPCs of this name use it.
    #[export]
    owner_name: GString,
    /// Its world. With none, that is the nearest above it, or else the first in its viewport.
    #[export]
    #[var(get)]
    pub world: Option<Gd<DenizenWorld>>,
    /// The clip for arriving.
    #[export_group(name = "Use")]
    #[export]
    entry: GString,
    /// The clip for staying.
    #[export]
    action: GString,
    /// The clip for leaving.
    #[export]
    exit: GString,
    /// The least seconds that a use lasts. With 0 it lasts until its user has something else to do.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    seconds_min: f32,
    /// The most, if that is more.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    seconds_max: f32,
    /// Seconds after a use for which nobody new takes it.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    rest: f32,
    base: Base<Marker3D>,
}

#[godot_api]
impl IMarker3D for DenizenSpot {
    fn on_notification(&mut self, what: Node3DNotification) {
        heed(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings_for(&self.base())
    }
}

#[godot_api]
impl DenizenSpot {
    /// An NPC has taken its place here.
    #[signal]
    fn taken(id: i64);
    /// An NPC has left.
    #[signal]
    fn left(id: i64);

    #[func]
    fn get_world(&self) -> Option<Gd<DenizenWorld>> {
        unless_freed(&self.world)
    }
}

impl DenizenSpot {
    pub fn spot(&self) -> Spot {
        let (node, text) = (self.to_gd().upcast::<Node3D>(), GString::to_string);
        let name = node.get_name().to_string();
        let mut tags = self.tags.as_slice().iter().map(text).filter(|tag| !tag.is_empty());
        let first = Spot::new(&tags.next().unwrap_or_else(|| name.clone()));
        let spot = tags
            .fold(first, |spot, tag| spot.tag(&tag))
            .named(&name)
            .at(node.get_global_position().to_array())
            .facing(facing_of(&node))
            .slots(self.slots)
            .ring(self.ring)
            .entry(&text(&self.entry))
            .action(&text(&self.action))
            .exit(&text(&self.exit))
            .rest(self.rest)
            .owner(&text(&self.owner_name))
            .enabled(self.enabled);
        let most = self.seconds_max.max(self.seconds_min);
        if most > 0.0 { spot.lasting(self.seconds_min, most) } else { spot }
    }
}
