//! A file's nodes, at rest or as an animation moves them.

use denizen_core::Result;
use glam::DAffine3;

use super::curve::Curve;
use super::schema::Animation;
use crate::gltf::accessor::Source;
use crate::gltf::schema::{Node, item};
use crate::gltf::transform;
use crate::malformed;

pub struct Tree<'a> {
    pub nodes: &'a [Node],
    pub parents: Vec<Option<usize>>,
    /// Every node, parents first.
    pub order: Vec<usize>,
}

/// An animation's curves, by node.
pub struct Tracks<'a> {
    pub seconds: f64,
    nodes: Vec<Track<'a>>,
}

#[derive(Default)]
struct Track<'a> {
    translation: Option<Curve<'a, 3>>,
    rotation: Option<Curve<'a, 4>>,
    scale: Option<Curve<'a, 3>>,
}

impl<'a> Tree<'a> {
    pub fn new(nodes: &'a [Node]) -> Result<Self> {
        let mut parents = vec![None; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                item(nodes, child, "node")?;
                if parents[child].replace(index).is_some() {
                    return Err(malformed(format!("node {child} has two parents")));
                }
            }
        }
        let mut pending: Vec<usize> =
            (0..nodes.len()).rev().filter(|&node| parents[node].is_none()).collect();
        let mut order = Vec::new();
        while let Some(node) = pending.pop() {
            order.push(node);
            pending.extend(nodes[node].children.iter().rev());
        }
        if order.len() < nodes.len() {
            return Err(malformed("a node is its own ancestor"));
        }
        Ok(Self { nodes, parents, order })
    }

    pub fn name(&self, node: usize) -> String {
        self.nodes[node].name.clone().unwrap_or_else(|| format!("node {node}"))
    }

    /// Each node's transform in the file's space.
    pub fn at_rest(&self) -> Vec<DAffine3> {
        self.chain(self.nodes.iter().map(transform::of_node).collect())
    }

    pub fn posed(&self, tracks: &Tracks, time: f64) -> Result<Vec<DAffine3>> {
        let locals = self.nodes.iter().zip(&tracks.nodes).map(|(node, track)| {
            // The format does not let a node with a matrix be animated.
            if node.matrix.is_some() {
                return Ok(transform::of_node(node));
            }
            Ok(transform::compose(
                sample(track.translation.as_ref(), time)?.or(node.translation),
                sample(track.rotation.as_ref(), time)?.or(node.rotation),
                sample(track.scale.as_ref(), time)?.or(node.scale),
            ))
        });
        Ok(self.chain(locals.collect::<Result<_>>()?))
    }

    fn chain(&self, mut transforms: Vec<DAffine3>) -> Vec<DAffine3> {
        for &node in &self.order {
            if let Some(parent) = self.parents[node] {
                transforms[node] = transforms[parent] * transforms[node];
            }
        }
        transforms
    }
}

impl<'a> Tracks<'a> {
    pub fn open(source: &'a Source, animation: &Animation) -> Result<Self> {
        let all = &source.document.nodes;
        let mut tracks = Self { seconds: 0.0, nodes: all.iter().map(|_| Track::default()).collect() };
        for channel in &animation.channels {
            let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
            let times = source.elements::<1>(sampler.input.value())?;
            let [end] = times.get(times.count.saturating_sub(1))?;
            if !end.is_finite() {
                return Err(malformed("a key's time is not a finite number"));
            }
            tracks.seconds = tracks.seconds.max(end);
            let Some(node) = channel.target.node else { continue };
            item(all, node, "node")?;
            let track = &mut tracks.nodes[node];
            match channel.target.path.as_str() {
                "translation" => track.translation = Some(Curve::open(source, sampler)?),
                "rotation" => track.rotation = Some(Curve::open(source, sampler)?),
                "scale" => track.scale = Some(Curve::open(source, sampler)?),
                _ => {}
            }
        }
        Ok(tracks)
    }
}

fn sample<const N: usize>(curve: Option<&Curve<N>>, time: f64) -> Result<Option<[f64; N]>> {
    curve.map(|curve| curve.at(time)).transpose()
}
