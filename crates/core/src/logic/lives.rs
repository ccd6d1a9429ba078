//! How entities, and the NPCs among them, come into the world and leave it.

use std::sync::Arc;

use denizen_nav::mesh::GateId;

use super::circuit::{CopyOf, Handle, Instance, Member, Memory};
use super::dispatch::Input;
use super::targets::Targets;
use super::{Direction, Entities};
use crate::error::Result;
use crate::event::ItemId;
use crate::level::{Device, EntityData, Motion, Role, folded, slot_of};
use crate::population::{PopulationView, Spawn};
use crate::value::{Id, Value, invalid, position};

impl Entities<'_> {
    /// Brings in the level's entities, but for those that templates hold.
    pub(crate) fn populate_level(&mut self, is_wanted: &dyn Fn(u32) -> bool) -> Result<()> {
        for entity in (0..self.catalog.wiring.parts.len() as u32).filter(|&entity| is_wanted(entity)) {
            self.start(entity)?;
        }
        Ok(())
    }

    /// Has an entity there or not, as its level starts.
    fn start(&mut self, entity: u32) -> Result<()> {
        let logic = &self.catalog.wiring.entity(entity).logic;
        if logic.starts_absent || logic.absent_on[self.npcs.difficulty as usize] || slot_of(entity) > 0 {
            self.take_solid(entity);
            return Ok(());
        }
        self.bring_in(entity, Motion::default(), 0)
    }

    /// An NPC comes as another copy. Any other entity starts afresh, even if it was there already.
    /// `batch` is 0 unless a template brings it.
    pub(super) fn bring_in(&mut self, entity: u32, moved: Motion, batch: u32) -> Result<()> {
        let catalog = self.catalog;
        let data = catalog.wiring.entity(entity);
        let at = moved.apply(data.position.into()).into();
        if let Role::Npc(_) = data.role {
            return self.spawn_copy(entity, at, data.yaw + moved.degrees, batch).map(drop);
        }
        if slot_of(entity) > 0 {
            self.take_solid(entity);
        }
        self.stage(entity, Direction::Abandon("a template brought it in afresh"));
        self.clear_alarm(entity);
        self.orphan_children(entity);
        let name =
            (batch != 0 && data.logic.is_renamed).then(|| self.in_batch(entity, batch, &data.name).into());
        let copy = CopyOf { batch, name, fixture: None };
        *self.instance_mut(entity) = Instance { moved, copy, ..Instance::fresh(&data.logic) };
        if ["item_", "weapon_", "ammo_"].iter().any(|prefix| data.class.starts_with(prefix)) {
            *self.memory(entity) = Memory::Item(self.live().add_item(&data.class, at)?.0);
        }
        if batch == 0 {
            self.carry_solid(entity, true)
        } else {
            self.put_solid(entity)
        }
        self.begin(entity);
        Ok(())
    }

    /// Spawns one of the level's NPCs, with the squad, the patrol and the variables that its keys give it.
    pub(super) fn spawn_copy(&mut self, entity: u32, at: [f32; 3], yaw: f32, batch: u32) -> Result<Id> {
        let catalog = self.catalog;
        let data = catalog.wiring.entity(entity);
        let kind = catalog.kind_of(data);
        let species = &catalog.species[usize::from(catalog.species_named(kind)?)];
        let squad = data.key("netname").or(data.key("squadname")).filter(|_| species.traits.squads);
        let name = self.in_batch(entity, batch, &data.name);
        let mut spawn = Spawn::of(kind).at(at).facing(yaw).named(&name).squad(squad.unwrap_or_default());
        if let Some(group) = data.key("groupname") {
            spawn = spawn.group(group);
        }
        for (name, usual) in species.variables.iter().zip(&species.first_values) {
            match self.key_value(data, name, usual) {
                Ok(Some(value)) => spawn = spawn.var(name, value),
                Ok(None) => {}
                Err(error) => self.report_once(Some(Handle::Entity(entity)), None, name, |_| error),
            }
        }
        let id = self.live().spawn(spawn)?;
        self.live().place_as(id, data);
        self.enrol_as(id, catalog.wiring.part(entity).class.clone(), Some(entity), None);
        *self.memory(entity) = Memory::Npc(id);
        if let Some(member) = self.circuit_mut().members.get_mut(&id) {
            member.batch = batch;
        }
        self.watch_if_connected(id);
        self.feel_as_written(id, entity);
        Ok(id)
    }

    /// A key, read as the sort of value that a variable usually has.
    fn key_value(&self, entity: &EntityData, name: &str, usual: &Value) -> Result<Option<Value>> {
        let Some(text) = entity.key(name).map(str::trim) else { return Ok(None) };
        let number = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
        let point = || {
            let parts = text.split([' ', ',']).filter(|part| !part.is_empty()).map(|part| part.parse().ok());
            let point =
                self.catalog.level.frame().to_world(parts.collect::<Option<Vec<f32>>>()?.try_into().ok()?);
            position(name, point).is_ok().then_some(Value::Point(point))
        };
        let flag = || match &*folded(text) {
            "1" | "1.0" | "true" | "yes" => Some(Value::Flag(true)),
            "0" | "0.0" | "false" | "no" => Some(Value::Flag(false)),
            _ => None,
        };
        let (value, wanted) = match usual {
            Value::Number(_) => (number(), "a number"),
            Value::Flag(_) => (flag(), "1 or 0"),
            Value::Point(_) => (point(), "a position"),
            Value::Text(_) => (Some(text.into()), "text"),
            Value::List(_) => (Value::list_in(text).checked(name).ok(), "a shorter list"),
            Value::Record(_) => (None, "nothing, since no key can hold a record"),
            Value::Nothing | Value::Id(_) => {
                (number().or_else(point).or_else(|| Some(text.into())), "anything")
            }
        };
        value.map(Some).ok_or_else(|| {
            invalid(format!("its `{name}` is \"{text}\", which is ignored: expected {wanted}"))
        })
    }

    /// Makes someone a `Member`, unless they are one.
    pub(super) fn enrol(&mut self, id: Id) {
        let Some(being) = self.npcs.roster.get(id).filter(|_| !self.circuit().members.contains_key(&id))
        else {
            return;
        };
        let (serial, class) = (self.circuit().enrolled, self.class_of(Handle::Being(id)));
        let member = Member {
            serial,
            class,
            name: being.name.clone(),
            is_npc: being.species.is_some(),
            ..Member::default()
        };
        let circuit = self.circuit_mut();
        circuit.enrolled += 1;
        if let Some(name) = &member.name {
            circuit.names.entry(folded(name).into()).or_default().insert(id);
        }
        circuit.members.insert(id, member);
    }

    pub(super) fn enrol_as(&mut self, id: Id, class: Arc<str>, entity: Option<u32>, maker: Option<u32>) {
        self.enrol(id);
        if let Some(member) = self.circuit_mut().members.get_mut(&id) {
            member.class = class;
            member.entity = entity;
            member.maker = maker;
        }
    }

    pub(super) fn remove_member(&mut self, id: Id) {
        let circuit = self.circuit_mut();
        circuit.watchers.remove(&id);
        circuit.class_feelings.remove(&id);
        let Some(Member { name: Some(name), .. }) = circuit.members.remove(&id) else { return };
        let name = folded(&name);
        if let Some(namesakes) = circuit.names.get_mut(&*name)
            && namesakes.remove(&id)
            && namesakes.is_empty()
        {
            circuit.names.remove(&*name);
        }
    }

    /// What is parented to something goes with it, as in the engines, whichever input it was sent.
    pub(super) fn kill_with_children(&mut self, first: Handle, input: Input<'_>) {
        let (catalog, mut doomed) = (self.catalog, vec![first]);
        while let Some(handle) = doomed.pop() {
            if !self.is_there(handle) {
                continue;
            }
            if let Some(parent) = self.entity_of(handle) {
                let children = catalog.wiring.part(parent).children.iter();
                let copies = children.flat_map(|&child| self.circuit().instances.copies_of(child));
                let own = copies.filter(|&child| catalog.wiring.parent_of(child) == Some(parent));
                doomed.extend(own.map(|child| self.handle_of(child)));
            }
            match handle {
                Handle::Being(id) if self.npc(id).is_ok() => self.live().take_out(id, "an input removed it"),
                // Only the host removes its actors.
                Handle::Being(_) => self.pass_on(handle, input),
                Handle::Fixture(gate) => self.npcs.discard_fixture(GateId(gate)),
                Handle::Entity(entity) => {
                    self.pass_on(handle, input);
                    self.remove_entity(entity);
                }
            }
        }
    }

    /// Takes out an entity that is no NPC. Inputs that it has already sent are still delivered.
    pub(crate) fn remove_entity(&mut self, entity: u32) {
        if !std::mem::take(&mut self.instance_mut(entity).is_present) {
            return;
        }
        self.stage(entity, Direction::Abandon("it was removed"));
        self.switch_spot(entity);
        self.clear_alarm(entity);
        if let Memory::Item(number) = *self.memory(entity) {
            self.live().remove_item(ItemId(number));
        }
        self.take_solid(entity);
    }

    /// A maker that starts afresh owes nothing to the children of its last life.
    fn orphan_children(&mut self, maker: u32) {
        if matches!(
            (self.catalog.wiring.device(maker), &self.instance(maker).memory),
            (Device::Maker(_), Memory::Maker(_))
        ) {
            let members = self.circuit_mut().members.values_mut();
            for member in members.filter(|member| member.maker == Some(maker)) {
                member.maker = None;
            }
        }
    }

    /// Gives an entity that was saved as something less the state of what it is now.
    pub fn upgrade(&mut self, entity: u32) {
        if !self.instance(entity).is_present {
            return;
        }
        let Instance { is_enabled, memory, .. } = Instance::fresh(&self.catalog.wiring.entity(entity).logic);
        self.instance_mut(entity).is_enabled = is_enabled;
        match std::mem::replace(self.memory(entity), memory) {
            Memory::Tram(ride) => self.resume_as_train(entity, ride),
            _ => self.begin(entity),
        }
    }

    /// Brings in the entities that an edit has added or changed.
    pub fn start_afresh(&mut self, fresh: &[u32]) -> Result<()> {
        for &entity in fresh {
            self.start(entity)?;
        }
        Ok(())
    }
}
