//! Finds what shots and blades run into. That changes nothing, so a round's are traced on many threads.

use denizen_nav::collision::Probe;
use denizen_nav::math::{Bounds, flat};
use glam::Vec3;
use smallvec::SmallVec;

use super::live::Live;
use super::view::PopulationView;
use crate::animation::Playing;
use crate::brain::{Frozen, Intent, Mind};
use crate::combat::{Aiming, CombatIntent, Delivery, MELEE_HULL, Shot, Weapon};
use crate::cylinder::Cylinder;
use crate::value::Id;

/// The radius of a blade.
const BLADE_WIDTH: f32 = 0.05;
/// A blade is tested each time that its tip has moved this many metres, and at least this often in seconds.
const BLADE_STRIDE: f32 = 0.1;
const BLADE_BEAT: f32 = 1.0 / 120.0;
/// In metres, so that rounding leaves nobody out.
const SLACK: f32 = 0.05;
const TRACES_PER_PIECE: usize = 48;

/// What a line ran into.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub position: Vec3,
    pub normal: Vec3,
    /// `None` for a wall.
    pub victim: Option<Id>,
}

/// With the share of a swing for which it lasted.
pub(super) type Contact = (Impact, f32);
type Bodies = SmallVec<[(Id, Cylinder); 16]>;
type Contacts = SmallVec<[Contact; 1]>;

#[derive(Clone)]
pub(super) struct Trace {
    /// The shot's or the swing's place in its round.
    intent: usize,
    pub shot: Option<Shot>,
    pub contacts: Contacts,
}

/// The world as weapons meet it. Its bodies must have been indexed.
struct Tracer<'a> {
    world: Frozen<'a>,
    minds: &'a [Mind],
}

/// Who uses a weapon, if anyone does.
#[derive(Clone, Copy)]
pub(super) struct Wielder {
    pub id: Option<Id>,
    pub spares_friends: bool,
}

impl Wielder {
    /// A close weapon always passes friends by.
    pub fn of(id: Option<Id>, weapon: &Weapon) -> Self {
        let is_close = matches!(weapon.delivery, Delivery::Melee { .. } | Delivery::Blade { .. });
        Self { id, spares_friends: is_close || !weapon.friendly_fire }
    }
}

impl Tracer<'_> {
    /// Nobody hurts a member of their squad, nor anyone in another phase. An NPC spares its friends, and itself.
    fn is_spared(&self, by: Wielder, target: Id) -> bool {
        let (world, Some(own)) = (&self.world, by.id.and_then(|by| self.world.roster.get(by))) else {
            return false;
        };
        let (mind, other) = (&self.minds[own.id.slot()], &world.roster.beings()[target.slot()]);
        let is_friend = || target == own.id || world.seen_by(own.id, mind).is_friend(target);
        own.phases & other.phases == 0
            || (own.squad.is_some() && own.squad == other.squad && target != own.id)
            || (by.spares_friends && own.species.is_some() && is_friend())
    }

    fn bodies_along(&self, ends: [Vec3; 2], reach: f32) -> Bodies {
        let mut found = Bodies::new();
        self.world.crowd.bodies_along(ends, reach + SLACK, |slot| {
            let being = &self.world.roster.beings()[slot];
            found.extend(being.is_alive().then(|| (being.id, Cylinder::of(&self.world.agents[slot]))));
        });
        found
    }

    /// The first wall or body on a line that is `width` thick for bodies.
    fn first_impact(&self, by: Wielder, [from, to]: [Vec3; 2], width: f32) -> Option<Impact> {
        let wall = self.wall_on([from, to]);
        let line = [from, wall.map_or(to, |wall| wall.position)];
        self.body_on(by, line, width, &self.bodies_along(line, width)).or(wall)
    }

    fn wall_on(&self, [from, to]: [Vec3; 2]) -> Option<Impact> {
        let (hit, _) = self.world.space.cast(from, to, Probe::Body)?;
        let normal = hit.normal * -hit.normal.dot(to - from).signum();
        Some(Impact { position: from.lerp(to, hit.fraction), normal, victim: None })
    }

    fn body_on(&self, by: Wielder, [from, to]: [Vec3; 2], width: f32, bodies: &Bodies) -> Option<Impact> {
        let world = &self.world;
        let others = bodies.iter().filter(|body| Some(body.0) != by.id);
        let entries = others.filter_map(|&(id, body)| Some((body.grown(width).entry(from, to)?, id, body)));
        let touched =
            entries.map(|(fraction, id, body)| (fraction, id, body.closest(from.lerp(to, fraction))));
        let hit = touched.filter(|&(fraction, id, point)| {
            let is_open = || world.space.is_clear(from.lerp(to, fraction * 0.99), point, Probe::Body);
            !self.is_spared(by, id) && (width == 0.0 || is_open())
        });
        let (_, id, position) = hit.min_by_key(|&(fraction, id, _)| (fraction.to_bits(), id))?;
        Some(Impact { position, normal: (from - to).normalize_or_zero(), victim: Some(id) })
    }

    fn shot(&self, id: Id, shot: &Shot, aiming: &Aiming) -> Option<Impact> {
        let species = self.world.catalog.species(shot.species);
        let weapon = &species.arsenal.weapons[usize::from(shot.weapon)].weapon;
        let (by, line) = (Wielder::of(Some(id), weapon), [shot.from, shot.at]);
        // One who goes by threat hurts its target or nobody.
        let is_choosy =
            || species.traits.targeting.is_single_minded() && self.minds[id.slot()].senses.enemy.is_some();
        match (&weapon.delivery, aiming.victim) {
            (Delivery::Melee { .. }, Some(victim)) => {
                Some(Impact { position: shot.at, normal: -shot.direction(), victim: Some(victim) })
            }
            (Delivery::Melee { .. }, None) if is_choosy() => self.wall_on(line),
            (Delivery::Melee { .. }, None) => self.first_impact(by, line, MELEE_HULL),
            (Delivery::Hitscan { range }, _) => {
                self.first_impact(by, [shot.from, shot.from + shot.direction() * range], 0.0)
            }
            _ => None,
        }
    }

    /// Sweeps a blade through a stretch of its clip, in strides too short for a body to fit between.
    fn swing(&self, id: Id, playing: &Playing, [from, to]: [f32; 2]) -> Option<Contacts> {
        let (me, species) = (self.world.someone(id)?, self.world.species_of(id)?);
        let [base, tip] = species.arsenal.weapons[usize::from(playing.blade?)].blade?;
        let (clip, mut contacts) = (&species.rig.clips[usize::from(playing.clip)], Contacts::new());
        let travel = clip.point(tip, from)?.distance(clip.point(tip, to)?);
        let strides = ((travel / BLADE_STRIDE).max((to - from) / BLADE_BEAT).ceil() as usize).clamp(1, 512);
        let blade_at = |stride: usize| {
            let time = from + (to - from) * (stride as f32 + 0.5) / strides as f32;
            Some([
                me.character().to_world(clip.point(base, time)?),
                me.character().to_world(clip.point(tip, time)?),
            ])
        };
        let blades: SmallVec<[[Vec3; 2]; 16]> = (0..strides).map(blade_at).collect::<Option<_>>()?;
        // What is near is found once for the whole stretch.
        let swept = Bounds::around(blades.as_flattened().iter().copied().chain([me.agent.centre()]));
        let is_open = self.world.space.is_empty_in(swept);
        let bodies =
            self.bodies_along([swept.centre(); 2], flat(swept.max - swept.min).length() * 0.5 + BLADE_WIDTH);
        for &[hilt, tip] in &blades {
            let wall = if is_open { None } else { self.wall_on([hilt, tip]) };
            let impact = self
                .body_on(
                    Wielder { id: Some(id), spares_friends: true },
                    [hilt, wall.map_or(tip, |wall| wall.position)],
                    BLADE_WIDTH,
                    &bodies,
                )
                .or(wall);
            // A hilt that pokes through a wall cuts nobody behind that.
            let is_this_side =
                |_: &Impact| is_open || self.world.space.is_clear(me.agent.centre(), hilt, Probe::Body);
            let Some(impact) = impact.filter(is_this_side) else { continue };
            match contacts.iter_mut().find(|contact| contact.0.victim == impact.victim) {
                Some(contact) => contact.1 += 1.0,
                None => contacts.push((impact, 1.0)),
            }
        }
        contacts.iter_mut().for_each(|contact| contact.1 /= strides as f32);
        Some(contacts)
    }
}

