//! Which node stands for each NPC and actor.

use std::collections::BTreeMap;

use denizen::{Id, Someone};
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{id_of, number_of, vector};
use crate::failure::{Code, Failure, Result, invalid, reported};
use crate::nodes::actor::DenizenActor;
use crate::nodes::npc::DenizenNpc;
use crate::nodes::{body, key_of};

pub struct Member {
    pub node: Gd<Node3D>,
    pub identity: Identity,
    /// The world made it, from one of its scenes.
    pub is_made: bool,
    /// Where both last agreed that the feet were, which shows which of them has moved since.
    pub agreed: Vector3,
    /// The NPC's scale that the node has been given.
    pub scale: f32,
    pub is_fading_in: bool,
}

/// What finds someone again in a save, where its id may be another's.
#[derive(PartialEq)]
pub struct Identity {
    key: u64,
    kind: Option<String>,
    name: Option<String>,
}

impl Identity {
    pub fn of(someone: Someone<'_>) -> Self {
        Self {
            key: someone.key(),
            kind: someone.kind().map(Into::into),
            name: someone.name().map(Into::into),
        }
    }
}

#[derive(Default)]
pub struct Cast {
    members: BTreeMap<Id, Member>,
    ids: BTreeMap<InstanceId, Id>,
}

impl Cast {
    pub fn insert(&mut self, id: Id, member: Member) {
        self.ids.insert(member.node.instance_id_unchecked(), id);
        self.members.insert(id, member);
    }

    pub fn remove(&mut self, id: Id) -> Option<Member> {
        let member = self.members.remove(&id)?;
        self.ids.remove(&member.node.instance_id_unchecked());
        Some(member)
    }

    pub fn has(&self, id: Id) -> bool {
        self.members.contains_key(&id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Member> {
        self.members.get_mut(&id).filter(|member| is_present(&member.node))
    }

    pub fn node(&self, id: Id) -> Option<Gd<Node3D>> {
        self.members.get(&id).map(|member| &member.node).filter(|node| is_present(node)).cloned()
    }

    pub fn ids(&self) -> Vec<Id> {
        self.members.keys().copied().collect()
    }
}

pub fn is_present(node: &Gd<impl Inherits<Node>>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}

#[godot_api(secondary)]
impl DenizenWorld {
    /// The `DenizenNpc` or `DenizenActor` of an id, or null.
    #[func]
    fn get_node_of(&self, id: i64) -> Option<Gd<Node3D>> {
        self.cast.node(id_of(id))
    }
}

impl DenizenWorld {
    pub fn id_of_node(&self, node: InstanceId) -> i64 {
        number_of(self.cast.ids.get(&node).copied())
    }

    /// Gives an NPC's or an actor's node someone to stand for, unless it has them.
    pub(super) fn enrol(&mut self, node: &Gd<Node3D>) -> Result<()> {
        if self.cast.ids.contains_key(&node.instance_id()) {
            return Ok(());
        }
        let this = self.to_gd();
        let id = if let Ok(actor) = node.clone().try_cast::<DenizenActor>() {
            let actor = actor.bind();
            self.world_mut()?.add_actor(actor.actor(key_of(node, actor.key, &this)))?
        } else if let Ok(npc) = node.clone().try_cast::<DenizenNpc>() {
            let npc = npc.bind();
            if npc.kind.is_empty() {
                self.unclaimed(&npc.own_name())?
            } else {
                self.world_mut()?.spawn(npc.spawn(key_of(node, npc.key, &this))?)?
            }
        } else {
            return Ok(());
        };
        self.bind_node(id, node.clone(), false)
    }

    fn unclaimed(&self, name: &str) -> Result<Id> {
        let world = self.world()?;
        world.named(name).find(|&id| world.npc(id).is_ok() && !self.cast.has(id)).ok_or_else(|| {
            let message = format!("it has no `kind`, and there is no NPC called `{name}` that lacks a node");
            Failure::new(Code::ERR_CANT_RESOLVE, message)
        })
    }

    fn bind_node(&mut self, id: Id, node: Gd<Node3D>, is_made: bool) -> Result<()> {
        let identity = Identity::of(self.world()?.someone(id)?);
        let agreed = if node.is_inside_tree() { node.get_global_position() } else { Vector3::INF };
        self.cast.insert(id, Member { node, identity, is_made, agreed, scale: 1.0, is_fading_in: false });
        Ok(())
    }

    /// Removes those whose nodes have been freed or have left the tree. Doing so only now lets a node be reparented.
    pub(super) fn remove_the_departed(&mut self) {
        let Some(run) = &mut self.run else { return };
        for id in self.cast.ids() {
            if self.cast.node(id).is_none() {
                self.cast.remove(id);
                // It may have left the world too.
                _ = run.world.remove(id);
            }
        }
    }

    /// Makes a node for an NPC that has none, if there is a scene for its kind.
    pub(super) fn dress(this: &mut Gd<Self>, id: Id) {
        let Some((scene, position)) = this.bind().scene_for(id) else { return };
        let Some(root) = scene.instantiate() else { return };
        let npc = npc_in(&root).filter(|_| this.is_instance_valid());
        let Some(mut npc) = npc else {
            root.free();
            let wanted = "an NPC's scene must be a DenizenNpc, or a CharacterBody3D with one as a child";
            invalid(format!("{}: {wanted}", scene.get_path())).report();
            return;
        };
        npc.bind_mut().world = Some(this.clone());
        let node = npc.upcast::<Node3D>();
        let mut carrier = body::carrier_of(&node);
        let feet = if carrier == node { Vector3::ZERO } else { carrier.get_basis() * node.get_position() };
        carrier.set_position(position - feet);
        let bound = this.bind_mut().bind_node(id, node, true);
        match reported(bound) {
            Some(()) => this.add_child(&root),
            None => root.free(),
        }
    }

    fn scene_for(&self, id: Id) -> Option<(Gd<PackedScene>, Vector3)> {
        let npc = self.run.as_ref()?.world.npc(id).ok().filter(|_| !self.cast.has(id))?;
        let scene = self.npc_scenes.get(npc.kind()?).flatten().or_else(|| self.default_npc_scene.clone())?;
        Some((scene, vector(npc.position())))
    }
}

fn npc_in(root: &Gd<Node>) -> Option<Gd<DenizenNpc>> {
    let is_carried = |npc: &Gd<DenizenNpc>| body::character_of(&npc.clone().upcast()).is_some();
    let child =
        || root.get_children().iter_shared().filter_map(|child| child.try_cast().ok()).find(is_carried);
    root.clone().try_cast().ok().or_else(child)
}

/// Tells the node of someone who has left the world, and frees it if it wants that.
pub fn dismiss(member: Member, reason: &str) {
    let mut node = member.node;
    if node.is_instance_valid() {
        node.emit_signal("removed", vslice![reason]);
    }
    let npc = node.is_instance_valid().then(|| node.clone().try_cast::<DenizenNpc>().ok()).flatten();
    if npc.is_some_and(|npc| npc.bind().free_when_removed) {
        body::carrier_of(&node).queue_free();
    }
}
