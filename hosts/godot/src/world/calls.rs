//! Generated from the table of calls by `DENIZEN_BLESS=1 hosts/test`.

use denizen_hosts_shared::Sort;
use godot::prelude::*;

use super::DenizenWorld;
use super::calling::Answered;
use crate::failure::{Code, Failure};

#[godot_api(secondary)]
impl DenizenWorld {
    /// Adds a door. That is a record of `corner` and `opposite`; `by`, or `hinge` and `degrees`; and any of `seconds`,
    /// `stays_open` and `locked`.
    #[func]
    fn add_door(&mut self, name: GString, door: Variant) -> i64 {
        self.call_by_name(
            "add_door",
            &[(Sort::Text, name.to_variant()), (Sort::Description, door.to_variant())],
        )
        .answer(Sort::Handle)
    }

    /// Puts down something for NPCs to pick up.
    #[func]
    fn add_item(&mut self, item_class: GString, at: Vector3) -> i64 {
        self.call_by_name(
            "add_item",
            &[(Sort::Text, item_class.to_variant()), (Sort::Point, at.to_variant())],
        )
        .answer(Sort::Handle)
    }

    /// Adds a solid that is cheap to move as an obstacle in every frame, and carries whoever stands on it. `hulls` is a
    /// list of lists of points, which are relative to `at`.
    #[func]
    fn add_prop(&mut self, name: GString, hulls: Variant, at: Vector3, yaw: f64) -> i64 {
        self.call_by_name(
            "add_prop",
            &[
                (Sort::Text, name.to_variant()),
                (Sort::Description, hulls.to_variant()),
                (Sort::Point, at.to_variant()),
                (Sort::Yaw, yaw.to_variant()),
            ],
        )
        .answer(Sort::Handle)
    }

    /// Adds lists of spawn entries and pools, and gives a list of the points. An entry is a record of `kind`, `at`,
    /// `yaw`, `respawn`, `respawn_max` and the other keys of a script's `spawn`. A pool has `name` and those of a `pool`.
    #[func]
    fn add_spawns(&mut self, entries: Variant, pools: Variant) -> Variant {
        self.call_by_name(
            "add_spawns",
            &[(Sort::Description, entries.to_variant()), (Sort::Description, pools.to_variant())],
        )
        .answer(Sort::Description)
    }

    /// Adds a spot. That is a record of `tag`, `at`, and any of `tags`, `name`, `yaw`, `slots`, `ring`, `entry`, `action`,
    /// `exit`, `seconds`, `seconds_max`, `rest`, `owner` and `enabled`.
    #[func]
    fn add_spot(&mut self, spot: Variant) -> i64 {
        self.call_by_name("add_spot", &[(Sort::Description, spot.to_variant())]).answer(Sort::Handle)
    }

