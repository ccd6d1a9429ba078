//! The player, and the keys.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use denizen_bevy::denizen::{Actor, Stimulus, StimulusKind};
use denizen_bevy::prelude::*;

const SPEED: f32 = 5.0;
const REACH: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Slot>().add_observer(enter).add_systems(
        Update,
        (
            walk,
            strike.run_if(input_just_pressed(KeyCode::Space)),
            pause.run_if(input_just_pressed(KeyCode::KeyP)),
            save.run_if(input_just_pressed(KeyCode::F5)),
            load.run_if(input_just_pressed(KeyCode::F9)),
        ),
    );
}

fn enter(added: On<Add, DenizenWorld>, worlds: Query<&DenizenWorld>, mut commands: Commands) -> Result {
    let player = worlds.get(added.entity)?.project().player().unwrap_or_else(Actor::player);
    commands.spawn((DenizenActor(player.health(300.0)), InWorld(added.entity)));
    Ok(())
}

/// A game would use its physics. This borrows the navmesh.
fn walk(
    player: Single<(&mut Transform, &Vitals), With<DenizenActor>>,
    world: Single<&DenizenWorld>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) -> Result {
    let (mut body, vitals) = player.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way =
        Dir3::new(Vec3::new(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS)));
    let (Ok(way), true) = (way, vitals.is_alive) else { return Ok(()) };
    let stride = SPEED * time.delta_secs();
    let footing = world.navigator().nearest_point((body.translation + way * stride).into())?;
    if let Some(point) =
        footing.map(Vec3::from).filter(|point| point.distance(body.translation) < stride + 0.5)
    {
        body.translation = point;
    }
    body.look_to(way, Vec3::Y);
    Ok(())
}

fn strike(
    player: Single<(&Inhabitant, &Transform), With<DenizenActor>>,
    npcs: Query<(&Inhabitant, &Transform, &Vitals), With<NpcKind>>,
    mut world: Single<&mut DenizenWorld>,
) -> Result {
    let (me, here) = (player.0.id(), player.1.translation);
    world.emit(Stimulus::new(StimulusKind::Combat, here.into(), 12.0).from(me))?;
    for (npc, there, vitals) in npcs {
        if vitals.is_alive && there.translation.distance(here) < REACH {
            world.damage(npc.id(), 15.0, Some(me))?;
        }
    }
    Ok(())
}

fn pause(mut time: ResMut<Time<Virtual>>) {
    if time.is_paused() { time.unpause() } else { time.pause() }
}

#[derive(Resource, Default)]
struct Slot(Option<Vec<u8>>);

fn save(world: Single<&DenizenWorld>, mut slot: ResMut<Slot>) {
    slot.0 = Some(world.save());
}

fn load(mut world: Single<&mut DenizenWorld>, slot: Res<Slot>) -> Result {
    if let Some(save) = &slot.0 {
        world.load(save)?.iter().for_each(|problem| warn!("{problem}"));
    }
    Ok(())
}
