//! Keeps a world's fixtures and spots in step with the scene: bodies that move, come or go, doors, platforms and links.

mod pieces;
mod spots;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use denizen::{FixtureId, World};
use godot::builtin::math::ApproxEq;
use godot::prelude::*;
use pieces::Piece;

use super::cast::is_present;
use super::{DenizenWorld, LevelSource};
use crate::failure::reported;
use crate::nodes::door::DenizenDoor;
use crate::project::colliders::{
    self, NODE_PREFIX, Part, bounds_of, hulls_of, is_character, part_of, solidity,
};

/// How many baked bodies are looked at in a frame, to see that they are as they were.
const CHECKS: usize = 16;

/// A body that is in the bake, with how it was then.
struct Baked {
    node: Gd<Node3D>,
    transform: Transform3D,
    solidity: u32,
}

#[derive(Default)]
pub struct Scenery {
    /// Static bodies that came later or have changed, and so are never baked.
    pub loose: BTreeSet<InstanceId>,
    baked: Vec<Baked>,
    next_check: usize,
    pieces: BTreeMap<u64, Piece>,
    /// The number of each node's piece. They go by the order of arrival, which every run of a game shares.
    numbers: BTreeMap<InstanceId, u64>,
    spots: VecDeque<spots::Placed>,
    spot_nodes: BTreeSet<InstanceId>,
    /// What has entered the tree since the last frame. Its shapes and its place may not have been set by then.
    arrivals: Rc<RefCell<Vec<Gd<Node>>>>,
    on_arrival: Option<Callable>,
}

impl Scenery {
    pub fn listen(&mut self, mut tree: Gd<SceneTree>) {
        let arrivals = self.arrivals.clone();
        let on_arrival = Callable::from_fn("note_arrival", move |arguments| {
            let Some(node) = arguments.first().and_then(|node| node.try_to::<Gd<Node>>().ok()) else {
                return;
            };
            let is_a_marker = node.is_class("DenizenDoor")
                || node.is_class("DenizenPlatform")
                || node.is_class("CollisionShape3D");
            let part = if is_a_marker { node.get_parent() } else { Some(node) };
            arrivals
                .borrow_mut()
                .extend(part.filter(|part| part.is_class("CSGShape3D") || part_of(part).is_some()));
        });
        tree.connect("node_added", &on_arrival);
        self.on_arrival = Some(on_arrival);
    }

    pub fn stop_listening(&mut self, mut tree: Gd<SceneTree>) {
        if let Some(on_arrival) = self.on_arrival.take() {
            tree.disconnect("node_added", &on_arrival);
        }
    }

    pub fn node_of_door(&self, door: FixtureId) -> Option<Gd<DenizenDoor>> {
        self.pieces.values().find(|piece| piece.fixture == Some(door))?.door()
    }

    fn add(&mut self, node: &Gd<Node3D>, part: Part, world: &DenizenWorld) {
        let next = self.pieces.last_key_value().map_or(0, |(number, _)| number + 1);
        let number = *self.numbers.entry(node.instance_id()).or_insert(next);
        if self.pieces.get(&number).is_none_or(|piece| piece.part != part) {
            // Its old fixture is left with no piece, and so is swept away.
            self.pieces.insert(number, Piece::new(node, part, world));
        }
    }

    /// Finds each piece's fixture by its name, and removes those whose nodes have gone.
    fn bind_fixtures(&mut self, world: &mut World) {
        let mut named: BTreeMap<String, Vec<FixtureId>> = BTreeMap::new();
        for (id, name) in world.fixtures() {
            named.entry(name.unwrap_or_default().to_owned()).or_default().insert(0, id);
        }
        for piece in self.pieces.values_mut() {
            piece.bind(named.get_mut(&piece.name).and_then(Vec::pop));
        }
        let strays =
            named.into_iter().filter(|(name, _)| name.starts_with(NODE_PREFIX)).flat_map(|(_, ids)| ids);
        strays.for_each(|id| _ = world.remove_fixture(id));
    }

    /// Says whether a baked body has moved, gone or been switched off.
    fn check_baked(&mut self, mask: u32) -> bool {
        let count = self.baked.len();
        self.next_check = (self.next_check + CHECKS) % count.max(1);
        let has_changed = |baked: &Baked| {
            !is_present(&baked.node)
                || !baked.node.get_global_transform().approx_eq(&baked.transform)
                || solidity(&baked.node, mask) != baked.solidity
        };
        if !(0..CHECKS.min(count)).any(|step| has_changed(&self.baked[(self.next_check + step) % count])) {
            return false;
        }
        for baked in
            self.baked.extract_if(.., |baked| has_changed(baked)).filter(|baked| is_present(&baked.node))
        {
            let advice = "make it an AnimatableBody3D to spare that";
            godot_warn!(
                "Denizen: {} has changed, so the level is baked again; {advice}",
                baked.node.get_path()
            );
            self.loose.insert(baked.node.instance_id());
        }
        true
    }
}

impl DenizenWorld {
    fn follows_bodies(&self) -> bool {
        let source =
            self.get_share_project_with().map_or(self.level_source, |other| other.bind().level_source);
        self.follow_bodies && matches!(source, LevelSource::Colliders)
    }

