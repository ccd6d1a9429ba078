//! The doors, walls and links on an actor's way that the level can clear.

use denizen_core::internal::{Backstage, Device, Openers, Role};
use denizen_core::{FixtureState, Id, Operation, PathOptions};
use glam::Vec3;

use super::graph::EntityGraph;
use super::trial::Trial;

const REMOVES: &[&str] = &["Kill", "KillHierarchy"];
const SENDS_OFF: &[&str] = &["Open", "Toggle", "Use", "Start", "StartForward", "GoUp", "GoDown", "Close"];
/// In seconds.
const LONGEST_RIDE: f32 = 180.0;
/// Metres between the points of a path that are tried against a fixture, and the margin round that.
const STRIDE: f32 = 0.1;
const MARGIN: f32 = 0.15;

/// Whether the level, or a player in it, can take a fixture out of the way.
fn can_be_cleared(graph: &EntityGraph<'_>, index: u32) -> bool {
    let entity = graph.entity(index);
    let is_opened =
        |leaf: u32| graph.is_sent(leaf, &["Open", "OpenAwayFrom", "Toggle", "Use", "Unlock", "SetPosition"]);
    graph.is_sent(index, REMOVES)
        || match &entity.logic.device {
            Device::Door(door) => {
                // One that is shut to NPCs for no name or lock is for players to use.
                let is_for_players = entity.name.is_empty() && !entity.logic.starts_disabled;
                is_for_players
                    || matches!(&entity.role, Role::Door(leaf) if !leaf.locked)
                    || is_opened(index)
                    || door.partners.iter().any(|&leaf| is_opened(leaf))
            }
            Device::Breakable { health, .. } => {
                health.is_some() || graph.is_sent(index, &["Break", "Use", "SetHealth", "RemoveHealth"])
            }
            Device::Prop => {
                entity.class.contains("phys") || graph.is_sent(index, &["Break", "DisableCollision"])
            }
            Device::Wall => graph.is_sent(index, &["Disable", "Toggle", "Use"]),
            Device::Switch | Device::Platform { .. } => {
                graph.is_sent(index, &["Enable", "Toggle", "Use", "Start", "StartForward", "GoUp", "GoDown"])
            }
            _ => false,
        }
}

fn is_only_for_players(graph: &EntityGraph<'_>, index: u32) -> bool {
    matches!(&graph.entity(index).role, Role::Door(door) if door.openers == Openers::Players)
}

