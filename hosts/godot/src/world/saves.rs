//! Snapshots and saves, and matching nodes to the world that they bring back.

use denizen::{Id, Snapshot, World};
use godot::prelude::*;

use super::cast::{Identity, Member, dismiss, is_present};
use super::{DenizenWorld, living};
use crate::convert::{id_of, number_of, vector, yaw_of};
use crate::failure::{Code, Result, code_of, invalid, warn_of};
use crate::nodes::actor::DenizenActor;
use crate::nodes::body;
use crate::nodes::spawn::DenizenSpawn;

/// A world as it was, in memory. It suits any world that shares the project, until that is reloaded.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenSnapshot {
    /// The ticks that had run.
    #[var(no_set)]
    tick: i64,
    snapshot: Snapshot,
}

#[godot_api(secondary)]
impl DenizenWorld {
    /// The world as it is, for `restore`.
    #[func]
    fn snapshot(&mut self) -> Option<Gd<DenizenSnapshot>> {
        self.remove_the_departed();
        let snapshot = self.ask(|world| Ok(world.snapshot()))?;
        Some(Gd::from_object(DenizenSnapshot { tick: snapshot.tick().cast_signed(), snapshot }))
    }

    /// Goes back, or forward, to a snapshot, and brings its nodes into line.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: Option<Gd<DenizenSnapshot>>) -> Code {
        code_of(Self::go_back(this, |world| {
            Ok(world.restore(&snapshot.ok_or_else(|| invalid("the snapshot is null"))?.bind().snapshot)?)
        }))
    }

    /// A save, for `load_bytes` in this release or any later one.
    #[func]
    fn save_bytes(&mut self) -> PackedByteArray {
        self.remove_the_departed();
        self.ask(|world| Ok(world.save())).unwrap_or_default().into()
    }

    /// Replaces all that is in the world with a save, and brings its nodes into line. A refusal changes nothing.
    #[func(gd_self)]
    fn load_bytes(this: Gd<Self>, save: PackedByteArray) -> Code {
        code_of(Self::go_back(this, |world| {
            warn_of(&world.load(save.as_slice())?);
            Ok(())
        }))
    }

    /// A hash of the whole changing state. It costs several ticks.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.ask(|world| Ok(world.state_hash().cast_signed())).unwrap_or_default()
    }

    /// Takes a living NPC out of the world, as bytes for `put_npc`.
    #[func]
    fn take_npc(&mut self, id: i64) -> PackedByteArray {
        self.make(|world| Ok(world.take_npc(id_of(id))?)).unwrap_or_default().into()
    }

    /// Brings in an NPC that was taken from any world. Returns its id, or 0.
    #[func]
    fn put_npc(&mut self, npc: PackedByteArray, position: Vector3, #[opt(default = 0.0)] yaw: f32) -> i64 {
        number_of(self.make(|world| {
            let (id, problems) = world.put_npc(npc.as_slice(), position.to_array(), yaw_of(yaw))?;
            warn_of(&problems);
            Ok(id)
        }))
    }
}

impl DenizenWorld {
    fn go_back(mut this: Gd<Self>, go: impl FnOnce(&mut World) -> Result<()>) -> Result<()> {
        let nodes = Self::nodes(&this)?;
        let mut node = this.bind_mut();
        go(node.world_mut()?)?;
        node.timeline += 1;
        node.tasks.values_mut().for_each(|task| task.bind_mut().close());
        node.restart_observers();
        let (strays, places) = node.recast();
        // What the game has added since is still in its scene, and so stays in the world.
        let stays = |node: &Gd<Node3D>| {
            node.clone().try_cast::<DenizenActor>().is_ok() || node.clone().try_cast::<DenizenSpawn>().is_ok()
        };
        node.admit(&nodes.into_iter().filter(stays).collect::<Vec<_>>());
        let ids: Vec<Id> = node.world()?.npcs().map(|npc| npc.id()).collect();
        drop(node);

        for (node, feet) in places {
            if is_present(&node) {
                body::jump(&node, feet);
            }
        }
        strays.into_iter().for_each(|member| dismiss(member, "it is not in the save or snapshot"));
        for id in ids {
            let Ok(mut this) = living(&this) else { return Ok(()) };
            Self::dress(&mut this, id);
        }
        _ = living(&this).and_then(|mut this| Self::show_poses(&mut this, 0.0));
        Ok(())
    }

    /// Matches nodes to those who are now in the world. Returns the NPCs' nodes that have no match, and where
    /// to put the rest.
    fn recast(&mut self) -> (Vec<Member>, Vec<(Gd<Node3D>, Vector3)>) {
        let (mut strays, mut places) = (Vec::new(), Vec::new());
        let Some(run) = &self.run else { return (strays, places) };
        let mut old = std::mem::take(&mut self.cast);
        let mut members: Vec<_> =
            old.ids().into_iter().filter_map(|id| Some((id, old.remove(id)?))).collect();
        members.retain(|(_, member)| is_present(&member.node));
        let is = |id: Id, member: &Member| {
            run.world.someone(id).is_ok_and(|it| Identity::of(it) == member.identity)
        };
        // Those that keep their ids go first, so that no namesake takes one.
        members.sort_by_cached_key(|(id, member)| !is(*id, member));
        for (id, mut member) in members {
            let others = run.world.everyone().map(|someone| someone.id()).take_while(|_| !member.is_made);
            let found = std::iter::once(id).chain(others).find(|&id| !self.cast.has(id) && is(id, &member));
            match found.and_then(|id| run.world.someone(id).ok()) {
                Some(someone) => {
                    member.agreed = vector(someone.position());
                    places.push((member.node.clone(), member.agreed));
                    self.cast.insert(someone.id(), member);
                }
                None if member.node.clone().try_cast::<DenizenActor>().is_ok() => {}
                None => strays.push(member),
            }
        }
        (strays, places)
    }
}
