//! Moves the node of an NPC or an actor: to where Denizen says, or by Godot's physics.

use denizen::Link;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;

/// Metres that a body is carried over the edge of a step, so that a capsule does not slide back off it.
const FOOTHOLD: f32 = 0.2;

pub fn character_of(node: &Gd<Node3D>) -> Option<Gd<CharacterBody3D>> {
    node.get_parent()?.try_cast().ok()
}

/// What moves when `node` does: its parent if that is a character, or else itself.
pub fn carrier_of(node: &Gd<Node3D>) -> Gd<Node3D> {
    character_of(node).map_or_else(|| node.clone(), Gd::upcast)
}

/// Puts `node`, which marks the feet, at a point.
pub fn place(node: &Gd<Node3D>, feet: Vector3) {
    let mut carrier = carrier_of(node);
    let offset = carrier.get_global_position() - node.get_global_position();
    carrier.set_global_position(feet + offset);
}

/// As `place`, with no smear from where it was.
pub fn jump(node: &Gd<Node3D>, feet: Vector3) {
    place(node, feet);
    carrier_of(node).reset_physics_interpolation();
}

pub fn turn(node: &Gd<Node3D>, rotation: f32) {
    let mut carrier = carrier_of(node);
    let angles = carrier.get_global_rotation();
    carrier.set_global_rotation(Vector3 { y: rotation, ..angles });
}

/// What a host-driven NPC wants of its body.
#[derive(Clone, Copy)]
pub struct Wish {
    pub velocity: Vector3,
    /// The link that it is crossing, and that link's far end.
    pub link: Option<(Link, Vector3)>,
}

/// Moves the character that carries `node`, if one does, for `seconds`.
pub fn drive(node: &Gd<Node3D>, wish: Wish, step_height: f32, seconds: f32) {
    let Some(mut body) = character_of(node).filter(|_| seconds > 0.0) else { return };
    if let Some((link, end)) = wish.link {
        // Physics would pull it off a ladder or into a gap, so it follows the link as given.
        body.set_velocity(Vector3::ZERO);
        return match link {
            Link::Teleport => jump(node, end),
            _ => place(node, node.get_global_position() + wish.velocity * seconds),
        };
    }
    let (mut velocity, was_on_floor) = (wish.velocity, body.is_on_floor());
    if body.get_motion_mode() == MotionMode::GROUNDED {
        velocity.y = if was_on_floor { 0.0 } else { body.get_velocity().y + body.get_gravity().y * seconds };
    }
    // `move_and_slide` moves for the length of Godot's frame, which a step by hand need not have.
    let is_physics = Engine::singleton().is_in_physics_frame();
    let frame =
        if is_physics { body.get_physics_process_delta_time() } else { body.get_process_delta_time() } as f32;
    if frame <= 0.0 {
        return;
    }
    body.set_velocity(velocity * seconds / frame);
    body.move_and_slide();
    let slid = body.get_velocity();
    body.set_velocity(slid * frame / seconds);
    if was_on_floor && body.is_on_wall() {
        step_up(&mut body, velocity.normalized_or_zero() * FOOTHOLD, Vector3::UP * step_height);
    }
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
