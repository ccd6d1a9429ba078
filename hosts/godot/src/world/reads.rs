//! Who is in a world, and what has happened.

use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{id_of, number_of};
use crate::event::DenizenEvent;
use crate::records::pose::{DenizenPose, DenizenProjectile};
use crate::records::status::DenizenStatus;

#[godot_api(secondary)]
impl DenizenWorld {
    /// The number of ticks that have run.
    #[func]
    fn get_tick(&self) -> i64 {
        self.ask(|world| Ok(world.tick().cast_signed())).unwrap_or_default()
    }

    /// The seconds that have run.
    #[func]
    fn get_time(&self) -> f64 {
        self.ask(|world| Ok(world.time())).unwrap_or_default()
    }

    /// Whether an id is that of someone in the world, living or dead.
    #[func]
    fn has_id(&self, id: i64) -> bool {
        self.ask(|world| Ok(world.someone(id_of(id)).is_ok())).unwrap_or_default()
    }

    /// The id of every NPC, living or dead.
    #[func]
    fn get_npcs(&self) -> PackedInt64Array {
        self.ask(|world| Ok(world.npcs().map(|npc| number_of(npc.id())).collect())).unwrap_or_default()
    }

    /// The id of the first NPC or actor of a name, or 0.
    #[func]
    fn find_id(&self, named: String) -> i64 {
        number_of(self.ask(|world| Ok(world.named(&named).next())).flatten())
    }

    /// How someone stands, or null.
    #[func]
    pub fn get_status(&self, id: i64) -> Option<Gd<DenizenStatus>> {
        self.ask(|world| Ok(DenizenStatus::of(world, id_of(id))?))
    }

    /// One of someone's stats, with their auras counted.
    #[func]
    fn get_stat(&self, id: i64, stat: String) -> f32 {
        self.ask(|world| Ok(world.someone(id_of(id))?.stat(&stat)?)).unwrap_or_default()
    }

    /// How to draw every NPC that is not dormant.
    #[func]
    fn get_poses(&self) -> Array<Gd<DenizenPose>> {
        self.ask(|world| Ok(world.poses().map(DenizenPose::of).collect())).unwrap_or_default()
    }

    /// Every projectile, oldest first.
    #[func]
    fn get_projectiles(&self) -> Array<Gd<DenizenProjectile>> {
        let shown = |it: denizen::Projectile<'_>| {
            DenizenProjectile::new(it.number, it.weapon, it.position, it.velocity)
        };
        self.ask(|world| Ok(world.projectiles().map(shown).collect())).unwrap_or_default()
    }

    /// What happened in the last frame, in order.
    #[func]
    fn get_events(&self) -> Array<Gd<DenizenEvent>> {
        self.ask(|world| Ok(world.events().iter().map(DenizenEvent::of).collect())).unwrap_or_default()
    }

    /// In words, whether an NPC sees someone by the level's own geometry, or why not.
    #[func]
    fn explain_sight(&self, id: i64, target: i64) -> String {
        self.ask(|world| Ok(world.explain_sight(id_of(id), id_of(target))?.to_string())).unwrap_or_default()
    }
}
