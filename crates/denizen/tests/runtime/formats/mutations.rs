//! Genuine files are changed, sealed again and used. They may be refused, but nothing may panic or hang.
//!
//! `DENIZEN_ROUNDS` sets how many of each are tried, and `DENIZEN_FIRST_ROUND` the seed of the first.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Once, mpsc};
use std::time::Duration;

use denizen::*;
use rmpv::Value;

use super::mutator::{Mutator, decode, encode, scramble};
use super::sealing::{LABEL, seal, seal_blocks, unseal, unseal_blocks};
use super::{keep, trials};
use crate::support::{Dice, outpost};

/// A round takes milliseconds, so one that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);

thread_local! {
    /// On a thread that runs rounds: where its last panic was, and what that said.
    static LAST_PANIC: RefCell<Option<[String; 2]>> = const { RefCell::new(None) };
}

fn note_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let site = panic.location().map(ToString::to_string).unwrap_or_default();
            let noted = [site, panic.payload_as_str().unwrap_or_default().to_owned()];
            if LAST_PANIC.with_borrow_mut(|last| last.as_mut().map(|last| *last = noted).is_none()) {
                usual(panic);
            }
        }));
    });
    LAST_PANIC.set(Some(Default::default()));
}

/// `draw` makes a case and describes it, and `try_out` says whether that was taken. Every site of a panic is listed.
fn assert_survives<Case>(
    usual_rounds: u64,
    draw: impl Fn(&mut Dice) -> (Case, String) + Send + 'static,
    try_out: impl Fn(Case) -> bool + Send + 'static,
) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let (first, rounds) =
        (setting("DENIZEN_FIRST_ROUND").unwrap_or(0), setting("DENIZEN_ROUNDS").unwrap_or(usual_rounds));
    let (begin, begun) = mpsc::channel();
    let worker = std::thread::spawn(move || {
        note_panics();
        let (mut taken, mut faults) = (0, BTreeMap::new());
        for round in first..first + rounds {
            let (case, story) = draw(&mut Dice(xxhash_rust::xxh3::xxh3_64(&round.to_le_bytes())));
            let story = format!("round {round}: {story}");
            begin.send(story.clone()).unwrap();
            match catch_unwind(AssertUnwindSafe(|| try_out(case))) {
                Ok(is_taken) => taken += u64::from(is_taken),
                Err(_) => {
                    let [site, words] = LAST_PANIC.with_borrow(Clone::clone).unwrap();
                    faults
                        .entry(site.clone())
                        .or_insert_with(|| eprintln!("{site}: {words}\n    in {story}"));
                }
            }
        }
        (taken, faults.into_keys().collect::<Vec<_>>())
    });
    let mut story = String::new();
    loop {
        story = match begun.recv_timeout(PATIENCE) {
            Ok(next) => next,
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("it hangs in {story}"),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        };
    }
    let (taken, faults) = worker.join().unwrap();
    println!("{rounds} rounds, {taken} taken, {} sites of panics", faults.len());
    assert_eq!(faults, [""; 0]);
    assert!(rounds < 50 || (rounds / 10..rounds).contains(&taken), "{taken} of {rounds} were taken");
}

/// Saves from several ticks of a world, between its inputs and its step.
fn saves_of(mut world: World, ticks: &[u64], direct: fn(&mut World)) -> Vec<(World, Value)> {
    let mut saves = Vec::new();
    while saves.len() < ticks.len() {
        direct(&mut world);
        saves.extend(ticks.contains(&world.tick()).then(|| (world.clone(), decode(&unseal(&world.save())))));
        world.step();
    }
    saves
}

#[test]
fn saves() {
    let keep = keep::project().world(Seed(7)).unwrap();
    let mut all =
        saves_of(keep, &[0, 10, 30, keep::SAVED_ON, 110, 170], |world| keep::direct(world).unwrap());
    for example in [outpost(), outpost().with_file_name("warcamp")] {
        let mut world = Project::load(example).unwrap().world(Seed(2)).unwrap();
        let beside = world.npcs().last().unwrap().position();
        world.add_actor(Actor::player().at(beside).health(1e5)).unwrap();
        all.extend(saves_of(world, &[90, 240], crate::time::meddle));
    }
    let (worlds, trees): (Vec<World>, Vec<Value>) = all.into_iter().unzip();
    let mutator = Mutator::new(trees);
    let draw = move |dice: &mut Dice| {
        let (number, tree, story) = mutator.draw(dice);
        ((number, seal(b"DENIZEN SAVE", &encode(&tree))), story)
    };
    assert_survives(500, draw, move |(number, save)| trials::save(&worlds[number], &save));
}

/// Draws from files that are one tree each.
fn files(signature: &'static [u8; 12], files: &[Vec<u8>]) -> impl Fn(&mut Dice) -> (Vec<u8>, String) + use<> {
    let mutator = Mutator::new(files.iter().map(|file| decode(&unseal(file))).collect());
    move |dice| {
        let (_, tree, story) = mutator.draw(dice);
        (seal(signature, &encode(&tree)), story)
    }
}

#[test]
fn taken_npcs() {
    let world = keep::world_at(&keep::project(), keep::SAVED_ON);
    let npcs = ["ogre", "porter", "bat"].map(|name| world.clone().take_npc(keep::one(&world, name)).unwrap());
    assert_survives(200, files(b"DENIZEN NPC ", &npcs), move |npc| trials::npc(&world, &npc));
}

#[test]
fn baked_levels() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.baked");
    Project::load(keep::file("project/keep.map")).unwrap().write_baked(&path).unwrap();
    let draw = files(b"DENIZEN LEVL", &[std::fs::read(path).unwrap()]);
    assert_survives(100, draw, move |level| trials::baked(folder.path(), &level));
}

#[test]
fn recordings() {
    let (project, folder) = (keep::project(), tempfile::tempdir().unwrap());
    keep::record(&project, &folder.path().join("keep.rec"), 45);
    let blocks = unseal_blocks(&std::fs::read(folder.path().join("keep.rec")).unwrap());
    let mutator = Mutator::new(blocks.iter().map(|block| decode(&block[LABEL..])).collect());
    let draw = move |dice: &mut Dice| {
        let (mut blocks, (number, tree, mut story)) = (blocks.clone(), mutator.draw(dice));
        let mut label = blocks[number][..LABEL].to_vec();
        if dice.below(8) == 0 {
            scramble(&mut label, dice);
            story += &format!("label {number} = {label:?}");
        }
        blocks[number] = [label, encode(&tree)].concat();
        (seal_blocks(blocks), story)
    };
    assert_survives(100, draw, move |bytes| trials::recording(&project, folder.path(), &bytes));
}

#[test]
fn feeds() {
    let (mut world, mut observer) = (keep::world_at(&keep::project(), 28), Observer::new().with_reasons());
    let update = |_| {
        world.step();
        keep::direct(&mut world).unwrap();
        observer.update(&world)
    };
    let updates: Vec<Vec<u8>> = (0..6).map(update).collect();
    let draw = move |dice: &mut Dice| {
        let (mut updates, number) = (updates.clone(), dice.below(updates.len()));
        (0..=dice.below(3)).for_each(|_| scramble(&mut updates[number], dice));
        (updates, format!("update {number}"))
    };
    assert_survives(500, draw, trials::feed);
}