    /// Gives someone an aura. That is a record of `name` and any of `seconds`, `damage` and `heal` for each second,
    /// `stun`, `immunity`, `breaks_on_damage`, and `plus` and `times`, which are records of stats.
    #[func]
    fn apply_aura(&mut self, id: i64, aura: Variant, #[opt(default = 0)] by: i64) -> Code {
        self.call_by_name(
            "apply_aura",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Description, aura.to_variant()),
                (Sort::Anyone, by.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// A list of the names of someone's auras, oldest first.
    #[func]
    fn get_auras(&mut self, id: i64) -> Variant {
        self.call_by_name("auras", &[(Sort::Someone, id.to_variant())]).answer(Sort::Description)
    }

    /// Wakes an NPC that is asleep, which fires its `OnWake`.
    #[func]
    fn awaken(&mut self, id: i64) -> Code {
        self.call_by_name("awaken", &[(Sort::Someone, id.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Has an NPC say its best line for a concept, as `me:bark` does.
    #[func]
    fn bark(&mut self, id: i64, concept: GString, facts: Variant, #[opt(default = 0)] listener: i64) -> Code {
        self.call_by_name(
            "bark",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Text, concept.to_variant()),
                (Sort::Value, facts.to_variant()),
                (Sort::Anyone, listener.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Removes the NPCs, corpses and objects within a radius, and gives how many. Their points stay off, or respawn.
    #[func]
    fn clear_region(&mut self, centre: Vector3, radius: f64, stay_off: bool) -> i64 {
        self.call_by_name(
            "clear_region",
            &[
                (Sort::Point, centre.to_variant()),
                (Sort::Number, radius.to_variant()),
                (Sort::Flag, stay_off.to_variant()),
            ],
        )
        .answer(Sort::Whole)
    }

    /// How many midnights have passed.
    #[func]
    fn get_day(&mut self) -> i64 {
        self.call_by_name("day", &[]).answer(Sort::Whole)
    }

    /// A record of someone's `level`, `phases`, `stunned`, `crouched`, `activity` and `aim`. An NPC's also has `leader`,
    /// `master`, `casting`, `home`, `default_state`, `group` and `spot`.
    #[func]
    fn get_details(&mut self, id: i64) -> Variant {
        self.call_by_name("details", &[(Sort::Someone, id.to_variant())]).answer(Sort::Description)
    }

    /// Gives the rows for a database: records of `point`, `pool`, `due` by the host's clock, and `present`.
    #[func]
    fn export_respawns(&mut self, now: f64) -> Variant {
        self.call_by_name("export_respawns", &[(Sort::Time, now.to_variant())]).answer(Sort::Description)
    }

    /// Fires an output, with a value for the connections that have no parameter, and an activator.
    #[func]
    fn fire_output_with(
        &mut self,
        entity: GString,
        output: GString,
        value: GString,
        #[opt(default = 0)] activator: i64,
    ) -> Code {
        self.call_by_name(
            "fire_output_with",
            &[
                (Sort::Text, entity.to_variant()),
                (Sort::Text, output.to_variant()),
                (Sort::Text, value.to_variant()),
                (Sort::Anyone, activator.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// A list of the names of the level's global states that are on.
    #[func]
    fn get_globals(&mut self) -> Variant {
        self.call_by_name("globals", &[]).answer(Sort::Description)
    }

    /// Says that one of the host's own abilities has landed on an NPC, which calls its `hit_by_` handlers.
    #[func]
    fn hit_with(&mut self, target: i64, ability: GString, #[opt(default = 0)] by: i64) -> Code {
        self.call_by_name(
            "hit_with",
            &[
                (Sort::Someone, target.to_variant()),
                (Sort::Text, ability.to_variant()),
                (Sort::Anyone, by.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// The time of day, from 0 up to 24.
    #[func]
    fn get_hour(&mut self) -> f64 {
        self.call_by_name("hour", &[]).answer(Sort::Number)
    }

    /// Has each row's point due at its time, by the host's clock. Gives a list of why any rows were skipped.
    #[func]
    fn import_respawns(&mut self, rows: Variant, now: f64) -> Variant {
        self.call_by_name(
            "import_respawns",
            &[(Sort::Description, rows.to_variant()), (Sort::Time, now.to_variant())],
        )
        .answer(Sort::Description)
    }

    /// Cuts short an NPC's cast, and says whether there was one.
    #[func]
    fn interrupt(&mut self, id: i64) -> bool {
        self.call_by_name("interrupt", &[(Sort::Someone, id.to_variant())]).answer(Sort::Flag)
    }

    /// Whether a game event is on.
    #[func]
    fn is_game_event_on(&mut self, name: GString) -> bool {
        self.call_by_name("is_game_event_on", &[(Sort::Text, name.to_variant())]).answer(Sort::Flag)
    }

    /// A list of the items on the ground: records of `id`, `class` and `at`.
    #[func]
    fn get_items(&mut self) -> Variant {
        self.call_by_name("items", &[]).answer(Sort::Description)
    }

    /// Starts its metrics from nothing, or stops them.
    #[func]
    fn measure(&mut self, is_on: bool) -> Code {
        self.call_by_name("measure", &[(Sort::Flag, is_on.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Gives a record of `ticks`, `slowest_tick`, `awake`, `paths_waiting` and `longest_path_wait`; `phases`, a record
    /// of seconds; and `kinds`, each a record of `script_calls`, `script_seconds`, `faults`, `evades` and `stuck`.
    #[func]
    fn metrics(&mut self) -> Variant {
        self.call_by_name("metrics", &[]).answer(Sort::Description)
    }

    /// Sends an NPC a message at once, as `me:notify` does.
    #[func]
    fn notify(&mut self, id: i64, message: GString, arguments: Variant) -> Code {
        self.call_by_name(
            "notify",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Text, message.to_variant()),
                (Sort::Value, arguments.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Takes an aura off someone, if they bear it.
    #[func]
    fn remove_aura(&mut self, id: i64, name: GString) -> Code {
        self.call_by_name("remove_aura", &[(Sort::Someone, id.to_variant()), (Sort::Text, name.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Takes an item away, and says whether it was still there.
    #[func]
    fn remove_item(&mut self, item: i64) -> bool {
        self.call_by_name("remove_item", &[(Sort::Handle, item.to_variant())]).answer(Sort::Flag)
    }

    /// Removes a spot that was added, or switches off one of the project's. Its users leave.
    #[func]
    fn remove_spot(&mut self, spot: i64) -> Code {
        self.call_by_name("remove_spot", &[(Sort::Handle, spot.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Switches on the points within a radius, spawns now at each that is pending, and gives how many that is.
    #[func]
    fn respawn_region(&mut self, centre: Vector3, radius: f64) -> i64 {
        self.call_by_name(
            "respawn_region",
            &[(Sort::Point, centre.to_variant()), (Sort::Number, radius.to_variant())],
        )
        .answer(Sort::Whole)
    }

    /// Has an NPC say a line, and says whether it did. It does not if someone near it has just spoken.
    #[func]
    fn say(&mut self, id: i64, line: GString, seconds: f64) -> bool {
        self.call_by_name(
            "say",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Text, line.to_variant()),
                (Sort::Number, seconds.to_variant()),
            ],
        )
        .answer(Sort::Flag)
    }

    /// Says what someone is doing, such as `sneaking`, for NPCs to ask. With an empty name it is nothing.
    #[func]
    fn set_activity(&mut self, id: i64, activity: GString) -> Code {
        self.call_by_name(
            "set_activity",
            &[(Sort::Someone, id.to_variant()), (Sort::Text, activity.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Says what point an actor aims at, or with none that it aims at nothing.
    #[func]
    fn set_aim(&mut self, id: i64, at: Variant) -> Code {
        self.call_by_name(
            "set_aim",
            &[(Sort::Someone, id.to_variant()), (Sort::PointOrNothing, at.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Says whether someone can be attacked. If not, nobody picks them for a target, and nothing hurts them.
    #[func]
    fn set_attackable(&mut self, id: i64, is_attackable: bool) -> Code {
        self.call_by_name(
            "set_attackable",
            &[(Sort::Someone, id.to_variant()), (Sort::Flag, is_attackable.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Says whether an actor crouches, which halves its height for sight and for shots.
    #[func]
    fn set_crouched(&mut self, id: i64, is_crouched: bool) -> Code {
        self.call_by_name(
            "set_crouched",
            &[(Sort::Someone, id.to_variant()), (Sort::Flag, is_crouched.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets how many seconds a day takes, from 1. With infinity the clock stands still.
    #[func]
    fn set_day_length(&mut self, seconds: f64) -> Code {
        self.call_by_name("set_day_length", &[(Sort::Number, seconds.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets the state that an NPC goes back to. If it is in its old default state, it changes now.
    #[func]
    fn set_default_state(&mut self, id: i64, state: GString) -> Code {
        self.call_by_name(
            "set_default_state",
            &[(Sort::Someone, id.to_variant()), (Sort::Text, state.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Puts someone in another faction.
    #[func]
    fn set_faction(&mut self, id: i64, faction: GString) -> Code {
        self.call_by_name(
            "set_faction",
            &[(Sort::Someone, id.to_variant()), (Sort::Text, faction.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets what one NPC thinks of a whole faction.
    #[func]
    fn set_faction_feeling(&mut self, id: i64, faction: GString, feeling: GString) -> Code {
        self.call_by_name(
            "set_faction_feeling",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Text, faction.to_variant()),
                (Sort::Text, feeling.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Gives an NPC a place in a formation, or with nothing takes that away. That is a record of `leader`, `distance`,
    /// `angle` in degrees, and any of `follows`, `assists` and `evades_together`.
    #[func]
    fn set_formation(&mut self, id: i64, formation: Variant) -> Code {
        self.call_by_name(
            "set_formation",
            &[(Sort::Someone, id.to_variant()), (Sort::Description, formation.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets someone's full health. The living keep the share of it that they had.
    #[func]
    fn set_full_health(&mut self, id: i64, health: f64) -> Code {
        self.call_by_name(
            "set_full_health",
            &[(Sort::Someone, id.to_variant()), (Sort::Number, health.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Begins or ends a game event. For one with hours, that holds until the clock next switches it.
    #[func]
    fn set_game_event(&mut self, name: GString, is_on: bool) -> Code {
        self.call_by_name(
            "set_game_event",
            &[(Sort::Text, name.to_variant()), (Sort::Flag, is_on.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Turns one of the level's global states on or off, as an `env_global` in an earlier level would have.
    /// Those that a `logic_auto` or a `trigger_auto` waits for must be set before the first step.
    #[func]
    fn set_global(&mut self, name: GString, is_on: bool) -> Code {
        self.call_by_name("set_global", &[(Sort::Text, name.to_variant()), (Sort::Flag, is_on.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Puts an NPC in the group of a name, whose variables and slots it then shares. With an empty name it is in none.
    ///
    /// A group ends, with its variables, when its last member has left the world or the group.
    #[func]
    fn set_group(&mut self, id: i64, name: GString) -> Code {
        self.call_by_name("set_group", &[(Sort::Someone, id.to_variant()), (Sort::Text, name.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets where an NPC goes back to, and how far from there a mob with no waypoints roams.
    #[func]
    fn set_home(&mut self, id: i64, home: Vector3, wander: f64) -> Code {
        self.call_by_name(
            "set_home",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Point, home.to_variant()),
                (Sort::Number, wander.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Moves the clock on to the next time that it is this hour, from 0 to 24. Up to a quarter of an hour back only
    /// turns it back, so a host may keep it in step with its own on every frame.
    ///
    /// After a longer skip, dormant NPCs are at once where their routines would have them.
    #[func]
    fn set_hour(&mut self, hour: f64) -> Code {
        self.call_by_name("set_hour", &[(Sort::Number, hour.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Gives an NPC a leader, whom a mob stays by in the states `follow` and `guard`. none frees it, and a
    /// minion too.
    #[func]
    fn set_leader(&mut self, id: i64, #[opt(default = 0)] leader: i64) -> Code {
        self.call_by_name(
            "set_leader",
            &[(Sort::Someone, id.to_variant()), (Sort::Anyone, leader.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets the level of an NPC or an actor, which sways how far off mobs start a fight.
    #[func]
    fn set_level(&mut self, id: i64, level: i64) -> Code {
        self.call_by_name("set_level", &[(Sort::Someone, id.to_variant()), (Sort::Whole, level.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Says whether an NPC's corpse has loot, which makes it last twice as long.
    #[func]
    fn set_lootable(&mut self, id: i64, is_lootable: bool) -> Code {
        self.call_by_name(
            "set_lootable",
            &[(Sort::Someone, id.to_variant()), (Sort::Flag, is_lootable.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Switches one spawn point. If it was pending and goes off, its pool draws another.
    #[func]
    fn set_point_active(&mut self, point: i64, is_active: bool) -> Code {
        self.call_by_name(
            "set_point_active",
            &[(Sort::Handle, point.to_variant()), (Sort::Flag, is_active.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Changes one of a group's shared variables. An empty name stands for all who are in no group.
    #[func]
    fn set_shared(&mut self, group: GString, name: GString, value: Variant) -> Code {
        self.call_by_name(
            "set_shared",
            &[
                (Sort::Text, group.to_variant()),
                (Sort::Text, name.to_variant()),
                (Sort::Value, value.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Switches a spot on or off. Off, its users leave.
    #[func]
    fn set_spot_enabled(&mut self, spot: i64, is_enabled: bool) -> Code {
        self.call_by_name(
            "set_spot_enabled",
            &[(Sort::Handle, spot.to_variant()), (Sort::Flag, is_enabled.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Puts an NPC in the squad of a name, which shares its enemies and slots and never hurts its own.
    /// Among kinds that go by threat, a foe of one member enters every member's table, at any distance.
    /// With an empty name it is in none.
    #[func]
    fn set_squad(&mut self, id: i64, name: GString) -> Code {
        self.call_by_name("set_squad", &[(Sort::Someone, id.to_variant()), (Sort::Text, name.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Sets what the NPCs of a faction think of one actor, in place of what they think of that actor's faction.
    /// Those who now have nothing against the actor stop fighting them.
    #[func]
    fn set_standing(&mut self, id: i64, faction: GString, feeling: GString) -> Code {
        self.call_by_name(
            "set_standing",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Text, faction.to_variant()),
                (Sort::Text, feeling.to_variant()),
            ],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Says whether someone is unseen: not sensed, hit or bumped into, and left out of poses and feeds. An NPC acts on.
    #[func]
    fn set_unseen(&mut self, id: i64, is_unseen: bool) -> Code {
        self.call_by_name(
            "set_unseen",
            &[(Sort::Someone, id.to_variant()), (Sort::Flag, is_unseen.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Gives an NPC a list to walk out and back, or round if the last is the first. Each is a point, or a record of
    /// `at` and `pause`.
    #[func]
    fn set_waypoints(&mut self, id: i64, waypoints: Variant) -> Code {
        self.call_by_name(
            "set_waypoints",
            &[(Sort::Someone, id.to_variant()), (Sort::Description, waypoints.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Turns someone at once. An NPC goes on to face whatever its brain has it face.
    #[func]
    fn set_yaw(&mut self, id: i64, yaw: f64) -> Code {
        self.call_by_name("set_yaw", &[(Sort::Someone, id.to_variant()), (Sort::Yaw, yaw.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// One of a group's shared variables. An empty name stands for all who are in no group.
    #[func]
    fn get_shared(&mut self, group: GString, name: GString) -> Variant {
        self.call_by_name("shared", &[(Sort::Text, group.to_variant()), (Sort::Text, name.to_variant())])
            .answer(Sort::Value)
    }

    /// Has an NPC do nothing until it is woken, or a scene or an order takes it. One in a scene is left alone.
    #[func]
    fn sleep(&mut self, id: i64) -> Code {
        self.call_by_name("sleep", &[(Sort::Someone, id.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Spawns at a point that is not occupied, now, and gives the NPC. An object is nobody.
    #[func]
    fn spawn_at(&mut self, point: i64) -> i64 {
        self.call_by_name("spawn_at", &[(Sort::Handle, point.to_variant())]).answer(Sort::Anyone)
    }

    /// A list of every spawn point: records of `id`, `identity`, `key`, `kind`, `name`, `pool`, `at`, `yaw`, `active`,
    /// `object`, whether that or an NPC is `present`, the `npc`, and the `seconds_left` of one that is pending.
    #[func]
    fn get_spawn_points(&mut self) -> Variant {
        self.call_by_name("spawn_points", &[]).answer(Sort::Description)
    }

    /// A list of every spot: records of `id`, `name`, `tags`, `at`, `yaw`, `slots`, `users` and `enabled`.
    #[func]
    fn get_spots(&mut self) -> Variant {
        self.call_by_name("spots", &[]).answer(Sort::Description)
    }

    /// What a faction thinks of someone, such as `hate`.
    #[func]
    fn standing(&mut self, id: i64, faction: GString) -> Variant {
        self.call_by_name("standing", &[(Sort::Someone, id.to_variant()), (Sort::Text, faction.to_variant())])
            .answer(Sort::Description)
    }

    /// Starts to write a recording to a file, and ends any earlier one.
    #[func]
    fn start_recording(&mut self, path: GString) -> Code {
        self.call_by_name("start_recording", &[(Sort::Path, path.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Ends the recording. It fails if any of that could not be written.
    #[func]
    fn stop_recording(&mut self) -> Code {
        self.call_by_name("stop_recording", &[]).map_or_else(Failure::report, |_| Code::OK)
    }

    /// Says that the object at a point has been taken, so that its pool draws a successor.
    #[func]
    fn take_object(&mut self, point: i64) -> Code {
        self.call_by_name("take_object", &[(Sort::Handle, point.to_variant())])
            .map_or_else(Failure::report, |_| Code::OK)
    }

    /// Has one of an NPC's abilities land in the next step, with no cast. Says whether it will.
    #[func]
    fn trigger(&mut self, id: i64, ability: GString, #[opt(default = 0)] target: i64) -> bool {
        self.call_by_name(
            "trigger",
            &[
                (Sort::Someone, id.to_variant()),
                (Sort::Text, ability.to_variant()),
                (Sort::Anyone, target.to_variant()),
            ],
        )
        .answer(Sort::Flag)
    }

    /// Has someone press the use key on the level's first entity of a name.
    #[func]
    fn use_entity(&mut self, entity: GString, by: i64) -> Code {
        self.call_by_name(
            "use_entity",
            &[(Sort::Text, entity.to_variant()), (Sort::Someone, by.to_variant())],
        )
        .map_or_else(Failure::report, |_| Code::OK)
    }
}
