//! Shows an NPC's clips on an `AnimationPlayer`.

use std::collections::BTreeMap;

use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle, AnimationNodeIndex, AnimationNodeType};
use bevy_animation::{AnimationClip, AnimationPlayer};
use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;

use crate::inhabitants::Dormant;
use crate::poses::{NpcClip, NpcPose};

/// Bevy blends by ratios of weights, in which a layer that hides all below it would be infinite.
const LEAST_SHARE_BELOW: f32 = 1e-4;

/// Has the first `AnimationPlayer` on this NPC or below it show the NPC's clips, by their names in any case.
///
/// Denizen keeps the clock, so each node is paused at the clip's phase and weight. That player is given the graph.
/// Its other nodes are left to the game.
#[derive(Component, Clone, Debug)]
pub struct NpcAnimations {
    graph: Handle<AnimationGraph>,
    whole: BTreeMap<String, AnimationNodeIndex>,
    upper: BTreeMap<String, AnimationNodeIndex>,
    player: Option<Entity>,
}

impl NpcAnimations {
    /// For the nodes of this graph, with none named yet.
    pub fn new(graph: Handle<AnimationGraph>) -> Self {
        Self { graph, whole: BTreeMap::new(), upper: BTreeMap::new(), player: None }
    }

    /// With a new graph of these clips, such as a glTF file's `named_animations`. Clone it for each NPC of the kind.
    pub fn from_clips<N: AsRef<str>>(
        clips: impl IntoIterator<Item = (N, Handle<AnimationClip>)>,
        graphs: &mut Assets<AnimationGraph>,
    ) -> Self {
        let mut graph = AnimationGraph::new();
        let add = |(name, clip): (N, _)| (name.as_ref().to_owned(), graph.add_clip(clip, 1.0, graph.root));
        let whole = clips.into_iter().map(add).collect();
        Self { whole, ..Self::new(graphs.add(graph)) }
    }

    /// Names the node that shows a clip on the whole body.
    #[must_use]
    pub fn clip(mut self, name: &str, node: AnimationNodeIndex) -> Self {
        self.whole.insert(name.to_owned(), node);
        self
    }

    /// Names the node that shows a clip on the upper body. It should be a sibling of the others, with the legs
    /// masked out.
    #[must_use]
    pub fn upper_clip(mut self, name: &str, node: AnimationNodeIndex) -> Self {
        self.upper.insert(name.to_owned(), node);
        self
    }

    /// The node, phase and weight of each layer.
    fn layers(&self, pose: &NpcPose) -> [Option<(AnimationNodeIndex, f32, f32)>; 3] {
        let layer = |nodes: &BTreeMap<String, _>, clip: &Option<NpcClip>| {
            let clip = clip.as_ref()?;
            let alike =
                || nodes.iter().find(|(name, _)| name.eq_ignore_ascii_case(&clip.name)).map(|(_, node)| node);
            Some((*nodes.get(&clip.name).or_else(alike)?, clip.phase, clip.weight))
        };
        let (mut clip, mut fading) = (layer(&self.whole, &pose.clip), layer(&self.whole, &pose.fading));
        // A node has one phase, so a clip cannot fade into itself.
        if let Some((node, _, weight)) = &mut clip {
            *weight += fading.take_if(|fading| fading.0 == *node).map_or(0.0, |fading| fading.2);
        }
        let upper = layer(&self.upper, &pose.upper);
        [
            clip,
            fading,
            upper.map(|(node, phase, share)| (node, phase, share / (1.0 - share).max(LEAST_SHARE_BELOW))),
        ]
    }
}

fn duration(graph: &AnimationGraph, node: AnimationNodeIndex, clips: &Assets<AnimationClip>) -> Option<f32> {
    match &graph.get(node)?.node_type {
        AnimationNodeType::Clip(clip) => clips.get(clip).map(AnimationClip::duration),
        _ => None,
    }
}

pub(crate) fn show_clips(
    mut npcs: Query<(Entity, &NpcPose, &mut NpcAnimations), Without<Dormant>>,
    mut players: Query<(&mut AnimationPlayer, Option<&AnimationGraphHandle>)>,
    children: Query<&Children>,
    graphs: If<Res<Assets<AnimationGraph>>>,
    clips: If<Res<Assets<AnimationClip>>>,
    mut commands: Commands,
) {
    for (npc, pose, mut animations) in &mut npcs {
        // A model's scene may be spawned frames after its NPC, or be replaced.
        if !animations.player.is_some_and(|entity| players.contains(entity)) {
            let mut family = std::iter::once(npc).chain(children.iter_descendants(npc));
            animations.player = family.find(|&entity| players.contains(entity));
        }
        let (Some(entity), Some(graph)) = (animations.player, graphs.get(&animations.graph)) else {
            continue;
        };
        let Ok((mut player, handle)) = players.get_mut(entity) else { continue };
        if handle.is_none_or(|handle| handle.0 != animations.graph) {
            player.stop_all();
            commands.entity(entity).try_insert(AnimationGraphHandle(animations.graph.clone()));
        }
        let layers = animations.layers(pose);
        for &node in animations.whole.values().chain(animations.upper.values()) {
            match layers.iter().flatten().find(|layer| layer.0 == node) {
                Some(&(_, phase, weight)) => {
                    let seconds = duration(graph, node, &clips).unwrap_or(0.0);
                    player.play(node).pause().set_weight(weight).set_seek_time(phase * seconds);
                }
                None => _ = player.stop(node),
            }
        }
    }
}
