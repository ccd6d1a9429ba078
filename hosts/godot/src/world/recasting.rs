//! Matches nodes to the world that a load or a restore brings back, and tells each what changed.

use denizen::{Id, Layer, Someone, World};
use godot::prelude::*;

use super::cast::{Identity, Member, Role, dismiss, is_present};
use super::signals::emit;
use super::{DenizenWorld, living};
use crate::convert::{number_of, vector};
use crate::failure::Result;
use crate::nodes::body::Body;
use crate::nodes::is_key_of_a_node;

const CAUSE: &str = "a save or a snapshot was loaded";

/// What a node has had signals about.
#[derive(Default)]
struct Standing {
    is_alive: bool,
    state: String,
    enemy: Option<Id>,
}

impl Standing {
    fn of(world: &World, id: Id) -> Self {
        let is_alive = world.someone(id).is_ok_and(|someone| someone.is_alive());
        let of_npc = |npc: denizen::Npc<'_>| Self { is_alive, state: npc.state().into(), enemy: npc.enemy() };
        world.npc(id).map_or(Self { is_alive, ..Self::default() }, of_npc)
    }
}

/// The nodes' standings, taken while the world might yet jump.
pub(super) struct Standings(Vec<(Id, Standing)>);

struct Change {
    body: Body,
    feet: Vector3,
    before: Standing,
    after: Standing,
}

impl Change {
    fn tell(self) {
        let Self { body: Body { node, .. }, before, after, .. } = self;
        let tell = |signal, arguments: &[Variant]| emit(Some(&node), signal, arguments);
        match (before.is_alive, after.is_alive) {
            (true, false) => tell("died", vslice![0]),
            (false, true) => tell("resurrected", &[]),
            _ => {}
        }
        if before.state != after.state {
            tell("state_changed", vslice![after.state, CAUSE]);
        }
        if before.enemy != after.enemy {
            tell("enemy_changed", vslice![number_of(after.enemy), CAUSE]);
        }
        tell("restored", &[]);
    }
}

impl DenizenWorld {
    pub(super) fn go_back(mut this: Gd<Self>, go: impl FnOnce(&mut World) -> Result<()>) -> Result<()> {
        let nodes = Self::nodes(&this)?;
        let before = this.bind().standings()?;
        go(this.bind_mut().world_mut()?)?;
        Self::follow_jump(this, nodes, before)
    }

    pub(super) fn standings(&self) -> Result<Standings> {
        let world = self.world()?;
        Ok(Standings(self.cast.ids().into_iter().map(|id| (id, Standing::of(world, id))).collect()))
    }

    pub(super) fn follow_jump(mut this: Gd<Self>, nodes: Vec<Gd<Node3D>>, before: Standings) -> Result<()> {
        let mut node = this.bind_mut();
        node.timeline += 1;
        node.tasks.values_mut().for_each(|task| task.bind_mut().close());
        node.restart_observers();
        let (strays, changes) = node.recast(before.0);
        // What the game has added since is still in its scene, and so stays in the world.
        let stays = |node: &Gd<Node3D>| !matches!(Role::of(node), Some(Role::Npc(_)));
        let staying: Vec<_> = nodes.into_iter().filter(stays).collect();
        node.admit(&staying);
        node.rebind_scenery();
        node.add_points(&staying);
        let ids: Vec<Id> = node.world()?.npcs().map(|npc| npc.id()).collect();
        drop(node);

        for change in changes.iter().filter(|change| is_present(&change.body.node)) {
            change.body.clone().jump(change.feet);
        }
        strays.into_iter().for_each(|member| dismiss(member, "it is not in the save or snapshot"));
        for id in ids {
            let Ok(mut this) = living(&this) else { return Ok(()) };
            Self::dress(&mut this, id);
            if let Ok(this) = living(&this) {
                Self::lay_ghost(this, id);
            }
        }
        _ = living(&this).inspect(Self::show_scenery).and_then(|mut this| Self::show_poses(&mut this, 0.0));
        changes.into_iter().for_each(Change::tell);
        Ok(())
    }

