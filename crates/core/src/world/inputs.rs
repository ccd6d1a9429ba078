//! Every input that a host has. From its one line come its method of `World`, its entry on a tape, and its signature.
//!
//! A recording names each by its method and holds its arguments in order, so a released one must not change.
//! The order of the list is free. A refused input changes nothing.

use serde::{Deserialize, Serialize};

use super::signatures::{Argument, Outcome, Signature};
use crate::logic::Entities;
use crate::population::Live;
use crate::save::Travel;
use crate::spawn::Spawner;
use crate::*;

macro_rules! either {
    ({ $($first:tt)+ } $($rest:tt)*) => { $($first)+ };
    ({} $($rest:tt)*) => { either!($($rest)*) };
}

/// A line names who acts on an input, and then gives its signature. A tape keeps a borrowed argument `as` an owned type.
/// After `=>` comes a type that an argument is first converted to, and how.
macro_rules! inputs {
    ($(
        $(#[doc = $doc:literal])*
        $owner:ident $method:ident(
            $($argument:ident: $sort:ty $(as $owned:ty)? $(=> $converted:ty = $conversion:expr)?),*
        ) $(-> $answer:ty)?;
    )*) => {
        impl World {$(
            $(#[doc = $doc])*
            pub fn $method(&mut self, $($argument: $sort),*) $(-> $answer)? {
                $($(let $argument: $converted = $conversion;)?)*
                self.tapes.note(|| Input::$method($($argument.to_owned()),*));
                self.$owner().$method($($argument),*)
            }
        )*}

        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[expect(non_camel_case_types, reason = "each is named for its method")]
        pub(crate) enum Input {
            $($method($(either!({ $($owned)? } { $($converted)? } { $sort })),*),)*
        }

        impl Input {
            pub(super) fn apply(self, world: &mut World) -> Result<()> {
                match self {$(
                    Self::$method($($argument),*) => {
                        world.$owner().$method($(either!({ $(&$argument as &$owned)? } { $argument })),*).outcome()
                    }
                )*}
            }
        }

        /// In the order of the table.
        pub const INPUTS: &[Signature] = &[$(Signature {
            name: stringify!($method),
            doc: &[$($doc),*],
            types: &[$(stringify!($sort)),*],
            answer: stringify!($($answer)?),
            parameters: &[$(
                (stringify!($argument), <either!({ $($owned)? } { $($converted)? } { $sort })>::SORT)
            ),*],
            read: |values| Ok(Input::$method($(values.take(stringify!($argument))?),*)),
        }),*];
    };
}

impl World {
    fn live(&mut self) -> Live<'_> {
        self.sim.live()
    }

    fn logic(&mut self) -> Entities<'_> {
        self.sim.logic()
    }

    fn spawner(&mut self) -> Spawner<'_> {
        self.sim.spawner()
    }

    fn travel(&mut self) -> Travel<'_> {
        Travel(self.sim.live())
    }
}

