//! Families of classnames. All take the name in lower case.

fn starts_with_any(class: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| class.starts_with(prefix))
}

pub fn is_npc(class: &str) -> bool {
    starts_with_any(class, &["npc_", "monster_"]) && !class.contains("maker")
}

/// An NPC, or a model that scenes can direct as one. Only the first sort is counted.
pub fn is_character(class: &str) -> bool {
    is_npc(class) || matches!(class, "generic_actor" | "cycler_actor")
}

pub fn is_maker(class: &str) -> bool {
    starts_with_any(class, &["npc_", "monster"]) && class.contains("maker")
}

/// One that opens and shuts on inputs.
pub fn is_door(class: &str) -> bool {
    matches!(
        class,
        "func_door" | "func_door_rotating" | "func_door_secret" | "prop_door_rotating" | "func_movelinear"
    )
}

/// One that follows a chain of `path_corner`s or `path_track`s.
pub fn is_train(class: &str) -> bool {
    matches!(class, "func_train" | "func_tracktrain" | "func_tanktrain" | "func_vehicle")
}

pub fn is_start(class: &str) -> bool {
    matches!(
        class,
        "info_player_start" | "info_player_start2" | "info_player_deathmatch" | "info_player_coop"
    )
}

/// Whether mappers put it where a player or an NPC can be.
pub fn is_marker(class: &str) -> bool {
    match class {
        // These hold settings, and are left anywhere.
        "light_environment" | "light_surface" => false,
        "light"
        | "path_corner"
        | "info_teleport_destination"
        | "scripted_sequence"
        | "aiscripted_sequence" => true,
        _ => {
            is_maker(class)
                || starts_with_any(
                    class,
                    &["item_", "weapon_", "ammo_", "light_", "info_node", "info_player_"],
                )
        }
    }
}

/// Our own classes whose shapes are theirs, and not the level's.
pub fn is_own_volume(class: &str) -> bool {
    matches!(class, "denizen_area" | "denizen_door" | "denizen_platform")
}

/// Whether it is only a place, with no geometry of its own.
pub fn is_point(class: &str) -> bool {
    is_character(class)
        || is_marker(class)
        || class.starts_with("info_")
        || matches!(class, "denizen_link" | "denizen_scene" | "denizen_spot")
        || crate::table::is_placed(class)
}

/// Our class that does the job of one of the engines' classes.
pub fn own_counterpart(class: &str) -> Option<&'static str> {
    match class {
        "func_door" | "func_door_rotating" => Some("denizen_door"),
        "func_plat" | "func_train" => Some("denizen_platform"),
        "func_ladder" | "trigger_teleport" => Some("denizen_link"),
        _ => None,
    }
}
