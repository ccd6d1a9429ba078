//! Using NPCs, the grudges of those who talk, and speech.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use glam::Vec3;

use super::live::Live;
use super::view::PopulationView;
use crate::brain::Npc;
use crate::conditions::{SPOKE, USED};
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::faction::Relationship;
use crate::social::{Bond, Remark};
use crate::value::{Id, Value, within};

const MOST_FOLLOWERS: usize = 2;
/// Nobody near a line chatters until this many seconds after it.
const PAUSE: f32 = 2.0;
/// Seconds between a line and its reply, and the furthest in metres that one who was not spoken to replies from.
const BREATH: f32 = 0.3;
const REPLYING: f32 = 12.0;

impl Live<'_> {
    pub fn interact(&mut self, id: Id, by: Id) -> Result<()> {
        self.npc(id)?;
        self.state.roster.require(by)?;
        self.leave_pastime(id);
        let npc = self.npc(id)?;
        let is_willing = npc.species.traits.talks
            && npc.mind.rare.scene.is_none()
            && npc.is_alive()
            && self.frozen().seen_by(id, npc.mind).feeling(by) < Relationship::Fear;
        if is_willing {
            let follows = npc.mind.rare.ties.leader != Some(by);
            let is_talker = |other: &Id| {
                self.npc(*other).is_ok_and(|other| {
                    other.is_alive() && other.species.traits.talks && other.mind.rare.ties.leader == Some(by)
                })
            };
            let others: Vec<Id> =
                self.followers_of(by).into_iter().filter(|other| follows && is_talker(other)).collect();
            for &other in others.iter().rev().skip(MOST_FOLLOWERS - 1) {
                self.bind(other, Bond::Leader(None));
            }
            self.bind(id, Bond::Leader(follows.then_some(by)));
        }
        self.as_me_now(id, |me| {
            me.mind.rare.edit().ties.note_user(by);
            let is_free =
                me.mind.layer == Layer::Own
                    || me.mind.assignment.as_ref().is_some_and(|assignment| {
                        Some(&assignment.node) == me.species.graph.parts.get("attend")
                    });
            let attends = is_free && !me.is_fighting() && me.mind.rare.evade_ends.is_none();
            if let Some(&part) = me.species.graph.parts.get("attend").filter(|_| attends) {
                me.do_in_between(part, "someone talked to it");
            }
        });
        self.tell_directors(|directors, npcs| directors.note_use(npcs, id, by));
        self.handle(id, "used", || vec![("by".into(), by.into())]);
        self.latch(id, USED);
        Ok(())
    }

    /// A talker's friends who see a player kill it turn against that player.
    pub(super) fn outrage_witnesses(&mut self, victim: Id, killer: Id) {
        let frozen = self.frozen();
        let is_murder = frozen.species_of(victim).is_some_and(|species| species.traits.talks)
            && frozen.players.contains(&killer);
        if !is_murder {
            return;
        }
        let scene = frozen.at_slot(victim.slot()).eyes();
        let is_witness = |npc: &Npc<'_>| {
            npc.is_alive()
                && npc.species.traits.talks
                && Vec3::from(npc.eyes()).distance(scene.into()) <= npc.species.senses.sight_range
                && frozen.seen_by(npc.id(), npc.mind).is_friend(victim)
                && frozen.space.is_clear(npc.eyes().into(), scene.into(), Probe::Sight)
        };
        let witnesses: Vec<Id> = self.npcs().filter(is_witness).map(|npc| npc.id()).collect();
        for witness in witnesses {
            self.as_me_now(witness, |me| me.turn_against(killer));
        }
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
        let speaks = is_urgent || self.state.society.is_quiet_at(here, clock.tick);
        if speaks {
            self.state.society.hush(here, seconds + PAUSE, clock);
            self.state.minds[id.slot()].latched |= SPOKE;
            self.tell(id, EventKind::Speech { line, seconds, yell: is_yell });
        }
        speaks
    }

    pub fn say(&mut self, id: Id, line: &str, seconds: f32) -> Result<bool> {
        let (is_alive, seconds) = (self.npc(id)?.is_alive(), within("the line's time", seconds, 0.0, 600.0)?);
        Ok(is_alive
            && self.state.minds[id.slot()].rare.sleep.is_none()
            && self.speak(id, line.into(), seconds, false, false))
    }

    pub fn bark(&mut self, id: Id, concept: &str, facts: Value, listener: Option<Id>) -> Result<()> {
        self.npc(id)?;
        let mut outcome = Ok(());
        self.as_me_now(id, |me| outcome = me.bark(concept, facts, listener));
        outcome
    }

    /// Says the remark that an NPC is waiting to make, if its turn has come, and sets up the reply.
    pub(super) fn make_remark(&mut self, id: Id) {
        let (rare, clock) = (&self.state.minds[id.slot()].rare, self.state.clock);
        let here = self.state.crowd.agents()[id.slot()].position();
        let has_turn = |remark: &&Remark| {
            remark.ticks[0] <= clock.tick
                && (remark.is_urgent || self.state.society.is_quiet_at(here, clock.tick))
        };
        let is_able = rare.sleep.is_none() && !self.is_hushed(id);
        let Some(remark) = rare.voice.pending().filter(has_turn).filter(|_| is_able).cloned() else { return };
        let mut chosen = None;
        self.as_me(id, &[], |me| {
            let choice = me.choose_line(&remark);
            let voice = &mut me.mind.rare.edit().voice;
            match choice {
                Ok((line, words)) => {
                    voice.conclude(&format!("it said \"{words}\""));
                    voice.note_said(line.key, clock.tick);
                    chosen = Some((line.key, words, line.seconds, line.reply.clone()));
                }
                Err(why) => voice.conclude(why),
            }
        });
        let Some((line, words, seconds, reply)) = chosen else { return };
        self.state.society.note_said(line, clock.tick);
        self.speak(id, words, seconds, true, false);
        if let Some((concept, other)) =
            reply.and_then(|concept| Some((concept.clone(), self.replier(id, &concept, remark.listener)?)))
        {
            // It comes within the pause that keeps everyone else quiet.
            let ticks = [clock.after(seconds + BREATH), clock.after(seconds + PAUSE)];
            let reply = Remark { concept, facts: remark.facts, listener: Some(id), ticks, is_urgent: true };
            self.state.minds[other.slot()].rare.edit().voice.queue(reply);
            self.wake(other, ticks[0]);
        }
    }

    fn replier(&mut self, id: Id, concept: &str, listener: Option<Id>) -> Option<Id> {
        self.state.crowd.index_bodies();
        let world = self.frozen();
        let can_reply = |other: &Id| {
            *other != id
                && world.living(*other).is_some()
                && world.species_of(*other).is_some_and(|species| species.barks.contains_key(concept))
        };
        listener.filter(can_reply).or_else(|| {
            let (speaker, mut nearest) = (world.at_slot(id.slot()), None::<(u32, Id)>);
            world.crowd.bodies_along([speaker.agent.position(); 2], REPLYING, |slot| {
                let other = world.at_slot(slot);
                let distance = other.agent.position().distance(speaker.agent.position());
                if distance <= REPLYING
                    && can_reply(&other.id())
                    && other.phases() & speaker.phases() != 0
                    && world.space.is_clear(speaker.eyes().into(), other.eyes().into(), Probe::Sight)
                {
                    let found = (distance.to_bits(), other.id());
                    nearest = Some(nearest.map_or(found, |nearest| nearest.min(found)));
                }
            });
            nearest.map(|(_, other)| other)
        })
    }

    pub fn is_hushed(&self, id: Id) -> bool {
        let mind = &self.state.minds[id.slot()];
        self.is_speaking(id)
            || mind
                .rare
                .scene
                .and_then(|scene| self.catalog.wiring.scene(scene))
                .is_some_and(|data| !data.allows_speech && !mind.rare.speaks_in_scenes)
    }
}
