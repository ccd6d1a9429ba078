//! Every kind that a project can spawn, by name and by classname.

use std::collections::BTreeMap;

use super::Kind;
use crate::error::{Error, ErrorKind, Problem, Result, Severity};
use crate::level::Level;
use crate::level::data::EntityData;
use crate::stock::kinds::{base_of, stand_in, stock_kinds};
use crate::value::invalid;

/// The stock kinds, then the project's, then a stand-in for each of the level's classes that has none.
pub(crate) fn register(
    own: Vec<Kind>,
    level: &Level,
    problems: &mut Vec<Problem>,
) -> Result<(Vec<Kind>, BTreeMap<String, u16>)> {
    let mut kinds = stock_kinds();
    let first_own = kinds.len();
    kinds.extend(own);
    let mut classes = BTreeMap::new();
    for (index, kind) in kinds.iter().enumerate() {
        for class in kind.classnames.iter().cloned().chain([kind.name.to_lowercase()]) {
            let rival = classes
                .insert(class.clone(), index as u16)
                .map(usize::from)
                .filter(|&rival| rival >= first_own && rival != index);
            if let Some(rival) = rival {
                return Err(kind.origin.blame(invalid(format!(
                    "`{class}` is already a name of the kind `{}`",
                    kinds[rival].name
                ))));
            }
        }
    }
    let mut standing_in = Vec::new();
    for (class, like) in level.data().entities.iter().filter_map(EntityData::npc_class) {
        if !classes.contains_key(class) {
            classes.insert(class.to_owned(), kinds.len() as u16);
            kinds.push(stand_in(class, like));
            standing_in.push(format!("{class} ({})", base_of(like.archetype)));
        }
    }
    if kinds.len() > usize::from(u16::MAX) {
        return Err(Error::new(ErrorKind::Limit, "more than 65,535 kinds"));
    }
    if !standing_in.is_empty() {
        standing_in.sort();
        let message =
            format!("stock stand-ins serve for the classes that have no kind: {}", standing_in.join(", "));
        problems.push(Problem::new(Severity::Note, message, &level.data().file, None));
    }
    Ok((kinds, classes))
}