    /// An NPC whose node has gone gets another like it. Failing that it is removed, or it would fight unseen.
    fn lay_ghost(mut this: Gd<Self>, id: Id) {
        let node = this.bind();
        let Some(world) = node.world().ok().filter(|_| !node.cast.has(id)) else { return };
        let had_node = |npc: &denizen::Npc<'_>| {
            let is_of_a_point = world.spawn_point_of(id).is_ok_and(|point| point.is_some());
            !is_of_a_point && (is_key_of_a_node(npc.key()) || node.cast.keys_given.contains(&npc.key()))
        };
        let Some(npc) = world.npc(id).ok().filter(had_node) else { return };
        let (kind, name) =
            (npc.kind().unwrap_or_default().to_owned(), npc.name().unwrap_or_default().to_owned());
        let origin = node.cast.origins.get(&kind).cloned();
        drop(node);
        match origin.and_then(|(file, parent)| Some((try_load::<PackedScene>(&file).ok()?, parent))) {
            Some((scene, parent)) => Self::dress_in(&mut this, id, &scene, parent),
            None => {
                godot_warn!(
                    "Denizen: `{name}` was in the save, but its node has gone, so it is left out; give `npc_scenes` a scene for `{kind}`"
                );
                _ = this.bind_mut().world_mut().map(|world| world.remove(id));
            }
        }
    }

    /// Returns the NPCs' nodes that have no match, and what has changed for the rest.
    fn recast(&mut self, before: Vec<(Id, Standing)>) -> (Vec<Member>, Vec<Change>) {
        type Match = fn(Someone<'_>, Id, &Member) -> bool;
        // Those that keep their ids go first, so that no namesake takes one. A node that Godot named has another path, and
        // so another key, in each run of the game.
        const MATCHES: [Match; 3] = [
            |someone, id, member| someone.id() == id && Identity::of(someone) == member.identity,
            |someone, _, member| !member.is_made && Identity::of(someone) == member.identity,
            |someone, _, member| {
                let is_unnamed = member.body.carrier.get_name().begins_with("@");
                is_unnamed
                    && is_key_of_a_node(someone.key())
                    && someone.kind() == member.identity.kind.as_deref()
            },
        ];
        let (Some(run), mut changes) = (&self.run, Vec::new()) else { return Default::default() };
        let members =
            before.into_iter().filter_map(|(id, standing)| Some((id, self.cast.remove(id)?, standing)));
        let mut left: Vec<_> = members.filter(|(_, member, _)| is_present(&member.body.node)).collect();
        for (pass, matches) in MATCHES.into_iter().enumerate() {
            for (id, mut member, before) in std::mem::take(&mut left) {
                let others = run.world.everyone().take_while(|_| pass > 0);
                let mut candidates = run.world.someone(id).into_iter().chain(others);
                let Some(someone) =
                    candidates.find(|&it| !self.cast.has(it.id()) && matches(it, id, &member))
                else {
                    left.push((id, member, before));
                    continue;
                };
                let is_held = run.world.npc(someone.id()).ok().is_none_or(|npc| npc.layer() >= Layer::Held);
                member.benched = (someone.phases() == 0 && is_held).then(|| member.benched.unwrap_or(1));
                (member.identity, member.agreed) = (Identity::of(someone), vector(someone.position()));
                (member.is_fresh, member.thrown) = (false, None);
                let after = Standing::of(&run.world, someone.id());
                changes.push(Change { body: member.body.clone(), feet: member.agreed, before, after });
                self.cast.insert(someone.id(), member);
            }
        }
        let strays = left
            .into_iter()
            .map(|(_, member, _)| member)
            .filter(|member| matches!(member.role, Role::Npc(_)));
        (strays.collect(), changes)
    }
}
