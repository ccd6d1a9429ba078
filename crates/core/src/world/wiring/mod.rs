//! The level's entities at work.

use super::World;
use crate::error::Result;
use crate::event::Event;
use crate::level::data::Role;
use crate::movement::patrol::Route;
use crate::spawn::request::Spawn;
use crate::value::Id;

impl World {
    /// Adds the level's items and NPCs, with the squads and patrols that its keys give them.
    pub(super) fn people_level(&mut self) -> Result<()> {
        let level = self.level().clone();
        for entity in &level.data().entities {
            if matches!(entity.role, Role::Npc(_)) {
                let squads = self.blueprint.species
                    [usize::from(self.blueprint.species_named(&entity.class)?)]
                .traits
                .squads;
                let squad = entity.key("netname").or(entity.key("squadname")).filter(|_| squads);
                let id = self.spawn(
                    Spawn::of(&entity.class)
                        .at(entity.position)
                        .facing(entity.yaw)
                        .named(&entity.name)
                        .squad(squad.unwrap_or_default()),
                )?;
                self.state.minds[id.slot()].route = Route::of_entity(level.data(), entity);
            } else if ["item_", "weapon_", "ammo_"].iter().any(|prefix| entity.class.starts_with(prefix)) {
                self.add_item(&entity.class, entity.position)?;
            }
        }
        Ok(())
    }

    pub(super) fn run_logic(&mut self) {}

    /// Sees every event before the host does.
    pub(super) fn notice(&mut self, _: &Event) {}

    /// An NPC has reached the stop of its route that the level's entity of this index marks.
    pub(super) fn pass_corner(&mut self, _: Id, _: u32) {}
}
