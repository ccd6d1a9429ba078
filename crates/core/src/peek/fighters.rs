//! What a referee may know of a fighter: what its author gave it and what shows, but nothing that it believes.

use super::Peek;
use crate::brain::{Locomotion, Npc, Someone};
use crate::combat::ATTACKS;
use crate::event::Layer;
use crate::faction::Relationship;
use crate::movement::Navigator;
use crate::population::PopulationView;
use crate::value::Id;

/// What a kind was given to fight with.
#[derive(Clone, Copy, Debug)]
pub struct Means {
    /// Metres per second, with its auras counted.
    pub speed: f32,
    pub locomotion: Locomotion,
    /// It has an attack or a harmful ability.
    pub is_armed: bool,
    pub has_eyes: bool,
    /// It follows whoever uses it.
    pub talks: bool,
}

/// How a kind looks out for an enemy.
#[derive(Clone, Copy, Debug)]
pub struct Lookout {
    pub range: f32,
    /// Of half its cone.
    pub cosine: f32,
    /// The most seconds that it is meant to take over making sure.
    pub delay: f32,
}

/// An attack's clip, as a host shows it.
#[derive(Clone, Copy, Debug)]
pub struct AttackClip {
    pub is_melee: bool,
    /// Seconds into it.
    pub time: f32,
}

impl<'a> Peek<'a> {
    pub fn awake(self) -> impl Iterator<Item = Someone<'a>> + use<'a> {
        self.0.awake()
    }

    pub fn means(self, npc: Npc<'_>) -> Means {
        let species = npc.species;
        Means {
            speed: species.journey.speed * npc.being.factor("speed"),
            locomotion: species.traits.locomotion,
            is_armed: species.arsenal.has_attacks()
                || species.abilities.iter().any(|ability| ability.damage > 0.0),
            has_eyes: species.senses.sight_range > 0.0,
            talks: species.traits.talks,
        }
    }

    pub fn navigator_of(self, npc: Npc<'_>) -> Navigator<'a> {
        self.0.sim.frozen().navigator(npc.species)
    }

    /// Its own brain is in control, and it is neither asleep, a prisoner nor evading.
    pub fn is_free(self, npc: Npc<'_>) -> bool {
        npc.layer() == Layer::Own
            && !npc.being.is_unnoticed
            && !npc.mind.rare.is_prisoner
            && npc.mind.rare.sleep.is_none()
            && !npc.is_evading()
            && !npc.is_dormant()
    }

    pub fn are_friends(self, npc: Npc<'_>, other: Id) -> bool {
        self.0.sim.frozen().seen_by(npc.id(), npc.mind).is_friend(other)
    }

    /// `None` unless its author means it to attack this one on sight.
    pub fn lookout(self, npc: Npc<'_>, target: Someone<'_>) -> Option<Lookout> {
        let traits = &npc.species.traits;
        let is_meant = self.0.sim.frozen().seen_by(npc.id(), npc.mind).feeling(target.id())
            >= Relationship::Dislike
            && target.being.is_target_for(npc.being)
            && !npc.mind.is_peaceful(&npc.species.graph)
            && traits.targeting.seeks_enemies(true);
        let to_notice =
            traits.senses.awareness.map_or(0.0, |[seconds, _]| seconds * 5.0 / target.being.visibility);
        is_meant.then_some(Lookout {
            range: npc.species.senses.notice_range(npc.level(), target.level()),
            cosine: npc.species.senses.cone_cosine,
            delay: to_notice + 1.0 / traits.think_rate,
        })
    }

    pub fn attack_clip(self, npc: Npc<'_>) -> Option<AttackClip> {
        let mut asked =
            npc.animator.whole.iter().chain(&npc.animator.upper).filter(|playing| playing.is_asked);
        asked.find_map(|playing| {
            let is_of = |activity: &str| npc.species.rig.activity(activity).contains(&playing.clip);
            let attack = ATTACKS.iter().find(|attack| is_of(attack.activity))?;
            Some(AttackClip { is_melee: attack.name.starts_with("melee"), time: playing.time })
        })
    }
}
