//! Level importers.
