//! A project's kinds, as NPCs to place and as spawns. Their names and values are the only text that is not ours.

use denizen_core::internal::{Device, Hull, KindOutline};
use denizen_core::{Problem, Severity, Value};

use super::class::{Class, Key, Sort, angles, choices, flags, name, number, switch, target, text};
use super::own::PERSON;
use super::text::{is_name, is_quotable};
use super::{Audience, Editor, Offer, ports};
use crate::Game;
use crate::entity::classes::is_character;
use crate::report::excerpt;
use crate::table::{SPAWN_CLASS, variable_key};

/// The keys that editors write for themselves, and others that the loader reads on an NPC.
const TAKEN_KEYS: [&str; 9] =
    ["classname", "origin", "angle", "id", "hammerid", "spawnflags", "netname", "parentname", "master"];
const NPC_COLOUR: [u8; 3] = [230, 70, 60];
const SPAWN_COLOUR: [u8; 3] = [70, 170, 230];

pub fn classes(offers: &[Offer<'_>], audience: Audience, problems: &mut Vec<Problem>) -> Vec<Class> {
    let (mut classes, mut kinds) = (Vec::new(), Vec::new());
    for offer in offers {
        let mut writer = Writer { kind: &offer.kind, audience, problems };
        if is_quotable(offer.kind.name) {
            kinds.push((offer.kind.name, offer.kind.name));
        }
        classes.extend(writer.classes(offer));
    }
    let any = Class::point(
        SPAWN_CLASS,
        "An NPC of any kind, or one of the host's objects, that comes back.",
        [
            choices("kind", "Kind", &[&[("", "None: it is an object")], &kinds[..]].concat()),
            text("object", "Class of the host's object")
                .help("An object has no level, health, stats or the like."),
        ],
    );
    classes.insert(0, any.with(spawn_keys()).sized(PERSON, SPAWN_COLOUR));
    classes
}

/// Those with no default leave the kind's own.
fn spawn_keys() -> Vec<Key> {
    vec![
        name(),
        angles(),
        text("key", "The host's number").help("Unique among entries."),
        text("respawn", "Seconds to respawn").or(60).help("A number, a range such as 30..60, or never."),
        target("pool", "Pool"),
        number("weight", "Weight in its pool's draws").or(0),
        text("game_event", "Game event")
            .help("It is there only during this, or after `not`, only outside it."),
        text("formation_leader", "Leader")
            .help("A key or a name. It keeps the place that it has beside that."),
        switch("autospawn", "Spawns by itself").or(1),
        text("linked_to", "Boss").help("A key, a name or a pool. It does not respawn while that is dead."),
        number("level", "Level"),
        number("health", "Health"),
        text("faction", "Faction"),
        text("phases", "Visibility mask"),
        text("squad", "Squad"),
        text("groupname", "Group"),
        number("wander", "Radius to wander in"),
        target("target", "First path_corner").help("The chain is walked out and back."),
        text("waypoints", "Waypoints").help("x y z, or x y z pause, with | between stops."),
        text("default_state", "Default state"),
        text("on_spawn", "Handler to call on spawning"),
        number("lifetime", "Seconds until it leaves"),
    ]
}

struct Writer<'a> {
    kind: &'a KindOutline<'a>,
    audience: Audience,
    problems: &'a mut Vec<Problem>,
}

