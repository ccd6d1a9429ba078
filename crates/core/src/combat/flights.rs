//! Things in flight: darts, rockets and grenades.

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, MOST_COUNTED, Modest, each, require};
use denizen_nav::math::WORLD_LIMIT;
use denizen_nav::space::Space;
use derive_more::Deref;
use educe::Educe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::arsenal::{Armed, Arsenal};
use super::firing::Shot;
use super::lob::{GRAVITY, Lob};
use super::tracer::{Impact, Tracer, wall_on};
use super::weapon::{Delivery, Weapon};
use crate::clock::Clock;
use crate::event::EventKind;
use crate::roster::{Scope, WorldView};
use crate::senses::{Stimulus, StimulusKind};
use crate::value::Id;

/// A grenade keeps this much of its speed in a bounce.
const BOUNCE: f32 = 0.25;
/// A grenade is dangerous out to this many times its radius, and warns for this many seconds at a time.
const DANGER: f32 = 1.1;
const WARNING: f32 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flight {
    number: u64,
    pub owner: Option<Id>,
    pub species: u16,
    pub weapon: u16,
    position: Vec3,
    previous: Vec3,
    velocity: Vec3,
    /// It has stuck in a wall, or stopped rolling. It keeps its velocity, to point along.
    is_still: bool,
    ends_on: u64,
}

impl Flight {
    /// `share` is how far the frame is from the last tick but one to the last.
    pub fn shown<'a>(&self, arsenal: &'a Arsenal, share: f32) -> Projectile<'a> {
        let armed = &arsenal.weapons[usize::from(self.weapon)];
        Projectile {
            number: self.number,
            owner: self.owner,
            weapon: &armed.name,
            model: armed.weapon.model.as_deref(),
            position: self.previous.lerp(self.position, share).into(),
            velocity: self.velocity.into(),
            is_still: self.is_still,
        }
    }

    /// Moves it on by a tick. The tracer is for its own weapon.
    pub fn advance(&mut self, tracer: &Tracer<'_>) -> FlightStep {
        let (weapon, is_over) = (&tracer.armed.weapon, tracer.world.clock.tick >= self.ends_on);
        self.previous = self.position;
        match weapon.delivery {
            Delivery::Grenade { .. } if is_over => FlightStep::Bursts(self.position + Vec3::Y * 0.1),
            Delivery::Grenade { .. } => self.tumble(weapon, tracer.world),
            _ if is_over => FlightStep::Ends,
            _ if self.is_still => FlightStep::Lasts,
            Delivery::Projectile { speed } => self.fly(speed, tracer),
            _ => FlightStep::Ends,
        }
    }

    fn fly(&mut self, speed: f32, tracer: &Tracer<'_>) -> FlightStep {
        let world = tracer.world;
        let weapon = &tracer.armed.weapon;
        let direction = self.velocity.normalize_or(Vec3::X);
        let water_speed = weapon.water_speed.filter(|_| world.space.site().is_in_water(self.position));
        self.velocity = direction * water_speed.unwrap_or(speed);
        let next = self.position + self.velocity * world.clock.tick_seconds();
        let Some(impact) = tracer.first_impact([self.position, next], 0.0) else {
            self.position = next;
            return if next.abs().max_element() < WORLD_LIMIT { FlightStep::Lasts } else { FlightStep::Ends };
        };
        self.position = impact.position;
        self.is_still = true;
        if weapon.radius > 0.0 {
            FlightStep::Bursts(impact.position + impact.normal * 0.05)
        } else {
            FlightStep::Hits(impact, direction)
        }
    }

    fn tumble(&mut self, weapon: &Weapon, world: &WorldView<'_>) -> FlightStep {
        if !self.is_still {
            let pull = Vec3::Y * GRAVITY * world.clock.tick_seconds();
            let next = self.position + (self.velocity - pull * 0.5) * world.clock.tick_seconds();
            self.velocity -= pull;
            if let Some(Impact { position, normal, .. }) = wall_on(world.space, [self.position, next]) {
                self.position = position + normal * 0.03;
                self.velocity = self.velocity.reflect(normal) * BOUNCE;
                self.is_still = normal.y > 0.6 && self.velocity.length() < 0.8;
            } else {
                self.position = next;
            }
        }
        if !self.is_still && self.velocity.y >= 0.0 {
            return FlightStep::Lasts;
        }
        // It warns of where it will be, so that nobody runs the way that it is going.
        let ahead = self.position + if self.is_still { Vec3::ZERO } else { self.velocity.with_y(0.0) * 0.4 };
        FlightStep::Warns(
            Stimulus::new(StimulusKind::Danger, ahead.into(), weapon.radius * DANGER).lasting(WARNING),
        )
    }
}

