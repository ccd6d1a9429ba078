//! Opens a project as the command line asks.

use std::path::PathBuf;

use denizen::internal::InstanceSource;
use denizen::{Difficulty, Project, ProjectBuilder, Result};

use crate::arguments::Source;
use crate::terminal;

pub fn load(source: &Source, adjust: impl FnOnce(ProjectBuilder) -> ProjectBuilder) -> Result<Project> {
    load_quietly(source, adjust).inspect(|project| terminal::show_problems(project.problems()))
}

/// For a command that shows the project's problems itself.
pub fn load_quietly(
    source: &Source,
    adjust: impl FnOnce(ProjectBuilder) -> ProjectBuilder,
) -> Result<Project> {
    adjust(configure(source, Project::open(&source.path)?)).build()
}

/// One of the projects under the `[instances]` of `source`. It shows no problems.
pub fn load_instance(source: &Source, instance: &InstanceSource) -> Result<Project> {
    let source = Source { path: instance.path.clone(), ..source.clone() };
    load_quietly(&source, |builder| builder).map_err(|error| instance.blame(error))
}

pub fn configure(source: &Source, builder: ProjectBuilder) -> ProjectBuilder {
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(256));
    let mut builder = builder.threads(source.threads.map_or_else(cores, usize::from));
    if !source.no_cache
        && let Some(folder) = cache_folder(source)
    {
        builder = builder.cache(folder);
    }
    builder.on_progress(terminal::bake_progress())
}

/// Replaces those of the project's settings that were given.
pub fn overridden(
    mut builder: ProjectBuilder,
    tick_rate: Option<u32>,
    difficulty: Option<Difficulty>,
) -> ProjectBuilder {
    if let Some(tick_rate) = tick_rate {
        builder = builder.tick_rate(tick_rate);
    }
    if let Some(difficulty) = difficulty {
        builder = builder.difficulty(difficulty);
    }
    builder
}

/// An environment variable, unless it is empty.
pub fn path_from_env(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// A level on its own may lie among other people's files, so its bakes go to the user's cache.
pub fn cache_folder(source: &Source) -> Option<PathBuf> {
    let users = || {
        path_from_env("XDG_CACHE_HOME")
            .or_else(|| path_from_env("LOCALAPPDATA"))
            .or_else(|| Some(path_from_env("HOME")?.join(".cache")))
    };
    path_from_env("DENIZEN_CACHE")
        .or_else(|| source.path.is_dir().then(|| source.path.join(".denizen")))
        .or_else(|| Some(users()?.join("denizen")))
}

/// The name of the level's file, without its folder.
pub fn title(project: &Project) -> String {
    let file = project.level().file().map(std::path::Path::new);
    file.and_then(|file| file.file_name()).unwrap_or_default().to_string_lossy().into_owned()
}
