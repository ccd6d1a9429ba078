//! Read-only views of NPCs and actors.

use denizen_nav::crowd::{Agent, Footing, Status};
use denizen_nav::math::yaw_of;
use glam::Vec3;

use super::blueprint::Blueprint;
use super::roster::Being;
use crate::brain::control::Layer;
use crate::brain::mind::Mind;
use crate::brain::run::trace;
use crate::error::Result;
use crate::kind::species::Species;
use crate::movement::options::Link;
use crate::value::{Id, Value};

/// An NPC or an actor, as anyone can see it.
#[derive(Clone, Copy)]
pub struct Someone<'a> {
    pub(crate) being: &'a Being,
    pub(crate) agent: &'a Agent,
    pub(crate) blueprint: &'a Blueprint,
}

impl<'a> Someone<'a> {
    /// Its id.
    pub fn id(&self) -> Id {
        self.being.id
    }

    /// Its name, such as a map's targetname. Several may share one.
    pub fn name(&self) -> Option<&'a str> {
        self.being.name.as_deref()
    }

    /// The number that the host gave it.
    pub fn key(&self) -> u64 {
        self.being.key
    }

    /// The name of its kind. `None` for an actor.
    pub fn kind(&self) -> Option<&'a str> {
        self.being.species.map(|species| &*self.blueprint.species[usize::from(species)].name)
    }

    /// The name of its faction.
    pub fn faction(&self) -> &'a str {
        self.blueprint.factions.name(self.being.faction)
    }

    /// Whether it is an actor who is a player.
    pub fn is_player(&self) -> bool {
        self.being.is_player
    }

    /// Whether it is alive.
    pub fn is_alive(&self) -> bool {
        self.being.is_alive()
    }

    /// Its health, which is never below 0.
    pub fn health(&self) -> f32 {
        self.being.health
    }

    /// The health that it starts with.
    pub fn full_health(&self) -> f32 {
        self.being.full_health
    }

    /// Of its feet.
    pub fn position(&self) -> [f32; 3] {
        self.agent.position().into()
    }

    /// The position of its eyes.
    pub fn eyes(&self) -> [f32; 3] {
        (self.agent.position() + Vec3::Y * self.being.eye_height).into()
    }

    pub(crate) fn eye_height(&self) -> f32 {
        self.being.eye_height
    }

    /// In metres per second. For a host-driven body, the velocity that it wants.
    pub fn velocity(&self) -> [f32; 3] {
        self.agent.velocity().into()
    }

    /// Degrees anticlockwise from +X, seen from above, from -180 to 180.
    pub fn yaw(&self) -> f32 {
        yaw_of(self.being.forward)
    }

    /// Of its body.
    pub fn radius(&self) -> f32 {
        self.agent.body().radius
    }

    /// Of its body.
    pub fn height(&self) -> f32 {
        self.agent.body().height
    }
}

impl std::fmt::Debug for Someone<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Someone")
            .field("id", &self.id())
            .field("name", &self.name())
            .field("position", &self.position())
            .finish()
    }
}

/// An NPC, with what goes on in its head. It also has all the methods of [`Someone`].
#[derive(Clone, Copy)]
pub struct Npc<'a> {
    pub(crate) outside: Someone<'a>,
    pub(crate) mind: &'a Mind,
    pub(crate) species: &'a Species,
}

impl<'a> std::ops::Deref for Npc<'a> {
    type Target = Someone<'a>;

    fn deref(&self) -> &Someone<'a> {
        &self.outside
    }
}

impl<'a> Npc<'a> {
    /// The state of its brain's outermost machine: `none` if that has no machine, and `dead` once it is.
    pub fn state(&self) -> &'a str {
        let state = self
            .mind
            .states
            .first()
            .and_then(|&state| self.species.graph.states_of(0).get(usize::from(state)));
        if self.is_alive() { state.map_or("none", |state| &state.name) } else { "dead" }
    }

    /// Who is in control of it.
    pub fn layer(&self) -> Layer {
        self.mind.layer
    }

    /// The states, parts, schedules and tasks that are running, outermost first.
    pub fn doing(&self) -> Vec<&'a str> {
        trace(&self.species.graph, &self.mind.frames)
    }

    /// The reason for its last change of state, schedule or control, or for its brain's last failure.
    pub fn reason(&self) -> &'a str {
        self.mind.reason.as_deref().unwrap_or_default()
    }

    /// Its enemy.
    pub fn enemy(&self) -> Option<Id> {
        self.mind.enemy.as_ref().map(|enemy| enemy.id)
    }

    /// One of the variables that its kind declares.
    pub fn var(&self, name: &str) -> Result<&'a Value> {
        Ok(&self.mind.variables[self.species.variable(name)?])
    }

    /// Whether it stands on the navmesh, and is not in the air, on a link, carried or stranded.
    pub fn is_on_mesh(&self) -> bool {
        *self.agent.footing() == Footing::Ground
    }

    /// Where it is bound.
    pub fn goal(&self) -> Option<[f32; 3]> {
        self.agent.goal().map(|goal| goal.point.into())
    }

    /// Whether it has a goal, and no path to it yet.
    pub fn is_waiting_for_path(&self) -> bool {
        self.agent.status() == Status::Planning
    }

    /// The link that it is crossing, and that link's far end.
    pub fn link(&self) -> Option<(Link, [f32; 3])> {
        match self.agent.footing() {
            Footing::Crossing(crossing) => Some((Link::of(crossing.kind?), crossing.to.into())),
            _ => None,
        }
    }
}

impl std::fmt::Debug for Npc<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Npc")
            .field("body", &self.outside)
            .field("doing", &self.doing())
            .field("reason", &self.reason())
            .finish()
    }
}

/// Where to draw an NPC in this frame, between its last two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Which NPC.
    pub id: Id,
    /// The number that the host gave it.
    pub key: u64,
    /// Of its feet.
    pub position: [f32; 3],
    /// Degrees anticlockwise from +X, seen from above.
    pub yaw: f32,
    /// In metres per second.
    pub velocity: [f32; 3],
    /// The link that it is crossing.
    pub link: Option<Link>,
}

impl Pose {
    pub(crate) fn of(npc: Npc<'_>, share: f32) -> Self {
        Self {
            id: npc.id(),
            key: npc.key(),
            position: npc.agent.previous().lerp(npc.agent.position(), share).into(),
            yaw: yaw_of(npc.being.faced.lerp(npc.being.forward, share)),
            velocity: npc.velocity(),
            link: npc.link().map(|(link, _)| link),
        }
    }
}
