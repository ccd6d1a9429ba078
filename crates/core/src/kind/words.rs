//! Names that are declared only by being used: cooldowns, slots, auras and groups. A slip in one would pass in silence.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Kind;
use crate::brain::{Species, Usage};
use crate::error::{Problem, Severity, likeliest};
use crate::spots::SpotIndex;

/// All that the scripts of one load quote.
pub type ScriptWords = Arc<[(Usage, Arc<str>)]>;

/// Each likely name is sought among all names, so only so many doubts are raised.
const MOST_DOUBTS: usize = 200;

/// The words of a whole project. One kind may set what another tests.
#[derive(Default)]
pub(crate) struct Vocabulary(BTreeMap<Usage, BTreeSet<Arc<str>>>);

impl Vocabulary {
    pub fn of(kinds: &[Kind], species: &[Species]) -> Self {
        let (mut all, mut loads) = (Self::default(), BTreeSet::new());
        let scripts = kinds.iter().filter_map(|kind| kind.script_words.as_ref());
        let quoted =
            scripts.filter(|words| loads.insert(words.as_ptr())).flat_map(|words| words.iter().cloned());
        for (usage, word) in quoted.chain(species.iter().flat_map(words_of)) {
            all.0.entry(usage).or_default().insert(word);
        }
        all
    }

    pub fn add_tags(&mut self, spots: &SpotIndex) {
        let tags = spots.iter().flat_map(|(_, spot)| spot.tags.iter().chain(&spot.name));
        self.0.entry(Usage::SpotTagged).or_default().extend(tags.cloned());
    }

    pub fn add_groups<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        self.0.entry(Usage::GroupJoined).or_default().extend(names.map(Arc::from));
    }

    pub fn words(&self, usage: Usage) -> impl Iterator<Item = &str> {
        self.0.get(&usage).into_iter().flatten().map(|word| &**word)
    }

    fn has(&self, usage: Usage, word: &str) -> bool {
        self.0.get(&usage).is_some_and(|words| words.contains(word))
    }

    /// Each word is doubted once, in the first kind that uses it.
    pub fn doubts(&self, kinds: &[Kind], species: &[Species]) -> Vec<Problem> {
        let (mut problems, mut seen, mut loads) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for (kind, species) in kinds.iter().zip(species) {
            let scripts = kind.script_words.iter().filter(|words| loads.insert(words.as_ptr()));
            let used = species.words_used.iter().chain(scripts.flat_map(|words| words.iter()));
            let fresh: Vec<_> = used.filter(|&word| seen.insert(word)).collect();
            let Some((file, line)) = &kind.origin.0 else { continue };
            let weapons = kind.definitions.weapons.iter().filter(|_| kind.script_words.is_some());
            let doubts = fresh.into_iter().filter_map(|(usage, word)| self.doubt(*usage, word));
            let doubts = doubts.chain(weapons.filter_map(|(name, _)| self.doubt_weapon(name)));
            let warn = |doubt| {
                Problem::new(Severity::Warning, format!("`{}`: {doubt}", kind.name), file, Some(*line))
            };
            problems.extend(doubts.take(MOST_DOUBTS - problems.len()).map(warn));
        }
        problems
    }

    fn doubt(&self, usage: Usage, word: &str) -> Option<String> {
        let (partner, complaint, is_sure) = match usage {
            Usage::CooldownTested => (Usage::CooldownSet, "no `cooldown` sets", true),
            Usage::CooldownSet => (Usage::CooldownTested, "no `ready` tests the cooldown", true),
            Usage::SlotTested => (Usage::SlotClaimed, "nothing claims the slot", true),
            // A claim holds others back by itself, and a host may give any aura, so only a near miss is doubted.
            Usage::SlotClaimed => (Usage::SlotTested, "no `slot_free` tests the slot", false),
            Usage::AuraTested => (Usage::AuraGiven, "nothing gives the aura", false),
            Usage::MessageSent => {
                (Usage::MessageHeard, "no kind has a handler or a signal for the message", true)
            }
            Usage::ConceptUsed => (Usage::ConceptKnown, "no kind has a bark for the concept", true),
            Usage::TopicUsed => (Usage::ConceptKnown, "no kind has a bark for the topic", false),
            // A host may add a spot with any tag.
            Usage::SpotSought => (Usage::SpotTagged, "no spot has the tag", false),
            // And it may put anyone in any group.
            Usage::GroupSought => (Usage::GroupJoined, "nobody is ever in the group", false),
            Usage::AuraGiven | Usage::GroupJoined | Usage::WeaponUsed | Usage::Quoted => return None,
            Usage::MessageHeard | Usage::ConceptKnown | Usage::SpotTagged => return None,
        };
        if self.has(partner, word) {
            return None;
        }
        let hint = near_miss(word, self.words(partner)).map(|meant| format!("; did you mean `{meant}`?"));
        (is_sure || hint.is_some()).then(|| format!("{complaint} `{word}`{}", hint.unwrap_or_default()))
    }

    fn doubt_weapon(&self, name: &str) -> Option<String> {
        // A function may put the name together.
        let is_quoted = (3.min(name.len())..=name.len())
            .any(|length| name.get(..length).is_some_and(|start| self.has(Usage::Quoted, start)));
        (!is_quoted && !self.has(Usage::WeaponUsed, name))
            .then(|| format!("no clip's event, task or function uses its weapon `{name}`"))
    }
}

/// The likely word, unless the two differ only as members of a numbered series do.
pub(crate) fn near_miss<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let stem = |word: &str| word.trim_end_matches(|last: char| last.is_ascii_digit()).to_owned();
    likeliest(word, known).filter(|meant| stem(meant) != stem(word))
}

/// With those that the runtime sets and tests for it.
fn words_of(species: &Species) -> impl Iterator<Item = (Usage, Arc<str>)> {
    let timers = species
        .abilities
        .iter()
        .map(|ability| &ability.name)
        .chain(species.sounds.keys())
        .cloned()
        .chain(["eat".into()]);
    let timers = timers.flat_map(|name| [(Usage::CooldownSet, name.clone()), (Usage::CooldownTested, name)]);
    let auras = species.abilities.iter().flat_map(|ability| &ability.auras);
    let cues = species.rig.clips.iter().flat_map(|clip| &clip.cues).map(|cue| &cue.name);
    let blades = species.arsenal.checks.iter().filter_map(|check| check.blade);
    let weapons = cues.chain(blades.map(|blade| &species.arsenal.weapons[usize::from(blade)].name));
    (species.words_used.iter().cloned())
        .chain(timers)
        .chain(
            species
                .handler_names
                .iter()
                .chain(&species.conditions.own)
                .map(|name| (Usage::MessageHeard, name.clone())),
        )
        .chain(species.barks.keys().map(|concept| (Usage::ConceptKnown, concept.clone())))
        .chain(species.traits.group.iter().map(|name| (Usage::GroupJoined, name.clone())))
        .chain(auras.map(|aura| (Usage::AuraGiven, aura.name.clone())))
        .chain(weapons.map(|name| (Usage::WeaponUsed, name.clone())))
}
