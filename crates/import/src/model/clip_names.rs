//! What a clip's name says about it, for formats that have no activities.

/// Names that exporters give when the author gave none.
const PLACEHOLDERS: &str = "mixamo com take layer base animation anim action armature scene unreal default";

/// Words that tell one variant from another and change nothing else.
const FILLERS: &str = "loop cycle forward fwd in place inplace standard normal breathing anim action";

const DIRECTIONS: &str = "back backward backwards left right strafe";

pub fn is_placeholder(name: &str) -> bool {
    words(name).iter().all(|word| among(PLACEHOLDERS, word))
}

/// The activity, where there is no doubt of it, and whether the clip loops.
/// `owner` is the model's own name, with which clips' names often begin.
pub fn guess(name: &str, owner: &str) -> (Option<&'static str>, bool) {
    // Blender puts the armature's name first.
    let all = words(name.rsplit('|').find(|part| !is_placeholder(part)).unwrap_or(name));
    let own = all.strip_prefix(&words(owner)[..]).filter(|rest| !rest.is_empty());
    let plain = |words: &[String]| {
        let kept = words.iter().filter(|word| word.len() > 1 && !among(FILLERS, word));
        kept.cloned().collect::<Vec<_>>().join(" ")
    };
    // A file that is named after its clip is no owner: `Walking` does not own `Walking Idle`.
    let owns = activity(&plain(&words(owner))).is_none();
    let phrase = plain(own.filter(|_| owns).unwrap_or(&all));

    let gait: Vec<&str> = phrase.split(' ').filter(|word| !among(DIRECTIONS, word)).collect();
    let looping = matches!(activity(&gait.join(" ")), Some("idle" | "walk" | "run" | "fly" | "swim"))
        || (phrase.ends_with(" idle") && !among(&phrase, "to"))
        || all.iter().any(|word| among("loop cycle", word));
    (activity(&phrase), looping)
}

/// A bare `attack` is left out, since it may be a blow or a shot.
fn activity(phrase: &str) -> Option<&'static str> {
    Some(match phrase {
        "idle" => "idle",
        "walk" | "walking" => "walk",
        "run" | "running" => "run",
        "fly" | "flying" => "fly",
        "swim" | "swimming" => "swim",
        "death" | "die" | "dying" => "diesimple",
        "flinch" | "hit reaction" | "hit react" | "get hit" => "small_flinch",
        "melee" | "melee attack" => "melee_attack1",
        "shoot" | "ranged attack" => "range_attack1",
        "reload" | "reloading" => "reload",
        "turn left" | "left turn" => "turn_left",
        "turn right" | "right turn" => "turn_right",
        _ => return None,
    })
}

/// The runs of letters in lower case, split also before a capital, as in `TurnLeft`.
pub fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars() {
        let continues = previous.is_alphabetic() && !(previous.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if continues => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        previous = letter;
    }
    words
}

pub fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::guess;

    #[test]
    fn only_plain_names_are_given_an_activity() {
        for (name, activity, looping) in [
            ("Walking_B", Some("walk"), true),
            ("Armature|Run.001", Some("run"), true),
            ("Ogre_Death2", Some("diesimple"), false),
            ("TurnLeft", Some("turn_left"), false),
            ("Walking_Backwards", None, true),
            ("Sit_Idle", None, true),
            ("Run To Idle", None, false),
            ("Death_A_Pose", None, false),
            ("Attack", None, false),
        ] {
            assert_eq!(guess(name, "ogre"), (activity, looping), "{name}");
        }
    }
}
