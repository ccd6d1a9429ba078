//! Works out what weapons hit: melee sweeps, blades, hitscans and blasts.

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, lift};
use glam::Vec3;
use smallvec::SmallVec;

use super::World;
use super::intent::Intent;
use crate::animation::animator::Playing;
use crate::combat::weapon::{Armed, Delivery, Shot};
use crate::combat::{Blow, HitGroup};
use crate::effects::plain_sound;
use crate::event::EventKind;
use crate::senses::hearing::{Stimulus, StimulusKind};
use crate::value::{Id, Value};

/// The radius of the hull that a melee blow sweeps, and of a blade.
const MELEE_HULL: f32 = 0.4;
const BLADE_WIDTH: f32 = 0.05;
/// A blade is tested each time that its tip has moved this many metres, and at least this often in seconds.
const BLADE_STRIDE: f32 = 0.1;
const BLADE_BEAT: f32 = 1.0 / 120.0;
/// Seconds between the spurts of blood from a blade that stays in a wound.
const SPURT: f32 = 0.1;

/// What a line ran into.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub position: Vec3,
    pub normal: Vec3,
    /// `None` for a wall.
    pub victim: Option<Id>,
}

impl World {
    /// Nobody hurts themselves with a shot, nor a member of their squad, nor anyone in another phase.
    fn is_spared(&self, by: Option<Id>, target: Id) -> bool {
        let squad = |id: Id| self.state.roster.get(id).and_then(|being| being.squad);
        let phases = |id: Id| self.state.roster.get(id).map_or(u32::MAX, |being| being.phases);
        by.is_some_and(|by| {
            by == target
                || phases(by) & phases(target) == 0
                || (squad(by).is_some() && squad(by) == squad(target))
        })
    }

    /// The first wall or body on a line that is `width` thick for bodies. Close weapons pass friends by.
    pub(super) fn first_impact(
        &mut self,
        by: Option<Id>,
        [from, to]: [Vec3; 2],
        width: f32,
        passes_friends: bool,
    ) -> Option<Impact> {
        let wall = self.state.space.cast(from, to, Probe::Body).map(|(hit, _)| hit);
        let end = wall.map_or(to, |hit| from.lerp(to, hit.fraction));
        let near = self.bodies_along([from, end], width);
        let frozen = self.frozen();
        let can_hit = |id: Id| {
            !(self.is_spared(by, id)
                || (passes_friends
                    && by.is_some_and(|by| frozen.are_friends(&self.state.minds[by.slot()], by, id))))
        };
        let entries =
            near.iter().filter_map(|&(id, body)| Some((body.grown(width).entry(from, end)?, id, body)));
        let touched = entries
            .map(|(fraction, id, body)| (fraction, id, body.closest(from.lerp(end, fraction))))
            .filter(|&(fraction, id, point)| {
                can_hit(id)
                    && (width == 0.0
                        || self.state.space.is_clear(from.lerp(end, fraction * 0.99), point, Probe::Body))
            });
        let body = touched.min_by_key(|&(fraction, id, _)| (fraction.to_bits(), id));
        let body = body.map(|(_, id, position)| Impact {
            position,
            normal: (from - end).normalize_or_zero(),
            victim: Some(id),
        });
        body.or(wall.map(|hit| Impact {
            position: end,
            normal: hit.normal * -hit.normal.dot(to - from).signum(),
            victim: None,
        }))
    }

