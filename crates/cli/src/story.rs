//! Tells a run in a few lines: the first time that each notable thing happened, and how it all ended.

use std::collections::{BTreeMap, BTreeSet};

use denizen::{Error, Event, EventKind, Id, OrderOutcome, World};

use crate::terminal;

/// How many lines there may be before the lesser ones are left out, and before all are.
const MOST_LESSER: usize = 14;
const MOST_LINES: usize = 22;
const MOST_FAULTS: usize = 20;

#[derive(Default)]
pub struct Story {
    lines: Vec<String>,
    left_out: usize,
    /// Who has done what, so that it is told only once.
    told: BTreeSet<(Option<Id>, String)>,
    blows: usize,
    faults: Vec<Error>,
    replies: Vec<String>,
}

fn called(world: &World, id: Id) -> String {
    match world.someone(id) {
        Ok(someone) => someone
            .name()
            .map_or_else(|| format!("{} #{id}", someone.kind().unwrap_or("actor")), str::to_owned),
        Err(_) => format!("#{id}"),
    }
}

fn rounded(amount: f32) -> f64 {
    (f64::from(amount) * 10.0).round() / 10.0
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

impl Story {
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    pub fn replies(&self) -> &[String] {
        &self.replies
    }

    /// What a script asked to be told is never left out.
    pub fn reply(&mut self, world: &World, reply: String) {
        self.lines.push(format!("{:>6.1} s  {reply}", world.time()));
        self.replies.push(reply);
    }

    pub fn follow(&mut self, world: &World) {
        for event in world.events() {
            match &event.kind {
                EventKind::Damaged { .. } => self.blows += 1,
                EventKind::Fault { error, .. }
                    if self.faults.len() < MOST_FAULTS && !self.faults.contains(error) =>
                {
                    terminal::show_error("warning", error);
                    self.faults.push(error.clone());
                }
                _ => {}
            }
            let Some((deed, is_major)) = deed(world, event) else { continue };
            let entity = event.name.as_deref().filter(|_| event.id.is_none()).unwrap_or_default();
            if !self.told.insert((event.id, format!("{entity} {}", gist(&deed)))) {
                continue;
            }
            if self.lines.len() - self.replies.len() >= if is_major { MOST_LINES } else { MOST_LESSER } {
                self.left_out += 1;
                continue;
            }
            let who = match (&event.name, event.id, &event.kind) {
                (Some(name), ..) => name.to_string(),
                (_, Some(id), _) => called(world, id),
                (.., EventKind::Output { class, .. }) => format!("a {class}"),
                _ => "a door".to_owned(),
            };
            self.lines
                .push(format!("{:>6.1} s  {who} {deed}", event.tick as f64 / f64::from(world.tick_rate())));
        }
    }

    pub fn tell(self, world: &World, title: &str) -> Vec<String> {
        let mut states = BTreeMap::<&str, usize>::new();
        for npc in world.npcs() {
            let is_own = matches!(npc.layer(), denizen::Layer::Own | denizen::Layer::Dead);
            *states.entry(if is_own { npc.state() } else { "under orders or held" }).or_default() += 1;
        }
        let states: Vec<String> = states.iter().map(|(state, count)| format!("{count} {state}")).collect();
        let players = world.everyone().filter(|someone| someone.is_player()).map(|player| {
            let name = called(world, player.id());
            if player.is_alive() {
                format!("{name} has {} health", rounded(player.health()))
            } else {
                format!("{name} is dead")
            }
        });
        let ending: Vec<String> = (!states.is_empty())
            .then(|| states.join(", "))
            .into_iter()
            .chain(players)
            .chain([format!("{} landed", counted(self.blows, "blow"))])
            .collect();
        let mut lines = vec![format!(
            "{title}: {}, {} s at {} Hz",
            counted(world.npcs().count(), "NPC"),
            (world.time() * 100.0).round() / 100.0,
            world.tick_rate()
        )];
        lines.extend(self.lines);
        lines.extend(
            (self.left_out > 0)
                .then(|| format!("          and {} more; --events FILE lists everything", self.left_out)),
        );
        lines.push(format!("At the end: {}.", ending.join("; ")));
        lines.push(format!("State hash: {:016x}", world.state_hash()));
        lines
    }
}

/// A deed without its detail, or who else was in it.
fn gist(deed: &str) -> &str {
    let ends = [deed.find(':'), deed.find(" by "), deed.starts_with("notices").then_some("notices".len())];
    &deed[..ends.into_iter().flatten().min().unwrap_or(deed.len())]
}

/// What its subject did, with any detail after a colon, and whether that matters much.
fn deed(world: &World, event: &Event) -> Option<(String, bool)> {
    let by = |by: &Option<Id>| by.map(|by| format!(" by {}", called(world, by))).unwrap_or_default();
    Some(match &event.kind {
        EventKind::Enemy { reason, .. } if reason.contains("squad") => return None,
        EventKind::Enemy { enemy: Some(enemy), .. } => (format!("notices {}", called(world, *enemy)), false),
        // Taking or losing an enemy, and being born, say enough.
        EventKind::State { reason, .. } if ["it was spawned", "has_enemy"].contains(&&**reason) => {
            return None;
        }
        EventKind::State { to, reason, .. } => (format!("enters {to}: {reason}"), false),
        EventKind::Damaged { amount, by: attacker, .. } => {
            (format!("is hit{}: {} damage", by(attacker), rounded(*amount)), false)
        }
        EventKind::Died { by: killer, .. } => (format!("is killed{}", by(killer)), true),
        EventKind::Removed { reason, .. } => (format!("is gone: {reason}"), true),
        EventKind::OrderEnded { outcome: OrderOutcome::Done, .. } => {
            ("has done as ordered".to_owned(), false)
        }
        EventKind::OrderEnded {
            outcome: OrderOutcome::Failed(reason) | OrderOutcome::Unreachable(reason),
            ..
        } => (format!("cannot do as ordered: {reason}"), true),
        EventKind::Stuck { reason, gave_up: true, .. } => (format!("gives up: stuck {reason}"), true),
        EventKind::LinkBegan { link, .. } => (format!("takes a {}", link.name()), false),
        EventKind::Healed { by: healer, .. } => (format!("is healed{}", by(healer)), true),
        EventKind::PickedUp { class, .. } => (format!("picks up {class}"), false),
        EventKind::Launched { weapon, .. } => (format!("lets fly a {weapon}"), false),
        EventKind::Door { open: true, .. } => ("opens".to_owned(), false),
        EventKind::Output { output, activator, .. } => match (&**output, activator) {
            ("OnTrigger", _) => (format!("is set off{}", by(activator)), false),
            ("OnPressed", _) => (format!("is pressed{}", by(activator)), false),
            ("OnBreak", _) => (format!("is broken{}", by(activator)), false),
            ("OnSpawnNPC", Some(child)) => (format!("makes an NPC: {}", called(world, *child)), false),
            _ => return None,
        },
        _ => return None,
    })
}
