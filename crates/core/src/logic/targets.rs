//! What a target means now, and what each thing is called.

use std::borrow::Cow;
use std::ops::Bound;
use std::sync::Arc;

use denizen_nav::mesh::GateId;
use smallvec::SmallVec;

use super::circuit::{Circuit, Handle, Instance, Memory};
use crate::error::{Error, ErrorKind, Result, did_you_mean};
use crate::event::EntityId;
use crate::level::{Device, MOST_COPIES, folded, name_matches, original, slot_of, stem};
use crate::population::PopulationView;
use crate::value::Id;

pub(crate) type Handles = SmallVec<[Handle; 8]>;

const SPECIAL: [&str; 5] = ["!activator", "!caller", "!self", "!player", "!pvsplayer"];

pub(crate) trait Targets: PopulationView {
    fn circuit(&self) -> &Circuit;

    /// Everything present with a matching name, or failing that, class.
    fn resolve(&self, target: &str, activator: Option<Handle>, caller: Option<Handle>) -> Handles {
        let one = match &*folded(target) {
            "!activator" => activator,
            "!caller" | "!self" => caller,
            "!player" | "!pvsplayer" => self.state().roster.players().first().map(|&id| Handle::Being(id)),
            target => {
                let named = self.called(target);
                let found = if named.is_empty() { self.of_class(target) } else { named };
                // The host cannot know what a template has called its copies.
                let is_hosts = found.is_empty() && caller.is_none() && self.circuit().batches > 0;
                return if is_hosts { self.called(&format!("{target}&*")) } else { found };
            }
        };
        one.into_iter().filter(|&one| self.is_there(one)).collect()
    }

    /// Everything present with a matching name, in entity order: the level's first, and then by arrival.
    fn called(&self, pattern: &str) -> Handles {
        let (pattern, circuit) = (folded(pattern), self.circuit());
        let mut found: Handles = self.entities_called(&pattern).into_iter().map(Handle::Entity).collect();
        let onwards = circuit.names.range::<str, _>((Bound::Included(stem(&pattern)), Bound::Unbounded));
        let namesakes = onwards.take_while(|entry| name_matches(&pattern, entry.0)).flat_map(|entry| entry.1);
        found.extend(namesakes.copied().map(Handle::Being));
        let doors = self.state().fixtures.named_from(self.catalog().level.fitted_indices().len());
        found.extend(doors.filter(|door| name_matches(&pattern, door.1)).map(|door| Handle::Fixture(door.0)));
        self.in_order(found)
    }

    /// The level's entities, and the copies of them, that have a matching name. They may not be present.
    fn entities_called(&self, pattern: &str) -> SmallVec<[u32; 8]> {
        let (directory, instances) = (&self.catalog().wiring.directory, &self.circuit().instances);
        let drawn = pattern.rsplit_once('&').into_iter().flat_map(|(drawn, _)| directory.named(drawn));
        let mut found: SmallVec<[u32; 8]> =
            directory.named(pattern).chain(drawn).flat_map(|entity| instances.copies_of(entity)).collect();
        found.retain(|entity| {
            let name = instances[*entity].copy.name.as_deref();
            name_matches(pattern, name.unwrap_or(&self.catalog().wiring.entity(*entity).name))
        });
        found
    }

