//! Meshes and clips for what the plugin spawns. A game would load models here.

use std::f32::consts::FRAC_PI_2;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use denizen_bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clips>()
        .add_observer(dress_level)
        .add_observer(redress_level)
        .add_observer(dress_fixture)
        .add_observer(dress_inhabitant)
        .add_observer(dress_projectile);
}

pub fn colour_of(kind: Option<&str>) -> Color {
    match kind {
        None => Color::WHITE,
        Some("soldier") => Color::srgb(0.55, 0.75, 1.0),
        Some("melon") => Color::srgb(0.35, 0.9, 0.3),
        Some("pit_drone") => Color::srgb(1.0, 0.5, 0.15),
        Some("medic") => Color::srgb(1.0, 0.55, 0.75),
        Some("lookout") => Color::srgb(0.3, 0.9, 1.0),
        Some(_) => Color::srgb(1.0, 0.95, 0.55),
    }
}

#[derive(SystemParam)]
struct Studio<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Studio<'_, '_> {
    fn paint(&mut self, mesh: impl Into<Mesh>, colour: Color) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        let material = StandardMaterial { base_color: colour, perceptual_roughness: 1.0, ..default() };
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(material)))
    }

    fn dress(&mut self, entity: Entity, triangles: impl Iterator<Item = [[f32; 3]; 3]>, colour: Color) {
        let corners: Vec<_> = triangles.filter(|triangle| !is_roof(triangle)).flatten().collect();
        if corners.is_empty() {
            return;
        }
        // Higher is lighter, so that storeys can be told apart from above.
        let shade =
            |corner: &[f32; 3]| LinearRgba::gray(0.22 + corner[1].clamp(0.0, 7.0) * 0.06).to_f32_array();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, corners.iter().map(shade).collect::<Vec<_>>())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        let look = self.paint(mesh, colour);
        self.commands.entity(entity).insert(look);
    }
}

/// Left off, so that those indoors can be seen. The tops of walls are as high, but narrow.
fn is_roof(corners: &[[f32; 3]; 3]) -> bool {
    let [a, b, c] = corners.map(Vec3::from);
    a.y.min(b.y).min(c.y) > 6.0 && Triangle3d::new(a, b, c).area() > 20.0
}

const STONE: Color = Color::srgb(0.55, 0.58, 0.64);

fn dress_level(added: On<Add, DenizenWorld>, worlds: Query<&DenizenWorld>, mut studio: Studio) -> Result {
    studio.dress(added.entity, worlds.get(added.entity)?.level().triangles(), STONE);
    Ok(())
}

fn redress_level(reload: On<WorldReloaded>, worlds: Query<&DenizenWorld>, mut studio: Studio) -> Result {
    studio.dress(reload.entity, worlds.get(reload.entity)?.level().triangles(), STONE);
    Ok(())
}

fn dress_fixture(
    added: On<Add, Fixture>,
    fixtures: Query<&Fixture>,
    worlds: Query<&DenizenWorld>,
    mut studio: Studio,
) -> Result {
    let fixture = fixtures.get(added.entity)?;
    let triangles = worlds.get(fixture.world())?.fixture_triangles(fixture.id())?;
    studio.dress(added.entity, triangles, Color::srgb(1.0, 0.7, 0.3));
    Ok(())
}

fn dress_inhabitant(
    added: On<Add, Inhabitant>,
    inhabitants: Query<&Inhabitant>,
    worlds: Query<&DenizenWorld>,
    clips: Res<Clips>,
    mut studio: Studio,
) -> Result {
    let (entity, inhabitant) = (added.entity, inhabitants.get(added.entity)?);
    let someone = worlds.get(inhabitant.world())?.someone(inhabitant.id())?;
    let (radius, height) = (someone.radius(), someone.height());
    let trunk = Mesh::from(Capsule3d::new(radius, (height - 2.0 * radius).max(0.0)));
    let trunk = studio.paint(trunk.translated_by(Vec3::Y * height / 2.0), colour_of(someone.kind()));
    let visor = studio.paint(Cuboid::new(radius, 0.16, radius), Color::BLACK);
    let visor = (visor, Transform::from_xyz(0.0, height * 0.75, -radius * 0.8));
    studio.commands.entity(entity).insert((
        Visibility::default(),
        AnimationPlayer::default(),
        clips.0.clone(),
        children![(trunk, trunk_bone(), AnimatedBy(entity), children![visor])],
    ));
    Ok(())
}

fn dress_projectile(added: On<Add, NpcProjectile>, mut studio: Studio) {
    let look = studio.paint(Cuboid::new(0.18, 0.18, 0.5), Color::srgb(1.0, 0.2, 0.2));
    studio.commands.entity(added.entity).insert(look);
}

fn trunk_bone() -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new("trunk"))
}

/// One set for every kind. Each clip tilts the trunk, and Denizen stretches it to the kind's own length.
#[derive(Resource)]
struct Clips(NpcAnimations);

impl FromWorld for Clips {
    fn from_world(world: &mut World) -> Self {
        let (pitch, roll) = (Quat::from_rotation_x, Quat::from_rotation_z);
        let tilts: [(&[&str], _); 5] = [
            (&["idle", "attention", "reload"], [0.0, 0.04, 0.0].map(pitch)),
            (&["walk", "run"], [-0.15, 0.15, -0.15].map(roll)),
            (
                &["spit", "slam", "swing", "kick", "throw", "salute", "return_salute"],
                [0.0, -0.5, 0.0].map(pitch),
            ),
            (&["burst", "small_flinch", "cower"], [0.0, 0.25, 0.0].map(pitch)),
            (&["diesimple", "die_headshot"], [0.0, 1.2, FRAC_PI_2].map(pitch)),
        ];
        let mut clips = Vec::new();
        for (names, tilts) in tilts {
            let keys =
                AnimatableKeyframeCurve::new([0.0, 0.5, 1.0].into_iter().zip(tilts)).expect("three keys");
            let mut clip = AnimationClip::default();
            clip.add_curve_to_target(
                trunk_bone(),
                AnimatableCurve::new(animated_field!(Transform::rotation), keys),
            );
            let clip = world.add_asset(clip);
            clips.extend(names.iter().map(|name| (name, clip.clone())));
        }
        Self(NpcAnimations::from_clips(clips, &mut world.resource_mut()))
    }
}
