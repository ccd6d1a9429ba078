//! Carries out what a page asks of a live world.

use std::sync::Arc;

use denizen_core::internal::peek::Peek;
use denizen_core::{Error, ErrorKind, Result, World};
use serde_json::json;

use super::{Session, Terminal};
use crate::player::Act;
use crate::protocol::Request;
use crate::show;

impl<T: Terminal> Session<T> {
    fn shown<'a>(&'a self, world: &'a World) -> &'a World {
        self.past.as_ref().map_or(world, |past| &past.world)
    }

    pub(super) fn obey(&mut self, world: &mut World, viewer: usize, request: Request) -> Result<()> {
        match request {
            Request::Pause { paused } => self.hub.set_paused(paused),
            Request::Step { ticks } => {
                let waiting = self.hub.transport.steps;
                self.hub.set_paused(true);
                match u64::try_from(ticks) {
                    Ok(ticks) => self.hub.transport.steps = waiting.saturating_add(ticks),
                    Err(_) => self.seek(world, self.shown(world).tick().saturating_add_signed(ticks.into())),
                }
            }
            Request::Seek { tick } => {
                self.hub.stops.clear();
                self.seek(world, tick);
            }
            Request::Resume | Request::Restart | Request::Finding { .. } | Request::Player { .. }
                if self.is_read_only =>
            {
                return Err(read_only());
            }
            Request::Resume => self.resume(world)?,
            Request::Restart => self.restart(world)?,
            Request::Finding { index } => self.wanted_finding = Some((viewer, index)),
            Request::Breakpoints { list } => {
                self.hub.set_breakpoints(viewer, list, |_, breakpoint| breakpoint.check(world))
            }
            Request::Command { line } => self.command(world, viewer, &line)?,
            Request::Complete { line } => {
                let (start, words) = self.terminal.complete(self.shown(world), &line);
                let kept = line.get(..start).unwrap_or_default();
                self.hub.viewers[viewer]
                    .send(&json!({ "type": "completion", "line": line, "kept": kept, "words": words }));
            }
            Request::Path { from, to } => {
                let path =
                    show::overlays::trial(self.shown(world), self.hub.viewers[viewer].selected, from, to)?;
                self.hub.viewers[viewer].send(&path);
            }
            Request::Player { act } => self.act(world, act)?,
            _ => {}
        }
        Ok(())
    }

    fn resume(&mut self, world: &mut World) -> Result<()> {
        let Some(past) = &self.past else { return Ok(()) };
        if Arc::ptr_eq(Peek(world).blueprint(), Peek(&past.world).blueprint()) {
            world.restore(&past.world.snapshot())?;
        } else {
            // The files have been edited since, and it is the new ones that are to be tried.
            let problems = world.load(&past.world.save())?;
            self.show_problems(&problems);
        }
        if let Some(recording) = &mut self.recording {
            (recording.ends, recording.is_resumed) = (recording.ends.min(world.tick()), true);
        }
        self.terminal.rewind(world);
        self.begin_from(world);
        self.hub.set_paused(false);
        Ok(())
    }

    fn restart(&mut self, world: &mut World) -> Result<()> {
        if self.player.is_none() {
            return Err(Error::new(ErrorKind::InvalidValue, "only the game can start its level afresh"));
        }
        self.terminal.restart(world)?;
        self.history.clear();
        self.hub.faults.clear();
        self.recording = None;
        self.begin_from(world);
        self.hub.set_paused(false);
        Ok(())
    }

    /// The world has just been put back to another moment, and what came after that is forgotten.
    fn begin_from(&mut self, world: &mut World) {
        (self.past, self.tick) = (None, Some(world.tick()));
        self.history.follow(world);
        self.hub.journal.forget_from(world.tick());
        for viewer in &mut self.hub.viewers {
            viewer.sent.recollections = Default::default();
        }
        if let Some(player) = &mut self.player {
            player.halt();
        }
        self.hub.refresh();
    }

    fn command(&mut self, world: &mut World, viewer: usize, line: &str) -> Result<()> {
        let selected = self.hub.viewers[viewer].selected;
        *self.terminal.selected() = selected;
        let (ticks, mut replies, chosen) = match &self.past {
            None if !self.is_read_only => {
                (self.terminal.command(world, line)?, self.terminal.replies(), *self.terminal.selected())
            }
            Some(past)
                if self
                    .recording
                    .as_ref()
                    .is_some_and(|recording| recording.departs_by(past.world.tick())) =>
            {
                let message = "the project no longer gives this moment, so it cannot answer for it";
                return Err(Error::new(ErrorKind::InvalidValue, message));
            }
            _ => {
                let (mut copy, mut terminal) = (self.shown(world).clone(), self.terminal.copy());
                let ticks = terminal.command(&mut copy, line)?;
                if copy.state_hash() != self.shown(world).state_hash() || is_delayed(line) {
                    return Err(if self.is_read_only { read_only() } else { unchangeable() });
                }
                (ticks, terminal.replies(), *terminal.selected())
            }
        };
        if ticks > 0 {
            self.hub.set_paused(true);
            self.hub.transport.steps = ticks;
            replies.push(format!("running to tick {}", self.shown(world).tick().saturating_add(ticks)));
        }
        if let Some(id) = chosen.filter(|_| chosen != selected) {
            self.hub.viewers[viewer].make_select(chosen, false);
            replies.push(format!("selected {}", show::called(self.shown(world), id)));
        }
        if replies.is_empty() && !line.trim().is_empty() {
            replies.push(if is_delayed(line) { "queued" } else { "done" }.to_owned());
        }
        self.hub.viewers[viewer].say(&replies, false);
        Ok(())
    }

    fn act(&mut self, world: &mut World, act: Act) -> Result<()> {
        let Some(player) = &mut self.player else {
            return Err(Error::new(ErrorKind::InvalidValue, "the game moves its own players"));
        };
        if self.past.is_some() && !matches!(act, Act::Steer { .. } | Act::Unseen { .. }) {
            return Err(unchangeable());
        }
        let shot = player.act(world, &mut self.terminal, act)?;
        if self.past.is_none() {
            player.show_or_hide(world)?;
        }
        if matches!(act, Act::Unseen { .. } | Act::Place { .. }) {
            self.hub.refresh();
        }
        if let Some([from, to]) = shot {
            let shot =
                json!({ "id": crate::player::find(world), "kind": { "Shot": { "from": from, "to": to } } });
            for viewer in &mut self.hub.viewers {
                viewer.add_effect(|| shot.clone());
            }
        }
        Ok(())
    }
}

fn is_delayed(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case("at"))
}

fn unchangeable() -> Error {
    Error::new(ErrorKind::InvalidValue, "the past cannot be changed; resume from it first")
}

fn read_only() -> Error {
    Error::new(ErrorKind::InvalidValue, "this world can only be watched from here")
}
