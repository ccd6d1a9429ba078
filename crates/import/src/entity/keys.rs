//! An entity's keys and values.

use crate::report::excerpt;

/// As written, in order, duplicates included.
#[derive(Clone, Debug, Default)]
pub struct Keys(pub Vec<(String, String)>);

impl Keys {
    pub fn push(&mut self, key: impl Into<String>, value: impl Into<String>) {
        self.0.push((key.into(), value.into()));
    }

    /// The last value of the key, as in the engines. Editors write unset keys as empty ones.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().rfind(|(written, _)| written.eq_ignore_ascii_case(key))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Replaces every value of the key.
    pub fn set(&mut self, key: &str, value: String) {
        self.remove(key);
        self.push(key, value);
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(written, _)| !written.eq_ignore_ascii_case(key));
    }

    /// In lower case.
    pub fn class(&self) -> String {
        self.get("classname").unwrap_or_default().to_lowercase()
    }
}

/// Numbers separated by spaces. The bound keeps sums and products of them finite.
pub fn numbers(text: &str) -> Option<Vec<f32>> {
    text.split_whitespace()
        .map(|word| word.parse::<f32>().ok().filter(|number| number.abs() < 1e12))
        .collect()
}

pub fn number(text: &str) -> Option<f32> {
    if let [number] = numbers(text)?[..] { Some(number) } else { None }
}

pub fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => number(text).map(|number| number != 0.0),
    }
}

/// The bits of `spawnflags`. An `f32` would lose the low ones beside a high one.
pub fn flags(text: &str) -> Option<u32> {
    text.parse::<f64>().ok().filter(|flags| flags.is_finite()).map(|flags| flags as i64 as u32)
}

/// What is said of an entity whose key cannot be read.
pub fn ignored(key: &str, value: &str, wanted: &str) -> String {
    format!("has `{key}` \"{}\", which is ignored: expected {wanted}", excerpt(value))
}
