//! Reads a kind's `weapons` and `attacks`.

use denizen_core::{Attack, Kind, Weapon};
use mlua::{Result, Value};

use super::keys::Keys;
use super::reader::Reader;
use crate::failure::{refusal, unknown};
use crate::values;

const DELIVERIES: &[&str] = &["melee", "blade", "hitscan", "projectile", "grenade", "blast"];
const WEAPON_KEYS: &[&str] = &[
    "damage",
    "per_second",
    "damage_type",
    "push",
    "punch",
    "radius",
    "offset",
    "muzzle",
    "spread",
    "pellets",
    "water_speed",
    "lifetime",
    "sticks",
    "friendly_fire",
    "noise",
    "ammo",
    "model",
    "sound",
    "hit_sound",
    "miss_sound",
    "effect",
    "decal",
    "on_touch",
];
const ATTACKS: [&str; 6] = ["melee1", "melee2", "range1", "range2", "special1", "special2"];
const ATTACK_KEYS: &[&str] = &["from", "to", "cone", "cooldown", "needs", "blade"];

pub fn weapon(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let owner = format!("the weapon `{name}`");
    let keys = reader.record(&owner, value, &[DELIVERIES, WEAPON_KEYS].concat())?;
    Ok(kind.weapon(name, keys.fold(bare_weapon(&owner, &keys)?, with_weapon_key)?))
}

fn bare_weapon(owner: &str, keys: &Keys<'_>) -> Result<Weapon> {
    let given: Vec<&str> = DELIVERIES.iter().copied().filter(|key| keys.has(key)).collect();
    let [delivery] = given[..] else {
        return Err(refusal(format!("{owner} needs exactly one of `{}`", DELIVERIES.join("`, `"))));
    };
    let size = || keys.need_number(delivery);
    Ok(match delivery {
        "melee" => Weapon::melee(size()?),
        "hitscan" => Weapon::hitscan(size()?),
        "projectile" => Weapon::projectile(size()?),
        "grenade" => Weapon::grenade(size()?, keys.need_number("radius")?),
        "blast" if keys.has("radius") => {
            return Err(refusal(format!("`blast` is the radius of {owner}, so it takes no `radius`")));
        }
        "blast" => Weapon::blast(size()?),
        _ => keys.need(delivery, |reader, what, value| {
            match &values::names(reader.budget(), what, value)?[..] {
                [base, tip] => Ok(Weapon::blade(base, tip)),
                _ => Err(refusal(format!("{what} must be the names of two attachments"))),
            }
        })?,
    })
}

fn with_weapon_key(
    weapon: Weapon,
    reader: &Reader<'_>,
    key: &str,
    what: &str,
    value: &Value,
) -> Result<Weapon> {
    let (number, text) = (|| values::number(what, value), || reader.text(what, value));
    Ok(match key {
        "damage" => weapon.damage_by_difficulty(reader.by_difficulty(what, value)?),
        "per_second" if values::flag(what, value)? => weapon.per_second(),
        "damage_type" => weapon.damage_type(&text()?),
        "push" => weapon.push(values::point(what, value)?),
        "punch" => weapon.punch(values::pair(reader.budget(), what, value, values::number)?),
        "radius" => weapon.radius(number()?),
        "offset" => weapon.offset(values::point(what, value)?),
        "muzzle" => weapon.muzzle(&text()?),
        "spread" => weapon.spread(number()?),
        "pellets" => weapon.pellets(values::count(what, value)?),
        "water_speed" => weapon.water_speed(number()?),
        "lifetime" => weapon.lifetime(number()?),
        "friendly_fire" => weapon.friendly_fire(values::flag(what, value)?),
        "sticks" => weapon.sticks(values::flag(what, value)?),
        "noise" => weapon.noise(number()?),
        "ammo" => weapon.ammo(&text()?),
        "model" => weapon.model(&text()?),
        "sound" => weapon.sound(&text()?),
        "hit_sound" => weapon.hit_sound(&text()?),
        "miss_sound" => weapon.miss_sound(&text()?),
        "effect" => weapon.effect(&text()?),
        "decal" => weapon.decal(&text()?),
        "on_touch" => weapon.on_touch(&text()?),
        _ => weapon,
    })
}

pub fn attack(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    if !ATTACKS.contains(&name) {
        return Err(unknown("attack", name, ATTACKS));
    }
    let keys = reader.record(&format!("the attack `{name}`"), value, ATTACK_KEYS)?;
    let attack = keys.fold(Attack::new(), |attack, reader, key, what, value| {
        let number = || values::number(what, value);
        Ok(match key {
            "from" => attack.from(number()?),
            "to" => attack.to(number()?),
            "cone" => attack.cone(number()?),
            "cooldown" => attack.cooldown(number()?),
            "needs" => attack.needs(reader.condition(value)?),
            _ => attack.blade(&reader.text(what, value)?),
        })
    })?;
    Ok(kind.attack(name, attack))
}
