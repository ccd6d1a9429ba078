//! Each sort of edit that would make a world panic or hang is refused with its cause, and no genuine save is.

use denizen::*;
use rmpv::Value;

use super::keep::{self, SAVED_ON};
use super::mutator::{decode, encode};
use super::sealing::{LABEL, seal, seal_blocks, unseal, unseal_blocks};

/// Steps are keys or indices, and `*` is the first item in which the rest of them lead somewhere.
fn find<'a>(tree: &'a mut Value, steps: &[&str]) -> Option<&'a mut Value> {
    let Some((&step, rest)) = steps.split_first() else { return Some(tree) };
    let fits = |name: String| step == "*" || name.trim_matches('"') == step;
    match tree {
        Value::Array(items) => items
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| fits(at.to_string()))
            .find_map(|(_, item)| find(item, rest)),
        Value::Map(entries) => entries
            .iter_mut()
            .filter(|(key, _)| fits(key.to_string()))
            .find_map(|(_, value)| find(value, rest)),
        _ => None,
    }
}

#[track_caller]
fn edited(contents: &[u8], path: &str, value: Value) -> Vec<u8> {
    let mut tree = decode(contents);
    *find(&mut tree, &path.split('.').collect::<Vec<_>>()).unwrap_or_else(|| panic!("no {path}")) = value;
    encode(&tree)
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, words: &str) {
    let Err(error) = outcome else { panic!("it was taken, and not refused for `{words}`") };
    assert!(
        error.kind() == ErrorKind::Format && error.message().contains(words),
        "{error}, and not `{words}`"
    );
}

fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    Value::Array(items.into_iter().map(Into::into).collect())
}

fn variant(name: &str, value: Value) -> Value {
    Value::Map(vec![(name.into(), value)])
}

#[test]
fn an_edited_save_is_refused_with_its_cause_and_changes_nothing() {
    let mut world = keep::world_at(&keep::project(), SAVED_ON);
    let (save, ogre) = (world.save(), keep::one(&world, "ogre").to_number());
    let nest = (0..100).fold(Value::Nil, |inner, _| list([inner]));
    let cases: Vec<(&str, Value, &str)> = vec![
        ("info.level", nest, "damaged"),
        ("state.clock.tick", u64::MAX.into(), "the tick is out of range"),
        ("state.due", list([0]), "differ in length"),
        ("state.roster.free", list([1]), "free slots"),
        ("state.roster.generations.2", 5.into(), "an id is not its slot's (slot 2)"),
        ("state.roster.beings.1.health", f32::NAN.into(), "`state.roster.beings.1.health` is not a number"),
        ("state.roster.beings.1.forward", list([0.0_f32; 2]), "no direction"),
        ("state.roster.beings.1.species", Value::Nil, "an actor has an NPC's body"),
        ("state.minds.*.enemy.sensed_on", 9000.into(), "in the future"),
        ("state.minds.*.rare.formation.leader", 900.into(), "nobody has had"),
        ("state.crowd.awake.count", 0.into(), "miscounted"),
        ("state.crowd.planner.queue", list([900]), "waits for a path"),
        ("state.crowd.agents.0.velocity.0", f32::INFINITY.into(), "velocity is out of range (slot 0)"),
        ("state.animators.*.whole.time", 1e8_f32.into(), "a clip's time"),
        ("state.space.fixtures.*.mechanism.Platform.stop", 9.into(), "a platform's stops"),
        ("state.space.fixtures.0.solid.shapes.0.triangles.0.0", 99.into(), "shape is malformed"),
        ("state.society.squads.*.members.0", 900.into(), "nobody has had"),
        ("state.flights.0.owner", 900.into(), "nobody has had (projectile 0)"),
        ("state.spawning.added.pools.0.parent", 2.into(), "inside itself"),
        ("state.spawning.ledger.pools.0.present", 0.into(), "a pool's counts"),
        ("state.spawning.ledger.pools.0.urn.sums.0.0", 7.into(), "a pool's counts"),
        ("state.spawning.ledger.queue.0.0", 0.into(), "not queued once"),
        ("state.circuit.alarms.0.0", 0.into(), "an alarm is not its entity's"),
        (
            "state.circuit.queue.0.message.caller.Entity",
            900.into(),
            "the level lacks is referred to (input 0)",
        ),
        (
            "state.space.fixtures.0.carried.offset",
            list([1e30, 0.0, 0.0]),
            "a fixture's place is out of range",
        ),
        ("state.circuit.instances.*.memory.Case.unpicked", list([200]), "a case does not exist"),
        ("intents.0", list([ogre.into(), variant("Cue", list([0, 9]))]), "a part that it lacks (intent 0)"),
        ("intents.*.1.Shoot.shot.weapon", 9.into(), "a weapon that the kind lacks"),
        ("intents.*.1.Order.2.node", 60_000.into(), "an order names a part"),
    ];
    for (path, value, words) in cases {
        assert_refused(world.load(&seal(b"DENIZEN SAVE", &edited(&unseal(&save), path, value))), words);
        assert!(world.save() == save, "{path}");
    }
}

