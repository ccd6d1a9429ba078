//! Moves the node of an NPC or an actor: to where Denizen says, or by Godot's physics.

use std::f32::consts::{PI, TAU};

use denizen::Link;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, Engine, GeometryInstance3D, RigidBody3D};
use godot::prelude::*;

use super::group::DenizenGroup;
use crate::project::colliders::{Part, is_character, part_of};
use crate::world::DenizenWorld;

/// Metres that a body is carried over the edge of a step, so that a capsule does not slide back off it.
const FOOTHOLD: f32 = 0.2;

pub fn character_of(node: &Gd<Node3D>) -> Option<Gd<CharacterBody3D>> {
    node.get_parent()?.try_cast().ok()
}

#[derive(Clone, Copy, Default, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Moves {
    #[default]
    Auto,
    Itself,
    Parent,
}

/// What moves when an NPC or an actor does.
pub fn carrier_of(node: &Gd<Node3D>, moves: Moves) -> Gd<Node3D> {
    let parent = node.get_parent().and_then(|parent| parent.try_cast::<Node3D>().ok());
    let carries = |parent: &Gd<Node3D>| match moves {
        Moves::Auto => match_class! { parent.clone(),
            _ @ CharacterBody3D => true,
            _ @ RigidBody3D => !any_below(node, &is_seen),
            _ @ DenizenGroup => false,
            // The root of one enemy's scene, as opposed to a level or a node that only gathers enemies.
            _ => {
                let is_a_stranger = |other: &Gd<Node>| other.instance_id() != node.instance_id() && is_of_a_level(other);
                !any_below(node, &is_seen) && !any_below(parent, &is_a_stranger) && any_below(parent, &is_seen)
            },
        },
        Moves::Itself => false,
        Moves::Parent => true,
    };
    parent.filter(carries).unwrap_or_else(|| node.clone())
}

fn any_below(node: &Gd<impl Inherits<Node>>, test: &dyn Fn(&Gd<Node>) -> bool) -> bool {
    let node = node.upcast_ref::<Node>();
    (0..node.get_child_count())
        .filter_map(|index| node.get_child(index))
        .any(|child| test(&child) || any_below(&child, test))
}

fn is_seen(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<GeometryInstance3D>().is_ok()
}

fn is_of_a_level(node: &Gd<Node>) -> bool {
    is_character(node)
        || part_of(node) == Some(Part::Fixed)
        || node.clone().try_cast::<DenizenWorld>().is_ok()
}

