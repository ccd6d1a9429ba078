//! A kind written in Rust, with a task that a Bevy system carries out.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use denizen_bevy::denizen::{Kind, Node, Spawn, Value};
use denizen_bevy::prelude::*;

pub fn kind() -> Kind {
    let stroll = Node::attempt(Node::named("wander").with("radius", 4));
    let round = Node::sequence([Node::named("scan").with("seconds", 3), stroll]);
    Kind::new("lookout").speed(2.0).host_task("scan").brain(Node::forever(round))
}

pub fn plugin(app: &mut App) {
    app.add_observer(post).add_systems(Update, scan).add_host_task("scan", |task| {
        let seconds = task.argument("seconds").and_then(Value::as_number).unwrap_or(1.0);
        Scan(Timer::from_seconds(seconds as f32, TimerMode::Once))
    });
}

fn post(world: On<Add, DenizenWorld>, mut commands: Commands) {
    commands.spawn((
        SpawnNpc(Spawn::of("lookout")),
        InWorld(world.entity),
        Transform::from_xyz(7.0, 0.0, 5.0),
    ));
}

#[derive(Component)]
struct Scan(Timer);

fn scan(
    mut scans: Query<(&mut HostTask, &mut Scan)>,
    places: Query<&Transform>,
    time: Res<Time>,
    mut gizmos: Gizmos,
) {
    for (mut task, mut scan) in &mut scans {
        if scan.0.tick(time.delta()).is_finished() {
            task.finish();
        } else if let Ok(npc) = places.get(task.npc()) {
            let ground = Isometry3d::new(npc.translation + Vec3::Y * 0.1, Quat::from_rotation_x(FRAC_PI_2));
            gizmos.circle(ground, 0.5 + 2.5 * scan.0.fraction(), Color::srgb(0.3, 0.9, 1.0));
        }
    }
}
