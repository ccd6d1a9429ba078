//! The outpost, drawn with plain shapes. Edit a file under `examples/outpost/npcs` while it runs.
//!
//! `cargo run -p denizen-bevy --features drawn-example --example outpost`

mod lookout;
mod looks;
mod overlay;
mod player;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use denizen_bevy::denizen::Seed;
use denizen_bevy::prelude::*;

fn main() -> AppExit {
    let assets =
        AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples").into(), ..default() };
    let window = Window { title: "Denizen: the outpost".into(), ..default() };
    let window = WindowPlugin { primary_window: Some(window), ..default() };
    // Or the skirmish would be over before a slow machine had its shaders.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let denizen = DenizenPlugin::default().configure(|_, project| Ok(project.kind(lookout::kind())));
    App::new()
        .add_plugins((DefaultPlugins.set(assets).set(window).set(render), denizen.hot_reload(true)))
        .add_plugins((looks::plugin, lookout::plugin, overlay::plugin, player::plugin))
        .insert_resource(ClearColor(Color::srgb(0.06, 0.07, 0.1)))
        .insert_resource(GlobalAmbientLight { brightness: 300.0, ..default() })
        .add_systems(Startup, start)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(WorldSource::new(assets.load("outpost/denizen.toml"), Seed(7)));
    let view = Transform::from_xyz(-2.0, 37.0, 17.0).looking_at(Vec3::new(-2.0, 0.0, -3.2), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, view));
    let sun = DirectionalLight { illuminance: 2200.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(Vec3::new(0.5, -1.0, -0.25), Vec3::Y)));
}
