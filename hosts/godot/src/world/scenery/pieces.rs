//! One node of a scene, and the fixture that stands for it.

use denizen::{FixtureId, FixtureState, Operation, Prop, World};
use godot::classes::RigidBody3D;
use godot::prelude::*;

use crate::failure::Result;
use crate::nodes::body::rotation_in;
use crate::nodes::child_of;
use crate::nodes::door::DenizenDoor;
use crate::nodes::platform::DenizenPlatform;
use crate::project::colliders::{OBSTACLE, Part, bounds_of, fixture_name, hulls_of, solidity};
use crate::world::DenizenWorld;
use crate::world::places::transform_of;

/// In metres. Less than this is physics at rest, and would keep a prop from ever being cut into the navmesh.
const LEAST_MOVE: f32 = 0.005;
/// A rigid body that is smaller than this each way is debris or a bullet.
const LEAST_SIZE: f32 = 0.4;
/// A prop only turns about the upright, so one that tilts by more than this cosine is drawn afresh.
const LEVEL: f32 = 0.995;
/// The least frames between such drawings.
const TUMBLING: u32 = 15;
/// The share of its lesser side by which a door's middle must have moved for it to be open.
const AJAR: f32 = 0.6;

pub struct Piece {
    pub node: Gd<Node3D>,
    pub part: Part,
    pub name: String,
    pub fixture: Option<FixtureId>,
    /// Its transform when its fixture's shapes were taken, and the last that the world was told of.
    drawn: Transform3D,
    told: Transform3D,
    /// As it was when its shapes were taken. `None` until then.
    solidity: Option<u32>,
    frames_drawn: u32,
    /// A door's marker, and its bounds when shut.
    door: Option<(Gd<DenizenDoor>, Aabb)>,
    /// What the world was last told: whether a door is locked, and whether a door or a link is open.
    switches: Option<[bool; 2]>,
}

impl Piece {
    pub fn new(node: &Gd<Node3D>, part: Part, world: &DenizenWorld) -> Self {
        let door = child_of::<DenizenDoor>(&node.clone().upcast()).filter(|_| part == Part::Door);
        let platform = child_of::<DenizenPlatform>(&node.clone().upcast()).filter(|_| part == Part::Platform);
        let own_name = door.as_ref().map(|door| door.bind().own_name(node));
        let own_name = own_name.or(platform.as_ref().map(|platform| platform.bind().own_name(node)));
        let drawn = platform.and_then(|platform| platform.bind().drawn(node).ok());
        let drawn = drawn.map_or(node.get_global_transform(), |(transform, _)| transform);
        Self {
            name: own_name.unwrap_or_else(|| fixture_name(node, world)),
            door: door.and_then(|door| Some((door, bounds_of(&hulls_of(node, u32::MAX))?))),
            node: node.clone(),
            part,
            fixture: None,
            drawn,
            told: drawn,
            solidity: None,
            frames_drawn: 0,
            switches: None,
        }
    }

    pub fn door(&self) -> Option<Gd<DenizenDoor>> {
        self.door.as_ref().map(|door| &door.0).filter(|door| door.is_instance_valid()).cloned()
    }

    /// A prop from a save may have been drawn at another tilt, so it is drawn afresh.
    pub fn bind(&mut self, fixture: Option<FixtureId>) {
        (self.fixture, self.switches) = (fixture, None);
        self.redraw();
    }

    pub fn redraw(&mut self) {
        self.solidity = None;
    }

    pub fn discard(&self, world: &mut World) {
        if let Some(fixture) = self.fixture {
            _ = world.remove_fixture(fixture).or_else(|_| world.operate(fixture, Operation::Disable));
        }
    }

    pub fn follow(&mut self, world: &mut World, mask: u32) -> Result<()> {
        match (self.part, self.fixture) {
            (Part::Door, _) => self.follow_door(world),
            (Part::Link, Some(link)) => {
                let is_enabled = self.node.get("enabled").booleanize();
                if self.switches.replace([false, is_enabled]) != Some([false, is_enabled]) {
                    world.operate(link, if is_enabled { Operation::Enable } else { Operation::Disable })?;
                }
                Ok(())
            }
            (Part::Loose | Part::Fixed, _) => self.follow_prop(world, mask),
            (Part::Link | Part::Platform, _) => Ok(()),
        }
    }

