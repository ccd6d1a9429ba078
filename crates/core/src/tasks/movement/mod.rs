//! The declarations of the stock tasks that move and turn.

pub mod errands;
mod facing;
mod formation;
mod patrol;
mod post;
mod pursuit;
pub mod steering;
mod trips;

use std::sync::Arc;

use super::WHOM;
use crate::brain::{Declaration, Fallback, Parameter, Sort, Target, parameter};
use facing::{Face, Turn};
use formation::KeepFormation;
use patrol::Patrol;
use post::GoToPost;
use pursuit::Pursuit;
use trips::{Purpose, Trip};

const GAP: Parameter =
    parameter("within", Sort::LENGTH, Fallback::Number(0.3), "The gap to leave between the two bodies.");
const REPLAN: Parameter = parameter(
    "replan",
    Sort::Number(0.0, 3600.0),
    Fallback::Unset,
    "Seconds between paths to a target that moves. By default 0.5, and less as it gets near.",
);
const CHASE: &[Parameter] = &[
    WHOM,
    GAP,
    REPLAN,
    parameter(
        "keep_up",
        Sort::Flag,
        Fallback::Flag(false),
        "Keep pace, and do not be done, while the target moves away.",
    ),
];
const FOLLOW: &[Parameter] = &[
    WHOM,
    GAP,
    REPLAN,
    parameter(
        "hurry",
        Sort::Number(1.0, 10.0),
        Fallback::Number(1.0),
        "Multiplies its speed while it lags by over 3 m.",
    ),
    parameter(
        "rejoin",
        Sort::AMOUNT,
        Fallback::Unset,
        "The seconds for which it may be cut off from its leader, or 35 m behind, before it turns up beside them. For ever by default.",
    ),
    parameter(
        "beside",
        Sort::Flag,
        Fallback::Flag(false),
        "Walk at their side where there is room, and keep out of their aim.",
    ),
];
const RADIUS: Parameter =
    parameter("radius", Sort::Number(0.5, 1000.0), Fallback::Number(12.0), "How far to look for a place.");
const LOW: Parameter = parameter(
    "low",
    Sort::Flag,
    Fallback::Flag(false),
    "Prefer low cover within 6 m. It crouches there for 3 s, or until it moves, attacks or peeks.",
);
const RETREAT: &[Parameter] = &[WHOM, RADIUS];

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "move_to",
        "Goes to where a target is now. Done on arrival, or when others who came for the same place are in the way.",
        &[
            parameter("target", Sort::Target, Fallback::Required, "Whom or what."),
            parameter("within", Sort::LENGTH, Fallback::Number(0.0), "How near is near enough."),
        ],
        |given| Trip::make(given, given.target("target")?, Purpose::Visit(given.number("within"))),
    )
    .travelling(),
    Declaration::task(
        "chase",
        "Goes after a target, aiming ahead of one that moves, until it is beside it. An enemy out of sight is sought where it was last known to be. Paths are partial by default.",
        CHASE,
        |given| Pursuit::make(given, false),
    )
    .travelling(),
    Declaration::task("follow", "As `chase`, but keeps up with the target for as long as there is one. It steps aside for a leader who touches it.", FOLLOW, |given| Pursuit::make(given, true)).travelling(),
    Declaration::task(
        "wander",
        "Goes to a random point that it can reach and come back from. A flier or a swimmer keeps its height.",
        &[
            parameter("radius", Sort::Number(0.5, 1000.0), Fallback::Unset, "The longest walk from the target to the point: its own wander radius, or else 8."),
            parameter("target", Sort::Target, Fallback::Text("home"), "What to stay near."),
        ],
        |given| Trip::make(given, given.target("target")?, Purpose::Wander(given.optional("radius"))),
    )
    .travelling(),
    Declaration::task("take_cover", "Goes to the nearest place where a target can see no part of it, by a way that does not pass them. Fails if it is seen there.", &[WHOM, RADIUS, LOW], |given| {
        let radius = given.number("radius");
        Trip::make(given, given.target("target")?, if given.flag("low") == Some(true) { Purpose::Duck(radius) } else { Purpose::Hide(radius) })
    })
    .travelling(),
    Declaration::task("flee", "Goes away from a target without passing them, and out of its sight if it can.", RETREAT, |given| {
        Trip::make(given, given.target("target")?, Purpose::Flee(given.number("radius")))
    })
    .travelling(),
    Declaration::task("flank", "Goes round a target, to a place that sees it from another side.", RETREAT, |given| {
        Trip::make(given, given.target("target")?, Purpose::Flank(given.number("radius")))
    })
    .travelling(),
    Declaration::task(
        "find_line_of_fire",
        "Goes to the nearest place from which one of its ranged attacks would get to its enemy, past walls, glass and friends.",
        &[RADIUS],
        |given| Trip::make(given, Target::Enemy, Purpose::LineOfFire(given.number("radius"))),
    )
    .travelling(),
    Declaration::task("shorten_range", "Goes nearer to its enemy, to a place that it can attack from. That ends `keeps_missing`.", &[], |given| {
        Trip::make(given, Target::Enemy, Purpose::Closer)
    })
    .travelling(),
    Declaration::task("go_to_post", "Goes back to where it stood when it was disturbed, and turns the way that it faced.", &[], |given| {
        Ok(Arc::new(GoToPost(given.journey(None)?)))
    })
    .travelling(),
    Declaration::task("escape", "Goes out of range of the sound that it last heard, or else behind cover from it.", &[], |given| Trip::make(given, Target::Sound, Purpose::Escape)).travelling(),
    Declaration::task("give_way", "Steps out of the way of the closest player.", &[], |given| Trip::make(given, Target::Player, Purpose::GiveWay)).travelling(),
    Declaration::task(
        "patrol",
        "Goes to the next stop of its route, and waits there as long as that says.",
        &[parameter("homing", Sort::Flag, Fallback::Flag(false), "Make that stop its home on setting off. Otherwise its home is wherever it has got to.")],
        |given| Ok(Arc::new(Patrol { journey: given.journey(None)?, is_homing: given.flag("homing") == Some(true) })),
    )
    .travelling(),
    Declaration::task("keep_formation", "Keeps its place beside its formation's leader, or in a wedge behind the first of its squad.", &[], |given| {
        Ok(Arc::new(KeepFormation(given.journey(Some(true))?)))
    })
    .travelling(),
    Declaration::task("turn", "Turns on the spot.", &[parameter("degrees", Sort::Number(-179.0, 179.0), Fallback::Required, "To its left.")], |given| Ok(Arc::new(Turn(given.number("degrees"))))),
    Declaration::task(
        "face",
        "Turns until it faces a target.",
        &[WHOM, parameter("degrees", Sort::Number(0.1, 180.0), Fallback::Number(10.0), "How near is near enough.")],
        |given| {
            let cosine = denizen_nav::math::heading(given.number("degrees")).x;
            Ok(Arc::new(Face { target: given.target("target")?, cosine, endless: false }))
        },
    ),
    Declaration::task("watch", "Keeps facing a target, even while it moves, for as long as there is one.", &[WHOM], |given| {
        Ok(Arc::new(Face { target: given.target("target")?, cosine: 1.0, endless: true }))
    }),
];
