//! The stock tasks and conditions for abilities, auras and minions.

use std::sync::Arc;

use super::NAME;
use super::conditions::test;
use super::general::instant;
use crate::ability::{AbilityIntent, MOST_SUMMONED, Manner, Summons};
use crate::brain::{
    Declaration, Fallback, Given, Me, Parameter, Progress, Sort, Target, Task, Test, Updater, Usage,
    parameter,
};
use crate::error::{Result, not_among};
use crate::roster::{Aura, STOCK_STATS};
use crate::value::Id;

const ABILITY: Parameter = parameter("name", Sort::Text, Fallback::Required, "One of the kind's abilities.");
const ON_WHOM: Parameter =
    parameter("target", Sort::Target, Fallback::Unset, "On whom. By default, whom the ability is aimed at.");

const fn factor(stat: &'static str, about: &'static str) -> Parameter {
    parameter(stat, Sort::Number(0.0, 1000.0), Fallback::Unset, about)
}

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "cast",
        "Casts an ability. Fails if it cannot now, or is interrupted.",
        &[ABILITY, ON_WHOM],
        |given| Ok(Arc::new(Casting(Some(Use::given(given)?)))),
    ),
    Declaration::task(
        "cast_any",
        "Casts the first ability that it can, in an order that is shuffled for each fight.",
        &[],
        |_| Ok(Arc::new(Casting(None))),
    ),
    Declaration::task(
        "trigger",
        "Lands an ability at once, whatever its range, cost and cooldown.",
        &[ABILITY, ON_WHOM],
        |given| {
            let using = Use::given(given)?;
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                let has_landed =
                    using.target(me).is_ok_and(|target| me.trigger_ability(using.ability, target));
                Ok(if has_landed { Progress::Done } else { Progress::failed("it has no target") })
            })))
        },
    ),
    Declaration::task(
        "buff",
        "Gives itself an aura that multiplies its stats. One gained in a fight ends when it evades.",
        &[
            parameter("name", Sort::Text, Fallback::Required, "What to call the aura."),
            parameter("seconds", Sort::AMOUNT, Fallback::Unset, "How long it lasts. For good by default."),
            factor("scale", "Multiplies its size."),
            factor("strength", "Multiplies the damage that it deals."),
            factor("speed", "Multiplies its speed."),
            factor("vulnerability", "Multiplies the damage that it takes."),
        ],
        |given| {
            let mut aura = Aura::new(&given.word(Usage::AuraGiven));
            if let Some(seconds) = given.optional("seconds") {
                aura = aura.lasting(seconds);
            }
            for stat in STOCK_STATS.iter() {
                if let Some(factor) = given.optional(stat) {
                    aura = aura.times(stat, factor);
                }
            }
            let aura = Arc::new(aura);
            instant(move |me| me.intend(AbilityIntent::Aura(me.id, aura.clone())))
        },
    ),
    Declaration::task(
        "summon",
        "Brings minions, who guard it, and leave when it dies, evades or leaves. Its handler `summons_arrived` is told who came.",
        &[
            parameter("kind", Sort::Text, Fallback::Required, "Of which kind."),
            parameter("count", Sort::Number(1.0, MOST_SUMMONED), Fallback::Number(1.0), "How many."),
            parameter("lifetime", Sort::AMOUNT, Fallback::Unset, "The seconds that they stay."),
            parameter(
                "at",
                Sort::Target,
                Fallback::Unset,
                "Round whom or what. By default itself, or for a director a living player.",
            ),
            parameter(
                "from",
                Sort::Number(0.0, 1000.0),
                Fallback::Unset,
                "At a random place that is at least this far from there.",
            ),
            parameter(
                "to",
                Sort::Number(0.0, 1000.0),
                Fallback::Unset,
                "And at most this far: 15 m further by default.",
            ),
            parameter(
                "hidden_from",
                Sort::Text,
                Fallback::Unset,
                "With `players`, only where no player could see them.",
            ),
            parameter(
                "free",
                Sort::Flag,
                Fallback::Flag(false),
                "They are no minions, and outlive it. A director's never are.",
            ),
            parameter("faction", Sort::Text, Fallback::Unset, "In place of their master's or their kind's."),
            parameter("group", Sort::Text, Fallback::Unset, "In place of their kind's."),
            parameter(
                "into",
                Sort::Text,
                Fallback::Unset,
                "A variable of its own, which lists them for as long as they live.",
            ),
            parameter("vars", Sort::Any, Fallback::Unset, "A record of first values for their variables."),
        ],
        summon,
    ),
    Declaration::task(
        "call_for_help",
        "Has the friends near it who go by threat join its fight.",
        &[parameter("radius", Sort::Number(0.0, 1000.0), Fallback::Number(10.0), "How near.")],
        |given| {
            let radius = given.number("radius");
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| me.call_for_help(radius).map(|()| Progress::Done))))
        },
    ),
    Declaration::task("clear_threat", "Empties its threat table.", &[], |_| instant(|me| me.clear_threat())),
    Declaration::task("reset_threat", "Sets all threat to 0, and fights on.", &[], |_| {
        instant(|me| me.reset_threat())
    }),
];

