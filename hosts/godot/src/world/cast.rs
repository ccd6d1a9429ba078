//! Which node stands for each NPC and actor.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use denizen::{Id, Someone};
use godot::prelude::*;

use super::DenizenWorld;
use super::puppets::{Puppet, Settings};
use crate::convert::{id_of, number_of, vector};
use crate::failure::{Code, Failure, Result, invalid, reported};
use crate::nodes::actor::DenizenActor;
use crate::nodes::body::{Body, Moves, carrier_of};
use crate::nodes::npc::DenizenNpc;
use crate::nodes::{child_of, is_key_of_a_node, key_of};

pub struct Member {
    pub body: Body,
    pub role: Role,
    pub identity: Identity,
    /// The world made it, from a scene.
    pub is_made: bool,
    /// It has yet to be stepped, so wherever the game puts it is where it starts.
    pub is_fresh: bool,
    /// A hash of those that its node had on joining.
    pub first_variables: u32,
    /// Where both last agreed that the feet were, which shows which of them has moved since.
    pub agreed: Vector3,
    /// While its node is disabled, the phases that it is to have again.
    pub benched: Option<u32>,
    /// For a body that Godot moves: what throws it, and the velocity that it was left with.
    pub thrown: Option<Vector3>,
    pub velocity: Vector3,
    pub settings: Settings,
    pub puppet: Rc<RefCell<Puppet>>,
}

impl Member {
    /// For a node that may have another parent.
    pub fn find_body(&mut self) {
        self.body = self.role.body();
        if let Ok(mut puppet) = self.puppet.try_borrow_mut() {
            puppet.body = self.body.clone();
        }
    }
}

pub enum Role {
    Npc(Gd<DenizenNpc>),
    Actor(Gd<DenizenActor>),
}

impl Role {
    pub fn of(node: &Gd<Node3D>) -> Option<Self> {
        node.clone().try_cast().map(Self::Npc).or_else(|node| node.try_cast().map(Self::Actor)).ok()
    }

    pub fn body(&self) -> Body {
        match self {
            Self::Npc(npc) => Body { node: npc.clone().upcast(), carrier: npc.bind().carrier() },
            Self::Actor(actor) => {
                let node = actor.clone().upcast();
                Body { carrier: carrier_of(&node, Moves::Auto), node }
            }
        }
    }
}

/// What finds someone again in a save, where its id may be another's.
#[derive(PartialEq)]
pub struct Identity {
    pub key: u64,
    pub kind: Option<String>,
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
    pub members: BTreeMap<Id, Member>,
    ids: BTreeMap<InstanceId, Id>,
    /// The warnings about animations that have been given.
    pub warned: BTreeSet<String>,
    /// By kind, the file of the scene that a node of the game's own came from, and its parent, for a load to make it again.
    pub origins: BTreeMap<String, (GString, Option<Gd<Node>>)>,
    /// The keys that the game has chosen for its own nodes.
    pub keys_given: BTreeSet<u64>,
}

impl Cast {
    pub fn insert(&mut self, id: Id, member: Member) {
        self.ids.insert(member.body.node.instance_id_unchecked(), id);
        self.members.insert(id, member);
    }

    pub fn remove(&mut self, id: Id) -> Option<Member> {
        let member = self.members.remove(&id)?;
        self.ids.remove(&member.body.node.instance_id_unchecked());
        Some(member)
    }

