//! Nothing is quadratic, even in one huge pool. If it were, these would take minutes.

use std::time::{Duration, Instant};

use super::*;

#[test]
fn one_pool_of_a_hundred_thousand_loads_draws_and_restarts_quickly() {
    let began = Instant::now();
    let ore =
        |key| SpawnEntry::new(Spawn::of("ore").key(key)).object(true).pool("seam").weight((key % 3) as f32);
    let pools = [SpawnPool::new("mine").cap(1), SpawnPool::new("seam").parent("mine").cap(50_000)];
    let project = planned((1..=100_000).map(ore), pools).unwrap();
    let mut world = project.world(Seed(1)).unwrap();
    for key in present(&world) {
        world.take_object(point(&world, key)).unwrap();
    }
    let mut restarted = project.world(Seed(2)).unwrap();
    restarted.import_respawns(&world.export_respawns(0.0).unwrap(), 0.0).unwrap();
    assert!(pending(&restarted) == pending(&world));
    assert_eq!(hurry(&mut restarted), 50_000);
    assert!(began.elapsed() < Duration::from_secs(30), "{:?}", began.elapsed());
}
