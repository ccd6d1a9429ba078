//! Keeps nodes and those whom they stand for in the same places.

use std::f32::consts::PI;

use denizen::Id;
use godot::prelude::*;

use super::cast::is_present;
use super::{DenizenWorld, living};
use crate::convert::{rotation_of, vector};
use crate::failure::{Failure, Result, reported};
use crate::nodes::animation::{self, Playing};
use crate::nodes::body::{self, Wish};
use crate::nodes::facing_of;
use crate::nodes::npc::DenizenNpc;

/// A pose, apart from the world, since scripts may run while it is shown.
struct Shown {
    node: Gd<Node3D>,
    position: Vector3,
    rotation: f32,
    /// What the node's scale is to be multiplied by.
    growth: f32,
    /// For a body that the game moves.
    wish: Option<Wish>,
    playing: Option<Playing>,
    was_fading_in: bool,
}

impl DenizenWorld {
    /// For actors and host-driven NPCs. If the world has moved one, as by a teleport, that wins.
    pub(super) fn agree_on_positions(this: &mut Gd<Self>) -> Result<()> {
        let ids = this.bind().cast.ids();
        for id in ids {
            let moved = living(this)?.bind_mut().report_position(id);
            if let Some((node, feet)) = moved {
                body::jump(&node, feet);
            }
        }
        living(this).map(drop)
    }

    /// Returns the node and its new place, if it is the node that has to move.
    fn report_position(&mut self, id: Id) -> Option<(Gd<Node3D>, Vector3)> {
        let (world, member) = (&mut self.run.as_mut()?.world, self.cast.get_mut(id)?);
        let is_driven = world.npc(id).ok().map(|npc| npc.is_host_driven());
        if is_driven == Some(false) {
            return None;
        }
        let (known, feet) = (vector(world.someone(id).ok()?.position()), member.node.get_global_position());
        if known != member.agreed {
            member.agreed = known;
            return Some((member.node.clone(), known));
        }
        let outcome = match is_driven {
            Some(_) => world.report_body(id, feet.to_array()),
            None => world.move_actor(id, feet.to_array(), facing_of(&member.node)),
        };
        reported(outcome.map_err(|error| Failure::from(error).of(&member.node)));
        member.agreed = vector(world.someone(id).ok()?.position());
        None
    }

    pub(super) fn show_poses(this: &mut Gd<Self>, seconds: f32) -> Result<()> {
        let poses = this.bind_mut().poses_to_show();
        poses.into_iter().for_each(|shown| shown.show(seconds));
        living(this).map(drop)
    }

    fn poses_to_show(&mut self) -> Vec<Shown> {
        let Some(run) = &self.run else { return Vec::new() };
        let shown = run.world.poses().filter_map(|pose| {
            let (member, npc) = (self.cast.get_mut(pose.id)?, run.world.npc(pose.id).ok()?);
            let is_fading_in = pose.fading.is_some();
            // A node that has been scaled to nothing could not be scaled back.
            let scale = pose.scale.max(0.001);
            Some(Shown {
                node: member.node.clone(),
                position: vector(pose.position),
                rotation: rotation_of(pose.yaw),
                growth: scale / std::mem::replace(&mut member.scale, scale),
                wish: npc.is_host_driven().then(|| Wish {
                    velocity: vector(pose.velocity),
                    link: npc.link().map(|(link, end)| (link, vector(end))),
                }),
                playing: pose.clip.map(|clip| Playing {
                    clip: clip.clip.into(),
                    phase: clip.phase,
                    is_fading_in,
                }),
                was_fading_in: std::mem::replace(&mut member.is_fading_in, is_fading_in),
            })
        });
        shown.collect()
    }
}

impl Shown {
    fn show(mut self, seconds: f32) {
        let npc = is_present(&self.node).then(|| self.node.clone().try_cast::<DenizenNpc>().ok());
        let Some(node) = npc.flatten() else { return };
        let npc = node.bind();
        let (step_height, half_turn) = (npc.step_height, if npc.use_model_front { PI } else { 0.0 });
        let player = npc.get_animation_player();
        if let Some(playing) = &mut self.playing
            && let Some(name) = npc.animation_names.get(&playing.clip)
        {
            playing.clip = name;
        }
        drop(npc);

        body::turn(&self.node, self.rotation + half_turn);
        if self.growth != 1.0 {
            body::carrier_of(&self.node).scale_object_local(Vector3::splat(self.growth));
        }
        match self.wish {
            Some(wish) => body::drive(&self.node, wish, step_height, seconds),
            None => body::place(&self.node, self.position),
        }
        if let (Some(player), Some(playing)) = (player, &self.playing) {
            animation::show(player, playing, self.was_fading_in);
        }
    }
}
