//! A project's entities, with who sends what to whom and who can play each scene.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{
    Blueprint, Connection, Device, Directory, EntityData, Role, SceneData, did_you_mean, name_matches,
};
use denizen_core::{Problem, Severity, World};

use crate::Project;

pub const SPECIAL_TARGETS: [&str; 5] = ["!activator", "!caller", "!self", "!player", "!pvsplayer"];

/// Each likely name is sought among all names, so only so many are sought.
const MOST_SUGGESTIONS: usize = 200;

/// An input that the level can send to an entity.
pub struct Incoming {
    pub from: u32,
    pub output: String,
    pub input: String,
    pub delay: f32,
}

impl Incoming {
    pub fn is_any(&self, inputs: &[&str]) -> bool {
        inputs.iter().any(|input| input.eq_ignore_ascii_case(&self.input))
    }
}

/// An NPC that a scene could take.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub kind: &'a str,
    pub position: [f32; 3],
}

pub struct EntityGraph<'a> {
    pub blueprint: &'a Blueprint,
    pub directory: &'a Directory,
    entities: Vec<&'a EntityData>,
    /// By the entity that they reach.
    incoming: Vec<Vec<Incoming>>,
    pub scenes: BTreeMap<u32, &'a SceneData>,
    /// For each scene, those that name it as their next.
    forerunners: BTreeMap<u32, Vec<u32>>,
    /// The project's spawn entries that are NPCs, by their names in lower case.
    entries: BTreeMap<String, Vec<Candidate<'a>>>,
    /// By class or kind: those, and the level's NPCs and makers.
    classes: BTreeMap<&'a str, Vec<Candidate<'a>>>,
    /// For each scene's actor, the NPCs who could play.
    casts: BTreeMap<&'a str, Vec<Candidate<'a>>>,
    suggestions: Cell<usize>,
    /// The names that `AddOutput` gives, and those of spawn entries, in lower case.
    later_names: BTreeSet<String>,
    /// The entities that a brain's `send` reaches, each with the input in lower case.
    sent_by_brains: BTreeSet<(u32, String)>,
}

impl<'a> EntityGraph<'a> {
    pub fn new(project: &'a Project, world: &'a World) -> Self {
        let blueprint = &*project.blueprint;
        let entities: Vec<&EntityData> = blueprint.entities().collect();
        let scenes = (0..).zip(&entities).filter_map(|(index, entity)| match &entity.logic.device {
            Device::Scene(scene) => Some((index, &**scene)),
            _ => None,
        });
        let (mut entries, mut classes) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for point in world.spawn_points().filter(|point| !point.is_object()) {
            let npc = Candidate { kind: point.kind(), position: point.position() };
            entries.entry(point.name().unwrap_or_default().to_lowercase()).or_default().push(npc);
            classes.entry(npc.kind).or_default().push(npc);
        }
        for entity in blueprint.entities() {
            if let Some((class, _)) = entity.npc_class() {
                let npc = Candidate { kind: blueprint.kind_of(entity), position: entity.position };
                classes.entry(class).or_default().push(npc);
            }
        }
        let mut graph = Self {
            blueprint,
            directory: blueprint.directory(),
            incoming: entities.iter().map(|_| Vec::new()).collect(),
            scenes: scenes.collect(),
            forerunners: BTreeMap::new(),
            entries,
            classes,
            casts: BTreeMap::new(),
            suggestions: Cell::new(0),
            later_names: world
                .spawn_points()
                .filter_map(|point| point.name())
                .map(str::to_lowercase)
                .collect(),
            entities,
            sent_by_brains: BTreeSet::new(),
        };
        let actors: BTreeSet<&str> = graph.scenes.values().map(|data| data.actor.as_str()).collect();
        graph.casts = actors.into_iter().map(|actor| (actor, graph.find_candidates(actor))).collect();
        for (&scene, data) in &graph.scenes {
            for next in data.next.iter().flat_map(|next| graph.directory.named(next)) {
                graph.forerunners.entry(next).or_default().push(scene);
            }
        }
        for [target, input] in blueprint.outlines().flat_map(|kind| kind.sends) {
            let reached = graph.directory.resolve(target).into_iter();
            graph.sent_by_brains.extend(reached.map(|to| (to, input.to_lowercase())));
        }
        for (from, entity) in (0..).zip(blueprint.entities()) {
            for wire in &entity.connections {
                graph.follow(from, wire);
            }
        }
        graph
    }

    fn follow(&mut self, from: u32, wire: &Connection) {
        let added =
            wire.parameter.trim().split_once(' ').filter(|_| wire.input.eq_ignore_ascii_case("AddOutput"));
        if let Some((_, name)) = added.filter(|(key, _)| key.eq_ignore_ascii_case("targetname")) {
            self.later_names.insert(name.trim().to_lowercase());
        }
        let added = added.and_then(|(output, rest)| Connection::parse(output, rest, ':').ok());
        let sent = |from, wire: &Connection| Incoming {
            from,
            output: wire.output.clone(),
            input: wire.input.clone(),
            delay: wire.delay,
        };
        for to in self.reached(from, &wire.target) {
            self.incoming[to as usize].push(sent(from, wire));
            if let Some(added) = &added {
                for end in self.reached(to, &added.target) {
                    self.incoming[end as usize].push(sent(to, added));
                }
            }
        }
    }

    /// The entities that a target of one's connections reaches.
    pub fn reached(&self, from: u32, target: &str) -> Vec<u32> {
        let is_own = ["!self", "!caller"].iter().any(|own| own.eq_ignore_ascii_case(target));
        if is_own { vec![from] } else { self.directory.resolve(target) }
    }

