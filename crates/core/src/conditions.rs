//! The bits of the stock conditions. Subjects report in these, and brains test them.

use serde::{Deserialize, Serialize};

/// One bit for each named condition: the stock ones, and then a kind's own.
pub(crate) type Bits = u128;

pub(crate) const HAS_ENEMY: Bits = 1 << 0;
pub(crate) const SEE_ENEMY: Bits = 1 << 1;
pub(crate) const SEE_PLAYER: Bits = 1 << 2;
pub(crate) const SEE_FEAR: Bits = 1 << 3;
pub(crate) const NEW_ENEMY: Bits = 1 << 4;
pub(crate) const ENEMY_DEAD: Bits = 1 << 5;
pub(crate) const ENEMY_LOST: Bits = 1 << 6;
pub(crate) const DAMAGED: Bits = 1 << 7;
pub(crate) const HEAVY_DAMAGE: Bits = 1 << 8;
pub(crate) const SEE_DISLIKE: Bits = 1 << 9;
pub(crate) const SEE_HATE: Bits = 1 << 10;
pub(crate) const SEE_NEMESIS: Bits = 1 << 11;
pub(crate) const SEE_CORPSE: Bits = 1 << 12;
pub(crate) const SUSPICIOUS: Bits = 1 << 13;
pub(crate) const ENEMY_OCCLUDED: Bits = 1 << 14;
pub(crate) const ENEMY_TOO_FAR: Bits = 1 << 15;
pub(crate) const ENEMY_FACING_ME: Bits = 1 << 16;
pub(crate) const NO_AMMO: Bits = 1 << 17;
pub(crate) const PROVOKED: Bits = 1 << 18;
pub(crate) const HEAR_SOUND: Bits = 1 << 19;
pub(crate) const SMELL: Bits = 1 << 20;
pub(crate) const SMELL_FOOD: Bits = 1 << 21;
pub(crate) const USED: Bits = 1 << 22;
pub(crate) const BUMPED: Bits = 1 << 23;
pub(crate) const HAS_LEADER: Bits = 1 << 24;
pub(crate) const HAS_ROUTE: Bits = 1 << 25;
pub(crate) const FIGHTING: Bits = 1 << 26;
pub(crate) const LEASHED: Bits = 1 << 27;
pub(crate) const UNREACHABLE: Bits = 1 << 28;
pub(crate) const NO_TARGETS: Bits = 1 << 29;
pub(crate) const WANDERS: Bits = 1 << 30;
/// The first of seven, in the order of the sorts of stimulus.
pub(crate) const HEAR_COMBAT: Bits = 1 << 32;
/// The first of six, in the order of the attacks.
pub(crate) const CAN_MELEE1: Bits = 1 << 40;
pub(crate) const LINE_OF_FIRE_BLOCKED: Bits = 1 << 46;
pub(crate) const KEEPS_MISSING: Bits = 1 << 47;
pub(crate) const CANNOT_FIGHT_BACK: Bits = 1 << 48;
pub(crate) const SEE_FRIEND_HURT: Bits = 1 << 49;
pub(crate) const OFF_POST: Bits = 1 << 50;
pub(crate) const LEADER_FAR: Bits = 1 << 51;
pub(crate) const ENEMY_FAR_FROM_LEADER: Bits = 1 << 52;
pub(crate) const SPOKE: Bits = 1 << 53;
pub(crate) const CAN_STAND_OFF: Bits = 1 << 54;

/// What a sound or a scent is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StimulusKind {
    /// The sound of gunfire or a blast.
    Combat,
    /// The sound of a door, or of something dropped.
    World,
    /// The sound of a player's feet.
    Player,
    /// The sound of something about to do harm, such as a grenade.
    Danger,
    /// The scent of a corpse.
    Carcass,
    /// The scent of meat.
    Meat,
    /// The scent of rubbish.
    Garbage,
}

impl StimulusKind {
    pub(crate) const ALL: [Self; 7] =
        [Self::Combat, Self::World, Self::Player, Self::Danger, Self::Carcass, Self::Meat, Self::Garbage];

    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["combat", "world", "player", "danger", "carcass", "meat", "garbage"][self as usize]
    }

    pub(crate) fn is_scent(self) -> bool {
        matches!(self, Self::Carcass | Self::Meat | Self::Garbage)
    }

    /// The condition that holds while one is noticed.
    pub(crate) fn condition(self) -> String {
        format!("{}_{}", if self.is_scent() { "smell" } else { "hear" }, self.name())
    }
}
