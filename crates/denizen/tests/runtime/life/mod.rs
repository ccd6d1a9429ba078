//! Living worlds: groups, spots, days, barks, steering and directors.

mod arguments;
mod barks;
mod days;
mod directors;
mod groups;
mod spots;
mod steering;

use denizen::{Kind, Node, Value};

use crate::support::Run;

/// One with no brain of its own, which is not in anyone's way of thinking.
fn person(name: &str, brain: Node) -> Kind {
    Kind::new(name).radius(0.35).height(1.8).speed(4.0).brain(brain)
}

fn nobody() -> Value {
    Value::list::<Value>([])
}

/// A save of each tick runs on as the world itself does.
#[track_caller]
fn assert_survives_saves(run: &mut Run, seconds: f32) {
    for _ in 0..(seconds * run.tick_rate() as f32) as u32 {
        let mut twin = run.world.clone();
        assert_eq!(twin.load(&run.save()), Ok(Vec::new()));
        run.tick_once();
        twin.step();
        assert_eq!(twin.state_hash(), run.state_hash(), "at tick {}", run.tick());
    }
    assert_eq!(run.faults(), []);
}

#[cfg(feature = "luau")]
#[test]
fn the_hamlet_runs_on_from_a_save_at_any_hour() {
    let project = denizen::Project::load(crate::support::outpost().with_file_name("hamlet")).unwrap();
    let mut run = Run::of(&project);
    run.player([2.0, 0.0, 2.0]);
    for hour in [7.6, 12.0, 18.0, 23.2] {
        run.set_hour(hour).unwrap();
        run.pass(18.0);
        assert_survives_saves(&mut run, 2.0);
    }
}