    fn follow_prop(&mut self, world: &mut World, mask: u32) -> Result<()> {
        let (now, solidity) = (self.node.get_global_transform(), solidity(&self.node, mask));
        self.frames_drawn = self.frames_drawn.saturating_add(1);
        if !now.is_finite() || now.basis.determinant() == 0.0 {
            return Ok(());
        }
        let turn = now.basis * self.drawn.basis.inverse();
        let is_tilted =
            turn.col_b().normalized_or_zero().y < LEVEL || (turn.determinant() - 1.0).abs() > 0.05;
        if self.solidity != Some(solidity) || (is_tilted && self.frames_drawn >= TUMBLING) {
            return self.draw(world, now, solidity, mask);
        }
        let shifts = [now.origin - self.told.origin, now.basis.col_a() - self.told.basis.col_a()];
        if let Some(prop) = self.fixture.filter(|_| shifts.iter().any(|shift| shift.length() > LEAST_MOVE)) {
            self.told = now;
            world.move_obstacle(prop, now.origin.to_array(), rotation_in(turn).to_degrees())?;
        }
        Ok(())
    }

    fn draw(&mut self, world: &mut World, now: Transform3D, solidity: u32, mask: u32) -> Result<()> {
        self.discard(world);
        (self.fixture, self.drawn, self.told, self.solidity, self.frames_drawn) =
            (None, now, now, Some(solidity), 0);
        let hulls = if solidity > 0 { hulls_of(&self.node, mask) } else { Vec::new() };
        let least = if self.node.clone().try_cast::<RigidBody3D>().is_ok() { LEAST_SIZE } else { 0.0 };
        if bounds_of(&hulls).is_some_and(|bounds| bounds.longest_axis_size() > least) {
            let relative = |hull: &Vec<Vector3>| {
                hull.iter().map(|&point| (point - now.origin).to_array()).collect::<Vec<_>>()
            };
            let prop = hulls.iter().fold(Prop::new(), |prop, hull| prop.hull(&relative(hull)));
            let prop = if self.node.is_class(OBSTACLE) { prop.see_through() } else { prop };
            self.fixture = Some(world.add_prop(&self.name, prop, now.origin.to_array(), 0.0)?);
        }
        Ok(())
    }

    fn follow_door(&mut self, world: &mut World) -> Result<()> {
        let (Some(mut marker), Some((_, bounds))) = (self.door(), &self.door) else { return Ok(()) };
        let mut marker = marker.bind_mut();
        let door = match self.fixture {
            Some(door) => door,
            None => *self.fixture.insert(world.add_door(&self.name, marker.door(self.drawn, *bounds))?),
        };
        let middle = self.node.get_global_transform() * (self.drawn.affine_inverse() * bounds.center());
        let side = bounds.size.x.max(bounds.size.z).min(bounds.size.y);
        let is_open =
            middle.distance_to(bounds.center()) > side * AJAR || solidity(&self.node, u32::MAX) == 0;
        let (now, open_or_shut) =
            ([marker.locked, is_open], |is_open| if is_open { Operation::Open } else { Operation::Close });
        let before = self.switches.replace(now);
        let was_locked = matches!(world.fixture(door)?, FixtureState::Door { locked: true, .. });
        if before.is_none_or(|before| before[0] != marker.locked) && was_locked != marker.locked {
            world.operate(door, if marker.locked { Operation::Lock } else { Operation::Unlock })?;
        }
        if marker.is_driven() {
            marker.wish.take().map(|wish| world.operate(door, open_or_shut(wish))).transpose()?;
        } else if before.is_none_or(|before| before[1] != is_open) {
            world.operate(door, Operation::Manual)?;
            world.operate(door, open_or_shut(is_open))?;
        }
        Ok(())
    }

    /// Where its node belongs, if Denizen moves that and it is not there.
    pub fn driven_to(&self, world: &World) -> Option<Transform3D> {
        let is_driven =
            self.part == Part::Platform || self.door().is_some_and(|door| door.bind().is_driven());
        let transform = transform_of(world, self.fixture.filter(|_| is_driven)?).ok()? * self.drawn;
        (self.node.is_instance_valid() && self.node.get_global_transform() != transform).then_some(transform)
    }
}
