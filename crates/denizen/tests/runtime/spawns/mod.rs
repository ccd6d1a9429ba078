//! Spawn entries, points and pools.

mod control;
mod draws;
#[cfg(feature = "luau")]
mod files;
mod formations;
mod game_events;
mod nesting;
mod properties;
mod restarts;
mod scale;

use denizen::*;

use crate::support::*;

/// It does nothing, so it stays at its point.
fn rat() -> Kind {
    Kind::new("rat").health(10.0).var("coins", 0).brain(task("idle"))
}

/// A rat with this key, a metre along x for each, which is back after 5 seconds.
fn entry(key: u64) -> SpawnEntry {
    SpawnEntry::new(Spawn::of("rat").key(key).at(at(key as f32, 0.0))).respawn(5.0, 5.0)
}

fn chest(key: u64) -> SpawnEntry {
    SpawnEntry::new(Spawn::of("chest").key(key).at(at(key as f32, 0.0))).object(true).respawn(5.0, 5.0)
}

fn planned(
    entries: impl IntoIterator<Item = SpawnEntry>,
    pools: impl IntoIterator<Item = SpawnPool>,
) -> Result<Project> {
    pools.into_iter().fold(project(field(), [rat()]).spawns(entries), ProjectBuilder::pool).build()
}

fn run_of(entries: impl IntoIterator<Item = SpawnEntry>, pools: impl IntoIterator<Item = SpawnPool>) -> Run {
    Run::of(&planned(entries, pools).unwrap())
}

/// Keys from 1, in the pool `den`.
fn den(points: u64, cap: u32) -> Run {
    run_of((1..=points).map(|key| entry(key).pool("den")), [SpawnPool::new("den").cap(cap)])
}

fn point(world: &World, key: u64) -> SpawnPointId {
    world.spawn_point_by_key(key).unwrap().id()
}

#[track_caller]
fn npc_at(world: &World, key: u64) -> Id {
    match world.spawn_point_by_key(key).unwrap().state() {
        PointState::Living(id) => id,
        other => panic!("point {key} is {other:?}"),
    }
}

fn kill_at(world: &mut World, key: u64) -> Id {
    let id = npc_at(world, key);
    world.set_health(id, 0.0).unwrap();
    id
}

fn keys_where(world: &World, test: impl Fn(PointState) -> bool) -> Vec<u64> {
    world.spawn_points().filter(|point| test(point.state())).map(|point| point.key()).collect()
}

fn present(world: &World) -> Vec<u64> {
    keys_where(world, |state| matches!(state, PointState::Living(_) | PointState::Object))
}

fn pending(world: &World) -> Vec<u64> {
    keys_where(world, |state| matches!(state, PointState::Pending { .. }))
}

#[track_caller]
fn seconds_left(world: &World, key: u64) -> f64 {
    match world.spawn_point_by_key(key).unwrap().state() {
        PointState::Pending { seconds_left, .. } => seconds_left,
        other => panic!("point {key} is {other:?}"),
    }
}

fn hurry(world: &mut World) -> usize {
    world.respawn_region([0.0; 3], f32::INFINITY).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, words: &str) -> Error {
    let error = result.unwrap_err();
    assert!(error.message().contains(words), "wanted \"{words}\" in: {error}");
    error
}

/// Within four standard deviations of the shares.
#[track_caller]
fn assert_shares(counts: &[u32], shares: &[f64]) {
    let draws = f64::from(counts.iter().sum::<u32>());
    for (&count, &share) in counts.iter().zip(shares) {
        let allowed = 4.0 * (draws * share * (1.0 - share)).sqrt();
        assert!((f64::from(count) - draws * share).abs() <= allowed, "{counts:?} are not as {shares:?}");
    }
}
