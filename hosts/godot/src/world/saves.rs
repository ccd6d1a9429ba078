//! Snapshots and saves. `recasting` matches nodes to the world that they bring back.

use denizen::Snapshot;
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{id_of, number_of, yaw_of};
use crate::failure::{Code, code_of, invalid, reported, warn_of};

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
    #[func(gd_self)]
    fn snapshot(this: Gd<Self>) -> Option<Gd<DenizenSnapshot>> {
        let snapshot = Self::up_to_date(this)?.bind().ask(|world| Ok(world.snapshot()))?;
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
    #[func(gd_self)]
    fn save_bytes(this: Gd<Self>) -> PackedByteArray {
        Self::up_to_date(this)
            .and_then(|this| this.bind().ask(|world| Ok(world.save())))
            .unwrap_or_default()
            .into()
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
    /// A game often moves its player to a checkpoint, and saves in the same frame.
    fn up_to_date(mut this: Gd<Self>) -> Option<Gd<Self>> {
        this.bind_mut().call_the_roll();
        if this.is_inside_tree() {
            reported(Self::agree_on_positions(&mut this))?;
        }
        Some(this)
    }
}
