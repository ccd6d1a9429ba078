//! Remembers which zone keeps each spawn point, so that no edit takes a point from the zone that has its deadline.

use std::sync::Arc;

use denizen::Result;
use denizen_core::internal::Format;

use crate::atlas::{Atlas, Keepers};
use crate::blocking;
use crate::ids::ZoneId;
use crate::realm::Register;
use crate::store::Store;

const KEEPERS: Format =
    Format { signature: b"DENIZEN KEEP", version: 1, name: "list of spawn points' zones" };
/// The list is stored as a checkpoint of this zone, which there cannot be, with its project's fingerprint for a tick.
const NO_ZONE: ZoneId = ZoneId::MAX;

/// Divides the atlas as it was last divided, as far as it is the same. Returns the list as it is now.
pub async fn recall(atlas: &Arc<Atlas>, store: &dyn Store, register: &Register) -> Result<Keepers> {
    register.refresh().await?;
    let stored = match register.now().divided_for {
        Some(fingerprint) => Some(store.checkpoint(NO_ZONE, fingerprint).await?),
        None => None,
    };
    let atlas = atlas.clone();
    blocking(move || {
        let earlier = stored.map(|bytes| KEEPERS.unpack(KEEPERS.open(&bytes)?)).transpose()?;
        Ok(atlas.divide(&earlier.unwrap_or_default()))
    })
    .await
}

/// The same, and stores the list if the project is another than it was.
pub async fn settle(atlas: &Arc<Atlas>, store: &dyn Store, register: &Register) -> Result<()> {
    let (keepers, earlier) = (recall(atlas, store, register).await?, register.now().divided_for);
    if earlier != Some(atlas.fingerprint) {
        store.put_checkpoint(NO_ZONE, atlas.fingerprint, KEEPERS.seal(&Format::pack(&keepers))).await?;
        register
            .change(|realm| {
                realm.divided_for = Some(atlas.fingerprint);
                Ok(())
            })
            .await?;
        if let Some(earlier) = earlier {
            store.delete_checkpoint(NO_ZONE, earlier).await?;
        }
    }
    Ok(())
}
