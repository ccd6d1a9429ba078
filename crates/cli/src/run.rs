//! `denizen run`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use denizen::internal::{cannot_write, create_file};
use denizen::{Console, ConsoleScript, Recorder, Result, SaveFile, Seed, World};
use serde_json::json;

use crate::story::Story;
use crate::trails::Trails;
use crate::{Report, arguments, json, loading, outputs, terminal, words};

pub fn run(arguments: &arguments::Run) -> Result<Report> {
    let script = arguments.script.as_ref().map(ConsoleScript::read).transpose()?.unwrap_or_default();
    if let Some(save) = &arguments.load {
        // A bad save is refused before a bake that may be long.
        SaveFile::info(save)?;
    }
    let project = loading::load(&arguments.source, |builder| {
        loading::overridden(builder, arguments.tick_rate, arguments.difficulty)
    })?;
    terminal::show_problems(script.problems());
    let arguments::Run { script: commands, load, events, record, save, picture, .. } = arguments;
    outputs::check(
        &project,
        &[("--script", commands), ("--load", load)],
        &[("--events", events), ("--record", record), ("--save", save), ("--picture", picture)],
    )?;
    let mut log = arguments.events.as_deref().map(EventLog::create).transpose()?;
    let mut world = project.world(Seed(arguments.seed))?;
    let mut console = Console::new(&project, &mut world)?;
    let mut losses = Vec::new();
    if let Some(save) = &arguments.load {
        losses = SaveFile::load(save, &mut world)?;
        terminal::show_problems(&losses);
        world.skip_downtime(arguments.downtime.unwrap_or(0.0))?;
    }
    let mut recorder =
        arguments.record.as_ref().map(|path| Recorder::create(path, &mut world)).transpose()?;
    console.queue(&world, script);
    let (mut story, mut trails) = (Story::default(), arguments.picture.as_ref().map(|_| Trails::default()));
    let ticks =
        world.tick().saturating_add((arguments.seconds * f64::from(world.tick_rate())).round() as u64);
    loop {
        console.update(&mut world)?;
        for reply in console.take_replies() {
            story.reply(&world, reply);
        }
        if let Some(trails) = &mut trails {
            trails.follow(&world);
        }
        // The last pass runs no tick. It reports what the last commands did.
        let is_over = world.tick() >= ticks;
        if is_over {
            world.advance(0.0)?;
        } else {
            world.step();
        }
        story.follow(&world);
        if let Some(log) = &mut log {
            log.follow(&world)?;
        }
        if let Some(recorder) = &mut recorder {
            recorder.follow(&mut world)?;
        }
        if is_over {
            break;
        }
    }
    if let Some(log) = log {
        log.finish()?;
    }
    if let Some(recorder) = recorder {
        recorder.finish(&mut world)?;
    }
    if let Some(file) = save {
        SaveFile::write(file, &world)?;
    }
    if let (Some(trails), Some(file)) = (trails, picture) {
        trails.draw(&world).save(file)?;
    }
    Ok(Report {
        json: summary(&world, &story, &losses),
        lines: story.tell(&world, &loading::title(&project)),
    })
}

fn summary(world: &World, story: &Story, losses: &[denizen::Problem]) -> serde_json::Value {
    let (frame, queue) = (world.level().frame(), world.path_queue());
    let actors = world.everyone().filter(|someone| someone.kind().is_none()).map(|actor| {
        let (id, position) = (actor.id().to_number(), json::point(frame, actor.position()));
        json!({ "id": id, "name": actor.name().unwrap_or_default(), "alive": actor.is_alive(), "health": json::number(actor.health()), "position": position })
    });
    json!({
        "ticks": world.tick(),
        "state_hash": words::hash(world.state_hash()),
        "npcs": world.npcs().map(|npc| json::npc(frame, npc)).collect::<Vec<_>>(),
        "actors": actors.collect::<Vec<_>>(),
        "paths": { "served": queue.served, "waiting": queue.waiting, "mean_wait": queue.mean_wait, "longest_wait": queue.longest_wait },
        "faults": story.faults().iter().map(json::error).collect::<Vec<_>>(),
        "load_problems": losses.iter().map(crate::check::problem_json).collect::<Vec<_>>(),
        "replies": story.replies(),
    })
}

struct EventLog<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl<'a> EventLog<'a> {
    fn create(path: &'a Path) -> Result<Self> {
        Ok(Self { path, file: BufWriter::new(create_file(path).map_err(|error| cannot_write(path, error))?) })
    }

    fn follow(&mut self, world: &World) -> Result<()> {
        for event in world.events() {
            writeln!(self.file, "{}", json::event(world, event))
                .map_err(|error| cannot_write(self.path, error))?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.file.flush().map_err(|error| cannot_write(self.path, error))
    }
}
