//! The node that makes a body a door.

use denizen::Door;
use godot::prelude::*;

use super::name_of;
use crate::editor;

/// Makes its parent, which is a body that is drawn shut, a door that NPCs plan through and wait at.
/// With a `slide` or a `swing`, Denizen moves the body. With neither the game does, when it hears `open_requested`.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct DenizenDoor {
    /// The name by which scripts know it. With none, that is its parent's.
    #[export]
    door_name: GString,
    /// NPCs do not try to open it.
    #[export]
    pub locked: bool,
    /// How far it slides, along its parent's axes.
    #[export_group(name = "Motion")]
    #[export]
    slide: Vector3,
    /// The degrees that it swings about this node, anticlockwise from above.
    #[export(range = (-180.0, 180.0, 1.0, degrees))]
    swing: f32,
    /// How long that takes.
    #[export(range = (0.05, 10.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    seconds: f32,
    /// How long it stays open.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 3.0)]
    stays_open: f32,
    /// What a script has asked for since the last frame.
    pub wish: Option<bool>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for DenizenDoor {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings_for(&self.base())
    }
}

#[godot_api]
impl DenizenDoor {
    /// An NPC is waiting for it to open. It gives up after three seconds.
    #[signal]
    fn open_requested(by: i64);
    /// It has come open, as NPCs see it.
    #[signal]
    fn opened();
    /// It has stopped being open.
    #[signal]
    fn closed();

    /// Opens one that Denizen moves.
    #[func]
    fn open(&mut self) {
        self.wish = Some(true);
    }

    /// Shuts one that Denizen moves.
    #[func]
    fn close(&mut self) {
        self.wish = Some(false);
    }
}

impl DenizenDoor {
    pub fn is_driven(&self) -> bool {
        self.slide != Vector3::ZERO || self.swing != 0.0
    }

    pub fn own_name(&self, body: &Gd<Node3D>) -> String {
        name_of(body, &self.door_name)
    }

    pub fn door(&self, shut: Transform3D, bounds: Aabb) -> Door {
        /// One that the game moves is out of the way at once, when that is seen to be so.
        const AWAY: [f32; 3] = [0.0, -1000.0, 0.0];
        let (corner, opposite) = (bounds.position.to_array(), bounds.end().to_array());
        let door = if self.swing != 0.0 {
            Door::swinging(corner, opposite, (shut * self.base().get_position()).to_array(), self.swing)
        } else if self.is_driven() {
            Door::sliding(corner, opposite, (shut.basis.orthonormalized() * self.slide).to_array())
        } else {
            return Door::sliding(corner, opposite, AWAY).seconds(0.01);
        };
        door.seconds(self.seconds).stays_open(self.stays_open)
    }
}
