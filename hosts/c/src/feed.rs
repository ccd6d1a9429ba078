//! A server's feed to each client, and what the client makes of it.

use std::ffi::{c_char, c_void};

use denizen::{Figure, Mirror, Observer, ShownClip};

use crate::events::DenizenEvent;
use crate::handle::Exclusive;
use crate::pointers::{borrow, create, destroy, items, put, sized};
use crate::reads::{DenizenClip, DenizenProjectile};
use crate::shelf::{Shelf, Shelves};
use crate::status::{DenizenStatus, Result, guard};
use crate::value::{DenizenId, DenizenVec3, Optional};
use crate::world::{DenizenWorld, enter};

/// Makes one client's feed.
pub struct DenizenObserver(Exclusive<(Observer, Shelves)>);

/// What a client knows of a world, from an observer's updates. It needs no project.
pub struct DenizenMirror(Exclusive<(Mirror, Shelves)>);

/// What an observer sends.
#[repr(C)]
pub struct DenizenObserverDesc {
    pub size: usize,
    /// It sees only those whose visibility masks share a bit with this: all by default.
    pub phases: u32,
    /// It also sends the events that only explain, such as states, orders and faults.
    pub sends_reasons: bool,
    pub sees_dormant: bool,
    /// Leave them zero.
    pub reserved: [u8; 2],
}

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

unsafe fn with_observer(
    observer: *mut DenizenObserver,
    body: impl FnOnce(&mut Observer, &mut Shelves) -> Result<()>,
) -> DenizenStatus {
    guard(|| {
        let (observer, shelves) = &mut *borrow(observer, "observer")?.0.enter("observer")?;
        body(observer, shelves)
    })
}

unsafe fn with_mirror(
    mirror: *mut DenizenMirror,
    body: impl FnOnce(&mut Mirror, &mut Shelves) -> Result<()>,
) -> DenizenStatus {
    guard(|| {
        let (mirror, shelves) = &mut *borrow(mirror, "mirror")?.0.enter("mirror")?;
        body(mirror, shelves)
    })
}

/// Makes an observer, which sees the whole world until it is given a view. `desc` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_new(
    desc: *const DenizenObserverDesc,
    observer: *mut *mut DenizenObserver,
) -> DenizenStatus {
    create(observer, "observer", || {
        let mut made = Observer::new();
        if !desc.is_null() {
            let desc = sized(desc, "desc")?;
            made = made
                .given(desc.phases, Observer::phases)
                .given(desc.sends_reasons, |made, _| made.with_reasons())
                .given(desc.sees_dormant, |made, _| made.with_dormant());
        }
        Ok(DenizenObserver(Exclusive::new((made, Shelves::default()))))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_free(observer: *mut DenizenObserver) {
    destroy(observer);
}

/// From now on it sees only what is within `radius` of a point, on the ground plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_set_view(
    observer: *mut DenizenObserver,
    centre: DenizenVec3,
    radius: f32,
) -> DenizenStatus {
    with_observer(observer, |observer, _| Ok(observer.set_view(centre.into(), radius)?))
}

/// Makes the next update hold everything, for a client that has lost one, or after a load or a reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_restart(observer: *mut DenizenObserver) -> DenizenStatus {
    with_observer(observer, |observer, _| {
        observer.restart();
        Ok(())
    })
}

/// Keeps the last step's events for the next update. Call it after each step that is not followed by one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_follow(
    observer: *mut DenizenObserver,
    world: *mut DenizenWorld,
) -> DenizenStatus {
    with_observer(observer, |observer, _| enter(world).map(|running| observer.follow(&running.world)))
}

/// Lends the bytes to send after a step: its events, those that were kept, and what has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_update(
    observer: *mut DenizenObserver,
    world: *mut DenizenWorld,
    bytes: *mut *const c_void,
    length: *mut usize,
) -> DenizenStatus {
    with_observer(observer, |observer, shelves| {
        let running = enter(world)?;
        shelves.cleared("update").lend_bytes(|| observer.update(&running.world), bytes, length)
    })
}

/// Makes a mirror that has seen nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_mirror_new(mirror: *mut *mut DenizenMirror) -> DenizenStatus {
    create(mirror, "mirror", || Ok(DenizenMirror(Exclusive::new(Default::default()))))
}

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
        shelf.lend(
            mirror.events().iter().map(|event| DenizenEvent::of(event, shelf)),
            item_size,
            events,
            count,
        )
    })
}
