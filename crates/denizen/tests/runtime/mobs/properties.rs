//! What holds whatever is done to a camp of pooled mobs and their minions.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

const LONGEST_EVADE: f32 = 3.0;
const CAPS: [(&str, u32); 2] = [("camp", 4), ("strays", 3)];

/// Runs `node` beside a task that reports its start and its stop.
fn watched(name: &'static str, node: Node) -> Node {
    Node::race([endless(name), node])
}

fn camp(seed: u64) -> Project {
    let rules = |threat: Threat| {
        threat.aggro(8.0, 2.0, 12.0).leash(14.0, 1.0).patience(2.0).longest_evade(LONGEST_EVADE)
    };
    let base = ["roam", "strategy", "return_home", "keep_up", "stunned", "die"].into_iter().fold(
        telling(Kind::new("wolf").extends("mob"), &["enter_combat", "leave_combat"]).change_threat(rules),
        |kind, part| kind.part(part, watched(part, Node::inherited())),
    );
    let meddle = Node::function(|me| {
        let Some(enemy) = me.enemy() else { return Ok(Progress::Done) };
        match (me.random() * 3.0) as u32 {
            0 => me.apply_aura(enemy, stun(0.5)),
            1 => me.order(enemy, Order::idle(0.3)),
            _ => me.damage(enemy, 60.0),
        }
        .map(|()| Progress::Done)
    });
    let howl = Ability::new().aim(Aim::Caster).cast_time(0.5).cooldown(6.0).summon("wolf", 2, Some(9.0));
    let orc = Kind::new("orc")
        .extends("wolf")
        .ability("howl", howl)
        .ability("drain", Ability::new().channel(1.0, 2).damage(5.0).cooldown(3.0).breaks_on_damage())
        .part("meddle", meddle)
        .part("rage", watched("rage", wait(0.5)))
        .at_health(0.5, "rage")
        .combat_timer(Timer::new("meddle", 0.2).every(1.0));
    let entry = |number: u8| {
        let (x, is_stray) = (f32::from(number) * 3.0 - 17.0, number % 2 == 1);
        let spawn = Spawn::of("orc").at(at(x, if is_stray { -7.0 } else { 7.0 })).wander(4.0);
        let spawn = if is_stray { spawn.faction("human_military") } else { spawn };
        SpawnEntry::new(spawn).pool(CAPS[usize::from(is_stray)].0).respawn(0.0, 2.0)
    };
    let builder = project(with_ledge(), [base.corpse_time(4.0).speed(4.0), orc]).spawns((0..12).map(entry));
    let builder = CAPS
        .iter()
        .fold(builder, |all, &(name, cap)| all.pool(SpawnPool::new(name).cap(cap).group(cap == 4)));
    let dormancy = if seed.is_multiple_of(2) { Dormancy::new() } else { Dormancy::new().dormant_beyond(6.0) };
    builder.dormancy(dormancy).build().unwrap()
}

fn meddle(
    world: &mut World,
    dice: &mut Dice,
    players: [Id; 2],
    orders: &mut BTreeSet<OrderId>,
) -> Result<()> {
    let npcs: Vec<Id> = world.npcs().map(|npc| npc.id()).collect();
    if npcs.is_empty() {
        return Ok(());
    }
    let ([mob, other], player) = ([(); 2].map(|()| npcs[dice.below(npcs.len())]), players[dice.below(2)]);
    let (place, seconds) = (at(dice.between(-18.0, 12.0), dice.between(-18.0, 18.0)), dice.between(0.0, 2.0));
    let state = ["roam", "idle", "combat", "evade", "follow", "guard", "formation"][dice.below(7)];
    match dice.below(20) {
        0 => world.set_health(mob, 0.0),
        1 => world.remove(mob),
        2 | 3 => world.resurrect(mob),
        4 => world.apply_aura(mob, stun(seconds), Some(player)),
        5 => world.hold(mob),
        6..=8 => world.release(mob),
        9 => world.taunt(mob, player, seconds),
        10 | 11 => world.set_state(mob, state),
        12 if !matches!(state, "combat" | "evade") => world.set_default_state(mob, state),
        13 => world.damage(mob, seconds * 40.0, Some(player)),
        14 => world.teleport(player, if dice.below(3) == 0 { LEDGE } else { place }),
        15 if mob != other => world.set_leader(mob, Some(other).filter(|_| dice.below(2) == 0)),
        16 if mob != other => {
            world.set_formation(mob, Some(Formation::new(other, 2.0, 90.0).evades_together(true)))
        }
        _ => {
            let forms =
                [Order::move_to(place), Order::behind(other), Order::idle(seconds), Order::perform("roam")];
            let order = forms[dice.below(4)].clone().timeout(seconds * 3.0);
            let order = if dice.below(3) == 0 { order.then_enter(state) } else { order };
            world.order(mob, order).map(|order| _ = orders.insert(order))
        }
    }
}