    /// A name in an entity's keys, with the suffix of its own copy if its template renames what that names.
    fn as_meant_by<'n>(&self, entity: u32, name: &'n str) -> Cow<'n, str> {
        self.in_batch(entity, self.instance(entity).copy.batch, name)
    }

    fn in_batch<'n>(&self, entity: u32, batch: u32, name: &'n str) -> Cow<'n, str> {
        let wiring = &self.catalog().wiring;
        let is_renamed =
            |other: u32| wiring.entity(other).logic.is_renamed && wiring.share_template(entity, other);
        if batch != 0 && !name.contains('*') && wiring.directory.named(name).any(is_renamed) {
            format!("{name}&{batch:04}").into()
        } else {
            name.into()
        }
    }

    /// Its door, platform, wall or link.
    fn gate_of(&self, entity: u32) -> Option<GateId> {
        match slot_of(entity) {
            0 => self.catalog().wiring.part(entity).gate,
            _ => self.state().fixtures.gate(&self.state().space, self.instance(entity).copy.fixture?).ok(),
        }
    }

    /// As `called`, by class. An NPC also answers to its kind's name and classnames.
    fn of_class(&self, pattern: &str) -> Handles {
        let directory = &self.catalog().wiring.directory;
        // This spares a walk through the roster for each input to something that has gone.
        if directory.knows_name(pattern) && !directory.knows_class(pattern) && !pattern.contains('*') {
            return Handles::new();
        }
        let mut found: Handles = directory
            .of_class(pattern)
            .flat_map(|entity| self.circuit().instances.copies_of(entity))
            .map(Handle::Entity)
            .collect();
        let species = self.catalog().species_named(pattern).ok();
        let is_possible = species.is_some() || pattern.contains('*') || name_matches(pattern, "player");
        let beings = self.state().roster.beings().iter().take_while(|_| is_possible).filter(|being| {
            (species.is_some() && being.species == species)
                || self.has_class(Handle::Being(being.id), pattern)
        });
        found.extend(beings.map(|being| Handle::Being(being.id)));
        self.in_order(found)
    }

    fn in_order(&self, mut found: Handles) -> Handles {
        found.retain(|handle| self.is_there(*handle));
        found.sort_unstable_by_key(|&handle| {
            let member = handle.being().and_then(|id| self.circuit().members.get(&id));
            (
                self.entity_of(handle).map_or(u32::MAX, original),
                member.map_or(u64::MAX, |member| member.serial),
                handle,
            )
        });
        found
    }

    /// The living NPCs and actors that a target means, in entity order.
    fn living(&self, target: &str, activator: Option<Handle>, caller: Option<Handle>) -> Vec<Id> {
        let beings = self.resolve(target, activator, caller).into_iter().filter_map(Handle::being);
        beings.filter(|&id| self.frozen().living(id).is_some()).collect()
    }

    /// Whether a target that matches nothing now is more than a mistake.
    fn could_resolve(&self, target: &str) -> bool {
        SPECIAL.iter().chain(&["player"]).any(|special| special.eq_ignore_ascii_case(target))
            || self.catalog().wiring.directory.knows(target)
            || self.catalog().species_named(target).is_ok()
    }

    fn no_such_target(&self, target: &str) -> Error {
        let placed = self.catalog().wiring.parts.iter().filter_map(|part| part.name.as_deref());
        let arrived = self.circuit().members.values().filter_map(|member| member.name.as_deref());
        let doors = self.state().fixtures.all(&self.state().space).filter_map(|(_, name)| name);
        did_you_mean("entity called", target, placed.chain(arrived).chain(doors).chain(SPECIAL))
    }

    fn is_there(&self, handle: Handle) -> bool {
        match handle {
            Handle::Entity(entity) => {
                self.instance(entity).is_present
                    && !matches!(self.catalog().wiring.device(entity), Device::Npc)
            }
            Handle::Being(id) => self.state().roster.get(id).is_some(),
            Handle::Fixture(gate) => self
                .state()
                .fixtures
                .state(&self.state().space, self.state().fixtures.identify(GateId(gate)).0)
                .is_ok(),
        }
    }

    /// The entity that it is, or was made from.
    fn entity_of(&self, handle: Handle) -> Option<u32> {
        match handle {
            Handle::Entity(entity) => Some(entity),
            Handle::Being(id) => self.circuit().members.get(&id)?.entity,
            Handle::Fixture(_) => None,
        }
    }

    fn name_of(&self, handle: Handle) -> Option<Arc<str>> {
        match handle {
            Handle::Entity(entity) => self
                .instance(entity)
                .copy
                .name
                .as_ref()
                .or(self.catalog().wiring.part(entity).name.as_ref())
                .cloned(),
            Handle::Being(id) => self.circuit().members.get(&id)?.name.clone(),
            Handle::Fixture(gate) => self.state().fixtures.identify(GateId(gate)).1,
        }
    }

    fn class_of(&self, handle: Handle) -> Arc<str> {
        match handle {
            Handle::Entity(entity) => self.catalog().wiring.part(entity).class.clone(),
            Handle::Being(id) => match (self.circuit().members.get(&id), self.frozen().species_of(id)) {
                (Some(member), _) => member.class.clone(),
                (None, Some(species)) => species.name.clone(),
                (None, None) if self.is_player(id) => "player".into(),
                (None, None) => "actor".into(),
            },
            Handle::Fixture(_) => "denizen_door".into(),
        }
    }

    fn has_class(&self, handle: Handle, pattern: &str) -> bool {
        name_matches(pattern, &self.class_of(handle))
    }

    /// The living NPCs of a name, or failing that of a class, in entity order. Says whether that was by name.
    fn npcs_called(&self, actor: &str) -> (Vec<Id>, bool) {
        let npcs = |handles: Handles| -> Vec<Id> {
            handles
                .into_iter()
                .filter_map(Handle::being)
                .filter(|&id| self.npc(id).is_ok_and(|npc| npc.is_alive()))
                .collect()
        };
        let named = npcs(self.called(actor));
        if named.is_empty() { (npcs(self.of_class(actor)), false) } else { (named, true) }
    }

    /// An entity itself, or the latest NPC that was made from it.
    fn handle_of(&self, entity: u32) -> Handle {
        if let Memory::Npc(id) = self.instance(entity).memory {
            Handle::Being(id)
        } else {
            Handle::Entity(entity)
        }
    }

    fn instance(&self, entity: u32) -> &Instance {
        &self.circuit().instances[entity]
    }

    /// What an input has set in place of its device's own data.
    fn setting<T: std::str::FromStr>(&self, entity: u32, name: &str) -> Option<T> {
        self.instance(entity).settings.get(name)?.parse().ok()
    }

    /// The index of one of the level's entities.
    fn index_of(&self, id: EntityId) -> Result<u32> {
        if (original(id.0) as usize) < self.circuit().instances.count() && slot_of(id.0) < MOST_COPIES {
            Ok(id.0)
        } else {
            Err(Error::new(ErrorKind::StaleId, "the entity is of another level"))
        }
    }
}
