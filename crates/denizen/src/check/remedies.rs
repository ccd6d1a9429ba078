//! What the level itself can do to supply a scene, or to bring its actor within reach.

use denizen_core::Id;
use denizen_core::internal::{Backstage, Device, Effect, name_matches};
use glam::Vec3;

use super::playing::{Failure, Obstruction};
use super::trial::Trial;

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

impl Trial<'_> {
    /// The likeliest come first. `self` is the trial that failed.
    pub fn remedies(&self, failure: &Failure) -> Vec<Remedy> {
        let (graph, scene) = (self.graph(), failure.culprit);
        let (wanted, mark) = (&graph.scenes[&scene].actor, Vec3::from(self.place_of(scene)));
        let nearest = |mut all: Vec<u32>| {
            all.sort_by_key(|&entity| mark.distance(self.place_of(entity).into()).to_bits());
            all.into_iter().take(MOST_OF_A_SORT)
        };
        let holders = |held: u32| {
            let holds_it =
                |holds: &[String]| holds.iter().any(|name| name_matches(name, &graph.entity(held).name));
            let all = graph.entities().filter(
                |(_, entity)| matches!(&entity.logic.device, Device::Template { holds } if holds_it(holds)),
            );
            all.map(|(index, _)| index).collect::<Vec<_>>()
        };
        let mut suppliers: Vec<u32> = match failure.obstruction {
            Obstruction::Absent => holders(scene),
            Obstruction::NoActor | Obstruction::ActorBusy | Obstruction::NoWay => graph
                .directory
                .suppliers_of_name(wanted)
                .chain(graph.directory.suppliers_of_class(wanted))
                .collect(),
            Obstruction::CutShort => return Vec::new(),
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
                if matches!(graph.device(one), Device::Maker(_)) { "Spawn" } else { "ForceSpawn" },
            )
        };
        let mut remedies = Vec::new();
        let actor = self.records[&scene].actor.and_then(|actor| self.world.npc(actor).ok());
        if let Some(npc) =
            actor.filter(|_| matches!(failure.obstruction, Obstruction::NoActor | Obstruction::NoWay))
        {
            let (id, feet) = (npc.id(), Vec3::from(npc.position()));
            let means_it = |name: &str| self.world.understudies(name).contains(&id);
            let movers = graph.entities().filter_map(|(index, entity)| match &entity.logic.device {
                Device::Teleport { target, .. } if means_it(target) => {
                    graph.first_sent(index, &["Teleport"]).map(|input| Remedy::Prompt(index, input))
                }
                Device::Trigger(trigger)
                    if trigger.npcs && matches!(trigger.effect, Effect::Teleport { .. }) =>
                {
                    let is_near = entity
                        .shapes
                        .iter()
                        .any(|shape| shape.bounds().closest(feet).distance(feet) <= npc.height());
                    graph
                        .first_sent(index, &["Enable", "Toggle", "Use"])
                        .filter(|_| is_near)
                        .map(|input| Remedy::Prompt(index, input))
                }
                Device::Directive(order) if order.runs.is_some() && means_it(&order.actor) => {
                    graph.is_sent(index, &["StartSchedule", "Use"]).then_some(Remedy::March(index, id))
                }
                _ => None,
            });
            remedies.push(Remedy::Ride(id));
            if failure.obstruction == Obstruction::NoWay {
                remedies.push(Remedy::ClearWay(scene, id));
            }
            remedies.extend(movers);
            if failure.obstruction == Obstruction::NoActor {
                remedies.push(Remedy::AwaitPatrol(scene));
            }
        }
        remedies.extend(suppliers.map(spawn));
        remedies
    }

    /// A supplier, or the makers that the level uses in place of a template.
    fn outlets_of(&self, supplier: u32) -> Vec<u32> {
        let (graph, name) = (self.graph(), &self.graph().entity(supplier).name);
        let uses_it = |device: &Device| matches!(device, Device::TemplateMaker { template } if name_matches(template, name));
        let mut outlets: Vec<u32> = graph
            .entities()
            .filter(|(_, entity)| uses_it(&entity.logic.device))
            .map(|(index, _)| index)
            .collect();
        if outlets.is_empty() || graph.is_sent(supplier, &["ForceSpawn"]) {
            outlets.push(supplier);
        }
        outlets
    }

    /// Says whether it changed anything. It does not run on once the `goal` scene has passed.
    pub fn apply(&mut self, remedy: Remedy, goal: u32) -> bool {
        let graph = self.graph();
        match remedy {
            Remedy::Prompt(entity, input) => {
                let is_maker = matches!(graph.device(entity), Device::Maker(_));
                let is_levels = graph.is_sent(entity, &[input])
                    || (is_maker
                        && (!graph.entity(entity).logic.starts_disabled || graph.is_sent(entity, MAKES)));
                let by = if is_levels { "as the level can" } else { "though nothing in the level does that" };
                self.assume(format!("{} was sent {input}, {by}", graph.label(entity)));
                self.world.prompt(entity, input);
                self.run_until(SETTLING, |trial| trial.has_passed(goal));
                true
            }
            Remedy::March(entity, actor) => {
                self.assume(format!(
                    "{} was started, as the level can, and moved its actor",
                    graph.label(entity)
                ));
                self.world.prompt(entity, "StartSchedule");
                self.run_for(SETTLING);
                let mut marched = self.world.time();
                self.run_until(LONGEST_JOURNEY, |trial| {
                    if trial.world.npc(actor).is_ok_and(|npc| npc.layer() == denizen_core::Layer::Order) {
                        marched = trial.world.time();
                    }
                    trial.world.time() - marched > 0.5
                });
                true
            }
            Remedy::AwaitPatrol(scene) => {
                let data = graph.scenes[&scene];
                let Some(radius) = data.radius else { return false };
                let actors = self.world.understudies(&data.actor);
                let any = |trial: &Self, holds: &dyn Fn(denizen_core::Npc<'_>) -> bool| {
                    actors.iter().any(|&id| trial.world.npc(id).is_ok_and(holds))
                };
                let mark = Vec3::from(self.place_of(scene));
                self.assume(
                    "its actor was waited for, until its own route brought it within the radius".to_owned(),
                );
                self.run_until(10.0, |trial| any(trial, &|npc| npc.goal().is_some()))
                    && self.run_until(LONGEST_JOURNEY, |trial| {
                        any(trial, &|npc| mark.distance(npc.position().into()) < radius * 0.95)
                    })
            }
            Remedy::Ride(actor) => self.ride(actor),
            Remedy::ClearWay(scene, actor) => self.clear_way(actor, self.place_of(scene)),
        }
    }
}
