//! The `$variables` that an instance is given.

use std::cmp::Reverse;

use crate::vmf::document::Piece;

/// Puts their values in every key and connection, and returns the work that it took, in bytes.
/// It stops once that passes `allowance`.
pub fn replace(instance: &Piece, pieces: &mut Vec<Piece>, allowance: usize) -> usize {
    let is_declaration = |piece: &mut Piece| piece.keys.class() == "func_instance_parms";
    let declarations: Vec<Piece> = pieces.extract_if(.., is_declaration).collect();
    // A declaration is a name, a type and perhaps a default.
    let defaults = declarations.iter().flat_map(|piece| numbered(piece, "parm"));
    let defaults =
        defaults.map(|(name, rest)| (name, rest.split_once(' ').map_or("", |(_, default)| default)));
    let mut variables: Vec<(&str, &str)> = numbered(instance, "replace").chain(defaults).collect();
    // So that `$door` does not take the start of `$door_speed`. A given value stays ahead of its default.
    variables.sort_by_key(|(name, _)| Reverse(name.len()));

    let mut work = 0;
    for piece in pieces {
        let fields = piece
            .connections
            .iter_mut()
            .flat_map(|each| [&mut each.target, &mut each.input, &mut each.parameter]);
        // An inner instance's own variable may have the name of one of these.
        let values = piece.keys.0.iter_mut().map(|(key, value)| {
            (if has_stem(key, "replace") { value.find(' ').unwrap_or(0) } else { 0 }, value)
        });
        for (kept, text) in
            values.chain(fields.map(|field| (0, field))).filter(|(_, text)| text.contains('$'))
        {
            let (mut replaced, mut rest) = (text[..kept].to_owned(), &text[kept..]);
            while let Some(start) = rest.find('$') {
                let begins = |name: &str| {
                    rest[start..].get(..name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name))
                };
                let (name, value) =
                    variables.iter().copied().find(|(name, _)| begins(name)).unwrap_or(("$", "$"));
                work += variables.len() + value.len();
                if work > allowance {
                    return work;
                }
                replaced.extend([&rest[..start], value]);
                rest = &rest[start + name.len()..];
            }
            *text = replaced + rest;
        }
    }
    work
}

/// The first word and the rest of keys such as `replace01`.
fn numbered<'a>(piece: &'a Piece, stem: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let pairs = piece.keys.0.iter().filter(move |(key, _)| has_stem(key, stem));
    let split = pairs.map(|(_, value)| value.trim().split_once(' ').unwrap_or((value.trim(), "")));
    split.filter(|(name, _)| name.len() > 1 && name.starts_with('$'))
}

fn has_stem(key: &str, stem: &str) -> bool {
    key.trim_end_matches(|letter: char| letter.is_ascii_digit()).eq_ignore_ascii_case(stem)
}
