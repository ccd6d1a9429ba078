//! A server's feed to each client, and what the client makes of it.

use denizen::{Mirror, Observer, World};
use godot::prelude::*;

use crate::convert::vector;
use crate::event::DenizenEvent;
use crate::failure::{Code, code_of, reported};
use crate::records::figure::DenizenFigure;
use crate::records::place::DenizenFixture;
use crate::records::pose::DenizenProjectile;
use crate::world::{DenizenWorld, living};

/// Makes one client's feed. Get one from `DenizenWorld.create_observer`.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenObserver {
    world: Gd<DenizenWorld>,
    observer: Observer,
    /// It has sent the last step's events.
    is_current: bool,
}

#[godot_api]
impl DenizenObserver {
    /// From now on it sees only what is within `radius` of a point, on the ground plane.
    #[func]
    fn set_view(&mut self, centre: Vector3, radius: f32) -> Code {
        code_of(self.observer.set_view(centre.to_array(), radius).map_err(Into::into))
    }

    /// Makes the next update hold everything, for a client that has lost one.
    #[func]
    pub fn restart(&mut self) {
        self.observer.restart();
        self.is_current = false;
    }

    /// The bytes to send: all that has changed and happened since the last update.
    /// They are empty, with nothing to send, if the world has not advanced since.
    #[func]
    fn update(&mut self) -> PackedByteArray {
        let update = living(&self.world).and_then(|node| {
            let node = node.bind();
            let world = node.world()?;
            let was_current = std::mem::replace(&mut self.is_current, true);
            Ok(if was_current { Vec::new() } else { self.observer.update(world) })
        });
        reported(update).unwrap_or_default().into()
    }
}

impl DenizenObserver {
    pub fn new(world: Gd<DenizenWorld>, observer: Observer) -> Gd<Self> {
        Gd::from_object(Self { world, observer, is_current: false })
    }

    /// Keeps the last step's events, which the next is about to replace, unless they have been sent.
    pub fn before_step(&mut self, world: &World) {
        if !std::mem::take(&mut self.is_current) {
            self.observer.follow(world);
        }
    }
}

/// What a client knows of a world, from an observer's updates. It needs no project.
#[derive(GodotClass)]
#[class(init)]
pub struct DenizenMirror {
    mirror: Mirror,
}

#[godot_api]
impl DenizenMirror {
    /// Takes in an update. One that is damaged or out of order changes nothing; restart its observer then.
    #[func]
    fn apply(&mut self, update: PackedByteArray) -> Code {
        code_of(self.mirror.apply(update.as_slice()).map_err(Into::into))
    }

    /// The ticks that the world had run at the last update.
    #[func]
    fn get_tick(&self) -> i64 {
        self.mirror.tick().cast_signed()
    }

    /// Everyone in view.
    #[func]
    fn get_figures(&self) -> Array<Gd<DenizenFigure>> {
        self.mirror.figures().map(DenizenFigure::of).collect()
    }

    /// The projectiles in view.
    #[func]
    fn get_projectiles(&self) -> Array<Gd<DenizenProjectile>> {
        let missiles = self.mirror.missiles().iter();
        missiles.map(|it| DenizenProjectile::new(it.number, &it.weapon, it.position, it.velocity)).collect()
    }

    /// The solid fixtures in view.
    #[func]
    fn get_fixtures(&self) -> Array<Gd<DenizenFixture>> {
        let fixtures = self.mirror.fixtures();
        let bounds = |[least, most]: [[f32; 3]; 2]| Aabb::new(vector(least), vector(most) - vector(least));
        fixtures
            .map(|shown| {
                DenizenFixture::new(shown.id.to_number(), shown.name, shown.state, bounds(shown.bounds))
            })
            .collect()
    }

    /// What happened in view, between the last update and the one before.
    #[func]
    fn get_events(&self) -> Array<Gd<DenizenEvent>> {
        self.mirror.events().iter().map(DenizenEvent::of).collect()
    }
}