/// A projectile, for the host to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projectile<'a> {
    /// No other in its world has it.
    pub number: u64,
    /// Who is credited with what it does.
    pub owner: Option<Id>,
    /// The name of the weapon that it came from.
    pub weapon: &'a str,
    /// That weapon's model.
    pub model: Option<&'a str>,
    /// Where it is in this frame.
    pub position: [f32; 3],
    /// The way that it points, with the length of its speed.
    pub velocity: [f32; 3],
    /// It has stuck in a wall, or come to rest.
    pub is_still: bool,
}

/// What comes of a tick of flight.
pub(crate) enum FlightStep {
    Lasts,
    Warns(Stimulus),
    /// Going in this direction.
    Hits(Impact, Vec3),
    Bursts(Vec3),
    Ends,
}

/// Every projectile, oldest first, and how many there have been.
#[derive(Educe, Default, Deref, Serialize)]
#[educe(Clone)]
pub(crate) struct Flights {
    #[deref]
    flying: Vec<Flight>,
    launched: u64,
}

impl Flights {
    pub fn from_parts(flying: Vec<Flight>, launched: u64) -> Self {
        Self { flying, launched }
    }

    pub fn to_parts(&self) -> (&[Flight], u64) {
        let Self { flying, launched } = self;
        (flying, *launched)
    }

    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        let Self { flying, launched } = self;
        require(*launched < MOST_COUNTED, "a count is out of range")?;
        each("projectile", flying, |flight| {
            require(
                [flight.position, flight.previous, flight.velocity].is_modest(),
                "a flight is out of range",
            )?;
            scope.issued(flight.owner)
        })
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { flying, launched: _ } = self;
        change.convert(flying.iter_mut().map(|flight| &mut flight.ends_on));
    }

    /// `new` gives a kind and its weapon as they are now numbered. The shots of any that are gone are dropped.
    pub fn renumber(&mut self, new: impl Fn(u16, u16) -> Option<(u16, u16)>) {
        self.flying.retain_mut(|flight| {
            new(flight.species, flight.weapon).map(|new| (flight.species, flight.weapon) = new).is_some()
        });
    }

    /// Returns the event of it. `None` for a weapon whose shots do not fly.
    pub fn launch(
        &mut self,
        owner: Option<Id>,
        shot: Shot,
        armed: &Armed,
        space: &Space,
        clock: Clock,
    ) -> Option<EventKind> {
        let Shot { species, weapon, from, at } = shot;
        let (velocity, lasts) = match armed.weapon.delivery {
            Delivery::Grenade { fuse } => {
                (Lob::clear(space, from, at).unwrap_or(Lob::usual(from, at)).velocity, fuse)
            }
            Delivery::Projectile { speed } => (shot.direction() * speed, armed.weapon.lifetime),
            _ => return None,
        };
        self.launched += 1;
        let (number, ends_on) = (self.launched, clock.after(lasts));
        self.flying.push(Flight {
            number,
            owner,
            species,
            weapon,
            position: from,
            previous: from,
            velocity,
            is_still: false,
            ends_on,
        });
        let (weapon, position) = (armed.name.clone(), from.into());
        Some(EventKind::Launched { projectile: number, weapon, position, velocity: velocity.into() })
    }

    /// Lends them out to be moved, since handlers that they set off may launch more.
    pub fn take(&mut self) -> Vec<Flight> {
        std::mem::take(&mut self.flying)
    }

    pub fn put_back(&mut self, mut older: Vec<Flight>) {
        older.append(&mut self.flying);
        self.flying = older;
    }
}
