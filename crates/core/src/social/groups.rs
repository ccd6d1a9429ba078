//! Groups: who is in each, and the variables that they share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::audit::{Audit, require};
use serde::{Deserialize, Serialize};

use super::Society;
use crate::roster::Scope;
use crate::value::{Id, Value};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Group {
    pub members: BTreeSet<Id>,
    /// Those that have been set.
    pub variables: BTreeMap<Arc<str>, Value>,
}

/// Those who are in none share the variables of the group with no name, which has no members and never ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Groups {
    by_name: BTreeMap<Arc<str>, Group>,
    memberships: BTreeMap<Id, Arc<str>>,
}

/// A shared variable that a think or a handler has set, and that the world has yet to hear of.
#[derive(Clone, Debug)]
pub(crate) struct SharedWrite {
    pub group: Option<Arc<str>>,
    pub name: Arc<str>,
    pub value: Value,
}

impl Groups {
    pub fn name_of(&self, id: Id) -> Option<&Arc<str>> {
        self.memberships.get(&id)
    }

    pub fn get(&self, name: &str) -> Option<&Group> {
        self.by_name.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(|name| &**name).filter(|name| !name.is_empty())
    }

    /// The others in someone's group, living or dead.
    pub fn mates_of(&self, id: Id) -> impl Iterator<Item = Id> {
        let group = self.name_of(id).and_then(|name| self.get(name));
        group.into_iter().flat_map(|group| &group.members).copied().filter(move |&mate| mate != id)
    }

    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        let Self { by_name, memberships } = self;
        scope.issued(by_name.values().flat_map(|group| &group.members).chain(memberships.keys()).copied())?;
        let mut variables = by_name.values().flat_map(|group| group.variables.values());
        require(variables.all(Value::is_sound), "a shared variable is out of range")
    }
}

impl Society {
    /// With an empty name it is in none. A group ends, with its variables, when its last member leaves.
    pub fn set_group(&mut self, id: Id, name: &str) {
        let Groups { by_name, memberships } = &mut self.0.groups;
        if memberships.get(&id).map_or("", |old| old) == name {
            return;
        }
        if let Some(old) = memberships.remove(&id)
            && let Some(group) = by_name.get_mut(&old)
        {
            group.members.remove(&id);
            if group.members.is_empty() {
                by_name.remove(&old);
            }
        }
        if !name.is_empty() {
            let entry = by_name.entry(name.into());
            memberships.insert(id, entry.key().clone());
            entry.or_default().members.insert(id);
        }
    }

    pub fn write_shared(&mut self, writes: impl IntoIterator<Item = SharedWrite>) {
        for SharedWrite { group, name, value } in writes {
            let by_name = &mut self.0.groups.by_name;
            let group = match group {
                Some(group) => by_name.get_mut(&group),
                None => Some(by_name.entry(Arc::default()).or_default()),
            };
            if let Some(group) = group {
                group.variables.insert(name, value);
            }
        }
    }
}
