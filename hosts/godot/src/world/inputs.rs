//! What a game does to those in a world.

use denizen::{Blow, Spawn, Stimulus};
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{actor_of, anyone, id_of, number_of, points, whole, yaw_of};
use crate::failure::Code;

#[godot_api(secondary)]
impl DenizenWorld {
    /// Adds an NPC, and returns its id, or 0. For more options, add a `DenizenNpc` instead.
    #[func]
    fn spawn(
        &mut self,
        kind: String,
        position: Vector3,
        #[opt(default = 0.0)] yaw: f32,
        #[opt(default = "")] npc_name: GString,
    ) -> i64 {
        let spawn = Spawn::of(&kind).at(position.to_array()).facing(yaw_of(yaw)).named(&npc_name.to_string());
        number_of(self.make(|world| Ok(world.spawn(spawn)?)))
    }

    /// Adds an actor that has no node, and returns its id, or 0. With no faction it is a player.
    #[func]
    fn add_actor(
        &mut self,
        position: Vector3,
        #[opt(default = "")] actor_name: GString,
        #[opt(default = "")] faction: GString,
    ) -> i64 {
        let actor = actor_of(&faction).at(position.to_array()).named(&actor_name.to_string());
        number_of(self.make(|world| Ok(world.add_actor(actor)?)))
    }

    /// Takes an NPC or an actor out of the world.
    #[func]
    fn remove(&mut self, id: i64) -> Code {
        self.change(|world| Ok(world.remove(id_of(id))?))
    }

    /// Says where the feet of an actor with no node are, and which way it faces.
    #[func]
    fn move_actor(&mut self, id: i64, position: Vector3, #[opt(default = 0.0)] yaw: f32) -> Code {
        self.change(|world| Ok(world.move_actor(id_of(id), position.to_array(), yaw_of(yaw))?))
    }

    /// Says where the feet of a host-driven NPC with no node have got to.
    #[func]
    fn report_body(&mut self, id: i64, position: Vector3) -> Code {
        self.change(|world| Ok(world.report_body(id_of(id), position.to_array())?))
    }

    /// Puts someone somewhere else. Their node follows in the next frame.
    #[func]
    fn teleport(&mut self, id: i64, position: Vector3) -> Code {
        self.change(|world| Ok(world.teleport(id_of(id), position.to_array())?))
    }

    /// Throws an NPC.
    #[func]
    fn knock(&mut self, id: i64, velocity: Vector3) -> Code {
        let code = self.change(|world| Ok(world.knock(id_of(id), velocity.to_array())?));
        if code == Code::OK {
            self.cast.throw(id_of(id), velocity);
        }
        code
    }

    /// Hurts someone at once, on a part such as `head`. The `damage_rule` is not asked.
    #[func]
    pub fn damage(
        &mut self,
        id: i64,
        amount: f32,
        #[opt(default = 0)] by: i64,
        #[opt(default = "")] damage_type: GString,
        #[opt(default = "")] hit_group: GString,
        #[opt(default = Vector3::ZERO)] push: Vector3,
    ) -> Code {
        self.change(|world| {
            let mut blow = Blow::new(id_of(id), amount);
            (blow.by, blow.push) = (anyone(by), push.to_array());
            blow.damage_type = (!damage_type.is_empty()).then(|| damage_type.to_string().into());
            if !hit_group.is_empty() {
                blow.group = hit_group.to_string().parse()?;
            }
            Ok(world.hit(blow)?)
        })
    }

    /// Hurts everyone in the open within a radius, less with distance.
    #[func]
    fn blast(&mut self, centre: Vector3, radius: f32, amount: f32, #[opt(default = 0)] by: i64) -> Code {
        self.change(|world| Ok(world.blast(centre.to_array(), radius, amount, anyone(by))?))
    }

