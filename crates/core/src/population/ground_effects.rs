//! Laying abilities on the ground, and their pulses.

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;

use super::live::Live;
use super::view::PopulationView;
use crate::ability::{CompiledAbility, GroundEffect, MOST_GROUND_EFFECTS};
use crate::brain::Catalog;
use crate::cylinder::Cylinder;
use crate::error::{Error, ErrorKind};
use crate::event::EventKind;
use crate::faction::Relationship;
use crate::value::Id;

/// In metres: how far one who jumps or flies may be above the ground that it falls on.
const LONGEST_DROP: f32 = 10.0;
/// And the height at which it reaches across uneven ground.
const WAIST: f32 = 1.0;

fn ability_of<'a>(effect: &GroundEffect, catalog: &'a Catalog) -> Option<&'a CompiledAbility> {
    let abilities = &catalog.species(catalog.heir_of(&effect.kind)?).abilities;
    abilities.iter().find(|ability| ability.name == effect.ability)
}

impl Live<'_> {
    pub(super) fn lay_on_ground(&mut self, ability: &CompiledAbility, seconds: f32, caster: Id, target: Id) {
        let (world, clock) = (self.frozen(), self.state.clock);
        let Some((by, target)) = world.someone(caster).zip(world.character(target)) else { return };
        let (from, to) = (target.agent.centre(), target.feet() - Vec3::Y * LONGEST_DROP);
        let floor = world.space.cast(from, to, Probe::Body).map(|(hit, _)| from.lerp(to, hit.fraction));
        let effect = GroundEffect {
            number: 0,
            caster,
            kind: by.kind().unwrap_or_default().into(),
            faction: by.faction().into(),
            phases: by.phases(),
            strength: by.being.factor("strength"),
            ability: ability.name.clone(),
            position: floor.unwrap_or(target.feet()),
            radius: ability.radius,
            next_pulse: clock.tick,
            ends: clock.after(seconds).max(clock.tick + 2),
        };
        if !self.state.ground_effects.add(effect) {
            let message = format!("a world may have {MOST_GROUND_EFFECTS} effects on the ground");
            self.tell(caster, EventKind::Fault { error: Error::new(ErrorKind::Limit, message) });
        }
    }

    pub(crate) fn pulse_ground_effects(&mut self) {
        let (catalog, clock) = (self.catalog, self.state.clock);
        let period =
            |effect: &GroundEffect| Some(clock.after(ability_of(effect, catalog)?.lingers?[1]) - clock.tick);
        for effect in self.state.ground_effects.take_due(clock.tick, period) {
            self.record(None, None, effect.event(clock));
            let Some(ability) = ability_of(&effect, catalog).filter(|_| effect.ends > clock.tick) else {
                continue;
            };
            let mut bodies = self.bodies_near(effect.position, effect.radius);
            bodies.retain(|&mut (id, body)| {
                self.is_in(&effect, body) && self.is_meant_for(&effect, ability, id)
            });
            for (id, _) in bodies {
                self.affect(ability, effect.caster, effect.strength, id);
            }
        }
    }

    /// Not on another storey, nor behind a wall.
    fn is_in(&self, effect: &GroundEffect, body: Cylinder) -> bool {
        let (offset, waist) = (body.feet - effect.position, Vec3::Y * WAIST);
        flat(offset).length() <= effect.radius
            && offset.y.abs() <= flat(offset).length() + WAIST * 2.0
            && self.state.space.is_clear(effect.position + waist, body.feet + waist, Probe::Body)
    }

    fn is_meant_for(&self, effect: &GroundEffect, ability: &CompiledAbility, id: Id) -> bool {
        let (world, caster) = (self.frozen(), effect.caster);
        let (other, faction) = (world.character_at(id.slot()), world.factions.id(&effect.faction).ok());
        let feeling = match world.roster.get(caster) {
            Some(_) => world.seen_by(caster, &self.state.minds[caster.slot()]).feeling(id),
            None => {
                faction.map_or(Relationship::Neutral, |faction| other.standing_with(faction, world.factions))
            }
        };
        let is_friend = id == caster
            || feeling == Relationship::Ally
            || (feeling == Relationship::Neutral && faction == Some(other.faction));
        let is_foe = || {
            let leader = self.state.minds[id.slot()].rare.ties.leader;
            let is_hosts = other.is_hosts() || leader.is_some_and(|leader| self.is_player(leader));
            is_hosts || feeling >= Relationship::Fear || self.state.fights.is_engaged(caster, id)
        };
        other.phases & effect.phases != 0
            && if ability.is_for_friends() {
                is_friend
            } else {
                !is_friend && other.is_attackable() && is_foe()
            }
    }
}
