//! Labels, health bars and tracers.

use bevy::prelude::*;
use denizen_bevy::denizen::EventKind;
use denizen_bevy::prelude::*;

use crate::looks::colour_of;

const HELP: &str = "WASD walk    Space strike    P pause    F5 save    F9 load";
/// Labels are laid out on a plane a metre in front of the camera.
const TEXT_SIZE: f32 = 0.011;
const LABEL_ROOM: Vec2 = Vec2::new(TEXT_SIZE * 14.0, TEXT_SIZE * 2.5);
const TRACER_SECONDS: f32 = 0.3;

pub fn plugin(app: &mut App) {
    let mut over_all = GizmoConfig { depth_bias: -1.0, ..default() };
    over_all.line.width = 1.5;
    app.insert_gizmo_config(DefaultGizmoConfigGroup, over_all).add_systems(Update, (label, caption, trace));
}

fn label(
    everyone: Query<(&Inhabitant, &Transform, &Vitals)>,
    world: Single<&DenizenWorld>,
    camera: Single<&Transform, With<Camera>>,
    mut gizmos: Gizmos,
) {
    let project = |point: Vec3| {
        let seen = camera.rotation.inverse() * (point - camera.translation);
        seen.xy() / -seen.z
    };
    // Labels keep clear of bodies, and of each other.
    let mut taken: Vec<_> = everyone.iter().map(|(_, body, _)| project(body.translation + Vec3::Y)).collect();
    for (inhabitant, body, vitals) in everyone {
        let Ok(someone) = world.someone(inhabitant.id()) else { continue };
        let (name, colour) =
            (someone.name().or(someone.kind()).unwrap_or("actor"), colour_of(someone.kind()));
        let text = match world.npc(inhabitant.id()) {
            _ if !vitals.is_alive => format!("{name}: dead"),
            Ok(npc) => format!("{name}: {}", npc.doing().last().unwrap_or(&npc.state())),
            Err(_) => name.to_owned(),
        };
        let head = project(body.translation + Vec3::Y * someone.height());
        let mut spot = head + Vec2::Y * TEXT_SIZE * 1.5;
        while taken.iter().any(|other| (*other - spot).abs().cmplt(LABEL_ROOM).all()) {
            spot.y += TEXT_SIZE * 0.25;
        }
        taken.push(spot);
        let at = |point: Vec2| camera.transform_point(point.extend(-1.0));
        let above_bar = Isometry3d::new(at(spot + Vec2::Y * TEXT_SIZE), camera.rotation);
        gizmos.text(above_bar, &text, TEXT_SIZE, Vec2::ZERO, colour);
        gizmos.line(at(head), at(spot), colour.with_alpha(0.4));
        let [left, right] = [-2.0, 2.0].map(|side| at(spot + Vec2::X * TEXT_SIZE * side));
        let middle = left.lerp(right, vitals.health / vitals.full_health);
        gizmos.line(left, middle, Color::srgb(0.3, 1.0, 0.3));
        gizmos.line(middle, right, Color::srgb(1.0, 0.15, 0.15));
    }
}

fn caption(
    world: Option<Single<&DenizenWorld>>,
    camera: Single<&Transform, With<Camera>>,
    mut gizmos: Gizmos,
) {
    let text =
        world.map_or("Loading the outpost".to_owned(), |world| format!("{:.1} s    {HELP}", world.time()));
    let foot = Isometry3d::new(camera.transform_point(Vec3::new(0.0, -3.95, -10.0)), camera.rotation);
    gizmos.text(foot, &text, TEXT_SIZE * 12.0, Vec2::ZERO, Color::WHITE);
}

fn trace(
    mut events: MessageReader<DenizenEvent>,
    mut shots: Local<Vec<(f32, Vec3, Vec3)>>,
    time: Res<Time>,
    mut gizmos: Gizmos,
) {
    let now = time.elapsed_secs();
    for event in events.read() {
        if let EventKind::Shot { from, to, .. } = event.kind {
            shots.push((now, from.into(), to.into()));
        }
    }
    shots.retain(|(fired, ..)| now - fired < TRACER_SECONDS);
    shots.iter().for_each(|&(_, from, to)| gizmos.line(from, to, Color::srgb(1.0, 0.9, 0.3)));
}
