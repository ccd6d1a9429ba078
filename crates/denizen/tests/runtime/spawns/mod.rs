//! Spawn entries, points and pools.
