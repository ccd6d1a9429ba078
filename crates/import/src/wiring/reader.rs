//! One entity of a finished level, with its keys read by the rules that it follows.

use denizen_core::internal::{Directory, EntityData, LevelData, Role};

use crate::Game;
use crate::engine::Dialect;
use crate::entity::keys;
use crate::report::Report;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub data: &'a EntityData,
    pub index: u32,
    /// The games share many classnames, and give their keys and flags different meanings.
    pub rules: Dialect,
    pub game: Game,
    pub level: &'a LevelData,
    directory: &'a Directory,
    report: &'a Report,
}

pub fn label(entity: &EntityData) -> String {
    crate::entity::label(&entity.class, &entity.name)
}

impl<'a> Reader<'a> {
    pub fn new(
        level: &'a LevelData,
        directory: &'a Directory,
        index: usize,
        game: Game,
        report: &'a Report,
    ) -> Self {
        let data = &level.entities[index];
        let is_sources = !data.connections.is_empty()
            || data.class.starts_with("npc_")
            || ["StartDisabled", "filtername"].iter().any(|key| data.key(key).is_some());
        let rules = match game {
            Game::Quake if !is_sources => Dialect::Quake,
            Game::GoldSrc if !is_sources => Dialect::GoldSrc,
            _ => Dialect::Source,
        };
        Self { data, index: index as u32, rules, game, level, directory, report }
    }

    pub fn other(&self, index: u32) -> Self {
        Self::new(self.level, self.directory, index as usize, self.game, self.report)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = Reader<'a>> + use<'a> {
        let me = *self;
        self.directory.named(name).map(move |index| me.other(index))
    }

    pub fn of_class(&self, class: &str) -> impl Iterator<Item = Reader<'a>> + use<'a> {
        let me = *self;
        self.directory.of_class(class).map(move |index| me.other(index))
    }

    /// The first entity that its `target` names.
    pub fn target(&self) -> Option<Self> {
        self.named(self.text("target")?).next()
    }

    pub fn class(&self) -> &'a str {
        &self.data.class
    }

    pub fn is_npc(&self) -> bool {
        matches!(self.data.role, Role::Npc(_))
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        let text = self.data.key(key).map(str::trim).filter(|text| !text.is_empty())?;
        self.report.note_key(self.class(), key);
        Some(text)
    }

    pub fn name_in(&self, key: &str) -> Option<String> {
        self.text(key).map(str::to_owned)
    }

    /// The values of `Stem01` to `Stem16`, each empty if it is unset.
    pub fn numbered(&self, stem: &str) -> impl Iterator<Item = String> {
        (1..=16).map(move |number| self.name_in(&format!("{stem}{number:02}")).unwrap_or_default())
    }

    pub fn names_in(&self, stem: &str) -> Vec<String> {
        self.numbered(stem).filter(|name| !name.is_empty()).collect()
    }

    /// A value that is no number is reported, and counts as unset.
    pub fn number(&self, key: &str) -> Option<f32> {
        let text = self.text(key)?;
        keys::number(text).or_else(|| {
            self.warn(&keys::ignored(key, text, "a number"));
            None
        })
    }

    /// For where the engines read zero as unset.
    pub fn positive(&self, key: &str) -> Option<f32> {
        self.number(key).filter(|&number| number > 0.0)
    }

    pub fn length(&self, key: &str) -> Option<f32> {
        self.positive(key).map(|length| self.metres(length))
    }

    pub fn metres(&self, length: f32) -> f32 {
        length * self.level.frame.metres_per_unit()
    }

    /// Hammer writes some of these as the label of the choice "no", so any other word is no.
    pub fn switch(&self, key: &str) -> bool {
        self.text(key).and_then(keys::switch).unwrap_or(false)
    }

    /// Whether any of these bits is among its `spawnflags`.
    pub fn flag(&self, bits: u32) -> bool {
        self.report.note_flags(self.class(), bits);
        self.text("spawnflags").and_then(keys::flags).unwrap_or(0) & bits != 0
    }

    /// A key without which it cannot work.
    pub fn required(&self, key: &str) -> Option<String> {
        self.name_in(key).or_else(|| {
            self.warn(&format!("does nothing: it needs `{key}`"));
            None
        })
    }

    pub fn note(&self, predicate: &str) {
        self.report.note(self.data.line, format!("{} {predicate}", label(self.data)));
    }

    pub fn warn(&self, predicate: &str) {
        self.report.warn(self.data.line, format!("{} {predicate}", label(self.data)));
    }
}
