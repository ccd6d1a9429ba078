//! Tells the world where the game has put its nodes.

use denizen::{Id, Layer, World};
use godot::classes::RigidBody3D;
use godot::classes::rigid_body_3d::FreezeMode;
use godot::prelude::*;

use super::cast::{Member, Role, is_present};
use super::{DenizenWorld, living};
use crate::convert::{vector, yaw_of};
use crate::failure::{Result, reported};
use crate::nodes::facing_of;

/// Metres that a script must move an NPC's node for that to be a teleport, and not its own physics settling.
const LEAST_JUMP: f32 = 0.25;

impl DenizenWorld {
    /// Tells the world what the game has done to its nodes. If the world has moved someone, as by a teleport, that wins.
    pub(super) fn agree_on_positions(this: &mut Gd<Self>) -> Result<()> {
        let is_paused = !living(this)?.can_process();
        let (mut jumps, mut guard) = (Vec::new(), this.bind_mut());
        let Self { run: Some(run), cast, .. } = &mut *guard else { return Ok(()) };
        for (&id, member) in
            cast.members.iter_mut().filter(|(_, member)| member.body.node.is_instance_valid())
        {
            let is_disabled = !is_paused && !member.body.node.can_process();
            let outcome = bench(&mut run.world, id, member, is_disabled)
                .and_then(|()| agree(&mut run.world, id, member));
            let feet = reported(outcome.map_err(|failure| failure.of(&member.body.node))).flatten();
            jumps.extend(feet.map(|feet| (member.body.clone(), feet)));
        }
        drop(guard);
        jumps
            .into_iter()
            .filter(|(body, _)| is_present(&body.node))
            .for_each(|(mut body, feet)| body.jump(feet));
        living(this).map(drop)
    }
}

/// One whose node is disabled does nothing, and nobody sees, hits or bumps it.
fn bench(world: &mut World, id: Id, member: &mut Member, is_disabled: bool) -> Result<()> {
    if is_disabled == member.benched.is_some() {
        return Ok(());
    }
    let (Ok(someone), layer) = (world.someone(id), world.npc(id).ok().map(|npc| npc.layer())) else {
        return Ok(());
    };
    let phases = member.benched.take();
    member.benched = phases.is_none().then_some(someone.phases());
    match layer {
        Some(Layer::Held) if !is_disabled => world.release(id)?,
        Some(layer) if is_disabled && layer != Layer::Dead => world.hold(id)?,
        _ => {}
    }
    Ok(world.set_phases(id, phases.unwrap_or(0))?)
}

/// Returns where the node is to go, if it is the node that has to move.
fn agree(world: &mut World, id: Id, member: &mut Member) -> Result<Option<Vector3>> {
    let is_driven = world.npc(id).ok().map(|npc| npc.is_host_driven());
    if is_driven.is_none() && world.someone(id).is_err() {
        return Ok(None);
    }
    let feet = member.body.node.get_global_position();
    if std::mem::take(&mut member.is_fresh) {
        settle_in(world, id, member, feet)?;
    } else if is_driven == Some(false) {
        if member.agreed.is_finite() && feet.distance_squared_to(member.agreed) > LEAST_JUMP * LEAST_JUMP {
            relocate(world, id, member, feet)?;
        }
        return Ok(None);
    }
    let known = vector(world.someone(id)?.position());
    if is_driven == Some(false) {
        return Ok(None);
    } else if known != member.agreed {
        member.agreed = known;
        return Ok(Some(known));
    } else if is_driven.is_none() {
        world.move_actor(id, feet.to_array(), facing_of(&member.body.node))?;
    } else {
        world.report_body(id, feet.to_array())?;
        // A script that sets its velocity is throwing it.
        let velocity = member.body.velocity().filter(|velocity| velocity.distance_to(member.velocity) > 0.5);
        member.thrown = velocity.or(member.thrown);
    }
    member.agreed = vector(world.someone(id)?.position());
    Ok(None)
}

/// Takes up what the game did to an NPC's node between adding it and its first step.
fn settle_in(world: &mut World, id: Id, member: &mut Member, feet: Vector3) -> Result<()> {
    member.find_body();
    let Role::Npc(node) = &member.role else { return Ok(()) };
    let (node, npc) = (node.clone(), world.npc(id)?);
    let node = node.bind();
    if let Ok(mut rigid) = member.body.carrier.clone().try_cast::<RigidBody3D>() {
        if npc.is_host_driven() {
            rigid.set_lock_rotation_enabled(true);
        } else {
            rigid.set_freeze_mode(FreezeMode::KINEMATIC);
            rigid.set_freeze_enabled(true);
        }
    }
    if node.kind.is_empty() {
        return Ok(());
    }
    let yaw = yaw_of(member.body.carrier.get_global_rotation().y + node.half_turn());
    if (yaw - npc.yaw() + 180.0).rem_euclid(360.0).round() != 180.0 {
        world.set_yaw(id, yaw)?;
    }
    if feet != member.agreed {
        relocate(world, id, member, feet)?;
        world.set_home(id, feet.to_array(), world.npc(id)?.wander())?;
    }
    let waypoints = node.waypoints();
    if !waypoints.is_empty() {
        world.set_waypoints(id, &waypoints)?;
    }
    if node.variables.hash_u32() != member.first_variables { node.give_variables(world, id) } else { Ok(()) }
}

fn relocate(world: &mut World, id: Id, member: &mut Member, feet: Vector3) -> Result<()> {
    world.teleport(id, feet.to_array())?;
    member.agreed = vector(world.someone(id)?.position());
    Ok(())
}