impl Writer<'_> {
    fn leave_out(&mut self, what: &str, word: &str, why: &str) {
        let [kind, word] = [self.kind.name, word].map(|text| excerpt(&text.escape_debug().to_string()));
        let problem = Problem::new(
            Severity::Warning,
            format!("kind `{kind}`: {what} `{word}` is left out: {why}"),
            "",
            None,
        );
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    fn can_name(&mut self, what: &str, word: &str) -> bool {
        if !is_name(word) {
            self.leave_out(
                what,
                word,
                "an FGD's names are letters, digits and `_`, and not `input` or `output`",
            );
        }
        is_name(word)
    }

    fn classes(&mut self, offer: &Offer<'_>) -> Vec<Class> {
        let (own_name, mut classes) = (self.kind.name.to_lowercase(), Vec::new());
        for &class in &self.kind.classnames {
            if !is_character(class) {
                self.leave_out(
                    "the classname",
                    class,
                    "a placed NPC's starts with `npc_` or `monster_`, and lacks `maker`",
                );
            } else if self.can_name("the classname", class) {
                classes.push(self.npc(class));
            }
        }
        // A kind that is named as a class is, like a stand-in, meant to be placed.
        if (is_character(&own_name) || !offer.is_stock) && self.can_name("the name", &own_name) {
            classes.push(if is_character(&own_name) { self.npc(&own_name) } else { self.spawn(&own_name) });
        }
        let model = offer.model.as_ref().filter(|model| is_quotable(model));
        classes.into_iter().map(|class| Class { model: model.cloned(), ..class }).collect()
    }

    fn bounds(&self, raised: i32) -> [[i32; 3]; 2] {
        self.audience.bounds(Hull { radius: self.kind.radius, height: self.kind.height }, raised)
    }

    fn npc(&mut self, classname: &str) -> Class {
        let is_quakes = self.audience.game == Game::Quake;
        let keys = [name(), angles(), target("target", "First path_corner of its patrol")];
        let mut class = Class::point(classname, &format!("An NPC of the kind {}.", self.kind.name), keys)
            .with(self.kind.has_squads.then(|| text("squadname", "Squad")))
            .with([text("groupname", "Group")])
            .sized(self.bounds(if is_quakes { 24 } else { 0 }), NPC_COLOUR);
        // Quake's own monsters never sleep.
        if !is_quakes || classname.starts_with("npc_") {
            let states = [
                (0, "Awake"),
                (1, "Until an enemy or a blow"),
                (3, "Until an input"),
                (4, "Until it is in view"),
            ];
            class.keys.extend([
                choices("sleepstate", "Sleeps", &states),
                number("wakeradius", "Wakes for a player within").or(0),
                switch("wakesquad", "Wakes its squad"),
            ]);
            // GoldSrc has the flag too, and does nothing with it.
            if self.audience.editor == Editor::Hammer || classname.starts_with("npc_") {
                class.keys.push(flags(&[(128, "Wait for a scene")]));
            }
        }
        ports::add_of(&mut class, &Device::Npc);
        if self.audience.editor == Editor::Hammer {
            for &handler in &self.kind.handlers {
                if !class.inputs.iter().any(|known| known.eq_ignore_ascii_case(handler))
                    && self.can_name("the handler", handler)
                {
                    class.inputs.push(handler.to_owned());
                }
            }
        }
        self.add_variables(&mut class, str::to_owned);
        class
    }

    fn spawn(&mut self, kind: &str) -> Class {
        let help = format!("An NPC of the kind {kind} that comes back.");
        let mut class = Class::point(&format!("{SPAWN_CLASS}_{kind}"), &help, spawn_keys())
            .sized(self.bounds(0), SPAWN_COLOUR);
        self.add_variables(&mut class, variable_key);
        for &stat in &self.kind.stats {
            let key = format!("stat_{stat}");
            // The reader takes a stat's name in lower case.
            if is_name(&key)
                && key == key.to_lowercase()
                && !stat.split('_').any(str::is_empty)
                && !class.has(&key)
            {
                class.keys.push(number(&key, &format!("Stat {stat}")));
            } else {
                self.leave_out(
                    "the stat",
                    stat,
                    "a key can name only a stat in lower case, with `_` between words",
                );
            }
        }
        class
    }

    fn add_variables(&mut self, class: &mut Class, key_of: fn(&str) -> String) {
        for &(variable, value) in &self.kind.variables {
            let name = key_of(variable);
            let is_taken = class.has(&name)
                || TAKEN_KEYS.iter().chain(&class.outputs).any(|taken| taken.eq_ignore_ascii_case(&name));
            if is_taken {
                self.leave_out(
                    "the variable",
                    variable,
                    &format!("on {} that key has another use", class.name),
                );
            } else if self.can_name("the variable", &name) {
                class.keys.push(self.variable(&name, variable, value).help("A variable of its kind."));
            }
        }
    }

    fn variable(&mut self, name: &str, label: &str, value: &Value) -> Key {
        let key = match value {
            &Value::Flag(flag) => switch(name, label).or(u8::from(flag)),
            Value::Number(first) if first.is_finite() => number(name, label).or(first),
            Value::Number(_) => number(name, label),
            Value::Text(first) => text(name, label).or(first),
            &Value::Point(point) => {
                let parts = self.audience.frame.to_editor(point);
                let [x, y, z] = parts.map(|part| (f64::from(part) * 1e3).round() / 1e3 + 0.0);
                Key::new(name, label, Sort::Vector).or(format!("{x} {y} {z}"))
            }
            _ => text(name, label),
        };
        // An editor writes the default into the map, so one that is not exact would change the NPC.
        if is_quotable(&key.default) {
            return key;
        }
        self.leave_out("the first value of", label, "an FGD cannot hold it as it is. An empty key keeps it");
        key.or("")
    }
}
