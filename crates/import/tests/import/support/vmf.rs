//! Writes small `.vmf` files.

use denizen_core::Result;
use denizen_import::{Imported, Options, load_level};

/// Keys are given as `key=value`, separated by a comma and a space.
pub fn block(name: &str, keys: &str, inside: &str) -> String {
    let pairs = keys.split(", ").filter_map(|pair| pair.split_once('='));
    let keys: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{name}\n{{\n{keys}{inside}}}\n")
}

/// An axis-aligned brush, with another material and more blocks on its top side.
pub fn solid_topped(low: [i32; 3], high: [i32; 3], material: &str, top: &str, on_top: &str) -> String {
    let mut sides = String::new();
    for axis in 0..3 {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        for (corner, steps) in [(low, [next, last]), (high, [last, next])] {
            let points = [None, Some(steps[0]), Some(steps[1])].map(|step| {
                let [x, y, z] = [0, 1, 2].map(|index| corner[index] + i32::from(step == Some(index)));
                format!("({x} {y} {z})")
            });
            let (material, inside) = if axis == 2 && corner == high { (top, on_top) } else { (material, "") };
            sides += &block("side", &format!("plane={}, material={material}", points.join(" ")), inside);
        }
    }
    block("solid", "", &sides)
}

pub fn solid(low: [i32; 3], high: [i32; 3], material: &str) -> String {
    solid_topped(low, high, material, material, "")
}

pub fn entity(class: &str, keys: &str, inside: &str) -> String {
    block("entity", &format!("classname={class}, {keys}"), inside)
}

pub fn world(solids: &str) -> String {
    block("versioninfo", "formatversion=100", "") + &block("world", "classname=worldspawn", solids)
}

/// A floor whose top is at height 0, then more of the world's brushes, then other blocks.
pub fn level(solids: &str, blocks: &[String]) -> String {
    world(&(solid([-256, -256, -16], [256, 256, 0], "STONE/FLOOR") + solids)) + &blocks.concat()
}

/// Writes the files into one folder, and loads the first.
pub fn load_files(files: &[(&str, String)]) -> Result<Imported> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    load_level(&folder.path().join(files[0].0), &Options::default())
}
