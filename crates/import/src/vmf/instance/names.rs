//! Makes the names in an instance its own, so that two copies do not answer for each other.

use std::collections::BTreeSet;

use crate::report::excerpt;
use crate::vmf::document::Piece;

/// Keys that name an entity, without the number that some end in.
const NAME_KEYS: &str = "targetname parentname target template filter branch filtername damagefilter \
    enemyfilter m_iszentity m_isznextscript npctargetname templatename destinationgroup slavename master \
    chainstodoor landmark altpath subject actor goal goalent entity listener nextkey attach entitytemplate \
    lightingorigin sourceentityname rallypoint assaultpoint nextassaultpoint measuretarget \
    measurereference targetreference ignoreentity npcignoreentity";

/// Far longer than any real one, and repeated in every name that it fixes.
const LONGEST_AFFIX: usize = 256;

pub struct FixUp {
    prefix: String,
    suffix: String,
}

impl FixUp {
    /// `number` tells apart the instances that have no name.
    pub fn of(instance: &Piece, number: usize) -> Self {
        let name = match instance.name() {
            "" => format!("InstanceAuto{number}"),
            name if name.len() > LONGEST_AFFIX => format!("{}{number}", excerpt(name)),
            name => name.to_owned(),
        };
        let (prefix, suffix) = match instance.keys.get("fixup_style") {
            Some("1") => (String::new(), format!("-{name}")),
            Some("2") => (String::new(), String::new()),
            _ => (format!("{name}-"), String::new()),
        };
        Self { prefix, suffix }
    }

    /// Names that start with `@` are global, and those with `!` are the engine's.
    pub fn name(&self, name: &str) -> String {
        if name.is_empty() || name.starts_with(['@', '!']) {
            name.to_owned()
        } else {
            format!("{}{name}{}", self.prefix, self.suffix)
        }
    }

    pub fn apply(&self, pieces: &mut [Piece]) {
        let own: BTreeSet<String> = pieces.iter().map(|piece| piece.name().to_lowercase()).collect();
        let is_own = |name: &str| own.contains(&name.to_lowercase());
        let fix = |name: &mut String| {
            if is_own(name) || !is_class(name) {
                *name = self.name(name.trim());
            }
        };
        for piece in pieces {
            for (_, name) in piece.keys.0.iter_mut().filter(|(key, _)| is_name_key(key)) {
                fix(name);
            }
            for connection in &mut piece.connections {
                fix(&mut connection.target);
                if is_own(&connection.parameter) && takes_name(&connection.input) {
                    fix(&mut connection.parameter);
                }
            }
        }
    }
}

fn is_name_key(key: &str) -> bool {
    let stem = key.trim_end_matches(|letter: char| letter.is_ascii_digit());
    NAME_KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(stem))
}

/// Where a name may stand, a class often may too.
fn is_class(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name == "player" || name.starts_with("npc_")
}

/// These take a word that only by chance is also an entity's name.
fn takes_name(input: &str) -> bool {
    !["SetAnimation", "SetDefaultAnimation", "SetValue", "InValue"]
        .iter()
        .any(|other| other.eq_ignore_ascii_case(input))
}
