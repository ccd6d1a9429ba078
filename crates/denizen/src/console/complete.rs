//! What could come next on a line, from the commands' usages and the names in a world.

use std::collections::BTreeSet;

use denizen_core::internal::{COMMON_INPUTS, COMMON_OUTPUTS, Device, KindOutline};
use denizen_core::{Npc, StimulusKind, World};

use super::commands::{self, settings};
use super::parse::{fits_so_far, without_delay, words_of};
use super::usage::{Arguments, Item};
use super::words::{Sort, quoted};
use super::{Console, names};

const STIMULI: [StimulusKind; 7] = {
    use StimulusKind::{Carcass, Combat, Danger, Garbage, Meat, Player, World};
    [Combat, World, Player, Danger, Carcass, Meat, Garbage]
};

impl Console {
    /// The byte at which the last word of an unfinished line starts, and the words that could replace it, in order.
    pub fn complete(&self, world: &World, line: &str) -> (usize, Vec<String>) {
        let start = match line.rfind('"') {
            Some(quote) if line.matches('"').count() % 2 == 1 => quote,
            _ => line.trim_end_matches(|letter: char| !letter.is_whitespace()).len(),
        };
        let begun = line[start..].trim_start_matches('"').to_lowercase();
        let words = words_of(&line[..start]).unwrap_or_default();
        let fits = without_delay(&words).map(|(_, words)| fits_so_far(words)).unwrap_or_default();
        let mut found = BTreeSet::new();
        for (_, fit) in &fits {
            let choices = fit.expected.iter().flat_map(|&item| match item {
                Item::Keyword(keyword) => vec![keyword],
                Item::Slot(slot) => self.choices(world, slot.sort, &fit.arguments),
            });
            found.extend(choices.filter(|choice| choice.to_lowercase().starts_with(&begun)));
        }
        let can_be_typed = |word: &&str| !word.contains(|letter: char| letter.is_control() || letter == '"');
        (start, found.into_iter().filter(can_be_typed).map(quoted).collect())
    }

    /// The rest of the usage, once a line that ends in a space can be only one command.
    pub fn hint(line: &str) -> Option<String> {
        let words = words_of(line).ok().filter(|_| line.ends_with(' '))?;
        let [(command, fit)] = &fits_so_far(without_delay(&words).ok()?.1)[..] else { return None };
        let is_to_come = |word: &&str| fit.arguments.get(word.trim_matches(['[', ']'])).is_none();
        let rest: Vec<&str> = command.usage.split(' ').filter(is_to_come).collect();
        (!rest.is_empty()).then(|| rest.join(" "))
    }

    fn choices<'a>(&'a self, world: &'a World, sort: Sort, given: &Arguments) -> Vec<&'a str> {
        let people = || world.everyone().filter_map(|someone| someone.name());
        let entities = || world.entities().filter_map(|entity| entity.name());
        let kinds = || self.project.iter().flat_map(crate::Project::kinds);
        let pools = || world.spawn_pools().map(|pool| pool.name);
        let kind = || self.kind_meant(world, given.get("WHO")).unwrap_or_default();
        match sort {
            Sort::Someone => people().collect(),
            Sort::Place => {
                people().chain(kinds()).chain(world.spawn_points().filter_map(|point| point.name())).collect()
            }
            Sort::Thing => people().chain(entities()).chain(pools()).collect(),
            Sort::Entity => people().chain(entities()).collect(),
            Sort::Kind => kinds().collect(),
            Sort::State => kind().states,
            Sort::Ability => kind().abilities,
            Sort::Part => kind().parts,
            Sort::Setting => settings::names(&kind()),
            Sort::Value if given.get("WHAT").is_some_and(settings::takes_a_state) => kind().states,
            Sort::Input | Sort::Output => self.ports(world, given.get("ENTITY").unwrap_or_default(), sort),
            Sort::Obstacle => self.obstacles.keys().map(String::as_str).collect(),
            Sort::Pool => pools().collect(),
            Sort::Stimulus => STIMULI.map(StimulusKind::name).into(),
            Sort::Switch => vec!["0", "1"],
            Sort::Topic => commands::all().filter_map(|command| command.usage.split(' ').next()).collect(),
            _ => Vec::new(),
        }
    }

    fn kind_meant(&self, world: &World, who: Option<&str>) -> Option<KindOutline<'_>> {
        let id = who.map_or(self.selected, |who| names::resolve(world, who).ok()?.first().copied())?;
        self.kind_of(world.npc(id).ok()?)
    }

    pub(super) fn kind_of(&self, npc: Npc<'_>) -> Option<KindOutline<'_>> {
        self.project.as_ref()?.blueprint().outline(npc.kind()?)
    }

    fn ports<'a>(&'a self, world: &World, name: &str, sort: Sort) -> Vec<&'a str> {
        let entities = self.project.iter().flat_map(|project| project.blueprint().entities());
        let named = entities.filter(|entity| entity.name.eq_ignore_ascii_case(name));
        let kind = self.kind_meant(world, Some(name));
        let devices = named.map(|entity| &entity.logic.device).chain(kind.is_some().then_some(&Device::Npc));
        if sort == Sort::Input {
            let mut inputs = kind.unwrap_or_default().handlers;
            inputs.extend(devices.flat_map(Device::inputs).chain(COMMON_INPUTS).copied().collect::<Vec<_>>());
            inputs
        } else {
            devices.flat_map(Device::outputs).chain(COMMON_OUTPUTS).copied().collect()
        }
    }
}
