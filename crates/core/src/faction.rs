//! Who is whose enemy.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result, did_you_mean, one_named};
use crate::value::Id;

/// What one faction thinks of another. From `Dislike` up, it attacks, the strongest feeling first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Relationship {
    /// On the same side.
    Ally,
    /// Not looked for.
    #[default]
    Neutral,
    /// Looked for, and fled from.
    Fear,
    /// Attacked.
    Dislike,
    /// Attacked before those that are disliked.
    Hate,
    /// Attacked before all others.
    Nemesis,
}

impl Relationship {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["ally", "neutral", "fear", "dislike", "hate", "nemesis"][self as usize]
    }
}

impl std::str::FromStr for Relationship {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        use Relationship::*;
        one_named("relationship", word, &[Ally, Neutral, Fear, Dislike, Hate, Nemesis], Self::name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FactionId(pub u16);

/// Whom one NPC has a feeling of its own about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Regard {
    Someone(Id),
    Faction(FactionId),
}

/// The table of relationships may have the square of this many bytes.
const MOST_FACTIONS: usize = 8192;

/// Each stock faction, with those that it hates, dislikes, fears and is allied to.
const STOCK: [(&str, [&[u8]; 4]); 14] = [
    ("none", [&[], &[], &[], &[]]),
    ("machine", [&[], &[2, 3, 5, 6, 7, 8, 9, 11, 12, 13], &[], &[]]),
    ("player", [&[], &[1, 4, 5, 6, 7, 8, 9, 12, 13], &[], &[]]),
    ("human_passive", [&[4, 7], &[8], &[5, 9], &[2, 3, 11]]),
    ("human_military", [&[2, 5, 11], &[3, 6, 7, 8, 9], &[], &[]]),
    ("alien_military", [&[2, 4], &[1, 3, 11], &[], &[]]),
    ("alien_passive", [&[], &[], &[], &[]]),
    ("alien_monster", [&[], &[1, 2, 3, 4, 11], &[], &[]]),
    ("alien_prey", [&[], &[2, 3, 4, 11], &[9], &[]]),
    ("alien_predator", [&[8], &[2, 3, 4, 9, 11], &[], &[]]),
    ("insect", [&[], &[], &[0, 1, 2, 3, 4, 6, 7, 8, 9, 11], &[]]),
    ("player_ally", [&[], &[1, 4, 5, 6, 7, 8, 9], &[], &[2, 3]]),
    ("player_bioweapon", [&[], &[2, 3, 4, 5, 6, 7, 8, 9, 11, 13], &[], &[]]),
    ("alien_bioweapon", [&[], &[2, 3, 4, 7, 8, 11, 12], &[], &[5]]),
];

/// The names of the stock factions.
pub fn stock_factions<'a>() -> impl Iterator<Item = &'a str> {
    STOCK.iter().map(|faction| faction.0)
}

/// The factions and their relationships. It starts with Half-Life's fourteen classes.
#[derive(Clone, Debug)]
pub(crate) struct Factions {
    names: Vec<String>,
    ids: BTreeMap<String, FactionId>,
    /// By observer, then by target. Past the end of a row, all are neutral.
    table: Vec<Vec<Relationship>>,
}

impl Default for Factions {
    fn default() -> Self {
        use Relationship::*;
        let row = |lists: [&[u8]; 4]| {
            let feeling = |target| {
                lists.iter().zip([Hate, Dislike, Fear, Ally]).find(|(list, _)| list.contains(&target))
            };
            (0..STOCK.len() as u8).map(|target| feeling(target).map_or(Neutral, |found| found.1)).collect()
        };
        Self {
            names: STOCK.map(|(name, _)| name.to_owned()).into(),
            ids: stock_factions().map(str::to_owned).zip((0..).map(FactionId)).collect(),
            table: STOCK.map(|(_, lists)| row(lists)).into(),
        }
    }
}

impl Factions {
    pub fn add(&mut self, name: &str) -> Result<()> {
        if self.ids.contains_key(name) {
            return Ok(());
        }
        if self.names.len() == MOST_FACTIONS {
            return Err(Error::new(ErrorKind::Limit, format!("more than {MOST_FACTIONS} factions")));
        }
        self.ids.insert(name.to_owned(), FactionId(self.names.len() as u16));
        self.names.push(name.to_owned());
        self.table.push(Vec::new());
        Ok(())
    }

    pub fn set(&mut self, observer: &str, target: &str, relationship: Relationship) -> Result<()> {
        let (observer, target) = (usize::from(self.id(observer)?.0), usize::from(self.id(target)?.0));
        let row = &mut self.table[observer];
        row.resize(row.len().max(target + 1), Relationship::Neutral);
        row[target] = relationship;
        Ok(())
    }

    pub fn id(&self, name: &str) -> Result<FactionId> {
        let found = self.ids.get(name).copied();
        found.ok_or_else(|| did_you_mean("faction", name, self.names.iter().map(String::as_str)))
    }

    pub fn name(&self, faction: FactionId) -> &str {
        &self.names[usize::from(faction.0)]
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub fn between(&self, observer: FactionId, target: FactionId) -> Relationship {
        self.table[usize::from(observer.0)].get(usize::from(target.0)).copied().unwrap_or_default()
    }
}
