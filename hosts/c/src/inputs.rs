//! What the game's own characters do: move, make sounds, hurt, heal and set things off.

use std::ffi::c_char;

use denizen::{Blow, HitGroup, Id, Stimulus, StimulusKind};

use crate::pointers::{borrow, check_reserved, optional_text, sized, text};
use crate::status::{DenizenStatus, Result};
use crate::value::{DenizenId, DenizenVec3, Optional, anyone, choice};
use crate::world::{DenizenWorld, with};

/// What sort of sound or scent something is.
#[repr(u32)]
pub enum DenizenStimulusKind {
    /// The sound of gunfire or a blast.
    Combat = 0,
    /// The sound of a door, or of something dropped.
    World = 1,
    /// The sound of a player's feet.
    Player = 2,
    /// The sound of something about to do harm.
    Danger = 3,
    /// The scent of a corpse.
    Carcass = 4,
    /// The scent of meat.
    Meat = 5,
    /// The scent of rubbish.
    Garbage = 6,
}

/// A sound or a scent.
#[repr(C)]
pub struct DenizenStimulusDesc {
    pub size: usize,
    /// Who made it, and so does not notice it.
    pub source: DenizenId,
    /// A `DenizenStimulusKind`.
    pub kind: u32,
    pub position: DenizenVec3,
    /// How far off ordinary senses notice it.
    pub radius: f32,
    /// How long it lasts: 0.3 by default.
    pub seconds: f32,
}

/// A part of the body.
#[repr(u32)]
pub enum DenizenHitGroup {
    Generic = 0,
    Head = 1,
    Chest = 2,
    Stomach = 3,
    LeftArm = 4,
    RightArm = 5,
    LeftLeg = 6,
    RightLeg = 7,
}

pub(crate) const HIT_GROUPS: [(u32, HitGroup); 8] = [
    (DenizenHitGroup::Generic as u32, HitGroup::Generic),
    (DenizenHitGroup::Head as u32, HitGroup::Head),
    (DenizenHitGroup::Chest as u32, HitGroup::Chest),
    (DenizenHitGroup::Stomach as u32, HitGroup::Stomach),
    (DenizenHitGroup::LeftArm as u32, HitGroup::LeftArm),
    (DenizenHitGroup::RightArm as u32, HitGroup::RightArm),
    (DenizenHitGroup::LeftLeg as u32, HitGroup::LeftLeg),
    (DenizenHitGroup::RightLeg as u32, HitGroup::RightLeg),
];

/// Damage that the game deals.
#[repr(C)]
pub struct DenizenDamageDesc {
    pub size: usize,
    pub target: DenizenId,
    pub by: DenizenId,
    /// Such as `slash`, `bullet` or `blast`.
    pub damage_type: *const c_char,
    /// Where it draws blood. By default it draws none.
    pub position: *const DenizenVec3,
    /// The health that it takes, before the target's own multipliers.
    pub amount: f32,
    /// A `DenizenHitGroup`.
    pub group: u32,
    /// The velocity that it throws an NPC with.
    pub push: DenizenVec3,
    /// Leave them zero.
    pub reserved: [u8; 4],
}

fn stimulus_kind(number: u32) -> Result<StimulusKind> {
    let kinds = [
        (DenizenStimulusKind::Combat as u32, StimulusKind::Combat),
        (DenizenStimulusKind::World as u32, StimulusKind::World),
        (DenizenStimulusKind::Player as u32, StimulusKind::Player),
        (DenizenStimulusKind::Danger as u32, StimulusKind::Danger),
        (DenizenStimulusKind::Carcass as u32, StimulusKind::Carcass),
        (DenizenStimulusKind::Meat as u32, StimulusKind::Meat),
        (DenizenStimulusKind::Garbage as u32, StimulusKind::Garbage),
    ];
    choice(number, "a stimulus's kind", kinds)
}

/// Says where an actor's feet are, and which way it faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_move_actor(
    world: *mut DenizenWorld,
    id: DenizenId,
    to: DenizenVec3,
    yaw: f32,
) -> DenizenStatus {
    with(world, |world| Ok(world.move_actor(Id::from_number(id), to.into(), yaw)?))
}

/// Says where an NPC of a `host_driven` kind got to, once the game has moved it by its velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_report_body(
    world: *mut DenizenWorld,
    id: DenizenId,
    at: DenizenVec3,
) -> DenizenStatus {
    with(world, |world| Ok(world.report_body(Id::from_number(id), at.into())?))
}

/// Puts an NPC or an actor somewhere else at once. An NPC keeps its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_teleport(
    world: *mut DenizenWorld,
    id: DenizenId,
    to: DenizenVec3,
) -> DenizenStatus {
    with(world, |world| Ok(world.teleport(Id::from_number(id), to.into())?))
}

/// Makes a sound or a scent for NPCs to notice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_emit(
    world: *mut DenizenWorld,
    desc: *const DenizenStimulusDesc,
) -> DenizenStatus {
    with(world, |world| {
        let desc = sized(desc, "desc")?;
        let stimulus = Stimulus::new(stimulus_kind(desc.kind)?, desc.position.into(), desc.radius)
            .given(desc.seconds, Stimulus::lasting)
            .given(desc.source, |stimulus, source| stimulus.from(Id::from_number(source)));
        Ok(world.emit(stimulus)?)
    })
}

/// Hurts an NPC or an actor at once. It does not go through the game's own rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_damage(
    world: *mut DenizenWorld,
    desc: *const DenizenDamageDesc,
) -> DenizenStatus {
    with(world, |world| {
        let desc = sized(desc, "desc")?;
        check_reserved(&desc.reserved, "desc")?;
        let mut blow = Blow::new(Id::from_number(desc.target), desc.amount);
        blow.by = anyone(desc.by);
        blow.damage_type = optional_text(desc.damage_type, "damage_type")?.map(Into::into);
        blow.group = choice(desc.group, "a hit group", HIT_GROUPS)?;
        blow.position = borrow(desc.position, "position").ok().map(|&at| at.into());
        blow.push = desc.push.into();
        Ok(world.hit(blow)?)
    })
}

/// Gives someone living health, up to their full health. The healer, if any, gains threat by it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_heal(
    world: *mut DenizenWorld,
    target: DenizenId,
    amount: f32,
    by: DenizenId,
) -> DenizenStatus {
    with(world, |world| Ok(world.heal(Id::from_number(target), amount, anyone(by))?))
}

/// Sets the health of someone living. At 0 they die.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_health(
    world: *mut DenizenWorld,
    id: DenizenId,
    health: f32,
) -> DenizenStatus {
    with(world, |world| Ok(world.set_health(Id::from_number(id), health)?))
}

/// Brings someone back to life with full health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_resurrect(world: *mut DenizenWorld, id: DenizenId) -> DenizenStatus {
    with(world, |world| Ok(world.resurrect(Id::from_number(id))?))
}

/// Sends an input, in the next step, to every entity that `target` then matches. `parameter` may be null, and
/// `activator` 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_fire(
    world: *mut DenizenWorld,
    target: *const c_char,
    input: *const c_char,
    parameter: *const c_char,
    activator: DenizenId,
) -> DenizenStatus {
    with(world, |world| {
        let (target, input) = (text(target, "target")?, text(input, "input")?);
        let parameter = optional_text(parameter, "parameter")?.unwrap_or_default();
        Ok(match anyone(activator) {
            Some(activator) => world.fire_as(activator, target, input, parameter),
            None => world.fire(target, input, parameter),
        }?)
    })
}