    pub(super) fn shoot(&mut self, by: Id, shot: Shot) {
        let blueprint = self.blueprint.clone();
        let armed = &blueprint.species[usize::from(shot.species)].arsenal.weapons[usize::from(shot.weapon)];
        let (by, direction) = (Some(by), (shot.at - shot.from).normalize_or(Vec3::X));
        match armed.weapon.delivery {
            Delivery::Melee { .. } => match self.first_impact(by, [shot.from, shot.at], MELEE_HULL, true) {
                Some(impact) if impact.victim.is_some() => {
                    self.strike(by, shot.species, armed, impact, direction, 1.0)
                }
                wall => {
                    wall.into_iter().for_each(|wall| self.batter(by, armed, wall));
                    self.weapon_sound(by, shot.species, armed.weapon.miss_sound.as_ref(), shot.from)
                }
            },
            Delivery::Hitscan { range } => {
                let end = shot.from + direction * range;
                let impact = self.first_impact(by, [shot.from, end], 0.0, false);
                let to = impact.map_or(end, |impact| impact.position).into();
                self.tell_of(by, EventKind::Shot { weapon: armed.name.clone(), from: shot.from.into(), to });
                impact
                    .into_iter()
                    .for_each(|impact| self.strike(by, shot.species, armed, impact, direction, 1.0));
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
            self.scratch.intents.push((victim, Intent::Damage(blow)));
        } else {
            self.mark_wall(by, species, armed, impact);
        }
        self.weapon_sound(
            by,
            species,
            if impact.victim.is_some() { &weapon.hit_sound } else { &weapon.miss_sound }.as_ref(),
            impact.position,
        );
        if let Some((by, handler)) = by
            .zip(armed.on_touch)
            .filter(|&(by, _)| self.state.roster.get(by).is_some_and(|being| being.species == Some(species)))
        {
            self.call_handler(
                by,
                handler,
                &[
                    ("position".into(), position.into()),
                    ("target".into(), impact.victim.map_or(Value::Nothing, Value::Id)),
                ],
            );
        }
    }

    fn blow_of(&self, by: Option<Id>, armed: &Armed, victim: Id, direction: Vec3, share: f32) -> Blow {
        let (weapon, ahead) = (&armed.weapon, flat(direction).normalize_or_zero());
        let push = lift(ahead * weapon.push[0] + ahead.perp() * weapon.push[2], weapon.push[1]);
        let strength =
            by.and_then(|by| self.state.roster.get(by)).map_or(1.0, |being| being.factor("strength"));
        let amount = (weapon.damage[self.state.difficulty as usize] * share * strength).min(f32::MAX);
        Blow {
            by,
            damage_type: weapon.damage_type.clone(),
            push: push.into(),
            punch: weapon.punch,
            ..Blow::new(victim, amount)
        }
    }

    /// A close weapon meets a wall, which may be one that breaks.
    fn batter(&mut self, by: Option<Id>, armed: &Armed, wall: Impact) {
        self.harm_breakables(wall.position, 0.0, armed.weapon.damage[self.state.difficulty as usize], by);
    }

    fn mark_wall(&mut self, by: Option<Id>, species: u16, armed: &Armed, impact: Impact) {
        let effect = armed.weapon.effect.as_ref().map(|name| {
            self.blueprint.species[usize::from(species)].effect(name, impact.position, impact.normal, None)
        });
        let decal = armed.weapon.decal.clone().map(|decal| EventKind::Decal {
            decal,
            position: impact.position.into(),
            normal: impact.normal.into(),
        });
        effect.into_iter().chain(decal).for_each(|event| self.tell_of(by, event));
    }

    /// It goes through its owner's throttle and variants while that is still in the world.
    fn weapon_sound(&mut self, by: Option<Id>, species: u16, name: Option<&std::sync::Arc<str>>, at: Vec3) {
        let Some(name) = name else { return };
        match by.filter(|&by| self.state.roster.get(by).is_some_and(|being| being.species == Some(species))) {
            Some(owner) => self.as_me(owner, &[], |me| me.sound_at(name, at)),
            None => {
                let declared = self.blueprint.species[usize::from(species)]
                    .sounds
                    .get(name)
                    .map(|sound| sound.event(0.0, at));
                self.tell_of(by, declared.unwrap_or_else(|| plain_sound(name.clone(), "weapon", at)));
            }
        }
    }

    /// Everyone in the open within `radius`, each with a share that falls from 1 to 0 with distance.
    pub(super) fn caught_in_blast(&mut self, centre: Vec3, radius: f32) -> Vec<(Id, f32, Vec3)> {
        let near = self.bodies_near(centre, radius);
        let caught = near.into_iter().filter_map(|(id, body)| {
            let share = 1.0 - body.closest(centre).distance(centre) / radius.max(1e-3);
            let is_exposed = [0.5, 0.9].iter().any(|height| {
                self.state.space.is_clear(centre, body.feet + Vec3::Y * body.height * height, Probe::Body)
            });
            (share > 0.0 && is_exposed).then_some((id, share, body.feet - centre))
        });
        let caught = caught.collect();
        self.state.stimuli.add(
            Stimulus::new(StimulusKind::Combat, centre.into(), (radius * 4.0).min(1000.0)),
            self.state.clock,
        );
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
            if Some(victim) != spared && (Some(victim) == by || !self.is_spared(by, victim)) {
                let mut blow = self.blow_of(by, armed, victim, away, share);
                blow.push = (Vec3::from(blow.push) * share).into();
                self.scratch.intents.push((victim, Intent::Damage(blow)));
            }
        }
    }

