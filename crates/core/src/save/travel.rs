//! Taking one NPC out of a world, and putting it into another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::envelope::Format;
use crate::combat::{ATTACKS, Cooldown};
use crate::error::{Problem, Result, Severity};
use crate::population::{Live, PopulationView, Spawn};
use crate::roster::Aura;
use crate::value::{Id, Value, invalid};

const TRAVELLER: Format = Format { signature: b"DENIZEN NPC ", version: 1, name: "saved NPC" };

/// An NPC between worlds. All of it is by name, and its times are what was left.
#[derive(Serialize, Deserialize)]
struct Traveller {
    kind: String,
    name: String,
    key: u64,
    faction: String,
    level: u16,
    phases: u32,
    health: f32,
    full_health: f32,
    default_state: Option<String>,
    variables: Vec<(Arc<str>, Value)>,
    stats: Vec<(Arc<str>, f32)>,
    auras: Vec<Aura>,
    cooldowns: Vec<(Arc<str>, f32)>,
    #[serde(default)]
    attack_cooldowns: Vec<(String, f32)>,
    body_groups: Vec<(Arc<str>, u8)>,
    #[serde(default)]
    lines_said: Vec<u64>,
    /// Whether it can be attacked, and is unseen. Without these it is as its kind is.
    #[serde(default)]
    flags: Option<[bool; 2]>,
}

/// A population, as NPCs are taken from it and put into it.
pub(crate) struct Travel<'a>(pub Live<'a>);

impl Travel<'_> {
    pub fn take_npc(&mut self, id: Id) -> Result<Vec<u8>> {
        let (npc, clock) = (self.0.npc(id)?, self.0.state().clock);
        if !npc.is_alive() {
            return Err(invalid(format!("{id} is dead")));
        }
        let left = |tick: u64| clock.seconds_at(tick.saturating_sub(clock.tick)) as f32;
        let portable = |value: &Value| {
            value.map(&|part| if part.as_id().is_some() { Value::Nothing } else { part.clone() })
        };
        let traveller = Traveller {
            kind: npc.species.name.to_string(),
            name: npc.name().unwrap_or_default().to_owned(),
            key: npc.key(),
            faction: npc.faction().to_owned(),
            level: npc.level(),
            phases: npc.phases(),
            health: npc.health(),
            full_health: npc.full_health(),
            flags: Some([!npc.being.is_unattackable, npc.being.is_unseen]),
            lines_said: npc.mind.rare.voice.lines_said().collect(),
            default_state: npc.default_state().map(str::to_owned),
            variables: npc
                .species
                .variables
                .iter()
                .cloned()
                .zip(npc.mind.variables.iter().map(portable))
                .collect(),
            stats: npc.being.stats.iter().flat_map(|stats| &stats.bases).cloned().collect(),
            auras: npc
                .being
                .auras()
                .map(|active| {
                    Aura::clone(&active.aura).with_time(active.aura.seconds.map(|_| left(active.ends)))
                })
                .collect(),
            cooldowns: npc.mind.cooldowns.named().map(|(name, ends)| (name.clone(), left(ends))).collect(),
            attack_cooldowns: ATTACKS
                .iter()
                .enumerate()
                .map(|(index, attack)| (attack.name.to_owned(), left(npc.mind.cooldowns.of_attack(index))))
                .filter(|&(_, seconds)| seconds > 0.0)
                .collect(),
            body_groups: npc
                .species
                .rig
                .body_groups
                .iter()
                .map(|group| group.0.clone())
                .zip(npc.animator.body_groups.iter().copied())
                .collect(),
        };
        self.0.take_out(id, "the host took it to another world");
        Ok(TRAVELLER.seal(&Format::pack(&traveller)))
    }

    pub fn put_npc(&mut self, npc: &[u8], at: [f32; 3], yaw: f32) -> Result<(Id, Vec<Problem>)> {
        let mut traveller: Traveller = TRAVELLER.unpack_without_nan(TRAVELLER.open(npc)?, &[])?;
        if traveller.health <= 0.0 {
            return Err(TRAVELLER.unsound("it has no health"));
        }
        let mut problems = Vec::new();
        let mut passes = |outcome: Result<()>| {
            if let Err(error) = &outcome {
                problems.push(Problem::new(
                    Severity::Warning,
                    format!("{error}, so that was left behind"),
                    "",
                    None,
                ));
            }
            outcome.is_ok()
        };
        let mut spawn =
            Spawn::of(&traveller.kind).at(at).facing(yaw).named(&traveller.name).key(traveller.key);
        spawn = spawn.level(traveller.level).phases(traveller.phases).health(traveller.full_health);
        if let Some([is_attackable, is_unseen]) = traveller.flags {
            spawn = spawn.attackable(is_attackable).unseen(is_unseen);
        }
        spawn.check(self.0.catalog())?;
        let species =
            &self.0.catalog().species[usize::from(self.0.catalog().species_named(&traveller.kind)?)];
        for (name, _) in &mut traveller.variables {
            if let Some(index) = species.heir_of_variable(name) {
                *name = species.variables[index].clone();
            }
        }
        let bare = spawn.clone();
        let mut add = |change: &dyn Fn(Spawn) -> Spawn| {
            if passes(change(bare.clone()).check(self.0.catalog()).map(drop)) {
                spawn = change(std::mem::take(&mut spawn));
            }
        };
        add(&|spawn| spawn.faction(&traveller.faction));
        if let Some(state) = &traveller.default_state {
            add(&|spawn| spawn.default_state(state));
        }
        for (name, value) in &traveller.variables {
            add(&|spawn| spawn.var(name, value.clone()));
        }
        for (name, value) in &traveller.stats {
            add(&|spawn| spawn.stat(name, *value));
        }
        let id = self.0.spawn(spawn)?;
        passes(self.0.set_health(id, traveller.health));
        for aura in traveller.auras {
            passes(self.0.apply_aura(id, aura, None));
        }
        self.0.as_me_now(id, |me| {
            // Its handlers for spawning have run again, and must not undo what it brought.
            for (name, value) in traveller.variables {
                _ = me.set_var(&name, value);
            }
            for &line in &traveller.lines_said {
                me.mind.rare.edit().voice.note_said(line, 0);
            }
            for (name, seconds) in &traveller.cooldowns {
                me.cool_down(name, *seconds);
            }
            for (name, seconds) in &traveller.attack_cooldowns {
                if let Some(attack) = ATTACKS.iter().position(|attack| attack.name == name) {
                    me.mind.cooldowns.start(Cooldown::Attack(attack), *seconds, me.world.clock);
                }
            }
            for (group, choice) in &traveller.body_groups {
                passes(me.set_body_group(group, (*choice).into()));
            }
        });
        Ok((id, problems))
    }
}
