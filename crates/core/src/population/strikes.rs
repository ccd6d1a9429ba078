//! What comes of melee sweeps, blades, hitscans and blasts.

use denizen_nav::math::lift;
use glam::Vec3;

use super::live::Live;
use super::traces::tracer;
use super::view::PopulationView;
use crate::animation::Playing;
use crate::combat::{Armed, Blow, CombatIntent, Contact, Delivery, Impact, Shot, blast_share};
use crate::effects::plain_sound;
use crate::event::{EventKind, HitGroup};
use crate::senses::{Stimulus, StimulusKind};
use crate::value::Id;

/// Seconds between the spurts of blood from a blade that stays in a wound.
const SPURT: f32 = 0.1;

impl Live<'_> {
    pub(super) fn shoot(&mut self, by: Id, shot: Shot, contacts: &[Contact]) {
        let catalog = self.catalog;
        let armed = &catalog.species(shot.species).arsenal.weapons[usize::from(shot.weapon)];
        let (by, direction, impact) = (Some(by), shot.direction(), contacts.first().map(|contact| contact.0));
        match armed.weapon.delivery {
            Delivery::Melee { .. } => match impact {
                Some(impact) if impact.victim.is_some() => {
                    self.strike(by, shot.species, armed, impact, direction, 1.0)
                }
                wall => {
                    if let Some(wall) = wall {
                        self.damage_wall(by, armed, wall);
                    }
                    self.weapon_sound(by, shot.species, armed.weapon.miss_sound.as_ref(), shot.from)
                }
            },
            Delivery::Hitscan { range } => {
                let end = shot.from + direction * range;
                let to = impact.map_or(end, |impact| impact.position).into();
                self.tell_of(by, EventKind::Shot { weapon: armed.name.clone(), from: shot.from.into(), to });
                if let Some(impact) = impact {
                    self.strike(by, shot.species, armed, impact, direction, 1.0);
                }
            }
            Delivery::Projectile { .. } | Delivery::Grenade { .. } => self.launch_shot(by, shot),
            Delivery::Blast => self.burst(by, shot.species, armed, shot.from, by),
            Delivery::Blade { .. } => {}
        }
    }

    /// A weapon meets a body or a wall. `share` scales its damage.
    pub(super) fn strike(
        &mut self,
        by: Option<Id>,
        species: u16,
        armed: &Armed,
        impact: Impact,
        direction: Vec3,
        share: f32,
    ) {
        let (weapon, position) = (&armed.weapon, impact.position.into());
        if let Some(victim) = impact.victim {
            let mut blow = self.blow_of(by, armed, victim, direction, share);
            blow.position = Some(position);
            if matches!(weapon.delivery, Delivery::Hitscan { .. }) {
                blow.group = self
                    .frozen()
                    .someone(victim)
                    .map_or(HitGroup::Generic, |victim| victim.hit_group(position));
            }
            self.scratch.intents.push((victim, CombatIntent::Damage(blow).into()));
        } else {
            self.mark_wall(by, species, armed, impact);
            self.note_miss(by, impact.position);
        }
        let sound = if impact.victim.is_some() { &weapon.hit_sound } else { &weapon.miss_sound };
        self.weapon_sound(by, species, sound.as_ref(), impact.position);
        if let Some((by, handler)) = by
            .zip(armed.on_touch)
            .filter(|&(by, _)| self.state.roster.get(by).is_some_and(|being| being.species == Some(species)))
        {
            self.call_handler(
                by,
                handler,
                &[("position".into(), position.into()), ("target".into(), impact.victim.into())],
            );
        }
    }

    /// A shot or a blade has met a wall, either short of its user's enemy or past them.
    fn note_miss(&mut self, by: Option<Id>, at: Vec3) {
        let Some(by) = by.filter(|&by| self.state.roster.get(by).is_some()) else { return };
        let here = self.state.crowd.agents()[by.slot()].position();
        let mind = &mut self.state.minds[by.slot()];
        mind.combat.hit_wall(here, at, mind.senses.enemy);
    }

    fn blow_of(&self, by: Option<Id>, armed: &Armed, victim: Id, direction: Vec3, share: f32) -> Blow {
        let strength =
            by.and_then(|by| self.state.roster.get(by)).map_or(1.0, |being| being.factor("strength"));
        let damage = armed.weapon.damage[self.state.difficulty as usize];
        Blow { by, ..armed.blow(victim, direction, damage * share * strength) }
    }

    /// A weapon meets a wall, which may be one that breaks.
    pub(super) fn damage_wall(&mut self, by: Option<Id>, armed: &Armed, wall: Impact) {
        self.harm_breakables(wall.position, 0.0, armed.weapon.damage[self.state.difficulty as usize], by);
    }

    fn mark_wall(&mut self, by: Option<Id>, species: u16, armed: &Armed, impact: Impact) {
        let Impact { position, normal, .. } = impact;
        if let Some(name) = &armed.weapon.effect {
            self.tell_of(by, self.catalog.species(species).effect(name, position, normal, None));
        }
        if let Some(decal) = armed.weapon.decal.clone() {
            self.tell_of(by, EventKind::Decal { decal, position: position.into(), normal: normal.into() });
        }
    }

    /// It goes through its owner's throttle and variants while that is still in the world.
    fn weapon_sound(&mut self, by: Option<Id>, species: u16, name: Option<&std::sync::Arc<str>>, at: Vec3) {
        let Some(name) = name else { return };
        match by.filter(|&by| self.state.roster.get(by).is_some_and(|being| being.species == Some(species))) {
            Some(owner) => self.as_me(owner, &[], |me| me.sound_at(name, at)),
            None => {
                let declared =
                    self.catalog.species(species).sounds.get(name).map(|sound| sound.event(0.0, at));
                self.tell_of(by, declared.unwrap_or_else(|| plain_sound(name.clone(), "weapon", at)));
            }
        }
    }

    /// Everyone in the open within `radius`, each with a share that falls from 1 to 0 with distance.
    pub(super) fn caught_in_blast(&mut self, centre: Vec3, radius: f32) -> Vec<(Id, f32, Vec3)> {
        let near = self.bodies_near(centre, radius);
        let share = |body| blast_share(&self.state.space, centre, radius, body);
        let caught =
            near.into_iter().filter_map(|(id, body)| Some((id, share(body)?, body.feet - centre))).collect();
        self.spread(Stimulus::new(StimulusKind::Combat, centre.into(), (radius * 4.0).min(1000.0)));
        caught
    }

    pub(super) fn burst(
        &mut self,
        by: Option<Id>,
        species: u16,
        armed: &Armed,
        centre: Vec3,
        spared: Option<Id>,
    ) {
        self.tell_of(by, EventKind::Blast { position: centre.into(), radius: armed.weapon.radius });
        self.mark_wall(by, species, armed, Impact { position: centre, normal: Vec3::Y, victim: None });
        self.weapon_sound(by, species, armed.weapon.hit_sound.as_ref(), centre);
        if spared.is_some() {
            self.harm_breakables(
                centre,
                armed.weapon.radius,
                armed.weapon.damage[self.state.difficulty as usize],
                by,
            );
        }
        for (victim, share, away) in self.caught_in_blast(centre, armed.weapon.radius) {
            if Some(victim) != spared
                && !tracer(&self.frozen(), &self.state.minds, by, armed).is_spared(victim)
            {
                let mut blow = self.blow_of(by, armed, victim, away, share);
                blow.push = (Vec3::from(blow.push) * share).into();
                self.scratch.intents.push((victim, CombatIntent::Damage(blow).into()));
            }
        }
    }

    pub(super) fn swing(&mut self, id: Id, playing: Playing, [from, to]: [f32; 2], contacts: &[Contact]) {
        if contacts.is_empty() {
            return;
        }
        let catalog = self.catalog;
        let Some(kind) = self.frozen().someone(id).filter(|me| me.is_alive()).and_then(|me| me.being.species)
        else {
            return;
        };
        let species = catalog.species(kind);
        let Some(armed) = playing.blade.map(|blade| &species.arsenal.weapons[usize::from(blade)]) else {
            return;
        };
        let (direction, clock) = (lift(self.state.roster.beings()[id.slot()].forward, 0.0), self.state.clock);
        for &(impact, lasted) in contacts {
            let (touched, whom) = (&mut self.state.animators[id.slot()].touched, impact.victim.unwrap_or(id));
            let next_spurt = touched.iter().find(|known| known.0 == whom).map(|known| known.1);
            let is_continuous = armed.weapon.is_continuous && impact.victim.is_some();
            let share = if is_continuous { lasted * (to - from) / playing.rate } else { 1.0 };
            if next_spurt.is_none_or(|tick| is_continuous && clock.tick >= tick) {
                touched.retain(|known| known.0 != whom);
                touched.push((whom, clock.after(SPURT)));
                self.strike(Some(id), kind, armed, impact, direction, share);
                if impact.victim.is_none() {
                    self.damage_wall(Some(id), armed, impact);
                }
            } else if is_continuous {
                let blow = self.blow_of(Some(id), armed, whom, direction, share);
                self.scratch.intents.push((whom, CombatIntent::Damage(blow).into()));
            }
        }
    }
}