    /// Sweeps a blade through a stretch of its clip, in strides too short for a body to fit between.
    pub(super) fn swing(&mut self, id: Id, playing: Playing, [from, to]: [f32; 2]) {
        let blueprint = self.blueprint.clone();
        let Some(kind) = self.frozen().someone(id).filter(|me| me.is_alive()).and_then(|me| me.being.species)
        else {
            return;
        };
        let species = &blueprint.species[usize::from(kind)];
        let (clip, Some(armed)) = (
            &species.rig.clips[usize::from(playing.clip)],
            playing.blade.map(|blade| &species.arsenal.weapons[usize::from(blade)]),
        ) else {
            return;
        };
        let Some([base, tip]) = armed.blade else { return };
        let travel =
            clip.point(tip, from).zip(clip.point(tip, to)).map_or(0.0, |(first, last)| first.distance(last));
        let strides = ((travel / BLADE_STRIDE).max((to - from) / BLADE_BEAT).ceil() as usize).clamp(1, 512);
        let mut contacts: SmallVec<[(Impact, f32); 2]> = SmallVec::new();
        for stride in 0..strides {
            let (time, me) = (
                from + (to - from) * (stride as f32 + 0.5) / strides as f32,
                self.frozen().at_slot(id.slot()),
            );
            let Some(ends) = clip
                .point(base, time)
                .zip(clip.point(tip, time))
                .map(|(base, tip)| [base, tip].map(|end| me.to_world(end)))
            else {
                return;
            };
            let is_through_wall = !self.state.space.is_clear(me.agent.centre(), ends[0], Probe::Body);
            let Some(impact) =
                self.first_impact(Some(id), ends, BLADE_WIDTH, true).filter(|_| !is_through_wall)
            else {
                continue;
            };
            match contacts.iter_mut().find(|contact| contact.0.victim == impact.victim) {
                Some(contact) => contact.1 += 1.0,
                None => contacts.push((impact, 1.0)),
            }
        }
        let (direction, clock) = (lift(self.state.roster.beings()[id.slot()].forward, 0.0), self.state.clock);
        for (impact, count) in contacts {
            let (touched, whom) = (&mut self.state.animators[id.slot()].touched, impact.victim.unwrap_or(id));
            let next_spurt = touched.iter().find(|known| known.0 == whom).map(|known| known.1);
            let is_continuous = armed.weapon.is_continuous && impact.victim.is_some();
            let share = if is_continuous { count / strides as f32 * (to - from) / playing.rate } else { 1.0 };
            if next_spurt.is_none_or(|tick| is_continuous && clock.tick >= tick) {
                touched.retain(|known| known.0 != whom);
                touched.push((whom, clock.after(SPURT)));
                self.strike(Some(id), kind, armed, impact, direction, share);
                if impact.victim.is_none() {
                    self.batter(Some(id), armed, impact);
                }
            } else if is_continuous {
                let blow = self.blow_of(Some(id), armed, whom, direction, share);
                self.scratch.intents.push((whom, Intent::Damage(blow)));
            }
        }
    }
}
