//! One frame: the nodes tell the world where they are, it advances, and they follow.

use denizen::{Event, EventKind, Request};
use godot::prelude::*;

use super::rules::Rules;
use super::{DenizenWorld, living};
use crate::failure::{Code, Failure, Result, code_of, invalid, reported};

/// Denizen drops the rest of a longer frame, so bodies must too.
const LONGEST_FRAME: f32 = 1.0;

#[derive(Clone, Copy)]
enum Pace {
    Seconds(f32),
    OneTick,
}

#[godot_api(secondary)]
impl DenizenWorld {
    /// Runs the ticks that are due after a frame of this length, moves its nodes and sends its signals.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, seconds: f32) -> Code {
        code_of(Self::frame(this, Pace::Seconds(seconds)))
    }

    /// As `advance`, for exactly one tick.
    #[func(gd_self)]
    fn step(this: Gd<Self>) -> Code {
        code_of(Self::frame(this, Pace::OneTick))
    }
}

impl DenizenWorld {
    /// By the tree's signal, since a node is borrowed throughout its own processing.
    pub(super) fn follow_frames(&mut self) {
        let this = self.to_gd();
        let on_frame = Callable::from_fn("advance", move |_| {
            let Ok(mut this) = living(&this) else { return };
            let seconds = this.get_physics_process_delta_time() as f32;
            Self::watch_files(&mut this, seconds);
            if this.is_instance_valid()
                && this.bind().auto_advance
                && this.bind().run.is_some()
                && this.can_process()
            {
                reported(Self::frame(this, Pace::Seconds(seconds)));
            }
        });
        self.base().get_tree().connect("physics_frame", &on_frame);
        self.on_frame = Some(on_frame);
        self.scenery.listen(self.base().get_tree());
    }

    pub(super) fn leave_frames(&mut self) {
        if let Some(on_frame) = self.on_frame.take() {
            self.base().get_tree().disconnect("physics_frame", &on_frame);
            self.scenery.stop_listening(self.base().get_tree());
        }
    }

    fn frame(mut this: Gd<Self>, pace: Pace) -> Result<()> {
        if this.bind().is_advancing {
            return Err(Failure::new(Code::ERR_BUSY, "the world cannot advance from one of its own signals"));
        }
        if !this.is_inside_tree() {
            return Err(Failure::new(Code::ERR_UNCONFIGURED, "the world is not in the tree"));
        }
        if matches!(pace, Pace::Seconds(seconds) if !(seconds.is_finite() && seconds >= 0.0)) {
            return Err(invalid("the frame's time must be finite, and not negative"));
        }
        this.bind().run()?;
        this.bind_mut().is_advancing = true;
        let outcome = Self::run_frame(&mut this, pace);
        // A script may free the world from any signal, which ends the frame and is no mistake.
        if !this.is_instance_valid() {
            return Ok(());
        }
        this.bind_mut().is_advancing = false;
        outcome?;
        this.emit_signal("advanced", &[]);
        Ok(())
    }

    fn run_frame(this: &mut Gd<Self>, pace: Pace) -> Result<()> {
        this.bind_mut().call_the_roll();
        this.bind_mut().close_departed_points();
        Self::fail_abandoned_tasks(this);
        if living(this)?.bind_mut().follow_scenery() {
            reported(Self::try_reload(this.clone()));
        }
        Self::agree_on_positions(this)?;
        let jumps = this.bind().world()?.jumps();
        let before = if this.bind().run()?.is_inspected() { Some(this.bind().standings()?) } else { None };
        let (seconds, events, requests) = Self::simulate(this, pace)?;
        if let Some(before) = before
            && this.bind().world()?.jumps() != jumps
        {
            return Self::follow_jump(this.clone(), Self::nodes(this)?, before);
        }
        let timeline = this.bind().timeline;
        let arrivals = events.iter().filter(|event| matches!(event.kind, EventKind::Spawned { .. }));
        for id in arrivals.filter_map(|event| event.id) {
            Self::dress(&mut living(this)?, id);
        }
        Self::show_scenery(&living(this)?);
        Self::show_poses(&mut living(this)?, seconds)?;
        Self::announce(this, timeline, &events, &requests)
    }

    fn simulate(this: &mut Gd<Self>, pace: Pace) -> Result<(f32, Vec<Event>, Vec<Request>)> {
        let mut node = this.bind_mut();
        node.prepare_observers();
        let mut rules = Rules::of(&node);
        let mut run = node.run.take().ok_or_else(|| node.absence())?;
        drop(node);
        let seconds = match pace {
            Pace::Seconds(seconds) => {
                run.advance(seconds, rules.as_mut()).map(|frame| frame.seconds.min(LONGEST_FRAME))
            }
            Pace::OneTick => {
                run.step(rules.as_mut());
                Ok(1.0 / run.world.tick_rate() as f32)
            }
        };
        let (mut events, requests) = (run.world.events().to_vec(), run.world.requests().to_vec());
        if let Some(rules) = rules {
            rules.own_up(&mut events);
        }
        living(this)?.bind_mut().run = Some(run);
        Ok((seconds?, events, requests))
    }
}
