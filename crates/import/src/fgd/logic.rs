//! The triggers, logic and makers that are simulated, under Source's names.

use super::Audience;
use super::class::{Class, Key, Sort, angles, choices, flags, name, number, numbered, switch, target, text};
use super::own::PERSON;
use crate::Game;

pub fn classes(audience: Audience) -> Vec<Class> {
    [triggers(), filters(), devices(), makers(), directors(), super::goals::classes(), solids(audience.game)]
        .concat()
}

/// In a `.map` this key also makes an entity follow Source's flags.
fn starts_disabled() -> Key {
    switch("StartDisabled", "Starts disabled")
}

fn triggers() -> Vec<Class> {
    let trigger = |class, help| {
        Class::solid(
            class,
            help,
            [name(), starts_disabled(), target("parentname", "Moves with"), target("filtername", "Filter")],
        )
    };
    let touchers = || Key::new("spawnflags", "", Sort::Flags(vec![(1, "Players", true), (2, "NPCs", false)]));
    vec![
        trigger("trigger_once", "Fires when it is first touched.").with([touchers()]),
        trigger("trigger_multiple", "Fires while it is touched.")
            .with([number("wait", "Seconds between firings").or(1), touchers()]),
        trigger("trigger_hurt", "Hurts those in it.")
            .with([number("damage", "Damage a second").or(10), touchers()]),
        trigger("trigger_teleport", "Moves the NPCs in it. The host moves its players.")
            .with([target("target", "Destination"), touchers()]),
        trigger("trigger_look", "Fires when a player in it has faced something.").with([
            target("target", "What to face"),
            number("LookTime", "Seconds to face it").or(0.5),
            number("FieldOfView", "Cosine of the angle allowed").or(0.9),
            number("Timeout", "Seconds until OnTimeout").or(0),
            flags(&[(128, "Fire once")]),
        ]),
    ]
}

fn filters() -> Vec<Class> {
    let filter = |class, help| Class::point(class, help, [name(), switch("Negated", "Negated")]);
    vec![
        filter("filter_activator_name", "Lets through those with a name.")
            .with([target("filtername", "Name to match")]),
        filter("filter_activator_class", "Lets through those of a class.")
            .with([text("filterclass", "Class to match")]),
        filter("filter_multi", "Joins other filters.")
            .with([choices("FilterType", "Needs", &[(0, "All"), (1, "Any")])])
            .with(numbered("Filter", target)),
    ]
}

fn devices() -> Vec<Class> {
    let device = |class, help| Class::point(class, help, [name()]);
    vec![
        device("logic_auto", "Fires soon after the world begins.")
            .with([flags(&[(1, "Remove after firing")])]),
        device("logic_relay", "Passes on a trigger.")
            .with([starts_disabled(), flags(&[(1, "Only once"), (2, "Do not wait for its delays")])]),
        device("logic_timer", "Fires again and again.").with([
            starts_disabled(),
            number("RefireTime", "Seconds between firings"),
            switch("UseRandomTime", "Use a random time"),
            number("LowerRandomBound", "Shortest random time"),
            number("UpperRandomBound", "Longest random time"),
            flags(&[(1, "Fire low and high by turns")]),
        ]),
        device("math_counter", "Keeps a number. With both bounds at 0 it has none.").with([
            starts_disabled(),
            number("startvalue", "First value").or(0),
            number("min", "Least value").or(0),
            number("max", "Greatest value").or(0),
        ]),
        device("logic_branch", "Keeps a yes or a no.").with([switch("InitialValue", "First value")]),
        device("logic_branch_listener", "Watches several branches.").with(numbered("Branch", target)),
        device("logic_case", "Fires the output that matches a value, or one at random.")
            .with(numbered("Case", text)),
        device("logic_compare", "Compares two numbers.").with([
            number("InitialValue", "First value").or(0),
            number("CompareValue", "Compare with").or(0),
        ]),
        device(
            "logic_choreographed_scene",
            "Something that the host performs. It is taken to last 3 seconds.",
        ),
        device("point_teleport", "Moves its target here.").with([angles(), target("target", "What to move")]),
    ]
}

