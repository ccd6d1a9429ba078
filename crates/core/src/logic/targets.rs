//! What a target means now, and what each thing is called.

use std::ops::Bound;
use std::sync::Arc;

use denizen_nav::mesh::GateId;
use smallvec::SmallVec;

use super::circuit::{Circuit, Handle, Instance, Memory};
use crate::error::{Error, ErrorKind, Result, did_you_mean};
use crate::event::EntityId;
use crate::level::{Device, folded, name_matches, stem};
use crate::population::PopulationView;
use crate::value::Id;

pub(crate) type Handles = SmallVec<[Handle; 8]>;

const SPECIAL: [&str; 4] = ["!activator", "!caller", "!self", "!player"];

pub(crate) trait Targets: PopulationView {
    fn circuit(&self) -> &Circuit;

    /// Everything present with a matching name, or failing that, class.
    fn resolve(&self, target: &str, activator: Option<Handle>, caller: Option<Handle>) -> Handles {
        let one = match &*folded(target) {
            "!activator" => activator,
            "!caller" | "!self" => caller,
            "!player" => self.state().roster.players().first().map(|&id| Handle::Being(id)),
            target => {
                let named = self.called(target);
                return if named.is_empty() { self.of_class(target) } else { named };
            }
        };
        one.into_iter().filter(|&one| self.is_there(one)).collect()
    }

    /// Everything present with a matching name, in entity order: the level's first, and then by arrival.
    fn called(&self, pattern: &str) -> Handles {
        let (pattern, circuit) = (folded(pattern), self.circuit());
        let mut found: Handles =
            self.catalog().wiring.directory.named(&pattern).map(Handle::Entity).collect();
        let onwards = circuit.names.range::<str, _>((Bound::Included(stem(&pattern)), Bound::Unbounded));
        let namesakes = onwards.take_while(|entry| name_matches(&pattern, entry.0)).flat_map(|entry| entry.1);
        found.extend(namesakes.copied().map(Handle::Being));
        let doors = self.state().fixtures.named_from(self.catalog().level.fitted_indices().len());
        found.extend(doors.filter(|door| name_matches(&pattern, door.1)).map(|door| Handle::Fixture(door.0)));
        self.in_order(found)
    }

    /// As `called`, by class. An NPC also answers to its kind's name and classnames.
    fn of_class(&self, pattern: &str) -> Handles {
        let directory = &self.catalog().wiring.directory;
        // This spares a walk through the roster for each input to something that has gone.
        if directory.knows_name(pattern) && !directory.knows_class(pattern) && !pattern.contains('*') {
            return Handles::new();
        }
        let mut found: Handles = directory.of_class(pattern).map(Handle::Entity).collect();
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
                self.entity_of(handle).unwrap_or(u32::MAX),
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
            Handle::Entity(entity) => self.catalog().wiring.part(entity).name.clone(),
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
    fn troupe(&self, actor: &str) -> (Vec<Id>, bool) {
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
        &self.circuit().instances[entity as usize]
    }

    /// The index of one of the level's entities.
    fn index_of(&self, id: EntityId) -> Result<u32> {
        if (id.0 as usize) < self.circuit().instances.len() {
            Ok(id.0)
        } else {
            Err(Error::new(ErrorKind::StaleId, "the entity is of another level"))
        }
    }
}
