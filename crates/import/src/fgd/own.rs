//! Denizen's own classes, and the places that they refer to.

use super::class::{Class, Key, Sort, angles, choices, flags, name, number, switch, target, text};
use super::{Audience, Editor};
use crate::Game;
use crate::table::POOL_CLASS;

pub const PERSON: [[i32; 3]; 2] = [[-16, -16, 0], [16, 16, 72]];

pub fn classes(audience: Audience) -> Vec<Class> {
    let mut classes = vec![
        player_start(audience.game),
        Class::point("info_target", "A named place, such as the far end of a link.", [name()]),
        Class::point(
            "path_corner",
            "A stop on a patrol.",
            [name(), target("target", "Next stop"), number("wait", "Seconds to pause").or(0)],
        ),
        door(),
        platform(),
        link(),
        Class::solid(
            "denizen_area",
            "Names the floor inside it, for paths to avoid or prefer.",
            [text("area", "Area")],
        ),
        Class::point(
            POOL_CLASS,
            "A pool, which decides which of its spawns are in use.",
            [
                name().help("Spawns and other pools join it by this name."),
                number("cap", "Most present or pending").or(0).help("0 is no limit."),
                target("parent", "Pool that it is a member of"),
                number("weight", "Weight in its parent's draws").or(0),
                switch("group", "Its NPCs form a squad"),
                switch("active", "Starts switched on").or(1),
            ],
        ),
        spot(),
        scene("denizen_scene")
            .with([number("m_flRepeat", "Milliseconds for which the action repeats").or(0)]),
    ];
    if audience.editor == Editor::Hammer {
        // In a `.map` this class follows GoldSrc's rules, and lacks most of these keys.
        classes.push(scene("scripted_sequence"));
    } else {
        let game = choices("denizen_game", "Read keys as in", &[("goldsrc", "GoldSrc"), ("quake", "Quake")]);
        let game = if audience.game == Game::Quake { game.or("quake") } else { game };
        classes.insert(0, Class::solid("worldspawn", "The level.", [game]));
    }
    classes
}

fn player_start(game: Game) -> Class {
    let bounds = match game {
        Game::Quake => [[-16, -16, -24], [16, 16, 32]],
        Game::GoldSrc => [[-16, -16, -36], [16, 16, 36]],
        _ => PERSON,
    };
    Class::point("info_player_start", "Where the player starts.", [angles()]).sized(bounds, [60, 220, 60])
}

fn door() -> Class {
    Class::solid(
        "denizen_door",
        "A door that NPCs open. Draw it shut. By default it slides up by its height.",
        [
            name(),
            number("rise", "Slides up by"),
            text("move", "Slides by x y z"),
            number("swing", "Turns by degrees").help("About its origin, in place of sliding."),
            number("seconds", "Seconds to open").or(1),
            number("wait", "Seconds until it shuts").or(3).help("-1 for never."),
            switch("locked", "Locked"),
            switch("starts_open", "Starts open"),
        ],
    )
}

fn platform() -> Class {
    let services =
        [("call", "Comes when called"), ("circuit", "Never stops"), ("parked", "Waits for an input")];
    Class::solid(
        "denizen_platform",
        "A lift or a moving floor. It needs rise or move.",
        [
            name(),
            text("rise", "Height of each further stop"),
            text("move", "x y z of each further stop"),
            number("speed", "Units a second").help("By default 2 metres a second."),
            number("wait", "Seconds at each stop").or(3),
            choices("service", "Service", &services),
        ],
    )
}

fn spot() -> Class {
    let keys = [
        name(),
        angles(),
        text("tags", "Tags").help("Such as seat or bed, with spaces between."),
        number("slots", "How many can use it").or(1),
        number("ring", "Radius of a ring of slots").or(0).help("With 0 they stand side by side."),
        text("entry", "Entry clip"),
        text("action", "Action clip"),
        text("exit", "Exit clip"),
        number("seconds", "Seconds of use").help("By default until its user has something else to do."),
        number("up_to", "Longest random time"),
        number("rest", "Seconds between uses").or(0),
        target("owner", "Only for this NPC"),
        switch("StartDisabled", "Starts disabled"),
    ];
    Class::point("denizen_spot", "A place that NPCs find by its tags and use.", keys)
        .sized(PERSON, [80, 200, 220])
}

fn link() -> Class {
    Class::point(
        "denizen_link",
        "A way that is not walked, from here to another entity.",
        [
            name(),
            target("target", "Far end"),
            choices("kind", "Kind", &[("jump", "Jump"), ("ladder", "Ladder"), ("teleport", "Teleport")]),
            text("two_way", "Two-way, 1 or 0").help("By default only a ladder is."),
            switch("enabled", "Enabled").or(1),
        ],
    )
}

fn scene(class: &str) -> Class {
    let moves = [(0, "No"), (1, "Walk"), (2, "Run"), (3, "Custom clip"), (4, "Teleport"), (5, "Only turn")];
    let fallbacks = [("fail", "Cancel"), ("retry", "Try again"), ("teleport", "Teleport")];
    let keys = [
        name().help("Scenes with one name play in step."),
        angles(),
        target("parentname", "Moves with"),
        Key::new("m_iszEntity", "Actor", Sort::Target).help("An NPC's name, or a class."),
        number("m_flRadius", "Search radius").or(0).help("0 is no limit."),
        choices("m_fMoveTo", "Move to the mark", &moves).or(1),
        text("m_iszCustomMove", "Custom move clip"),
        text("m_iszIdle", "Idle clip").help("Loops until the scene is begun."),
        text("m_iszEntry", "Entry clip"),
        text("m_iszPlay", "Action clip"),
        text("m_iszPostIdle", "Post idle clip"),
        switch("m_bLoopActionSequence", "Loop the action"),
        switch("m_bSynchPostIdles", "Keep post idles in step"),
        target("m_iszNextScript", "Next scene"),
        switch("m_bIgnoreGravity", "Ignore gravity"),
        switch("m_bDisableNPCCollisions", "Pass through other NPCs"),
        switch("onplayerdeath", "Cancel when the player dies"),
        switch("denizen_speech", "Allow speech"),
        number("denizen_deadline", "Seconds to reach the mark"),
        choices("denizen_fallback", "If the mark is not reached", &fallbacks),
        flags(&[
            (4, "Repeatable"),
            (8, "Leave corpse"),
            (16, "Start on spawn"),
            (32, "No interruptions"),
            (64, "Override AI"),
            (128, "Stay on the mark at the end"),
            (256, "Loop in post idle"),
            (512, "Priority"),
            (1024, "Search cyclically"),
            (2048, "No complaints"),
            (4096, "Allow death"),
        ]),
    ];
    Class::point(class, "Brings an NPC to this mark, and has it play clips.", keys)
        .sized(PERSON, [220, 80, 220])
}
