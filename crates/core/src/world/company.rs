//! Squads, followers, speech and items, as the commit and the host change them.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use crate::brain::control::Layer;
use crate::error::Result;
use crate::event::EventKind;
use crate::social::{Claim, Item, Squad};
use crate::stock::conditions::USED;
use crate::value::{Id, position};
use crate::world::tape::taped;

/// A squad that forms by itself has at most this many members, within this many metres of its first.
const SQUAD_SIZE: usize = 5;
const RECRUITING: f32 = 26.0;
const MOST_FOLLOWERS: usize = 2;
/// Nobody within this many metres of a line chatters until this many seconds after it.
const EARSHOT: f32 = 20.0;
const PAUSE: f32 = 2.0;

/// Something that NPCs can pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId(pub(crate) u64);

impl ItemId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }

    /// Undoes [`ItemId::to_number`].
    pub fn from_number(number: u64) -> Self {
        Self(number)
    }
}

impl World {
    /// Puts an NPC in the squad of a name, which shares its enemies and slots and never hurts its own.
    /// Among kinds that go by threat, a foe of one member enters every member's table, at any distance.
    /// With an empty name it is in none.
    pub fn set_squad(&mut self, id: Id, name: &str) -> Result<()> {
        taped!(self.set_squad(id, name));
        let is_alive = self.npc(id)?.is_alive();
        self.leave_squad(id);
        if is_alive && !name.is_empty() {
            let known = self.state.society.squad_names.get(name).copied();
            self.join_squad(id, known, name);
        }
        Ok(())
    }

    /// Joins the newest nameless squad of its kind that is in sight and has room, or starts one.
    pub(super) fn recruit(&mut self, id: Id) {
        const MOST_TRIED: usize = 16;
        let frozen = self.frozen();
        let me = frozen.at_slot(id.slot());
        let suits = |squad: &Squad| {
            let first = squad
                .members
                .first()
                .and_then(|&first| frozen.someone(first))
                .filter(|first| first.being.species == me.being.species);
            let is_in_sight = |eyes: Vec3| {
                eyes.distance(me.eyes().into()) <= RECRUITING
                    && frozen.space.is_clear(eyes, me.eyes().into(), Probe::Sight)
            };
            squad.name.is_empty()
                && squad.members.len() < SQUAD_SIZE
                && first.is_some_and(|first| is_in_sight(first.eyes().into()))
        };
        let found = self
            .state
            .society
            .squads
            .iter()
            .rev()
            .take(MOST_TRIED)
            .find(|(_, squad)| suits(squad))
            .map(|(&number, _)| number);
        self.join_squad(id, found, "");
    }

    pub(super) fn squad_name(&self, id: Id) -> Option<Arc<str>> {
        let squad = self.state.society.squads.get(&self.state.roster.get(id)?.squad?)?;
        Some(squad.name.clone()).filter(|name| !name.is_empty())
    }

    /// A new one if no number is given. Returns its number.
    pub(super) fn join_squad(&mut self, id: Id, number: Option<u32>, name: &str) -> u32 {
        let society = &mut self.state.society;
        society.squads_formed = society.squads_formed.wrapping_add(number.is_none().into());
        let number = number.unwrap_or(society.squads_formed);
        society
            .squads
            .entry(number)
            .or_insert_with(|| Squad { name: name.into(), members: Vec::with_capacity(1), sighting: None })
            .members
            .push(id);
        if !name.is_empty() && !society.squad_names.contains_key(name) {
            society.squad_names.insert(society.squads[&number].name.clone(), number);
        }
        self.state.roster.beings_mut()[id.slot()].squad = Some(number);
        self.note_mates(number);
        self.inherit_foes(id, number);
        number
    }

    pub(super) fn leave_squad(&mut self, id: Id) {
        let (squads, Some(number)) =
            (&mut self.state.society.squads, self.state.roster.beings_mut()[id.slot()].squad.take())
        else {
            return;
        };
        squads.entry(number).and_modify(|squad| squad.members.retain(|&member| member != id));
        if squads.get(&number).is_some_and(|squad| squad.members.is_empty()) {
            squads
                .remove(&number)
                .into_iter()
                .for_each(|squad| _ = self.state.society.squad_names.remove(&squad.name));
        }
        self.state.roster.beings_mut()[id.slot()].has_mates = false;
        self.note_mates(number);
    }

    /// After one has joined or left, which changes things only for the first member and the last.
    fn note_mates(&mut self, squad: u32) {
        let members = self.state.society.squads.get(&squad).map_or(&[][..], |squad| &squad.members);
        for member in members.first().into_iter().chain(members.last()) {
            self.state.roster.beings_mut()[member.slot()].has_mates = members.len() > 1;
        }
    }

