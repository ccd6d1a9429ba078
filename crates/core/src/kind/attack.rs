//! The builder of an attack's check.

use crate::brain::Condition;
use crate::combat::AttackData;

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

    /// The enemy must be further than this.
    #[must_use]
    pub fn from(self, distance: f32) -> Self {
        Self { data: AttackData { from: Some(distance), ..self.data }, ..self }
    }

    /// The enemy must be no further than this.
    #[must_use]
    pub fn to(self, distance: f32) -> Self {
        Self { data: AttackData { to: Some(distance), ..self.data }, ..self }
    }

    /// The whole width, in degrees, of the wedge ahead that the enemy must be in.
    #[must_use]
    pub fn cone(self, degrees: f32) -> Self {
        Self { data: AttackData { cone: Some(degrees), ..self.data }, ..self }
    }

    /// The least seconds from the start of one such attack to the next.
    #[must_use]
    pub fn cooldown(self, seconds: f32) -> Self {
        Self { data: AttackData { cooldown: Some(seconds), ..self.data }, ..self }
    }

    /// Something else that must hold.
    #[must_use]
    pub fn needs(self, condition: Condition) -> Self {
        Self { needs: Some(condition), ..self }
    }

    /// The kind's blade that cuts for as long as the attack's clip plays.
    #[must_use]
    pub fn blade(self, weapon: &str) -> Self {
        Self { data: AttackData { blade: Some(weapon.to_owned()), ..self.data }, ..self }
    }
}
