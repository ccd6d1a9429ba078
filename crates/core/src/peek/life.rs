//! An NPC's daily life, in words: its group, its spot, its partner and what it last tried to say.

use super::Peek;
use crate::brain::Npc;
use crate::calendar::clock_face;
use crate::population::PopulationView;
use crate::social::Claim;
use crate::spots::VisitPhase;
use crate::value::{Id, Value};

impl<'a> Peek<'a> {
    /// The first tag of the spot at which it has taken its place.
    pub fn spot_in_use(self, npc: Npc<'_>) -> Option<&'a str> {
        let visit = npc.mind.rare.visit.filter(|visit| visit.phase >= VisitPhase::Entering)?;
        Some(&self.0.sim.frozen().spots().get(visit.spot)?.tags[0])
    }

    pub fn shared(self, npc: Npc<'a>) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let group = self.0.sim.npcs.society.groups.get(self.0.group_of(npc.id()).unwrap_or_default());
        let values = npc.species.shared.iter().zip(&npc.species.first_shared);
        values.map(move |(name, first)| {
            (&**name, group.and_then(|group| group.variables.get(name)).unwrap_or(first))
        })
    }

    /// Each a label and a fact. One with nothing to say is left out.
    pub fn life(self, npc: Npc<'_>, called: &dyn Fn(Id) -> String) -> Vec<(&'static str, String)> {
        let (world, id, rare) = (self.0.sim.frozen(), npc.id(), &npc.mind.rare);
        let (society, left) =
            (world.society, |tick: u64| world.clock.seconds_at(tick.saturating_sub(world.clock.tick)));
        let spot = rare.visit.map(|visit| {
            let label = world
                .spots()
                .get(visit.spot)
                .map_or_else(|| "a spot that is gone".to_owned(), |spot| spot.label());
            match visit.phase {
                VisitPhase::Claiming | VisitPhase::Walking => format!("on its way to {label}"),
                VisitPhase::Aligning | VisitPhase::Entering => format!("taking its place at {label}"),
                VisitPhase::Acting if visit.until == u64::MAX => {
                    format!("at {label}, until it has something else to do")
                }
                VisitPhase::Acting => format!("at {label}, for {:.0} s more", left(visit.until)),
                VisitPhase::Leaving => format!("leaving {label}"),
            }
        });
        let sought = society.meetings.sought_by(id).map(|topic| format!("waiting for one, for `{topic}`"));
        let slots =
            npc.mind.claims.iter().filter(|claim| society.holds(id, claim)).filter_map(|claim| match claim {
                Claim::Slot { name, .. } | Claim::GroupSlot { name, .. } => Some(&**name),
                Claim::Item(_) | Claim::Spot(..) => None,
            });
        let waiting =
            rare.voice.pending().map(|remark| format!("`{}`: waiting for its turn", remark.concept));
        let facts = [
            ("hour", npc.species.graph.has_routine.then(|| clock_face(self.0.hour()))),
            (
                "group",
                self.0
                    .group_of(id)
                    .map(|name| format!("{name}, with {} more", society.groups.mates_of(id).count())),
            ),
            ("slots", Some(slots.collect::<Vec<_>>().join(", ")).filter(|slots| !slots.is_empty())),
            ("spot", spot),
            ("partner", society.meetings.partner_of(id).map(called).or(sought)),
            ("bark", waiting.or(rare.voice.outcome().map(str::to_owned))),
            ("stance", npc.is_crouched().then(|| "crouching".to_owned())),
        ];
        facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect()
    }
}
