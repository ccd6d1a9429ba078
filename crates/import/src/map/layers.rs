//! TrenchBroom's layers and groups, which it stores as `func_group` entities with ids.

use std::collections::BTreeMap;

use super::parse::MapEntity;

/// For each entity, whether it lies in a layer marked "omit from export", however deeply grouped.
pub fn omitted(entities: &[MapEntity]) -> Vec<bool> {
    // The default layer is the world, and has no id.
    let mut members: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    let mut pending = Vec::new();
    for (index, MapEntity { keys, .. }) in entities.iter().enumerate() {
        if keys.get("_tb_layer_omit_from_export") == Some("1") {
            pending.push(index);
        } else if !keys.get("_tb_type").is_some_and(|sort| sort.eq_ignore_ascii_case("_tb_layer")) {
            members.entry(keys.get("_tb_group").or(keys.get("_tb_layer"))).or_default().push(index);
        }
    }
    let mut omitted = vec![false; entities.len()];
    while let Some(index) = pending.pop() {
        omitted[index] = true;
        let keys = &entities[index].keys;
        let id = keys.get("_tb_id");
        if id.is_some() || keys.class() == "worldspawn" {
            pending.extend(members.remove(&id).unwrap_or_default());
        }
    }
    omitted
}
