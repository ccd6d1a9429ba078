//! Spawn tables.
