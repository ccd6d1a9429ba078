//! A world that takes lines, and tells what comes of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use denizen::{Console, Error, Project, Result, Seed, World};
use serde_json::json;

use crate::story::Story;
use crate::{Report, json, terminal, words};

pub struct Session {
    pub world: World,
    pub console: Console,
    /// Setting it cuts a run short.
    pub interruption: Arc<AtomicBool>,
    /// For JSON, what would have been printed.
    kept: Option<Vec<String>>,
    errors: Vec<Error>,
}

impl Session {
    pub fn new(project: &Project, seed: Seed, keeps_lines: bool) -> Result<Self> {
        let mut world = project.world(seed)?;
        let console = Console::new(project, &mut world)?;
        Ok(Self {
            world,
            console,
            interruption: Arc::default(),
            kept: keeps_lines.then(Vec::new),
            errors: Vec::new(),
        })
    }

    pub fn enter(&mut self, line: &str, number: Option<u32>) {
        let outcome = self.console.command(&mut self.world, line);
        let replies = self.console.take_replies();
        self.say(replies);
        if let Err(error) = outcome {
            self.complain(match number {
                Some(number) => error.at_line(number),
                None => error,
            });
        }
        match self.console.take_ticks() {
            0 => {}
            ticks => self.pass(ticks),
        }
    }

    fn pass(&mut self, ticks: u64) {
        let mut story = Story::default();
        self.interruption.store(false, Ordering::Relaxed);
        for _ in 0..ticks {
            self.catch_up(&mut story);
            if let Err(error) = self.console.update(&mut self.world) {
                self.complain(error);
            }
            self.world.step();
            story.follow(&self.world);
            if self.interruption.load(Ordering::Relaxed) {
                break;
            }
        }
        self.catch_up(&mut story);
        let now = words::timed(self.world.time(), &format!("(tick {})", self.world.tick()));
        self.say(story.into_lines().into_iter().chain([now]));
    }

    /// A delayed command that fails stops neither the others nor the run.
    fn catch_up(&mut self, story: &mut Story) {
        while let Err(error) = self.console.catch_up(&mut self.world) {
            self.complain(error);
        }
        for reply in self.console.take_replies() {
            story.reply(&self.world, reply);
        }
    }

    fn say(&mut self, lines: impl IntoIterator<Item = String>) {
        match &mut self.kept {
            Some(kept) => kept.extend(lines),
            None => {
                for line in lines {
                    terminal::print(&terminal::plain(&line));
                }
            }
        }
    }

    fn complain(&mut self, error: Error) {
        terminal::show_error("error", &error);
        self.errors.push(error);
    }

    pub fn report(mut self) -> Report {
        // As at the end of `denizen run`, what the last commands did is settled with no tick.
        if let Err(error) = self.console.update(&mut self.world).and_then(|()| self.world.advance(0.0)) {
            self.complain(error);
        }
        let (world, hash) = (&self.world, words::hash(self.world.state_hash()));
        let npcs: Vec<_> = world.npcs().map(|npc| json::npc(world.level().frame(), npc)).collect();
        let errors: Vec<_> = self.errors.iter().map(json::error).collect();
        Report {
            lines: vec![format!("State hash: {hash}")],
            json: json!({ "ticks": world.tick(), "state_hash": hash, "npcs": npcs, "lines": self.kept, "errors": errors }),
        }
    }
}
