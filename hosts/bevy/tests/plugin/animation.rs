//! Bevy's animation shows what Denizen plays.

use bevy_animation::animation_curves::{AnimatableCurve, AnimatableKeyframeCurve, AnimatedField};
use bevy_animation::graph::AnimationGraph;
use bevy_animation::{AnimatedBy, AnimationClip, AnimationPlayer, AnimationTargetId, animated_field};
use bevy_asset::{Assets, Handle};

use crate::support::*;

fn target(bone: &'static str) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(bone))
}

/// Puts both bones at `x`, and raises them by a metre over a length that is not the kind's.
fn clip(game: &mut Game, x: f32) -> Handle<AnimationClip> {
    let mut clip = AnimationClip::default();
    for bone in ["leg", "arm"] {
        let keys = AnimatableKeyframeCurve::new([(0.0, Vec3::X * x), (4.0, Vec3::new(x, 1.0, 0.0))]).unwrap();
        clip.add_curve_to_target(
            target(bone),
            AnimatableCurve::new(animated_field!(Transform::translation), keys),
        );
    }
    game.app.world_mut().resource_mut::<Assets<AnimationClip>>().add(clip)
}

/// A player two levels down, as in a glTF scene. Returns its leg and its arm.
fn rig(game: &mut Game, npc: Entity) -> [Entity; 2] {
    let scene = game.spawn((Transform::default(), ChildOf(npc)));
    let player = game.spawn((Transform::default(), AnimationPlayer::default(), ChildOf(scene)));
    ["leg", "arm"]
        .map(|bone| game.spawn((Transform::default(), target(bone), AnimatedBy(player), ChildOf(player))))
}

#[test]
fn bones_follow_the_phase_and_the_cross_fade() {
    let mut game = Game::new();
    let (npc, id) = game.npc("dancer", 0.0, 0.0);
    let clips = [("Idle", clip(&mut game, 0.0)), ("wave", clip(&mut game, 10.0))];
    let animations = NpcAnimations::from_clips(clips, &mut game.app.world_mut().resource_mut());
    game.insert(npc, animations);
    game.pass(0.2);
    let [leg, _] = rig(&mut game, npc);
    game.pass(0.8);
    assert_near(game.get::<Transform>(leg).translation, [0.0, 0.5, 0.0], 0.05);

    game.world().order(id, Order::perform("greet")).unwrap();
    let mut blended = 0;
    game.until(1.0, |game| {
        let NpcPose { clip: Some(clip), fading, .. } = game.get(npc) else { panic!("it plays nothing") };
        let share = if clip.name == "wave" { clip.weight } else { 0.0 };
        let height =
            [Some(clip), fading.as_ref()].into_iter().flatten().map(|clip| clip.phase * clip.weight).sum();
        assert_near(game.get::<Transform>(leg).translation, [10.0 * share, height, 0.0], 0.001);
        blended += usize::from(share > 0.0 && share < 1.0);
        share == 1.0
    });
    assert!(blended > 4);
}

#[test]
fn an_upper_clip_shows_on_its_own_bones_only() {
    let mut game = Game::new();
    let (npc, id) = game.npc("dancer", 0.0, 0.0);
    let mut graph = AnimationGraph::new();
    graph.add_target_to_mask_group(target("leg"), 0);
    let idle = graph.add_clip(clip(&mut game, 1.0), 1.0, graph.root);
    let wave = graph.add_clip_with_mask(clip(&mut game, 10.0), 1, 1.0, graph.root);
    let graph = game.app.world_mut().resource_mut::<Assets<AnimationGraph>>().add(graph);
    game.insert(npc, NpcAnimations::new(graph).clip("idle", idle).upper_clip("wave", wave));
    let bones = rig(&mut game, npc);
    game.world().order(id, Order::perform("greet_in_passing")).unwrap();
    game.pass(0.6);
    let [leg, arm] = bones.map(|bone| game.get::<Transform>(bone).translation.x);
    assert!(
        (leg - 1.0).abs() < 0.01 && (arm - 10.0).abs() < 0.01,
        "the leg is at {leg} and the arm at {arm}"
    );
    game.pass(1.0);
    assert_eq!(bones.map(|bone| game.get::<Transform>(bone).translation.x), [1.0; 2]);
}
