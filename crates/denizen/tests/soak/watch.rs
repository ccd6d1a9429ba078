//! What must hold throughout, and once the players have gone.

use std::collections::BTreeMap;
use std::fmt;

use denizen::*;
use glam::Vec3;

use crate::hamlet;
use crate::soak::Example;

/// An error says what is wrong.
pub type Verdict = Result<(), String>;

/// Something that an NPC may do for a while, but not for longer than its bound in seconds.
struct Plight {
    name: &'static str,
    bound: f64,
    /// Only the warcamp's mobs are held to it.
    is_for_mobs: bool,
    holds: fn(&World, &Npc<'_>, &History) -> bool,
}

impl Plight {
    fn applies_to(&self, example: Example) -> bool {
        example == Example::Warcamp || !self.is_for_mobs
    }
}

const PLIGHTS: [Plight; 10] = [
    // The stock `longest_evade` is 15 s.
    Plight { name: "evading", bound: 16.0, is_for_mobs: true, holds: |_, npc, _| npc.is_evading() },
    // A walker gives up after 10 s, and so does a mob with no path.
    Plight {
        name: "wanting to move, and not moving",
        bound: 12.0,
        is_for_mobs: false,
        holds: |world, npc, history| is_halted(world, npc, history) && !is_hemmed_in(world, npc),
    },
    // It lasts for as long as they stand there, and no player keeps to one plan for more than 45 s.
    Plight {
        name: "held up by others",
        bound: 60.0,
        is_for_mobs: false,
        holds: |world, npc, history| is_halted(world, npc, history) && is_hemmed_in(world, npc),
    },
    // The longest pause on a route is 6 s. The miner waits for an escort.
    Plight {
        name: "standing on its patrol",
        bound: 20.0,
        is_for_mobs: true,
        holds: |_, npc, history| {
            is_free(npc) && !history.has_moved && history.patrols && npc.state() == "roam"
        },
    },
    Plight {
        name: "off the mesh",
        bound: 1.0,
        is_for_mobs: false,
        holds: |_, npc, _| npc.is_alive() && !npc.is_on_mesh(),
    },
    // A fight lasts 2 s beyond the last blow, and a player who has gone may have left it burning for 8 s.
    Plight {
        name: "in a fight with no one",
        bound: 11.0,
        is_for_mobs: true,
        holds: |world, npc, history| {
            npc.is_fighting()
                && !npc.enemy().into_iter().chain(history.struck_by).any(|id| is_alive(world, id))
        },
    },
    Plight {
        name: "in a fight with no blows",
        bound: 60.0,
        is_for_mobs: true,
        holds: |_, npc, history| npc.is_fighting() && !history.has_traded_blows,
    },
    // The trader attends for as long as people keep talking to him.
    Plight {
        name: "under orders",
        bound: 30.0,
        is_for_mobs: true,
        holds: |world, npc, _| {
            let is_customer =
                |other: Someone<'_>| other.is_player() && apart(other.position(), npc.position()) < 8.0;
            npc.layer() == Layer::Order
                && !(npc.doing().contains(&"attend") && world.everyone().any(is_customer))
        },
    },
    Plight {
        name: "alive with no point or master",
        bound: 1.0,
        is_for_mobs: true,
        holds: |world, npc, _| {
            let has_point = world.spawn_point_of(npc.id()).unwrap().is_some();
            npc.is_alive() && !has_point && !npc.master().is_some_and(|id| is_alive(world, id))
        },
    },
    Plight {
        name: "a corpse",
        bound: 3601.0,
        is_for_mobs: false,
        holds: |_, npc, _| !npc.is_alive() && !hamlet::is_resident(npc),
    },
];

fn apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    Vec3::from(a).distance(b.into())
}

fn is_alive(world: &World, id: Id) -> bool {
    world.someone(id).is_ok_and(|someone| someone.is_alive())
}

fn is_free(npc: &Npc<'_>) -> bool {
    npc.is_alive() && !npc.is_dormant() && !npc.is_stunned()
}

fn is_halted(world: &World, npc: &Npc<'_>, history: &History) -> bool {
    let is_open = |goal| apart(goal, npc.position()) > 1.5 && !waits_its_turn(world, npc, goal);
    is_free(npc) && !history.has_moved && npc.goal().is_some_and(is_open)
}

/// Whether someone is as close as those behind whom a walker will queue.
fn is_hemmed_in(world: &World, npc: &Npc<'_>) -> bool {
    let gap = |other: &Someone<'_>| apart(other.position(), npc.position()) - other.radius() - npc.radius();
    world.everyone().any(|other| other.id() != npc.id() && other.is_alive() && gap(&other) < 0.5)
}

/// Behind a front row of three or more round its goal, there may be no gap for it.
fn waits_its_turn(world: &World, npc: &Npc<'_>, goal: [f32; 3]) -> bool {
    let is_in_front = |other: &Someone<'_>| {
        other.id() != npc.id() && other.is_alive() && (0.1..1.7).contains(&apart(other.position(), goal))
    };
    apart(npc.position(), goal) < 4.0 && world.everyone().filter(is_in_front).count() >= 3
}

#[derive(Default)]
struct History {
    /// Where it was when it last counted as having moved.
    anchor: [f32; 3],
    /// Since the last look.
    has_moved: bool,
    has_traded_blows: bool,
    struck_by: Option<Id>,
    patrols: bool,
    /// When each of its plights began.
    since: [Option<f64>; PLIGHTS.len()],
}

pub struct Watch {
    example: Example,
    histories: BTreeMap<Id, History>,
    longest: [f64; PLIGHTS.len()],
}

