//! The builder of an attack's check.

use crate::brain::Condition;
use crate::combat::AttackData;
use crate::value::builder_methods;

/// When an attack can be made: the enemy must also be seen, and the kind must have a clip for it.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    pub(super) data: AttackData,
    pub(super) needs: Option<Condition>,
}

impl Attack {
    /// With nothing changed from the check that the kind inherits.
    pub fn new() -> Self {
        Self::default()
    }

    builder_methods! {
        /// The enemy must be further than this.
        from(distance: f32) { data.from = Some(distance) }
        /// The enemy must be no further than this.
        to(distance: f32) { data.to = Some(distance) }
        /// The whole width, in degrees, of the wedge ahead that the enemy must be in.
        cone(degrees: f32) { data.cone = Some(degrees) }
        /// The least seconds from the start of one such attack to the next.
        cooldown(seconds: f32) { data.cooldown = Some(seconds) }
        /// Something else that must hold.
        needs(condition: Condition) { needs = Some(condition) }
        /// The kind's blade that cuts for as long as the attack's clip plays.
        blade(weapon: &str) { data.blade = Some(weapon.to_owned()) }
    }
}
