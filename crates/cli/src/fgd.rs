//! `denizen fgd`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use denizen::{Editor, Fgd, Result};
use serde_json::json;

use crate::arguments::Source;
use crate::terminal::{self, cannot_write};
use crate::{Report, loading};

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
        files.extend(write(&fgd, &if arguments.editor.is_some() { out.clone() } else { out.join(folder) })?);
        let fresh: Vec<_> = fgd.problems.into_iter().filter(|problem| !problems.contains(problem)).collect();
        problems.extend(fresh);
    }
    terminal::show_problems(&problems);
    Ok(Report {
        lines: files.iter().map(|file| format!("wrote {file}")).collect(),
        json: json!({ "files": files }),
    })
}

fn write(fgd: &Fgd, folder: &Path) -> Result<Vec<String>> {
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    let config = fgd.game_config.as_ref().map(|text| ("GameConfig.cfg", text));
    let write = |(name, text): (&str, &String)| {
        let file = folder.join(name);
        std::fs::write(&file, text).map_err(|error| cannot_write(&file, error))?;
        Ok(file.display().to_string())
    };
    [("denizen.fgd", &fgd.text)].into_iter().chain(config).map(write).collect()
}
