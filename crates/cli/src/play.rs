//! `denizen play`.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use clap::Args;
use denizen::{
    Console, Error, ErrorKind, Inspector, InspectorBuilder, Project, Recording, Result, Seed, Watcher, World,
};
use serde_json::json;

use crate::arguments::Source;
use crate::{Report, loading, terminal};

const FRAME: Duration = Duration::from_millis(8);
const WATCH_PERIOD: Duration = Duration::from_millis(200);
/// A world that cannot keep up runs slowly, and still answers the page this often.
const LONGEST_FRAME: f32 = 0.1;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Listen on this address and not on loopback. The page then needs a token, which DENIZEN_TOKEN can set
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<IpAddr>,
    /// A name by which browsers may reach it, besides numbers and localhost
    #[arg(long, value_name = "NAME")]
    host_name: Vec<String>,
    /// Where the random numbers start
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// When PATH is a recording, the project that made it, to look into its NPCs and play on
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
}

impl Arguments {
    fn builder(&self) -> InspectorBuilder {
        let mut builder = Inspector::builder().port(self.port);
        if let Some(address) = self.listen {
            builder = builder.listen_on(address);
        }
        for name in &self.host_name {
            builder = builder.host_name(name);
        }
        if let Ok(token) = std::env::var("DENIZEN_TOKEN")
            && !token.is_empty()
        {
            builder = builder.token(&token);
        }
        builder
    }

    fn announce(&self, url: &str, as_json: bool) {
        terminal::print(&if as_json {
            json!({ "url": url }).to_string()
        } else {
            format!("The inspector is at {url}")
        });
        if !self.no_open && open::that_detached(url).is_err() {
            terminal::show_error("warning", &Error::new(ErrorKind::Io, "no browser could be opened"));
        }
    }
}

/// It returns only with an error.
pub fn play(arguments: &Arguments, as_json: bool) -> Result<Report> {
    let path = &arguments.source.path;
    let recording = Recording::is_recording(path).then(|| Recording::open(path)).transpose()?;
    let (source, recording) = match (recording, &arguments.project) {
        (Some(recording), None) => {
            let screening = arguments.builder().show(recording)?;
            arguments.announce(screening.url(), as_json);
            loop {
                std::thread::park();
            }
        }
        (None, Some(_)) => {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "--project is for a recording, and this is none",
            )
            .in_file(path.display()));
        }
        (recording, project) => {
            (Source { path: project.as_ref().unwrap_or(path).clone(), ..arguments.source.clone() }, recording)
        }
    };
    // Before the load, so that a file saved during it is noticed.
    let watcher = Watcher::new(&source.path);
    // A recording's keyframes load only at the rate that they were made at.
    let tick_rate = recording.as_ref().map(Recording::tick_rate);
    let project = loading::load(&source, |builder| loading::overridden(builder, tick_rate, None))?;
    let builder = arguments.builder().playable();
    let mut inspector =
        if recording.is_some() { builder.history(f32::INFINITY) } else { builder }.attach(&project)?;
    let beside = path.parent().filter(|_| recording.is_some()).map(PathBuf::from);
    inspector.show_findings(beside.unwrap_or_else(|| crate::playtest::usual_folder(&source, &project)));
    let world = match recording {
        Some(recording) => inspector.replay(&recording, &project)?,
        None => {
            let mut world = project.world(Seed(arguments.seed))?;
            // A console stands the player on the floor under the level's start.
            Console::new(&project, &mut world)?;
            world
        }
    };
    arguments.announce(inspector.url(), as_json);
    run(world, inspector, &watch(watcher, source, tick_rate))
}

/// Builds on a thread of its own, so that the world runs on through a long bake.
fn watch(mut watcher: Watcher, source: Source, tick_rate: Option<u32>) -> Receiver<Result<Project>> {
    let (sender, builds) = channel();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(WATCH_PERIOD);
            let built = watcher.poll(|builder| {
                Ok(loading::overridden(loading::configure(&source, builder), tick_rate, None))
            });
            if built.is_some_and(|built| sender.send(built).is_err()) {
                return;
            }
        }
    });
    builds
}

fn run(mut world: World, mut inspector: Inspector, builds: &Receiver<Result<Project>>) -> Result<Report> {
    let mut last = Instant::now();
    loop {
        for built in builds.try_iter() {
            match built.and_then(|project| Ok((project.reload(&mut world)?, project))) {
                Ok((restarted, project)) => {
                    inspector.set_project(&project);
                    inspector.show_problems(&restarted);
                }
                Err(error) => {
                    terminal::show_error("error", &error);
                    inspector.show_error(&error);
                }
            }
        }
        let frame_time = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
        let (mut left, tick) =
            (inspector.pace(frame_time.min(LONGEST_FRAME)), 1.0 / world.tick_rate() as f32);
        // A tick at a time, so that the player moves in each.
        loop {
            world.advance(left.min(tick))?;
            inspector.follow(&mut world);
            left -= tick;
            if left <= 1e-6 || inspector.is_stopped() {
                break;
            }
        }
        std::thread::sleep(FRAME.saturating_sub(last.elapsed()));
    }
}
