//! The models that kinds name. They are loaded after the scripts have run, so no VM ever sees one.

use denizen_core::{Error, Kind, Model, Problem, Result};

/// A kind's `model`, as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSource {
    /// One file, or several glTF files that animate the same rig.
    pub paths: Vec<String>,
    /// The metres to one of the files' units, if the script says.
    pub metres_per_unit: Option<f32>,
}

/// A model that a kind asks for, and where.
#[derive(Clone)]
pub struct Wanted {
    pub source: ModelSource,
    pub file: String,
    pub line: u32,
}

/// A kind that is still without its model.
#[derive(Clone)]
pub struct Draft {
    pub kind: Kind,
    pub model: Option<Wanted>,
}

pub fn finish(
    drafts: Vec<Draft>,
    mut load: impl FnMut(&ModelSource) -> Result<(Model, Vec<Problem>)>,
) -> Result<(Vec<Kind>, Vec<Problem>)> {
    let (mut loaded, mut problems) = (Vec::<(ModelSource, Model)>::new(), Vec::new());
    let with_model = |Draft { kind, model }| {
        let Some(Wanted { source, file, line }) = model else { return Ok(kind) };
        if let Some((_, model)) = loaded.iter().find(|(known, _)| *known == source) {
            return Ok(kind.model(model.clone()));
        }
        let (model, found) = load(&source).map_err(|error| {
            Error::new(error.kind(), format!("cannot load the model: {error}")).in_file(file).at_line(line)
        })?;
        problems.extend(found);
        loaded.push((source, model.clone()));
        Ok(kind.model(model))
    };
    let kinds = drafts.into_iter().map(with_model).collect::<Result<_>>()?;
    Ok((kinds, problems))
}
