//! Keeps a world's spots as their nodes have them.

use denizen::{Spot, SpotId, World};
use godot::prelude::*;

use super::Scenery;
use crate::convert::vector;
use crate::failure::{Failure, reported};
use crate::nodes::spot::DenizenSpot;
use crate::world::cast::is_present;

/// How many that have been placed are looked at in a frame.
const CHECKS: usize = 8;

pub struct Placed {
    node: Gd<DenizenSpot>,
    /// What the world was last given, and its id if it took that.
    given: Option<(Spot, Option<SpotId>)>,
}

impl Scenery {
    pub fn add_spot(&mut self, node: Gd<DenizenSpot>) {
        if self.spot_nodes.insert(node.instance_id()) {
            self.spots.push_front(Placed { node, given: None });
        }
    }

    pub fn node_of_spot(&self, spot: SpotId) -> Option<Gd<DenizenSpot>> {
        let is_it = |placed: &&Placed| placed.given.as_ref().is_some_and(|given| given.1 == Some(spot));
        self.spots.iter().find(is_it).map(|placed| placed.node.clone())
    }

    /// By name and place.
    pub(super) fn bind_spots(&mut self, world: &World) {
        let mut known: Vec<_> =
            world.spots().map(|spot| (spot.name, vector(spot.position), spot.id)).collect();
        known.sort_by_key(|spot| spot.0);
        for placed in self.spots.iter_mut().filter(|placed| is_present(&placed.node)) {
            let (name, place) = (placed.node.get_name().to_string(), placed.node.get_global_position());
            let namesakes = known[known.partition_point(|spot| spot.0 < Some(&name))..].iter();
            let found = namesakes
                .take_while(|spot| spot.0 == Some(&name))
                .find(|spot| spot.1.distance_to(place) < 0.01);
            placed.given = found.map(|spot| (placed.node.bind().spot(), Some(spot.2)));
        }
        self.spots.make_contiguous().sort_by_key(|placed| placed.given.is_some());
    }

    /// New ones are at the front, and the rest take turns.
    pub(super) fn follow_spots(&mut self, world: &mut World) {
        let new = self.spots.iter().take_while(|placed| placed.given.is_none()).count();
        for _ in 0..self.spots.len().min(new + CHECKS) {
            let Some(mut placed) = self.spots.pop_front() else { break };
            let spot = is_present(&placed.node).then(|| placed.node.bind().spot());
            if placed.given.as_ref().map(|given| &given.0) != spot.as_ref() {
                placed
                    .given
                    .take()
                    .and_then(|given| given.1)
                    .into_iter()
                    .for_each(|id| _ = world.remove_spot(id));
                let mut add = |spot: &Spot| {
                    world.add_spot(spot.clone()).map_err(|error| Failure::from(error).of(&placed.node))
                };
                placed.given = spot.map(|spot| (spot.clone(), reported(add(&spot))));
            }
            if placed.given.is_some() {
                self.spots.push_back(placed);
            } else {
                self.spot_nodes.remove(&placed.node.instance_id_unchecked());
            }
        }
    }
}