fn makers() -> Vec<Class> {
    let maker = |class, help| {
        let keys = [
            name(),
            angles(),
            starts_disabled(),
            number("MaxNPCCount", "How many in all").or(1),
            number("MaxLiveChildren", "Most alive at once").or(0).help("0 is no limit."),
            number("SpawnFrequency", "Seconds between tries").or(1),
        ];
        Class::point(class, help, keys).sized(PERSON, [240, 150, 40])
    };
    let habits = [(16, "Remove corpses"), (32, "Endless"), (128, "Not while a player is looking")];
    vec![
        maker("npc_maker", "Makes NPCs of a kind.").with([
            text("NPCType", "Kind or classname"),
            text("NPCTargetname", "Their name"),
            text("NPCSquadname", "Their squad"),
            flags(&habits),
        ]),
        maker("npc_template_maker", "Makes copies of a placed NPC, which is itself left out.").with([
            target("TemplateName", "NPC to copy"),
            target("DestinationGroup", "Places to put them"),
            number("Radius", "Radius to scatter them in").or(256),
            flags(&[&habits[..], &[(256, "Scatter within the radius")]].concat()),
        ]),
        Class::point("point_template", "Keeps entities out of the world until ForceSpawn.", [name()])
            .with(numbered("Template", target)),
        Class::point(
            "env_entity_maker",
            "Spawns what a template holds, here.",
            [name(), angles(), target("EntityTemplate", "Template")],
        ),
    ]
}

fn directors() -> Vec<Class> {
    let schedules = [
        (0, "Nothing"),
        (1, "Walk to the goal"),
        (2, "Run to the goal"),
        (3, "Take the goal as its enemy"),
        (4, "Walk the goal's path"),
        (5, "Run the goal's path"),
        (6, "Take the goal as its enemy, and run to it"),
    ];
    vec![
        Class::point(
            "ai_relationship",
            "Sets what some think of others.",
            [
                name(),
                target("subject", "Who feels it"),
                target("target", "About whom"),
                choices("disposition", "Feeling", &[(1, "Hate"), (2, "Fear"), (3, "Like"), (4, "Neutral")])
                    .or(3),
                switch("Reciprocal", "Mutual"),
                number("radius", "Radius").or(0).help("0 is no limit."),
                switch("StartActive", "Starts applied"),
            ],
        ),
        Class::point(
            "aiscripted_schedule",
            "Sends an NPC somewhere, without taking over its brain.",
            [
                name(),
                target("m_iszEntity", "Actor"),
                number("m_flRadius", "Search radius").or(0),
                switch("graball", "All that match"),
                target("goalent", "Goal"),
                choices("schedule", "What to do", &schedules).or(1),
                choices(
                    "forcestate",
                    "State to enter",
                    &[(0, "None"), (1, "Idle"), (2, "Alert"), (3, "Combat")],
                ),
                choices(
                    "interruptability",
                    "Stops for",
                    &[(0, "Enemies and damage"), (1, "Damage"), (2, "Death")],
                ),
                flags(&[(4, "Repeatable")]),
            ],
        ),
        Class::point(
            "scripted_sentence",
            "Has an NPC say a line.",
            [
                name(),
                text("sentence", "Line"),
                target("entity", "Speaker"),
                target("listener", "Listener"),
                number("radius", "Search radius").or(512),
                number("duration", "Seconds that it takes").or(3),
                number("refire", "Seconds before it can repeat").or(0),
                number("volume", "Volume, up to 10").or(10),
                choices(
                    "attenuation",
                    "Carries",
                    &[(0, "A short way"), (1, "Further"), (2, "Far"), (3, "Everywhere")],
                ),
                flags(&[
                    (1, "Only once"),
                    (2, "Followers only"),
                    (4, "Interrupt speech"),
                    (8, "Silence others"),
                ]),
            ],
        ),
        Class::point(
            "ai_goal_actbusy",
            "Has NPCs pass the time at hints nearby.",
            [
                name(),
                target("actor", "Actors"),
                number("busysearchrange", "Search radius").or(2048),
                switch("visibleonly", "Only hints in sight"),
                switch("StartActive", "Starts active"),
            ],
        ),
        Class::point(
            "info_hint",
            "A place to pass the time.",
            [
                name(),
                angles(),
                choices("hinttype", "Sort of hint", &[(12, "A pastime"), (0, "None")]),
                text("hintactivity", "Clip"),
                switch("StartHintDisabled", "Starts disabled"),
            ],
        ),
    ]
}

fn solids(game: Game) -> Vec<Class> {
    let button = Class::solid(
        "func_button",
        "A button.",
        [name(), number("wait", "Seconds until it comes out").or(1)],
    );
    vec![
        // Quake's is always pressed by touch, and never toggles.
        button.with((game != Game::Quake).then(|| flags(&[(32, "Toggle"), (256, "Pressed by touch")]))),
        Class::solid(
            "func_breakable",
            "Blocks paths and sight until it is broken.",
            [
                name(),
                number("health", "Health").or(1),
                number("minhealthdmg", "Least damage that counts").or(0),
                flags(&[(1, "Only an input breaks it")]),
            ],
        ),
        Class::solid("func_brush", "A wall that inputs switch on and off.", [name(), starts_disabled()]),
    ]
}
