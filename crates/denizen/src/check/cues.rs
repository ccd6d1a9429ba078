//! What can set a scene off, found by following the wiring backwards.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use denizen_core::internal::{Device, Start};

use super::graph::{EntityGraph, Incoming};

pub const BEGINS: &[&str] = &["BeginSequence", "Use"];
const SETS_OFF: &[&str] = &["BeginSequence", "Use", "MoveToPosition"];
/// These never make an entity fire.
const SILENT: &[&str] = &["Kill", "KillHierarchy", "Disable", "CancelPending", "Cancel", "AddOutput"];

#[derive(Default)]
pub struct Cues {
    /// The scenes that lead to it, each with the seconds of delay between.
    pub leads: BTreeMap<u32, f32>,
    /// It starts by itself, or by something other than a scene.
    pub is_independent: bool,
    /// An entity that only the host runs, if nothing else sets it off.
    pub unsimulated: Option<u32>,
    /// Something in the level takes it past its idle.
    pub is_begun: bool,
    /// Something in the level has it look for its actor.
    pub is_set_off: bool,
}

impl Cues {
    pub fn of(graph: &EntityGraph<'_>, scene: u32) -> Self {
        let (start, leads) = (graph.scenes[&scene].start, graph.forerunners(scene).map(|lead| (lead, 0.0)));
        let mut cues = Self { leads: leads.collect(), ..Self::default() };
        cues.is_begun = start == Start::Play || !cues.leads.is_empty() || graph.is_sent(scene, BEGINS);
        cues.is_set_off = cues.is_begun || start != Start::Nothing || graph.is_sent(scene, SETS_OFF);
        let mut is_simulated = start != Start::Nothing;
        let first = graph.incoming(scene).iter().filter(|sent| sent.is_any(SETS_OFF));
        let mut open: VecDeque<(&Incoming, f32)> = first.map(|sent| (sent, sent.delay)).collect();
        let mut seen = BTreeSet::new();
        while let Some((sent, delay)) = open.pop_front() {
            let device = graph.device(sent.from);
            if graph.scenes.contains_key(&sent.from) && !sent.output.to_lowercase().starts_with("oncancel") {
                cues.leads.entry(sent.from).or_insert(delay);
            } else if matches!(
                device,
                Device::Unsimulated | Device::Prop | Device::Performance { script: None, .. }
            ) {
                cues.unsimulated.get_or_insert(sent.from);
            } else if !only_passes_on(device) || sent.output.eq_ignore_ascii_case("OnSpawn") {
                is_simulated = true;
            } else if seen.insert(sent.from) {
                let earlier = graph.incoming(sent.from).iter().filter(|sent| !sent.is_any(SILENT));
                open.extend(earlier.map(|sent| (sent, delay + sent.delay)));
            }
        }
        cues.leads.remove(&scene);
        cues.is_independent = is_simulated || cues.unsimulated.is_some() || cues.leads.is_empty();
        cues.unsimulated = cues.unsimulated.filter(|_| !is_simulated);
        cues
    }
}

fn only_passes_on(device: &Device) -> bool {
    use Device::{Branch, Case, Compare, Counter, Gate, Relay, Sentence};
    matches!(
        device,
        Relay { .. } | Counter { .. } | Branch { .. } | Case { .. } | Compare { .. } | Gate | Sentence(_)
    )
}
