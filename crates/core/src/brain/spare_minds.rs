//! The lists of minds that have gone, emptied, for the next of their kind. A newcomer then need not grow its own.

use super::mind::Mind;

#[derive(Default)]
pub(crate) struct SpareMinds(Vec<Vec<Mind>>);

/// No result depends on them, so a copy starts with none.
impl Clone for SpareMinds {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SpareMinds {
    pub fn keep(&mut self, species: u16, old: Mind) {
        /// For each kind.
        const MOST: usize = 64;
        let Mind { mut frames, mut variables, mut claims, mut cooldowns, .. } = old;
        self.0.resize_with(self.0.len().max(usize::from(species) + 1), Vec::new);
        let spares = &mut self.0[usize::from(species)];
        if spares.len() < MOST {
            frames.clear();
            variables.clear();
            claims.clear();
            cooldowns.clear();
            spares.push(Mind { frames, variables, claims, cooldowns, ..Mind::default() });
        }
    }

    /// A blank mind.
    pub fn take(&mut self, species: u16) -> Mind {
        self.0.get_mut(usize::from(species)).and_then(Vec::pop).unwrap_or_default()
    }
}
