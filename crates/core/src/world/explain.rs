//! Why an NPC is not attacking, or not getting anywhere.

use std::fmt;

use denizen_nav::crowd::Status;

use super::World;
use crate::brain::Me;
use crate::combat::{ATTACKS, Hindrance};
use crate::conditions::{CAN_MELEE1, NO_AMMO, SEE_ENEMY};
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::movement::PathOptions;
use crate::population::PopulationView;
use crate::senses::{Perception, Stimulus};
use crate::value::Id;

/// What keeps an NPC from where it was last sent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum HoldUp {
    /// The NPC or actor with this `id` stands in its way.
    #[non_exhaustive]
    Body { id: Id },
    /// Its path ends `short` metres from its goal, at `end`, which is as near as it can get.
    #[non_exhaustive]
    NoWay { end: [f32; 3], short: f32 },
    /// Its journey failed, for this `reason`.
    #[non_exhaustive]
    Failed { reason: String },
}

impl fmt::Display for HoldUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body { .. } => f.write_str("someone stands in its way"),
            Self::NoWay { short, .. } => write!(f, "no path gets nearer to its goal than {short:.1} m"),
            Self::Failed { reason } => f.write_str(reason),
        }
    }
}

impl World {
    /// Lets an NPC consider the world with a copy of its mind, since conditions can draw random numbers and emit intents.
    pub(crate) fn consult<T>(&self, id: Id, ask: impl FnOnce(&mut Me<'_>) -> T) -> Result<Option<T>> {
        let mut mind = self.npc(id)?.mind.clone();
        let frozen = self.sim.frozen();
        let mut due = 0;
        let mut intents = Vec::new();
        Ok(Me::new(id, &mut mind, &mut due, &frozen, &mut intents).map(|mut me| ask(&mut me)))
    }

    /// Each of an NPC's attacks by name, with the first thing that keeps it from making that now, if anything does.
    pub fn explain_attacks(&self, id: Id) -> Result<Vec<(&'static str, Option<Hindrance>)>> {
        let explained = self.consult(id, |me| {
            let attacks = (0..ATTACKS.len()).filter(|&attack| me.species.arsenal.checks[attack].has_clip);
            attacks.map(|attack| (ATTACKS[attack].name, hindrance(me, attack))).collect()
        });
        Ok(explained?.unwrap_or_default())
    }

    /// Each of an NPC's abilities by name, with why it cannot be cast now, if it cannot.
    pub fn explain_abilities(&self, id: Id) -> Result<Vec<(String, Option<&'static str>)>> {
        let explained = self.consult(id, |me| {
            let abilities = me.species.abilities.iter().enumerate();
            let fault = |me: &mut Me<'_>, index: usize| {
                let is_unmet = !me.meets_needs_of(index);
                me.check_cast(index, None).err().or(is_unmet.then_some("what it needs does not hold"))
            };
            abilities.map(|(index, ability)| (ability.name.to_string(), fault(me, index))).collect()
        });
        Ok(explained?.unwrap_or_default())
    }

    /// What keeps an NPC from where it is going, or from its enemy, if anything does.
    pub fn explain_hold_up(&self, id: Id) -> Result<Option<HoldUp>> {
        let explained = self.consult(id, |me| {
            let agent = me.agent();
            let no_way = |end: glam::Vec3, goal| HoldUp::NoWay { end: end.into(), short: end.distance(goal) };
            let is_slow = agent.goal().is_some_and(|goal| agent.velocity().length() < goal.speed * 0.35);
            match (agent.status(), me.world.body_in_the_way(me.body().character()).filter(|_| is_slow)) {
                (_, Some(id)) => Some(HoldUp::Body { id }),
                (Status::Failed(failure), _) => Some(HoldUp::Failed { reason: failure.to_string() }),
                (Status::Moving, _) if agent.falls_short(0.8) => {
                    Some(no_way(agent.path_end(), agent.last_goal()))
                }
                // It may have given up a chase, and be standing or hiding.
                _ if me.mind.combat.engagement.is_stalled() || me.mind.combat.engagement.has_given_up() => {
                    let goal = me.mind.senses.enemy?.last_known;
                    let navigator = me.navigator().with(&PathOptions::new().partial(true)).ok()?;
                    let end = glam::Vec3::from(
                        navigator.path(agent.position().into(), goal.into()).ok()?.points.last()?.position,
                    );
                    (agent.is_on_mesh() && end.distance(goal) > agent.body().radius + 0.5)
                        .then(|| no_way(end, goal))
                }
                _ => None,
            }
        });
        Ok(explained?.flatten())
    }

    /// Whether an NPC sees someone now, by the level's own geometry, or why not.
    pub fn explain_sight(&self, id: Id, target: Id) -> Result<Perception> {
        let npc = self.npc(id)?;
        let (target, world) = (self.someone(target)?.character(), self.sim.frozen());
        let who = npc.mind.perceiver(id, npc.species, &world);
        Ok(npc.mind.senses.judge_sight(&who, target, npc.mind.seeks_enemies(npc.species)))
    }

    /// Whether an NPC would notice a sound or a scent now, or why not.
    pub fn explain_hearing(&self, id: Id, stimulus: Stimulus) -> Result<Perception> {
        let (stimulus, npc) = (stimulus.checked()?, self.npc(id)?);
        Ok(npc.mind.perceiver(id, npc.species, &self.sim.frozen()).judge_stimulus(&stimulus))
    }
}

fn hindrance(me: &mut Me<'_>, attack: usize) -> Option<Hindrance> {
    let Some(enemy) = me.enemy().and_then(|enemy| me.other(enemy)) else { return Some(Hindrance::NoEnemy) };
    let (bit, sensed) = (CAN_MELEE1 << attack, if me.is_out_of_ammo() { NO_AMMO } else { 0 });
    let usual = if me.mind.conditions & (SEE_ENEMY | bit) == 0 {
        Some(Hindrance::Unseen)
    } else {
        me.combatant().hindrance(attack, Cylinder::of(enemy.agent), sensed)
    };
    // The kind's own condition has the last word, either way.
    me.mind.conditions = me.mind.conditions & !bit | if usual.is_none() { bit } else { 0 };
    match me.species.graph.computed.iter().find(|computed| computed.0 == bit) {
        Some((_, test)) if test.holds(me) => None,
        Some(_) => usual.or(Some(Hindrance::Needs)),
        None => usual,
    }
}