    /// `None` for a node that is not the level's, or that is part of a character.
    fn part_played_by(&self, node: &Gd<Node>, carriers: &BTreeSet<InstanceId>) -> Option<Part> {
        let root = self.root_of_level();
        let mut lineage = std::iter::successors(Some(node.clone()), |node| node.get_parent());
        let top =
            lineage.find(|it| *it == root || is_character(it) || carriers.contains(&it.instance_id()))?;
        part_of(node).filter(|&part| {
            top == root && (part == Part::Door || self.follows_bodies() || part == Part::Platform)
        })
    }

    /// After a start or a reload.
    pub(super) fn survey_scenery(&mut self) {
        let (mut scenery, carriers) = (std::mem::take(&mut self.scenery), self.cast.carriers());
        scenery.baked.clear();
        for node in colliders::under(&self.root_of_level()) {
            match self.part_played_by(&node.clone().upcast(), &carriers) {
                Some(Part::Fixed) if scenery.loose.contains(&node.instance_id()) => {
                    scenery.add(&node, Part::Loose, self)
                }
                Some(Part::Fixed) => {
                    let (transform, solidity) =
                        (node.get_global_transform(), solidity(&node, self.collision_mask));
                    scenery.baked.push(Baked { node, transform, solidity });
                }
                Some(part) => scenery.add(&node, part, self),
                None => {}
            }
        }
        self.scenery = scenery;
        self.rebind_scenery();
    }

    /// After a load.
    pub(super) fn rebind_scenery(&mut self) {
        let Some(run) = &mut self.run else { return };
        self.scenery.bind_fixtures(&mut run.world);
        self.scenery.bind_spots(&run.world);
        self.follow_pieces();
    }

    /// Before a step. Says whether the level must be built again.
    pub(super) fn follow_scenery(&mut self) -> bool {
        let is_stale = self.take_in_arrivals() | self.scenery.check_baked(self.collision_mask);
        self.follow_pieces();
        is_stale && self.share_project_with.is_none()
    }

    fn follow_pieces(&mut self) {
        let (Some(run), mask) = (&mut self.run, self.collision_mask) else { return };
        let Scenery { pieces, numbers, loose, .. } = &mut self.scenery;
        for (_, piece) in pieces.extract_if(.., |_, piece| !is_present(&piece.node)) {
            numbers.remove(&piece.node.instance_id_unchecked());
            loose.remove(&piece.node.instance_id_unchecked());
            piece.discard(&mut run.world);
        }
        for piece in pieces.values_mut() {
            reported(piece.follow(&mut run.world, mask).map_err(|failure| failure.of(&piece.node)));
        }
        self.scenery.follow_spots(&mut run.world);
    }

    fn take_in_arrivals(&mut self) -> bool {
        let arrivals = self.scenery.arrivals.take();
        if arrivals.is_empty() {
            return false;
        }
        let (mut scenery, carriers, mut is_stale) =
            (std::mem::take(&mut self.scenery), self.cast.carriers(), false);
        let baked: BTreeSet<_> =
            scenery.baked.iter().map(|baked| baked.node.instance_id_unchecked()).collect();
        for node in arrivals.into_iter().filter(is_present) {
            let Some(part) = self.part_played_by(&node, &carriers) else { continue };
            let (id, node) = (node.instance_id(), node.cast::<Node3D>());
            let known = scenery.numbers.get(&id).and_then(|number| scenery.pieces.get_mut(number));
            match (part, known) {
                (Part::Fixed, None) if baked.contains(&id) => {}
                (Part::Fixed | Part::Loose, Some(piece)) => piece.redraw(),
                (part, Some(piece)) if part == piece.part => {}
                (Part::Fixed, None) if self.is_new_ground(&node) => is_stale = true,
                (Part::Fixed, None) => {
                    scenery.loose.insert(id);
                    scenery.add(&node, Part::Loose, self);
                }
                (Part::Link | Part::Platform, _) => is_stale = true,
                (part, known) => {
                    known
                        .zip(self.run.as_mut())
                        .into_iter()
                        .for_each(|(piece, run)| piece.discard(&mut run.world));
                    is_stale |= baked.contains(&id);
                    scenery.add(&node, part, self);
                }
            }
        }
        self.scenery = scenery;
        is_stale
    }

    /// A wall stands on ground that is there already, and can be cut into that. A floor must be baked.
    fn is_new_ground(&self, node: &Gd<Node3D>) -> bool {
        const MOST_HULLS: usize = 2000;
        const DEEPEST: f32 = 50.0;
        let hulls = hulls_of(node, self.collision_mask);
        let (Some(bounds), Ok(world)) = (bounds_of(&hulls), self.world()) else { return false };
        let top = Vector3 { y: bounds.end().y + 0.1, ..bounds.center() };
        let ground =
            world.trace(top.to_array(), (top + Vector3::DOWN * (bounds.size.y + DEEPEST)).to_array());
        let is_a_deck = bounds.size.y < 1.0 && bounds.size.x.min(bounds.size.z) > 2.0;
        hulls.len() > MOST_HULLS || is_a_deck || ground.is_ok_and(|ground| ground.is_none())
    }

    /// After a step, moves the bodies that Denizen drives.
    pub(super) fn show_scenery(this: &Gd<Self>) {
        let node = this.bind();
        let Ok(world) = node.world() else { return };
        let moves: Vec<_> = node
            .scenery
            .pieces
            .values()
            .filter_map(|piece| Some((piece.node.clone(), piece.driven_to(world)?)))
            .collect();
        drop(node);
        for (mut body, transform) in moves.into_iter().filter(|(body, _)| is_present(body)) {
            body.set_global_transform(transform);
        }
    }
}
