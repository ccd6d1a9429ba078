//! What the level itself can do to supply a scene, or to bring its actor within reach.

use denizen_core::Id;
use denizen_core::internal::{Backstage, Device, Effect, name_matches};
use glam::Vec3;

use super::performance::{Failure, Snag};
use super::take::Take;

/// In seconds: for what has been spawned or teleported to land, and for a patrol or a march.
const SETTLING: f32 = 1.5;
const LONGEST_JOURNEY: f32 = 120.0;
/// Of each sort, only so many of those nearest to the mark are tried.
const MOST_OF_A_SORT: usize = 4;
const MAKES: &[&str] = &["Spawn", "SpawnNPCInRadius", "SpawnMultiple", "Enable", "Toggle", "Use"];

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    /// Sends a maker, a template or a teleport an input.
    Prompt(u32, &'static str),
    /// Starts a schedule, and waits for its actor to get there.
    March(u32, Id),
    /// Waits until a patrol brings the actor within a scene's radius.
    AwaitPatrol(u32),
    ClearWay(u32, Id),
    /// Works the lift that an actor is standing on.
    Ride(Id),
}

impl Take<'_> {
    /// The likeliest come first. `self` is the take that failed.
    pub fn remedies(&self, failure: &Failure) -> Vec<Remedy> {
        let (chart, scene) = (self.chart(), failure.culprit);
        let (wanted, mark) = (&chart.scenes[&scene].actor, Vec3::from(self.place_of(scene)));
        let nearest = |mut all: Vec<u32>| {
            all.sort_by_key(|&entity| mark.distance(self.place_of(entity).into()).to_bits());
            all.into_iter().take(MOST_OF_A_SORT)
        };
        let holders = |held: u32| {
            let holds_it =
                |holds: &[String]| holds.iter().any(|name| name_matches(name, &chart.entity(held).name));
            let all = chart.entities().filter(
                |(_, entity)| matches!(&entity.logic.device, Device::Template { holds } if holds_it(holds)),
            );
            all.map(|(index, _)| index).collect::<Vec<_>>()
        };
        let mut suppliers: Vec<u32> = match failure.snag {
            Snag::Absent => holders(scene),
            Snag::NoActor | Snag::ActorBusy | Snag::NoWay => chart
                .directory
                .suppliers_of_name(wanted)
                .chain(chart.directory.suppliers_of_class(wanted))
                .collect(),
            Snag::CutShort => return Vec::new(),
        };
        // A maker may be in a template itself.
        suppliers = suppliers
            .into_iter()
            .flat_map(|one| if self.is_present(one) { vec![one] } else { holders(one) })
            .collect();
        let suppliers = nearest(suppliers.into_iter().flat_map(|one| self.outlets_of(one)).collect());
        let spawn = |one: u32| {
            Remedy::Prompt(
                one,
                if matches!(chart.device(one), Device::Maker(_)) { "Spawn" } else { "ForceSpawn" },
            )
        };
        let mut remedies = Vec::new();
        let actor = self.records[&scene].actor.and_then(|actor| self.world.npc(actor).ok());
        if let Some(npc) = actor.filter(|_| matches!(failure.snag, Snag::NoActor | Snag::NoWay)) {
            let (id, feet) = (npc.id(), Vec3::from(npc.position()));
            let means_it = |name: &str| self.world.understudies(name).contains(&id);
            let movers = chart.entities().filter_map(|(index, entity)| match &entity.logic.device {
                Device::Teleport { target, .. } if means_it(target) => {
                    chart.first_sent(index, &["Teleport"]).map(|input| Remedy::Prompt(index, input))
                }
                Device::Trigger(trigger)
                    if trigger.npcs && matches!(trigger.effect, Effect::Teleport { .. }) =>
                {
                    let is_near = entity
                        .shapes
                        .iter()
                        .any(|shape| shape.bounds().closest(feet).distance(feet) <= npc.height());
                    chart
                        .first_sent(index, &["Enable", "Toggle", "Use"])
                        .filter(|_| is_near)
                        .map(|input| Remedy::Prompt(index, input))
                }
                Device::Directive(order) if order.runs.is_some() && means_it(&order.actor) => {
                    chart.is_sent(index, &["StartSchedule", "Use"]).then_some(Remedy::March(index, id))
                }
                _ => None,
            });
            remedies.push(Remedy::Ride(id));
            if failure.snag == Snag::NoWay {
                remedies.push(Remedy::ClearWay(scene, id));
            }
            remedies.extend(movers);
            if failure.snag == Snag::NoActor {
                remedies.push(Remedy::AwaitPatrol(scene));
            }
        }
        remedies.extend(suppliers.map(spawn));
        remedies
    }

    /// A supplier, or the makers that the level uses in place of a template.
    fn outlets_of(&self, supplier: u32) -> Vec<u32> {
        let (chart, name) = (self.chart(), &self.chart().entity(supplier).name);
        let uses_it = |device: &Device| matches!(device, Device::TemplateMaker { template } if name_matches(template, name));
        let mut outlets: Vec<u32> = chart
            .entities()
            .filter(|(_, entity)| uses_it(&entity.logic.device))
            .map(|(index, _)| index)
            .collect();
        if outlets.is_empty() || chart.is_sent(supplier, &["ForceSpawn"]) {
            outlets.push(supplier);
        }
        outlets
    }

    /// Says whether it changed anything. It does not run on once the `goal` scene has passed.
    pub fn apply(&mut self, remedy: Remedy, goal: u32) -> bool {
        let chart = self.chart();
        match remedy {
            Remedy::Prompt(entity, input) => {
                let is_maker = matches!(chart.device(entity), Device::Maker(_));
                let is_levels = chart.is_sent(entity, &[input])
                    || (is_maker
                        && (!chart.entity(entity).logic.starts_disabled || chart.is_sent(entity, MAKES)));
                let by = if is_levels { "as the level can" } else { "though nothing in the level does that" };
                self.assume(format!("{} was sent {input}, {by}", chart.label(entity)));
                self.world.prompt(entity, input);
                self.run_until(SETTLING, |take| take.has_passed(goal));
                true
            }
            Remedy::March(entity, actor) => {
                self.assume(format!(
                    "{} was started, as the level can, and moved its actor",
                    chart.label(entity)
                ));
                self.world.prompt(entity, "StartSchedule");
                self.run_for(SETTLING);
                let mut marched = self.world.time();
                self.run_until(LONGEST_JOURNEY, |take| {
                    if take.world.npc(actor).is_ok_and(|npc| npc.layer() == denizen_core::Layer::Order) {
                        marched = take.world.time();
                    }
                    take.world.time() - marched > 0.5
                });
                true
            }
            Remedy::AwaitPatrol(scene) => {
                let data = chart.scenes[&scene];
                let Some(radius) = data.radius else { return false };
                let actors = self.world.understudies(&data.actor);
                let any = |take: &Self, holds: &dyn Fn(denizen_core::Npc<'_>) -> bool| {
                    actors.iter().any(|&id| take.world.npc(id).is_ok_and(holds))
                };
                let mark = Vec3::from(self.place_of(scene));
                self.assume(
                    "its actor was waited for, until its own route brought it within the radius".to_owned(),
                );
                self.run_until(10.0, |take| any(take, &|npc| npc.goal().is_some()))
                    && self.run_until(LONGEST_JOURNEY, |take| {
                        any(take, &|npc| mark.distance(npc.position().into()) < radius * 0.95)
                    })
            }
            Remedy::Ride(actor) => self.ride(actor),
            Remedy::ClearWay(scene, actor) => self.clear_way(actor, self.place_of(scene)),
        }
    }
}
