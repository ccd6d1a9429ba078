//! The console and the inspector, in a host.

use denizen::*;

use crate::support::*;

#[test]
fn a_console_asks_for_ticks() -> Result<()> {
    let (project, mut world) = skirmish()?;
    let mut console = Console::new(&project, &mut world)?;
    console.command(&mut world, "run 2")?;
    for _ in 0..console.take_ticks() {
        console.update(&mut world)?;
        world.step();
    }
    console.take_replies().iter().for_each(|line| println!("{line}"));
    assert_eq!(world.tick(), 60);
    Ok(())
}

#[cfg(feature = "inspector")]
#[test]
fn an_inspector_follows_a_world() -> Result<()> {
    let ((project, mut world), frame_time, mut frames) = (skirmish()?, 1.0 / 60.0, 0..61);
    let mut inspector = Inspector::attach(&project)?;   // open inspector.url()
    loop {
        world.advance(inspector.pace(frame_time))?;
        inspector.follow(&mut world);
        if frames.next().is_none() { break }
    }
    assert!(world.time() >= 1.0 && inspector.url().starts_with("http://127.0.0.1:"));
    Ok(())
}
