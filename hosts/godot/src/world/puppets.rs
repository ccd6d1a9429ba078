//! Shows each NPC's pose on its node.
//!
//! A call into Godot, or a copy of a handle, costs a fifth of an NPC's whole step. So a puppet keeps its own handles and what it last set.

use std::cell::RefCell;
use std::rc::Rc;

use denizen::{Id, Pose};
use godot::classes::AnimationTree;
use godot::prelude::*;

use super::cast::{Role, is_present};
use super::{DenizenWorld, living};
use crate::convert::{rotation_of, vector};
use crate::failure::Result;
use crate::nodes::animation::{self, Outlet, Playing};
use crate::nodes::body::{self, Body, Stance, Wish};
use crate::nodes::npc::DenizenNpc;

/// A node, and what it was last given.
pub struct Puppet {
    pub body: Body,
    stance: Stance,
    scale: f32,
    clip: String,
    phase: f32,
    is_fading_in: bool,
    outlet: Outlet,
}

/// The properties of a node that each frame needs, read once as it begins.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub keeps_own_health: bool,
    half_turn: f32,
    step_height: f32,
    blends: bool,
}

impl Settings {
    pub fn of(role: &Role) -> Self {
        match role {
            Role::Actor(actor) => Self { keeps_own_health: actor.bind().keeps_own_health, ..Self::default() },
            Role::Npc(npc) => {
                let npc = npc.bind();
                Self {
                    keeps_own_health: npc.keeps_own_health,
                    half_turn: npc.half_turn(),
                    step_height: npc.step_height,
                    blends: npc.animation_tree.is_some(),
                }
            }
        }
    }
}

/// A pose, apart from the world, since scripts may run while it is shown.
struct Shown {
    id: Id,
    puppet: Rc<RefCell<Puppet>>,
    position: Vector3,
    rotation: f32,
    /// What the node's scale is to be multiplied by.
    growth: f32,
    /// For a body that Godot moves, with the step that it is lifted over.
    wish: Option<(Wish, f32)>,
    playing: Option<Playing>,
    blend: Option<(Gd<AnimationTree>, StringName, Vector2)>,
}

impl DenizenWorld {
    pub(super) fn show_poses(this: &mut Gd<Self>, seconds: f32) -> Result<()> {
        let poses = this.bind_mut().poses_to_show();
        let driven: Vec<_> = poses.into_iter().filter_map(|shown| shown.show(seconds)).collect();
        let mut this = living(this)?;
        for (id, is_thrown, velocity) in driven {
            if let Some(member) = this.bind_mut().cast.get_mut(id) {
                (member.thrown, member.velocity) = (is_thrown.then_some(velocity), velocity);
            }
        }
        Ok(())
    }

    fn poses_to_show(&mut self) -> Vec<Shown> {
        let Some(run) = &self.run else { return Vec::new() };
        let mut all = Vec::with_capacity(self.cast.members.len());
        all.extend(run.world.poses().filter_map(|pose| {
            let member = self.cast.members.get_mut(&pose.id).filter(|member| member.benched.is_none())?;
            let Role::Npc(node) = &member.role else { return None };
            let node = || node.is_instance_valid().then(|| node.bind());
            let npc = run.world.npc(pose.id).ok()?;
            // It is taken if one of its own animation's tracks has loaded a save.
            let mut puppet = member.puppet.try_borrow_mut().ok()?;
            // A node that has been scaled to nothing could not be scaled back.
            let scale = pose.scale.max(0.001);
            let new_clip = pose.clip.map(|clip| clip.clip).filter(|clip| *clip != puppet.clip);
            if let Some(clip) = new_clip {
                puppet.outlet = Outlet::find(&*node()?, clip, puppet.clip.is_empty(), &mut self.cast.warned);
                puppet.clip = clip.into();
            }
            let wish = npc.is_host_driven().then(|| {
                let link = npc.link().map(|(link, end)| (link, vector(end)));
                (
                    Wish { velocity: vector(pose.velocity), link, thrown: member.thrown },
                    member.settings.step_height,
                )
            });
            if wish.is_none() {
                member.agreed = vector(pose.position);
            }
            Some(Shown {
                id: pose.id,
                puppet: Rc::clone(&member.puppet),
                position: vector(pose.position),
                rotation: rotation_of(pose.yaw) + member.settings.half_turn,
                growth: scale / std::mem::replace(&mut puppet.scale, scale),
                wish,
                playing: puppet.play(&pose, new_clip.is_some(), !npc.is_alive()),
                blend: member.settings.blends.then(node).flatten().and_then(|node| blend_of(&node, &pose)),
            })
        }));
        all
    }
}

impl Puppet {
    pub fn of(body: Body) -> Self {
        let (stance, clip, phase, is_fading_in) = Default::default();
        Self { body, stance, scale: 1.0, clip, phase, is_fading_in, outlet: Outlet::Nowhere }
    }

    fn play(&mut self, pose: &Pose<'_>, is_new: bool, is_dead: bool) -> Option<Playing> {
        let (phase, is_fading_in) = (pose.clip?.phase, pose.fading.is_some());
        let has_wrapped = std::mem::replace(&mut self.phase, phase) > phase + 0.5;
        let has_restarted = has_wrapped && !is_new && self.clip.contains("attack");
        let was_fading_in = std::mem::replace(&mut self.is_fading_in, is_fading_in);
        Some(Playing { phase, is_new, is_dead, has_restarted, is_fading_in, was_fading_in })
    }
}

fn blend_of(node: &DenizenNpc, pose: &Pose<'_>) -> Option<(Gd<AnimationTree>, StringName, Vector2)> {
    let tree = node.get_animation_tree().filter(|_| !node.velocity_parameter.is_empty())?;
    let [ahead, _, right] = pose.local_velocity;
    Some((tree, node.velocity_parameter.clone(), Vector2::new(right, ahead)))
}

impl Shown {
    /// For a body that Godot moves, it gives whether that is still thrown, and its velocity.
    fn show(self, seconds: f32) -> Option<(Id, bool, Vector3)> {
        let mut puppet = self.puppet.try_borrow_mut().ok().filter(|puppet| is_present(&puppet.body.node))?;
        let Puppet { body, stance, outlet, clip, .. } = &mut *puppet;
        body.pose(stance, self.wish.is_none().then_some(self.position), self.rotation, self.growth);
        let driven = self.wish.map(|(wish, step_height)| {
            let is_thrown = body::drive(body.clone(), wish, step_height, seconds);
            (self.id, is_thrown, body.velocity().unwrap_or_default())
        });
        if let Some((tree, parameter, velocity)) = self.blend {
            animation::blend(tree, &parameter, velocity);
        }
        let Some(playing) = self.playing else { return driven };
        outlet.show(playing);
        if playing.is_new && body.node.is_instance_valid() {
            let (mut node, clip) = (body.node.clone(), GString::from(&*clip));
            drop(puppet);
            node.emit_signal("clip_changed", vslice![clip]);
        }
        driven
    }
}
