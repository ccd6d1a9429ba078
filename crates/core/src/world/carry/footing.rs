//! Keeps NPCs, and the places that they go back to, on a level whose floors have been edited.

use denizen_nav::crowd::{Footing, Travel};
use glam::Vec3;

use super::{Losses, World};

/// In metres: a home this near to its floor is left as it is, and a body that is moved less is not mentioned.
const SLACK: f32 = 0.5;

impl World {
    /// `was` is its footing before the edit, and `shift` is how far its entity has been moved.
    pub(super) fn keep_on_floor(&mut self, slot: usize, was: &Footing, shift: Vec3, losses: &mut Losses) {
        let (state, space) = (&self.state, &self.state.space);
        let agent = &state.crowd.agents()[slot];
        let (body, here) = (agent.body(), agent.position());
        let is_lost = || {
            let stood = matches!(was, Footing::Ground | Footing::Crossing(_));
            *agent.footing() == Footing::Air
                && (stood || agent.is_over_the_void(space) || agent.surface_above(space).is_some())
        };
        let place = match body.travel {
            _ if body.host_driven || agent.is_pinned() => None,
            Travel::Walk => is_lost().then(|| agent.nearest_floor(here + shift, space)).flatten(),
            Travel::Fly | Travel::Swim => agent.surface_above(space),
            Travel::Fixed => (shift != Vec3::ZERO).then_some(here + shift),
        };
        let on_floor = |point: Vec3| {
            let floor = (body.travel == Travel::Walk).then(|| agent.nearest_floor(point, space)).flatten();
            floor.filter(|floor| floor.distance(point) > SLACK).unwrap_or(point)
        };
        let mind = &state.minds[slot];
        let (home, post) =
            (on_floor(mind.home + shift), mind.post.map(|post| on_floor(post.position + shift)));
        let mind = &mut self.state.minds[slot];
        mind.home = home;
        if let Some((post, position)) = mind.post.as_mut().zip(post) {
            post.position = position;
        }
        if let Some(place) = place {
            self.state.crowd.teleport(slot, place, &self.state.space);
            if place.distance(here) > SLACK {
                let label = self.label(self.state.roster.beings()[slot].id);
                losses.mention("the level has changed where these were, so they were moved", label);
            }
        }
    }
}
