//! Makes the page, or takes the one that a package carries. With neither, the crate builds without one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const FILES: [&str; 3] = ["index.html", "app.js", "app.css"];
const RECIPE: [&str; 3] = ["package.json", "package-lock.json", "build.mjs"];

fn main() -> io::Result<()> {
    let (page, out) = (Path::new("page"), PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()));
    let made = if page.join("src").is_dir() { bundle(page, &out) } else { Ok(page.join("dist")) };
    let copied = made.and_then(|made| {
        let copy = |file: &&str| fs::copy(made.join(file), out.join(file)).map(drop);
        FILES.iter().try_for_each(copy).map_err(|error| format!("its package lacks the page ({error})"))
    });
    if let Err(lack) = &copied {
        FILES.iter().try_for_each(|file| fs::write(out.join(file), ""))?;
        println!("cargo::warning=the inspector will not open, since {lack}");
        // A file that is missing has this run again in every build, so that installing Node.js is enough.
        println!("cargo::rerun-if-changed={}", out.join("never made").display());
    }
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(out.join("lack.txt"), copied.err().unwrap_or_default())
}

/// It works in a copy, since a build must not write among its sources.
fn bundle(page: &Path, out: &Path) -> Result<PathBuf, String> {
    let work = out.join("page");
    for name in RECIPE.into_iter().chain(["src"]) {
        println!("cargo::rerun-if-changed=page/{name}");
    }
    let locked = |folder: &Path| fs::read(folder.join("package-lock.json")).ok();
    let is_installed = work.join("installed").exists() && locked(&work) == locked(page);
    let cannot_copy = |error: io::Error| format!("its sources could not be copied ({error})");
    _ = fs::remove_dir_all(work.join("src"));
    copy_folder(&page.join("src"), &work.join("src")).map_err(cannot_copy)?;
    RECIPE
        .iter()
        .try_for_each(|name| fs::copy(page.join(name), work.join(name)).map(drop))
        .map_err(cannot_copy)?;
    if !is_installed {
        _ = fs::remove_file(work.join("installed"));
        npm(&work, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        fs::write(work.join("installed"), "").map_err(cannot_copy)?;
    }
    npm(&work, &["run", "--silent", "package"]).map(|()| work.join("dist"))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop) }
    })
}

fn npm(folder: &Path, words: &[&str]) -> Result<(), String> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(program).args(words).current_dir(folder).output();
    let output =
        output.map_err(|_| "its page is made with Node.js and npm, which were not found".to_owned())?;
    if output.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
    Err(format!("`npm {}` failed while its page was made: {cause}", words.join(" ")))
}