impl Live<'_> {
    fn tracer(&mut self) -> Tracer<'_> {
        self.state.crowd.index_bodies();
        Tracer { world: self.frozen(), minds: &self.state.minds }
    }

    /// One for each shot and swing of a round, in order, in the world as the round finds it.
    pub(super) fn trace_round(&mut self, round: &[(Id, Intent)], traces: &mut Vec<Trace>) {
        let blows = round.iter().enumerate().filter(|(_, (_, intent))| {
            matches!(intent, Intent::Combat(CombatIntent::Shoot(_)) | Intent::Combat(CombatIntent::Swing(..)))
        });
        traces.clear();
        traces.extend(blows.map(|(intent, _)| Trace { intent, shot: None, contacts: Contacts::new() }));
        if traces.is_empty() {
            return;
        }
        let tracer = self.tracer();
        tracer.world.catalog.workers.each(traces.chunks_mut(TRACES_PER_PIECE), |traces| {
            traces.iter().for_each(|trace| tracer.world.prefetch(round[trace.intent].0.slot()));
            for trace in traces {
                trace.contacts = match &round[trace.intent] {
                    (id, Intent::Combat(CombatIntent::Shoot(aiming))) => {
                        let shot = trace.shot.insert(aiming.strayed());
                        tracer.shot(*id, shot, aiming).map(|impact| (impact, 1.0)).into_iter().collect()
                    }
                    (id, Intent::Combat(CombatIntent::Swing(playing, stretch))) => {
                        tracer.swing(*id, playing, *stretch).unwrap_or_default()
                    }
                    _ => Contacts::new(),
                };
            }
        });
    }

    /// The first wall or body on a thin line.
    pub(super) fn first_impact(&mut self, by: Wielder, ends: [Vec3; 2]) -> Option<Impact> {
        self.tracer().first_impact(by, ends, 0.0)
    }

    pub(super) fn is_spared(&mut self, by: Wielder, target: Id) -> bool {
        self.tracer().is_spared(by, target)
    }

    /// The living within `reach` of a point on the ground plane, in order of id.
    pub(crate) fn bodies_near(&mut self, point: Vec3, reach: f32) -> Bodies {
        let mut found = self.tracer().bodies_along([point; 2], reach);
        found.sort_unstable_by_key(|body| body.0);
        found
    }
}
