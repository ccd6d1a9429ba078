//! Timers and health thresholds, for the phases of a fight.

use std::sync::Arc;

use denizen_nav::RateChange;
use serde::{Deserialize, Serialize};

use super::graph::NodeId;
use super::intent::ControlIntent;
use super::me::Me;
use crate::error::Result;
use crate::event::Layer;
use crate::value::within;

/// When to call one of a kind's handlers, or else to run its part of that name in between.
///
/// ```
/// use denizen::{Kind, Timer};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let chief = Kind::new("chief")
///     .extends("mob")
///     .combat_timer(Timer::new("rally", 10.0).every(30.0))
///     .on("rally", |me| me.summon("mob", 2, Some(20.0)));
/// # denizen::Project::builder(level).kind(chief).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub(crate) name: Arc<str>,
    first: f32,
    every: Option<f32>,
    spread: f32,
    group: Option<Arc<str>>,
}

impl Timer {
    /// Once, after this many seconds.
    pub fn new(name: &str, seconds: f32) -> Self {
        Self { name: name.into(), first: seconds, every: None, spread: 0.0, group: None }
    }

    /// And again this often.
    #[must_use]
    pub fn every(self, seconds: f32) -> Self {
        Self { every: Some(seconds), ..self }
    }

    /// Each wait is longer by a random time, up to this.
    #[must_use]
    pub fn spread(self, seconds: f32) -> Self {
        Self { spread: seconds, ..self }
    }

    /// Timers of one group can be cancelled or delayed together.
    #[must_use]
    pub fn group(self, group: &str) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        within("a timer's time", self.first, 0.0, 1e9)?;
        within("a timer's spread", self.spread, 0.0, 1e9)?;
        within("a timer's period", self.every.unwrap_or(1.0), 0.001, 1e9).map(drop)
    }

    fn answers_to(&self, name: &str) -> bool {
        *self.name == *name || self.group.as_deref() == Some(name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub timer: Timer,
    due: u64,
    /// It was started in a fight, and ends with that.
    is_from_fight: bool,
}

/// What a timer or a threshold sets off.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reaction {
    Handler(usize),
    Part(NodeId),
}

impl Me<'_> {
    /// Starts a timer, in place of any of its name. One that is started in a fight ends with the fight.
    pub fn start_timer(&mut self, timer: Timer) -> Result<()> {
        timer.check()?;
        self.species.reaction(&timer.name)?;
        let due = self.world.clock.after(timer.first + timer.spread * self.mind.random.unit());
        self.mind.rare.edit().alarms.retain(|alarm| alarm.timer.name != timer.name);
        self.mind.rare.edit().alarms.push(Alarm { timer, due, is_from_fight: self.mind.threat.is_fighting });
        self.wake_at(due);
        Ok(())
    }

    /// Cancels the timer of this name, and the timers of this group.
    pub fn cancel_timers(&mut self, name: &str) {
        self.mind.rare.edit().alarms.retain(|alarm| !alarm.timer.answers_to(name));
    }

    /// Puts off the timer of this name, and the timers of this group.
    pub fn delay_timers(&mut self, name: &str, seconds: f32) -> Result<()> {
        let delay = self.world.clock.after(within("the delay", seconds, 0.0, 1e9)?) - self.tick();
        let mut rare = self.mind.rare.edit();
        let named = rare.alarms.iter_mut().filter(|alarm| alarm.timer.answers_to(name));
        for alarm in named {
            alarm.due = alarm.due.saturating_add(delay);
        }
        Ok(())
    }

    /// A fight is over, so its phases start afresh in the next.
    pub(crate) fn end_fight_timers(&mut self) {
        self.mind.rare.edit().alarms.retain(|alarm| !alarm.is_from_fight);
        self.mind.rare.edit().waiting_casts.clear();
    }

    /// Sets off the thresholds that its health has passed, and the timers that are due.
    pub(crate) fn watch_timers(&mut self) {
        self.take_turns_to_cast();
        let (body, clock) = (self.body(), self.world.clock);
        for (index, &(share, reaction)) in self.species.thresholds.iter().enumerate() {
            let (bit, is_under) = (1 << index, body.health() <= body.full_health() * share);
            if !is_under && !self.mind.threat.is_fighting && self.mind.rare.thresholds_passed & bit != 0 {
                self.mind.rare.edit().thresholds_passed &= !bit;
            } else if is_under
                && self.mind.rare.thresholds_passed & bit == 0
                && self.react(reaction, "its health fell")
            {
                self.mind.rare.edit().thresholds_passed |= bit;
            }
        }
        let mut index = 0;
        while let Some(alarm) = self.mind.rare.alarms.get(index) {
            let (due, every, spread) = (alarm.due, alarm.timer.every, alarm.timer.spread);
            if due > clock.tick {
                self.wake_at(due);
            } else if let Ok(reaction) = self.species.reaction(&alarm.timer.name)
                && self.react(reaction, "a timer ran out")
            {
                let Some(every) = every else {
                    self.mind.rare.edit().alarms.remove(index);
                    continue;
                };
                let next = clock.after(every + spread * self.mind.random.unit()).max(clock.tick + 1);
                self.mind.rare.edit().alarms[index].due = next;
                self.wake_at(next);
            }
            index += 1;
        }
    }

    /// A part waits until the NPC's own brain is in control, and it is neither casting nor evading.
    fn react(&mut self, reaction: Reaction, reason: &str) -> bool {
        let is_free = self.mind.layer == Layer::Own
            && self.mind.abilities.cast.is_none()
            && self.mind.rare.evade_ends.is_none();
        match reaction {
            Reaction::Handler(handler) => self.intend(ControlIntent::Handle(handler, Vec::new())),
            Reaction::Part(_) if !is_free => return false,
            Reaction::Part(node) => self.do_in_between(node, reason),
        }
        true
    }
}

impl Alarm {
    pub fn change_rate(&mut self, change: RateChange) {
        self.due = change.tick(self.due);
    }
}
