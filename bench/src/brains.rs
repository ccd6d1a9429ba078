//! One reactive tree of 15 nodes, run by Denizen's brain and by `bonsai-bt`.

use std::time::Duration;

use bonsai_bt::{Action, BT, Behavior, Event, Select, Sequence, Status, UpdateArgs};
use denizen::{Branch, Condition, Kind, Level, Locomotion, Node, Progress, Project, Seed, Spawn, World};
use denizen_core::internal::WorldInternals;

use crate::Result;
use crate::clock::{self, Stopwatch, TIMED};
use crate::random::Random;
use crate::targets::{Target, Targets};

const AGENTS: usize = 10_000;
/// The share of agents for whom a fact changes in each tick.
const NEWS: f32 = 0.05;
const FACTS: [&str; 4] = ["hurt", "foe", "close", "noise"];
const DEEDS: [&str; 5] = ["run_off", "strike", "pursue", "look_into", "stroll"];

/// Each is an index into `FACTS` or `DEEDS`.
#[derive(Clone)]
enum Leaf {
    Fact(usize),
    Deed(usize),
}

#[derive(Default)]
struct Blackboard {
    facts: [bool; 4],
    deed: usize,
}

/// With no memory, so that it drops what it is doing as soon as something else matters more.
fn bonsai_tree() -> Behavior<Leaf> {
    let when =
        |fact: usize, then: Behavior<Leaf>| Sequence(vec![Action(Leaf::Fact(fact)), then]).memory(false);
    let deed = |deed: usize| Action(Leaf::Deed(deed));
    let fight = Select(vec![when(2, deed(1)), deed(2)]).memory(false);
    Select(vec![when(0, deed(0)), when(1, fight), when(3, deed(3)), deed(4)]).memory(false)
}

/// The same. A guard drops its branch when its own condition fails, or that of an earlier branch comes to hold.
fn kind() -> Kind {
    let [hurt, foe, close, noise] = FACTS.map(Condition::named);
    let [run_off, strike, pursue, look_into, stroll] = DEEDS.map(Node::named);
    let reactive = |branches: Vec<(Option<Condition>, Node)>| {
        let mut earlier: Vec<Condition> = Vec::new();
        Node::choose(branches.into_iter().map(|(own, node)| {
            let holds = Condition::all(earlier.iter().cloned().chain(own.clone()));
            earlier.extend(own.map(|own| !own));
            Branch::when(holds.clone(), Node::guard(holds, node))
        }))
    };
    let fight = reactive(vec![(Some(close), strike), (None, pursue)]);
    let brain =
        reactive(vec![(Some(hurt), run_off), (Some(foe), fight), (Some(noise), look_into), (None, stroll)]);
    let kind = Kind::new("agent").locomotion(Locomotion::Fixed).think_rate(30.0).brain(brain);
    let kind = FACTS.iter().fold(kind, |kind, fact| kind.var(fact, false));
    DEEDS.iter().fold(kind, |kind, deed| kind.part(deed, Node::function(|_| Ok(Progress::Running))))
}

fn world() -> Result<World> {
    let level = Level::builder().block([0.0, -1.0, 0.0], [200.0, 0.0, 200.0]).build()?;
    let mut world = Project::builder(level).kind(kind()).build()?.world(Seed(1))?;
    for agent in 0..AGENTS {
        world.spawn(Spawn::of("agent").at([(agent % 100) as f32 * 2.0, 0.0, (agent / 100) as f32 * 2.0]))?;
    }
    Ok(world)
}

/// Steps a world, and returns the time of the phase in which brains run.
fn time_brains(world: &mut World) -> Duration {
    world.measure(true);
    world.step();
    let phases = world.metrics().phases.into_iter();
    phases.filter(|&(phase, _)| phase == "senses and brains").map(|(_, time)| time).sum()
}

pub fn reactive(targets: &mut Targets) -> Result<()> {
    let mut trees: Vec<_> = (0..AGENTS).map(|_| BT::new(bonsai_tree(), Blackboard::default())).collect();
    let (mut world, tick) = (world()?, Event::from(UpdateArgs { dt: 1.0 / 30.0 }));
    let ids: Vec<_> = world.npcs().map(|npc| npc.id()).collect();
    let (mut watches, mut randoms) = ([1; 2].map(Stopwatch::new), [4; 2].map(Random));
    for contender in clock::turns(2) {
        for _ in 0..(AGENTS as f32 * NEWS) as usize {
            let random = &mut randoms[contender];
            let [agent, fact] =
                [AGENTS, FACTS.len()].map(|count| random.between(0.0, count as f32) as usize % count);
            let holds = random.chance(0.3);
            match contender {
                0 => trees[agent].blackboard_mut().facts[fact] = holds,
                _ => world.set_var(ids[agent], FACTS[fact], holds)?,
            }
        }
        if contender == 1 {
            watches[1].add(time_brains(&mut world));
            continue;
        }
        watches[0].time(|| {
            for tree in &mut trees {
                tree.tick(&tick, &mut |leaf, board| match *leaf.action {
                    Leaf::Fact(fact) => {
                        (if board.facts[fact] { Status::Success } else { Status::Failure }, leaf.dt)
                    }
                    Leaf::Deed(deed) => {
                        board.deed = deed;
                        bonsai_bt::RUNNING
                    }
                });
            }
        });
    }
    let agree = world
        .npcs()
        .zip(&trees)
        .all(|(npc, tree)| npc.doing().last() == Some(&DEEDS[tree.blackboard().deed]));
    let [bonsai, denizen] = &watches;
    say!("\nThe brain: a reactive tree of 15 nodes, {AGENTS} agents");
    say!(
        "bonsai-bt {:.1} ns a tick, Denizen {:.1}",
        bonsai.micros_each(AGENTS) * 1e3,
        denizen.micros_each(AGENTS) * 1e3
    );
    let provisos = [
        (agree, "they chose differently"),
        (world.effort().thinks == (AGENTS * TIMED) as u64, "some thinks were left out"),
    ];
    targets.add(
        "The brain, times faster than bonsai-bt",
        bonsai.median_ratio_to(denizen),
        Target::AtLeast(5.0),
        &provisos,
    );
    Ok(())
}
