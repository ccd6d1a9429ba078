//! The stock tasks and conditions of daily life: spots, talk, messages, and what is about.

use std::sync::Arc;

use denizen_nav::crowd::Footing;

use super::NAME;
use super::conditions::test;
use super::general::instant;
use crate::animation::{AnimationIntent, Part};
use crate::brain::{
    Declaration, Fallback, Given, Me, Nearby, Parameter, Progress, Someone, Sort, SpotQuery, StopReason,
    Target, Task, Test, Updater, Usage, parameter,
};
use crate::calendar::is_between;
use crate::error::Result;
use crate::fixture::FixtureState;
use crate::movement::{Journey, MovementIntent};
use crate::roster::Facing;
use crate::social::SocialIntent;
use crate::spots::{VisitPhase, word_key};
use crate::value::{Arguments, Id, Value};

const TAG: Parameter = parameter("tag", Sort::Text, Fallback::Required, "One of a spot's tags, or its name.");
const WITHIN: Parameter = parameter(
    "within",
    Sort::LENGTH,
    Fallback::Number(30.0),
    "How far to look. A spot of its own is used from any distance.",
);
const NEAR: Parameter = parameter("near", Sort::Target, Fallback::Text("self"), "Where to look from.");
const UP_TO: Parameter =
    parameter("up_to", Sort::AMOUNT, Fallback::Unset, "Makes it a random time, from `seconds` up to this.");
const HOUR: Sort = Sort::Number(0.0, 24.0);
const PLAYER: Parameter = parameter("target", Sort::Target, Fallback::Text("player"), "Who.");

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "use_spot",
        "Claims the nearest free spot, goes there, takes its place and plays the spot's clips until the time is up. It always lets go. Fails if it can get to none.",
        &[
            TAG,
            WITHIN,
            parameter("seconds", Sort::AMOUNT, Fallback::Unset, "How long to stay. The spot's own time by default, or else for ever."),
            UP_TO,
            NEAR,
            parameter("random", Sort::Flag, Fallback::Flag(false), "Any that is free, and not the nearest."),
        ],
        |given| {
            let (is_random, seconds) = (given.flag("random") == Some(true), given.duration());
            Ok(Arc::new(UseSpot { search: Search::given(given)?, is_random, seconds, journey: given.journey(None)? }))
        },
    )
    .travelling(),
    Declaration::task(
        "together",
        "Waits for another NPC in sight who runs this with the same topic. They meet, face each other and play `talk`, and each is the other's `partner`. Fails if nobody comes.",
        &[
            parameter("topic", Sort::Text, Fallback::Text("talk"), "What it wants a partner for. One of them barks this concept, if it can."),
            parameter("seconds", Sort::AMOUNT, Fallback::Number(6.0), "How long they stay together."),
            UP_TO,
            parameter("within", Sort::Number(0.0, 100.0), Fallback::Number(10.0), "How far to look."),
            parameter("patience", Sort::AMOUNT, Fallback::Number(5.0), "The seconds for which it waits for a partner."),
        ],
        |given| {
            Ok(Arc::new(Together {
                topic: given.word_in("topic", Usage::TopicUsed),
                seconds: given.duration().unwrap_or_default(),
                radius: given.number("within"),
                patience: given.number("patience"),
                journey: given.journey(Some(true))?,
            }))
        },
    )
    .travelling(),
    Declaration::task(
        "bark",
        "Says its best line for a concept, once it gets a turn. It never fails, and is done at once unless it is to wait.",
        &[
            parameter("concept", Sort::Text, Fallback::Required, "Such as `greet`."),
            parameter("to", Sort::Target, Fallback::Unset, "The listener, who makes any reply."),
            parameter("facts", Sort::Any, Fallback::Unset, "A record, for lines to test and to quote."),
            parameter("urgent", Sort::Flag, Fallback::Flag(false), "Say it even over others."),
            parameter("patience", Sort::AMOUNT, Fallback::Number(5.0), "The seconds after which it gives up its turn."),
            parameter("wait", Sort::Flag, Fallback::Flag(false), "Be done only once the line has begun, or been given up."),
        ],
        |given| {
            Ok(Arc::new(Bark {
                concept: given.word_in("concept", Usage::ConceptUsed),
                listener: given.optional_target("to")?,
                facts: given.value("facts").into_arguments("`facts` of `bark`")?,
                patience: given.optional("patience").filter(|_| given.flag("urgent") != Some(true)),
                waits: given.flag("wait") == Some(true),
            }))
        },
    ),
    Declaration::task(
        "tell",
        "Sends a message, which calls the handler and sets the signal of that name.",
        &[
            NAME,
            parameter("target", Sort::Target, Fallback::Unset, "To whom. By default, to the rest of its group."),
            parameter("with", Sort::Any, Fallback::Unset, "A record of arguments for the handler."),
        ],
        |given| {
            let (message, target) = (given.word(Usage::MessageSent), given.optional_target("target")?);
            let arguments = Box::new(given.value("with").into_arguments("`with` of `tell`")?);
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                Ok(match target.map(|target| someone(target, me).ok_or(target.missing())).transpose() {
                    Ok(None) if !me.will_have_group() => Progress::failed("it is in no group"),
                    Ok(whom) => {
                        me.intend(SocialIntent::Notify(whom, message.clone(), arguments.clone()));
                        Progress::Done
                    }
                    Err(why) => Progress::failed(why),
                })
            })))
        },
    ),
    Declaration::task(
        "join_group",
        "Joins a group, and leaves any other.",
        &[parameter("name", Sort::Text, Fallback::Required, "Which. With an empty name it is in none.")],
        |given| {
            let name = given.word(Usage::GroupJoined);
            instant(move |me| me.set_group(&name))
        },
    ),
];

