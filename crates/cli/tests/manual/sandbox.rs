//! A temporary folder with a copy of the examples, in which to run the program.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::pages::{files_under, root};

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for file in files_under(&root().join("examples")) {
            sandbox.write(file.strip_prefix(root()).unwrap(), std::fs::read(&file).unwrap());
        }
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn command(&self, folder: &str, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual-cache");
        command.args(words).current_dir(self.path(folder)).env("DENIZEN_CACHE", cache);
        command
    }

    /// The program must succeed with no warning. Gives its standard output.
    pub fn run(&self, folder: &str, words: &[&str]) -> Result<String, String> {
        let done = self.command(folder, words).output().unwrap();
        let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let has_warned = output.lines().chain(errors.lines()).any(|line| line.starts_with("warning:"));
        if done.status.success() && !has_warned {
            Ok(output)
        } else {
            Err(format!("`denizen {}` said:\n{output}{errors}", words.join(" ")))
        }
    }
}
