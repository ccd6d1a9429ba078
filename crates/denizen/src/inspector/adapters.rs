//! The console and recordings, as the inspector's crate takes them.

use std::ops::Range;

use denizen_core::internal::PlayerBody;
use denizen_core::{Event, Frame, Id, Mirror, Result, World};
use denizen_inspector::{RecordingSource, Terminal};

use crate::{Console, Recording};

pub struct ConsoleAdapter(pub Console);

impl Terminal for ConsoleAdapter {
    fn command(&mut self, world: &mut World, line: &str) -> Result<u64> {
        self.0.command(world, line).map(|()| self.0.take_ticks())
    }

    fn complete(&self, world: &World, line: &str) -> (usize, Vec<String>) {
        self.0.complete(world, line)
    }

    fn update(&mut self, world: &mut World) -> Result<()> {
        self.0.update(world)
    }

    fn replies(&mut self) -> Vec<String> {
        self.0.take_replies()
    }

    fn copy(&self) -> Box<dyn Terminal> {
        Box::new(Self(self.0.clone()))
    }

    fn selected(&mut self) -> &mut Option<Id> {
        &mut self.0.selected
    }

    fn rewind(&mut self, world: &World) {
        self.0.rewind(world);
    }

    fn restart(&mut self, world: &mut World) -> Result<()> {
        let Some(project) = self.0.project.clone() else { return Ok(()) };
        let mut fresh = project.world(world.seed())?;
        let console = Console::new(&project, &mut fresh)?;
        world.restore(&fresh.snapshot()).map(|()| self.0 = console)
    }

    fn body(&mut self, player: Id) -> &mut PlayerBody {
        self.0.players.body(player)
    }
}

pub struct RecordingAdapter(pub Recording);

impl RecordingSource for RecordingAdapter {
    fn title(&self) -> &str {
        self.0.level()
    }

    fn frame(&self) -> Frame {
        self.0.frame()
    }

    fn triangles(&self) -> Vec<[[f32; 3]; 3]> {
        self.0.triangles().collect()
    }

    fn tick_rate(&self) -> u32 {
        self.0.tick_rate()
    }

    fn ticks(&self) -> [u64; 2] {
        self.0.ticks()
    }

    fn events(&self, ticks: Range<u64>) -> Result<Vec<Event>> {
        self.0.events(ticks)
    }

    fn show(&self, tick: u64) -> Result<Mirror> {
        self.0.show(tick)
    }
}