pub(crate) const CONDITIONS: &[Declaration] = &[
    Declaration::test(
        "hour_between",
        "The time of day is in a stretch, which may pass midnight.",
        &[
            parameter("from", HOUR, Fallback::Required, "Its first hour."),
            parameter("to", HOUR, Fallback::Required, "The hour at which it is over."),
        ],
        |given| {
            let (from, to) = (given.number("from"), given.number("to"));
            test(move |me| is_between(me.hour(), from, to))
        },
    ),
    Declaration::test("during", "A game event is on.", &[NAME], |given| {
        let name = given.text("name");
        given.names.game_event(&name)?;
        test(move |me| me.world.calendar.is_on(&name))
    }),
    Declaration::test(
        "spot_free",
        "There is a spot for `use_spot` to claim.",
        &[TAG, WITHIN, NEAR],
        |given| {
            let search = Search::given(given)?;
            test(move |me| search.query(me).is_some_and(|query| me.spots_for(query).next().is_some()))
        },
    ),
    Declaration::test("at_spot", "It has taken its place at a spot.", &[], |_| {
        test(|me| me.spot().is_some())
    }),
    Declaration::test(
        "nearby",
        "Enough others are about.",
        &[
            parameter("kind", Sort::Text, Fallback::Unset, "Of this kind, or of one that extends it."),
            parameter("within", Sort::LENGTH, Fallback::Number(15.0), "How near."),
            parameter("count", Sort::Number(1.0, 1e6), Fallback::Number(1.0), "How many, at least."),
            parameter("seen", Sort::Flag, Fallback::Flag(false), "Only those whom it sees."),
            parameter("faction", Sort::Text, Fallback::Unset, "In this faction."),
        ],
        |given| {
            let count = given.number("count") as u32;
            let mut query = Nearby::within(given.number("within")).most(count);
            if let Some(kind) = given.value("kind").as_text() {
                given.names.kind(kind)?;
                query = query.kind(kind);
            }
            if let Some(faction) = given.value("faction").as_text() {
                given.names.setting.factions.id(faction)?;
                query = query.faction(faction);
            }
            let query = if given.flag("seen") == Some(true) { query.seen() } else { query };
            Ok(Test::Function(Arc::new(move |me| Ok(me.nearby(&query)?.len() == count as usize))))
        },
    ),
    Declaration::test(
        "door_open",
        "A door is over half open, whether or not it can see that.",
        &[NAME],
        |given| {
            let name = given.text("name");
            Ok(Test::Function(Arc::new(move |me| {
                Ok(
                    matches!(me.entity(&name)?.state, Some(FixtureState::Door { openness, .. }) if openness > 0.5),
                )
            })))
        },
    ),
    Declaration::test("aimed_at", "Someone's aim is on it.", &[PLAYER], |given| {
        let target = given.target("target")?;
        test(move |me| someone(target, me).and_then(|id| me.aimed_at_by(id)) == Some(me.id))
    }),
    Declaration::test(
        "has_activity",
        "The host says that someone is doing this.",
        &[parameter("name", Sort::Text, Fallback::Required, "Such as `sneaking`."), PLAYER],
        |given| {
            let (name, target) = (given.text("name"), given.target("target")?);
            test(move |me| someone(target, me).and_then(|id| me.other(id)?.activity()) == Some(&name))
        },
    ),
];

fn someone(target: Target, me: &Me<'_>) -> Option<Id> {
    target.locate(me)?.id
}

struct Search {
    tag: Arc<str>,
    key: u64,
    near: Target,
    radius: f32,
}

impl Search {
    fn given(given: &Given<'_>) -> Result<Self> {
        let tag = given.word_in("tag", Usage::SpotSought);
        Ok(Self { key: word_key(&tag), tag, near: given.target("near")?, radius: given.number("within") })
    }

    fn query(&self, me: &Me<'_>) -> Option<SpotQuery> {
        Some(SpotQuery { tag: self.key, centre: self.near.locate(me)?.position, radius: self.radius })
    }
}

/// Its memo is 1 once the NPC's visit is its own.
struct UseSpot {
    search: Search,
    is_random: bool,
    seconds: Option<[f32; 2]>,
    journey: Journey,
}