impl Trial<'_> {
    fn fixture_of(&self, entity: u32) -> Option<FixtureState> {
        self.world.fixture(self.world.entity_at(entity)?.fixture()?).ok()
    }

    /// What must be done to a fixture that is in the way now, and the word for that.
    fn clearing_of(&self, entity: u32) -> Option<(Operation, &'static str)> {
        match self.fixture_of(entity)? {
            // Unlocked, it opens again if it shuts before the actor comes.
            FixtureState::Door { locked: true, openness, .. } if openness < 1.0 => {
                Some((Operation::Unlock, "opened"))
            }
            FixtureState::Door { openness, .. }
                if openness < 1.0 && is_only_for_players(self.graph(), entity) =>
            {
                Some((Operation::Open, "opened"))
            }
            FixtureState::Wall { solid: true, .. } => Some((Operation::Disable, "taken out of the way")),
            FixtureState::Link { enabled: false, .. } => Some((Operation::Enable, "switched on")),
            FixtureState::Platform { running: false, .. } => Some((Operation::Enable, "set going")),
            _ => None,
        }
    }

    fn clear(&mut self, entity: u32) {
        let fixture = self.world.entity_at(entity).and_then(|entity| entity.fixture());
        if let Some((fixture, (operation, word))) = fixture.zip(self.clearing_of(entity)) {
            _ = self.world.operate(fixture, operation);
            if is_only_for_players(self.graph(), entity) {
                // No actor would open it again.
                _ = self.world.operate(fixture, Operation::Manual);
                _ = self.world.operate(fixture, Operation::Open);
            }
            self.assume(format!("{} was {word}, as it can be in the level", self.graph().label(entity)));
        }
    }

    /// Clears the fixtures on the way that an actor would take if all were clear. Says whether there were any.
    pub fn clear_way(&mut self, actor: Id, mark: [f32; 3]) -> bool {
        let graph = self.graph();
        let all = graph.entities().map(|(index, _)| index);
        let shut: Vec<u32> =
            all.filter(|&index| self.clearing_of(index).is_some() && can_be_cleared(graph, index)).collect();
        if shut.is_empty() {
            return false;
        }
        let mut trial = self.clone();
        for &entity in &shut {
            trial.clear(entity);
        }
        trial.step();
        let Some((way, radius, height)) = trial.way_for(actor, mark) else { return false };
        let is_on_way = |&index: &u32| {
            let entity = graph.entity(index);
            let ends = match &entity.role {
                Role::Link(link) => vec![link.from, link.to],
                _ => Vec::new(),
            };
            let corners = entity
                .shapes
                .iter()
                .flat_map(|shape| &shape.vertices)
                .chain(&ends)
                .map(|&corner| Vec3::from(corner));
            let (low, high) = corners
                .fold((Vec3::MAX, Vec3::MIN), |(low, high), corner| (low.min(corner), high.max(corner)));
            let reach = Vec3::new(radius, 0.0, radius) + MARGIN;
            way.iter().any(|feet| {
                feet.cmpge(low - reach - Vec3::Y * height).all() && feet.cmple(high + reach).all()
            })
        };
        let in_way: Vec<u32> = shut.into_iter().filter(is_on_way).collect();
        for &entity in &in_way {
            self.clear(entity);
        }
        self.step();
        !in_way.is_empty()
    }

    fn offset_of(&self, platform: u32) -> Option<Vec3> {
        match self.fixture_of(platform)? {
            FixtureState::Platform { offset, .. } => Some(offset.into()),
            _ => None,
        }
    }

    /// Sends off the platform that an actor stands on, and waits until it stops. Says whether there is one.
    pub fn ride(&mut self, actor: Id) -> bool {
        let (graph, Ok(npc)) = (self.graph(), self.world.npc(actor)) else { return false };
        let feet = Vec3::from(npc.position());
        let found = graph.entities().find_map(|(index, entity)| {
            let feet = feet - self.offset_of(index)?;
            let is_under =
                entity.shapes.iter().any(|shape| shape.bounds().closest(feet).distance(feet) <= MARGIN);
            Some((index, graph.first_sent(index, SENDS_OFF).filter(|_| is_under)?))
        });
        let Some((platform, input)) = found else { return false };
        self.assume(format!(
            "{} was sent {input}, as the level can, and carried its actor",
            graph.label(platform)
        ));
        self.world.prompt(platform, input);
        self.run_for(1.0);
        let mut last = None;
        self.run_until(LONGEST_RIDE, |trial| {
            let now = trial.offset_of(platform);
            std::mem::replace(&mut last, now) == now
        })
    }

    /// Points all along an actor's way towards a mark, with its radius and height.
    fn way_for(&self, actor: Id, mark: [f32; 3]) -> Option<(Vec<Vec3>, f32, f32)> {
        let npc = self.world.npc(actor).ok()?;
        let navigator =
            self.world.navigator_for(npc.kind()?).ok()?.with(&PathOptions::new().partial(true)).ok()?;
        let path = navigator.path(npc.position(), mark).ok()?;
        let corners: Vec<Vec3> = path.points.iter().map(|point| point.position.into()).collect();
        let along = corners.windows(2).flat_map(|ends| {
            let strides = (ends[0].distance(ends[1]) / STRIDE).ceil().max(1.0);
            (0..=strides as u32).map(move |stride| ends[0].lerp(ends[1], stride as f32 / strides))
        });
        Some((along.collect(), npc.radius(), npc.height()))
    }
}
