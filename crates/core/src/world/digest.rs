//! Cheap summaries of a world, for when the hash of its whole state would cost more than a tick.

use super::World;
use crate::value::{Id, Value};

#[inline]
fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn pair(first: f32, second: f32) -> u64 {
    u64::from(first.to_bits()) << 32 | u64::from(second.to_bits())
}

impl World {
    /// Of every body that is awake, the minds that thought in the last tick, and how much happened in it.
    pub(super) fn digest(&self, events: usize) -> u64 {
        let (state, tick) = (&self.sim.npcs, self.tick());
        let mut digest = mix(tick, events as u64);
        for slot in state.crowd.awake().iter() {
            let (being, position) = (&state.roster.beings()[slot], state.crowd.agents()[slot].position());
            let body = pair(position.x, position.z)
                ^ pair(position.y, being.health).rotate_left(17)
                ^ pair(being.forward.x, being.forward.y).rotate_left(41);
            digest = mix(digest, body ^ state.due[slot]);
            let mind = &state.minds[slot];
            if mind.thought_on == Some(tick - 1) {
                let last =
                    mind.frames.last().map_or(0, |frame| u64::from(frame.node) << 32 ^ frame.memo().mark);
                digest = mind
                    .variables
                    .iter()
                    .fold(mix(mix(digest, last), mind.random.position()), |digest, value| {
                        mix(digest, digest_of(value))
                    });
            }
        }
        digest
    }

    /// Changes when a feed's look of someone does.
    #[inline]
    pub(crate) fn look_print(&self, id: Id) -> u64 {
        let (being, mind) = (&self.sim.npcs.roster.beings()[id.slot()], &self.sim.npcs.minds[id.slot()]);
        let flags = [mind.thought_on.is_some(), mind.is_held, mind.rare.sleep.is_some()]
            .into_iter()
            .fold(mind.layer as u64, |flags, flag| flags << 1 | u64::from(flag));
        let state = flags << 24 | u64::from(mind.state().unwrap_or(0)) << 16 | u64::from(being.faction.0);
        let print = mix(mix(pair(being.health, being.full_health), state), being.eye_height.to_bits().into());
        self.sim.npcs.animators[id.slot()]
            .body_groups
            .iter()
            .fold(print, |print, &choice| mix(print, choice.into()))
    }
}

fn digest_of(value: &Value) -> u64 {
    match value {
        Value::Nothing => 2,
        Value::Flag(flag) => u64::from(*flag),
        Value::Number(number) => number.to_bits(),
        Value::Text(text) => xxhash_rust::xxh3::xxh3_64(text.as_bytes()),
        Value::Point([x, y, z]) => mix(pair(*x, *y), z.to_bits().into()),
        Value::Id(id) => id.to_number(),
        Value::List(items) => items.iter().map(digest_of).fold(3, mix),
        Value::Record(fields) => fields.values().map(digest_of).fold(4, mix),
    }
}
