//! Keeps NPCs, and the places that they go back to, on a level whose floors or water have been edited.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, Travel};
use glam::Vec3;

use super::{Losses, Migration, label};

/// In metres: a home this near to its floor is left as it is, and a body that is moved less is not mentioned.
const SLACK: f32 = 0.5;
const MOVED: &str = "the level has changed where these were, so they were moved";
/// In metres: how far the surface of water is taken to have moved, and the steps in which that is searched.
const MOST_WATER_SHIFT: f32 = 12.0;
const SEARCH_STEP: f32 = 0.25;

impl Migration<'_> {
    /// Swimmers follow water that has fallen, and fliers stay above water that has risen. So do their homes.
    pub(super) fn keep_in_water(&mut self, losses: &mut Losses) {
        for slot in 0..self.state.minds.len() {
            let (being, agent) = (&self.state.roster.beings()[slot], &self.state.crowd.agents()[slot]);
            let (id, body, here, space) = (being.id, *agent.body(), agent.position(), &self.state.space);
            let swims = body.travel == Travel::Swim;
            if !being.is_alive()
                || body.host_driven
                || agent.is_pinned()
                || !(swims || body.travel == Travel::Fly)
            {
                continue;
            }
            let (middle, step) =
                (agent.centre() - here, Vec3::Y * if swims { -SEARCH_STEP } else { SEARCH_STEP });
            let suits = |feet: Vec3| space.site().is_in_water(feet + middle) == swims;
            let refuge = |feet: Vec3| {
                let mut places =
                    (0..(MOST_WATER_SHIFT / SEARCH_STEP) as u32).map(|steps| feet + step * steps as f32);
                places
                    .find(|&place| suits(place))
                    .filter(|&place| space.is_clear(feet + middle, place + middle, Probe::Body))
            };
            let home = refuge(self.state.minds[slot].home);
            let place = refuge(here).or(home);
            let mind = &mut self.state.minds[slot];
            mind.home = home.unwrap_or(mind.home);
            if let Some(post) = &mut mind.post {
                post.position = refuge(post.position).unwrap_or(post.position);
            }
            match place {
                Some(place) if place != here => {
                    self.state.crowd.teleport(slot, place, space);
                    losses.mention(MOVED, label(self.state, id));
                }
                Some(_) => {}
                None => {
                    losses.note("the water has changed, and these have nowhere to go", label(self.state, id))
                }
            }
        }
    }

    /// `was` is its footing before the edit, and `shift` is how far its entity has been moved.
    pub(super) fn keep_on_floor(&mut self, slot: usize, was: &Footing, shift: Vec3, losses: &mut Losses) {
        let (state, space) = (&*self.state, &self.state.space);
        let agent = &state.crowd.agents()[slot];
        let (body, here) = (agent.body(), agent.position());
        let is_lost = || {
            let stood =
                matches!(was, Footing::Ground | Footing::Crossing(_)) && space.deck_under(here).is_none();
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
        let home = on_floor(mind.home + shift);
        let post = mind.post.map(|post| on_floor(post.position + shift));
        let mind = &mut self.state.minds[slot];
        mind.home = home;
        if let Some((post, position)) = mind.post.as_mut().zip(post) {
            post.position = position;
        }
        if let Some(place) = place {
            self.state.crowd.teleport(slot, place, &self.state.space);
            if place.distance(here) > SLACK {
                let label = label(self.state, self.state.roster.beings()[slot].id);
                losses.mention(MOVED, label);
            }
        }
    }
}
