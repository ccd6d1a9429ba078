//! The stock `mob`, and what a server builds on it.

mod abilities;
mod auras;
mod dormancy;
mod evade;
mod events;
mod ground;
mod groups;
mod kinds;
mod minions;
mod orders;
mod phases;
mod properties;
mod rows;
mod sides;
mod states;
mod threat;

use denizen::*;

use crate::support::*;

fn orc() -> Kind {
    Kind::new("orc").extends("mob").health(1000.0)
}

/// It starts no fight by sight, and calls nobody.
fn calm() -> Kind {
    orc().change_threat(|threat| threat.passive(true).help(0.0, 0.0))
}

/// It also stays where it is in a fight.
fn dummy() -> Kind {
    calm().part("strategy", task("idle"))
}

/// A strip 240 m long.
fn road() -> LevelBuilder {
    Level::builder().block([-20.0, -1.0, -8.0], [220.0, 0.0, 8.0])
}

/// Where nothing can walk to on `with_ledge`'s field.
const LEDGE: [f32; 3] = [14.0, 4.0, 0.0];

fn with_ledge() -> LevelBuilder {
    field().block([13.0, 0.0, -3.0], [19.0, 4.0, 3.0])
}

fn stun(seconds: f32) -> Aura {
    Aura::new("stun").stun().lasting(seconds)
}

/// Each of these handlers also sends its name as a message.
fn telling(kind: Kind, handlers: &[&'static str]) -> Kind {
    handlers.iter().fold(kind, |kind, &name| {
        kind.also_on(name, move |me| {
            me.message(name, true);
            Ok(())
        })
    })
}

/// A task that reports every call, and never ends.
struct Chatty(&'static str);

impl Task for Chatty {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.message(&format!("start {}", self.0), true);
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.message(&format!("update {}", self.0), true);
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.message(&format!("stop {}", self.0), true);
        Ok(())
    }
}

impl Run {
    /// A mob at the origin, in a fight with a player `distance` along x.
    fn duel(kind: Kind, distance: f32) -> (Self, Id, Id) {
        let (mut run, mob) = Self::alone(kind);
        let player = run.player(at(distance, 0.0));
        run.add_threat(mob, player, 100.0).unwrap();
        run.pass(0.2);
        assert!(run.mob(mob).is_fighting());
        (run, mob, player)
    }

    #[track_caller]
    fn mob(&self, id: Id) -> Npc<'_> {
        self.npc(id).unwrap()
    }

    fn gap(&self, one: Id, other: Id) -> f32 {
        apart(self.position(one), self.position(other))
    }

    fn is_gone(&self, id: Id) -> bool {
        self.someone(id).is_err()
    }

    fn count(&self, message: &str) -> usize {
        self.messages().iter().filter(|said| *said == message).count()
    }

    /// The second at which each such event came.
    fn times(&self, is_wanted: impl Fn(&EventKind) -> bool) -> Vec<f64> {
        let wanted = self.events.iter().filter(|event| is_wanted(&event.kind));
        wanted.map(|event| event.tick as f64 / f64::from(self.tick_rate())).collect()
    }

    fn times_of(&self, wanted: &str) -> Vec<f64> {
        self.times(|kind| matches!(kind, EventKind::Message { message, .. } if **message == *wanted))
    }

    fn minions(&self, master: Id) -> Vec<Id> {
        self.npcs().filter(|npc| npc.master() == Some(master)).map(|npc| npc.id()).collect()
    }

    /// Walks an actor in a straight line, facing along x.
    fn stroll(&mut self, actor: Id, to: [f32; 3], seconds: f32) {
        let (from, ticks) = (glam::Vec3::from(self.position(actor)), seconds * self.tick_rate() as f32);
        for tick in 1..=ticks as u32 {
            self.move_actor(actor, from.lerp(to.into(), tick as f32 / ticks).into(), 0.0).unwrap();
            self.tick_once();
        }
    }
}

#[track_caller]
fn assert_about(value: impl Into<f64>, wanted: f64, within: f64) {
    let value = value.into();
    assert!((value - wanted).abs() <= within, "{value} is not within {within} of {wanted}");
}
