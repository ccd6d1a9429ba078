//! Launching projectiles, and what comes of their flight.

use super::live::Live;
use super::traces::tracer;
use super::view::PopulationView;
use crate::combat::{Blow, Delivery, Flight, FlightStep, Shot};
use crate::error::Result;
use crate::event::EventKind;
use crate::value::{Id, invalid, position, within};

impl Live<'_> {
    pub fn launch(
        &mut self,
        kind: &str,
        weapon: &str,
        from: [f32; 3],
        at: [f32; 3],
        by: Option<Id>,
    ) -> Result<()> {
        if let Some(by) = by {
            self.state.roster.require(by)?;
        }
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
        if let Some(by) = by {
            self.state.roster.require(by)?;
        }
        let (point, radius) =
            (position("the centre", centre)?, within("the radius in metres", radius, 0.0, 500.0)?);
        within("the damage", damage, 0.0, f32::MAX)?;
        self.tell_of(by, EventKind::Blast { position: centre, radius });
        self.harm_breakables(point, radius, damage, by);
        for (victim, share, _) in self.caught_in_blast(point, radius) {
            self.land_blow(Blow {
                by,
                damage_type: Some("blast".into()),
                ..Blow::new(victim, damage * share)
            });
        }
        Ok(())
    }

    pub(super) fn launch_shot(&mut self, owner: Option<Id>, shot: Shot) {
        let armed = &self.catalog.species(shot.species).arsenal.weapons[usize::from(shot.weapon)];
        let state = &mut *self.state;
        if let Some(event) = state.flights.launch(owner, shot, armed, &state.space, state.clock) {
            self.tell_of(owner, event);
        }
    }

    pub(crate) fn move_projectiles(&mut self) {
        let mut flights = self.state.flights.take();
        flights.retain_mut(|flight| self.move_projectile(flight));
        self.state.flights.put_back(flights);
    }

    /// Says whether it lasts.
    fn move_projectile(&mut self, flight: &mut Flight) -> bool {
        let (by, species) = (flight.owner, flight.species);
        let armed = &self.catalog.species(species).arsenal.weapons[usize::from(flight.weapon)];
        self.state.crowd.index_bodies();
        match flight.advance(&tracer(&self.frozen(), &self.state.minds, by, armed)) {
            FlightStep::Lasts => true,
            FlightStep::Warns(danger) => {
                self.spread(danger);
                true
            }
            FlightStep::Hits(impact, direction) => {
                if impact.victim.is_none() {
                    self.damage_wall(by, armed, impact);
                }
                self.strike(by, species, armed, impact, direction, 1.0);
                armed.weapon.sticks && impact.victim.is_none()
            }
            FlightStep::Bursts(centre) => {
                let damage = armed.weapon.damage[self.state.difficulty as usize];
                self.harm_breakables(centre, armed.weapon.radius, damage, by);
                self.burst(by, species, armed, centre, None);
                false
            }
            FlightStep::Ends => false,
        }
    }
}
