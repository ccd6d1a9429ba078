//! The manual's examples work.

use denizen_core::{Actor, Spawn};
use denizen_luau::Source;

use crate::support::{Run, load_files};

#[test]
fn every_luau_example_loads_and_runs() {
    let pages = [
        include_str!("../../../../docs/kinds.md"),
        include_str!("../../../../docs/luau-mobs.md"),
        include_str!("../../../../docs/luau-orders.md"),
    ];
    let blocks = pages.iter().flat_map(|page| page.split("```lua").skip(1));
    let source =
        |block: &str| Source { name: "the manual".into(), text: block.split("```").next().unwrap().into() };
    let kinds = load_files(&blocks.map(source).collect::<Vec<_>>()).unwrap();
    assert!(kinds.len() >= 3);
    let mut run = Run::of_kinds(kinds.clone());
    let player = run.world.add_actor(Actor::player().health(1e6).at([8.0, 0.0, 0.0])).unwrap();
    for (kind, z) in kinds.iter().zip(1u8..) {
        let npc = run.world.spawn(Spawn::of(kind.name()).at([0.0, 0.0, z.into()])).unwrap();
        run.world.damage(npc, 1.0, Some(player)).unwrap();
    }
    assert_eq!(run.ticks(300).faults(), []);
}
