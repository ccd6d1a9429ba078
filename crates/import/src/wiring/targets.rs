//! Quake's and GoldSrc's wiring, in which a key names what to use or to remove, as connections.

use denizen_core::internal::{Connection, Device, Effect};

use super::reader::Reader;
use crate::Game;
use crate::engine::Dialect;

/// A `multi_manager`'s keys that are not names to fire.
const MANAGERS_OWN: &str =
    "classname targetname origin angle angles spawnflags wait maxwait master mode triggerstate delay";

const HURT_FIRES_ONCE: u32 = 1;
const HURT_FIRES_FOR_PLAYERS: u32 = 16;
const CORNER_FIRES_ONCE: u32 = 4;
const TRACK_FIRES_ONCE: u32 = 2;

/// In the order to load them, which is the reverse of the order in which they fire.
pub fn connections(entity: &Reader, device: &Device) -> Vec<Connection> {
    let mut wires = Wires { entity, list: Vec::new() };
    match (entity.class(), device) {
        ("multi_manager", _) => wires.add_managed(),
        ("trigger_relay", _) => wires.add_targets("OnTrigger", trigger_state(entity)),
        ("trigger_auto", _) => wires.add_targets("OnMapSpawn", trigger_state(entity)),
        ("trigger_counter", _) => wires.add_targets("OnHitMax", ""),
        (_, Device::Gate) => {
            wires.add_targets("OnTrigger", if entity.text("globalstate").is_some() { "on" } else { "" })
        }
        (_, Device::Maker(_)) if entity.text("monstertype").is_some() => {
            wires.add_key("OnSpawnNPC", "target", 0.0)
        }
        // Source ignores these keys, though its maps often have them left over.
        _ if entity.game == Game::Source => {}
        _ if entity.is_npc() => wires.add_monsters(),
        (_, Device::Trigger(trigger)) => match trigger.effect {
            Effect::Fire { .. } => wires.add_targets("OnTrigger", ""),
            Effect::Hurt { .. } => {
                wires.add_targets("OnHurtPlayer", "");
                if !(entity.rules == Dialect::GoldSrc && entity.flag(HURT_FIRES_FOR_PLAYERS)) {
                    wires.add_targets("OnHurt", "");
                }
                for wire in &mut wires.list {
                    wire.times = entity.flag(HURT_FIRES_ONCE).then_some(1);
                }
            }
            _ => {}
        },
        (_, Device::Scene(_)) => {
            wires.add_key("OnBeginSequence", "m_iszFireOnBegin", 0.0);
            wires.add_targets("OnEndSequence", "");
        }
        (_, Device::Sentence(_)) => wires.add_targets("OnBeginSentence", ""),
        (class, Device::Corner(_)) => {
            wires.add_key("OnPass", "message", 0.0);
            if class == "path_track" && entity.text("target").is_none() {
                wires.add_key("OnPass", "netname", 0.0);
            }
            if entity.flag(if class == "path_track" { TRACK_FIRES_ONCE } else { CORNER_FIRES_ONCE }) {
                for wire in &mut wires.list {
                    wire.times = Some(1);
                }
            }
        }
        (_, Device::Breakable { .. }) => wires.add_targets("OnBreak", ""),
        (_, Device::Button { toggles, .. }) => {
            wires.add_targets("OnPressed", "");
            for wire in &mut wires.list {
                wire.delay += super::movers::seconds_to_press(entity);
            }
            // A button holds a multisource on only while it is in.
            if !toggles && entity.target().is_some_and(|target| target.class() == "multisource") {
                wires.add_key("OnOut", "target", 0.0);
            }
        }
        (_, Device::Door(door)) if entity.rules == Dialect::Quake => {
            wires.add_targets(if door.starts_open { "OnClose" } else { "OnOpen" }, "")
        }
        (_, Device::Door(_)) => {
            for output in ["OnFullyOpen", "OnFullyClosed"] {
                wires.add_targets(output, "");
            }
            wires.add_key("OnFullyClosed", "netname", 0.0);
        }
        (class, _) if ["item_", "weapon_", "ammo_"].iter().any(|prefix| class.starts_with(prefix)) => {
            wires.add_targets("OnPlayerPickup", "")
        }
        _ => {}
    }
    wires.list.reverse();
    wires.list
}

