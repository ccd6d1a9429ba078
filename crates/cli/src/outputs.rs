//! Refuses, before anything is written, an output that would destroy an input or another output.

use std::path::{Path, PathBuf};

use denizen::internal::is_device;
use denizen::{Error, ErrorKind, Project, Result};
use same_file::Handle;

/// A flag, and the file that it names if it was given.
pub type Named<'a> = (&'static str, &'a Option<PathBuf>);

pub fn check(project: &Project, inputs: &[Named<'_>], outputs: &[Named<'_>]) -> Result<()> {
    for (index, &(flag, output)) in outputs.iter().enumerate() {
        let Some(output) = output else { continue };
        let spoils_the_report = flag != "--events" && output == Path::new("/dev/stdout");
        // A device such as `/dev/null` or `NUL` holds nothing to destroy, and may be shared.
        if is_device(output) && !spoils_the_report {
            continue;
        }
        project.check_output(output)?;
        if spoils_the_report || is_written_to_already(output) {
            let message = format!("the program's own words go to the file of {flag}, so nothing was written");
            return Err(Error::new(ErrorKind::InvalidValue, message).in_file(output.display()));
        }
        for &(other_flag, other) in inputs.iter().chain(&outputs[..index]) {
            // A save that goes on from itself is replaced whole, and only at the end.
            let is_update = (other_flag, flag) == ("--load", "--save");
            if !is_update && other.as_ref().is_some_and(|other| are_one_file(other, output)) {
                let message = format!("{other_flag} and {flag} name the same file, so nothing was written");
                return Err(Error::new(ErrorKind::InvalidValue, message).in_file(output.display()));
            }
        }
    }
    Ok(())
}

/// Whether it is the file that standard output or standard error has been sent to.
fn is_written_to_already(path: &Path) -> bool {
    let streams = [Handle::stdout(), Handle::stderr()];
    path.is_file()
        && Handle::from_path(path)
            .is_ok_and(|file| streams.into_iter().flatten().any(|stream| stream == file))
}

fn are_one_file(first: &Path, second: &Path) -> bool {
    if first.exists() || second.exists() {
        return first.is_file()
            && second.is_file()
            && same_file::is_same_file(first, second).unwrap_or(false);
    }
    let place = |path: &Path| {
        let name = path.file_name()?;
        // Their usual file systems ignore case.
        let name = if cfg!(any(windows, target_os = "macos")) {
            name.to_string_lossy().to_lowercase().into()
        } else {
            name.to_owned()
        };
        Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(name))
    };
    place(first).is_some_and(|first| Some(first) == place(second))
}