    /// Someone uses an NPC, as with a use key. That sets its `used` condition, and makes a talker follow them or stop.
    /// They keep two followers at most, and a talker who has turned against them refuses.
    /// A kind with a part called `attend`, such as `vendor`, runs that in between.
    pub fn interact(&mut self, id: Id, by: Id) -> Result<()> {
        taped!(self.interact(id, by));
        self.npc(id).and(self.state.roster.require(by))?;
        self.leave_pastime(id);
        let npc = self.npc(id)?;
        let is_willing = npc.species.traits.talks
            && npc.mind.rare.scene.is_none()
            && npc.is_alive()
            && self.frozen().feeling(npc.mind, id, by) < crate::Relationship::Fear;
        if is_willing {
            let follows = npc.mind.rare.leader != Some(by);
            let is_talker = |other: &Id| {
                self.npc(*other).is_ok_and(|other| {
                    other.is_alive() && other.species.traits.talks && other.mind.rare.leader == Some(by)
                })
            };
            let others: Vec<Id> =
                self.followers_of(by).into_iter().filter(|other| follows && is_talker(other)).collect();
            others
                .iter()
                .rev()
                .skip(MOST_FOLLOWERS - 1)
                .for_each(|&other| self.rebind(other, |ties| ties.leader = None));
            self.rebind(id, |ties| ties.leader = follows.then_some(by));
        }
        self.as_me_now(id, |me| {
            me.mind.rare.edit().user = Some(by);
            let is_free =
                me.mind.layer == Layer::Own
                    || me.mind.assignment.as_ref().is_some_and(|assignment| {
                        Some(&assignment.node) == me.species.graph.parts.get("attend")
                    });
            let attends = is_free && !me.is_fighting() && me.mind.rare.evade_ends.is_none();
            me.species
                .graph
                .parts
                .get("attend")
                .filter(|_| attends)
                .into_iter()
                .for_each(|&part| me.do_in_between(part, "someone talked to it"));
        });
        self.note_use(id, by);
        self.handle(id, "used", || vec![("by".into(), by.into())]);
        self.state.minds[id.slot()].latched |= USED;
        self.wake(id, self.tick());
        Ok(())
    }

    /// A talker's friends who see a player kill it turn against that player.
    pub(super) fn outrage_witnesses(&mut self, victim: Id, killer: Id) {
        let frozen = self.frozen();
        let is_murder = frozen.species_of(victim).is_some_and(|species| species.traits.talks)
            && frozen.players.contains(&killer);
        let scene = frozen.at_slot(victim.slot()).eyes();
        let is_witness = |npc: &super::view::Npc<'_>| {
            npc.is_alive()
                && npc.species.traits.talks
                && Vec3::from(npc.eyes()).distance(scene.into()) <= npc.species.traits.sight_range
                && frozen.are_friends(npc.mind, npc.id(), victim)
                && frozen.space.is_clear(npc.eyes().into(), scene.into(), Probe::Sight)
        };
        let witnesses: Vec<Id> =
            self.npcs().take_while(|_| is_murder).filter(is_witness).map(|npc| npc.id()).collect();
        witnesses.into_iter().for_each(|witness| self.as_me_now(witness, |me| me.turn_against(killer)));
    }

    pub(super) fn speak(
        &mut self,
        id: Id,
        line: Arc<str>,
        seconds: f32,
        is_urgent: bool,
        is_yell: bool,
    ) -> bool {
        if self.is_hushed(id) {
            return false;
        }
        let (here, clock) = (self.state.crowd.agents()[id.slot()].position(), self.state.clock);
        let conversations = &mut self.state.society.conversations;
        conversations.retain(|&(_, until)| until > clock.tick);
        let speaks = is_urgent || conversations.iter().all(|(place, _)| place.distance(here) > EARSHOT);
        if speaks {
            conversations.push((here, clock.after(seconds + PAUSE)));
            self.tell(id, EventKind::Speech { line, seconds, yell: is_yell });
        }
        speaks
    }

    /// Puts down something for NPCs to pick up. A level's `item_`, `weapon_` and `ammo_` entities are there already.
    pub fn add_item(&mut self, class: &str, at: [f32; 3]) -> Result<ItemId> {
        taped!(self.add_item(class, at));
        let (position, society) = (position("the position", at)?, &mut self.state.society);
        society.items_added += 1;
        society.items.insert(society.items_added, Item { class: class.into(), position });
        Ok(ItemId(society.items_added))
    }

    /// Takes an item away, as when a player picks it up. Says whether it was still there.
    pub fn remove_item(&mut self, item: ItemId) -> bool {
        taped!(self.remove_item(item));
        self.state.society.items.remove(&item.0).is_some()
    }

    /// Every item, with its class and position.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, &str, [f32; 3])> {
        self.state
            .society
            .items
            .iter()
            .map(|(&number, item)| (ItemId(number), &*item.class, item.position.into()))
    }

    pub(super) fn take_item(&mut self, id: Id, number: u64) {
        let society = &mut self.state.society;
        let Some(item) =
            society.holds(id, &Claim::Item(number)).then(|| society.items.remove(&number)).flatten()
        else {
            return;
        };
        self.tell(id, EventKind::PickedUp { item: ItemId(number), class: item.class.clone() });
        self.handle(id, "picked_up", || vec![("class".into(), crate::value::Value::Text(item.class))]);
    }
}
