//! Finds the slips in keys and classes that were meant for us. Any other belongs to the editor or the host.

use denizen_core::internal::{did_you_mean, is_slip};

use super::{Entity, Keys};
use crate::fgd;
use crate::report::excerpt;

const PREFIX: &str = "denizen";
const PREFIXED: [&str; 5] =
    ["denizen_game", "denizen_material", "denizen_deadline", "denizen_fallback", "denizen_speech"];
/// These are read on any class, or written on any by editors.
const COMMON: &str = "classname targetname origin angle angles spawnflags id hammerid model target killtarget \
    delay master parentname movewith startdisabled m_iszfireonbegin";

/// Whether a key or a class begins as ours do, or nearly.
pub fn seems_ours(name: &str, known: &[&str]) -> bool {
    let stem = name.split('_').next().unwrap_or(name);
    name.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
        || (stem.len().abs_diff(PREFIX.len()) <= 2
            && stem.len() < name.len()
            && stem.contains(['z', 'Z', 'd', 'D'])
            && is_slip(stem, [PREFIX])
            && is_slip(name, known.iter().copied()))
}

fn is_among<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> bool {
    known.into_iter().any(|name| name.eq_ignore_ascii_case(key))
}

fn doubt<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("has a key that is not read: {}", did_you_mean("key", &excerpt(key), known))
}

/// Of those that begin with `denizen_`, which any class may have.
fn prefixed(keys: &Keys) -> impl Iterator<Item = String> {
    let wrong = keys.0.iter().filter(|(key, _)| seems_ours(key, &PREFIXED) && !is_among(key, PREFIXED));
    wrong.map(|(key, _)| doubt(key, PREFIXED))
}

/// Of the `extras` of a glTF node, as predicates. Those of an entity are also given to `report`.
pub fn in_extras(keys: &Keys) -> impl Iterator<Item = String> {
    let names = ["classname", "targetname"];
    let wrong = keys.0.iter().filter(move |(key, _)| {
        !is_among(key, names) && !is_among(key, COMMON.split(' ')) && is_slip(key, names)
    });
    let is_entity = keys.get("classname").is_some();
    wrong.map(move |(key, _)| doubt(key, names)).chain(prefixed(keys).filter(move |_| !is_entity))
}

pub fn report(entity: &Entity) {
    for doubt in prefixed(&entity.keys) {
        entity.warn(&doubt);
    }
    let Some(own) = fgd::keys_of_own_class(&entity.class) else { return };
    let own = || own.iter().map(String::as_str);
    for (key, value) in &entity.keys.0 {
        // Editors without outputs offer each as a key, and write it blank until it is used.
        let is_connection = (value.is_empty() || value.contains([',', '\x1b'])) && !is_slip(key, own());
        let is_anothers = key.starts_with('_') || is_connection || seems_ours(key, &PREFIXED);
        if is_anothers || is_among(key, own().chain(COMMON.split(' '))) {
            continue;
        }
        if is_slip(key, own()) {
            entity.warn(&doubt(key, own()));
        } else {
            let (class, key) = (&entity.class, excerpt(key));
            entity
                .report
                .note(None, format!("a {class} has the key `{key}`, which is only kept for the host"));
        }
    }
}
