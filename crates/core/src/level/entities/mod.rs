//! A level's entities, indexed once for every world.

pub mod connection;
pub mod copies;
pub mod cue;
pub mod devices;
pub mod directory;
pub mod goals;
pub mod ports;
pub mod scenes;
pub mod volume;

use std::collections::BTreeSet;
use std::sync::Arc;

use denizen_nav::mesh::{AreaId, GateId};

use super::Level;
use super::check::check_entity;
use super::data::{EntityData, MONSTER_CLIP};
use crate::error::{Error, ErrorKind, Result};
use crate::value::invalid;
use connection::Lead;
use copies::{MOST_ENTITIES, copy_of, original, slot_of};
use devices::Device;
use directory::Directory;
use ports::COMMON_OUTPUTS;
use scenes::SceneData;
use volume::Volume;

/// What is worked out once about an entity.
pub(crate) struct Part {
    pub class: Arc<str>,
    pub name: Option<Arc<str>>,
    pub leads: Vec<Lead>,
    pub gate: Option<GateId>,
    pub parent: Option<u32>,
    pub children: Vec<u32>,
    /// For a gate, the entities that use it. For a branch, those that listen to it.
    pub linked: Vec<u32>,
    /// The first template that holds it.
    pub template: Option<u32>,
}

pub(crate) struct Wiring {
    level: Level,
    /// These are numbered after the level's.
    added: Vec<EntityData>,
    pub parts: Vec<Part>,
    pub directory: Directory,
    /// The entities that bodies touch, that weapons break, that move, and that set feelings.
    pub sensors: Vec<(u32, Volume)>,
    pub breakables: Vec<(u32, Volume)>,
    pub movers: Vec<u32>,
    /// The solid ones that have a parent.
    pub carried: Vec<u32>,
    pub relationships: Vec<u32>,
    pub directives: Vec<u32>,
    pub busy_goals: Vec<u32>,
    pub monster_clip: Option<AreaId>,
    pub has_goals: bool,
    outputs: BTreeSet<Arc<str>>,
}