inputs! {
    /// Adds an NPC. One that is put above the floor falls to it, and one with no health is a corpse.
    live spawn(spawn: Spawn) -> Result<Id>;

    /// Adds an actor. It stays where it is put until [`World::move_actor`] moves it.
    live add_actor(actor: Actor) -> Result<Id>;

    /// Says where an actor's feet are, and which way it faces.
    live move_actor(id: Id, to: [f32; 3], yaw: f32) -> Result<()>;

    /// Says where the feet of a host-driven NPC really are.
    ///
    /// After each step, move the body by its [`velocity`](crate::Someone::velocity) and report where it
    /// got to. If that is not where it meant to go, it finds a new path from there.
    live report_body(id: Id, at: [f32; 3]) -> Result<()>;

    /// Puts an NPC or an actor somewhere else at once. An NPC keeps its goal.
    live teleport(id: Id, to: [f32; 3]) -> Result<()>;

    /// Throws an NPC with a velocity in metres per second. It flies until it lands, on a ledge or off it.
    live knock(id: Id, velocity: [f32; 3]) -> Result<()>;

    /// Hurts an NPC or an actor at once. The host's own blows do not go through [`Host::damage`](crate::Host::damage).
    live damage(target: Id, amount: f32, by: Option<Id>) -> Result<()>;

    /// As `damage`, with a type, a hit group, a place for blood, or a push.
    live hit(blow: Blow) -> Result<()>;

    /// Gives an NPC points to walk round for ever while it is idle. With none it stops.
    live set_patrol(id: Id, points: &[[f32; 3]] as Vec<[f32; 3]>) -> Result<()>;

    /// Sets the health of someone living. At 0 they die. The dead stay dead.
    live set_health(id: Id, health: f32) -> Result<()>;

    /// Brings someone back to life with full health. An NPC's brain starts from its default state.
    live resurrect(id: Id) -> Result<()>;

    /// Takes an NPC or an actor out of the world.
    live remove(id: Id) -> Result<()>;

    /// Changes one of an NPC's variables.
    live set_var(id: Id, name: &str as String, value: impl Into<Value> => Value = value.into()) -> Result<()>;

    /// Sets one of an NPC's signals, and has it think in the next step.
    live signal(id: Id, signal: &str as String) -> Result<()>;

    /// Ends one of the host's tasks, with a reason if it failed. A task that has been stopped is stale.
    live answer(
        request: RequestId,
        outcome: Result<(), &str> => Option<String> = outcome.err().map(str::to_owned)
    ) -> Result<()>;

    /// Sets the level of an NPC or an actor, which sways how far off mobs start a fight.
    live set_level(id: Id, level: u16) -> Result<()>;

    /// Sets someone's visibility mask. Two whose masks share no bit do not see, hear, hit or bump each other.
    live set_phases(id: Id, mask: u32) -> Result<()>;

    /// Puts someone in another faction.
    live set_faction(id: Id, faction: &str as String) -> Result<()>;
    /// Sets what the NPCs of a faction think of one actor, in place of what they think of that actor's faction.
    /// Those who now have nothing against the actor stop fighting them.
    live set_standing(id: Id, faction: &str as String, feeling: Relationship) -> Result<()>;
    /// Says whether someone can be attacked. If not, nobody picks them for a target, and nothing hurts them.
    live set_attackable(id: Id, is_attackable: bool) -> Result<()>;
    /// Says whether someone is unseen: not sensed, hit or bumped into, and left out of poses and feeds. An NPC acts on.
    live set_unseen(id: Id, is_unseen: bool) -> Result<()>;
    /// Turns someone at once. An NPC goes on to face whatever its brain has it face.
    live set_yaw(id: Id, yaw: f32) -> Result<()>;
    /// Sets someone's full health. The living keep the share of it that they had.
    live set_full_health(id: Id, health: f32) -> Result<()>;

    /// Gives someone living health, up to their full health. Half of what is restored becomes the healer's threat,
    /// shared among the NPCs that are fighting them.
    live heal(target: Id, amount: f32, by: Option<Id>) -> Result<()>;

    /// Gives an NPC waypoints to walk out and back while it has nothing else to do, or round if the last is the first.
    /// With none it stops.
    live set_waypoints(id: Id, waypoints: &[Waypoint] as Vec<Waypoint>) -> Result<()>;

    /// Sets where an NPC goes back to, and how far from there a mob with no waypoints roams.
    live set_home(id: Id, home: [f32; 3], wander: f32) -> Result<()>;

    /// Gives an NPC an order, which displaces its brain and any earlier order.
    ///
    /// Exactly one [`EventKind::OrderEnded`] follows. The order fails if a higher layer has control.
    live order(id: Id, order: Order) -> Result<OrderId>;

    /// Holds an NPC, as a net or a barnacle does. It does nothing until it is released.
    live hold(id: Id) -> Result<()>;

    /// Gives an NPC back to its own brain, from an order, a scene or a hold. A stun runs its course.
    live release(id: Id) -> Result<()>;

    /// Changes the state of an NPC's outermost machine, which cancels an order. Asking for the present state
    /// does nothing.
    live set_state(id: Id, state: &str as String) -> Result<()>;

    /// Sets the state that an NPC goes back to. If it is in its old default state, it changes now.
    live set_default_state(id: Id, state: &str as String) -> Result<()>;

    /// Makes a sound or a scent for NPCs to notice.
    live emit(stimulus: Stimulus) -> Result<()>;

    /// Sets how easily someone is seen, such as by light and stance: from 0, never, to 1, the default.
    /// Values between matter only to kinds with [`awareness`](crate::Kind::awareness).
    live set_visibility(id: Id, visibility: f32) -> Result<()>;

    /// Scales how far a player's feet are heard: 0 for silence, and 1 by default.
    live set_loudness(id: Id, loudness: f32) -> Result<()>;

    /// Sets what one NPC thinks of someone, whatever their factions are.
    live set_feeling(id: Id, about: Id, feeling: Relationship) -> Result<()>;

    /// Sets what one NPC thinks of a whole faction.
    live set_faction_feeling(id: Id, faction: &str as String, feeling: Relationship) -> Result<()>;

    /// Adds to someone's threat on an NPC, or takes from it down to 0. A kind that does not go by threat takes
    /// them for its enemy. Friends, the dead and the evading take none.
    live add_threat(id: Id, about: Id, amount: f32) -> Result<()>;

    /// Empties an NPC's threat table.
    live clear_threat(id: Id) -> Result<()>;

    /// Raises someone to an NPC's highest threat and makes them its target, whom it must keep for `seconds`.
    live taunt(id: Id, by: Id, seconds: f32) -> Result<()>;

    /// Has an NPC begin a cast now, if it can.
    live cast(id: Id, ability: &str as String, target: Option<Id>) -> Result<Progress>;

    /// Has one of an NPC's abilities land in the next step, as [`Me::trigger`](crate::Me::trigger) does.
    live trigger(id: Id, ability: &str as String, target: Option<Id>) -> Result<bool>;

    /// Cuts short an NPC's cast, and says whether there was one.
    live interrupt(id: Id) -> Result<bool>;

    /// Sets a stat of an NPC or an actor, before auras: a stock one, or one that any kind declares.
    live set_stat(id: Id, name: &str as String, value: f32) -> Result<()>;

    /// Gives an NPC or an actor an aura. The dead take none, and the evading none from others.
    live apply_aura(id: Id, aura: Aura, by: Option<Id>) -> Result<()>;

    /// Takes an aura off someone, if they bear it.
    live remove_aura(id: Id, name: &str as String) -> Result<()>;

    /// Sends one of a kind's projectiles or grenades from one point towards another, as for a player.
    live launch(
        kind: &str as String,
        weapon: &str as String,
        from: [f32; 3],
        at: [f32; 3],
        by: Option<Id>
    ) -> Result<()>;

    /// Hurts everyone in the open within a radius at once, less with distance.
    live blast(centre: [f32; 3], radius: f32, damage: f32, by: Option<Id>) -> Result<()>;

    /// Puts an NPC in the squad of a name, which shares its enemies and slots and never hurts its own.
    /// Among kinds that go by threat, a foe of one member enters every member's table, at any distance.
    /// With an empty name it is in none.
    live set_squad(id: Id, name: &str as String) -> Result<()>;

    /// Gives an NPC a leader, whom a mob stays by in the states `follow` and `guard`. `None` frees it, and a
    /// minion too.
    live set_leader(id: Id, leader: Option<Id>) -> Result<()>;

    /// Gives an NPC a place in a formation, or with `None` takes that away. If it `follows`, a mob makes
    /// `formation` its default state.
    live set_formation(id: Id, formation: Option<Formation>) -> Result<()>;

    /// Someone uses an NPC, as with a use key. That sets its `used` condition, and makes a talker follow them or stop.
    /// They keep two followers at most, and a talker who has turned against them refuses.
    /// A kind with a part called `attend`, such as `vendor`, runs that in between.
    live interact(id: Id, by: Id) -> Result<()>;

    /// Has an NPC say a line of the host's choosing, such as a response, and says whether it did. It does not if it
    /// is dead, asleep or in a scene that keeps it quiet, if it is speaking a scripted sentence, or if someone
    /// near it has just spoken.
    live say(id: Id, line: &str as String, seconds: f32) -> Result<bool>;

    /// Has an NPC do nothing until it is woken, or a scene or an order takes it. One in a scene is left alone.
    live sleep(id: Id) -> Result<()>;

    /// Wakes an NPC that is asleep, which fires its `OnWake`.
    live awaken(id: Id) -> Result<()>;

    /// Puts down something for NPCs to pick up. A level's `item_`, `weapon_` and `ammo_` entities are there already.
    live add_item(class: &str as String, at: [f32; 3]) -> Result<ItemId>;

    /// Takes an item away, as when a player picks it up. Says whether it was still there.
    live remove_item(item: ItemId) -> bool;

    /// Says whether an NPC's corpse has loot, which makes it last twice as long.
    live set_lootable(id: Id, is_lootable: bool) -> Result<()>;

    /// Changes the damage of weapons from now on, and the health of NPCs that are spawned later.
    live set_difficulty(difficulty: Difficulty);

    /// Says what someone is doing, such as `sneaking`, for NPCs to ask. With an empty name it is nothing.
    live set_activity(id: Id, activity: &str as String) -> Result<()>;
    /// Says what point an actor aims at, or with `None` that it aims at nothing.
    live set_aim(id: Id, at: Option<[f32; 3]>) -> Result<()>;
    /// Says whether an actor crouches, which halves its height for sight and for shots.
    live set_crouched(id: Id, is_crouched: bool) -> Result<()>;
    /// Says that one of the host's own abilities has landed on an NPC, which calls its `hit_by_` handlers.
    live hit_with(target: Id, ability: &str as String, by: Option<Id>) -> Result<()>;
    /// Puts an NPC in the group of a name, whose variables and slots it then shares. With an empty name it is in none.
    ///
    /// A group ends, with its variables, when its last member has left the world or the group.
    live set_group(id: Id, name: &str as String) -> Result<()>;
    /// Changes one of a group's shared variables. An empty name stands for all who are in no group.
    live set_shared(
        group: &str as String,
        name: &str as String,
        value: impl Into<Value> => Value = value.into()
    ) -> Result<()>;
    /// Sends an NPC a message at once, as [`Me::notify`](crate::Me::notify) does.
    live notify(id: Id, message: &str as String, arguments: Value) -> Result<()>;
    /// Has an NPC say its best line for a concept, as [`Me::bark`](crate::Me::bark) does.
    live bark(id: Id, concept: &str as String, facts: Value, listener: Option<Id>) -> Result<()>;
    /// Moves the clock on to the next time that it is this hour, from 0 to 24. Up to a quarter of an hour back only
    /// turns it back, so a host may keep it in step with its own on every frame.
    ///
    /// After a longer skip, dormant NPCs are at once where their routines would have them.
    live set_hour(hour: f32) -> Result<()>;
    /// Sets how many seconds a day takes, from 1. With infinity the clock stands still.
    live set_day_length(seconds: f32) -> Result<()>;
    /// Adds a spot to this world alone.
    live add_spot(spot: Spot) -> Result<SpotId>;
    /// Removes a spot that was added, or switches off one of the project's. Its users leave.
    live remove_spot(spot: SpotId) -> Result<()>;
    /// Switches a spot on or off. Off, its users leave.
    live set_spot_enabled(spot: SpotId, is_enabled: bool) -> Result<()>;
    /// Works a door, a platform, a wall or a link. Paths heed it from the next step.
    live operate(id: FixtureId, operation: Operation) -> Result<()>;

    /// Adds an obstacle. It blocks sight at once, and paths from the next step, which rebuilds the tiles that it touches.
    live add_obstacle(obstacle: Obstacle, at: [f32; 3], yaw: f32) -> Result<FixtureId>;

    /// Adds a prop, which `move_obstacle` moves. It is a wall among the fixtures.
    live add_prop(name: &str as String, prop: Prop, at: [f32; 3], yaw: f32) -> Result<FixtureId>;
    /// Moves an obstacle or a prop. NPCs in its way are pushed out.
    live move_obstacle(id: FixtureId, to: [f32; 3], yaw: f32) -> Result<()>;

    /// Adds a door.
    live add_door(name: &str as String, door: Door) -> Result<FixtureId>;

    /// Removes an obstacle, a prop or a door, even one of the level's.
    live remove_fixture(id: FixtureId) -> Result<()>;

    /// Sends an input, in the next step, to all that a target then matches. The parameter may be empty.
    ///
    /// It refuses a target that nothing in the level or the world could match, and an input that no match has.
    logic fire(target: &str as String, input: &str as String, parameter: &str as String) -> Result<()>;

    /// As `fire`, with someone as the `!activator` of all that follows.
    logic fire_as(
        activator: Id,
        target: &str as String,
        input: &str as String,
        parameter: &str as String
    ) -> Result<()>;

    /// Has someone press the use key on an entity, whether or not that has a name.
    logic use_entity(entity: EntityId, by: Id) -> Result<()>;

    /// Turns one of the level's global states on or off, as an `env_global` in an earlier level would have.
    /// Those that a `logic_auto` or a `trigger_auto` waits for must be set before the first step.
    logic set_global(name: &str as String, is_on: bool);

    /// Fires any output of an entity, as when something happens to one that the host runs.
    /// Its connections are delivered from the next step.
    logic fire_output(entity: EntityId, output: &str as String) -> Result<()>;

    /// As `fire_output`, with a value for the connections that have no parameter, and an activator.
    logic fire_output_with(
        entity: EntityId,
        output: &str as String,
        value: &str as String,
        activator: Option<Id>
    ) -> Result<()>;

    /// Says that the world was down for this many seconds, so that respawns catch up. Nothing else ages.
    spawner skip_downtime(seconds: f64) -> Result<()>;

    /// Adds entries and pools to this world alone, and fills them at once. They may name those that it has.
    /// If any is refused, none is added.
    spawner add_spawns(
        entries: impl IntoIterator<Item = SpawnEntry> => Vec<SpawnEntry> = entries.into_iter().collect(),
        pools: impl IntoIterator<Item = SpawnPool> => Vec<SpawnPool> = pools.into_iter().collect()
    ) -> Result<Vec<SpawnPointId>>;

    /// Switches a pool, and so all inside it. On, it fills at once. Off, its timers are cancelled and its NPCs live on.
    spawner set_pool_active(name: &str as String, is_active: bool) -> Result<()>;

    /// Begins or ends a game event. For one with hours, that holds until the clock next switches it.
    spawner set_game_event(name: &str as String, is_on: bool) -> Result<()>;
    /// Switches one point. If it was pending and goes off, its pool draws another.
    spawner set_point_active(point: SpawnPointId, is_active: bool) -> Result<()>;

    /// Spawns at a point that is not occupied, now, and gives the NPC. An object has no id.
    ///
    /// It takes a spare slot of its pool, or else a pending one. If the living fill the pool, an NPC is spawned
    /// outside it, and an object is refused.
    spawner spawn_at(point: SpawnPointId) -> Result<Option<Id>>;

    /// Says that the object at a point has been taken, so that its pool draws a successor.
    spawner take_object(point: SpawnPointId) -> Result<()>;

    /// Switches on the points within a radius, which may be infinite, and spawns now at each that is pending,
    /// even if it is held or would never come back. Returns how many that is.
    spawner respawn_region(centre: [f32; 3], radius: f32) -> Result<usize>;

    /// Removes the NPCs, corpses and objects within a radius, which may be infinite, and returns how many.
    ///
    /// `clearing` is for the points within it, and for those of the living that are removed.
    spawner clear_region(centre: [f32; 3], radius: f32, clearing: Clearing) -> Result<usize>;

    /// Has each row's point drawn and due at its time, in place of what the pools drew. Before the first step,
    /// the NPCs and objects that make way leave no events.
    ///
    /// `now` is the host's clock. For rows that hold the seconds left, it is how long the server was down.
    /// A row that no longer fits the entries is skipped, with a problem. A time that is not finite, or two rows
    /// for one point, is an error, and then nothing changes.
    spawner import_respawns(rows: &[Respawn] as Vec<Respawn>, now: f64) -> Result<Vec<Problem>>;

    /// Takes a living NPC out of the world, as bytes for [`put_npc`](Self::put_npc).
    ///
    /// They hold who it is: its kind, name, key, faction, level, health, variables, stats, auras, cooldowns, looks,
    /// default state and what it has said. Its ties to this world are left behind, and so are any ids in its variables.
    travel take_npc(id: Id) -> Result<Vec<u8>>;

    /// Brings in an NPC that was taken from any world whose kind has its name here. It starts in its default
    /// state. What this project has no place for is left out, and is in the problems.
    travel put_npc(npc: &[u8] as Vec<u8>, at: [f32; 3], yaw: f32) -> Result<(Id, Vec<Problem>)>;
}
