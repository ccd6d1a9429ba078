//! The player whom the page walks about.

use denizen_core::internal::peek::Peek;
use denizen_core::internal::{Device, yaw_of};
use denizen_core::{Actor, Blow, Id, Operation, Result, Stimulus, StimulusKind, World};
use denizen_nav::collision::Probe;
use denizen_nav::crowd::GRAVITY;
use denizen_nav::math::{flat, lift};
use denizen_nav::space::{Mechanism, Space};
use glam::{Vec2, Vec3};
use serde::Deserialize;

/// In metres and seconds.
const RUNNING: f32 = 5.5;
const SNEAKING: f32 = 1.8;
const STEP: f32 = 0.47;
const JUMP: f32 = 6.8;
const REACH: f32 = 2.5;
const RANGE: f32 = 80.0;
const SHOT_CARRIES: f32 = 25.0;
const SHOUT_CARRIES: f32 = 15.0;
const DAMAGE: f32 = 20.0;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "sort", rename_all = "snake_case")]
pub enum Act {
    /// Until it is told otherwise. `heading` is along X and Z.
    Steer {
        heading: Vec2,
        sneaks: bool,
    },
    Jump,
    Attack {
        at: Vec3,
    },
    Use,
    Noise,
    /// Adds one if there is none, and brings one who is dead back to life.
    Place {
        at: Vec3,
    },
    Revive,
    Unseen {
        is_unseen: bool,
    },
}

#[derive(Default)]
pub struct Player {
    heading: Vec2,
    sneaks: bool,
    /// Its upward speed, while it is in the air.
    flight: Option<f32>,
    is_unseen: bool,
    /// Where it last stood, for when it falls out of the level.
    footing: Vec3,
}

pub fn find(world: &World) -> Option<Id> {
    Peek(world).players().next()
}

/// The highest floor under any part of a body, from a step above its feet to `depth` below them.
fn floor_under(space: &Space, feet: Vec3, radius: f32, depth: f32) -> Option<f32> {
    let heights = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter_map(|side| {
        let top = feet + lift(side * radius * 0.6, STEP);
        let (hit, _) = space.cast(top, top - Vec3::Y * (STEP + depth), Probe::Body)?;
        Some(top.y - hit.fraction * (STEP + depth))
    });
    heights.max_by(f32::total_cmp)
}

impl Player {
    pub fn halt(&mut self) {
        (self.heading, self.flight) = (Vec2::ZERO, None);
    }

    /// Returns the two ends of a shot.
    pub fn act(&mut self, world: &mut World, act: Act) -> Result<Option<[Vec3; 2]>> {
        let living = find(world).filter(|&id| world.someone(id).is_ok_and(|player| player.is_alive()));
        match (act, living) {
            (Act::Steer { heading, sneaks }, _) => {
                (self.heading, self.sneaks) = (heading.normalize_or_zero(), sneaks)
            }
            (Act::Unseen { is_unseen }, _) => self.is_unseen = is_unseen,
            (Act::Place { at }, _) => {
                let id = find(world)
                    .map_or_else(|| world.add_actor(Actor::player().named("player").at(at.into())), Ok)?;
                self.flight = None;
                world.resurrect(id).and_then(|()| world.teleport(id, at.into()))?;
            }
            (Act::Revive, _) => find(world).into_iter().try_for_each(|id| {
                world.resurrect(id).and_then(|()| world.set_health(id, world.someone(id)?.full_health()))
            })?,
            (_, None) => {}
            (Act::Jump, Some(_)) => self.flight = self.flight.or(Some(JUMP)),
            (Act::Attack { at }, Some(id)) => return shoot(world, id, at).map(Some),
            (Act::Use, Some(id)) => press(world, id)?,
            (Act::Noise, Some(id)) => world.emit(
                Stimulus::new(StimulusKind::Player, world.someone(id)?.position(), SHOUT_CARRIES).from(id),
            )?,
        }
        Ok(None)
    }