impl Wiring {
    /// With more entities than the level's. They get no fixtures and no stand-in kinds.
    pub fn new(level: &Level, mut added: Vec<EntityData>) -> Result<Self> {
        for entity in &mut added {
            entity.equip();
            check_entity(entity)?;
        }
        let all = || level.data().entities.iter().chain(&added);
        if all().count() > MOST_ENTITIES {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("more than {MOST_ENTITIES} entities and scenes"),
            ));
        }
        let part = |entity: &EntityData| Part {
            class: entity.class.as_str().into(),
            name: (!entity.name.is_empty()).then(|| entity.name.as_str().into()),
            leads: entity.connections.iter().filter(|lead| !lead.target.is_empty()).map(Lead::from).collect(),
            gate: None,
            parent: None,
            children: Vec::new(),
            linked: Vec::new(),
            template: None,
        };
        let those = |wanted: fn(&Device) -> bool| {
            (0..).zip(all()).filter(move |(_, entity)| wanted(&entity.logic.device))
        };
        let volumes =
            |wanted| those(wanted).map(|(index, entity)| (index, Volume::new(&entity.shapes))).collect();
        let is_harmed = |(_, entity): &(u32, &EntityData)| {
            entity.logic.is_shootable || matches!(entity.logic.device, Device::Breakable { .. })
        };
        let indices = |wanted| those(wanted).map(|(index, _)| index).collect();
        let outputs = all().flat_map(|entity| entity.logic.device.outputs());
        let outputs: BTreeSet<&str> =
            outputs.chain(Device::Npc.outputs()).chain(COMMON_OUTPUTS).copied().collect();
        let mut wiring = Self {
            level: level.clone(),
            parts: all().map(part).collect(),
            directory: Directory::new(all()),
            sensors: volumes(|device| {
                matches!(device, Device::Trigger(_) | Device::Button { touch: true, .. })
            }),
            breakables: (0..)
                .zip(all())
                .filter(is_harmed)
                .map(|(index, entity)| (index, Volume::new(&entity.shapes)))
                .collect(),
            movers: indices(|device| {
                matches!(device, Device::Door(_) | Device::Platform { .. } | Device::Tram { .. })
            }),
            carried: Vec::new(),
            has_goals: those(|device| matches!(device, Device::Goal(_))).next().is_some(),
            monster_clip: level.area(MONSTER_CLIP),
            relationships: indices(|device| matches!(device, Device::Relationship(_))),
            directives: indices(|device| matches!(device, Device::Directive(_))),
            busy_goals: indices(|device| matches!(device, Device::Busy(_))),
            outputs: outputs.into_iter().map(Arc::from).collect(),
            added,
        };
        for (gate, &index) in (0..).zip(level.fitted_indices()) {
            wiring.parts[index].gate = Some(GateId(gate));
        }
        for index in 0..wiring.parts.len() as u32 {
            wiring.check_references(index)?;
            wiring.link(index);
            for held in wiring.held_by(index) {
                wiring.parts[held as usize].template.get_or_insert(index);
            }
        }
        let is_carried = |&index: &u32| wiring.part(index).parent.is_some();
        wiring.carried =
            level.fitted_indices().iter().map(|&index| index as u32).filter(is_carried).collect();
        Ok(wiring)
    }

    pub fn entity(&self, index: u32) -> &EntityData {
        let (own, index) = (&self.level.data().entities, original(index));
        own.get(index as usize).unwrap_or_else(|| &self.added[index as usize - own.len()])
    }

    pub fn device(&self, index: u32) -> &Device {
        &self.entity(index).logic.device
    }

    pub fn part(&self, index: u32) -> &Part {
        &self.parts[original(index) as usize]
    }

    /// What a template brings in, in order.
    pub fn held_by(&self, template: u32) -> Vec<u32> {
        let Device::Template { holds } = self.device(template) else { return Vec::new() };
        let mut held: Vec<u32> = holds.iter().flat_map(|name| self.directory.named(name)).collect();
        held.retain(|&entity| entity != original(template));
        held.sort_unstable();
        held.dedup();
        held
    }

    pub fn share_template(&self, entity: u32, other: u32) -> bool {
        self.part(entity).template.is_some() && self.part(entity).template == self.part(other).template
    }

    /// Which copy of another an entity means: that which was made with it, if any was.
    pub fn beside(&self, entity: u32, other: u32) -> u32 {
        copy_of(other, if self.share_template(entity, other) { slot_of(entity) } else { 0 })
    }

    pub fn parent_of(&self, entity: u32) -> Option<u32> {
        self.part(entity).parent.map(|parent| self.beside(entity, parent))
    }

    /// An output's name, shared if it is a known one.
    pub fn output(&self, name: &str) -> Arc<str> {
        self.outputs.get(name).cloned().unwrap_or_else(|| name.into())
    }

    /// A baked level could hold any numbers.
    fn check_references(&self, index: u32) -> Result<()> {
        let highest = match self.device(index) {
            Device::Corner(corner) => corner.next.max(corner.previous),
            Device::Door(door) => door.partners.iter().copied().max(),
            Device::Platform { corners, .. } => corners.iter().copied().max(),
            Device::Tram { first, .. } => Some(*first),
            _ => None,
        };
        if matches!(self.device(index), Device::Tram { turning: Some(turning), .. } if !turning.is_sound()) {
            return Err(invalid(format!("{} turns about no place", self.level.describe(self.entity(index)))));
        }
        match highest {
            Some(highest) if highest as usize >= self.parts.len() => {
                let entity = self.level.describe(self.entity(index));
                Err(invalid(format!("{entity} refers to an entity that the level lacks")))
            }
            _ => Ok(()),
        }
    }

    fn link(&mut self, index: u32) {
        let (entity, directory) = (self.entity(index), &self.directory);
        let parent =
            entity.logic.parent.as_ref().and_then(|name| directory.named(name).find(|&other| other != index));
        let uses = self.part(index).leads.iter().filter(|lead| lead.input.eq_ignore_ascii_case("Use"));
        let mut linked: Vec<u32> = uses
            .flat_map(|lead| directory.named(&lead.target))
            .filter(|&other| matches!(self.device(other), Device::Gate))
            .collect();
        if let Device::Listener { branches } = &entity.logic.device {
            let named = branches.iter().flat_map(|name| directory.named(name));
            linked.extend(named.filter(|&other| matches!(self.device(other), Device::Branch { .. })));
        }
        linked.sort_unstable();
        linked.dedup();
        for other in linked {
            self.parts[other as usize].linked.push(index);
        }
        self.parts[index as usize].parent = parent;
        if let Some(parent) = parent {
            self.parts[parent as usize].children.push(index);
        }
    }

    /// The level's, and then the project's own scenes, in the order of their ids.
    pub fn entities(&self) -> impl Iterator<Item = &EntityData> {
        self.level.data().entities.iter().chain(&self.added)
    }

    pub fn scene(&self, index: u32) -> Option<&SceneData> {
        if let Device::Scene(data) = self.device(index) { Some(data) } else { None }
    }
}
