//! What a target means now, and what each thing is called.

use std::ops::Bound;
use std::sync::Arc;

use denizen_nav::mesh::GateId;
use smallvec::SmallVec;

use super::World;
use crate::error::{Error, did_you_mean};
use crate::logic::circuit::Handle;
use crate::logic::data::{Device, name_matches};
use crate::logic::directory::{folded, stem};
use crate::value::Id;

pub(in crate::world) type Handles = SmallVec<[Handle; 8]>;

const SPECIAL: [&str; 4] = ["!activator", "!caller", "!self", "!player"];

impl World {
    /// Everything present with a matching name, or failing that, class.
    pub(in crate::world) fn resolve(
        &self,
        target: &str,
        activator: Option<Handle>,
        caller: Option<Handle>,
    ) -> Handles {
        let one = match &*folded(target) {
            "!activator" => activator,
            "!caller" | "!self" => caller,
            "!player" => self.state.roster.players().first().map(|&id| Handle::Being(id)),
            target => {
                let named = self.called(target);
                return if named.is_empty() { self.of_class(target) } else { named };
            }
        };
        one.into_iter().filter(|&one| self.is_there(one)).collect()
    }

    /// Everything present with a matching name, in entity order: the level's first, and then by arrival.
    pub(in crate::world) fn called(&self, pattern: &str) -> Handles {
        let (pattern, circuit) = (folded(pattern), &self.state.circuit);
        let mut found: Handles =
            self.blueprint.wiring.directory.named(&pattern).map(Handle::Entity).collect();
        let onwards = circuit.names.range::<str, _>((Bound::Included(stem(&pattern)), Bound::Unbounded));
        let namesakes = onwards.take_while(|entry| name_matches(&pattern, entry.0)).flat_map(|entry| entry.1);
        found.extend(namesakes.copied().map(Handle::Being));
        let doors = self.state.register.named_from(self.level().fitted_indices().len());
        found.extend(doors.filter(|door| name_matches(&pattern, door.1)).map(|door| Handle::Fixture(door.0)));
        self.in_order(found)
    }

    /// As `called`, by class. An NPC also answers to its kind's name and classnames.
    pub(in crate::world) fn of_class(&self, pattern: &str) -> Handles {
        let directory = &self.blueprint.wiring.directory;
        // This spares a walk through the roster for each input to something that has gone.
        if directory.knows_name(pattern) && !directory.knows_class(pattern) && !pattern.contains('*') {
            return Handles::new();
        }
        let mut found: Handles = directory.of_class(pattern).map(Handle::Entity).collect();
        let species = self.blueprint.species_named(pattern).ok();
        let is_possible = species.is_some() || pattern.contains('*') || name_matches(pattern, "player");
        let beings = self.state.roster.beings().iter().take_while(|_| is_possible).filter(|being| {
            (species.is_some() && being.species == species)
                || self.has_class(Handle::Being(being.id), pattern)
        });
        found.extend(beings.map(|being| Handle::Being(being.id)));
        self.in_order(found)
    }

    fn in_order(&self, mut found: Handles) -> Handles {
        found.retain(|handle| self.is_there(*handle));
        found.sort_unstable_by_key(|&handle| {
            let member = handle.being().and_then(|id| self.state.circuit.members.get(&id));
            (
                self.entity_of(handle).unwrap_or(u32::MAX),
                member.map_or(u64::MAX, |member| member.serial),
                handle,
            )
        });
        found
    }

    /// The living NPCs and actors that a target means, in entity order.
    pub(in crate::world) fn living(
        &self,
        target: &str,
        activator: Option<Handle>,
        caller: Option<Handle>,
    ) -> Vec<Id> {
        let beings = self.resolve(target, activator, caller).into_iter().filter_map(Handle::being);
        beings.filter(|&id| self.frozen().living(id).is_some()).collect()
    }

    /// Whether a target that matches nothing now is more than a mistake.
    pub(super) fn could_resolve(&self, target: &str) -> bool {
        SPECIAL.iter().chain(&["player"]).any(|special| special.eq_ignore_ascii_case(target))
            || self.blueprint.wiring.directory.knows(target)
            || self.blueprint.species_named(target).is_ok()
    }

    pub(super) fn no_such_target(&self, target: &str) -> Error {
        let placed = self.blueprint.wiring.parts.iter().filter_map(|part| part.name.as_deref());
        let arrived = self.state.circuit.members.values().filter_map(|member| member.name.as_deref());
        let doors = self.fixtures().filter_map(|(_, name)| name);
        did_you_mean("entity called", target, placed.chain(arrived).chain(doors).chain(SPECIAL))
    }

    pub(in crate::world) fn is_there(&self, handle: Handle) -> bool {
        match handle {
            Handle::Entity(entity) => {
                self.instance(entity).is_present
                    && !matches!(self.blueprint.wiring.device(entity), Device::Npc)
            }
            Handle::Being(id) => self.state.roster.get(id).is_some(),
            Handle::Fixture(gate) => self.fixture(self.state.identify(GateId(gate)).0).is_ok(),
        }
    }

    /// The entity that it is, or was made from.
    pub(in crate::world) fn entity_of(&self, handle: Handle) -> Option<u32> {
        match handle {
            Handle::Entity(entity) => Some(entity),
            Handle::Being(id) => self.state.circuit.members.get(&id)?.entity,
            Handle::Fixture(_) => None,
        }
    }

    pub(super) fn name_of(&self, handle: Handle) -> Option<Arc<str>> {
        match handle {
            Handle::Entity(entity) => self.blueprint.wiring.part(entity).name.clone(),
            Handle::Being(id) => self.state.circuit.members.get(&id)?.name.clone(),
            Handle::Fixture(gate) => self.state.identify(GateId(gate)).1,
        }
    }

    pub(super) fn class_of(&self, handle: Handle) -> Arc<str> {
        match handle {
            Handle::Entity(entity) => self.blueprint.wiring.part(entity).class.clone(),
            Handle::Being(id) => match (self.state.circuit.members.get(&id), self.frozen().species_of(id)) {
                (Some(member), _) => member.class.clone(),
                (None, Some(species)) => species.name.clone(),
                (None, None) if self.is_player(id) => "player".into(),
                (None, None) => "actor".into(),
            },
            Handle::Fixture(_) => "denizen_door".into(),
        }
    }

    pub(super) fn has_class(&self, handle: Handle, pattern: &str) -> bool {
        name_matches(pattern, &self.class_of(handle))
    }

    pub(super) fn is_player(&self, id: Id) -> bool {
        self.state.roster.get(id).is_some_and(|being| being.is_player)
    }
}