    /// Moves on for one tick.
    pub fn advance(&mut self, world: &mut World) -> Result<()> {
        let Some(id) = find(world) else { return Ok(()) };
        if (world.someone(id)?.phases() == 0) != self.is_unseen {
            world.set_phases(id, u32::from(!self.is_unseen))?;
        }
        let (player, space, seconds) =
            (world.someone(id)?, Peek(world).space(), 1.0 / world.tick_rate() as f32);
        let (feet, radius) = (Vec3::from(player.position()), player.radius() * 0.9);
        let heading = if player.is_alive() { self.heading } else { Vec2::ZERO };
        // One who stands still on the level is left to the console, which may be walking it along a path.
        let stands_on_fixture =
            space.fixture_between(feet + Vec3::Y * STEP, feet - Vec3::Y * STEP, Probe::Body).is_some();
        if heading == Vec2::ZERO && self.flight.is_none() && !stands_on_fixture {
            return Ok(());
        }
        let stride = lift(heading * seconds * if self.sneaks { SNEAKING } else { RUNNING }, 0.0);
        // Two spheres make the body: one clear of steps, and one for the head.
        let heights = [STEP + radius, (player.height() - radius).max(STEP + radius)];
        let moved = heights.iter().fold(stride, |stride, &height| {
            let centre = feet + Vec3::Y * height;
            lift(flat(space.sweep(centre, radius, stride) - centre), 0.0)
        });
        let to = self.fall(space, feet + moved, radius, player.height(), seconds);
        let is_lost = world.level().bounds().is_some_and(|[least, _]| to.y < least[1] - 20.0);
        let chest = feet + Vec3::Y * heights[0];
        let door = space.fixture_between(chest, chest + lift(heading * (radius + STEP), 0.0), Probe::Body).filter(|&gate| {
            matches!(space.mechanism(gate), Some(Mechanism::Door(door)) if !door.manual && !door.is_locked())
        });
        let door = door.and_then(|door| Peek(world).gates().find(|&(_, gate)| gate == door));
        let yaw = if heading == Vec2::ZERO { player.yaw() } else { yaw_of(heading) };
        let loudness = if self.sneaks { 0.0 } else { 1.0 };
        door.into_iter().try_for_each(|(door, _)| world.operate(door, Operation::Open))?;
        if is_lost {
            self.flight = None;
            return world.teleport(id, self.footing.into());
        }
        world.set_loudness(id, loudness).and_then(|()| world.move_actor(id, to.into(), yaw))
    }

    fn fall(&mut self, space: &Space, feet: Vec3, radius: f32, height: f32, seconds: f32) -> Vec3 {
        let speed = self.flight.map(|speed| speed - GRAVITY * seconds);
        let rise = speed.unwrap_or(0.0) * seconds;
        let depth = if speed.is_some() { -rise } else { STEP };
        if let Some(floor) = floor_under(space, feet, radius, depth).filter(|_| rise <= 0.0) {
            (self.flight, self.footing) = (None, feet.with_y(floor));
            return self.footing;
        }
        let has_room = rise <= 0.0
            || space.is_clear(feet + Vec3::Y * STEP, feet + Vec3::Y * (height + rise), Probe::Body);
        self.flight = Some(speed.filter(|_| has_room).unwrap_or(0.0));
        if has_room { feet + Vec3::Y * rise } else { feet }
    }
}

fn shoot(world: &mut World, id: Id, at: Vec3) -> Result<[Vec3; 2]> {
    let player = world.someone(id)?;
    let (feet, from) = (player.position(), Vec3::from(player.position()).lerp(player.eyes().into(), 0.85));
    let along = (at - from).normalize_or(Vec3::X);
    let end =
        world.trace(from.into(), (from + along * RANGE).into())?.map_or(from + along * RANGE, Vec3::from);
    let struck = Peek(world).first_struck(id, from, end);
    let to = struck.map_or(end, |(_, point)| point);
    world.move_actor(id, feet, yaw_of(flat(along).normalize_or(Vec2::X)))?;
    world.emit(Stimulus::new(StimulusKind::Combat, feet, SHOT_CARRIES).from(id))?;
    if let Some((target, _)) = struck {
        let mut blow = Blow::new(target, DAMAGE);
        (blow.by, blow.position, blow.damage_type) = (Some(id), Some(to.into()), Some("bullet".into()));
        blow.group = world.someone(target)?.hit_group(to.into());
        world.hit(blow)?;
    }
    Ok([from, to])
}

/// Uses the nearest NPC, door or button within reach.
fn press(world: &mut World, id: Id) -> Result<()> {
    let (player, peek) = (world.someone(id)?, Peek(world));
    let hand = Vec3::from(player.position()).lerp(player.eyes().into(), 0.6);
    let npcs = world.npcs().filter(|npc| npc.is_alive());
    let npcs = npcs
        .map(|npc| (hand.distance(Vec3::from(npc.position()).lerp(npc.eyes().into(), 0.6)), Ok(npc.id())));
    let things = world.entities().zip(peek.blueprint().entities()).filter(|(entity, data)| {
        entity.is_present()
            && matches!(data.logic.device, Device::Door(_) | Device::Button { .. } | Device::Platform { .. })
    });
    let things = things.map(|(entity, _)| {
        let gate = entity.fixture().and_then(|own| peek.gates().find(|&(fixture, _)| fixture == own));
        let nearest =
            gate.map_or(entity.position().into(), |(_, gate)| peek.space().bounds_of(gate).closest(hand));
        (hand.distance(nearest), Err(entity.id()))
    });
    match npcs.chain(things).filter(|near| near.0 <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, Ok(npc))) => world.interact(npc, id),
        Some((_, Err(entity))) => world.use_entity(entity, id),
        None => Ok(()),
    }
}