/// GoldSrc's default is off. Quake has no such key, and always toggles.
fn trigger_state(entity: &Reader) -> &'static str {
    match entity.number("triggerstate").map(|state| state as i32) {
        None if entity.rules != Dialect::GoldSrc => "",
        None | Some(0) => "off",
        Some(2) => "toggle",
        Some(_) => "on",
    }
}

/// Connections in the order in which they fire.
struct Wires<'a> {
    entity: &'a Reader<'a>,
    list: Vec<Connection>,
}

impl Wires<'_> {
    fn add(&mut self, output: &str, name: &str, input: &str, parameter: &str, delay: f32) {
        // Spirit of Half-Life's spellings, unless something is really called that.
        let is_literal = self.entity.named(name).next().is_some();
        // `relay(name)` hands the relay that name, and one that removes what it is handed is a way to write a kill.
        if let Some((relay, locus)) =
            name.strip_suffix(')').and_then(|name| name.split_once('(')).filter(|_| !is_literal)
            && self.entity.named(relay).any(|relay| relay.text("killtarget") == Some("*locus"))
            && !locus.contains('(')
        {
            return self.add(output, locus, "Kill", "", delay);
        }
        let name = name.split_once('(').filter(|_| !is_literal).map_or(name, |(name, _activator)| name);
        let (name, parameter) = match (name.strip_prefix('+'), name.strip_prefix('-')) {
            (Some(name), _) if !is_literal => (name, "on"),
            (_, Some(name)) if !is_literal => (name, "off"),
            _ => (name, parameter),
        };
        let name = match name {
            "*locus" => "!activator",
            "*player" => "!player",
            // These games have no wildcards, and read as one it would reach far too much.
            name if name.contains('*') => return,
            name => name,
        };
        let (parameter, line) = (parameter.to_owned(), self.entity.data.line);
        self.list.push(Connection {
            parameter,
            delay: delay.max(0.0),
            line,
            ..Connection::new(output, name, input)
        });
    }

    fn add_key(&mut self, output: &str, key: &str, delay: f32) {
        if let Some(name) = self.entity.text(key) {
            self.add(output, name, "Use", "", delay);
        }
    }

    fn add_targets(&mut self, output: &str, parameter: &str) {
        let entity = self.entity;
        if entity.text("killtarget").or(entity.text("target")).is_none() {
            return;
        }
        let delay = entity.number("delay").unwrap_or(0.0);
        if let Some(name) = entity.text("killtarget") {
            self.add(output, name, "Kill", "", delay);
        }
        // A monster's target may only be the start of its patrol.
        let is_route =
            entity.is_npc() && entity.target().is_some_and(|target| target.class() == "path_corner");
        if let Some(name) = entity.text("target")
            && !is_route
        {
            self.add(output, name, "Use", parameter, delay);
        }
    }

    fn add_managed(&mut self) {
        for (key, value) in &self.entity.data.keys {
            let is_own =
                key.starts_with('_') || MANAGERS_OWN.split(' ').any(|own| own.eq_ignore_ascii_case(key));
            let [name, delay] = [key, value].map(|text| text.split('#').next().unwrap_or_default().trim());
            let delay = if delay.is_empty() {
                Some(0.0)
            } else {
                delay.parse().ok().filter(|delay: &f32| delay.is_finite())
            };
            if let Some(delay) = delay.filter(|_| !is_own) {
                self.add("OnTrigger", name, "Use", "", delay);
            }
        }
    }

    fn add_monsters(&mut self) {
        if self.entity.game == Game::Quake {
            return self.add_targets("OnDeath", "");
        }
        if super::npcs::is_turret(self.entity) {
            for (output, state) in [("OnWake", "on"), ("OnSleep", "off"), ("OnDeath", "on")] {
                self.add_targets(output, state);
            }
        }
        let first = self.list.len();
        let output = match self.entity.number("TriggerCondition").unwrap_or(0.0) as i32 {
            1 => "OnFoundPlayer",
            2 => "OnDamaged",
            3 => "OnHalfHealth",
            4 => "OnDeath",
            7 => "OnHearWorld",
            8 => "OnHearPlayer",
            9 => "OnHearCombat",
            10 | 11 => "OnSeePlayer",
            _ => return,
        };
        self.add_key(output, "TriggerTarget", 0.0);
        for wire in &mut self.list[first..] {
            wire.times = Some(1);
        }
    }
}
