//! The words that an event's or an NPC's fields can hold, so that a test or a breakpoint cannot wait for a typo.

use super::Peek;
use crate::brain::{Op, Species, Usage};
use crate::error::{Result, did_you_mean};
use crate::event::SceneStage;
use crate::kind::near_miss;
use crate::level::{COMMON_INPUTS, COMMON_OUTPUTS, Device};
use crate::population::PopulationView;

const CONTROLS: [&str; 5] = ["own", "order", "scene", "held", "dead"];
const OUTCOMES: [&str; 6] = ["done", "timed_out", "target_lost", "unreachable", "failed", "cancelled"];

fn states(species: &Species) -> impl Iterator<Item = &str> {
    (0..species.graph.machines.len())
        .flat_map(|machine| species.graph.states_of(machine))
        .map(|state| &*state.name)
}

fn schedules(species: &Species) -> impl Iterator<Item = &str> {
    let nodes = species.graph.nodes.iter();
    nodes.flat_map(|node| match &node.op {
        Op::Schedule { name, .. } => vec![&**name],
        Op::Routine(stretches) => stretches.iter().map(|stretch| &*stretch.name).collect(),
        _ => Vec::new(),
    })
}

impl<'a> Peek<'a> {
    /// Refuses a word that a field of this name can never hold. Any word passes for a field that it does not know.
    pub fn check_word(self, field: &str, word: &str) -> Result<()> {
        let (catalog, kinds) = (&self.0.sim.catalog(), self.0.sim.catalog().species.iter());
        let devices = catalog.wiring.entities().map(|entity| &entity.logic.device).chain([&Device::Npc]);
        let wires = catalog.wiring.entities().flat_map(|entity| &entity.connections);
        let (sort, known): (&str, Vec<&str>) = match field {
            // One with no machine is in no state, and one who is dead is said to be so.
            "state" => (field, kinds.flat_map(states).chain(["", "dead"]).collect()),
            "kind" => (field, kinds.map(|kind| &*kind.name).collect()),
            "schedule" => (field, kinds.flat_map(schedules).collect()),
            "to" => {
                let named = kinds.flat_map(|kind| states(kind).chain(schedules(kind)));
                ("state or schedule", named.chain(CONTROLS).collect())
            }
            "control" => (field, CONTROLS.into()),
            "outcome" => (field, OUTCOMES.into()),
            "stage" => (field, SceneStage::NAMES.into()),
            "ability" | "casting" => {
                ("ability", kinds.flat_map(|kind| &kind.abilities).map(|ability| &*ability.name).collect())
            }
            "weapon" => {
                (field, kinds.flat_map(|kind| &kind.arsenal.weapons).map(|armed| &*armed.name).collect())
            }
            "event" => {
                let clips = kinds.flat_map(|kind| &kind.rig.clips);
                ("clip's event", clips.flat_map(|clip| &clip.cues).map(|cue| &*cue.name).collect())
            }
            "output" => {
                let stock = devices.flat_map(|device| device.outputs()).chain(COMMON_OUTPUTS).copied();
                (field, stock.chain(wires.map(|wire| &*wire.output)).collect())
            }
            "input" => {
                let stock = devices.flat_map(|device| device.inputs()).chain(COMMON_INPUTS).copied();
                let own = kinds.flat_map(|kind| kind.handler_names.iter().chain(&kind.conditions.own));
                (field, stock.chain(wires.map(|wire| &*wire.input)).chain(own.map(|name| &**name)).collect())
            }
            "tag" => (field, self.0.sim.blueprint.vocabulary.words(Usage::SpotTagged).collect()),
            "aura" => (field, self.0.sim.blueprint.vocabulary.words(Usage::AuraGiven).collect()),
            _ => return Ok(()),
        };
        // A host may make up any of these, so only a near miss is refused.
        let is_open = matches!(field, "input" | "output" | "aura" | "kind" | "tag");
        let is_known =
            known.iter().any(|known| *known == word || (is_open && known.eq_ignore_ascii_case(word)));
        if is_known || (is_open && near_miss(word, known.iter().copied()).is_none()) {
            Ok(())
        } else {
            Err(did_you_mean(&format!("{sort} called"), word, known))
        }
    }
}
