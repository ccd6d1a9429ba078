//! Every input that a host has, as data.
//!
//! A recording names each by its method and holds its arguments in order, so a released one must not change.
//! The order of the list is free, and a new input may go anywhere in it.

use serde::{Deserialize, Serialize};

use crate::*;

macro_rules! lent {
    ($argument:ident) => {
        $argument
    };
    ($argument:ident, $lent:expr) => {
        $lent
    };
}

/// Each line is a method of `World`, with how to keep each argument and, where that differs, how to pass it.
macro_rules! inputs {
    ($($method:ident($($argument:ident: $sort:ty $(= $lent:expr)?),*);)*) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[expect(non_camel_case_types, reason = "each is named for its method")]
        pub(crate) enum Input {
            $($method($($sort),*),)*
        }

        impl Input {
            /// One that was refused when it was made is refused again, and that changes nothing.
            pub(super) fn apply(self, world: &mut World) {
                match self {
                    $(Self::$method($($argument),*) => _ = world.$method($(lent!($argument $(, $lent)?)),*),)*
                }
            }
        }
    };
}

/// Why a host's task failed, if it did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Verdict(Option<String>);

impl From<Result<(), &str>> for Verdict {
    fn from(outcome: Result<(), &str>) -> Self {
        Self(outcome.err().map(str::to_owned))
    }
}

inputs! {
    add_actor(actor: Actor);
    add_door(name: String = &name, door: Door);
    add_item(class: String = &class, at: [f32; 3]);
    add_obstacle(obstacle: Obstacle, at: [f32; 3], yaw: f32);
    add_spawns(entries: Vec<SpawnEntry>, pools: Vec<SpawnPool>);
    add_threat(id: Id, about: Id, amount: f32);
    answer(request: RequestId, outcome: Verdict = outcome.0.as_deref().map_or(Ok(()), Err));
    apply_aura(id: Id, aura: Aura, by: Option<Id>);
    awaken(id: Id);
    blast(centre: [f32; 3], radius: f32, damage: f32, by: Option<Id>);
    cast(id: Id, ability: String = &ability, target: Option<Id>);
    clear_region(centre: [f32; 3], radius: f32, clearing: Clearing);
    clear_threat(id: Id);
    damage(target: Id, amount: f32, by: Option<Id>);
    emit(stimulus: Stimulus);
    fire(target: String = &target, input: String = &input, parameter: String = &parameter);
    fire_as(activator: Id, target: String = &target, input: String = &input, parameter: String = &parameter);
    fire_output(entity: EntityId, output: String = &output);
    fire_output_with(entity: EntityId, output: String = &output, value: String = &value, activator: Option<Id>);
    heal(target: Id, amount: f32, by: Option<Id>);
    hit(blow: Blow);
    hold(id: Id);
    import_respawns(rows: Vec<Respawn> = &rows, now: f64);
    interact(id: Id, by: Id);
    interrupt(id: Id);
    knock(id: Id, velocity: [f32; 3]);
    launch(kind: String = &kind, weapon: String = &weapon, from: [f32; 3], at: [f32; 3], by: Option<Id>);
    move_actor(id: Id, to: [f32; 3], yaw: f32);
    move_obstacle(id: FixtureId, to: [f32; 3], yaw: f32);
    operate(id: FixtureId, operation: Operation);
    order(id: Id, order: Order);
    put_npc(npc: Vec<u8> = &npc, at: [f32; 3], yaw: f32);
    release(id: Id);
    remove(id: Id);
    remove_aura(id: Id, name: String = &name);
    remove_fixture(id: FixtureId);
    remove_item(item: ItemId);
    report_body(id: Id, at: [f32; 3]);
    respawn_region(centre: [f32; 3], radius: f32);
    resurrect(id: Id);
    say(id: Id, line: String = &line, seconds: f32);
    set_default_state(id: Id, state: String = &state);
    set_difficulty(difficulty: Difficulty);
    set_faction_feeling(id: Id, faction: String = &faction, feeling: Relationship);
    set_feeling(id: Id, about: Id, feeling: Relationship);
    set_formation(id: Id, formation: Option<Formation>);
    set_full_health(id: Id, health: f32);
    set_health(id: Id, health: f32);
    set_home(id: Id, home: [f32; 3], wander: f32);
    set_leader(id: Id, leader: Option<Id>);
    set_level(id: Id, level: u16);
    set_lootable(id: Id, is_lootable: bool);
    set_loudness(id: Id, loudness: f32);
    set_patrol(id: Id, points: Vec<[f32; 3]> = &points);
    set_phases(id: Id, mask: u32);
    set_point_active(point: SpawnPointId, is_active: bool);
    set_pool_active(name: String = &name, is_active: bool);
    set_squad(id: Id, name: String = &name);
    set_stat(id: Id, name: String = &name, value: f32);
    set_state(id: Id, state: String = &state);
    set_var(id: Id, name: String = &name, value: Value);
    set_visibility(id: Id, visibility: f32);
    set_waypoints(id: Id, waypoints: Vec<Waypoint> = &waypoints);
    signal(id: Id, signal: String = &signal);
    skip_downtime(seconds: f64);
    sleep(id: Id);
    spawn(spawn: Spawn);
    spawn_at(point: SpawnPointId);
    take_npc(id: Id);
    take_object(point: SpawnPointId);
    taunt(id: Id, by: Id, seconds: f32);
    teleport(id: Id, to: [f32; 3]);
    trigger(id: Id, ability: String = &ability, target: Option<Id>);
    use_entity(entity: EntityId, by: Id);
}
