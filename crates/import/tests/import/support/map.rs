//! Writes small `.map` files.

/// An axis-aligned brush in the standard format.
pub fn brush(low: [i32; 3], high: [i32; 3], texture: &str) -> String {
    let mut text = "{\n".to_owned();
    for axis in 0..3 {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        for (corner, steps) in [(low, [next, last]), (high, [last, next])] {
            for step in [None, Some(steps[0]), Some(steps[1])] {
                let [x, y, z] = [0, 1, 2].map(|index| corner[index] + i32::from(step == Some(index)));
                text += &format!("( {x} {y} {z} ) ");
            }
            text += &format!("{texture} 0 0 0 1 1\n");
        }
    }
    text + "}\n"
}

/// Keys are given as `key=value`, separated by commas.
pub fn entity(class: &str, keys: &str, brushes: &str) -> String {
    let pairs = keys.split(", ").filter_map(|pair| pair.split_once('='));
    let keys: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

/// A floor whose top is at height 0, then more of the world's brushes, then the entities.
pub fn level(game: &str, brushes: &str, entities: &[String]) -> String {
    let floor = brush([-256, -256, -16], [256, 256, 0], "stone");
    entity("worldspawn", &format!("denizen_game={game}"), &(floor + brushes)) + &entities.concat()
}
