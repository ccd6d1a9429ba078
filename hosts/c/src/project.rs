//! Loading and building projects.

use std::ffi::c_char;

use denizen::{Problem, Project, ProjectBuilder, Severity};

use crate::handle::{Exclusive, create, destroy, held};
use crate::level::DenizenLevel;
use crate::pointers::{items, optional_text, sized, text};
use crate::shelf::{Shelf, Shelves};
use crate::status::{DenizenStatus, Failure, Result, guard};
use crate::value::{DenizenName, Optional};

/// A level with its navmeshes, and the kinds that live on it. Any number of threads may make worlds of it at once.
pub struct DenizenProject {
    pub(crate) project: Project,
    shelves: Exclusive<Shelves>,
}

impl DenizenProject {
    fn new(project: Project) -> Self {
        Self { project, shelves: Exclusive::new(Shelves::default()) }
    }
}

/// Luau that returns kinds, spawns, pools or scenes. It never grows.
#[repr(C)]
pub struct DenizenScript {
    /// Messages name it, and the paths of models start from its folder.
    pub path: *const c_char,
    /// Null to read the file at `path`.
    pub text: *const c_char,
}

/// What a project is built from. It needs a path, a level or both.
#[repr(C)]
pub struct DenizenProjectDesc {
    pub size: usize,
    /// A project's folder, or a level file.
    pub path: *const c_char,
    /// The game's own geometry. With a `path` too, it stands in for that folder's level.
    pub level: *mut DenizenLevel,
    pub scripts: *const DenizenScript,
    pub script_count: usize,
    /// A folder to keep bakes in. By default none is kept.
    pub cache: *const c_char,
    /// The threads that bake it and that its worlds share. By default there is only the caller's.
    pub threads: u32,
    /// Ticks per second: the project's own, or 30, by default.
    pub tick_rate: u32,
}

/// How much a problem matters.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenSeverity {
    Note = 0,
    Warning = 1,
    Error = 2,
}

/// Something that was skipped, guessed or restarted.
#[repr(C)]
pub struct DenizenProblem {
    pub message: *const c_char,
    pub file: *const c_char,
    /// Counted from 1, or 0 with none.
    pub line: u32,
    pub severity: DenizenSeverity,
}

impl DenizenProblem {
    pub(crate) fn of(problem: &Problem, shelf: &Shelf) -> Self {
        Self {
            message: shelf.text(&*problem.message),
            file: shelf.text(problem.file.as_deref()),
            line: problem.line.unwrap_or(0),
            severity: match problem.severity {
                Severity::Note => DenizenSeverity::Note,
                Severity::Warning => DenizenSeverity::Warning,
                _ => DenizenSeverity::Error,
            },
        }
    }
}

/// The body of a read that lends from the shelf of this name.
unsafe fn lending(
    project: *mut DenizenProject,
    read: &'static str,
    body: impl FnOnce(&Project, &Shelf) -> Result<()>,
) -> DenizenStatus {
    guard(|| {
        let DenizenProject { project, shelves } = held(project, "project")?;
        body(project, shelves.enter("project")?.cleared(read))
    })
}

/// Loads and bakes a project's folder, or a level file on its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_project_load(
    path: *const c_char,
    project: *mut *mut DenizenProject,
) -> DenizenStatus {
    create(project, "project", || Ok(DenizenProject::new(Project::load(text(path, "path")?)?)))
}

/// Checks and compiles the kinds, and bakes a navmesh for each size of walker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_project_build(
    desc: *const DenizenProjectDesc,
    project: *mut *mut DenizenProject,
) -> DenizenStatus {
    create(project, "project", || {
        let desc = sized(desc, "desc")?;
        let level = (!desc.level.is_null()).then(|| held(desc.level, "level")?.build()).transpose()?;
        let mut builder = match (optional_text(desc.path, "path")?, level) {
            (Some(path), Some(level)) => Project::open_on(path, level)?,
            (Some(path), None) => Project::open(path)?,
            (None, Some(level)) => Project::builder(level),
            (None, None) => return Err(Failure::invalid("a project needs a path or a level")),
        };
        for script in items(desc.scripts, desc.script_count, "scripts")? {
            let path = text(script.path, "a script's path")?;
            builder = match optional_text(script.text, "a script's text")? {
                Some(text) => builder.script_text(path, text)?,
                None => builder.script(path)?,
            };
        }
        let builder = builder
            .given_text(optional_text(desc.cache, "cache")?, |builder, folder| builder.cache(folder))
            .given(desc.threads as usize, ProjectBuilder::threads)
            .given(desc.tick_rate, ProjectBuilder::tick_rate);
        Ok(DenizenProject::new(builder.build()?))
    })
}

/// Frees a project. Its worlds do not need it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_project_free(project: *mut DenizenProject) {
    destroy(project);
}

/// Lends what was skipped, guessed or stood in for while it was loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_project_problems(
    project: *mut DenizenProject,
    item_size: usize,
    problems: *mut *const DenizenProblem,
    count: *mut usize,
) -> DenizenStatus {
    lending(project, "problems", |project, shelf| {
        let all = project.problems().iter().map(|problem| DenizenProblem::of(problem, shelf));
        shelf.lend(all, item_size, problems, count)
    })
}

/// Lends the names of the kinds that can be spawned, stock ones included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_project_kinds(
    project: *mut DenizenProject,
    names: *mut *const DenizenName,
    count: *mut usize,
) -> DenizenStatus {
    lending(project, "kinds", |project, shelf| {
        shelf.lend_fixed(project.kinds().map(|name| DenizenName { text: shelf.text(name) }), names, count)
    })
}
