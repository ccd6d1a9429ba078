//! Finds a level's entities by name and by class, with no world.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::borrow::Cow;

use super::devices::{Device, Supply};
use crate::level::data::{EntityData, Role};

/// In the lower case that names are compared in.
pub(crate) fn folded(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

/// What a name must start with to match a pattern.
pub(crate) fn stem(pattern: &str) -> &str {
    pattern.split_once('*').map_or(pattern, |(stem, _)| stem)
}

/// Whether a target matches a name, in any case. A `*` matches any remainder. Nothing matches no name.
pub fn name_matches(pattern: &str, name: &str) -> bool {
    let compared = if pattern.contains('*') { name.get(..stem(pattern).len()) } else { Some(name) };
    !name.is_empty() && compared.is_some_and(|compared| compared.eq_ignore_ascii_case(stem(pattern)))
}

/// Words in lower case, in order, each with the index of an entity.
#[derive(Debug, Default)]
struct Index(Vec<(Box<str>, u32)>);

impl Index {
    fn add(&mut self, word: &str, entity: u32) {
        if !word.is_empty() {
            self.0.push((folded(word).into(), entity));
        }
    }

    fn find(&self, pattern: &str) -> impl Iterator<Item = u32> + use<'_> {
        let pattern = folded(pattern);
        let rest = &self.0[self.0.partition_point(|entry| *entry.0 < *stem(&pattern))..];
        rest[..rest.partition_point(|entry| name_matches(&pattern, &entry.0))].iter().map(|entry| entry.1)
    }
}

/// Answers with indices of entities: in order for one name, and name by name for a wildcard.
#[derive(Debug, Default)]
pub struct Directory {
    names: Index,
    classes: Index,
    /// Of the NPCs that each maker or template brings in.
    supplied_names: Index,
    supplied_classes: Index,
}

impl Directory {
    pub fn new<'a>(entities: impl IntoIterator<Item = &'a EntityData>) -> Self {
        let (entities, mut all) = (entities.into_iter().collect::<Vec<_>>(), Self::default());
        for (index, entity) in (0..).zip(&entities) {
            all.names.add(&entity.name, index);
            all.classes.add(&entity.class, index);
        }
        all.names.0.sort();
        all.classes.0.sort();
        for (index, entity) in (0..).zip(&entities) {
            let held = match &entity.logic.device {
                Device::Template { holds } => &holds[..],
                Device::Maker(maker) => match &maker.supply {
                    Supply::Template(name) => std::slice::from_ref(name),
                    Supply::Class { class, name, .. } => {
                        all.supplied_names.add(name, index);
                        all.supplied_classes.add(class, index);
                        continue;
                    }
                },
                _ => continue,
            };
            let held = held.iter().flat_map(|name| all.names.find(name)).map(|held| entities[held as usize]);
            for npc in held.filter(|held| matches!(held.role, Role::Npc(_))) {
                all.supplied_names.add(&npc.name, index);
                all.supplied_classes.add(&npc.class, index);
            }
        }
        for index in [&mut all.supplied_names, &mut all.supplied_classes] {
            index.0.sort();
            index.0.dedup();
        }
        all
    }

    pub fn named(&self, pattern: &str) -> impl Iterator<Item = u32> + use<'_> {
        self.names.find(pattern)
    }

    pub fn of_class(&self, pattern: &str) -> impl Iterator<Item = u32> + use<'_> {
        self.classes.find(pattern)
    }

    /// What a target would reach if every entity were present, in order. `!activator` and its like reach none.
    pub fn resolve(&self, target: &str) -> Vec<u32> {
        let mut found: Vec<u32> = self.named(target).collect();
        if found.is_empty() {
            found.extend(self.of_class(target));
        }
        found.sort_unstable();
        found
    }

    /// The makers and templates that bring in an NPC of this name.
    pub fn suppliers_of_name(&self, pattern: &str) -> impl Iterator<Item = u32> + use<'_> {
        self.supplied_names.find(pattern)
    }

    /// The makers and templates that bring in an NPC of this class.
    pub fn suppliers_of_class(&self, pattern: &str) -> impl Iterator<Item = u32> + use<'_> {
        self.supplied_classes.find(pattern)
    }

    /// Whether anything that the level has, or can bring in, would match a target.
    pub fn knows(&self, target: &str) -> bool {
        self.knows_name(target) || self.knows_class(target)
    }

    pub(crate) fn knows_name(&self, target: &str) -> bool {
        // A template's copies have suffixes.
        let drawn = target.rsplit_once('&').into_iter().flat_map(|(drawn, _)| self.named(drawn));
        self.named(target).chain(self.suppliers_of_name(target)).chain(drawn).next().is_some()
    }

    pub(crate) fn knows_class(&self, target: &str) -> bool {
        self.of_class(target).chain(self.suppliers_of_class(target)).next().is_some()
    }
}
