//! Finds what shots, blades and blasts run into. The crowd's bodies must have been indexed.

use denizen_nav::collision::Probe;
use denizen_nav::math::{Bounds, flat};
use denizen_nav::space::Space;
use glam::Vec3;
use smallvec::SmallVec;

use super::arsenal::Armed;
use super::firing::Shot;
use super::reach::MELEE_HULL;
use super::weapon::Delivery;
use crate::animation::RigClip;
use crate::cylinder::Cylinder;
use crate::dormancy::DormantIndex;
use crate::roster::{Character, WorldView};
use crate::senses::Viewpoint;
use crate::value::Id;

/// The radius of a blade.
const BLADE_WIDTH: f32 = 0.05;
/// A blade is tested each time that its tip has moved this many metres, and at least this often in seconds.
const BLADE_STRIDE: f32 = 0.1;
const BLADE_BEAT: f32 = 1.0 / 120.0;
/// In metres, so that rounding leaves nobody out.
const SLACK: f32 = 0.05;

/// What a line ran into.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub position: Vec3,
    pub normal: Vec3,
    /// `None` for a wall.
    pub victim: Option<Id>,
}

/// With the share of a swing for which it lasted.
pub(crate) type Contact = (Impact, f32);

pub(crate) type Bodies = SmallVec<[(Id, Cylinder); 16]>;

pub(crate) type Contacts = SmallVec<[Contact; 1]>;

/// The first wall on a line.
pub(super) fn wall_on(space: &Space, [from, to]: [Vec3; 2]) -> Option<Impact> {
    let (hit, _) = space.cast(from, to, Probe::Body)?;
    let normal = hit.normal * -hit.normal.dot(to - from).signum();
    Some(Impact { position: from.lerp(to, hit.fraction), normal, victim: None })
}

/// The living within `reach` of a line on the ground plane, and perhaps a few more. With no index, none is dormant.
pub(crate) fn bodies_along(
    world: &WorldView<'_>,
    dormant: Option<&DormantIndex>,
    ends: [Vec3; 2],
    reach: f32,
) -> Bodies {
    let mut found = Bodies::new();
    let mut take = |slot: usize| {
        let other = world.character_at(slot);
        if other.is_alive() {
            found.push((other.id, Cylinder::of(other.agent)));
        }
    };
    world.crowd.bodies_along(ends, reach + SLACK, &mut take);
    if let Some(dormant) = dormant {
        dormant.along(ends.map(flat), reach + SLACK, take);
    }
    found
}

/// The share of a blast that a body takes, which falls from 1 to 0 with distance. `None` out of it, or behind a wall.
pub(crate) fn blast_share(space: &Space, centre: Vec3, radius: f32, body: Cylinder) -> Option<f32> {
    let share = 1.0 - body.closest(centre).distance(centre) / radius.max(1e-3);
    let is_exposed =
        |height: f32| space.is_clear_between(centre, body.feet + Vec3::Y * body.height * height, Probe::Body);
    (share > 0.0 && [0.5, 0.9].into_iter().any(is_exposed)).then_some(share)
}

/// The world as one weapon meets it.
pub(crate) struct Tracer<'a> {
    pub world: &'a WorldView<'a>,
    pub dormant: &'a DormantIndex,
    pub armed: &'a Armed,
    /// Who uses it, if anyone does.
    pub by: Option<Viewpoint<'a>>,
}

