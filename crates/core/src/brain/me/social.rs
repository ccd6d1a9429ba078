//! An NPC among its squad, its leader and its followers.

use glam::Vec3;

use super::Me;
use crate::conditions::{BUMPED, Bits, ENEMY_FAR_FROM_LEADER, LEADER_FAR};
use crate::error::Result;
use crate::faction::Relationship;
use crate::senses::Enemy;
use crate::social::{SPEAKING, SocialIntent, Squad, TETHER};
use crate::value::Id;

impl<'a> Me<'a> {
    pub(crate) fn squad(&self) -> Option<&'a Squad> {
        self.world.society.squads.get(&self.body().being.squad?)
    }

    /// Its squad, unless it is alone in that.
    fn company(&self) -> Option<&'a Squad> {
        if self.body().being.has_mates { self.squad() } else { None }
    }

    /// The other living members of its squad.
    pub fn squad_mates(&self) -> impl Iterator<Item = Id> + use<'a> {
        let own = self.id;
        self.company().into_iter().flat_map(|squad| &squad.members).copied().filter(move |&id| id != own)
    }

    /// Those who follow it, guard it or keep formation on it, which includes its minions.
    pub fn followers(&self) -> impl Iterator<Item = Id> + use<'a> {
        let world = self.world;
        world.society.followers_of(self.id).filter(|&id| world.living(id).is_some())
    }

    /// Follows someone, or with `None` nobody.
    pub fn set_leader(&mut self, leader: Option<Id>) {
        self.intend(SocialIntent::Lead(leader));
    }

    /// Joins another faction, later in the tick.
    pub fn set_faction(&mut self, faction: &str) -> Result<()> {
        self.world.catalog.factions.id(faction)?;
        self.intend(SocialIntent::Defect(faction.into()));
        Ok(())
    }

    /// What it thinks of someone: by its own feelings, their standing, or their faction.
    pub fn feeling(&self, about: Id) -> Relationship {
        self.world.seen_by(self.id, self.mind).feeling(about)
    }

    /// Sets what a faction, by default its own, thinks of an actor, later in the tick. An NPC has no standing.
    pub fn set_standing(&mut self, actor: Id, feeling: Relationship, faction: Option<&str>) -> Result<()> {
        let factions = &self.world.catalog.factions;
        let faction = faction.map_or(Ok(self.body().being.faction), |name| factions.id(name))?;
        self.intend(SocialIntent::Standing(actor, factions.name(faction).into(), feeling));
        Ok(())
    }

    /// As [`World::set_attackable`](crate::World::set_attackable), later in the tick.
    pub fn set_attackable(&mut self, is_attackable: bool) {
        self.intend(SocialIntent::Attackable(is_attackable));
    }

    /// As [`World::set_unseen`](crate::World::set_unseen), later in the tick.
    pub fn set_unseen(&mut self, is_unseen: bool) {
        self.intend(SocialIntent::Unseen(is_unseen));
    }

    /// As [`World::set_game_event`](crate::World::set_game_event), later in the tick.
    pub fn set_game_event(&mut self, name: &str, is_on: bool) -> Result<()> {
        let name = self.world.catalog.game_event(name)?.name.clone();
        self.intend(SocialIntent::GameEvent(name, is_on));
        Ok(())
    }

    /// Says a line, for the host to play.
    pub fn say(&mut self, line: &str) {
        self.intend(SocialIntent::Speak {
            line: line.into(),
            seconds: SPEAKING,
            is_urgent: true,
            is_yell: false,
        });
    }

    /// Shouts a line, for the host to show to everyone about.
    pub fn yell(&mut self, line: &str) {
        self.intend(SocialIntent::Speak {
            line: line.into(),
            seconds: SPEAKING,
            is_urgent: true,
            is_yell: true,
        });
    }

    /// What its squad knows of an enemy, if that is fresher than what it knows itself.
    pub(crate) fn squad_sighting(&self) -> Option<Enemy> {
        let told = self
            .company()?
            .sighting
            .filter(|told| told.is_tracked(self.world.clock) && self.world.living(told.id).is_some())?;
        self.mind
            .senses
            .enemy
            .is_none_or(|own| {
                own.sensed_on < told.sensed_on && (own.id == told.id || !own.is_tracked(self.world.clock))
            })
            .then_some(told)
    }

    /// A talker notices a player who touches it, or is walking into it.
    pub(crate) fn feel_bumps(&self) -> Bits {
        let is_bumped =
            self.species.traits.talks && self.world.players.iter().any(|&id| self.is_bumped_by(id));
        if is_bumped { BUMPED } else { 0 }
    }

    /// The conditions for a talker that is being parted from its leader.
    pub(crate) fn watch_leader(&self) -> Bits {
        let leader = self.mind.rare.ties.leader.filter(|_| self.species.traits.talks);
        let Some(leader) = leader.and_then(|leader| self.world.living(leader)) else { return 0 };
        let is_far = |point: Vec3| point.distance(leader.position()) > TETHER;
        let mut bits = 0;
        if is_far(self.agent().position()) {
            bits |= LEADER_FAR;
        }
        if self.mind.senses.enemy.is_some_and(|enemy| is_far(enemy.last_known)) {
            bits |= ENEMY_FAR_FROM_LEADER;
        }
        bits
    }

    /// Whether nobody near is speaking, or has only just stopped.
    pub(crate) fn is_quiet_nearby(&self) -> bool {
        self.world.society.is_quiet_at(self.agent().position(), self.tick())
    }
}
