//! What templates keep out of the world, and whose names they change.

use std::collections::BTreeSet;

use denizen_core::internal::{Device, Supply};

use super::reader::Reader;

const KEEPS_ORIGINALS: u32 = 1;
const KEEPS_NAMES: u32 = 2;

/// The names of what it keeps out of the world at first.
pub fn held_back_by<'a>(entity: &Reader, device: &'a Device) -> &'a [String] {
    match device {
        Device::Template { holds } if !entity.flag(KEEPS_ORIGINALS) => holds,
        Device::Maker(maker) => match &maker.supply {
            Supply::Template(name) => std::slice::from_ref(name),
            Supply::Class { .. } => &[],
        },
        _ => &[],
    }
}

/// Those that a template holds, and that any key or connection of what it holds names.
pub fn renamed_by(entity: &Reader, device: &Device) -> Vec<u32> {
    let Device::Template { holds } = device else { return Vec::new() };
    if entity.flag(KEEPS_NAMES) {
        return Vec::new();
    }
    let held: Vec<Reader> = holds.iter().flat_map(|name| entity.named(name)).collect();
    let mut named = BTreeSet::new();
    for Reader { data, .. } in &held {
        let values = data.keys.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("targetname"));
        let targets = data.connections.iter().map(|wire| &wire.target);
        let firsts =
            values.map(|(_, value)| value).chain(targets).filter_map(|value| value.split(',').next());
        named.extend(firsts.map(str::to_ascii_lowercase));
    }
    let is_named = |held: &&Reader| named.contains(&held.data.name.to_ascii_lowercase());
    held.iter().filter(is_named).map(|held| held.index).collect()
}
