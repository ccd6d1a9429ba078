//! The lists of minds that have gone, emptied, for the next of their kind. A newcomer then need not grow its own.

use super::mind::Mind;

#[derive(Default)]
pub(crate) struct SpareMinds(Vec<Spares>);

/// Those of one kind.
#[derive(Default)]
struct Spares {
    minds: Vec<Mind>,
    /// How many were taken and have not come back. No more are kept, or a zone would hoard the minds of those who
    /// are born elsewhere and only die in it.
    lent: usize,
}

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
        let Some(spares) = self.0.get_mut(usize::from(species)).filter(|spares| spares.lent > 0) else {
            return;
        };
        spares.lent -= 1;
        if spares.minds.len() < MOST {
            frames.clear();
            variables.clear();
            claims.clear();
            cooldowns.clear();
            spares.minds.push(Mind { frames, variables, claims, cooldowns, ..Mind::default() });
        }
    }

    /// A blank mind.
    pub fn take(&mut self, species: u16) -> Mind {
        self.0.resize_with(self.0.len().max(usize::from(species) + 1), Spares::default);
        let spares = &mut self.0[usize::from(species)];
        spares.lent = spares.lent.saturating_add(1);
        spares.minds.pop().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_minds_are_kept_than_were_taken() {
        let mut spares = SpareMinds::default();
        spares.take(1);
        spares.take(1);
        for species in [0, 1, 2].repeat(10) {
            spares.keep(species, Mind::default());
        }
        assert_eq!(spares.0.iter().map(|kind| kind.minds.len()).collect::<Vec<_>>(), [0, 2]);
    }
}
