//! Every kind that a project can spawn, by name and by classname.

use std::collections::{BTreeMap, BTreeSet};

use super::models::{FoundModel, ModelFinder};
use crate::brain::{model_key, variant_name};
use crate::error::{Error, ErrorKind, Problem, Result, Severity};
use crate::kind::Kind;
use crate::level::{EntityData, Level, Role};
use crate::stock::{base_of, stand_in, stock_kinds};
use crate::value::invalid;

/// The stock kinds, then the project's, then a stand-in for each of the level's classes that has none.
///
/// A class whose entities have different models or equipment gets a stand-in for each.
pub(crate) fn register(
    own: Vec<Kind>,
    level: &Level,
    finder: Option<&dyn ModelFinder>,
    problems: &mut Vec<Problem>,
) -> Result<(Vec<Kind>, BTreeMap<String, u16>)> {
    let mut kinds: Vec<Kind> = stock_kinds().into_iter().map(without_origin).collect();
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
                let Kind { name, origin, .. } = &kinds[rival];
                let place =
                    origin.0.as_ref().map(|(file, line)| format!(", at {file}:{line}")).unwrap_or_default();
                return Err(kind
                    .origin
                    .blame(invalid(format!("`{class}` is already a name of the kind `{name}`{place}"))));
            }
        }
    }
    problems.extend(misplaced(level, &classes, first_own));
    let mut standing_in = Vec::new();
    // Each class that has no kind, with its first entity's model and equipment, and each such pair that it has.
    let (mut first_outfits, mut seen) = (BTreeMap::new(), BTreeSet::new());
    for entity in &level.data().entities {
        let Some((class, like)) = entity.npc_class() else { continue };
        let (is_first, key) = (!classes.contains_key(class), model_key(entity));
        let variant = variant_name(entity);
        if !(is_first || first_outfits.contains_key(class)) || !seen.insert(variant.clone()) {
            continue;
        }
        let model = finder.zip(key.or(like.model.as_deref()));
        let found = model.and_then(|(finder, model)| finder.find_model(class, model, problems));
        let file = found.as_ref().map(FoundModel::file);
        let outfit = (file.clone(), &like.equipment);
        if is_first || first_outfits.get(class) != Some(&outfit) {
            let name = if is_first { class } else { &variant };
            let clips = file.as_ref().map(|file| format!(", with the clips of {file}")).unwrap_or_default();
            standing_in.push(format!("{name} ({}{clips})", base_of(like.archetype)));
            classes.insert(name.to_owned(), kinds.len() as u16);
            let plain = without_origin(stand_in(name, like));
            kinds.push(match found {
                Some(found) => found.apply_to(plain, &kinds[..first_own]),
                None => plain,
            });
            first_outfits.entry(class).or_insert(outfit);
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

/// Messages are not to point into our own source.
fn without_origin(kind: Kind) -> Kind {
    Kind { origin: Default::default(), ..kind }
}

/// Warns, once for each class, of entities that were meant to be of one of the project's kinds and are not.
fn misplaced(level: &Level, classes: &BTreeMap<String, u16>, first_own: usize) -> Vec<Problem> {
    let own = || classes.iter().filter(|class| usize::from(*class.1) >= first_own).map(|class| &**class.0);
    let mut seen = BTreeSet::new();
    let firsts = level.data().entities.iter().filter(|entity| seen.insert(&entity.class));
    let doubt = |entity: &EntityData| {
        let class = &*entity.class;
        let cause = match entity.role {
            Role::Npc(_) if !classes.contains_key(class) => {
                let meant = own().find(|known| strsim::damerau_levenshtein(class, known) == 1)?;
                format!("it gets a stand-in; did you mean `{meant}`?")
            }
            Role::Other if own().any(|known| known == class) => {
                "it is no NPC, since its class does not begin with `npc_` or `monster_`; give its kind such a `classname`".to_owned()
            }
            _ => return None,
        };
        let message = format!("{}: {cause}", level.describe(entity));
        Some(Problem::new(Severity::Warning, message, &level.data().file, entity.line))
    };
    firsts.filter_map(doubt).collect()
}
