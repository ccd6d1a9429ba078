//! The node that makes a body a lift or a ferry.

use std::cell::Cell;

use denizen::{LevelBuilder, Platform};
use godot::prelude::*;

use super::name_of;
use crate::convert::points;
use crate::editor;
use crate::failure::{Result, invalid};
use crate::project::colliders::{bounds_of, hulls_of};

/// Makes its parent, an `AnimatableBody3D`, a lift or a ferry that Denizen moves, and that NPCs wait for and ride to get
/// somewhere. A body that the game moves needs no such node to carry whoever is on it.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct DenizenPlatform {
    /// The name by which scripts know it. With none, that is its parent's.
    #[export]
    platform_name: GString,
    /// Its other stops, as global offsets from where it is drawn.
    #[export]
    stops: PackedVector3Array,
    /// It goes where it is called to, as a lift does. Otherwise it goes round its stops by itself.
    #[export]
    on_call: bool,
    /// How fast it goes.
    #[export(range = (0.1, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 2.0)]
    speed: f32,
    /// How long it rests at a stop.
    #[export(range = (0.5, 30.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    wait: f32,
    /// Its body's transform and bounds before Denizen first moved it.
    drawn: Cell<Option<(Transform3D, Aabb)>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for DenizenPlatform {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings_for(&self.base())
    }
}

impl DenizenPlatform {
    pub fn own_name(&self, body: &Gd<Node3D>) -> String {
        name_of(body, &self.platform_name)
    }

    pub fn drawn(&self, body: &Gd<Node3D>) -> Result<(Transform3D, Aabb)> {
        if self.drawn.get().is_none() || editor::is_editing() {
            self.drawn.set(
                bounds_of(&hulls_of(body, u32::MAX)).map(|bounds| (body.get_global_transform(), bounds)),
            );
        }
        self.drawn.get().ok_or_else(|| invalid("a platform needs a collision shape"))
    }

    pub fn add_to(&self, level: LevelBuilder, body: &Gd<Node3D>) -> Result<LevelBuilder> {
        let (_, bounds) = self.drawn(body)?;
        let make = if self.on_call { Platform::lift } else { Platform::train };
        let platform = make(bounds.position.to_array(), bounds.end().to_array(), &points(&self.stops));
        Ok(level.platform(&self.own_name(body), platform.speed(self.speed).wait(self.wait)))
    }
}
