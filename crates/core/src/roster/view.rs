//! The world as every subject reads it: who is where, and on whose side.

use denizen_nav::SlotSet;
use denizen_nav::crowd::{Agent, Crowd};
use denizen_nav::math::{flat, lift};
use denizen_nav::space::Space;
use derive_more::Deref;
use glam::Vec3;

use super::{Being, Roster};
use crate::clock::Clock;
use crate::cylinder::Cylinder;
use crate::faction::Factions;
use crate::value::Id;

#[derive(Clone, Copy)]
pub(crate) struct WorldView<'a> {
    pub clock: Clock,
    pub roster: &'a Roster,
    pub players: &'a [Id],
    pub agents: &'a [Agent],
    pub crowd: &'a Crowd,
    pub awake: &'a SlotSet,
    pub space: &'a Space,
    pub factions: &'a Factions,
}

impl<'a> WorldView<'a> {
    #[inline]
    pub fn character_at(&self, slot: usize) -> Character<'a> {
        Character { being: &self.roster.beings()[slot], agent: &self.agents[slot] }
    }

    #[inline]
    pub fn character(&self, id: Id) -> Option<Character<'a>> {
        self.roster.get(id).map(|being| Character { being, agent: &self.agents[id.slot()] })
    }

    /// Someone's body, where it is believed to be.
    pub fn body_at(&self, found: Located) -> Option<Cylinder> {
        Some(Cylinder { feet: found.position, ..Cylinder::of(self.living(found.id?)?) })
    }

    /// Asks for what anyone can know of whoever is in a slot.
    #[inline]
    pub fn prefetch(&self, slot: usize) {
        if let Some((being, agent)) = self.roster.beings().get(slot).zip(self.agents.get(slot)) {
            denizen_nav::prefetch(being);
            agent.prefetch_outside();
        }
    }

    /// The body of someone who is in the world and alive.
    #[inline]
    pub fn living(&self, id: Id) -> Option<&'a Agent> {
        self.roster.get(id).filter(|being| being.is_alive()).map(|_| &self.agents[id.slot()])
    }
}

/// An NPC or an actor, with its body.
#[derive(Clone, Copy, Deref)]
pub(crate) struct Character<'a> {
    #[deref(forward)]
    pub being: &'a Being,
    pub agent: &'a Agent,
}

impl Character<'_> {
    #[inline]
    pub fn feet(self) -> Vec3 {
        self.agent.position()
    }

    #[inline]
    pub fn eyes(self) -> Vec3 {
        self.feet() + Vec3::Y * self.eye_height
    }

    #[inline]
    pub fn radius(self) -> f32 {
        self.agent.body().radius
    }

    /// From forwards, up and right of its feet.
    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.feet() + lift(self.forward.rotate(flat(local)), local.y) * self.factor("scale")
    }
}

/// A target as an NPC believes it to be now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub position: Vec3,
    pub id: Option<Id>,
    /// Zero for a point, and for someone who is only remembered to have been there.
    pub radius: f32,
}
