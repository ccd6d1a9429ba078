//! Denizen for a host.