    pub fn entities(&self) -> impl Iterator<Item = (u32, &'a EntityData)> + use<'_, 'a> {
        (0..).zip(self.entities.iter().copied())
    }

    pub fn entity(&self, index: u32) -> &'a EntityData {
        self.entities[index as usize]
    }

    pub fn device(&self, index: u32) -> &'a Device {
        &self.entity(index).logic.device
    }

    pub fn incoming(&self, index: u32) -> &[Incoming] {
        &self.incoming[index as usize]
    }

    /// The first of these inputs that the level can send to an entity.
    pub fn first_sent(&self, index: u32, inputs: &[&'static str]) -> Option<&'static str> {
        inputs.iter().copied().find(|&input| {
            self.incoming(index).iter().any(|sent| sent.is_any(&[input]))
                || self.sent_by_brains.contains(&(index, input.to_lowercase()))
        })
    }

    pub fn is_sent(&self, index: u32, inputs: &[&'static str]) -> bool {
        self.first_sent(index, inputs).is_some()
    }

    /// Whether anything that the project has, or can bring in, would match a target.
    pub fn knows(&self, target: &str) -> bool {
        self.directory.knows(target)
            || SPECIAL_TARGETS.iter().chain(&["player"]).any(|own| own.eq_ignore_ascii_case(target))
            || self.blueprint.facts_of(target).is_some()
            || self
                .later_names
                .range(first_match(target)..)
                .next()
                .is_some_and(|name| name_matches(target, name))
    }

    /// "no entity called `x`", with the likely name among those that `suit`.
    pub fn no_such(&self, sort: &str, name: &str, suits: impl Fn(&EntityData) -> bool) -> String {
        if self.suggestions.replace(self.suggestions.get() + 1) >= MOST_SUGGESTIONS {
            return did_you_mean(sort, name, []).message().to_owned();
        }
        let suited = self.entities.iter().copied().filter(|entity| suits(entity));
        let names = suited.flat_map(|entity| [&*entity.name, child_name(entity)]);
        let names = names.chain(self.later_names.iter().map(String::as_str)).filter(|name| !name.is_empty());
        did_you_mean(sort, name, names).message().to_owned()
    }

    /// For a scene's actor: the NPCs of that name, or else of that class, that are placed, made or listed.
    pub fn candidates(&self, actor: &str) -> &[Candidate<'a>] {
        self.casts.get(actor).map_or(&[], Vec::as_slice)
    }

    fn find_candidates(&self, actor: &str) -> Vec<Candidate<'a>> {
        let of = |index: u32| {
            let entity = self.entity(index);
            entity
                .npc_class()
                .map(|_| Candidate { kind: self.blueprint.kind_of(entity), position: entity.position })
        };
        let listed = self.entries.range(first_match(actor)..).skip_while(|(name, _)| name.is_empty());
        let listed = listed.take_while(|(name, _)| name_matches(actor, name));
        let mut found: Vec<Candidate<'a>> = listed.flat_map(|(_, npcs)| npcs).copied().collect();
        let is_npc = |&index: &u32| matches!(self.entity(index).role, Role::Npc(_));
        found.extend(
            self.directory
                .named(actor)
                .filter(is_npc)
                .chain(self.directory.suppliers_of_name(actor))
                .filter_map(of),
        );
        if found.is_empty() {
            let kind_of = |class: &str| self.blueprint.facts_of(class).map(|kind| kind.name());
            let wanted = kind_of(actor);
            let suits =
                |class: &str| name_matches(actor, class) || (wanted.is_some() && kind_of(class) == wanted);
            found.extend(self.classes.iter().filter(|(class, _)| suits(class)).flat_map(|(_, npcs)| npcs));
        }
        found
    }

    /// The scenes that name one as their next.
    pub fn forerunners(&self, scene: u32) -> impl Iterator<Item = u32> + use<'_, 'a> {
        self.forerunners.get(&scene).into_iter().flatten().copied()
    }

    /// A scene, and then the others of its name.
    pub fn namesakes(&self, scene: u32) -> Vec<u32> {
        let others = self.directory.named(&self.entity(scene).name);
        std::iter::once(scene)
            .chain(others.filter(|other| *other != scene && self.scenes.contains_key(other)))
            .collect()
    }

    pub fn share_actor(&self, scene: u32, other: u32) -> bool {
        self.scenes[&scene].actor.eq_ignore_ascii_case(&self.scenes[&other].actor)
    }

    pub fn describe(&self, index: u32) -> String {
        self.blueprint.describe(self.entity(index))
    }

    /// Shorter than `describe`, for one that has a name.
    pub fn label(&self, index: u32) -> String {
        let EntityData { class, name, .. } = self.entity(index);
        if name.is_empty() { self.describe(index) } else { format!("{class} `{name}`") }
    }

    pub fn file_of(&self, index: u32) -> Option<&'a str> {
        self.entity(index).file.as_deref().or(self.blueprint.level().file())
    }

    pub fn problem(&self, severity: Severity, index: u32, cause: &str) -> Problem {
        let (message, file) = (format!("{}: {cause}", self.describe(index)), self.file_of(index));
        Problem::new(severity, message, file.unwrap_or_default(), self.entity(index).line)
    }
}

/// Among names in lower case and in order, any that match a pattern come first from here on.
fn first_match(pattern: &str) -> String {
    pattern.split('*').next().unwrap_or_default().to_lowercase()
}

/// What a maker calls its children.
fn child_name(entity: &EntityData) -> &str {
    match &entity.logic.device {
        Device::Maker(maker) => match &maker.supply {
            denizen_core::internal::Supply::Class { name, .. } => name,
            _ => "",
        },
        _ => "",
    }
}