impl Task for UseSpot {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        if me.mind.rare.visit.is_some() {
            return Ok(Progress::failed("another task has it at a spot"));
        }
        let Some(query) = self.search.query(me) else {
            return Ok(Progress::failed(self.search.near.missing()));
        };
        let free: Vec<_> =
            me.spots_for(query).map(|(id, _)| id).take(if self.is_random { usize::MAX } else { 1 }).collect();
        let choice = if free.len() > 1 { (me.random() * free.len() as f32) as usize } else { 0 };
        let Some(&spot) = free.get(choice) else {
            let Search { tag, radius, .. } = &self.search;
            return Ok(Progress::failed(format!(
                "no `{tag}` spot within {radius} m is free and can be got to"
            )));
        };
        me.memo.mark = 1;
        Ok(me.begin_visit(spot, &self.journey))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let has_arrived = me.mind.rare.visit.is_some_and(|visit| visit.phase > VisitPhase::Walking);
        match me.go_on_visit(&self.journey, self.seconds) {
            Progress::Failed(_) if !has_arrived => {
                me.end_visit();
                self.start(me)
            }
            progress => Ok(progress),
        }
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        if me.memo.mark == 1 {
            me.end_visit();
        }
        Ok(())
    }
}

/// Its memo holds the tick on which the talk ends, times 2, plus 1 once it has had a partner.
struct Together {
    topic: Arc<str>,
    seconds: [f32; 2],
    radius: f32,
    patience: f32,
    journey: Journey,
}

impl Together {
    /// Metres between two who talk, and the seconds that they have to get there.
    const GAP: f32 = 0.7;
    const MEETING: f64 = 20.0;

    fn meet(&self, me: &mut Me<'_>, partner: Id) -> Progress {
        let (own, Some(other)) = (me.body(), me.other(partner)) else { return Progress::Running };
        let near = own.radius() + other.radius() + Self::GAP;
        let can_walk = |body: Someone<'_>| *body.agent.footing() != Footing::Held;
        // Only one walks, or they would pass each other.
        let walks = can_walk(own) && (me.id > partner || !can_walk(other));
        if own.agent.position().distance(other.agent.position()) <= near + 0.5
            || !(can_walk(own) || can_walk(other))
        {
            let seconds = me.draw_time(self.seconds);
            me.memo.mark = me.world.clock.after(seconds).max(1) * 2 + 1;
            me.halt();
            if me.mind.rare.visit.is_none() {
                me.play_in_place(Some("talk"));
            }
            me.raise("met", || {
                vec![("partner".into(), partner.into()), ("topic".into(), Value::Text(self.topic.clone()))]
            });
            if me.id < partner
                || !me.world.species_of(partner).is_some_and(|kind| kind.barks.contains_key(&self.topic))
            {
                me.remark(self.topic.clone(), Vec::new(), Some(partner), Some(seconds));
            }
        } else if me.task_time() > f64::from(self.patience) + Self::MEETING {
            return Progress::failed("it cannot get to its partner");
        } else if walks && me.journey_progress() != Some(Progress::Running) {
            me.set_off(&self.journey, other.agent.position(), near);
        }
        if (!walks || me.memo.mark > 1) && me.mind.rare.visit.is_none() {
            me.intend(MovementIntent::Face(Facing::Someone(partner)));
        }
        Progress::Running
    }
}

impl Task for Together {
    fn tick_factor(&self) -> Option<u64> {
        Some(2)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.intend(SocialIntent::Seek(self.topic.clone(), self.radius));
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let (ends_on, was_paired) = (me.memo.mark / 2, me.memo.mark % 2 == 1);
        Ok(match me.partner() {
            Some(partner) if ends_on == 0 => {
                me.memo.mark = 1;
                self.meet(me, partner)
            }
            Some(_) if me.tick() < ends_on || me.mind.rare.voice.pending().is_some() => Progress::Running,
            _ if ends_on > 0 => Progress::Done,
            _ if was_paired => Progress::failed("its partner left"),
            _ if me.task_time() >= self.patience.into() => Progress::failed("nobody came"),
            // One who stands still is found by whoever comes later.
            _ if me.agent().goal().is_some() => return self.start(me),
            _ => Progress::Running,
        })
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.intend(SocialIntent::Part);
        if me.memo.mark > 0 && me.mind.rare.visit.is_none() {
            me.halt();
            me.intend(MovementIntent::Face(Facing::Ahead));
            me.intend(AnimationIntent::Rest(Part::Whole));
        }
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}

struct Bark {
    concept: Arc<str>,
    listener: Option<Target>,
    facts: Arguments,
    /// `None` if it is urgent.
    patience: Option<f32>,
    waits: bool,
}

impl Task for Bark {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let listener = self.listener.and_then(|target| someone(target, me));
        me.remark(self.concept.clone(), self.facts.clone(), listener, self.patience);
        self.update(me)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let is_pending = me.mind.rare.voice.is_waiting_to_say(&self.concept);
        Ok(if self.waits && is_pending { Progress::Running } else { Progress::Done })
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
