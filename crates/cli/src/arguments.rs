//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// An NPC runtime for games.
///
/// Positions and lengths are in the level file's own units and axes. Times are in seconds.
#[derive(Parser)]
#[command(name = "denizen", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a project with a level, a creature and a test
    New(crate::new::Arguments),
    /// Simulate without a window, and tell what happened
    Run(Run),
    /// Give facts about a level, a model, a save or a recording
    Info(Info),
    /// Find one path
    Path(Path),
    /// Find mistakes in kinds and levels
    Check(Check),
    /// Run a recording's inputs again, and say whether they give the same run
    Replay(Replay),
    /// Write a baked level for shipping
    Bake(Bake),
    /// List the models, sounds, sprites and decals that a project's kinds need
    Assets(Source),
    /// Print a stock kind's brain, as the Luau that would build it
    Brain(crate::brain::Arguments),
    /// Type commands at a live world
    Console(crate::console::Arguments),
    /// Open the inspector: play against your NPCs, ask why, and rewind
    Play(crate::play::Arguments),
    /// Write entity definitions for Hammer, J.A.C.K. or TrenchBroom
    Fgd(crate::fgd::Arguments),
    /// Run a project's scenario tests
    Test(crate::test::Arguments),
    /// Have bots play the level, and report what looked stupid
    Playtest(crate::playtest::Arguments),
    /// Run a project's zones for a game server in any language
    Serve(crate::serve::Arguments),
}

#[derive(Args, Clone)]
pub struct Source {
    /// A project folder or a level file
    pub path: PathBuf,
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Neither read nor write cached bakes
    #[arg(long)]
    pub no_cache: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub source: Source,
    /// How long to simulate
    #[arg(long, value_name = "N", default_value = "30", value_parser = amount, allow_negative_numbers = true)]
    pub seconds: f64,
    /// Where the random numbers start
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Ticks per second [default: the project's, or 30]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub tick_rate: Option<u32>,
    /// Console commands to carry out
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write every event as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// easy, normal or hard [default: the project's, or normal]
    #[arg(long)]
    pub difficulty: Option<denizen::Difficulty>,
    /// Draw the level from above, with each NPC's trail
    #[arg(long, value_name = "FILE.png")]
    pub picture: Option<PathBuf>,
    /// Write a recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Save the world at the end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Start from a save. The seconds, and a script's times, count from there
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// How long the world was down since that save, so that respawns catch up
    #[arg(long, value_name = "SECONDS", requires = "load", value_parser = amount, allow_negative_numbers = true)]
    pub downtime: Option<f64>,
}

#[derive(Args)]
pub struct Info {
    /// A level, model, save or recording, or a project folder
    pub file: PathBuf,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Path {
    #[command(flatten)]
    pub source: Source,
    /// The start
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub from: [f32; 3],
    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub to: [f32; 3],
    /// Use this kind's body and path options [default: the level's usual body]
    #[arg(long)]
    pub kind: Option<String>,
    /// The highest ledge to climb
    #[arg(long, value_name = "LENGTH", value_parser = amount)]
    pub max_climb: Option<f64>,
    /// The highest ledge to drop from
    #[arg(long, value_name = "LENGTH", value_parser = amount)]
    pub max_drop: Option<f64>,
    /// The longest jump across a gap
    #[arg(long, value_name = "LENGTH", value_parser = amount)]
    pub max_jump: Option<f64>,
    /// The highest step to walk up or down
    #[arg(long, value_name = "LENGTH", value_parser = amount)]
    pub step_height: Option<f64>,
    /// The longest path
    #[arg(long, value_name = "LENGTH", value_parser = amount)]
    pub max_distance: Option<f64>,
    /// Go as near as possible to a goal that is out of reach
    #[arg(long)]
    pub partial: bool,
    /// Search longer for a shorter path
    #[arg(long)]
    pub shortest: bool,
    /// Keep out of an area
    #[arg(long, value_name = "AREA")]
    pub avoid: Vec<String>,
    /// Draw the level from above, with the path
    #[arg(long, value_name = "FILE.png")]
    pub picture: Option<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub source: Source,
    /// Also play every scene
    #[arg(long)]
    pub rehearse: bool,
    /// Also check that a world runs on alike from saves of it
    #[arg(long)]
    pub determinism: bool,
}

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    pub source: Source,
    /// A file that `run --record` or a host wrote
    pub recording: PathBuf,
}

#[derive(Args)]
pub struct Bake {
    #[command(flatten)]
    pub source: Source,
    /// Where to write it [default: beside the level, ending in .baked]
    #[arg(long, short, visible_alias = "out", value_name = "FILE.baked")]
    pub output: Option<PathBuf>,
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("it must be a number, and not negative")
}

fn point(text: &str) -> Result<[f32; 3], &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("it must be three numbers, as in 128,-64,0")
}