impl Tracer<'_> {
    /// Nobody hurts a member of their squad, nor anyone in another phase. An NPC spares its friends, and itself.
    pub fn is_spared(&self, target: Id) -> bool {
        let (roster, weapon) = (self.world.roster, &self.armed.weapon);
        let other = &roster.beings()[target.slot()];
        let Some((by, own)) = self.by.and_then(|by| Some((by, roster.get(by.id)?))) else {
            return !other.is_attackable();
        };
        // A close weapon always passes friends by.
        let is_careful = !weapon.friendly_fire
            || matches!(weapon.delivery, Delivery::Melee { .. } | Delivery::Blade { .. });
        own.phases & other.phases == 0
            || !other.is_attackable()
            || (own.squad.is_some() && own.squad == other.squad && target != own.id)
            || (is_careful && own.species.is_some() && (target == own.id || by.is_friend(target)))
    }

    /// The first wall or body on a line that is `width` thick for bodies.
    pub(super) fn first_impact(&self, [from, to]: [Vec3; 2], width: f32) -> Option<Impact> {
        let wall = wall_on(self.world.space, [from, to]);
        let line = [from, wall.map_or(to, |wall| wall.position)];
        self.body_on(line, width, &bodies_along(self.world, Some(self.dormant), line, width)).or(wall)
    }

    fn body_on(&self, [from, to]: [Vec3; 2], width: f32, bodies: &Bodies) -> Option<Impact> {
        let world = self.world;
        let others = bodies.iter().filter(|body| Some(body.0) != self.by.map(|by| by.id));
        let entries = others.filter_map(|&(id, body)| Some((body.grown(width).entry(from, to)?, id, body)));
        let touched =
            entries.map(|(fraction, id, body)| (fraction, id, body.closest(from.lerp(to, fraction))));
        let hit = touched.filter(|&(fraction, id, point)| {
            let is_open = || world.space.is_clear(from.lerp(to, fraction * 0.99), point, Probe::Body);
            !self.is_spared(id) && (width == 0.0 || is_open())
        });
        let (_, id, position) = hit.min_by_key(|&(fraction, id, _)| (fraction.to_bits(), id))?;
        Some(Impact { position, normal: (from - to).normalize_or_zero(), victim: Some(id) })
    }

    /// A blow that `is_choosy` hurts its victim or nobody.
    pub fn shot(&self, shot: &Shot, victim: Option<Id>, is_choosy: impl FnOnce() -> bool) -> Option<Impact> {
        let line = [shot.from, shot.at];
        match (&self.armed.weapon.delivery, victim) {
            (Delivery::Melee { .. }, Some(victim)) => {
                Some(Impact { position: shot.at, normal: -shot.direction(), victim: Some(victim) })
            }
            (Delivery::Melee { .. }, None) if is_choosy() => wall_on(self.world.space, line),
            (Delivery::Melee { .. }, None) => self.first_impact(line, MELEE_HULL),
            (Delivery::Hitscan { range }, _) => {
                self.first_impact([shot.from, shot.from + shot.direction() * range], 0.0)
            }
            _ => None,
        }
    }

    /// Sweeps a blade through a stretch of its clip, in strides too short for a body to fit between.
    pub fn swing(&self, me: Character<'_>, clip: &RigClip, [from, to]: [f32; 2]) -> Option<Contacts> {
        let ([base, tip], mut contacts) = (self.armed.blade?, Contacts::new());
        let travel = clip.point(tip, from)?.distance(clip.point(tip, to)?);
        let strides = ((travel / BLADE_STRIDE).max((to - from) / BLADE_BEAT).ceil() as usize).clamp(1, 512);
        let blade_at = |stride: usize| {
            let time = from + (to - from) * (stride as f32 + 0.5) / strides as f32;
            Some([me.to_world(clip.point(base, time)?), me.to_world(clip.point(tip, time)?)])
        };
        let blades: SmallVec<[[Vec3; 2]; 16]> = (0..strides).map(blade_at).collect::<Option<_>>()?;
        // What is near is found once for the whole stretch.
        let swept = Bounds::around(blades.as_flattened().iter().copied().chain([me.agent.centre()]));
        let is_open = self.world.space.is_empty_in(swept);
        let mut bodies = bodies_along(
            self.world,
            Some(self.dormant),
            [swept.centre(); 2],
            flat(swept.max - swept.min).length() * 0.5 + BLADE_WIDTH,
        );
        bodies.retain(|&mut (id, _)| id != me.id && !self.is_spared(id));
        if is_open && bodies.is_empty() {
            return None;
        }
        for &[hilt, tip] in &blades {
            let wall = if is_open { None } else { wall_on(self.world.space, [hilt, tip]) };
            let impact =
                self.body_on([hilt, wall.map_or(tip, |wall| wall.position)], BLADE_WIDTH, &bodies).or(wall);
            // A hilt that pokes through a wall cuts nobody behind that.
            let is_this_side =
                |_: &Impact| is_open || self.world.space.is_clear(me.agent.centre(), hilt, Probe::Body);
            let Some(impact) = impact.filter(is_this_side) else { continue };
            match contacts.iter_mut().find(|contact| contact.0.victim == impact.victim) {
                Some(contact) => contact.1 += 1.0,
                None => contacts.push((impact, 1.0)),
            }
        }
        for (_, share) in &mut contacts {
            *share /= strides as f32;
        }
        Some(contacts)
    }
}