    pub fn has(&self, id: Id) -> bool {
        self.members.contains_key(&id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Member> {
        self.members.get_mut(&id).filter(|member| is_present(&member.body.node))
    }

    pub fn node(&self, id: Id) -> Option<Gd<Node3D>> {
        self.members.get(&id).map(|member| &member.body.node).filter(|node| is_present(node)).cloned()
    }

    pub fn ids(&self) -> Vec<Id> {
        self.members.keys().copied().collect()
    }

    pub fn keepers(&self) -> BTreeSet<Id> {
        self.members
            .iter()
            .filter(|(_, member)| member.settings.keeps_own_health)
            .map(|(&id, _)| id)
            .collect()
    }

    pub fn carriers(&self) -> BTreeSet<InstanceId> {
        self.members.values().map(|member| member.body.carrier.instance_id_unchecked()).collect()
    }

    /// It matters only to a body that Godot moves.
    pub fn throw(&mut self, id: Id, velocity: Vector3) {
        if let Some(member) = self.get_mut(id) {
            member.thrown = Some(velocity);
        }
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
        let Some(role) = Role::of(node) else { return Ok(()) };
        if let Some(member) =
            self.cast.ids.get(&node.instance_id()).and_then(|id| self.cast.members.get_mut(id))
        {
            member.find_body();
            return Ok(());
        }
        let this = self.to_gd();
        let id = match &role {
            Role::Actor(actor) => {
                self.world_mut()?.add_actor(actor.bind().actor(key_of(node, actor.bind().key, &this)))?
            }
            Role::Npc(npc) if npc.bind().kind.is_empty() => self.unclaimed(&npc.bind().own_name())?,
            Role::Npc(npc) => {
                self.world_mut()?.spawn(npc.bind().spawn(key_of(node, npc.bind().key, &this))?)?
            }
        };
        self.bind_node(id, role, false)
    }

    /// For an NPC's node that has been given another kind.
    pub fn enrol_afresh(&mut self, node: &Gd<Node3D>) {
        let Some(run) = &mut self.run else { return };
        if let Some(&id) = self.cast.ids.get(&node.instance_id()) {
            self.cast.remove(id);
            _ = run.world.remove(id);
        }
        self.admit(std::slice::from_ref(node));
    }

    fn unclaimed(&self, name: &str) -> Result<Id> {
        let world = self.world()?;
        world.named(name).find(|&id| world.npc(id).is_ok() && !self.cast.has(id)).ok_or_else(|| {
            let message = format!("it has no `kind`, and there is no NPC called `{name}` that lacks a node");
            Failure::new(Code::ERR_CANT_RESOLVE, message)
        })
    }

    fn bind_node(&mut self, id: Id, role: Role, is_made: bool) -> Result<()> {
        let (identity, body) = (Identity::of(self.world()?.someone(id)?), role.body());
        let agreed = if body.node.is_inside_tree() { body.node.get_global_position() } else { Vector3::INF };
        if !is_made && identity.key != 0 && !is_key_of_a_node(identity.key) {
            self.cast.keys_given.insert(identity.key);
        }
        let file = body.carrier.get_scene_file_path();
        if let Some(kind) = identity.kind.clone().filter(|_| !file.is_empty() && !is_made) {
            self.cast.origins.insert(kind, (file, body.carrier.get_parent()));
        }
        let (benched, thrown, velocity) = Default::default();
        let (settings, puppet) = (Settings::of(&role), Rc::new(RefCell::new(Puppet::of(body.clone()))));
        let is_fresh = !is_made;
        let first_variables = if let Role::Npc(npc) = &role { npc.bind().variables.hash_u32() } else { 0 };
        self.cast.insert(
            id,
            Member {
                body,
                role,
                identity,
                is_made,
                is_fresh,
                first_variables,
                agreed,
                benched,
                thrown,
                velocity,
                settings,
                puppet,
            },
        );
        Ok(())
    }

    /// Reads each node's settings, and removes those whose nodes have been freed or have left the tree.
    /// Doing so only now lets a node be reparented.
    pub(super) fn call_the_roll(&mut self) {
        let Some(run) = &mut self.run else { return };
        let mut departed = Vec::new();
        for (&id, member) in &mut self.cast.members {
            if is_present(&member.body.node) {
                member.settings = Settings::of(&member.role);
            } else {
                departed.push(id);
            }
        }
        for id in departed {
            self.cast.remove(id);
            // It may have left the world too.
            _ = run.world.remove(id);
        }
    }

    /// Makes a node for an NPC that has none, if there is a scene for its kind.
    pub(super) fn dress(this: &mut Gd<Self>, id: Id) {
        let scene = this.bind().scene_for(id);
        if let Some(scene) = scene {
            Self::dress_in(this, id, &scene, None);
        }
    }

    pub(super) fn dress_in(this: &mut Gd<Self>, id: Id, scene: &Gd<PackedScene>, parent: Option<Gd<Node>>) {
        let Some(root) = scene.instantiate() else { return };
        let npc = root.clone().try_cast::<DenizenNpc>().ok().or_else(|| child_of(&root));
        let Some(mut npc) =
            npc.filter(|_| this.is_instance_valid() && root.clone().try_cast::<Node3D>().is_ok())
        else {
            root.free();
            invalid(format!(
                "{}: an NPC's scene must be a DenizenNpc, or a Node3D with one as a child",
                scene.get_path()
            ))
            .report();
            return;
        };
        npc.bind_mut().world = Some(this.clone());
        npc.bind_mut().moves =
            if npc.instance_id() == root.instance_id() { Moves::Itself } else { Moves::Parent };
        let role = Role::Npc(npc);
        let Body { node, mut carrier } = role.body();
        let feet = if carrier == node { Vector3::ZERO } else { carrier.get_basis() * node.get_position() };
        let position = this.bind().ask(|world| Ok(vector(world.someone(id)?.position())));
        let mut parent = parent.filter(is_present).unwrap_or_else(|| this.clone().upcast());
        let frame =
            parent.clone().try_cast::<Node3D>().map_or(Transform3D::IDENTITY, |it| it.get_global_transform());
        carrier.set_position(frame.affine_inverse() * position.unwrap_or_default() - feet);
        let bound = this.bind_mut().bind_node(id, role, true);
        match reported(bound) {
            Some(()) => parent.add_child(&root),
            None => root.free(),
        }
    }

    fn scene_for(&self, id: Id) -> Option<Gd<PackedScene>> {
        let npc = self.run.as_ref()?.world.npc(id).ok().filter(|npc| npc.has_body() && !self.cast.has(id))?;
        self.npc_scenes.get(npc.kind()?).flatten().or_else(|| self.default_npc_scene.clone())
    }
}

/// Tells the node of someone who has left the world, and frees it if it wants that.
pub fn dismiss(member: Member, reason: &str) {
    let Body { mut node, mut carrier } = member.body;
    if node.is_instance_valid() {
        node.emit_signal("removed", vslice![reason]);
    }
    if matches!(&member.role, Role::Npc(npc) if npc.is_instance_valid() && npc.bind().free_when_removed)
        && carrier.is_instance_valid()
    {
        carrier.queue_free();
    }
}
