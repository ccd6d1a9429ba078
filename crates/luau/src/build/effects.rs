//! Reads a kind's `sounds`, `effects`, `assets` and `blood`.

use denizen_core::{Asset, Kind, Particles, Sound};
use mlua::{Result, Value};

use super::reader::Reader;
use crate::failure::refusal;
use crate::values::{self, Entries, unknown_key};

const SOUND_KEYS: &[&str] = &["channel", "volume", "attenuation", "throttle", "heard_as", "radius"];
const EFFECT_KEYS: &[&str] = &["sprite", "count", "speed", "velocity", "alpha", "fade", "size", "life"];

pub fn sound(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let owner = format!("the sound `{name}`");
    let Entries { listed, named } = reader.one_or_entries(&owner, "a file or a list of files", value)?;
    let keys = reader.keys(&owner, named, SOUND_KEYS)?;
    let each = format!("each file of {owner}");
    let files = listed.iter().map(|file| reader.text(&each, file)).collect::<Result<Vec<_>>>()?;
    if files.is_empty() {
        return Err(refusal(format!("{owner} needs a file")));
    }
    let mut sound = Sound::of(files.iter().map(String::as_str));
    if keys.has("heard_as") || keys.has("radius") {
        let sort = keys.need("heard_as", |reader, what, value| values::parse(&reader.text(what, value)?))?;
        sound = sound.heard_as(sort, keys.need_number("radius")?);
    }
    let sound = keys.fold(sound, |sound, reader, key, what, value| {
        let number = || values::number(what, value);
        Ok(match key {
            "channel" => sound.channel(&reader.text(what, value)?),
            "volume" => sound.volume(number()?),
            "attenuation" => sound.attenuation(number()?),
            "throttle" => sound.throttle(number()?),
            _ => sound,
        })
    })?;
    Ok(kind.sound(name, sound))
}

pub fn effect(kind: Kind, reader: &Reader<'_>, name: &str, value: &Value) -> Result<Kind> {
    let keys = reader.record(&format!("the effect `{name}`"), value, EFFECT_KEYS)?;
    let particles = Particles::new(&keys.need("sprite", Reader::text)?);
    let particles = keys.fold(particles, |mut particles, reader, key, what, value| {
        let range = || values::pair(reader.budget(), what, value, values::number);
        match key {
            "count" => particles.count = values::count(what, value)?,
            "speed" => particles.speed = range()?,
            "velocity" => particles.velocity = values::pair(reader.budget(), what, value, values::point)?,
            "alpha" => particles.alpha = range()?,
            "fade" => particles.fade = values::number(what, value)?,
            "size" => particles.size = range()?,
            "life" => particles.life = values::number(what, value)?,
            _ => {}
        }
        Ok(particles)
    })?;
    Ok(kind.effect(name, particles))
}

pub fn assets(kind: Kind, reader: &Reader<'_>, sort: &str, value: &Value) -> Result<Kind> {
    let asset = match sort {
        "sounds" => Asset::Sound,
        "models" => Asset::Model,
        "sprites" => Asset::Sprite,
        "decals" => Asset::Decal,
        _ => return Err(unknown_key("`assets`", sort, &["sounds", "models", "sprites", "decals"])),
    };
    let names = values::names(reader.budget(), &format!("`{sort}` in `assets`"), value)?;
    Ok(names.into_iter().map(asset).fold(kind, Kind::asset))
}

pub fn blood(value: &Value) -> Result<Option<[u8; 3]>> {
    if *value == Value::Boolean(false) {
        return Ok(None);
    }
    let is_byte = |part: &f32| f32::from(*part as u8) == *part;
    match values::as_point(value).filter(|colour| colour.iter().all(is_byte)) {
        Some(colour) => Ok(Some(colour.map(|part| part as u8))),
        None => Err(refusal("`blood` must be false, or three whole numbers from 0 to 255")),
    }
}
