//! Between Godot's values and Denizen's. Both work in metres with Y up, so only yaws need arithmetic.

use denizen::{Actor, Id, Value};
use godot::prelude::*;

use crate::failure::{Result, invalid};

pub fn vector(point: [f32; 3]) -> Vector3 {
    Vector3::from_array(point)
}

/// Denizen's yaw, which is 0 along +X, of a `rotation.y`, which is 0 along -Z.
pub fn yaw_of(rotation: f32) -> f32 {
    rotation.to_degrees() + 90.0
}

/// Undoes `yaw_of`, to between -π and π.
pub fn rotation_of(yaw: f32) -> f32 {
    ((yaw + 90.0).rem_euclid(360.0) - 180.0).to_radians()
}

pub fn id_of(number: i64) -> Id {
    Id::from_number(number.cast_unsigned())
}

/// No id is 0, so that stands for nobody.
pub fn anyone(number: i64) -> Option<Id> {
    (number != 0).then(|| id_of(number))
}

pub fn number_of(id: impl Into<Option<Id>>) -> i64 {
    id.into().map_or(0, |id| id.to_number().cast_signed())
}

/// With no faction it is a player.
pub fn actor_of(faction: &GString) -> Actor {
    if faction.is_empty() { Actor::player() } else { Actor::of(&faction.to_string()) }
}

/// A whole number in the range of `T`. The bindings would refuse another without saying which it was.
pub fn whole<T: TryFrom<i64>>(what: &str, number: i64) -> Result<T> {
    T::try_from(number).map_err(|_| invalid(format!("{what} is out of range: {number}")))
}

/// For a property that points to a node. The bindings' own getter panics once that has been freed.
pub fn unless_freed<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid()).cloned()
}

pub fn strings<T: ToString>(texts: impl IntoIterator<Item = T>) -> PackedStringArray {
    texts.into_iter().map(|text| GString::from(&text.to_string())).collect()
}

pub fn points(vectors: &PackedVector3Array) -> Vec<[f32; 3]> {
    vectors.as_slice().iter().map(Vector3::to_array).collect()
}

pub fn variant_of(value: &Value) -> Variant {
    match value {
        Value::Flag(flag) => flag.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Text(text) => (&**text).to_variant(),
        Value::Point(point) => vector(*point).to_variant(),
        Value::Id(id) => number_of(*id).to_variant(),
        Value::List(items) => items.iter().map(variant_of).collect::<VarArray>().to_variant(),
        Value::Record(fields) => {
            dictionary_of(fields.iter().map(|(name, field)| (&**name, field))).to_variant()
        }
        _ => Variant::nil(),
    }
}

pub fn value_of(variant: &Variant) -> Result<Value> {
    /// More than a variable may be.
    const DEEPEST: usize = 16;
    nested_value(variant, DEEPEST)
}

fn nested_value(variant: &Variant, depth: usize) -> Result<Value> {
    let depth = depth.checked_sub(1).ok_or_else(|| invalid("a value is too deep; does it hold itself?"))?;
    let inner = |item: Variant| nested_value(&item, depth);
    Ok(match variant.get_type() {
        VariantType::NIL => Value::Nothing,
        VariantType::BOOL => Value::Flag(variant.to()),
        // A key may have more bits than a float does.
        VariantType::INT if variant.to::<i64>().unsigned_abs() > 1 << 53 => Value::Id(id_of(variant.to())),
        VariantType::INT => Value::Number(variant.to::<i64>() as f64),
        VariantType::FLOAT => Value::Number(variant.to()),
        VariantType::STRING | VariantType::STRING_NAME => Value::Text(variant.to_string().into()),
        VariantType::VECTOR3 => Value::Point(variant.to::<Vector3>().to_array()),
        VariantType::ARRAY => {
            Value::list(variant.to::<AnyArray>().iter_shared().map(inner).collect::<Result<Vec<_>>>()?)
        }
        VariantType::PACKED_VECTOR3_ARRAY => Value::list(points(&variant.to())),
        VariantType::PACKED_STRING_ARRAY => Value::list(
            variant
                .to::<PackedStringArray>()
                .as_slice()
                .iter()
                .map(|text| Value::Text(text.to_string().into())),
        ),
        VariantType::DICTIONARY => {
            let fields = variant.to::<AnyDictionary>();
            let fields = fields.iter_shared().map(|(name, field)| Ok((name.to_string(), inner(field)?)));
            let fields = fields.collect::<Result<Vec<_>>>()?;
            Value::record(fields.iter().map(|(name, field)| (&**name, field.clone())))
        }
        _ => {
            return Err(invalid(
                "a value must be null, a bool, a number, a String, a Vector3, an Array or a Dictionary",
            ));
        }
    })
}

pub fn dictionary_of<'a>(values: impl IntoIterator<Item = (&'a str, &'a Value)>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (name, value) in values {
        dictionary.set(name, &variant_of(value));
    }
    dictionary
}