#[test]
fn a_save_from_any_tick_of_the_keep_is_taken_as_it_is() {
    let mut world = keep::world_at(&keep::project(), 0);
    while world.tick() < 300 {
        crate::support::assert_loads(&world);
        world.step();
        keep::direct(&mut world).unwrap();
    }
}

#[test]
fn a_fighter_who_is_not_in_the_world_does_no_harm() {
    let world = keep::world_at(&keep::project(), SAVED_ON);
    let fights = list(world.npcs().map(|npc| list([npc.id().to_number(), 0])));
    let save = seal(b"DENIZEN SAVE", &edited(&unseal(&world.save()), "state.society.fights", fights));
    assert!(super::trials::save(&world, &save));
}

#[test]
fn a_nan_that_a_script_only_passes_on_is_saved() {
    let kind = Kind::new("oracle").on("used", |me| {
        me.message("odds", f64::NAN);
        Ok(())
    });
    let (mut run, id) = crate::support::Run::alone(kind);
    run.interact(id, id).unwrap();
    let save = run.save();
    run.load(&save).unwrap();
    run.tick_once();
    assert_eq!(run.messages(), ["odds"]);
}

#[test]
fn what_a_later_release_adds_to_a_file_is_passed_over() {
    fn widen(tree: &mut Value) {
        match tree {
            Value::Array(items) => items.iter_mut().for_each(widen),
            Value::Map(entries) => {
                entries.iter_mut().for_each(|entry| widen(&mut entry.1));
                let has = |name: &str| entries.iter().any(|entry| entry.0.as_str() == Some(name));
                if entries.len() > 2 && (has("position") || has("release") || has("kind")) {
                    entries.insert(1, ("novelty".into(), list([1, 2])));
                    entries.reverse();
                }
            }
            _ => {}
        }
    }
    let widened = |signature, file: &[u8]| {
        let mut tree = decode(&unseal(file));
        widen(&mut tree);
        assert_ne!(encode(&tree), unseal(file));
        seal(signature, &encode(&tree))
    };
    let (project, folder) = (keep::project(), tempfile::tempdir().unwrap());
    let (world, path) = (keep::world_at(&project, SAVED_ON), folder.path().join("keep.baked"));
    assert!(project.load_world(&widened(b"DENIZEN SAVE", &world.save())).unwrap().0.save() == world.save());
    project.write_baked(&path).unwrap();
    std::fs::write(&path, widened(b"DENIZEN LEVL", &std::fs::read(&path).unwrap())).unwrap();
    assert!(Project::load(&path).unwrap().level().triangles().eq(project.level().triangles()));
}

#[test]
fn an_edited_recording_is_refused_with_its_cause() {
    let (project, folder) = (keep::project(), tempfile::tempdir().unwrap());
    let path = folder.path().join("keep.rec");
    keep::record(&project, &path, 45);
    let blocks = unseal_blocks(&std::fs::read(&path).unwrap());
    let field = |number: usize, path: &str, value: Value| {
        (number, [&blocks[number][..LABEL], &edited(&blocks[number][LABEL..], path, value)].concat())
    };
    let label = |number: usize, ticks: [u64; 2]| {
        (number, [ticks.map(u64::to_le_bytes).as_flattened(), &blocks[number][16..]].concat())
    };
    let cases = [
        (field(0, "tick_rate", 0.into()), "tick rate"),
        (field(0, "triangles.0.0", 9000.into()), "geometry"),
        (field(1, "keyframe", keep::world_at(&project, 5).save().into()), "of another tick"),
        (label(2, [30, 1 << 30]), "ticks that it does not hold"),
        (label(2, [31, 45]), "does not follow"),
    ];
    for ((number, block), words) in cases {
        let mut blocks = blocks.clone();
        blocks[number] = block;
        std::fs::write(&path, seal_blocks(blocks)).unwrap();
        assert_refused(Recording::open(&path).and_then(|recording| recording.replay(&project)), words);
    }
}
