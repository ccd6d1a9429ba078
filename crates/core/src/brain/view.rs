//! Read-only views of NPCs and actors.

use denizen_nav::crowd::{Agent, Footing, Status};
use denizen_nav::math::{flat, yaw_of};
use glam::Vec3;

use super::catalog::Catalog;
use super::graph::Op;
use super::mind::Mind;
use super::run::trace;
use super::species::Species;
use crate::animation::Animator;
use crate::combat::Miss;
use crate::error::{Result, did_you_mean};
use crate::event::{EntityId, HitGroup, Layer, Link, SpotId};
use crate::faction::Relationship;
use crate::roster::{Being, Character, check_stat};
use crate::threat::Rank;
use crate::value::{Id, Value, invalid};

/// An NPC or an actor, as anyone can see it.
#[derive(Clone, Copy)]
pub struct Someone<'a> {
    pub(crate) being: &'a Being,
    pub(crate) agent: &'a Agent,
    pub(crate) animator: &'a Animator,
    pub(crate) catalog: &'a Catalog,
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
        let own = self.being.species.map(|species| &self.catalog.species(species).name);
        own.or_else(|| self.being.proxy_kind()).map(|name| &**name)
    }

    /// Its kind, even if it is a proxy.
    pub(crate) fn apparent_species(&self) -> Option<&'a Species> {
        let of_proxy = || self.catalog.heir_of(self.being.proxy_kind()?);
        self.being.species.or_else(of_proxy).map(|species| self.catalog.species(species))
    }

    /// The name of its faction.
    pub fn faction(&self) -> &'a str {
        self.catalog.factions.name(self.being.faction)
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

    /// Its level.
    pub fn level(&self) -> u16 {
        self.being.level
    }

    /// Its visibility mask.
    pub fn phases(&self) -> u32 {
        self.being.phases
    }

    /// One of its stats, with its auras counted. A declared stat that it was never given is 0.
    pub fn stat(&self, name: &str) -> Result<f32> {
        check_stat(name, &self.catalog.stats).map(|_| self.being.stat(name))
    }

    /// The names of the auras that it bears, oldest first.
    pub fn auras(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.being.auras().map(|active| &*active.aura.name)
    }

    /// Whether it bears an aura.
    pub fn has_aura(&self, name: &str) -> bool {
        self.auras().any(|known| known == name)
    }

    /// Whether an aura stuns it.
    pub fn is_stunned(&self) -> bool {
        self.being.is_stunned()
    }

    /// Whether it has given up a fight and is on its way home, out of harm's reach.
    pub fn is_evading(&self) -> bool {
        self.being.is_evading
    }

    /// Whether it can be attacked. One who is unseen cannot.
    pub fn is_attackable(&self) -> bool {
        self.being.is_attackable()
    }

    /// Whether it is unseen, and so is not to be drawn.
    pub fn is_unseen(&self) -> bool {
        self.being.is_unseen
    }

    /// What a faction thinks of it.
    pub fn standing(&self, faction: &str) -> Result<Relationship> {
        let factions = &self.catalog.factions;
        Ok(self.being.standing_with(factions.id(faction)?, factions))
    }

    /// Whether a host is to show it, while it is awake.
    pub(crate) fn is_shown(&self) -> bool {
        self.has_body() && !self.being.is_unseen
    }

    /// False for a director, which is nowhere and is not to be drawn.
    pub fn has_body(&self) -> bool {
        self.being.species.is_none_or(|species| !self.catalog.species(species).traits.is_director)
    }

    /// Whether it is of a kind, or of one that extends that.
    pub fn is_of_kind(&self, kind: &str) -> bool {
        let lineage = self.apparent_species().map(|species| &species.lineage);
        lineage.into_iter().flatten().any(|name| **name == *kind)
    }

    /// Whether it is crouching, and so is half as high.
    pub fn is_crouched(&self) -> bool {
        self.being.is_crouched()
    }

    /// What the host [says](crate::World::set_activity) that it is doing.
    pub fn activity(&self) -> Option<&'a str> {
        self.being.stats.as_ref()?.activity.as_deref()
    }

    /// The point that it aims at: as the host [says](crate::World::set_aim) for an actor, and as it attacks for an NPC.
    pub fn aim(&self) -> Option<[f32; 3]> {
        self.animator.aim.map(Into::into)
    }

    /// Its name, or else its kind or its faction, for a line of speech.
    pub(crate) fn label(&self) -> &'a str {
        self.name().or(self.kind()).unwrap_or(self.faction())
    }

    /// Of its feet.
    pub fn position(&self) -> [f32; 3] {
        self.agent.position().into()
    }

    /// The position of its eyes.
    pub fn eyes(&self) -> [f32; 3] {
        self.character().eyes().into()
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

    /// Where one of an NPC's attachment points is now, as its clip moves it.
    pub fn attachment(&self, name: &str) -> Result<[f32; 3]> {
        let rig = self.being.species.map(|species| &self.catalog.species(species).rig);
        let point = rig.ok_or_else(|| invalid("an actor has no attachment points"))?.attachment(name)?;
        Ok(self
            .local_point(point)
            .map_or(self.agent.centre(), |local| self.character().to_world(local))
            .into())
    }

    /// From the upper layer's clip if that moves it, and otherwise from the whole body's.
    pub(crate) fn local_point(&self, attachment: usize) -> Option<Vec3> {
        let clips = &self.catalog.species(self.being.species?).rig.clips;
        let mut layers =
            self.animator.upper.iter().filter(|upper| upper.is_asked).chain(&self.animator.whole);
        layers.find_map(|playing| clips[usize::from(playing.clip)].point(attachment, playing.time))
    }

    #[inline]
    pub(crate) fn character(self) -> Character<'a> {
        Character { being: self.being, agent: self.agent }
    }

    /// The part of its upright cylinder that a point is nearest to.
    pub fn hit_group(&self, point: [f32; 3]) -> HitGroup {
        let offset = Vec3::from(point) - self.agent.position();
        HitGroup::at(offset.y / self.height(), flat(offset).dot(self.being.forward.perp()) / self.radius())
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
    /// The state of its brain's outermost machine. That is `none` before a monster's first think or with no machine,
    /// `script` in a scene, `prone` while it is held, `stunned`, `asleep`, and `dead`.
    pub fn state(&self) -> &'a str {
        let own = self.mind.state().and_then(|state| self.species.graph.states_of(0).get(usize::from(state)));
        let has_begun = self.mind.thought_on.is_some() || self.species.traits.targeting.spawns_in_state();
        match self.mind.layer {
            Layer::Dead => "dead",
            Layer::Held if self.mind.is_held => "prone",
            Layer::Held => "stunned",
            Layer::Scene => "script",
            _ if self.mind.rare.sleep.is_some() => "asleep",
            _ => own.filter(|_| has_begun).map_or("none", |state| &state.name),
        }
    }

    /// The state that it goes back to. `None` with no machine.
    pub fn default_state(&self) -> Option<&'a str> {
        self.species.graph.states_of(0).get(usize::from(self.mind.default_state)).map(|state| &*state.name)
    }

    /// Those in its threat table, in order of entry.
    pub fn threats(&self) -> impl Iterator<Item = (Id, f32)> + use<'a> {
        self.mind.threat.entries()
    }

    /// Someone's threat, if they are in its table.
    pub fn threat(&self, about: Id) -> Option<f32> {
        self.mind.threat.of(about)
    }

    /// Whether it is in a fight.
    pub fn is_fighting(&self) -> bool {
        self.mind.threat.is_fighting
    }

    /// The ability that it is casting.
    pub fn casting(&self) -> Option<&'a str> {
        self.mind.abilities.cast.as_ref().map(|cast| &*self.species.abilities[cast.ability].name)
    }

    /// Its kind's rank.
    pub fn rank(&self) -> Option<Rank> {
        self.species.traits.rank
    }

    /// Where it goes back to.
    pub fn home(&self) -> [f32; 3] {
        self.mind.home.into()
    }

    /// How far from there a mob with no waypoints roams.
    pub fn wander(&self) -> f32 {
        self.mind.wander
    }

    /// The scene that has control of it.
    pub fn scene(&self) -> Option<EntityId> {
        self.mind.rare.scene.map(EntityId::of)
    }

    /// The spot that it is using, or is on its way to.
    pub fn spot(&self) -> Option<SpotId> {
        self.mind.rare.visit.map(|visit| visit.spot)
    }

    /// Whose minion it is.
    pub fn master(&self) -> Option<Id> {
        self.mind.rare.ties.master()
    }

    /// Whether it has stopped, because every player is far off.
    pub fn is_dormant(&self) -> bool {
        self.mind.bunk.is_some()
    }

    /// How near it is to noticing an enemy, from 0 to 1, for a kind with [`awareness`](crate::Kind::awareness).
    pub fn awareness(&self) -> f32 {
        self.mind.senses.awareness
    }

    /// Whom it follows.
    pub fn leader(&self) -> Option<Id> {
        self.mind.rare.ties.leader
    }

    /// Where it last knew its enemy to be.
    pub fn last_known(&self) -> Option<[f32; 3]> {
        self.mind.senses.enemy.map(|enemy| enemy.last_known.into())
    }

    /// Why its attacks have hurt nobody since it last landed one on this enemy, if any has missed.
    pub fn last_miss(&self) -> Option<Miss> {
        self.mind.combat.engagement.last_miss
    }

    /// The choice that one of its body groups shows.
    pub fn body_group(&self, name: &str) -> Result<u32> {
        Ok(self.animator.body_groups[self.species.rig.body_group(name, 0)?].into())
    }

    /// Who is in control of it.
    pub fn layer(&self) -> Layer {
        self.mind.layer
    }

    /// The states, parts, schedules and tasks that are running, outermost first.
    pub fn doing(&self) -> Vec<&'a str> {
        trace(&self.species.graph, &self.mind.frames)
    }

    /// Refuses a name that `doing` could never hold.
    pub(crate) fn check_task(&self, name: &str) -> Result<()> {
        let graph = &self.species.graph;
        let states =
            (0..graph.machines.len()).flat_map(|machine| graph.states_of(machine)).map(|state| &*state.name);
        let stretches = graph
            .nodes
            .iter()
            .flat_map(|node| if let Op::Routine(stretches) = &node.op { &stretches[..] } else { &[] });
        let states = states.chain(stretches.map(|stretch| &*stretch.name));
        let known =
            graph.nodes.iter().filter_map(|node| node.label.as_deref()).chain(states).chain(["wait_until"]);
        let is_known = known.clone().any(|known| known == name);
        if is_known {
            Ok(())
        } else {
            Err(did_you_mean("state, part or task in its brain called", name, known))
        }
    }

    /// The reason for its last change of state, schedule or control, or for its brain's last failure.
    pub fn reason(&self) -> &'a str {
        self.mind.reason.as_deref().unwrap_or_default()
    }

    /// Its enemy.
    pub fn enemy(&self) -> Option<Id> {
        self.mind.senses.enemy_id()
    }

    /// One of the variables that its kind declares.
    pub fn var(&self, name: &str) -> Result<&'a Value> {
        Ok(&self.mind.variables[self.species.variable(name)?])
    }

    /// Every variable, with its name.
    pub fn vars(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        self.species.variables.iter().map(|name| &**name).zip(&self.mind.variables)
    }

    /// Whether a named condition or signal held at the start of its last think.
    pub fn is(&self, condition: &str) -> Result<bool> {
        Ok(self.mind.conditions & self.species.bit(condition)? != 0)
    }

    /// The names of the conditions and signals that held then.
    pub fn conditions(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let held = self.mind.conditions;
        self.species.bits().filter(move |(_, bit)| held & bit != 0).map(|(name, _)| name)
    }

    /// Whether the host moves its body, and [reports](crate::World::report_body) where that gets to.
    pub fn is_host_driven(&self) -> bool {
        self.species.body.host_driven
    }

    /// Whether it stands on the navmesh, and is not in the air, on a link, carried or stranded.
    pub fn is_on_mesh(&self) -> bool {
        self.agent.is_on_mesh()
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
