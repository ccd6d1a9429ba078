//! How an NPC or an actor stands.

use denizen::{Id, World};
use godot::prelude::*;

use crate::convert::{dictionary_of, number_of, rotation_of, strings, vector};

/// An NPC or an actor, as it was when it was asked about. An actor's brain is empty.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenStatus {
    /// Its id.
    #[var(no_set)]
    id: i64,
    /// The number that the game or its node gave it.
    #[var(no_set)]
    key: i64,
    /// Its name.
    #[var(no_set)]
    name: GString,
    /// The name of its kind. It is empty for an actor.
    #[var(no_set)]
    kind: GString,
    /// The name of its faction.
    #[var(no_set)]
    faction: GString,
    /// Whether it is alive.
    #[var(no_set)]
    alive: bool,
    /// Its health.
    #[var(no_set)]
    health: f32,
    /// The health that it starts with.
    #[var(no_set)]
    full_health: f32,
    /// Its level.
    #[var(no_set)]
    level: i64,
    /// Of its feet.
    #[var(no_set)]
    position: Vector3,
    /// Which way it faces, as a `rotation.y`.
    #[var(no_set)]
    yaw: f32,
    /// In metres per second.
    #[var(no_set)]
    velocity: Vector3,
    /// Of its body.
    #[var(no_set)]
    radius: f32,
    /// Of its body.
    #[var(no_set)]
    height: f32,
    /// The names of the auras that it bears.
    #[var(no_set)]
    auras: PackedStringArray,
    /// The state of its brain.
    #[var(no_set)]
    state: GString,
    /// The states, parts, schedules and tasks that are running, outermost first.
    #[var(no_set)]
    doing: PackedStringArray,
    /// Why it last changed what it does.
    #[var(no_set)]
    reason: GString,
    /// Its enemy, or 0.
    #[var(no_set)]
    enemy: i64,
    /// The threat of each id in its table.
    #[var(no_set)]
    threats: Dictionary<i64, f32>,
    /// Its variables, by name.
    #[var(no_set)]
    variables: VarDictionary,
    /// The conditions and signals that held at its last think.
    #[var(no_set)]
    conditions: PackedStringArray,
}

impl DenizenStatus {
    pub fn of(world: &World, id: Id) -> denizen::Result<Gd<Self>> {
        let (someone, npc) = (world.someone(id)?, world.npc(id).ok());
        let mut threats = Dictionary::new();
        for (about, threat) in npc.iter().flat_map(|npc| npc.threats()) {
            threats.set(number_of(about), threat);
        }
        Ok(Gd::from_object(Self {
            id: number_of(id),
            key: someone.key().cast_signed(),
            name: someone.name().unwrap_or_default().into(),
            kind: someone.kind().unwrap_or_default().into(),
            faction: someone.faction().into(),
            alive: someone.is_alive(),
            health: someone.health(),
            full_health: someone.full_health(),
            level: someone.level().into(),
            position: vector(someone.position()),
            yaw: rotation_of(someone.yaw()),
            velocity: vector(someone.velocity()),
            radius: someone.radius(),
            height: someone.height(),
            auras: strings(someone.auras()),
            state: npc.map_or("", |npc| npc.state()).into(),
            doing: strings(npc.iter().flat_map(|npc| npc.doing())),
            reason: npc.map_or("", |npc| npc.reason()).into(),
            enemy: number_of(npc.and_then(|npc| npc.enemy())),
            threats,
            variables: dictionary_of(npc.iter().flat_map(|npc| npc.vars())),
            conditions: strings(npc.iter().flat_map(|npc| npc.conditions())),
        }))
    }
}
