//! The outpost's scenario tests, and what they cannot say because it compares one run with another.

use denizen::*;

use crate::support::*;

pub fn cues(run: &Run) -> Vec<String> {
    run.pick(
        |kind| if let EventKind::Animation { event, .. } = kind { Some(event.to_string()) } else { None },
    )
}

/// Two seeds keep this quick; `denizen test` tries ten.
pub fn assert_scenarios_pass(folder: &std::path::Path, count: usize) {
    let results = Scenarios::read(folder).unwrap().seeds(2).run(&Project::open(folder).unwrap()).unwrap();
    let failed: Vec<_> =
        results.iter().filter(|result| result.failure.is_some()).map(ToString::to_string).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    assert!(results.len() >= count, "only {} were found", results.len());
}

#[test]
fn the_outposts_scenarios_pass() {
    assert_scenarios_pass(&outpost(), 16);
}

#[test]
fn the_skeletons_swing_deals_the_same_at_any_tick_rate() {
    let dealt = [16, 30, 60].map(|rate| {
        let builder = project(field(), []).script(outpost().join("npcs/skeleton.luau")).unwrap();
        let mut run = Run::of(&builder.tick_rate(rate).build().unwrap());
        let (id, player) = (run.add("skeleton", at(-10.0, 0.0)), run.player(at(9.9, 0.0)));
        let is_swinging = |run: &Run| run.npc(id).unwrap().doing().contains(&"attack");
        run.until(8.0, is_swinging);
        run.until(2.0, |run| !is_swinging(run));
        1e6 - run.health(player)
    });
    assert!(dealt.iter().all(|damage| *damage >= 8.0 && (damage - dealt[0]).abs() < 3.0), "{dealt:?}");
}
