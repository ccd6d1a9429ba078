//! Results do not depend on which thread runs a script.

use denizen_core::{Event, EventKind, Spawn};

use crate::support::{load, world_of};

const SWARM: &str = "
    local WEIGHTS = { left = 1.5, right = 2.5, back = 0.25 }
    return npc 'a' {
        body = { radius = 0.2 }, vars = { mood = 0, calls = 0 },
        brain = forever { choose {
            when(function() return math.random() < 0.002 end, function() while true do end end),
            when(function(me) return me.vars.calls % 7 == 3 end, function(me)
                me.vars.calls += 1
                me:go_to(me:random_point(2) or me.position)
            end),
            function(me)
                for name, weight in WEIGHTS do
                    me.vars.mood = math.sin(me.vars.mood + #`{name}{me.id}` * math.random()) + weight ^ 0.3
                end
                me.vars.calls += 1
            end,
        } },
    }";

fn swarm(text: &str, threads: usize) -> (u64, Vec<Event>) {
    let mut world = world_of(load(text).unwrap(), threads).unwrap();
    for place in 0..1200 {
        let at = [(place % 30) as f32 * 0.9 - 19.0, 0.0, (place / 30) as f32 * 0.9 - 18.0];
        world.spawn(Spawn::of("a").at(at)).unwrap();
    }
    let mut events = Vec::new();
    for _ in 0..45 {
        world.step();
        events.extend_from_slice(world.events());
    }
    assert!(world.npcs().all(|npc| npc.var("calls").unwrap().as_number() > Some(5.0)));
    (world.state_hash(), events)
}

#[test]
fn one_thread_and_four_give_the_same_hash_and_faults() {
    let (hash, events) = swarm(SWARM, 1);
    assert!(events.iter().any(|event| matches!(event.kind, EventKind::Fault { .. })));
    assert!((hash, events) == swarm(SWARM, 4));
    assert_ne!(hash, swarm(&SWARM.replace("2.5", "2.6"), 4).0);
}
