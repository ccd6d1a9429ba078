//! Seeded mutations of `fuzz/seeds`, for the crates' own tests. It is no part of the fuzz targets.

use std::path::Path;

use super::Dice;

const MUTANTS: usize = 120;
const NUMBERS: [&str; 10] =
    ["0", "-1", "1e-30", "1e30", "1e999", "nan", "65536", "4294967295", "-2147483648", ""];
const WORDS: [u32; 6] = [0, 1, u32::MAX, i32::MAX as u32, 0xFFFF, 0x7FC0_0000];

fn mutate(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let at = dice.below(bytes.len());
    let end = (at + 1 + dice.below(40)).min(bytes.len());
    match dice.below(7) {
        0 => bytes[at] = dice.below(256) as u8,
        1 => _ = bytes.drain(at + 1..end),
        2 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
        3 => {
            let word = WORDS[dice.below(WORDS.len())].to_le_bytes();
            bytes[at & !3..].iter_mut().zip(word).for_each(|(byte, new)| *byte = new);
        }
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + length, NUMBERS[dice.below(NUMBERS.len())].bytes());
        }
    }
}

/// Every seed must be taken, and of its mutants some must be and some not.
pub fn check(target: &str, is_taken: impl Fn(&[u8]) -> bool) {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds").join(target);
    let mut taken = Vec::new();
    for seed in std::fs::read_dir(seeds).unwrap() {
        let path = seed.unwrap().path();
        let (seed, mut dice) = (std::fs::read(&path).unwrap(), Dice(1));
        assert!(is_taken(&seed), "{}", path.display());
        for _ in 0..MUTANTS {
            let mut mutant = seed.clone();
            (0..=dice.below(2)).for_each(|_| mutate(&mut mutant, &mut dice));
            taken.push(is_taken(&mutant));
        }
    }
    assert!(taken.contains(&true) && taken.contains(&false));
}
