//! The rules that hold in peace too: getting about, and following.

use denizen_core::internal::peek::Peek;
use denizen_core::{Locomotion, Someone};
use glam::Vec3;

use super::record::{Record, lasts};
use super::{Fault, Moment};
use crate::console::names::called;

/// A follower further off than this many metres should be catching up.
const FAR_BEHIND: f32 = 18.0;

pub fn stuck(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let first = record.stalls.began(2, 7.0, moment.now)?;
    let since = record.anchor.1;
    if since >= first {
        return None;
    }
    let is_beside = |other: &Someone<'_>| {
        let apart = record.position.distance(other.position().into());
        other.id() != moment.npc.id()
            && other.is_alive()
            && apart < other.radius() + moment.npc.radius() + 0.5
    };
    let beside = Peek(moment.world).awake().find(is_beside);
    let beside =
        beside.map(|other| format!(", next to {}", called(moment.world, other.id()))).unwrap_or_default();
    Some(Fault::since(since.max(first - 3.0), format!("it was stuck {}{beside}", record.stall_reason)))
}

pub fn out_of_level(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let (npc, feet) = (moment.npc, record.position);
    let is_outside = |[least, most]: [[f32; 3]; 2]| {
        feet.clamp(least.into(), Vec3::from(most).with_y(f32::MAX)).distance(feet) > 5.0
    };
    let wrong = match Peek(moment.world).means(npc).locomotion {
        Locomotion::Fly if moment.is_in_water(feet + Vec3::Y * npc.height()) => {
            Some("it is flying under water")
        }
        Locomotion::Swim
            if !moment.is_in_water(feet) && !moment.is_in_water(feet + Vec3::Y * npc.height() * 0.5) =>
        {
            Some("it is swimming out of water")
        }
        Locomotion::Walk if moment.world.level().bounds().is_some_and(is_outside) => {
            Some("it is outside the level")
        }
        _ => None,
    };
    // One that was put there and has never stirred is its mapper's affair, and `check` says so.
    let has_moved = record.position.distance(npc.home().into()) > 1.0;
    let since =
        lasts(&mut record.astray_since, wrong.is_some() && has_moved && moment.is_free(), 2.0, moment.now)?;
    Some(Fault::since(since, wrong?))
}

pub fn follower_lost(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let leader = moment.npc.leader().and_then(|leader| moment.world.someone(leader).ok());
    let leader = leader.filter(|leader| leader.is_player() && leader.is_alive() && moment.is_free());
    let gap = leader.map_or(0.0, |leader| record.position.distance(leader.position().into()));
    let (nearest, since) = &mut record.lag;
    if gap < FAR_BEHIND || *nearest < FAR_BEHIND || gap < *nearest - 2.0 {
        (*nearest, *since) = (gap, moment.now);
    }
    (moment.now - *since >= 10.0)
        .then(|| Fault::since(*since, format!("it is {gap:.0} m from its leader, and not catching up")))
}

pub fn follower_in_the_way(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let npc = moment.npc;
    let is_held_up = |&(player, by): &(_, _)| {
        let is_still =
            moment.world.someone(player).is_ok_and(|player| Vec3::from(player.velocity()).length() < 1.0);
        by == npc.id() && npc.leader() == Some(player) && is_still && moment.is_free()
    };
    let since = lasts(&mut record.blocks_since, moment.blocked.iter().any(is_held_up), 2.5, moment.now)?;
    Some(Fault::since(since, "its leader is pushing against it, and cannot get by"))
}
