//! `denizen fgd`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use denizen::internal::{cannot_write, write_file};
use denizen::{Editor, Error, ErrorKind, Fgd, Project, Result};
use serde_json::json;

use crate::arguments::Source;
use crate::{Report, loading, terminal};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Whose dialect to write [default: hammer, or with --out a folder for each]
    #[arg(long, ignore_case = true)]
    editor: Option<Choice>,
    /// Write files here, in place of standard output
    #[arg(long, visible_alias = "output", value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    Hammer,
    Jack,
    Trenchbroom,
}

impl Choice {
    fn editor_and_folder(self) -> (Editor, &'static str) {
        match self {
            Self::Hammer => (Editor::Hammer, "hammer"),
            Self::Jack => (Editor::Jack, "jack"),
            Self::Trenchbroom => (Editor::TrenchBroom, "trenchbroom"),
        }
    }
}

pub fn fgd(arguments: &Arguments) -> Result<Report> {
    let project = loading::load(&arguments.source, |builder| builder)?;
    let Some(out) = &arguments.out else {
        let fgd = project.fgd(arguments.editor.unwrap_or(Choice::Hammer).editor_and_folder().0);
        terminal::show_problems(&fgd.problems);
        return Ok(Report {
            lines: fgd.text.lines().map(str::to_owned).collect(),
            json: json!({ "fgd": fgd.text, "game_config": fgd.game_config }),
        });
    };
    let (mut files, mut problems) = (Vec::new(), Vec::new());
    for choice in arguments.editor.as_ref().map_or(Choice::value_variants(), std::slice::from_ref) {
        let (editor, folder) = choice.editor_and_folder();
        let fgd = project.fgd(editor);
        let folder = if arguments.editor.is_some() { out.clone() } else { out.join(folder) };
        files.extend(write(&project, &fgd, &folder)?);
        let fresh: Vec<_> = fgd.problems.into_iter().filter(|problem| !problems.contains(problem)).collect();
        problems.extend(fresh);
    }
    terminal::show_problems(&problems);
    Ok(Report {
        lines: files.iter().map(|file| format!("wrote {file}")).collect(),
        json: json!({ "files": files }),
    })
}

fn write(project: &Project, fgd: &Fgd, folder: &Path) -> Result<Vec<String>> {
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    let mut files = vec![(folder.join("denizen.fgd"), &fgd.text)];
    if let Some(config) = &fgd.game_config {
        let file = folder.join("GameConfig.cfg");
        if file.symlink_metadata().is_err() || std::fs::read(&file).is_ok_and(|old| old == config.as_bytes())
        {
            files.push((file, config));
        } else {
            let message =
                "this file is not Denizen's, so it was kept; list `denizen.fgd` among its definitions";
            terminal::show_error("warning", &Error::new(ErrorKind::Io, message).in_file(file.display()));
        }
    }
    let mut written = Vec::new();
    for (file, text) in files {
        project.check_output(&file)?;
        write_file(&file, text.as_bytes())?;
        written.push(file.display().to_string());
    }
    Ok(written)
}