fn angle_difference(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// How far a basis is turned about the upright.
pub fn rotation_in(basis: Basis) -> f32 {
    libm::atan2f(basis.col_c().x, basis.col_c().z)
}

/// The node that marks someone's feet, and the node that is moved to move them.
#[derive(Clone)]
pub struct Body {
    pub node: Gd<Node3D>,
    pub carrier: Gd<Node3D>,
}

/// The basis that a body last kept, and how far that is turned.
#[derive(Default)]
pub struct Stance(Option<(Basis, f32)>);

impl Body {
    fn is_its_own_carrier(&self) -> bool {
        self.carrier.instance_id_unchecked() == self.node.instance_id_unchecked()
    }

    /// A `CharacterBody3D`'s.
    pub fn velocity(&self) -> Option<Vector3> {
        self.carrier.clone().try_cast::<CharacterBody3D>().ok().map(|character| character.get_velocity())
    }

    pub fn place(&mut self, feet: Vector3) {
        let offset = self.carrier.get_global_position() - self.node.get_global_position();
        self.carrier.set_global_position(feet + offset);
    }

    /// As `place`, with no smear from where it was.
    pub fn jump(&mut self, feet: Vector3) {
        self.place(feet);
        self.carrier.reset_physics_interpolation();
    }

    /// Turns and scales it, and moves it if it is given feet. Any tilt and scale of the game's are kept.
    pub fn pose(&mut self, stance: &mut Stance, feet: Option<Vector3>, rotation: f32, growth: f32) {
        let before = self.carrier.get_global_transform();
        let faced = stance.0.filter(|(basis, _)| *basis == before.basis).map(|(_, faced)| faced);
        let turn = angle_difference(faced.unwrap_or_else(|| rotation_in(before.basis)), rotation);
        let turned = if turn.abs() < 1e-5 { before.basis } else { before.basis.rotated(Vector3::UP, turn) };
        let basis = turned * growth;
        // After a turn it is measured afresh, so that rounding does not add up.
        *stance = Stance((basis == before.basis).then_some((basis, rotation - turn)));
        let offset =
            || if self.is_its_own_carrier() { Vector3::ZERO } else { basis * self.node.get_position() };
        let after = Transform3D::new(basis, feet.map_or(before.origin, |feet| feet - offset()));
        if after != before {
            self.carrier.set_global_transform(after);
        }
    }
}

/// What a host-driven NPC wants of its body.
#[derive(Clone, Copy)]
pub struct Wish {
    pub velocity: Vector3,
    /// The link that it is crossing, and that link's far end.
    pub link: Option<(Link, Vector3)>,
    /// It is in the air from a blow, with this velocity, and does not steer.
    pub thrown: Option<Vector3>,
}

/// Moves a body by Godot's physics for `seconds`. Says whether it is still in the air from a throw.
pub fn drive(mut body: Body, wish: Wish, step_height: f32, seconds: f32) -> bool {
    if seconds <= 0.0 {
        return wish.thrown.is_some();
    }
    let character = body.carrier.clone().try_cast::<CharacterBody3D>();
    if let Some((link, end)) = wish.link.filter(|_| body.carrier != body.node) {
        // Physics would pull it off a ladder or into a gap, so it follows the link as given.
        if let Ok(mut character) = character {
            character.set_velocity(Vector3::ZERO);
        }
        match link {
            Link::Teleport => body.jump(end),
            _ => body.place(body.node.get_global_position() + wish.velocity * seconds),
        }
        return false;
    }
    match character.map_err(Gd::try_cast::<RigidBody3D>) {
        Ok(character) => slide(character, wish, step_height, seconds),
        Err(Ok(mut rigid)) => {
            /// In metres per second squared. It is gradual, so that a shove is felt.
            const STEERING: f32 = 30.0;
            let velocity = rigid.get_linear_velocity();
            let steered =
                velocity.move_toward(Vector3 { y: velocity.y, ..wish.velocity }, STEERING * seconds);
            rigid.set_linear_velocity(wish.thrown.unwrap_or(steered));
            false
        }
        Err(Err(_)) => false,
    }
}

fn slide(mut body: Gd<CharacterBody3D>, wish: Wish, step_height: f32, seconds: f32) -> bool {
    /// What a throw loses along the floor, in metres per second squared.
    const FRICTION: f32 = 15.0;
    let (mut velocity, was_on_floor) = (wish.velocity, body.is_on_floor());
    let is_grounded = body.get_motion_mode() == MotionMode::GROUNDED;
    if let Some(thrown) = wish.thrown {
        let is_flying = is_grounded && (!was_on_floor || thrown.y > 0.0);
        velocity = if is_flying {
            thrown + body.get_gravity() * seconds
        } else {
            thrown.move_toward(Vector3::ZERO, FRICTION * seconds)
        };
    } else if is_grounded {
        velocity.y = if was_on_floor { 0.0 } else { body.get_velocity().y + body.get_gravity().y * seconds };
    }
    // `move_and_slide` moves for the length of Godot's frame, which a step by hand need not have.
    let is_physics = Engine::singleton().is_in_physics_frame();
    let frame =
        if is_physics { body.get_physics_process_delta_time() } else { body.get_process_delta_time() } as f32;
    if frame <= 0.0 {
        return wish.thrown.is_some();
    }
    body.set_velocity(velocity * seconds / frame);
    body.move_and_slide();
    let slid = body.get_velocity() * frame / seconds;
    body.set_velocity(slid);
    if was_on_floor && body.is_on_wall() && wish.thrown.is_none() {
        step_up(&mut body, velocity.normalized_or_zero() * FOOTHOLD, Vector3::UP * step_height);
    }
    wish.thrown.is_some() && (slid.length() > 0.5 || (is_grounded && !body.is_on_floor()))
}

/// Paths lead up stairs, which a character body does not climb by itself.
fn step_up(body: &mut Gd<CharacterBody3D>, ahead: Vector3, rise: Vector3) {
    let from = body.get_global_transform();
    if ahead == Vector3::ZERO || body.test_move(from, rise) || body.test_move(from.translated(rise), ahead) {
        return;
    }
    body.set_global_transform(from.translated(rise + ahead));
    let steepest = body.get_floor_max_angle();
    if !body.move_and_collide(-rise).is_some_and(|landing| landing.get_angle() <= steepest) {
        body.set_global_transform(from);
    }
}