pub(crate) const CONDITIONS: &[Declaration] = &[
    Declaration::test(
        "can_cast",
        "It could cast an ability now.",
        &[parameter(
            "name",
            Sort::Text,
            Fallback::Unset,
            "Which. By default, any that `cast_any` would choose.",
        )],
        |given| match given.value("name").as_text().map(|name| given.names.ability(name)).transpose()? {
            Some(ability) => test(move |me| me.check_cast(ability, None).is_ok()),
            None if given.names.abilities.is_empty() => Ok(Test::Bits(0)),
            None => test(|me| me.first_castable().is_some()),
        },
    ),
    Declaration::test(
        "has_aura",
        "Someone bears an aura.",
        &[NAME, parameter("target", Sort::Target, Fallback::Text("self"), "Who.")],
        |given| {
            let (name, target) = (given.word(Usage::AuraTested), given.target("target")?);
            test(move |me| {
                target
                    .locate(me)
                    .and_then(|found| me.other(found.id?))
                    .is_some_and(|other| other.has_aura(&name))
            })
        },
    ),
];

fn summon(given: &Given<'_>) -> Result<Arc<dyn Task>> {
    let (kind, at) = (given.text("kind"), given.optional_target("at")?);
    given.names.kind(&kind)?;
    let text = |name: &str| given.value(name).as_text().map(Arc::<str>::from);
    let is_hidden = match text("hidden_from").as_deref() {
        None => false,
        Some("players") => true,
        Some(other) => return Err(not_among("value for `hidden_from`", other, &["players"])),
    };

    let manner = Manner {
        at: None,
        between: given.optional("to").map(|most| [given.number("from"), most]),
        is_hidden,
        is_free: given.flag("free") == Some(true),
        faction: text("faction"),
        group: text("group").map(|_| given.word_in("group", Usage::GroupJoined)),
        variables: given.value("vars").into_arguments("`vars` of `summon`")?,
        listed_in: text("into"),
    };
    if let Some(name) = &manner.faction {
        given.names.setting.factions.id(name)?;
    }
    if let Some(name) = &manner.listed_in {
        given.names.variable(name)?;
    }
    let mut summons =
        Summons { kind, count: given.number("count") as u32, lifetime: given.optional("lifetime"), manner };
    if let (Some(least), None) = (given.optional("from"), given.optional("to")) {
        summons = summons.beyond(least);
    }
    Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
        let mut summons = summons.clone();
        if let Some(target) = at {
            let Some(found) = target.locate(me) else { return Ok(Progress::failed(target.missing())) };
            summons = summons.at(found.position.into());
        }
        me.summon_with(summons).map(|()| Progress::Done)
    })))
}

#[derive(Clone, Copy)]
struct Use {
    ability: usize,
    target: Option<Target>,
}

impl Use {
    fn given(given: &Given<'_>) -> Result<Self> {
        let target = given.optional_target("target")?;
        Ok(Self { ability: given.names.ability(&given.text("name"))?, target })
    }

    /// `None` leaves the choice to the ability.
    fn target(self, me: &Me<'_>) -> Result<Option<Id>, &'static str> {
        self.target
            .map(|target| target.locate(me).and_then(|found| found.id).ok_or(target.missing()))
            .transpose()
    }
}

/// With `None`, whatever it can.
struct Casting(Option<Use>);

impl Task for Casting {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(using) = self.0.or_else(|| Some(Use { ability: me.first_castable()?, target: None })) else {
            return Ok(Progress::failed("no ability can be cast"));
        };
        Ok(using.target(me).map_or_else(Progress::failed, |target| me.begin_cast(using.ability, target)))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Ok(me.cast_progress())
    }
}
