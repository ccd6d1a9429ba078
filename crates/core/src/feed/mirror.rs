//! The client's end of a feed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::wire;
use super::wire::{Play, Update, Word, metres};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{Event, FixtureId};
use crate::fixture::FixtureState;
use crate::value::Id;

/// What an [`Observer`](crate::Observer) has seen of a world. It needs no project, and runs no brain.
#[derive(Clone, Default)]
pub struct Mirror {
    /// Of the update that it expects next.
    sequence: u32,
    tick: u64,
    tick_rate: u32,
    words: Vec<Arc<str>>,
    figures: BTreeMap<u64, Seen>,
    missiles: Vec<Missile>,
    fixtures: BTreeMap<u64, wire::Fixture>,
    events: Vec<Event>,
}

#[derive(Clone, Default)]
struct Seen {
    look: wire::Look,
    position: [i32; 3],
    yaw: i16,
    plays: [Option<Play>; 2],
    played_on: u64,
}

/// An NPC or an actor in a mirror. Its position is to the centimetre, and its yaw to the degree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// Its id in the world.
    pub id: Id,
    /// The number that the host gave it.
    pub key: u64,
    /// `None` for an actor.
    pub kind: Option<&'a str>,
    /// Its name.
    pub name: Option<&'a str>,
    /// The name of its faction.
    pub faction: &'a str,
    /// An NPC's state.
    pub state: Option<&'a str>,
    /// Of its feet.
    pub position: [f32; 3],
    /// Degrees anticlockwise from +X, seen from above.
    pub yaw: f32,
    /// It is dead at 0.
    pub health: f32,
    /// The health that it starts with.
    pub full_health: f32,
    /// Of its body.
    pub radius: f32,
    /// Of its body.
    pub height: f32,
    /// How large to draw it.
    pub scale: f32,
    /// What its whole body plays.
    pub clip: Option<ShownClip<'a>>,
    /// What its upper body plays over that.
    pub upper: Option<ShownClip<'a>>,
    /// Each body group's choice.
    pub body_groups: &'a [u8],
}

/// A clip in a mirror.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownClip<'a> {
    /// Its name.
    pub clip: &'a str,
    /// How far through it was at the last update, from 0 to 1.
    pub phase: f32,
    /// What its phase gains in a second.
    pub pace: f32,
    /// Whether it starts over at its end.
    pub loops: bool,
}

/// A projectile in a mirror.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Missile {
    /// No other in its world has it.
    pub number: u64,
    /// The name of the weapon that it came from.
    pub weapon: Arc<str>,
    /// Where it is.
    pub position: [f32; 3],
    /// The way that it points, with the length of its speed.
    pub velocity: [f32; 3],
}

/// A door, a platform, a wall or an obstacle in a mirror.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownFixture<'a> {
    /// Its id in the world.
    pub id: FixtureId,
    /// Its name.
    pub name: Option<&'a str>,
    /// How it stands.
    pub state: FixtureState,
    /// Its least and greatest corners, where it is now.
    pub bounds: [[f32; 3]; 2],
}

impl std::fmt::Debug for Mirror {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mirror")
            .field("tick", &self.tick)
            .field("figures", &self.figures.len())
            .finish_non_exhaustive()
    }
}

impl Mirror {
    /// One that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in an update. One that is damaged or out of order changes nothing; its observer should then
    /// [`restart`](crate::Observer::restart).
    pub fn apply(&mut self, update: &[u8]) -> Result<()> {
        let refuse = |message: String| Error::new(ErrorKind::Format, message);
        let body = update
            .strip_prefix(&[wire::VERSION])
            .ok_or_else(|| refuse("not an update of a feed of this release".to_owned()))?;
        let update = postcard::from_bytes(body)
            .ok()
            .filter(Update::is_sound)
            .ok_or_else(|| refuse("the update is cut short or damaged".to_owned()))?;
        match update.sequence {
            0 => *self = Self::default(),
            sequence if sequence == self.sequence => {}
            sequence => {
                return Err(refuse(format!(
                    "this is update {sequence} of its feed, and the next should be {}",
                    self.sequence
                )));
            }
        }
        self.sequence = update.sequence.checked_add(1).unwrap_or(1);
        self.tick = update.tick;
        self.tick_rate = update.tick_rate;
        self.words.extend(update.words.into_iter().map(Arc::from));
        for id in update.left.iter() {
            self.figures.remove(id);
        }
        for (id, look) in update.looks {
            self.figures.entry(id).or_default().look = look;
        }
        let mut id = 0_i64;
        for (gap, step, turn) in update.moves {
            id = id.wrapping_add(gap);
            if let Some(seen) = self.figures.get_mut(&(id as u64)) {
                seen.position = std::array::from_fn(|axis| seen.position[axis].wrapping_add(step[axis]));
                seen.yaw = seen.yaw.wrapping_add(turn);
            }
        }
        for (id, plays) in update.plays {
            if let Some(seen) = self.figures.get_mut(&id) {
                seen.plays = plays;
                seen.played_on = update.tick;
            }
        }
        for (number, fixture) in update.fixtures {
            if let Some(fixture) = fixture {
                self.fixtures.insert(number, fixture);
            } else {
                self.fixtures.remove(&number);
            }
        }
        let missile = |(number, weapon, position, velocity): (u64, Word, _, _)| Missile {
            number,
            weapon: self.words.get(weapon as usize).cloned().unwrap_or_default(),
            position: metres(position),
            velocity: metres(velocity),
        };
        self.missiles = update.missiles.into_iter().map(missile).collect();
        self.events = update.events;
        Ok(())
    }

    fn word(&self, word: Word) -> &str {
        self.words.get(word as usize).map_or("", |text| text)
    }

    /// The ticks that the world had run at the last update.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Everyone in view, in order of id.
    pub fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        self.figures.keys().filter_map(|&id| self.figure(Id::from_number(id)))
    }

    /// Someone, if they are in view.
    pub fn figure(&self, id: Id) -> Option<Figure<'_>> {
        let (seen, word) = (self.figures.get(&id.to_number())?, |word| self.word(word));
        let seconds = self.tick.saturating_sub(seen.played_on) as f32 / self.tick_rate.max(1) as f32;
        let shown = |play: Play| ShownClip {
            clip: word(play.clip),
            phase: play.phase_after(seconds),
            pace: play.pace as f32 / 100.0,
            loops: play.loops,
        };
        let (look, [clip, upper]) = (&seen.look, seen.plays.map(|play| play.map(shown)));
        let [radius, height, scale] = look.size.map(|size| size as f32 / 100.0);
        Some(Figure {
            id,
            key: look.key,
            kind: look.kind.map(word),
            name: look.name.map(word),
            faction: word(look.faction),
            state: look.state.map(word),
            position: metres(seen.position),
            yaw: f32::from(seen.yaw) / wire::PER_DEGREE,
            health: look.health[0],
            full_health: look.health[1],
            radius,
            height,
            scale,
            clip,
            upper,
            body_groups: &look.body_groups,
        })
    }

    /// The projectiles in view.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    /// The solid fixtures in view.
    pub fn fixtures(&self) -> impl Iterator<Item = ShownFixture<'_>> {
        self.fixtures.iter().map(|(&number, fixture)| ShownFixture {
            id: FixtureId::from_number(number),
            name: fixture.name.map(|name| self.word(name)),
            state: fixture.state.into(),
            bounds: fixture.bounds.map(metres),
        })
    }

    /// What happened in view, between the last update and the one before.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
