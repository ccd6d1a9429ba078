//! What an NPC notices, remembers and feels.

use glam::Vec3;

use super::Me;
use crate::brain::frozen::Frozen;
use crate::brain::mind::Mind;
use crate::brain::species::Species;
use crate::clock::Clock;
use crate::conditions::{Bits, NO_AMMO, PROVOKED, SMELL_FOOD};
use crate::event::Layer;
use crate::faction::{Regard, Relationship};
use crate::roster::{Character, Located};
use crate::senses::{Look, Perceiver, Senses, SensesIntent, SightIndex, Viewpoint};
use crate::value::Id;

/// Times a second that an NPC looks past its enemy for a rival, or past the nearest of a crowd for the rest.
const LOOKS_ROUND: f64 = 3.0;

/// Lends an NPC's senses what they need. As a macro it borrows field by field, which leaves them free to change.
macro_rules! perceiver {
    ($mind:expr, $id:expr, $species:expr, $world:expr) => {
        Perceiver {
            view: Viewpoint { world: $world, id: $id, rare: &$mind.rare.senses },
            me: $world.character_at($id.slot()),
            senses: &$species.senses,
            focus: $mind.combat.engagement.focus($mind.conditions),
        }
    };
}

impl Mind {
    #[inline]
    pub fn perceiver<'a>(&'a self, id: Id, species: &'a Species, world: &'a Frozen<'a>) -> Perceiver<'a> {
        perceiver!(self, id, species, world)
    }

    #[inline]
    pub fn seeks_enemies(&self, species: &Species) -> bool {
        let is_free = self.senses.enemy.is_none() && self.layer == Layer::Own;
        !self.is_peaceful(&species.graph) && species.traits.targeting.seeks_enemies(is_free)
    }

    /// Whether its next think is one of those in which it looks further afield.
    #[inline]
    fn looks_round(&self, clock: Clock) -> bool {
        let round = |tick: u64| (clock.seconds_at(tick) * LOOKS_ROUND + f64::from(self.phase)) as u64;
        self.thought_on.is_none_or(|last| round(last) != round(clock.tick))
    }

    /// Adds the lines of sight that its next think needs tested.
    pub fn look(&self, id: Id, world: &Frozen<'_>, index: &SightIndex, looks: &mut Vec<Look>) {
        if let Some(species) = world.species_of(id) {
            let who = self.perceiver(id, species, world);
            let looks_round = self.looks_round(world.clock);
            self.senses.gather(
                &who,
                || self.seeks_enemies(species),
                looks_round,
                index,
                world.corpses,
                looks,
            );
        }
    }
}

impl Me<'_> {
    #[inline]
    pub(crate) fn perceiver(&self) -> Perceiver<'_> {
        self.mind.perceiver(self.id, self.species, self.world)
    }

    #[inline]
    pub(crate) fn senses_mut(&mut self) -> (&mut Senses, Perceiver<'_>) {
        (&mut self.mind.senses, perceiver!(self.mind, self.id, self.species, self.world))
    }

    /// Takes in its surroundings, settles who its enemy is, and returns the conditions that follow.
    pub(crate) fn perceive(&mut self, looks: &[Look], rays: &mut u64) -> Bits {
        if !self.body().is_alive() {
            return 0;
        }
        let (world, since) = (self.world, self.mind.thought_on);
        let seconds = world.clock.seconds_at(self.tick() - since.unwrap_or(self.tick())) as f32;
        self.mind.combat.pass(seconds);
        let looks_round = self.mind.looks_round(world.clock);
        let (senses, who) = self.senses_mut();
        let mut sight = senses.see(&who, looks, looks_round, seconds, rays);
        let mut bits = sight.bits | senses.listen(&who, world.stimuli);
        if let Some(since) = since {
            bits |= senses.watch_friends(&who, world.casualties, since);
        }
        if sight.is_memorable() {
            self.mind.rare.edit().senses.remember(&sight);
        }
        if bits & SMELL_FOOD != 0 && !self.is_ready("eat") {
            bits &= !SMELL_FOOD;
        }
        if self.is_out_of_ammo() {
            bits |= NO_AMMO;
        }
        bits |= self.feel_bumps();
        let before = self.mind.senses.enemy;
        bits |= self.settle_enemy(&mut sight, seconds);
        bits |= self.size_up_enemy(before, &sight, bits, seconds);
        self.mind.thought_on = Some(self.tick());
        bits
    }

    /// Where it believes someone's feet to be. That is where it last sensed them, for an enemy, an attacker or someone
    /// feared whom it has lost sight of. `None` if they have left the world.
    pub fn known_position(&self, id: Id) -> Option<[f32; 3]> {
        let other = self.world.character(id)?;
        Some(self.remembered_place(other).unwrap_or(other.feet()).into())
    }

    /// Whether [`known_position`](Self::known_position) is where someone is now, and not a memory.
    pub fn knows_where(&self, id: Id) -> bool {
        self.world.character(id).is_some_and(|other| self.remembered_place(other).is_none())
    }

    fn remembered_place(&self, other: Character<'_>) -> Option<Vec3> {
        self.mind.senses.remembered_place(&self.perceiver(), other, || self.leader() == Some(other.id))
    }

    /// Someone living, as it believes them to be.
    pub(crate) fn believed(&self, id: Id) -> Option<Located> {
        let other = self.world.character(id).filter(|other| other.is_alive())?;
        Some(match self.remembered_place(other) {
            Some(position) => Located { position, id: Some(id), radius: 0.0 },
            None => Located { position: other.feet(), id: Some(id), radius: other.radius() },
        })
    }

    /// Takes up a feeling, and lets go of any enemies whom that forgives.
    pub(crate) fn feel(&mut self, regard: Regard, feeling: Relationship) {
        self.mind.rare.edit().senses.feel(regard, feeling, self.world.roster);
        let (senses, who) = self.senses_mut();
        let is_disliked = |id: Id| who.feeling(id) >= Relationship::Dislike;
        let is_forgiven = senses.enemy_id().is_some_and(|enemy| !is_disliked(enemy));
        senses.keep_memories(|enemy| is_disliked(enemy.id));
        self.keep_threats(|view, entry| {
            let faction = view.world.roster.get(entry.id).map(|being| Regard::Faction(being.faction));
            let is_meant = regard == Regard::Someone(entry.id) || Some(regard) == faction;
            !is_meant || view.feeling(entry.id) >= Relationship::Dislike
        });
        if is_forgiven {
            self.drop_enemy("it no longer dislikes them");
        }
    }

    /// It hates someone from now on, or fears them if it has nothing to fight with.
    pub(crate) fn turn_against(&mut self, id: Id) {
        let feeling =
            if self.species.arsenal.has_attacks() { Relationship::Hate } else { Relationship::Fear };
        self.mind.rare.edit().senses.feel(Regard::Someone(id), feeling, self.world.roster);
        self.mind.rare.edit().ties.forsake(id);
        self.mind.latched |= PROVOKED;
        self.intend(SensesIntent::OwnFeelings);
    }
}
