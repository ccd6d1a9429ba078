//! The model that each game gives an NPC whose entity names none, as a path under `models`.

/// GoldSrc's classes whose model is not named after them, without `monster_` and `_dead`.
#[rustfmt::skip]
const GOLDSRC: &[(&str, &str)] = &[
    ("alien_babyvoltigore", "baby_voltigore"), ("alien_controller", "controller"), ("alien_grunt", "agrunt"),
    ("alien_slave", "islave"), ("alien_voltigore", "voltigore"), ("babycrab", "baby_headcrab"),
    ("bigmomma", "big_mom"), ("bloater", "floater"), ("bullchicken", "bullsquid"), ("cockroach", "roach"),
    ("drillsergeant", "drill"), ("flyer", "boid"), ("gargantua", "garg"), ("grunt_repel", "hgrunt"),
    ("human_assassin", "hassassin"), ("human_grunt", "hgrunt"), ("human_grunt_ally", "hgrunt_opfor"),
    ("human_medic_ally", "hgrunt_medic"), ("human_torch_ally", "hgrunt_torch"), ("ichthyosaur", "icky"),
    ("male_assassin", "massn"), ("pitdrone", "pit_drone"), ("rat", "bigrat"), ("shockroach", "w_shock_rifle"),
    ("shocktrooper", "strooper"), ("sitting_scientist", "scientist"), ("snark", "w_squeak"),
    ("tentacle", "tentacle2"),
];

/// Likewise Source's, without `npc_`. The game picks a citizen's at random, from models that share their clips.
#[rustfmt::skip]
const SOURCE: &[(&str, &str)] = &[
    ("antlionguard", "antlion_guard"), ("citizen", "humans/group01/male_01"), ("clawscanner", "shield_scanner"),
    ("combine_s", "combine_soldier"), ("combinedropship", "combine_dropship"), ("combinegunship", "gunship"),
    ("cscanner", "combine_scanner"), ("fastzombie", "zombie/fast"), ("fastzombie_torso", "zombie/fast_torso"),
    ("fisherman", "lostcoast/fisherman/fisherman"), ("headcrab", "headcrabclassic"),
    ("headcrab_black", "headcrabblack"), ("headcrab_fast", "headcrab"), ("headcrab_poison", "headcrabblack"),
    ("helicopter", "combine_helicopter"), ("metropolice", "police"), ("poisonzombie", "zombie/poison"),
    ("rollermine", "roller"), ("sniper", "combine_soldier"), ("strider", "combine_strider"),
    ("zombie", "zombie/classic"), ("zombie_torso", "zombie/classic_torso"), ("zombine", "zombie/zombie_soldier"),
];

pub fn goldsrc(class: &str) -> Option<&str> {
    Some(model_of(class.strip_prefix("monster_")?.trim_end_matches("_dead"), GOLDSRC))
}

pub fn source(class: &str) -> Option<&str> {
    Some(model_of(class.strip_prefix("npc_")?, SOURCE))
}

fn model_of<'a>(species: &'a str, exceptions: &[(&str, &'static str)]) -> &'a str {
    exceptions.iter().find(|known| known.0 == species).map_or(species, |known| known.1)
}
