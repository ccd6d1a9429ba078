//! A command as it is carried out: its arguments in the world's terms, and what it acts on.

use denizen_core::{Error, ErrorKind, Id, Result, Stimulus, World};

use super::usage::Arguments;
use super::{Console, names, player, words};

/// The arguments have been checked against their usage. One that was left out is empty, or zero.
pub struct Call<'a> {
    pub console: &'a mut Console,
    pub world: &'a mut World,
    pub arguments: &'a Arguments,
}

pub fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

impl<'a> Call<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.arguments.get(name).is_some()
    }

    pub fn text(&self, name: &str) -> &'a str {
        self.arguments.get(name).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> f32 {
        words::number(self.text(name)).unwrap_or_default() as f32
    }

    pub fn length(&self, name: &str) -> f32 {
        self.number(name) * self.world.level().frame().metres_per_unit()
    }

    pub fn vector(&self, name: &str) -> [f32; 3] {
        self.world.level().frame().to_world(words::point(self.text(name)).unwrap_or_default())
    }

    pub fn point(&self) -> [f32; 3] {
        self.vector("X,Y,Z")
    }

    pub fn stimulus(&self) -> Result<Stimulus> {
        Ok(Stimulus::new(self.text("SORT").parse()?, self.point(), self.length("RADIUS")))
    }

    pub fn player(&self) -> Result<Id> {
        player::find(self.world).ok_or_else(|| refusal("there is no player yet; use `player goto`"))
    }

    pub fn player_position(&self) -> Result<[f32; 3]> {
        Ok(self.world.someone(self.player()?)?.position())
    }

    /// All that `WHO` names, or without it the selected NPC. It is never empty.
    pub fn who(&self) -> Result<Vec<Id>> {
        let Some(who) = self.arguments.get("WHO") else {
            let selected = self.console.selected.filter(|&id| self.world.someone(id).is_ok());
            return selected
                .map(|id| vec![id])
                .ok_or_else(|| refusal("no NPC is selected; use `select WHO`"));
        };
        names::resolve(self.world, who)
    }

    /// The first that `WHOM` names.
    pub fn whom(&self) -> Result<Option<Id>> {
        self.arguments.get("WHOM").map(|whom| Ok(names::resolve(self.world, whom)?[0])).transpose()
    }

    pub fn whom_or_player(&self) -> Result<Id> {
        self.whom()?.map_or_else(|| self.player(), Ok)
    }

    pub fn each(&mut self, mut act: impl FnMut(&mut Self, Id) -> Result<()>) -> Result<()> {
        for id in self.who()? {
            act(self, id)?;
        }
        Ok(())
    }

    /// The name of one of an NPC's states, given in any case.
    pub fn state(&self, id: Id, word: &str) -> Result<String> {
        let states = self.console.kind_of(self.world.npc(id)?).unwrap_or_default().states;
        let alike = states.iter().find(|state| !states.contains(&word) && state.eq_ignore_ascii_case(word));
        Ok(alike.copied().unwrap_or(word).to_owned())
    }

    pub fn called(&self, id: Id) -> String {
        names::called(self.world, id)
    }

    pub fn say(&mut self, line: String) {
        self.console.replies.push(line);
    }
}
