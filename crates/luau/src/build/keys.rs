//! A table whose keys are fixed, such as a weapon's.

use std::collections::BTreeMap;

use mlua::{Result, Value};

use super::reader::Reader;
use crate::failure::refusal;
use crate::values::{self, Entries, mismatch, unknown_key};

/// It holds no unknown key, so a slip is reported as one and not as the key that is then missing.
pub struct Keys<'a> {
    reader: Reader<'a>,
    owner: String,
    entries: BTreeMap<String, Value>,
}

impl<'a> Reader<'a> {
    pub fn keys(&self, owner: &str, entries: BTreeMap<String, Value>, known: &[&str]) -> Result<Keys<'a>> {
        self.fold(&entries, (), |(), _, key, _| {
            if known.contains(&key) { Ok(()) } else { Err(unknown_key(owner, key, known)) }
        })?;
        Ok(Keys { reader: *self, owner: owner.to_owned(), entries })
    }

    pub fn record(&self, owner: &str, table: &Value, known: &[&str]) -> Result<Keys<'a>> {
        self.keys(owner, values::record(self.budget(), owner, table)?, known)
    }

    /// A table, or text that stands for a list of itself.
    pub fn one_or_entries(&self, what: &str, wanted: &str, value: &Value) -> Result<Entries> {
        match value {
            Value::String(_) => Ok(Entries { listed: vec![value.clone()], ..Entries::default() }),
            Value::Table(_) => Entries::of(self.budget(), what, value),
            _ => Err(mismatch(what, wanted, value)),
        }
    }

    /// One number for all, or one each for `easy`, `normal` and `hard`.
    pub fn by_difficulty(&self, what: &str, value: &Value) -> Result<[f32; 3]> {
        if !value.is_table() {
            return values::number(what, value).map(|number| [number; 3]);
        }
        let keys = self.record(what, value, &["easy", "normal", "hard"])?;
        Ok([keys.need_number("easy")?, keys.need_number("normal")?, keys.need_number("hard")?])
    }
}

impl<'a> Keys<'a> {
    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    fn what(&self, key: &str) -> String {
        format!("`{key}` of {}", self.owner)
    }

    /// `visit` is given each key, what messages call it, and its value.
    pub fn fold<T>(
        &self,
        start: T,
        mut visit: impl FnMut(T, &Reader<'_>, &str, &str, &Value) -> Result<T>,
    ) -> Result<T> {
        self.reader.fold_by_name(&self.entries, start, |so_far, reader, key, value| {
            visit(so_far, reader, key, &self.what(key), value)
        })
    }

    fn missing(&self, key: &str) -> mlua::Error {
        refusal(format!("{} needs `{key}`", self.owner))
    }

    pub fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Reader<'a>, &str, &Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let reader = self.reader.at_key(key);
        let read = |value| read(&reader, &self.what(key), value).map_err(|error| reader.blame(&error));
        self.entries.get(key).map(read).transpose()
    }

    pub fn need<T>(&self, key: &str, read: impl FnOnce(&Reader<'a>, &str, &Value) -> Result<T>) -> Result<T> {
        self.get(key, read)?.ok_or_else(|| self.missing(key))
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>> {
        self.get(key, |_, what, value| values::number(what, value))
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.get(key, |_, what, value| values::flag(what, value))
    }

    pub fn count(&self, key: &str) -> Result<Option<u32>> {
        self.get(key, |_, what, value| values::count(what, value))
    }

    pub fn point(&self, key: &str) -> Result<Option<[f32; 3]>> {
        self.get(key, |_, what, value| values::point(what, value))
    }

    pub fn need_point(&self, key: &str) -> Result<[f32; 3]> {
        self.point(key)?.ok_or_else(|| self.missing(key))
    }

    pub fn need_number(&self, key: &str) -> Result<f32> {
        self.number(key)?.ok_or_else(|| self.missing(key))
    }
}
