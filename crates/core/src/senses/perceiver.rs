//! How keen a kind's senses are, and what they are lent to work with.

use denizen_nav::math::heading;
use derive_more::Deref;

use super::feelings::Viewpoint;
use crate::conditions::StimulusKind;
use crate::roster::Character;

/// Each field is described by the method of `Kind` that sets it.
#[derive(Clone, Debug)]
pub(crate) struct SenseTraits {
    pub sight_range: f32,
    pub sight_cone: f32,
    pub memory: f32,
    pub hears: Vec<StimulusKind>,
    pub hearing: f32,
    pub through_walls: f32,
    pub awareness: Option<[f32; 2]>,
    pub notices_corpses: bool,
}

impl Default for SenseTraits {
    fn default() -> Self {
        Self {
            sight_range: 52.0,
            sight_cone: 120.0,
            memory: 20.0,
            hears: vec![StimulusKind::Combat, StimulusKind::World, StimulusKind::Player],
            hearing: 1.0,
            through_walls: 1.0,
            awareness: None,
            notices_corpses: false,
        }
    }
}

/// How near someone must be to start a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aggro {
    /// At equal levels, then the least and the most.
    pub radii: [f32; 3],
    pub per_level: f32,
}

impl Aggro {
    #[inline]
    pub fn radius(self, own_level: u16, their_level: u16) -> f32 {
        let [usual, least, most] = self.radii;
        (usual + (f32::from(own_level) - f32::from(their_level)) * self.per_level).clamp(least, most)
    }
}

#[derive(Deref)]
pub(crate) struct CompiledSenses {
    #[deref]
    traits: SenseTraits,
    /// The cosine of half its cone of sight.
    pub cone_cosine: f32,
    pub(super) aggro: Option<Aggro>,
    /// It goes back to an enemy whom another displaced.
    pub(super) keeps_old_enemies: bool,
}

impl CompiledSenses {
    pub fn new(traits: SenseTraits, aggro: Option<Aggro>, keeps_old_enemies: bool) -> Self {
        let cone_cosine = if traits.sight_cone < 360.0 { heading(traits.sight_cone * 0.5).x } else { -2.0 };
        Self { traits, cone_cosine, aggro, keeps_old_enemies }
    }

    /// The furthest that it picks out a new enemy by sight.
    #[inline]
    pub fn notice_range(&self, own_level: u16, their_level: u16) -> f32 {
        self.aggro.map_or(f32::INFINITY, |aggro| aggro.radius(own_level, their_level)).min(self.sight_range)
    }
}

/// How firmly an NPC's fight holds its attention.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    /// It did at its last think.
    pub sees_enemy: bool,
    /// It saw someone then whom it dislikes or fears.
    pub sees_anyone: bool,
    pub is_loyal: bool,
    pub is_under_fire: bool,
    pub is_stalled: bool,
    pub is_thwarted: bool,
}

/// An NPC, as its senses know it.
#[derive(Clone, Copy, Deref)]
pub(crate) struct Perceiver<'a> {
    #[deref]
    pub view: Viewpoint<'a>,
    pub me: Character<'a>,
    pub senses: &'a CompiledSenses,
    pub focus: Focus,
}
