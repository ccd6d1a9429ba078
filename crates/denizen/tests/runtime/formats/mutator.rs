//! Seeded changes to MessagePack that keep its shape, so that they get past the decoder.

use std::collections::BTreeMap;

use rmpv::Value;

use crate::support::Dice;

pub fn decode(bytes: &[u8]) -> Value {
    rmpv::decode::read_value(&mut &bytes[..]).unwrap()
}

pub fn encode(tree: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, tree).unwrap();
    bytes
}

/// The way from a tree's root to a node.
type Place = Vec<usize>;

fn node<'a>(tree: &'a mut Value, place: &[usize]) -> Option<&'a mut Value> {
    place.iter().try_fold(tree, |node, &index| match node {
        Value::Array(items) => items.get_mut(index),
        // Keys count too, since some are ids and indices.
        Value::Map(entries) => {
            entries.get_mut(index / 2).map(|(key, value)| if index % 2 == 0 { key } else { value })
        }
        _ => None,
    })
}

/// Groups the nodes by the fields that lead to them.
fn chart(node: &Value, field: &str, place: &mut Place, found: &mut BTreeMap<String, Vec<Place>>) {
    found.entry(field.to_owned()).or_default().push(place.clone());
    let mut visit = |index: usize, node: &Value, step: &str| {
        place.push(index);
        chart(node, &format!("{field}.{step}"), place, found);
        place.pop();
    };
    match node {
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| visit(index, item, "*")),
        Value::Map(entries) => {
            for (index, (key, value)) in entries.iter().enumerate() {
                visit(index * 2 + 1, value, key.as_str().unwrap_or("*"));
                if !key.is_str() {
                    visit(index * 2, key, "key");
                }
            }
        }
        _ => {}
    }
}

fn pick<'a, T>(dice: &mut Dice, items: &'a [T]) -> &'a T {
    &items[dice.below(items.len())]
}

fn rearrange<T: Clone>(items: &mut Vec<T>, dice: &mut Dice) {
    let [one, other] = [(); 2].map(|()| dice.below(items.len()));
    match dice.below(5) {
        0 => _ = items.remove(one),
        1 => items.insert(other, items[one].clone()),
        2 => items.swap(one, other),
        3 => items[one] = items[other].clone(),
        _ => items.truncate(one),
    }
}

/// Changes some bytes, or cuts them short.
pub fn scramble(bytes: &mut Vec<u8>, dice: &mut Dice) {
    match dice.below(3) {
        _ if bytes.is_empty() => {}
        0 => rearrange(bytes, dice),
        _ => {
            let at = dice.below(bytes.len());
            bytes[at] = *pick(dice, &[0, 1, 0x7f, 0x80, 0xff, bytes[at].wrapping_add(1), bytes[at] ^ 0x40]);
        }
    }
}

fn change(node: &mut Value, dice: &mut Dice) {
    match node {
        Value::Integer(number) => {
            let (old, power) = (number.as_u64().unwrap_or(0), 1_u64 << pick(dice, &[8, 16, 24, 32, 39, 53]));
            let near = [old.wrapping_add(1), old.wrapping_sub(1), old.wrapping_add(power), power - 1];
            let any = [0, dice.below(8) as u64, dice.below(250) as u64, u64::MAX];
            *node = (*pick(dice, &[near, any].concat())).into();
        }
        Value::F32(old) => {
            let sizes =
                [0.0, 1e-30, 1e-3, 1.0, 30.0, 3e4, 9e8, 1e20, f32::MAX, f32::INFINITY, f32::NAN, *old * 3.0];
            *old = pick(dice, &sizes) * pick(dice, &[1.0, 1.0, -1.0]);
        }
        Value::F64(old) => *old = *pick(dice, &[0.0, -1.0, 1e300, f64::NEG_INFINITY, f64::NAN]),
        Value::Boolean(flag) => *flag = !*flag,
        Value::String(_) => *node = (*pick(dice, &["", "*", "é", "!self", "Kill", "rat"])).into(),
        Value::Binary(bytes) => scramble(bytes, dice),
        Value::Array(items) if !items.is_empty() => rearrange(items, dice),
        Value::Map(entries) if !entries.is_empty() && dice.below(2) == 0 => rearrange(entries, dice),
        Value::Nil => *node = (*pick(dice, &[0, 1, 2, 60, 60_000, u64::MAX])).into(),
        _ => *node = Value::Nil,
    }
}

/// Genuine trees of one sort.
pub struct Mutator {
    trees: Vec<Value>,
    /// For each field, the trees and places that have it. Each is as likely to be drawn, however rare it is.
    fields: Vec<(String, Vec<(usize, Place)>)>,
}

impl Mutator {
    pub fn new(trees: Vec<Value>) -> Self {
        let mut fields = BTreeMap::<String, Vec<(usize, Place)>>::new();
        for (number, tree) in trees.iter().enumerate() {
            let mut found = BTreeMap::new();
            chart(tree, "", &mut Vec::new(), &mut found);
            for (field, places) in found {
                fields.entry(field).or_default().extend(places.into_iter().map(|place| (number, place)));
            }
        }
        Self { trees, fields: fields.into_iter().collect() }
    }

    /// A tree's number, that tree with a few changes, and those in words.
    pub fn draw(&self, dice: &mut Dice) -> (usize, Value, String) {
        let first = dice.below(self.fields.len());
        let (number, anchor) = pick(dice, &self.fields[first].1);
        let (mut tree, mut story) = (self.trees[*number].clone(), String::new());
        for turn in 0..*pick(dice, &[1, 1, 2, 4]) {
            // Fields that are listed together belong together, and some faults take two of them.
            let nearby = (first + dice.below(41)).saturating_sub(20).min(self.fields.len() - 1);
            let (field, places) = &self.fields[if turn == 0 { first } else { nearby }];
            let kinship =
                |place: &&Place| place.iter().zip(anchor).take_while(|(own, other)| own == other).count();
            let own = places.iter().filter(|found| found.0 == *number).map(|found| &found.1);
            let Some(target) = own.max_by_key(kinship).and_then(|place| node(&mut tree, place)) else {
                continue;
            };
            // Another's value brings other variants, and fills what was empty.
            let (donor, place) = pick(dice, places);
            match self.copy(*donor, place).filter(|copy| copy != target && dice.below(2) == 0) {
                Some(copy) => *target = copy,
                None => change(target, dice),
            }
            story += &format!("{field} = {:.70}; ", target.to_string());
        }
        (*number, tree, story)
    }

    fn copy(&self, tree: usize, place: &[usize]) -> Option<Value> {
        let found = place.iter().try_fold(&self.trees[tree], |node, &index| match node {
            Value::Map(entries) => entries.get(index / 2).map(|(key, value)| [key, value][index % 2]),
            _ => node.as_array()?.get(index),
        });
        found.cloned()
    }
}
