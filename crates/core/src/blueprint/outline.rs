//! The names and sizes of compiled kinds, for consoles and editors.

#![expect(missing_docs, reason = "only sibling crates see these")]

use super::Blueprint;
use crate::roster::STOCK_STATS;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub struct KindOutline<'a> {
    pub name: &'a str,
    /// Its other names, in lower case.
    pub classnames: Vec<&'a str>,
    pub radius: f32,
    pub height: f32,
    /// Its model's file.
    pub model: Option<&'a str>,
    pub has_squads: bool,
    /// With their first values.
    pub variables: Vec<(&'a str, &'a Value)>,
    /// The stock stats, and then its own.
    pub stats: Vec<&'a str>,
    /// Of its outermost machine.
    pub states: Vec<&'a str>,
    pub abilities: Vec<&'a str>,
    pub parts: Vec<&'a str>,
    /// Those that an input can call.
    pub handlers: Vec<&'a str>,
    /// Its own conditions and signals, which an input can set.
    pub signals: Vec<&'a str>,
    /// The target and input of each of its `send` tasks.
    pub sends: Vec<[&'a str; 2]>,
    /// The file and line where it is written. Stock kinds and stand-ins have none.
    pub origin: Option<(&'a str, u32)>,
}

impl Blueprint {
    /// Of each kind that can be spawned.
    pub fn outlines(&self) -> impl Iterator<Item = KindOutline<'_>> {
        self.kinds().filter_map(|name| self.outline(name))
    }

    /// By name or classname, in any case.
    pub fn outline(&self, name: &str) -> Option<KindOutline<'_>> {
        let index = self.catalog.species_named(name).ok()?;
        let species = self.catalog.species(index);
        let classes =
            self.catalog.classes.iter().filter(|class| *class.1 == index).map(|class| class.0.as_str());
        let own_stats = species.stats.iter().map(|stat| &*stat.0).filter(|stat| !STOCK_STATS.contains(stat));

        Some(KindOutline {
            name: &species.name,
            classnames: classes.filter(|class| **class != species.name.to_lowercase()).collect(),
            radius: species.body.radius,
            height: species.body.height,
            model: species.model.as_ref().map(|model| model.0.file.as_str()),
            has_squads: species.traits.squads,
            variables: species.variables.iter().map(|name| &**name).zip(&species.first_values).collect(),
            stats: STOCK_STATS.into_iter().chain(own_stats).collect(),
            states: species.graph.states_of(0).iter().map(|state| &*state.name).collect(),
            abilities: species.abilities.iter().map(|ability| &*ability.name).collect(),
            parts: species.graph.parts.keys().map(|name| &**name).collect(),
            handlers: species.handler_names.iter().map(|name| &**name).collect(),
            signals: species.conditions.own.iter().map(|name| &**name).collect(),
            sends: species.inputs_sent.iter().map(|[target, input]| [&**target, &**input]).collect(),
            origin: species.origin.0.as_ref().map(|(file, line)| (&**file, *line)),
        })
    }
}
