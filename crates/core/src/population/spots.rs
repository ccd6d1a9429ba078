//! Spots, as the commit, the level and the host change them.

use super::live::Live;
use super::view::PopulationView;
use crate::error::{Error, ErrorKind, Result};
use crate::event::SpotId;
use crate::level::Spot;
use crate::social::Claim;
use crate::value::Id;

impl Live<'_> {
    pub fn add_spot(&mut self, spot: Spot) -> Result<SpotId> {
        spot.check()?;
        Ok(self.state.spots.add(spot))
    }

    pub fn remove_spot(&mut self, spot: SpotId) -> Result<()> {
        self.set_spot_enabled(spot, false)?;
        self.state.spots.remove(spot);
        Ok(())
    }

    pub fn set_spot_enabled(&mut self, spot: SpotId, is_enabled: bool) -> Result<()> {
        let stale = || Error::new(ErrorKind::StaleId, "the spot has been removed, or is from another world");
        self.frozen().spots().get(spot).ok_or_else(stale)?;
        self.state.spots.switch(spot, is_enabled);
        if !is_enabled {
            let users: Vec<Id> = self.state.society.users_of(spot).map(|(id, _)| id).collect();
            for id in users {
                self.evict(id);
            }
        }
        Ok(())
    }

    /// Its task finds that its claim has gone, and fails.
    pub fn evict(&mut self, id: Id) {
        if let Some(visit) =
            self.state.roster.get(id).and(self.state.minds.get(id.slot())).and_then(|mind| mind.rare.visit)
        {
            let claim = Claim::Spot(visit.spot, visit.slot);
            self.state.minds[id.slot()].claims.retain(|held| *held != claim);
            self.state.society.release(id, &claim);
            self.wake(id, self.tick());
        }
    }

    pub(super) fn rest_spot(&mut self, id: SpotId) {
        if let Some(seconds) =
            self.frozen().spots().get(id).map(|spot| spot.rest).filter(|&seconds| seconds > 0.0)
        {
            self.state.spots.rest(id, self.state.clock.after(seconds));
        }
    }
}