    /// Sends one of a kind's projectiles or grenades from one point towards another.
    #[func]
    fn launch(
        &mut self,
        kind: String,
        weapon: String,
        from: Vector3,
        at: Vector3,
        #[opt(default = 0)] by: i64,
    ) -> Code {
        self.change(|world| Ok(world.launch(&kind, &weapon, from.to_array(), at.to_array(), anyone(by))?))
    }

    /// Gives someone living health, up to their full health.
    #[func]
    fn heal(&mut self, id: i64, amount: f32, #[opt(default = 0)] by: i64) -> Code {
        self.change(|world| Ok(world.heal(id_of(id), amount, anyone(by))?))
    }

    /// Sets the health of someone living. At 0 they die.
    #[func]
    fn set_health(&mut self, id: i64, health: f32) -> Code {
        self.change(|world| Ok(world.set_health(id_of(id), health)?))
    }

    /// Brings someone back to life with full health.
    #[func]
    fn resurrect(&mut self, id: i64) -> Code {
        self.change(|world| Ok(world.resurrect(id_of(id))?))
    }

    /// Sets a stat, such as `speed` or `scale`, before auras.
    #[func]
    fn set_stat(&mut self, id: i64, stat: String, value: f32) -> Code {
        self.change(|world| Ok(world.set_stat(id_of(id), &stat, value)?))
    }

    /// Makes something for NPCs to notice within a radius: the sound of `combat`, the `world`, a `player` or
    /// `danger`, or the scent of a `carcass`, `meat` or `garbage`.
    #[func]
    fn make_sound(
        &mut self,
        stimulus: String,
        position: Vector3,
        radius: f32,
        #[opt(default = 0)] by: i64,
        #[opt(default = 0.3)] seconds: f32,
    ) -> Code {
        self.change(|world| {
            let stimulus = Stimulus::new(stimulus.parse()?, position.to_array(), radius).lasting(seconds);
            Ok(world.emit(anyone(by).map_or(stimulus, |by| stimulus.from(by)))?)
        })
    }

    /// Sets how easily someone is seen: from 0, never, to 1.
    #[func]
    fn set_visibility(&mut self, id: i64, visibility: f32) -> Code {
        self.change(|world| Ok(world.set_visibility(id_of(id), visibility)?))
    }

    /// Scales how far a player's feet are heard.
    #[func]
    fn set_loudness(&mut self, id: i64, loudness: f32) -> Code {
        self.change(|world| Ok(world.set_loudness(id_of(id), loudness)?))
    }

    /// Sets someone's visibility mask. Two whose masks share no bit do not see, hear, hit or bump each other.
    #[func]
    fn set_phases(&mut self, id: i64, mask: i64) -> Code {
        self.change(|world| Ok(world.set_phases(id_of(id), whole("the mask", mask)?)?))
    }

    /// Gives an NPC points to walk round while it is idle. With none it stops.
    #[func]
    fn set_patrol(&mut self, id: i64, route: PackedVector3Array) -> Code {
        self.change(|world| Ok(world.set_patrol(id_of(id), &points(&route))?))
    }

    /// Sends an input, in the next step, to all that a name then matches.
    #[func]
    fn fire(
        &mut self,
        target: String,
        input: String,
        #[opt(default = "")] parameter: GString,
        #[opt(default = 0)] activator: i64,
    ) -> Code {
        let parameter = parameter.to_string();
        self.change(|world| match anyone(activator) {
            Some(activator) => Ok(world.fire_as(activator, &target, &input, &parameter)?),
            None => Ok(world.fire(&target, &input, &parameter)?),
        })
    }

    /// Fires an output of the level's first entity of a name.
    #[func]
    fn fire_output(&mut self, entity: String, output: String) -> Code {
        self.change(|world| Ok(world.fire_output(world.entity_named(&entity)?.id(), &output)?))
    }

    /// `easy`, `normal` or `hard`: the damage of weapons, and the health of NPCs that are spawned later.
    #[func]
    fn set_difficulty(&mut self, difficulty: String) -> Code {
        self.change(|world| {
            world.set_difficulty(difficulty.parse()?);
            Ok(())
        })
    }
}
