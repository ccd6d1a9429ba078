//! Plays one style against one NPC.

use denizen_core::internal::PlayerBody;
use denizen_core::internal::peek::Peek;
use denizen_core::{Id, Result, Seed, World};
use glam::{Vec2, Vec3, Vec3Swizzles};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Style;
use super::places::Places;

/// Metres per second.
pub const RUNNING: f32 = 5.5;
/// Seconds between decisions, and between shots.
const REACTION: f64 = 0.25;
const RELOAD: f64 = 1.0;
/// The share of its target's full health that a shot takes. It is small, so that a fight lasts.
const STING: f32 = 0.015;

/// A stream of seeds.
#[derive(Clone, Debug)]
pub struct Dice(pub u64);

impl Dice {
    pub fn seed(&mut self) -> Seed {
        self.0 = xxh3_64_with_seed(b"bot", self.0);
        Seed(self.0)
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * (self.seed().0 >> 40) as f32 / (1 << 24) as f32
    }
}

/// In 64 bits, so that a 32-bit platform picks the same.
pub fn pick<T: Copy>(choices: &[T], seed: Seed) -> Option<T> {
    Some(choices[seed.0.checked_rem(choices.len() as u64)? as usize])
}

#[derive(Clone, Debug)]
pub struct Tactic {
    style: Style,
    pub opponent: Id,
    dice: Dice,
    /// Its pace, as a share of its opponent's.
    pace: f32,
    /// The gap that it circles at, which is negative for the other way round.
    orbit: f32,
    /// The times of its next decision and its next shot.
    decides_at: f64,
    shoots_at: f64,
    /// The decisions that it has made.
    moves: u32,
    cover: Option<[Vec3; 2]>,
}

impl Tactic {
    pub fn new(style: Style, opponent: Id, seed: Seed) -> Self {
        let mut dice = Dice(seed.0);
        let (pace, orbit) = (dice.between(0.5, 0.85), dice.between(0.6, 2.6).powi(2));
        Self { style, opponent, dice, pace, orbit, decides_at: 0.0, shoots_at: 0.0, moves: 0, cover: None }
    }

    /// Call it on each tick, before the body moves.
    pub fn update(&mut self, world: &mut World, body: &mut PlayerBody) -> Result<()> {
        let is_alive = |id: Id| world.someone(id).is_ok_and(|someone| someone.is_alive());
        if !is_alive(self.opponent) || !is_alive(body.id()) {
            return Ok(());
        }
        if self.style == Style::Lead
            && world.npc(self.opponent)?.leader() != Some(body.id())
            && self.moves == 0
        {
            world.interact(self.opponent, body.id())?;
        }
        if world.time() >= self.decides_at {
            let pause = self.decide(world, body)?;
            (self.decides_at, self.moves) = (world.time() + pause, self.moves + 1);
        }
        if world.time() >= self.shoots_at {
            self.shoot(world, body)?;
        }
        Ok(())
    }

    fn shoot(&mut self, world: &mut World, body: &mut PlayerBody) -> Result<()> {
        if self.style == Style::Lead {
            let overhead = Vec3::from(world.someone(body.id())?.eyes()) + Vec3::Y;
            self.shoots_at = world.time() + f64::from(self.dice.between(0.3, 2.0));
            return body.shoot(world, overhead.into(), 0.0).map(drop);
        }
        if let Some(point) = body.aim_at(world, self.opponent) {
            body.shoot(world, point.into(), world.someone(self.opponent)?.full_health() * STING)?;
            self.shoots_at = if self.style == Style::RunAway { f64::INFINITY } else { world.time() + RELOAD };
        }
        Ok(())
    }

    /// Returns the seconds until its next decision.
    fn decide(&mut self, world: &World, body: &mut PlayerBody) -> Result<f64> {
        let (player, npc) = (world.someone(body.id())?, world.npc(self.opponent)?);
        let places = Places { world, player, npc, seed: self.dice.seed() };
        let (here, there) = (Vec3::from(player.position()), Vec3::from(npc.position()));
        let gap = here.distance(there) - player.radius() - npc.radius();
        let slower = (Peek(world).means(npc).speed * self.pace).clamp(1.0, RUNNING * 1.5);
        let is_idle = !body.is_moving();
        let (goal, speed) = match self.style {
            Style::RunAway if is_idle => (places.away()?, slower),
            Style::Kite if gap < 6.0 && is_idle => (places.away()?, RUNNING),
            Style::Kite if gap > 12.0 => {
                body.stop();
                (None, 0.0)
            }
            Style::Circle => (self.next_on_circle(&places)?, slower),
            Style::Peek if is_idle => {
                if self.cover.is_none() || self.moves.is_multiple_of(4) {
                    self.cover = places.cover()?;
                }
                let end =
                    self.cover.map(|ends| ends[usize::from(ends[0].distance(here) < ends[1].distance(here))]);
                go(world, body, end, RUNNING);
                return Ok(self.dice.between(1.0, 2.5).into());
            }
            Style::Perch if self.moves == 0 => (places.perch()?, RUNNING),
            Style::Block if self.moves == 0 => (places.doorway()?, RUNNING),
            Style::Snipe if self.moves == 0 => (places.facing(self.dice.between(22.0, 40.0))?, RUNNING),
            Style::Lead if is_idle && gap < 4.0 && self.dice.between(0.0, 1.0) < 0.5 => {
                (Some(there + (there - here).normalize_or_zero() * 3.0), RUNNING * 0.7)
            }
            Style::Lead if is_idle && self.dice.between(0.0, 1.0) < 0.2 => {
                (places.outing()?, self.dice.between(3.0, RUNNING))
            }
            _ => (None, 0.0),
        };
        go(world, body, goal, speed);
        Ok(REACTION)
    }

    /// It turns back at a wall or a ledge.
    fn next_on_circle(&mut self, places: &Places<'_>) -> Result<Option<Vec3>> {
        let (here, there) = (Vec3::from(places.player.position()), Vec3::from(places.npc.position()));
        let (outwards, distance) = (here - there).xz().normalize_and_length();
        let radius = self.orbit.abs() + places.player.radius() + places.npc.radius();
        let way = outwards.perp() * self.orbit.signum() + outwards * (radius - distance).clamp(-2.0, 0.5);
        let way = way.normalize_or(Vec2::X) * 2.0;
        let next = here + Vec3::new(way.x, 0.0, way.y);
        let navigator = places.world.navigator();
        let floor = navigator.nearest_point(next.into())?.filter(|&floor| next.distance(floor.into()) < 1.0);
        let floor = floor.filter(|&floor| navigator.can_walk_straight(here.into(), floor).unwrap_or(false));
        if floor.is_none() {
            self.orbit = -self.orbit;
        }
        Ok(floor.map(Vec3::from))
    }
}

/// A place that it turns out to have no way to is passed over.
fn go(world: &World, body: &mut PlayerBody, goal: Option<Vec3>, speed: f32) {
    if let Some(goal) = goal {
        _ = body.walk_to(world, goal.into(), speed);
    }
}
