//! Moves and turns what an instance holds.

use glam::{DAffine3, DMat3, DVec3};

use crate::vmf::document::Piece;

const POINT_KEYS: [&str; 3] = ["origin", "point0", "point1"];

/// Pitch, yaw and roll, though they only give a direction.
const DIRECTION_KEYS: [&str; 2] = ["movedir", "pushdir"];

/// From its `origin` and `angles`.
pub fn pose_of(piece: &Piece) -> DAffine3 {
    DAffine3::from_mat3_translation(rotation(angles_of(piece)), piece.vector("origin").unwrap_or_default())
}

pub fn apply(pose: &DAffine3, piece: &mut Piece) {
    for brush in &mut piece.brushes {
        brush.solid.transform(pose);
    }
    for key in POINT_KEYS {
        if let Some(point) = piece.vector(key) {
            piece.keys.set(key, written(pose.transform_point3(point)));
        }
    }
    if pose.matrix3 == DMat3::IDENTITY {
        return;
    }
    let turned = |angles| written(angles_from(pose.matrix3 * rotation(angles)));
    let slides = matches!(piece.keys.class().as_str(), "func_door" | "func_movelinear");
    for key in DIRECTION_KEYS {
        if let Some(angles) = piece.vector(key).or((slides && key == "movedir").then_some(DVec3::ZERO)) {
            piece.keys.set(key, turned(angles));
        }
    }
    // Brushes have been turned already.
    if piece.brushes.is_empty() {
        piece.keys.set("angles", turned(angles_of(piece)));
        piece.keys.remove("angle");
    }
}

fn angles_of(piece: &Piece) -> DVec3 {
    let yaw = || DVec3::Y * piece.vector("angle").unwrap_or_default().x;
    piece.vector("angles").filter(|&angles| angles != DVec3::ZERO).unwrap_or_else(yaw)
}

/// Roll about X, then pitch about Y, then yaw about Z.
fn rotation(angles: DVec3) -> DMat3 {
    // Right angles come out exact, so that brushes stay on the grid.
    let exact = |part: f64| if (part - part.round()).abs() < 1e-12 { part.round() } else { part };
    let [pitch, yaw, roll] = angles.to_array().map(|angle| libm::sincos(angle.to_radians()));
    let about = |(sin, cos): (f64, f64), axis: DVec3| {
        let column =
            |unit: DVec3| if unit == axis { unit } else { unit * exact(cos) + axis.cross(unit) * exact(sin) };
        DMat3::from_cols(column(DVec3::X), column(DVec3::Y), column(DVec3::Z))
    };
    about(yaw, DVec3::Z) * about(pitch, DVec3::Y) * about(roll, DVec3::X)
}

fn angles_from(rotation: DMat3) -> DVec3 {
    let (forward, left, up) = (rotation.x_axis, rotation.y_axis, rotation.z_axis);
    let level = forward.truncate().length();
    // Facing straight up or down, yaw and roll are the same turn.
    let (yaw, roll) = if level > 1e-6 {
        (libm::atan2(forward.y, forward.x), libm::atan2(left.z, up.z))
    } else {
        (libm::atan2(-left.x, left.y), 0.0)
    };
    // Yaws of -1 and -2 would be read as up and down.
    DVec3::new(
        libm::atan2(-forward.z, level).to_degrees(),
        yaw.to_degrees().rem_euclid(360.0),
        roll.to_degrees(),
    )
}

fn written(vector: DVec3) -> String {
    let [x, y, z] = vector.to_array().map(|part| (part * 1e4).round() / 1e4 + 0.0);
    format!("{x} {y} {z}")
}
