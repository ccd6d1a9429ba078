//! The player whom the page walks about.

use denizen_core::internal::PlayerBody;
use denizen_core::internal::peek::Peek;
use denizen_core::{Actor, Error, ErrorKind, Id, Result, Stimulus, StimulusKind, World};
use denizen_nav::collision::Probe;
use denizen_nav::math::lift;
use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::session::Terminal;

/// In metres and seconds.
const RUNNING: f32 = 5.5;
const SNEAKING: f32 = 1.8;
const SHOUT_CARRIES: f32 = 15.0;
/// From a click, to where the player is put.
const FURTHEST_FLOOR: f32 = 1.0;
const KNEES: Vec3 = Vec3::new(0.0, 0.3, 0.0);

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

/// The keys that the page holds down.
#[derive(Default)]
pub struct Player {
    heading: Vec2,
    sneaks: bool,
    pub is_unseen: bool,
    /// The keys last moved the body. While they do not, it is left to the console.
    is_steering: bool,
}

pub fn find(world: &World) -> Option<Id> {
    Peek(world).players().next()
}

impl Player {
    pub fn halt(&mut self) {
        self.heading = Vec2::ZERO;
    }

    /// Returns the two ends of a shot.
    pub fn act(
        &mut self,
        world: &mut World,
        terminal: &mut impl Terminal,
        act: Act,
    ) -> Result<Option<[Vec3; 2]>> {
        let living = find(world).filter(|&id| world.someone(id).is_ok_and(|player| player.is_alive()));
        match (act, living) {
            (Act::Steer { heading, sneaks }, _) => {
                (self.heading, self.sneaks) = (heading.normalize_or_zero(), sneaks)
            }
            (Act::Unseen { is_unseen }, _) => self.is_unseen = is_unseen,
            (Act::Place { at }, _) => {
                let floor = world.navigator().nearest_point(at.into())?.map(Vec3::from);
                let is_clear =
                    |floor: &Vec3| Peek(world).space().is_clear(*floor + KNEES, at + KNEES, Probe::Body);
                let at = floor.filter(|floor| floor.distance(at) <= FURTHEST_FLOOR && is_clear(floor));
                let at =
                    at.ok_or_else(|| Error::new(ErrorKind::InvalidValue, "a player cannot stand there"))?;
                (self.is_unseen, self.heading) = (false, Vec2::ZERO);
                let id = find(world)
                    .map_or_else(|| world.add_actor(Actor::player().named("player").at(at.into())), Ok)?;
                world.resurrect(id)?;
                world.teleport(id, at.into())?;
                *terminal.body(id) = PlayerBody::of(id);
            }
            (Act::Revive, _) => {
                if let Some(id) = find(world) {
                    world.resurrect(id)?;
                    world.set_health(id, world.someone(id)?.full_health())?;
                }
            }
            (_, None) => {}
            (Act::Jump, Some(id)) => terminal.body(id).jump(world),
            (Act::Attack { at }, Some(id)) => {
                let shot = terminal.body(id).shoot(world, at.into(), PlayerBody::DAMAGE)?;
                return Ok(Some([shot.from, shot.to]));
            }
            (Act::Use, Some(id)) => terminal.body(id).press_use(world)?,
            (Act::Noise, Some(id)) => world.emit(
                Stimulus::new(StimulusKind::Player, world.someone(id)?.position(), SHOUT_CARRIES).from(id),
            )?,
        }
        Ok(None)
    }

    /// Makes the world agree with the page on whether the player can be seen.
    pub fn show_or_hide(&self, world: &mut World) -> Result<()> {
        match find(world) {
            Some(id) if (world.someone(id)?.phases() == 0) != self.is_unseen => {
                world.set_phases(id, u32::from(!self.is_unseen))
            }
            _ => Ok(()),
        }
    }

    /// Tells the body what the keys say, before each tick. In water, one who sneaks dives and one who runs rises.
    pub fn advance(&mut self, world: &mut World, terminal: &mut impl Terminal) -> Result<()> {
        let Some(id) = find(world) else { return Ok(()) };
        self.show_or_hide(world)?;
        let was_steering = std::mem::replace(&mut self.is_steering, self.heading != Vec2::ZERO);
        if self.is_steering {
            let (speed, rise, loudness) =
                if self.sneaks { (SNEAKING, -SNEAKING, 0.0) } else { (RUNNING, SNEAKING, 1.0) };
            terminal.body(id).steer(lift(self.heading * speed, rise));
            world.set_loudness(id, loudness)?;
        } else if was_steering {
            terminal.body(id).stop();
        }
        Ok(())
    }
}