impl Watch {
    pub fn new(example: Example) -> Self {
        Self { example, histories: BTreeMap::new(), longest: [0.0; PLIGHTS.len()] }
    }

    /// Call it after each tick. It looks at everything five times a second.
    pub fn check(&mut self, world: &World) -> Verdict {
        for event in world.events() {
            if let EventKind::Damaged { by, .. } = event.kind {
                if let Some(victim) = event.id.and_then(|id| self.histories.get_mut(&id)) {
                    victim.struck_by = by;
                }
                for id in [event.id, by].iter().flatten() {
                    self.histories.entry(*id).and_modify(|history| history.has_traded_blows = true);
                }
            }
        }
        if !world.tick().is_multiple_of(u64::from(world.tick_rate() / 5)) {
            return Ok(());
        }
        self.histories.retain(|&id, _| world.npc(id).is_ok());
        for npc in world.npcs().filter(|npc| npc.has_body()) {
            self.check_npc(world, &npc)?;
        }
        check_pools(world)
    }

    fn check_npc(&mut self, world: &World, npc: &Npc<'_>) -> Verdict {
        let history = self.histories.entry(npc.id()).or_default();
        history.patrols |= npc.is("has_route").unwrap() && npc.kind() != Some("miner");
        history.has_moved = apart(history.anchor, npc.position()) > 0.5;
        if history.has_moved {
            history.anchor = npc.position();
        }
        for (index, plight) in PLIGHTS.iter().enumerate() {
            let holds = plight.applies_to(self.example) && (plight.holds)(world, npc, history);
            history.since[index] = holds.then(|| history.since[index].unwrap_or(world.time()));
            let lasted = history.since[index].map_or(0.0, |since| world.time() - since);
            self.longest[index] = self.longest[index].max(lasted);
            if lasted > plight.bound {
                return Err(format!(
                    "one has been {} for {lasted:.1} s: {}",
                    plight.name,
                    describe(world, npc)
                ));
            }
        }
        (history.has_traded_blows, history.struck_by) = (false, None);
        Ok(())
    }
}

impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (plight, longest) in PLIGHTS.iter().zip(self.longest) {
            if plight.applies_to(self.example) {
                writeln!(f, "{longest:>9.1} s at most {}, of {} allowed", plight.name, plight.bound)?;
            }
        }
        Ok(())
    }
}

fn describe(world: &World, npc: &Npc<'_>) -> String {
    let (kind, health, goal) = (npc.kind(), npc.health(), npc.goal());
    let enemy = npc.enemy().and_then(|id| world.someone(id).ok());
    let is_near = |other: &Someone<'_>| {
        other.is_alive() && (0.01..3.5).contains(&apart(other.position(), npc.position()))
    };
    let near: Vec<_> = world.everyone().filter(is_near).collect();
    format!("{kind:?}, with {health} health, goal {goal:?} and enemy {enemy:?}: {npc:?}, beside {near:?}")
}

/// Counts the points themselves, and not only what their pools say of them.
fn check_pools(world: &World) -> Verdict {
    let is_taken = |point: &SpawnPoint<'_>| match point.state() {
        PointState::Living(id) => is_alive(world, id),
        PointState::Pending { seconds_left, .. } => seconds_left.is_finite(),
        state => state == PointState::Object,
    };
    // The hamlet has no such event, and no pools.
    let is_day = world.is_game_event_on("night") == Ok(false);
    for pool in world.spawn_pools().filter(|pool| !(is_day && pool.name == "haunting")) {
        let points = || world.spawn_points().filter(|point| point.pool() == Some(pool.name));
        let target = if pool.cap == 0 { points().count() } else { pool.cap as usize };
        let taken = points().filter(is_taken).count();
        if taken != target || (pool.present + pool.pending) as usize != target {
            return Err(format!("a pool has {taken} living or pending, of {target}: {pool:?}"));
        }
    }
    match world.spawn_points().find(|point| point.pool().is_none() && !is_taken(point)) {
        Some(point) => Err(format!("a point has nobody living or pending: {point:?}")),
        None => Ok(()),
    }
}

pub fn check_pools_are_full(world: &World) -> Verdict {
    match world.spawn_points().find(|point| matches!(point.state(), PointState::Pending { .. })) {
        Some(point) => Err(format!("a point is still pending: {point:?}")),
        None => Ok(()),
    }
}

/// Home is on its route, beside a leader who is on theirs, or within a wolf's wander of its point.
pub fn check_all_are_home(world: &World) -> Verdict {
    let is_home = |npc: &Npc<'_>| {
        let is_near = |place| apart(place, npc.position()) < 4.0;
        let is_beside = |other: Npc<'_>| {
            other.is_alive() && other.doing().contains(&"patrol") && is_near(other.position())
        };
        match npc.doing().last() {
            Some(&"patrol") => true,
            Some(&"keep_formation") => world.npcs().any(is_beside),
            _ => world.spawn_point_of(npc.id()).unwrap().is_some_and(|point| is_near(point.position())),
        }
    };
    let is_at_peace = |npc: &Npc<'_>| {
        let is_whole = npc.health() == npc.full_health();
        is_whole && !npc.is_fighting() && npc.threats().count() + npc.auras().count() == 0
    };
    match world.npcs().find(|npc| npc.is_alive() && !(is_home(npc) && is_at_peace(npc))) {
        Some(npc) => Err(format!(
            "at {:.0} s, one is not home, whole and at peace: {}",
            world.time(),
            describe(world, &npc)
        )),
        None => Ok(()),
    }
}
