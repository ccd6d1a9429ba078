//! Standing jobs for NPCs, and sounds for them to hear, under Source's names.

use super::class::{Class, choices, flags, name, number, switch, target};

pub fn classes() -> Vec<Class> {
    let goal = |class, help| {
        Class::point(class, help, [name(), target("actor", "Actors"), switch("StartActive", "Starts active")])
    };
    let sounds =
        [(1, "Combat"), (2, "World"), (8, "Danger"), (32, "Carcass"), (64, "Meat"), (128, "Garbage")];
    vec![
        goal("ai_goal_follow", "Has NPCs keep near someone.").with([
            target("goal", "Leader").help("With none, a player."),
            choices("Formation", "Distance", &[(0, "Close"), (5, "Medium"), (1, "Wide")]),
        ]),
        goal("ai_goal_standoff", "Has NPCs fight from where they are.").with([
            switch("StayAtCover", "Hardly moves"),
            switch("AbandonIfEnemyHides", "Goes after one who hides"),
        ]),
        goal("ai_goal_lead", "Has an NPC lead the player somewhere.").with([
            target("goal", "Where to"),
            number("LeadDistance", "The player is close within").or(64),
            choices("Retrieve", "If the player stays behind", &[(0, "Waits"), (1, "Goes back")]).or(1),
            switch("Run", "Runs"),
        ]),
        goal("ai_goal_assault", "Sends NPCs to rally points, and on a cue to assault points.").with([
            target("rallypoint", "Rally points"),
            choices("AssaultCue", "Cue", &[(1, "BeginAssault"), (2, "Gunfire"), (3, "None")]).or(1),
        ]),
        Class::point(
            "assault_rallypoint",
            "Where one NPC waits for an assault.",
            [
                name(),
                target("assaultpoint", "First assault point"),
                number("assaultdelay", "Seconds to wait after the cue").or(0),
                number("priority", "Priority").or(1),
            ],
        ),
        Class::point(
            "assault_assaultpoint",
            "Where an NPC fights from in an assault.",
            [
                name(),
                target("nextassaultpoint", "Next assault point"),
                number("assaulttimeout", "Seconds with no enemy until it moves on").or(3),
                switch("nevertimeout", "Stays for good"),
                switch("clearoncontact", "Moves on when it sees an enemy"),
                switch("allowdiversion", "May leave to fight"),
                number("assaulttolerance", "How far it may move").or(36),
                flags(&[(1, "Moves on at once")]),
            ],
        ),
        Class::point(
            "ai_sound",
            "A sound or a scent that only NPCs notice.",
            [
                name(),
                choices("soundtype", "Sort", &sounds).or(1),
                number("volume", "Radius").or(120),
                number("duration", "Seconds").or(0.5),
                target("locationproxy", "Made at"),
            ],
        ),
    ]
}
