//! The activities that a compiled model knows only by number.

/// From 1 upwards.
const NAMES: &str = "idle guard walk run fly swim hop leap fall land strafe_left strafe_right roll_left \
    roll_right turn_left turn_right crouch crouchidle stand use signal1 signal2 signal3 twitch cower \
    small_flinch big_flinch range_attack1 range_attack2 melee_attack1 melee_attack2 reload arm disarm eat \
    diesimple diebackward dieforward dieviolent barnacle_hit barnacle_pull barnacle_chomp barnacle_chew \
    sleep inspect_floor inspect_wall idle_angry walk_hurt run_hurt hover glide fly_left fly_right \
    detect_scent sniff bite threat_display fear_display excited special_attack1 special_attack2 \
    combat_idle walk_scared run_scared victory_dance die_headshot die_chestshot die_gutshot die_backshot \
    flinch_head flinch_chest flinch_stomach flinch_leftarm flinch_rightarm flinch_leftleg flinch_rightleg";

/// A mod's own activity keeps its number as its name.
pub fn name(number: usize) -> Option<String> {
    let known = NAMES.split(' ').nth(number.checked_sub(1)?);
    Some(known.map_or_else(|| number.to_string(), str::to_owned))
}
