//! Asking who is about, and what they aim at.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;

use super::Me;
use crate::brain::view::Someone;
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::faction::Relationship;
use crate::value::{Id, builder_methods, position, within};

/// A search wider than this many metres goes through everyone, which is quicker than so many cells.
const WIDEST_BY_INDEX: f32 = 120.0;
/// In metres: how far an aim carries, and by how much it may pass a body and still be at them.
const LONGEST_AIM: f32 = 60.0;
const AIM_SLACK: f32 = 0.15;

/// Whom [`Me::nearby`] is to find. By default that is every other living NPC and actor in range.
///
/// ```
/// use denizen::{Condition, Kind, Nearby};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let in_a_pack = Condition::function(|me| Ok(me.nearby(&Nearby::within(15.0).kind("wolf"))?.len() >= 2));
/// let wolf = Kind::new("wolf").extends("monster").condition("in_a_pack", in_a_pack);
/// # denizen::Project::builder(level).kind(wolf).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nearby {
    radius: f32,
    around: Option<[f32; 3]>,
    kind: Option<Arc<str>>,
    name: Option<Arc<str>>,
    faction: Option<Arc<str>>,
    group: Option<Arc<str>>,
    is_seen: bool,
    are_players: bool,
    are_hostile: bool,
    are_dead: bool,
    most: Option<u32>,
}

impl Nearby {
    /// Within this many metres, from feet to feet. It may be infinite.
    pub fn within(radius: f32) -> Self {
        Self { radius, ..Self::default() }
    }

    builder_methods! {
        /// Measured from this point. By default that is the asker, or for a director the first living player.
        around(point: [f32; 3]) { around = Some(point) }
        /// Of this kind, or of one that extends it.
        kind(name: &str) { kind = Some(name.into()) }
        /// With this name.
        named(name: &str) { name = Some(name.into()) }
        /// In this faction.
        faction(name: &str) { faction = Some(name.into()) }
        /// In this group.
        group(name: &str) { group = Some(name.into()) }
        /// In its range and cone of sight, with nothing between.
        seen() { is_seen = true }
        /// Players only.
        players() { are_players = true }
        /// Those whom it dislikes, hates or fears.
        hostile() { are_hostile = true }
        /// The dead, in place of the living.
        dead() { are_dead = true }
        /// No more than this many.
        most(count: u32) { most = Some(count) }
    }
}

impl<'a> Me<'a> {
    /// Those who match, the nearest first.
    pub fn nearby(&self, query: &Nearby) -> Result<Vec<Id>> {
        let (world, catalog) = (self.world, self.world.catalog);
        let radius = within("the distance", query.radius, 0.0, f32::INFINITY)?;
        let around = query.around.map(|point| position("the point", point)).transpose()?;
        let centre = around.unwrap_or_else(|| self.standpoint());
        let kind = query.kind.as_deref().map(|kind| catalog.species_named(kind)).transpose()?;
        let faction = query.faction.as_deref().map(|name| catalog.factions.id(name)).transpose()?;
        let is_hostile = |id: Id| world.seen_by(self.id, self.mind).feeling(id) >= Relationship::Fear;
        let mut found = Vec::new();
        self.each_within(centre, radius, |other, distance| {
            if other.is_alive() != query.are_dead
                && (other.is_player() || !query.are_players)
                && kind.is_none_or(|kind| other.is_of_kind(&catalog.species(kind).name))
                && faction.is_none_or(|faction| other.being.faction == faction)
                && (query.name.is_none() || other.being.name == query.name)
                && (query.group.is_none() || world.society.groups.name_of(other.id()) == query.group.as_ref())
                && (!query.are_hostile || is_hostile(other.id()))
            {
                found.push((distance.to_bits(), other.id()));
            }
        });
        found.sort_unstable();
        let seen = found.into_iter().map(|(_, id)| id).filter(|&id| !query.is_seen || self.sees(id));
        Ok(seen.take(query.most.map_or(usize::MAX, |most| most as usize)).collect())
    }

    /// Where it is, or for a director where the first living player is.
    fn standpoint(&self) -> Vec3 {
        let player = self.world.living_players().next().filter(|_| self.species.traits.is_director);
        player.unwrap_or(self.body()).agent.position()
    }

    /// Shows `visit` each other body that shares a phase with it, with its distance, in no fixed order.
    pub(crate) fn each_within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Someone<'a>, f32)) {
        let (world, phases) = (self.world, self.body().phases());
        let mut consider = |slot: usize| {
            let other = world.at_slot(slot);
            let distance = other.agent.position().distance(centre);
            if distance <= radius && other.id() != self.id && other.phases() & phases != 0 && other.has_body()
            {
                visit(other, distance);
            }
        };
        if radius > WIDEST_BY_INDEX {
            for being in world.roster.beings() {
                if world.roster.get(being.id).is_some() {
                    consider(being.id.slot());
                }
            }
        } else {
            world.crowd.bodies_along([centre; 2], radius, &mut consider);
            world.dormitory.around(flat(centre), radius).for_each(consider);
        }
    }

    /// Whether someone is in its range and cone of sight, with a clear line to their head or their middle.
    pub fn sees(&self, id: Id) -> bool {
        self.other(id).is_some_and(|other| {
            other.being.visibility > 0.0
                && other.phases() & self.body().phases() != 0
                && (self.has_in_view(other.eyes().into()) || self.has_in_view(other.agent.centre()))
        })
    }

    /// The same for a point.
    pub fn sees_point(&self, point: [f32; 3]) -> Result<bool> {
        Ok(self.has_in_view(position("the point", point)?))
    }

    fn has_in_view(&self, point: Vec3) -> bool {
        let (body, senses) = (self.body(), &self.species.senses);
        let offset = point - Vec3::from(body.eyes());
        offset.length() <= senses.sight_range
            && flat(offset)
                .try_normalize()
                .is_none_or(|way| way.dot(body.being.forward) >= senses.cone_cosine)
            && self.world.space.is_in_sight(body.eyes().into(), point)
    }

    /// The first living body in the line from someone's eyes through their [aim](Someone::aim), short of any wall.
    pub fn aimed_at_by(&self, id: Id) -> Option<Id> {
        let (world, aimer) = (self.world, self.other(id)?);
        let from = Vec3::from(aimer.eyes());
        let far = from + (aimer.animator.aim? - from).try_normalize()? * LONGEST_AIM;
        let to =
            world.space.cast(from, far, Probe::Sight).map_or(far, |(hit, _)| from.lerp(far, hit.fraction));
        let mut first = None::<(u32, Id)>;
        world.crowd.bodies_along([from, to], AIM_SLACK, |slot| {
            let other = world.at_slot(slot);
            if other.id() != id
                && other.is_alive()
                && other.phases() & aimer.phases() != 0
                && let Some(entry) = Cylinder::of(other.agent).grown(AIM_SLACK).entry(from, to)
            {
                let found = (entry.to_bits(), other.id());
                first = Some(first.map_or(found, |first| first.min(found)));
            }
        });
        first.map(|(_, id)| id)
    }
}
