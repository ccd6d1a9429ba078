// Generated from the table of calls by `DENIZEN_BLESS=1 hosts/test`.
using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a door. That is a record of `corner` and `opposite`; `by`, or `hinge` and `degrees`; and any of `seconds`,
        /// `stays_open` and `locked`.
        /// </summary>
        public ulong AddDoor(string name, Value door)
        {
            using var texts = new Texts();
            var doorGiven = door.Describe(texts);
            ulong answer;
            Check(denizen_world_add_door(Handle, name, &doorGiven, &answer));
            return answer;
        }

        /// <summary>
        /// Puts down something for NPCs to pick up.
        /// </summary>
        public ulong AddItem(string itemClass, Vector3 at)
        {
            ulong answer;
            Check(denizen_world_add_item(Handle, itemClass, at, &answer));
            return answer;
        }

        /// <summary>
        /// Adds a solid that is cheap to move as an obstacle in every frame, and carries whoever stands on it. `hulls` is a
        /// list of lists of points, which are relative to `at`.
        /// </summary>
        public ulong AddProp(string name, Value hulls, Vector3 at, float yaw)
        {
            using var texts = new Texts();
            var hullsGiven = hulls.Describe(texts);
            ulong answer;
            Check(denizen_world_add_prop(Handle, name, &hullsGiven, at, yaw, &answer));
            return answer;
        }

        /// <summary>
        /// Adds lists of spawn entries and pools, and gives a list of the points. An entry is a record of `kind`, `at`,
        /// `yaw`, `respawn`, `respawn_max` and the other keys of a script's `spawn`. A pool has `name` and those of a `pool`.
        /// </summary>
        public Value AddSpawns(Value entries, Value pools)
        {
            using var texts = new Texts();
            var entriesGiven = entries.Describe(texts);
            var poolsGiven = pools.Describe(texts);
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_add_spawns(Handle, &entriesGiven, &poolsGiven, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Adds a spot. That is a record of `tag`, `at`, and any of `tags`, `name`, `yaw`, `slots`, `ring`, `entry`, `action`,
        /// `exit`, `seconds`, `seconds_max`, `rest`, `owner` and `enabled`.
        /// </summary>
        public ulong AddSpot(Value spot)
        {
            using var texts = new Texts();
            var spotGiven = spot.Describe(texts);
            ulong answer;
            Check(denizen_world_add_spot(Handle, &spotGiven, &answer));
            return answer;
        }

        /// <summary>
        /// Gives someone an aura. That is a record of `name` and any of `seconds`, `damage` and `heal` for each second,
        /// `stun`, `immunity`, `breaks_on_damage`, and `plus` and `times`, which are records of stats.
        /// </summary>
        public void ApplyAura(Id id, Value aura, Id by = default)
        {
            using var texts = new Texts();
            var auraGiven = aura.Describe(texts);
            Check(denizen_world_apply_aura(Handle, id.Number, &auraGiven, by.Number));
        }

        /// <summary>
        /// A list of the names of someone's auras, oldest first.
        /// </summary>
        public Value GetAuras(Id id)
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_auras(Handle, id.Number, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Wakes an NPC that is asleep, which fires its `OnWake`.
        /// </summary>
        public void Awaken(Id id)
        {
            Check(denizen_world_awaken(Handle, id.Number));
        }

        /// <summary>
        /// Has an NPC say its best line for a concept, as `me:bark` does.
        /// </summary>
        public void Bark(Id id, string concept, Value facts, Id listener = default)
        {
            using var texts = new Texts();
            var factsGiven = facts.Describe(texts);
            Check(denizen_world_bark(Handle, id.Number, concept, &factsGiven, listener.Number));
        }

        /// <summary>
        /// Hurts everyone in the open within a radius at once, less with distance.
        /// </summary>
        public void Blast(Vector3 centre, float radius, float damage, Id by = default)
        {
            Check(denizen_world_blast(Handle, centre, radius, damage, by.Number));
        }

        /// <summary>
        /// Has an NPC begin to cast an ability, and says whether it could.
        /// </summary>
        public bool Cast(Id id, string ability, Id target = default)
        {
            bool answer;
            Check(denizen_world_cast(Handle, id.Number, ability, target.Number, &answer));
            return answer;
        }

        /// <summary>
        /// Removes the NPCs, corpses and objects within a radius, and gives how many. Their points stay off, or respawn.
        /// </summary>
        public uint ClearRegion(Vector3 centre, float radius, bool stayOff)
        {
            uint answer;
            Check(denizen_world_clear_region(Handle, centre, radius, stayOff, &answer));
            return answer;
        }

        /// <summary>
        /// How many midnights have passed.
        /// </summary>
        public uint GetDay()
        {
            uint answer;
            Check(denizen_world_day(Handle, &answer));
            return answer;
        }

        /// <summary>
        /// A record of someone's `level`, `phases`, `stunned`, `crouched`, `activity` and `aim`. An NPC's also has `leader`,
        /// `master`, `casting`, `home`, `default_state`, `group` and `spot`.
        /// </summary>
        public Value GetDetails(Id id)
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_details(Handle, id.Number, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Gives the rows for a database: records of `point`, `pool`, `due` by the host's clock, and `present`.
        /// </summary>
        public Value ExportRespawns(double now)
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_export_respawns(Handle, now, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Fires an output of the level's first entity of a name.
        /// </summary>
        public void FireOutput(string entity, string output)
        {
            Check(denizen_world_fire_output(Handle, entity, output));
        }

        /// <summary>
        /// Fires an output, with a value for the connections that have no parameter, and an activator.
        /// </summary>
        public void FireOutputWith(string entity, string output, string value, Id activator = default)
        {
            Check(denizen_world_fire_output_with(Handle, entity, output, value, activator.Number));
        }

        /// <summary>
        /// A list of the names of the level's global states that are on.
        /// </summary>
        public Value GetGlobals()
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_globals(Handle, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Says that one of the host's own abilities has landed on an NPC, which calls its `hit_by_` handlers.
        /// </summary>
        public void HitWith(Id target, string ability, Id by = default)
        {
            Check(denizen_world_hit_with(Handle, target.Number, ability, by.Number));
        }

        /// <summary>
        /// The time of day, from 0 up to 24.
        /// </summary>
        public float GetHour()
        {
            float answer;
            Check(denizen_world_hour(Handle, &answer));
            return answer;
        }

        /// <summary>
        /// Has each row's point due at its time, by the host's clock. Gives a list of why any rows were skipped.
        /// </summary>
        public Value ImportRespawns(Value rows, double now)
        {
            using var texts = new Texts();
            var rowsGiven = rows.Describe(texts);
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_import_respawns(Handle, &rowsGiven, now, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Someone uses an NPC, as with a use key. That sets its `used` condition, and makes a talker follow them or stop.
        /// They keep two followers at most, and a talker who has turned against them refuses.
        /// A kind with a part called `attend`, such as `vendor`, runs that in between.
        /// </summary>
        public void Interact(Id id, Id by)
        {
            Check(denizen_world_interact(Handle, id.Number, by.Number));
        }

        /// <summary>
        /// Cuts short an NPC's cast, and says whether there was one.
        /// </summary>
        public bool Interrupt(Id id)
        {
            bool answer;
            Check(denizen_world_interrupt(Handle, id.Number, &answer));
            return answer;
        }

        /// <summary>
        /// Whether a game event is on.
        /// </summary>
        public bool IsGameEventOn(string name)
        {
            bool answer;
            Check(denizen_world_is_game_event_on(Handle, name, &answer));
            return answer;
        }

        /// <summary>
        /// A list of the items on the ground: records of `id`, `class` and `at`.
        /// </summary>
        public Value GetItems()
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_items(Handle, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Throws an NPC with a velocity in metres per second. It flies until it lands, on a ledge or off it.
        /// </summary>
        public void Knock(Id id, Vector3 velocity)
        {
            Check(denizen_world_knock(Handle, id.Number, velocity));
        }

        /// <summary>
        /// Sends one of a kind's projectiles or grenades from one point towards another, as for a player.
        /// </summary>
        public void Launch(string kind, string weapon, Vector3 from, Vector3 at, Id by = default)
        {
            Check(denizen_world_launch(Handle, kind, weapon, from, at, by.Number));
        }

        /// <summary>
        /// Starts its metrics from nothing, or stops them.
        /// </summary>
        public void Measure(bool isOn)
        {
            Check(denizen_world_measure(Handle, isOn));
        }

        /// <summary>
        /// Gives a record of `ticks`, `slowest_tick`, `awake`, `paths_waiting` and `longest_path_wait`; `phases`, a record
        /// of seconds; and `kinds`, each a record of `script_calls`, `script_seconds`, `faults`, `evades` and `stuck`.
        /// </summary>
        public Value Metrics()
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_metrics(Handle, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Sends an NPC a message at once, as `me:notify` does.
        /// </summary>
        public void Notify(Id id, string message, Value arguments)
        {
            using var texts = new Texts();
            var argumentsGiven = arguments.Describe(texts);
            Check(denizen_world_notify(Handle, id.Number, message, &argumentsGiven));
        }

        /// <summary>
        /// Takes an aura off someone, if they bear it.
        /// </summary>
        public void RemoveAura(Id id, string name)
        {
            Check(denizen_world_remove_aura(Handle, id.Number, name));
        }

        /// <summary>
        /// Takes an item away, and says whether it was still there.
        /// </summary>
        public bool RemoveItem(ulong item)
        {
            bool answer;
            Check(denizen_world_remove_item(Handle, item, &answer));
            return answer;
        }

        /// <summary>
        /// Removes a spot that was added, or switches off one of the project's. Its users leave.
        /// </summary>
        public void RemoveSpot(ulong spot)
        {
            Check(denizen_world_remove_spot(Handle, spot));
        }

        /// <summary>
        /// Switches on the points within a radius, spawns now at each that is pending, and gives how many that is.
        /// </summary>
        public uint RespawnRegion(Vector3 centre, float radius)
        {
            uint answer;
            Check(denizen_world_respawn_region(Handle, centre, radius, &answer));
            return answer;
        }

        /// <summary>
        /// Has an NPC say a line, and says whether it did. It does not if someone near it has just spoken.
        /// </summary>
        public bool Say(Id id, string line, float seconds)
        {
            bool answer;
            Check(denizen_world_say(Handle, id.Number, line, seconds, &answer));
            return answer;
        }

        /// <summary>
        /// Says what someone is doing, such as `sneaking`, for NPCs to ask. With an empty name it is nothing.
        /// </summary>
        public void SetActivity(Id id, string activity)
        {
            Check(denizen_world_set_activity(Handle, id.Number, activity));
        }

        /// <summary>
        /// Says what point an actor aims at, or with none that it aims at nothing.
        /// </summary>
        public void SetAim(Id id, Vector3? at)
        {
            DenizenVec3 atGiven = at.GetValueOrDefault();
            Check(denizen_world_set_aim(Handle, id.Number, at.HasValue ? &atGiven : null));
        }

        /// <summary>
        /// Says whether someone can be attacked. If not, nobody picks them for a target, and nothing hurts them.
        /// </summary>
        public void SetAttackable(Id id, bool isAttackable)
        {
            Check(denizen_world_set_attackable(Handle, id.Number, isAttackable));
        }

        /// <summary>
        /// Says whether an actor crouches, which halves its height for sight and for shots.
        /// </summary>
        public void SetCrouched(Id id, bool isCrouched)
        {
            Check(denizen_world_set_crouched(Handle, id.Number, isCrouched));
        }

        /// <summary>
        /// Sets how many seconds a day takes, from 1. With infinity the clock stands still.
        /// </summary>
        public void SetDayLength(float seconds)
        {
            Check(denizen_world_set_day_length(Handle, seconds));
        }

        /// <summary>
        /// Sets the state that an NPC goes back to. If it is in its old default state, it changes now.
        /// </summary>
        public void SetDefaultState(Id id, string state)
        {
            Check(denizen_world_set_default_state(Handle, id.Number, state));
        }

        /// <summary>
        /// Changes the damage of weapons from now on, and the health of NPCs that are spawned later.
        /// </summary>
        public void SetDifficulty(string difficulty)
        {
            Check(denizen_world_set_difficulty(Handle, difficulty));
        }

        /// <summary>
        /// Puts someone in another faction.
        /// </summary>
        public void SetFaction(Id id, string faction)
        {
            Check(denizen_world_set_faction(Handle, id.Number, faction));
        }

        /// <summary>
        /// Sets what one NPC thinks of a whole faction.
        /// </summary>
        public void SetFactionFeeling(Id id, string faction, string feeling)
        {
            Check(denizen_world_set_faction_feeling(Handle, id.Number, faction, feeling));
        }

        /// <summary>
        /// Sets what one NPC thinks of someone, whatever their factions are.
        /// </summary>
        public void SetFeeling(Id id, Id about, string feeling)
        {
            Check(denizen_world_set_feeling(Handle, id.Number, about.Number, feeling));
        }

        /// <summary>
        /// Gives an NPC a place in a formation, or with nothing takes that away. That is a record of `leader`, `distance`,
        /// `angle` in degrees, and any of `follows`, `assists` and `evades_together`.
        /// </summary>
        public void SetFormation(Id id, Value formation)
        {
            using var texts = new Texts();
            var formationGiven = formation.Describe(texts);
            Check(denizen_world_set_formation(Handle, id.Number, &formationGiven));
        }

        /// <summary>
        /// Sets someone's full health. The living keep the share of it that they had.
        /// </summary>
        public void SetFullHealth(Id id, float health)
        {
            Check(denizen_world_set_full_health(Handle, id.Number, health));
        }

        /// <summary>
        /// Begins or ends a game event. For one with hours, that holds until the clock next switches it.
        /// </summary>
        public void SetGameEvent(string name, bool isOn)
        {
            Check(denizen_world_set_game_event(Handle, name, isOn));
        }

        /// <summary>
        /// Turns one of the level's global states on or off, as an `env_global` in an earlier level would have.
        /// Those that a `logic_auto` or a `trigger_auto` waits for must be set before the first step.
        /// </summary>
        public void SetGlobal(string name, bool isOn)
        {
            Check(denizen_world_set_global(Handle, name, isOn));
        }

        /// <summary>
        /// Puts an NPC in the group of a name, whose variables and slots it then shares. With an empty name it is in none.
        ///
        /// A group ends, with its variables, when its last member has left the world or the group.
        /// </summary>
        public void SetGroup(Id id, string name)
        {
            Check(denizen_world_set_group(Handle, id.Number, name));
        }

        /// <summary>
        /// Sets where an NPC goes back to, and how far from there a mob with no waypoints roams.
        /// </summary>
        public void SetHome(Id id, Vector3 home, float wander)
        {
            Check(denizen_world_set_home(Handle, id.Number, home, wander));
        }

        /// <summary>
        /// Moves the clock on to the next time that it is this hour, from 0 to 24. Up to a quarter of an hour back only
        /// turns it back, so a host may keep it in step with its own on every frame.
        ///
        /// After a longer skip, dormant NPCs are at once where their routines would have them.
        /// </summary>
        public void SetHour(float hour)
        {
            Check(denizen_world_set_hour(Handle, hour));
        }

        /// <summary>
        /// Gives an NPC a leader, whom a mob stays by in the states `follow` and `guard`. none frees it, and a
        /// minion too.
        /// </summary>
        public void SetLeader(Id id, Id leader = default)
        {
            Check(denizen_world_set_leader(Handle, id.Number, leader.Number));
        }

        /// <summary>
        /// Sets the level of an NPC or an actor, which sways how far off mobs start a fight.
        /// </summary>
        public void SetLevel(Id id, uint level)
        {
            Check(denizen_world_set_level(Handle, id.Number, level));
        }

        /// <summary>
        /// Says whether an NPC's corpse has loot, which makes it last twice as long.
        /// </summary>
        public void SetLootable(Id id, bool isLootable)
        {
            Check(denizen_world_set_lootable(Handle, id.Number, isLootable));
        }

        /// <summary>
        /// Scales how far a player's feet are heard: 0 for silence, and 1 by default.
        /// </summary>
        public void SetLoudness(Id id, float loudness)
        {
            Check(denizen_world_set_loudness(Handle, id.Number, loudness));
        }

        /// <summary>
        /// Gives an NPC a list of points to walk round while it is idle. With none it stops.
        /// </summary>
        public void SetPatrol(Id id, Value points)
        {
            using var texts = new Texts();
            var pointsGiven = points.Describe(texts);
            Check(denizen_world_set_patrol(Handle, id.Number, &pointsGiven));
        }

        /// <summary>
        /// Sets someone's visibility mask. Two whose masks share no bit do not see, hear, hit or bump each other.
        /// </summary>
        public void SetPhases(Id id, uint mask)
        {
            Check(denizen_world_set_phases(Handle, id.Number, mask));
        }

        /// <summary>
        /// Changes one of a group's shared variables. An empty name stands for all who are in no group.
        /// </summary>
        public void SetShared(string group, string name, Value value)
        {
            using var texts = new Texts();
            var valueGiven = value.Describe(texts);
            Check(denizen_world_set_shared(Handle, group, name, &valueGiven));
        }

        /// <summary>
        /// Switches a spot on or off. Off, its users leave.
        /// </summary>
        public void SetSpotEnabled(ulong spot, bool isEnabled)
        {
            Check(denizen_world_set_spot_enabled(Handle, spot, isEnabled));
        }

        /// <summary>
        /// Puts an NPC in the squad of a name, which shares its enemies and slots and never hurts its own.
        /// Among kinds that go by threat, a foe of one member enters every member's table, at any distance.
        /// With an empty name it is in none.
        /// </summary>
        public void SetSquad(Id id, string name)
        {
            Check(denizen_world_set_squad(Handle, id.Number, name));
        }

        /// <summary>
        /// Sets what the NPCs of a faction think of one actor, in place of what they think of that actor's faction.
        /// Those who now have nothing against the actor stop fighting them.
        /// </summary>
        public void SetStanding(Id id, string faction, string feeling)
        {
            Check(denizen_world_set_standing(Handle, id.Number, faction, feeling));
        }

        /// <summary>
        /// Sets a stat of an NPC or an actor, before auras: a stock one, or one that any kind declares.
        /// </summary>
        public void SetStat(Id id, string name, float value)
        {
            Check(denizen_world_set_stat(Handle, id.Number, name, value));
        }

        /// <summary>
        /// Says whether someone is unseen: not sensed, hit or bumped into, and left out of poses and feeds. An NPC acts on.
        /// </summary>
        public void SetUnseen(Id id, bool isUnseen)
        {
            Check(denizen_world_set_unseen(Handle, id.Number, isUnseen));
        }

        /// <summary>
        /// Sets how easily someone is seen, such as by light and stance: from 0, never, to 1, the default.
        /// Values between matter only to kinds with `awareness`.
        /// </summary>
        public void SetVisibility(Id id, float visibility)
        {
            Check(denizen_world_set_visibility(Handle, id.Number, visibility));
        }

        /// <summary>
        /// Gives an NPC a list to walk out and back, or round if the last is the first. Each is a point, or a record of
        /// `at` and `pause`.
        /// </summary>
        public void SetWaypoints(Id id, Value waypoints)
        {
            using var texts = new Texts();
            var waypointsGiven = waypoints.Describe(texts);
            Check(denizen_world_set_waypoints(Handle, id.Number, &waypointsGiven));
        }

        /// <summary>
        /// Turns someone at once. An NPC goes on to face whatever its brain has it face.
        /// </summary>
        public void SetYaw(Id id, float yaw)
        {
            Check(denizen_world_set_yaw(Handle, id.Number, yaw));
        }

        /// <summary>
        /// One of a group's shared variables. An empty name stands for all who are in no group.
        /// </summary>
        public Value GetShared(string group, string name)
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_shared(Handle, group, name, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Says that the world was down for this many seconds, so that respawns catch up. Nothing else ages.
        /// </summary>
        public void SkipDowntime(double seconds)
        {
            Check(denizen_world_skip_downtime(Handle, seconds));
        }

        /// <summary>
        /// Has an NPC do nothing until it is woken, or a scene or an order takes it. One in a scene is left alone.
        /// </summary>
        public void Sleep(Id id)
        {
            Check(denizen_world_sleep(Handle, id.Number));
        }

        /// <summary>
        /// Spawns at a point that is not occupied, now, and gives the NPC. An object is nobody.
        /// </summary>
        public Id SpawnAt(ulong point)
        {
            ulong answer;
            Check(denizen_world_spawn_at(Handle, point, &answer));
            return new Id(answer);
        }

        /// <summary>
        /// A list of every spawn point: records of `id`, `identity`, `key`, `kind`, `name`, `pool`, `at`, `yaw`, `active`,
        /// `object`, whether that or an NPC is `present`, the `npc`, and the `seconds_left` of one that is pending.
        /// </summary>
        public Value GetSpawnPoints()
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_spawn_points(Handle, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// A list of every spot: records of `id`, `name`, `tags`, `at`, `yaw`, `slots`, `users` and `enabled`.
        /// </summary>
        public Value GetSpots()
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_spots(Handle, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// What a faction thinks of someone, such as `hate`.
        /// </summary>
        public Value Standing(Id id, string faction)
        {
            using var loan = Handle.Borrow();
            DenizenValue answer;
            Check(denizen_world_standing(Handle, id.Number, faction, &answer));
            return new Value(answer);
        }

        /// <summary>
        /// Starts to write a recording to a file, and ends any earlier one.
        /// </summary>
        public void StartRecording(string path)
        {
            Check(denizen_world_start_recording(Handle, path));
        }

        /// <summary>
        /// One of someone's stats, with their auras counted.
        /// </summary>
        public float GetStat(Id id, string name)
        {
            float answer;
            Check(denizen_world_stat(Handle, id.Number, name, &answer));
            return answer;
        }

        /// <summary>
        /// Ends the recording. It fails if any of that could not be written.
        /// </summary>
        public void StopRecording()
        {
            Check(denizen_world_stop_recording(Handle));
        }

        /// <summary>
        /// Says that the object at a point has been taken, so that its pool draws a successor.
        /// </summary>
        public void TakeObject(ulong point)
        {
            Check(denizen_world_take_object(Handle, point));
        }

        /// <summary>
        /// Has one of an NPC's abilities land in the next step, with no cast. Says whether it will.
        /// </summary>
        public bool Trigger(Id id, string ability, Id target = default)
        {
            bool answer;
            Check(denizen_world_trigger(Handle, id.Number, ability, target.Number, &answer));
            return answer;
        }

        /// <summary>
        /// Has someone press the use key on the level's first entity of a name.
        /// </summary>
        public void UseEntity(string entity, Id by)
        {
            Check(denizen_world_use_entity(Handle, entity, by.Number));
        }
    }
}
