//! Things in flight: darts, rockets and grenades.

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::live::Live;
use super::traces::{Impact, Wielder};
use crate::brain::Catalog;
use crate::combat::{Armed, Blow, Delivery, GRAVITY, Lob, Shot};
use crate::error::Result;
use crate::event::EventKind;
use crate::roster::Scope;
use crate::senses::{Stimulus, StimulusKind};
use crate::value::{Id, invalid, position, within};

/// A grenade keeps this much of its speed in a bounce.
const BOUNCE: f32 = 0.25;

/// A grenade is dangerous out to this many times its radius, and warns for this many seconds at a time.
const DANGER: f32 = 1.1;

const WARNING: f32 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flight {
    number: u64,
    owner: Option<Id>,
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
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        require([self.position, self.previous, self.velocity].is_modest(), "a flight is out of range")?;
        scope.issued(self.owner)
    }

    /// `share` is how far the frame is from the last tick but one to the last.
    pub fn shown<'a>(&self, catalog: &'a Catalog, share: f32) -> Projectile<'a> {
        let armed = &catalog.species(self.species).arsenal.weapons[usize::from(self.weapon)];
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

impl Live<'_> {
    pub fn launch(
        &mut self,
        kind: &str,
        weapon: &str,
        from: [f32; 3],
        at: [f32; 3],
        by: Option<Id>,
    ) -> Result<()> {
        by.map(|by| self.state.roster.require(by)).transpose()?;
        let species = self.catalog.species_named(kind)?;
        let arsenal = &self.catalog.species(species).arsenal;
        let shot = Shot {
            species,
            weapon: arsenal.weapon(weapon)?,
            from: position("the start", from)?,
            at: position("the aim", at)?,
        };
        if !matches!(
            arsenal.weapons[usize::from(shot.weapon)].weapon.delivery,
            Delivery::Projectile { .. } | Delivery::Grenade { .. }
        ) {
            return Err(invalid(format!("`{weapon}` is neither a projectile nor a grenade")));
        }
        self.launch_shot(by, shot);
        Ok(())
    }

    pub fn blast(&mut self, centre: [f32; 3], radius: f32, damage: f32, by: Option<Id>) -> Result<()> {
        by.map(|by| self.state.roster.require(by)).transpose()?;
        let (point, radius) = (position("the centre", centre)?, within("the radius", radius, 0.0, 500.0)?);
        within("the damage", damage, 0.0, f32::MAX)?;
        self.tell_of(by, EventKind::Blast { position: centre, radius });
        self.harm_breakables(point, radius, damage, by);
        for (victim, share, _) in self.caught_in_blast(point, radius) {
            self.land(Blow { by, damage_type: Some("blast".into()), ..Blow::new(victim, damage * share) });
        }
        Ok(())
    }

    pub(super) fn launch_shot(&mut self, owner: Option<Id>, shot: Shot) {
        let armed = &self.catalog.species(shot.species).arsenal.weapons[usize::from(shot.weapon)];
        let offset = shot.at - shot.from;
        let (velocity, lasts) = match armed.weapon.delivery {
            Delivery::Grenade { fuse } => {
                let lob = Lob::clear(&self.state.space, shot.from, shot.at);
                (lob.unwrap_or(Lob::usual(shot.from, shot.at)).velocity, fuse)
            }
            Delivery::Projectile { speed } => (offset.normalize_or(Vec3::X) * speed, armed.weapon.lifetime),
            _ => return,
        };
        let state = &mut *self.state;
        state.launched += 1;
        let (number, ends_on, Shot { species, weapon, from, .. }) =
            (state.launched, state.clock.after(lasts), shot);
        state.flights.push(Flight {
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
        self.tell_of(
            owner,
            EventKind::Launched {
                projectile: number,
                weapon: armed.name.clone(),
                position: from.into(),
                velocity: velocity.into(),
            },
        );
    }

    pub(crate) fn move_projectiles(&mut self) {
        if self.state.flights.is_empty() {
            return;
        }
        let (catalog, mut flights) = (self.catalog, std::mem::take(&mut self.state.flights));
        flights.retain_mut(|flight| {
            let armed = &catalog.species(flight.species).arsenal.weapons[usize::from(flight.weapon)];
            flight.previous = flight.position;
            if matches!(armed.weapon.delivery, Delivery::Grenade { .. }) {
                self.tumble(flight, armed)
            } else {
                self.fly(flight, armed)
            }
        });
        flights.append(&mut self.state.flights);
        self.state.flights = flights;
    }

    /// Returns whether it lasts.
    fn fly(&mut self, flight: &mut Flight, armed: &Armed) -> bool {
        let (weapon, clock) = (&armed.weapon, self.state.clock);
        if flight.is_still || clock.tick >= flight.ends_on {
            return clock.tick < flight.ends_on;
        }
        let Delivery::Projectile { speed } = weapon.delivery else { return false };
        let direction = flight.velocity.normalize_or(Vec3::X);
        flight.velocity = direction
            * weapon
                .water_speed
                .filter(|_| self.state.space.site().is_in_water(flight.position))
                .unwrap_or(speed);
        let next = flight.position + flight.velocity * clock.tick_seconds();
        let Some(impact) = self.first_impact(Wielder::of(flight.owner, weapon), [flight.position, next])
        else {
            flight.position = next;
            return next.abs().max_element() < denizen_nav::math::WORLD_LIMIT;
        };
        (flight.position, flight.is_still) = (impact.position, true);
        if weapon.radius > 0.0 {
            self.explode(flight, armed, impact.position + impact.normal * 0.05);
            return false;
        }
        if impact.victim.is_none() {
            self.harm_breakables(
                impact.position,
                0.0,
                weapon.damage[self.state.difficulty as usize],
                flight.owner,
            );
        }
        self.strike(flight.owner, flight.species, armed, impact, direction, 1.0);
        weapon.sticks && impact.victim.is_none()
    }

    fn explode(&mut self, flight: &Flight, armed: &Armed, centre: Vec3) {
        let damage = armed.weapon.damage[self.state.difficulty as usize];
        self.harm_breakables(centre, armed.weapon.radius, damage, flight.owner);
        self.burst(flight.owner, flight.species, armed, centre, None);
    }

    fn tumble(&mut self, flight: &mut Flight, armed: &Armed) -> bool {
        let clock = self.state.clock;
        if clock.tick >= flight.ends_on {
            self.explode(flight, armed, flight.position + Vec3::Y * 0.1);
            return false;
        }
        if !flight.is_still {
            let pull = Vec3::Y * GRAVITY * clock.tick_seconds();
            let next = flight.position + (flight.velocity - pull * 0.5) * clock.tick_seconds();
            flight.velocity -= pull;
            match self.state.space.cast(flight.position, next, Probe::Body) {
                Some((hit, _)) => {
                    let normal = hit.normal * -hit.normal.dot(next - flight.position).signum();
                    let impact =
                        Impact { position: flight.position.lerp(next, hit.fraction), normal, victim: None };
                    (flight.position, flight.velocity) =
                        (impact.position + impact.normal * 0.03, flight.velocity.reflect(normal) * BOUNCE);
                    flight.is_still = normal.y > 0.6 && flight.velocity.length() < 0.8;
                }
                None => flight.position = next,
            }
        }
        // It warns of where it will be, so that nobody runs the way that it is going.
        if flight.is_still || flight.velocity.y < 0.0 {
            let ahead = flight.position
                + if flight.is_still { Vec3::ZERO } else { flight.velocity.with_y(0.0) * 0.4 };
            self.state.stimuli.add(
                Stimulus::new(StimulusKind::Danger, ahead.into(), armed.weapon.radius * DANGER)
                    .lasting(WARNING),
                clock,
            );
        }
        true
    }
}

impl Flight {
    pub fn change_rate(&mut self, change: RateChange) {
        self.ends_on = change.tick(self.ends_on);
    }
}
