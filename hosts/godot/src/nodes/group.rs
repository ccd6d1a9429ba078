//! The node of a group.

use godot::prelude::*;

use super::{name_of, world_of};
use crate::convert::{value_of, variant_of};
use crate::failure::{Code, Failure, reported};

/// The NPCs and spawn points beneath it are a group, which shares variables, slots and messages.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct DenizenGroup {
    /// Its name. With none, that is the node's.
    #[export]
    group_name: GString,
    base: Base<Node3D>,
}

#[godot_api]
impl DenizenGroup {
    /// One of its shared variables.
    #[func]
    fn get_shared(&self, variable: String) -> Variant {
        let world = reported(world_of(&self.base(), &None));
        let read = |world: &denizen::World| Ok(variant_of(world.shared(&self.own_name(), &variable)?));
        world.and_then(|world| world.bind().ask(read)).unwrap_or_default()
    }

    /// Changes one of its shared variables.
    #[func]
    fn set_shared(&self, variable: String, value: Variant) -> Code {
        world_of(&self.base(), &None).map_or_else(Failure::report, |mut world| {
            world
                .bind_mut()
                .change(|world| Ok(world.set_shared(&self.own_name(), &variable, value_of(&value)?)?))
        })
    }

    /// The ids of the NPCs that are in it now.
    #[func]
    fn get_members(&self) -> PackedInt64Array {
        let name = self.own_name();
        let members = |world: &denizen::World| {
            let ids = world.npcs().map(|npc| npc.id()).filter(|&id| world.group_of(id) == Some(&name));
            Ok(ids.map(crate::convert::number_of).collect())
        };
        reported(world_of(&self.base(), &None))
            .and_then(|world| world.bind().ask(members))
            .unwrap_or_default()
    }
}

impl DenizenGroup {
    fn own_name(&self) -> String {
        name_of(&self.base(), &self.group_name)
    }
}

/// The group that is `chosen`, or else that of the nearest group node above.
pub fn group_for(node: &Gd<Node3D>, chosen: &GString) -> GString {
    let mut above =
        std::iter::successors(node.get_parent(), |node| node.get_parent()).take_while(|_| chosen.is_empty());
    let group = above.find_map(|node| node.try_cast::<DenizenGroup>().ok());
    group.map_or_else(|| chosen.clone(), |group| GString::from(&group.bind().own_name()))
}
