//! What the level's entities, and a host, have NPCs do outside their brains: sleep, be put somewhere, leave a scene.

use denizen_nav::math::heading;
use glam::Vec3;

use super::agenda::Chore;
use super::live::Live;
use super::view::PopulationView;
use crate::animation::Part;
use crate::brain::StopReason;
use crate::conditions::Bits;
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::level::{EntityData, Logic, NpcSetup};
use crate::movement::{Route, Tether};
use crate::roster::Facing;
use crate::value::Id;

impl Live<'_> {
    pub fn sleep(&mut self, id: Id) -> Result<()> {
        let npc = self.npc(id)?;
        if npc.layer() < Layer::Scene && npc.mind.rare.sleep.is_none() {
            self.as_me_now(id, |me| {
                me.hand_over(Layer::Own, StopReason::Preempted, "it was put to sleep");
                me.end_cast(Some("it was put to sleep"));
                me.halt();
                me.set_sleep(Some(Default::default()));
                me.tell(EventKind::Sleep { asleep: true, reason: "it was told to".into() });
            });
        }
        Ok(())
    }

    pub fn awaken(&mut self, id: Id) -> Result<()> {
        self.npc(id)?;
        self.as_me_now(id, |me| me.awaken("it was told to"));
        Ok(())
    }

    /// Tells an NPC where someone is, if it would fight them.
    pub(crate) fn reveal(&mut self, id: Id, other: Id) {
        if self.dislikes(id, other) {
            self.as_me_now(id, |me| me.sense_enemy(other, "an input told it of them"));
            self.wake(id, self.tick());
        }
    }

    /// Gives an NPC back to its own brain, if it is at a pastime.
    pub fn leave_pastime(&mut self, id: Id) {
        if self
            .npc(id)
            .is_ok_and(|npc| npc.mind.assignment.as_ref().is_some_and(|assignment| assignment.is_pastime()))
        {
            self.as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Preempted, "it was wanted"));
        }
    }

    /// Undoes all that a scene does to its actor's body, whatever took the actor from it.
    pub fn leave_scene(&mut self, id: Id) {
        let (state, slot) = (&mut *self.state, id.slot());
        state.crowd.stop(slot);
        state.crowd.unpin(slot, &state.space);
        state.crowd.set_passable(slot, state.roster.beings()[slot].is_unseen);
        state.roster.beings_mut()[slot].facing = Facing::Ahead;
        state.animators[slot].stand_in = None;
        state.animators[slot].rest(Part::Whole);
    }

    /// It stays as its clip left it, and plays no other death.
    pub(crate) fn leave_dead(&mut self, id: Id, stays: bool) {
        let pose = self.state.animators[id.slot()].whole;
        self.kill(id, None, false);
        if self.state.roster.get(id).is_some() {
            let (state, slot) = (&mut *self.state, id.slot());
            state.minds[slot].is_dying = false;
            state.animators[slot].whole = pose;
            state.animators[slot].rest(Part::Whole);
            state.crowd.set_passable(slot, true);
            if !stays {
                state.agenda.insert((state.clock.after(FADING), id, Chore::Fade(state.clock.tick)));
            }
        }
    }

    /// Teleports an NPC or an actor, and turns it. A place outside the world leaves it as it is.
    pub fn put(&mut self, id: Id, at: Vec3, yaw: f32) {
        if self.teleport(id, at.into()).is_ok() {
            let being = &mut self.state.roster.beings_mut()[id.slot()];
            being.forward = heading(yaw);
            being.faced = heading(yaw);
            being.facing = Facing::Ahead;
        }
    }

    /// Sets conditions, and has the NPC think about them.
    pub fn latch(&mut self, id: Id, conditions: Bits) {
        self.state.minds[id.slot()].latched |= conditions;
        self.wake(id, self.tick());
    }

    /// Gives one of the level's NPCs what its entity says of it, besides its spawn.
    pub fn place_as(&mut self, id: Id, data: &EntityData) {
        self.state.minds[id.slot()].route = Route::of_entity(&self.catalog.wiring, data);
        self.state.minds[id.slot()].rare.edit().is_prisoner = data.logic.is_prisoner;
        self.state.roster.beings_mut()[id.slot()].is_unnoticed = data.logic.is_prisoner;
        self.set_up(id, &data.logic);
        if data.logic.sleep.is_some() && self.frozen().living(id).is_some() {
            self.as_me_now(id, |me| _ = me.set_sleep(data.logic.sleep));
        }
    }

    /// Gives an NPC what its own entity or its maker says of it.
    pub fn set_up(&mut self, id: Id, logic: &Logic) {
        let NpcSetup { health, is_invulnerable, is_invisible, is_passable, .. } = logic.setup;
        if logic.heeds_clip {
            self.state.minds[id.slot()].rare.edit().heeds_clip = true;
        }
        if let Some(health) = health {
            _ = self.set_full_health(id, health).and_then(|()| self.set_health(id, health));
        }
        if is_invulnerable {
            _ = self.set_stat(id, "vulnerability", 0.0);
        }
        if is_invisible {
            _ = self.set_visibility(id, 0.0);
        }
        if is_passable {
            self.state.crowd.set_passable(id.slot(), true);
        }
    }

    pub fn set_tether(&mut self, id: Id, tether: Option<Tether>) {
        if self.frozen().species_of(id).is_some() && tether.is_none_or(|tether| tether.audit().is_ok()) {
            self.state.minds[id.slot()].rare.edit().tether = tether;
        }
    }

    /// Has an NPC patrol from one of the level's corners, or only go to that.
    pub fn route_from(&mut self, id: Id, corner: u32, goes_on: bool) {
        self.state.minds[id.slot()].route = Route::from_corner(&self.catalog.wiring, corner, goes_on);
        self.wake(id, self.tick());
    }

    pub fn allow_speech_in_scenes(&mut self, id: Id, is_allowed: bool) {
        self.state.minds[id.slot()].rare.edit().speaks_in_scenes = is_allowed;
    }
}

/// Seconds until the corpse that a clip made has faded.
const FADING: f32 = 3.0;
