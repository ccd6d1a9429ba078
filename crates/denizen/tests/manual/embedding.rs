//! The loop, orders, the host's tasks and queries.

use denizen::*;

use crate::support::*;

mod program {
    use denizen::{Actor, EventKind, Project, Seed};

    fn play(folder: &str) -> denizen::Result<()> {
        let project = Project::load(folder)?;
        let mut world = project.world(Seed(7))?;
        let player = world.add_actor(project.player().unwrap_or(Actor::player()))?;
        let feet = world.someone(player)?.position();

        for _frame in 0..600 {
            world.move_actor(player, feet, 0.0)?; // wherever the game has moved them
            world.advance(1.0 / 60.0)?;
            for event in world.events() {
                if let EventKind::Damaged { amount, .. } = event.kind {
                    println!("{} loses {amount}", event.name.as_deref().unwrap_or("someone"));
                }
            }
        }
        for pose in world.poses() {
            println!("draw one at {:?}, facing {}", pose.position, pose.yaw);
        }
        assert!(world.time() > 9.9 && world.poses().count() > 0);
        Ok(())
    }

    #[expect(dead_code, reason = "its arguments would be those of the tests")]
    fn main() -> denizen::Result<()> {
        play(&std::env::args().nth(1).unwrap_or("outpost".into()))
    }

    #[test]
    fn it_plays_the_outpost() -> denizen::Result<()> {
        let _desk = crate::support::desk();
        play("outpost")
    }
}

#[test]
fn an_order_is_kept_until_release() -> Result<()> {
    let (_, mut world, guard) = alone(Kind::new("warden").extends("guard"))?;
    let post = [6.0, 0.0, 0.0];
    let order = world.order(guard, Order::move_to(post).speed(2.0).and_stay())?;
    let happened = pass(&mut world, 4);
    let is_done = |event: &EventKind| {
        matches!(event, EventKind::OrderEnded { order: ended, outcome: OrderOutcome::Done, .. } if *ended == order)
    };
    assert!(happened.iter().any(is_done) && world.npc(guard)?.layer() == Layer::Order);
    world.release(guard)?;
    world.step();
    assert_eq!(world.npc(guard)?.layer(), Layer::Own);
    Ok(())
}

#[test]
fn the_host_carries_out_a_task() -> Result<()> {
    let brain = Node::sequence([Node::named("light_torch"), Node::named("idle")]);
    let (_, mut world, page) = alone(Kind::new("page").host_task("light_torch").brain(brain))?;
    for _ in 0..10 {
        world.step();
        for request in world.requests().to_vec() {
            if &*request.task == "light_torch" && request.stop.is_none() {
                world.answer(request.id, Ok(()))?; // now or on any later tick; Err("no torch") fails it
            }
        }
    }
    assert_eq!(world.npc(page)?.doing().last(), Some(&"idle"));
    Ok(())
}

#[test]
fn a_query_finds_cover() -> Result<()> {
    let level = field().block([4.0, 0.0, 2.0], [5.0, 3.0, 6.0]).build()?;
    let world = Project::builder(level).build()?.world(Seed(1))?;
    let (here, enemy_eyes) = ([0.0; 3], [12.0, 1.6, 0.0]);
    use denizen::PositionTest::{HiddenFrom, Near, Reachable};
    let cover = PositionSearch::within(12.0).require(Reachable).require(HiddenFrom(enemy_eyes)).prefer(Near(here), 1.0);
    let place = world.navigator().best_position(here, &cover)?;
    let [x, y, z] = place.unwrap();
    assert!(!world.has_clear_line(enemy_eyes, [x, y + 1.6, z])? && x * x + z * z < 36.0);
    Ok(())
}
