//! Attacks, weapons, and the blows that they deal.

mod arsenal;
mod attacks;
mod blow;
mod engagement;
mod firing;
mod flights;
mod hindrance;
mod leap;
mod line_of_fire;
mod lob;
mod openings;
mod reach;
mod requirements;
mod tracer;
mod weapon;

use crate::animation::Playing;
use crate::value::Id;

pub(crate) use arsenal::{Armed, Arsenal};
pub(crate) use attacks::{ATTACKS, AttackData, attack_named};
pub(crate) use blow::Wound;
pub use blow::{Blow, Difficulty};
pub(crate) use engagement::{Combat, CombatData, Engagement, Situation, has_made_for};
pub(crate) use firing::{Aiming, Grip, Shot, aim_point};
pub use flights::Projectile;
pub(crate) use flights::{Flight, FlightStep, Flights};
pub use hindrance::{Hindrance, Miss};
pub(crate) use leap::LeapArc;
pub(crate) use line_of_fire::Muzzle;
pub(crate) use openings::{Combatant, Openings};
pub(crate) use reach::line_between;
pub(crate) use requirements::{Cooldown, Cooldowns, Requirements};
pub(crate) use tracer::{Bodies, Contact, Contacts, Impact, Tracer, blast_share, bodies_along};
pub(crate) use weapon::Delivery;
pub use weapon::Weapon;

/// What an NPC does to health.
#[derive(Clone, Debug)]
pub(crate) enum CombatIntent {
    Damage(Blow),
    /// With whose doing it is.
    Heal(Id, f32, Option<Id>),
    Shoot(Aiming),
    /// A blade has moved through a stretch of its clip.
    Swing(Playing, [f32; 2]),
}
