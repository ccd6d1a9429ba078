//! What keeps an NPC from attacking or arriving, in the words that the console and the inspector show.

use super::Peek;
use crate::brain::Npc;
use crate::combat::Hindrance;
use crate::value::Id;
use crate::world::HoldUp;

impl<'a> Peek<'a> {
    /// A sentence for each attack and ability while it has an enemy, for its last miss, and for what holds it up.
    pub fn setbacks(self, npc: Npc<'a>, called: &dyn Fn(Id) -> String) -> Vec<String> {
        let (world, id) = (self.0, npc.id());
        let place = |point| world.level().frame().to_editor(point).map(|part| format!("{part:.1}")).join(",");
        let mut lines = Vec::new();
        if npc.enemy().is_some() {
            for (attack, hindrance) in world.explain_attacks(id).unwrap_or_default() {
                lines.push(match hindrance {
                    None => format!("can make {attack}"),
                    Some(Hindrance::Friend { id }) => {
                        format!("cannot make {attack}: {} is in the way", called(id))
                    }
                    Some(wall @ Hindrance::Blocked { position }) => {
                        format!("cannot make {attack}: {wall} at {}", place(position))
                    }
                    Some(other) => format!("cannot make {attack}: {other}"),
                });
            }
            for (ability, fault) in world.explain_abilities(id).unwrap_or_default() {
                lines.push(match fault {
                    None => format!("can cast {ability}"),
                    Some(fault) => format!("cannot cast {ability}: {fault}"),
                });
            }
            if let Some(miss) = npc.last_miss() {
                lines.push(format!("last missed because {miss}"));
            }
        }
        match world.explain_hold_up(id) {
            Ok(Some(HoldUp::Body { id })) => {
                lines.push(format!("is held up: {} stands in its way", called(id)))
            }
            Ok(Some(gap @ HoldUp::NoWay { end, .. })) => {
                lines.push(format!("is held up: {gap}, at {}", place(end)))
            }
            Ok(Some(other)) => lines.push(format!("is held up: {other}")),
            Ok(None) | Err(_) => {}
        }
        lines
    }
}
