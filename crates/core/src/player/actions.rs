//! What a player does with their hands: shoot, use things and open doors.

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, lift, yaw_of};
use denizen_nav::space::{Mechanism, Openers};
use glam::Vec3;

use super::PlayerBody;
use super::motion::Hull;
use crate::combat::Blow;
use crate::error::Result;
use crate::event::EntityId;
use crate::fixture::Operation;
use crate::level::Device;
use crate::peek::Peek;
use crate::senses::{Stimulus, StimulusKind};
use crate::value::{Id, position};
use crate::world::World;

/// In metres: how far a hand reaches, a shot flies, and a shot is heard.
const REACH: f32 = 2.5;
const RANGE: f32 = 80.0;
const SHOT_CARRIES: f32 = 25.0;

#[derive(Clone, Copy, Debug)]
pub struct PlayerShot {
    pub from: Vec3,
    pub to: Vec3,
    pub struck: Option<Id>,
}

enum Usable {
    Npc(Id),
    Entity(EntityId),
}

impl PlayerBody {
    /// A point of someone that a shot would hit, if any shows.
    pub fn aim_at(&self, world: &World, target: Id) -> Option<Vec3> {
        let (eyes, other) = (Vec3::from(world.someone(self.id).ok()?.eyes()), world.someone(target).ok()?);
        let parts =
            [0.65, 0.92, 0.25].map(|share| Vec3::from(other.position()) + Vec3::Y * other.height() * share);
        parts.into_iter().find(|&part| {
            part.distance(eyes) < RANGE
                && Peek(world).space().is_clear(eyes, part, Probe::Body)
                && Peek(world).first_struck(self.id, eyes, part).is_some_and(|(struck, _)| struck == target)
        })
    }

    /// Shoots at whatever shows of someone, or else at their eyes, and returns whom that hits.
    pub fn attack(&mut self, world: &mut World, target: Id, damage: f32) -> Result<Option<Id>> {
        let point = self.aim_at(world, target).map_or(world.someone(target)?.eyes(), Into::into);
        Ok(self.shoot(world, point, damage)?.struck)
    }

    /// Turns to a point and fires a gun at it, which hurts the first body in the way.
    pub fn shoot(&mut self, world: &mut World, at: [f32; 3], damage: f32) -> Result<PlayerShot> {
        let player = world.someone(self.id)?;
        let (feet, from) = (player.position(), Vec3::from(player.eyes()));
        if !player.is_alive() {
            return Ok(PlayerShot { from, to: from, struck: None });
        }
        let along = (position("the aim", at)? - from).normalize_or(Vec3::X);
        let far = from + along * RANGE;
        let wall = Peek(world).space().cast(from, far, Probe::Body);
        let end = wall.map_or(far, |(hit, _)| from.lerp(far, hit.fraction));
        let struck = Peek(world).first_struck(self.id, from, end);
        let to = struck.map_or(end, |(_, point)| point);
        world.move_actor(self.id, feet, flat(along).try_normalize().map_or(player.yaw(), yaw_of))?;
        world.emit(Stimulus::new(StimulusKind::Combat, feet, SHOT_CARRIES).from(self.id))?;
        if let Some((target, _)) = struck {
            let mut blow = Blow::new(target, damage);
            blow.by = Some(self.id);
            blow.position = Some(to.into());
            blow.damage_type = Some("bullet".into());
            blow.group = world.someone(target)?.hit_group(to.into());
            world.hit(blow)?;
        }
        Ok(PlayerShot { from, to, struck: struck.map(|(target, _)| target) })
    }

    /// Uses the nearest NPC, door, button or lift that its hand can get to.
    pub fn press_use(&self, world: &mut World) -> Result<()> {
        let (player, peek) = (world.someone(self.id)?, Peek(world));
        let hand = Vec3::from(player.position()).lerp(player.eyes().into(), 0.6);
        let npcs = world.npcs().filter(|npc| npc.is_alive());
        let npcs =
            npcs.map(|npc| (Vec3::from(npc.position()).lerp(npc.eyes().into(), 0.6), Usable::Npc(npc.id())));
        let things = world.entities().zip(peek.blueprint().entities()).filter(|(entity, data)| {
            entity.is_present()
                && matches!(
                    data.logic.device,
                    Device::Door(_) | Device::Button { .. } | Device::Platform { .. }
                )
        });
        let things = things.map(|(entity, data)| {
            let gate = entity.fixture().and_then(|own| peek.gates().find(|&(fixture, _)| fixture == own));
            let bounds = gate.map(|(_, gate)| peek.space().bounds_of(gate));
            let shift = Vec3::from(entity.position()) - Vec3::from(data.position);
            let drawn = data.shapes.iter().map(|shape| shape.bounds().closest(hand - shift) + shift);
            let nearest = || drawn.min_by_key(|point| point.distance(hand).to_bits());
            let point = bounds.map(|bounds| bounds.closest(hand)).or_else(nearest);
            (point.unwrap_or(entity.position().into()), Usable::Entity(entity.id()))
        });
        // The point lies on the thing itself, so the last of the way need not be clear.
        let is_in_reach = |point: Vec3| {
            point.distance(hand) <= REACH
                && peek.space().is_clear(hand, point.move_towards(hand, 0.05), Probe::Body)
        };
        let near = npcs.chain(things).filter(|(point, _)| is_in_reach(*point));
        match near.min_by_key(|(point, _)| point.distance(hand).to_bits()) {
            Some((_, Usable::Npc(npc))) => world.interact(npc, self.id),
            Some((_, Usable::Entity(entity))) => world.use_entity(entity, self.id),
            None => Ok(()),
        }
    }

    /// A door that opens for NPCs opens for one who walks into it.
    pub(super) fn open_door_ahead(&self, world: &mut World, stride: Vec3) -> Result<()> {
        let Some(heading) = flat(stride).try_normalize() else { return Ok(()) };
        let (hull, peek) = (Hull::of(world, self.id)?, Peek(world));
        let chest = hull.feet + Vec3::Y * (hull.step + hull.radius());
        let ahead = chest + lift(heading * (hull.radius() + 0.8), 0.0);
        let Some((_, Some(gate))) = peek.space().cast(chest, ahead, Probe::Body) else { return Ok(()) };
        let Some(Mechanism::Door(door)) = peek.space().mechanism(gate) else { return Ok(()) };
        if door.manual || door.is_locked() || door.openers() == Openers::Npcs || door.is_opening() {
            return Ok(());
        }
        let fixture = peek.gates().find(|&(_, known)| known == gate);
        fixture.map_or(Ok(()), |(fixture, _)| world.operate(fixture, Operation::Open))
    }
}