/// What the events and the world have shown so far.
#[derive(Default)]
struct Audit {
    /// Starts less stops, for each NPC's tasks.
    running: BTreeMap<(Id, String), i32>,
    fighting: BTreeSet<Id>,
    open_orders: BTreeSet<OrderId>,
    ended_orders: BTreeSet<OrderId>,
    evading_since: BTreeMap<Id, f64>,
    /// How often each sort of thing came about.
    seen: BTreeMap<&'static str, usize>,
}

impl Audit {
    fn hear(&mut self, event: &Event) {
        let sort = match (&event.kind, event.id) {
            (EventKind::Fault { error, .. }, _) => panic!("{error}"),
            (EventKind::OrderEnded { order, outcome, .. }, _) => {
                assert!(self.ended_orders.insert(*order), "{event:?}");
                self.open_orders.remove(order);
                outcome.name()
            }
            (EventKind::State { to, .. }, Some(id)) if &**to == "evade" => {
                // One evade can end and the next begin within a tick.
                self.evading_since.remove(&id);
                "evade"
            }
            (EventKind::Message { message, .. }, Some(id)) => {
                match message.split_once(' ') {
                    Some((call, name)) => {
                        *self.running.entry((id, name.into())).or_default() +=
                            if call == "start" { 1 } else { -1 }
                    }
                    None if &**message == "enter_combat" => assert!(self.fighting.insert(id), "{event:?}"),
                    None => assert!(self.fighting.remove(&id), "{event:?}"),
                }
                "message"
            }
            (EventKind::Removed { reason, .. }, _) if reason.contains("master") => "dismissal",
            (EventKind::Resurrected, _) => "resurrection",
            _ => return,
        };
        *self.seen.entry(sort).or_default() += 1;
    }

    fn check(&mut self, world: &World) {
        world.events().iter().for_each(|event| self.hear(event));
        self.running.retain(|_, count| *count != 0);
        for ((id, name), &count) in &self.running {
            assert!(count == 1 && world.npc(*id).is_ok(), "{id} runs {name} {count} times");
        }
        self.evading_since.retain(|&id, _| world.npc(id).is_ok_and(|npc| npc.is_evading()));
        for npc in world.npcs() {
            assert_eq!(npc.is_fighting(), self.fighting.contains(&npc.id()), "{npc:?}");
            assert!(
                npc.master().is_none_or(|id| world.npc(id).is_ok_and(|master| master.is_alive())),
                "{npc:?}"
            );
            assert!(npc.is_alive() || (npc.threats().count() == 0 && npc.casting().is_none()), "{npc:?}");
            if npc.is_evading() {
                let lasted = world.time() - *self.evading_since.entry(npc.id()).or_insert(world.time());
                assert!(lasted <= f64::from(LONGEST_EVADE) + 0.01 && npc.threats().count() == 0, "{npc:?}");
            }
        }
        for (name, cap) in CAPS {
            let pool = world.spawn_pool(name).unwrap();
            let is_member = |npc: &Npc<'_>| {
                world.spawn_point_of(npc.id()).unwrap().is_some_and(|point| point.pool() == Some(name))
            };
            let living = world.npcs().filter(|npc| npc.is_alive() && is_member(npc)).count() as u32;
            assert_eq!((pool.present, pool.present + pool.pending), (living, cap), "{pool:?}");
        }
    }
}

#[test]
fn the_lifecycle_and_the_pools_hold_through_random_play() {
    let (projects, mut seen) = ([camp(0), camp(1)], BTreeMap::new());

    for seed in 0..12 {
        println!("seed {seed}");
        let (mut world, mut dice) = (projects[seed as usize % 2].world(Seed(seed)).unwrap(), Dice(seed));
        let players =
            [-5.0, 5.0].map(|x| world.add_actor(Actor::player().at(at(x, 0.0)).health(1e7)).unwrap());
        let mut audit = Audit { seen, ..Audit::default() };
        for _ in 0..2000 {
            while dice.below(5) == 0 {
                meddle(&mut world, &mut dice, players, &mut audit.open_orders).unwrap();
            }
            if world.tick().is_multiple_of(41) {
                assert_loads(&world);
            }
            world.step();
            audit.check(&world);
        }
        CAPS.iter().for_each(|(name, _)| world.set_pool_active(name, false).unwrap());
        while let Some(id) = { world.npcs().next().map(|npc| npc.id()) } {
            world.remove(id).unwrap();
        }
        world.step();
        world.events().iter().for_each(|event| audit.hear(event));
        assert!(audit.open_orders.is_empty() && audit.running.values().all(|&count| count == 0));
        seen = audit.seen;
    }
    assert!(seen.len() == 10 && seen.values().all(|&count| count >= 5), "{seen:?}");
}
