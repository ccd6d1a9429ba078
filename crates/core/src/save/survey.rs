//! A quick pass over MessagePack before it is decoded, for the checks that need no knowledge of its types.

/// Far deeper than anything that we write, and shallow enough for any stack.
const DEEPEST: usize = 64;

/// It is cut short, claims more than it holds, or nests too deeply.
#[derive(Debug, PartialEq)]
pub struct Malformed;

/// The way to a NaN, innermost step first.
pub(super) type Trail = Option<Vec<String>>;

/// After this, every count in it is true, so no reader can be made to reserve room for what is not there.
///
/// Returns where the first NaN is, such as `state.minds.3.phase`, but for those under a key that is `excused`.
pub fn survey(bytes: &[u8], excused: &[&str]) -> Result<Option<String>, Malformed> {
    let trail = Surveyor { rest: bytes, excused }.value(0)?;
    Ok(trail.map(|steps| steps.into_iter().rev().collect::<Vec<_>>().join(".")))
}

struct Surveyor<'a> {
    rest: &'a [u8],
    excused: &'a [&'a str],
}

impl Surveyor<'_> {
    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or(Malformed)?;
        self.rest = rest;
        Ok(*taken)
    }

    /// A count that takes `N` bytes.
    fn count<const N: usize>(&mut self) -> Result<usize, Malformed> {
        Ok(self.take::<N>()?.iter().fold(0, |count, &byte| count << 8 | usize::from(byte)))
    }

    #[inline]
    fn value(&mut self, depth: usize) -> Result<Trail, Malformed> {
        let [marker] = self.take()?;
        let length = match marker {
            0x00..=0x7f | 0xc0 | 0xc2 | 0xc3 | 0xe0..=0xff => 0,
            0xa0..=0xbf => usize::from(marker & 0x1f),
            0xcc..=0xd3 => 1 << (marker & 3),
            0xc4 | 0xd9 => self.count::<1>()?,
            0xc5 | 0xda => self.count::<2>()?,
            0xc6 | 0xdb => self.count::<4>()?,
            0xca => return Ok(f32::from_be_bytes(self.take()?).is_nan().then(Vec::new)),
            0xcb => return Ok(f64::from_be_bytes(self.take()?).is_nan().then(Vec::new)),
            0x80..=0x9f | 0xdc..=0xdf => return self.collection(marker, depth + 1),
            // We write no extension types.
            0xc1 | 0xc7..=0xc9 | 0xd4..=0xd8 => return Err(Malformed),
        };
        self.rest = self.rest.get(length..).ok_or(Malformed)?;
        Ok(None)
    }

    fn collection(&mut self, marker: u8, depth: usize) -> Result<Trail, Malformed> {
        let count = match marker {
            _ if depth > DEEPEST => return Err(Malformed),
            0xdc | 0xde => self.count::<2>()?,
            0xdd | 0xdf => self.count::<4>()?,
            _ => usize::from(marker & 0x0f),
        };
        let (is_map, mut first) = (matches!(marker, 0x80..=0x8f | 0xde | 0xdf), None);
        for index in 0..count {
            let key = self.rest;
            if is_map {
                self.value(depth)?;
            }
            if let Some(mut trail) = self.value(depth)?.filter(|_| first.is_none()) {
                let name = is_map.then(|| rmp_serde::from_slice::<&str>(key).ok()).flatten();
                if name.is_none_or(|name| !self.excused.contains(&name)) {
                    trail.push(name.map_or_else(|| index.to_string(), str::to_owned));
                    first = Some(trail);
                }
            }
        }
        Ok(first)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn whatever_is_written_passes_whole_and_not_when_cut_short() {
        let sizes = [0, 15, 31, 200, 300, 70_000];
        let lists = sizes.map(|size| (vec![-3_i8; size], "x".repeat(size), (0..size).zip(0..size).collect()));
        let lists: [(_, _, BTreeMap<_, _>); 6] = lists;
        let numbers =
            (u64::MAX, i64::MIN, -200, -40_000, u128::MAX, 0.5_f32, f64::INFINITY, true, None::<u8>);
        let bytes = rmp_serde::to_vec_named(&(lists, numbers)).unwrap();
        assert_eq!(survey(&bytes, &[]), Ok(None));
        assert!((1..80).all(|cut| survey(&bytes[..bytes.len() - cut], &[]) == Err(Malformed)));
    }

    #[test]
    fn false_counts_and_deep_nests_are_refused() {
        let nest = |depth: usize| [vec![0x91; depth], vec![0]].concat();
        assert_eq!([DEEPEST, DEEPEST + 1].map(|depth| survey(&nest(depth), &[])), [Ok(None), Err(Malformed)]);
        assert_eq!(survey(&[0xdd, 0xff, 0xff, 0xff, 0xff, 1, 2], &[]), Err(Malformed));
    }

    #[test]
    fn the_first_nan_that_is_not_excused_is_named() {
        let lists = BTreeMap::from([("first", [f32::NAN, 0.0]), ("second", [0.0, f32::NAN])]);
        let bytes = rmp_serde::to_vec_named(&lists).unwrap();
        let found =
            [&[][..], &["first"], &["first", "second"]].map(|excused| survey(&bytes, excused).unwrap());
        assert_eq!(found, [Some("first.0".to_owned()), Some("second.1".to_owned()), None]);
    }
}
