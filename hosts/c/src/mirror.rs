//! What a client makes of its feed.

use std::ffi::{c_char, c_void};

use denizen::{Figure, Mirror, ShownClip};

use crate::events::DenizenEvent;
use crate::handle::{Exclusive, create, destroy, held};
use crate::pointers::{items, put};
use crate::reads::{DenizenClip, DenizenProjectile};
use crate::shelf::{Shelf, Shelves};
use crate::status::{DenizenStatus, Result, guard};
use crate::value::{DenizenId, DenizenVec3};

/// What a client knows of a world, from an observer's updates. It needs no project.
pub struct DenizenMirror(Exclusive<(Mirror, Shelves)>);

/// An NPC or an actor in a mirror.
#[repr(C)]
pub struct DenizenFigure {
    pub id: DenizenId,
    pub key: u64,
    pub name: *const c_char,
    /// It is empty for an actor.
    pub kind: *const c_char,
    pub faction: *const c_char,
    pub state: *const c_char,
    pub clip: DenizenClip,
    pub upper: DenizenClip,
    pub body_groups: *const u8,
    pub body_group_count: usize,
    /// Of its feet, to the centimetre.
    pub position: DenizenVec3,
    pub yaw: f32,
    pub scale: f32,
    pub health: f32,
    pub full_health: f32,
}

/// A solid fixture in a mirror.
#[repr(C)]
pub struct DenizenSolid {
    pub fixture: u64,
    pub name: *const c_char,
    /// The corners of the box round it, as it stands now.
    pub least: DenizenVec3,
    pub most: DenizenVec3,
}

fn figure_of(figure: &Figure<'_>, shelf: &Shelf) -> DenizenFigure {
    let clip = |clip: Option<ShownClip<'_>>| DenizenClip::of(clip.map(|it| (it.clip, it.phase, 1.0)), shelf);
    DenizenFigure {
        id: figure.id.to_number(),
        key: figure.key,
        name: shelf.text(figure.name),
        kind: shelf.text(figure.kind),
        faction: shelf.text(figure.faction),
        state: shelf.text(figure.state),
        clip: clip(figure.clip),
        upper: clip(figure.upper),
        body_groups: shelf.array(figure.body_groups.iter().copied()),
        body_group_count: figure.body_groups.len(),
        position: figure.position.into(),
        yaw: figure.yaw,
        scale: figure.scale,
        health: figure.health,
        full_health: figure.full_health,
    }
}

unsafe fn with_mirror(
    mirror: *mut DenizenMirror,
    body: impl FnOnce(&mut Mirror, &mut Shelves) -> Result<()>,
) -> DenizenStatus {
    guard(|| {
        let (mirror, shelves) = &mut *held(mirror, "mirror")?.0.enter("mirror")?;
        body(mirror, shelves)
    })
}

/// Makes a mirror that has seen nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_new(mirror: *mut *mut DenizenMirror) -> DenizenStatus {
    create(mirror, "mirror", || Ok(DenizenMirror(Exclusive::new(Default::default()))))
}

/// Frees a mirror.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_free(mirror: *mut DenizenMirror) {
    destroy(mirror);
}

/// Takes in an update. One that is damaged or out of order changes nothing: restart its observer then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_apply(
    mirror: *mut DenizenMirror,
    bytes: *const c_void,
    length: usize,
) -> DenizenStatus {
    with_mirror(mirror, |mirror, _| Ok(mirror.apply(items(bytes.cast(), length, "bytes")?)?))
}

/// Reads the ticks that the world had run at the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_tick(mirror: *mut DenizenMirror, tick: *mut u64) -> DenizenStatus {
    with_mirror(mirror, |mirror, _| put(tick, mirror.tick(), "tick"))
}

/// Lends everyone in view, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_figures(
    mirror: *mut DenizenMirror,
    item_size: usize,
    figures: *mut *const DenizenFigure,
    count: *mut usize,
) -> DenizenStatus {
    with_mirror(mirror, |mirror, shelves| {
        let shelf = shelves.cleared("figures");
        shelf.lend(mirror.figures().map(|figure| figure_of(&figure, shelf)), item_size, figures, count)
    })
}

/// Lends the projectiles in view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_projectiles(
    mirror: *mut DenizenMirror,
    item_size: usize,
    projectiles: *mut *const DenizenProjectile,
    count: *mut usize,
) -> DenizenStatus {
    with_mirror(mirror, |mirror, shelves| {
        let shelf = shelves.cleared("projectiles");
        let all = mirror.missiles().iter().map(|missile| DenizenProjectile {
            number: missile.number,
            weapon: shelf.text(&*missile.weapon),
            position: missile.position.into(),
            velocity: missile.velocity.into(),
        });
        shelf.lend(all, item_size, projectiles, count)
    })
}

/// Lends the doors, platforms, walls and obstacles in view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_solids(
    mirror: *mut DenizenMirror,
    item_size: usize,
    solids: *mut *const DenizenSolid,
    count: *mut usize,
) -> DenizenStatus {
    with_mirror(mirror, |mirror, shelves| {
        let shelf = shelves.cleared("solids");
        let all = mirror.fixtures().map(|shown| DenizenSolid {
            fixture: shown.id.to_number(),
            name: shelf.text(shown.name),
            least: shown.bounds[0].into(),
            most: shown.bounds[1].into(),
        });
        shelf.lend(all, item_size, solids, count)
    })
}

/// Lends what happened in view, between the last update and the one before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_events(
    mirror: *mut DenizenMirror,
    item_size: usize,
    events: *mut *const DenizenEvent,
    count: *mut usize,
) -> DenizenStatus {
    with_mirror(mirror, |mirror, shelves| {
        let shelf = shelves.cleared("events");
        let all = mirror.events().iter().map(|event| DenizenEvent::of(event, shelf));
        shelf.lend(all, item_size, events, count)
    })
}
