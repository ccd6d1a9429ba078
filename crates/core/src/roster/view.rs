//! The world as every subject reads it: who is where, and on whose side.

use denizen_nav::SlotSet;
use denizen_nav::crowd::{Agent, Crowd, Status};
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

    /// The nearest body that someone touches, ahead of it on the way that they are trying to go.
    pub fn body_in_the_way(&self, me: Character<'_>) -> Option<Id> {
        let agent = me.agent;
        if !matches!(agent.status(), Status::Moving | Status::Queued) {
            return None;
        }
        let (own, mut nearest) = (Cylinder::of(agent), None::<(u32, Id)>);
        self.crowd.bodies_along([own.feet + lift(agent.heading() * 0.3, 0.0); 2], own.radius + 0.2, |slot| {
            let (being, body) = (&self.roster.beings()[slot], Cylinder::of(&self.agents[slot]));
            let offset = flat(body.feet - own.feet);
            if being.id != me.id
                && being.is_alive()
                && being.phases & me.phases != 0
                && own.gap_to(body) < 0.5
                && offset.dot(agent.heading()) > 0.0
            {
                let found = ((offset - agent.heading()).length().to_bits(), being.id);
                nearest = Some(nearest.map_or(found, |nearest| nearest.min(found)));
            }
        });
        nearest.map(|(_, id)| id)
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
