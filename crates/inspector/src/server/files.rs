//! The project's models and their textures, which are the only files that are served.

use std::fs::File;
use std::path::{Component, Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const SORTS: [(&str, &str); 7] = [
    ("glb", "model/gltf-binary"),
    ("gltf", "model/gltf+json"),
    ("bin", "application/octet-stream"),
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
];

/// The project's folder, with its links followed.
#[derive(Clone, Default)]
pub struct Files(Option<PathBuf>);

impl Files {
    pub fn within(folder: Option<PathBuf>) -> Self {
        Self(folder.and_then(|folder| Path::new(".").join(folder).canonicalize().ok()))
    }

    /// A file's sort and its real place, if it may be served. A link that leads out of the folder may not.
    fn vet(&self, path: &Path) -> Option<(&'static str, PathBuf)> {
        let (folder, real) = (self.0.as_ref()?, path.canonicalize().ok()?);
        let (_, sort) = SORTS
            .iter()
            .find(|(ending, _)| real.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))?;
        (real.starts_with(folder) && real.is_file()).then_some((sort, real))
    }

    /// Where the page can fetch a file.
    pub fn address_of(&self, path: &Path) -> Option<String> {
        let (_, real) = self.vet(path)?;
        let parts = real.strip_prefix(self.0.as_ref()?).ok()?.iter();
        let parts = parts.map(|part| Some(utf8_percent_encode(part.to_str()?, NON_ALPHANUMERIC).to_string()));
        Some(format!("files/{}", parts.collect::<Option<Vec<_>>>()?.join("/")))
    }

    pub fn open(&self, address: &str) -> Option<(&'static str, File)> {
        let name = PathBuf::from(&*percent_decode_str(address).decode_utf8().ok()?);
        if !name.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let (sort, real) = self.vet(&self.0.as_ref()?.join(name))?;
        Some((sort, File::open(real).ok()?))
    }
}
