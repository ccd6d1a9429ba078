//! A headless game, and a small project for it.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use bevy_app::prelude::*;
use bevy_asset::AssetPlugin;
pub use bevy_ecs::prelude::*;
pub use bevy_math::prelude::*;
pub use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;
pub use denizen::{Actor, ErrorKind, EventKind, Id, Order, Project, Seed, Spawn};
use denizen::{Clip, Condition, Door, Kind, Level, Node, ProjectBuilder, State, Weapon};
pub use denizen_bevy::prelude::*;

pub const FRAME: f32 = 1.0 / 60.0;

/// A floor of the game's own triangles, with a door off to one side.
pub fn field() -> ProjectBuilder {
    let corners = [[-12.0, 0.0, -12.0], [-12.0, 0.0, 12.0], [12.0, 0.0, 12.0], [12.0, 0.0, -12.0]];
    let door = Door::swinging([9.0, 0.0, 10.0], [11.0, 2.5, 10.2], [9.0, 0.0, 10.0], 90.0);
    let level = Level::builder().mesh(&corners, &[[0, 1, 2], [0, 2, 3]]).door("gate", door).build().unwrap();
    let pray =
        State::new("praying", Node::named("pray").with("seconds", 0.5)).on_done("rest").on_fail("rest");
    let pray = Node::machine([pray, State::new("rest", Node::named("idle"))]);
    let wave = Node::named("play").with("name", "wave");
    let dancer =
        Kind::new("dancer").part("greet", wave.clone()).part("greet_in_passing", wave.with("upper", true));
    let clips = [Clip::new("idle", 2.0), Clip::new("run", 0.5).speed(4.0), Clip::new("wave", 1.0)];
    let dummy = Kind::new("dummy").health(50.0).speed(4.0).var("mood", 0).signal("bell");
    let kinds = [
        dummy
            .condition("cheerful", Condition::function(|me| Ok(me.var("mood")?.is_set())))
            .weapon("dart", Weapon::projectile(10.0)),
        Kind::new("ghoul").extends("monster").health(40.0).speed(4.0).sight_cone(360.0),
        Kind::new("wolf").extends("mob"),
        Kind::new("monk").host_task("pray").brain(pray),
        Kind::new("puppet").host_driven(true).speed(4.0),
        clips.into_iter().fold(dancer, Kind::clip),
    ];
    kinds.into_iter().fold(Project::builder(level), ProjectBuilder::kind)
}

pub static FIELD: LazyLock<Project> = LazyLock::new(|| field().build().unwrap());

/// Every message of a sort, as a system in `Update` read them.
#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let note = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read().cloned())
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Update, note);
}

pub struct Game {
    pub app: App,
    /// The entity of its first world.
    pub home: Entity,
}

impl Game {
    /// With no world yet.
    pub fn with(plugin: DenizenPlugin, assets: AssetPlugin) -> Self {
        Self::with_more(plugin, assets, |_| {})
    }

    pub fn with_more(plugin: DenizenPlugin, assets: AssetPlugin, more: fn(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets, plugin));
        #[cfg(feature = "animation")]
        app.add_plugins(bevy_animation::AnimationPlugin);
        more(&mut app);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(FRAME)));
        listen::<DenizenEvent>(&mut app);
        listen::<DenizenFailure>(&mut app);
        listen::<WorldReloaded>(&mut app);
        let home = app.world_mut().spawn_empty().id();
        app.finish();
        // Bevy's first frame has no length.
        app.update();
        Self { app, home }
    }

    pub fn of(project: &Project) -> Self {
        let mut game = Self::with(DenizenPlugin::default(), AssetPlugin::default());
        game.insert(game.home, DenizenWorld::new(project, Seed(7)).unwrap());
        game
    }

    pub fn new() -> Self {
        Self::of(&FIELD)
    }

    pub fn world(&mut self) -> Mut<'_, DenizenWorld> {
        self.get_mut(self.home)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn despawn(&mut self, entity: Entity) {
        assert!(self.app.world_mut().despawn(entity));
    }

    /// Puts an entity in the first world, and runs a frame.
    pub fn add(&mut self, bundle: impl Bundle, x: f32, z: f32) -> Entity {
        let entity = self.spawn((bundle, InWorld(self.home), Transform::from_xyz(x, 0.0, z)));
        self.app.update();
        entity
    }

    pub fn npc(&mut self, kind: &str, x: f32, z: f32) -> (Entity, Id) {
        let entity = self.add(SpawnNpc(Spawn::of(kind)), x, z);
        (entity, self.id(entity))
    }

    pub fn player(&mut self, x: f32, z: f32) -> (Entity, Id) {
        let entity = self.add(DenizenActor(Actor::player().health(1000.0)), x, z);
        (entity, self.id(entity))
    }

    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    #[track_caller]
    pub fn get_mut<C: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<C>(entity).is_some()
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        self.app.world_mut().query_filtered::<Entity, With<C>>().iter(self.app.world()).collect()
    }

    #[track_caller]
    pub fn id(&self, entity: Entity) -> Id {
        self.get::<Inhabitant>(entity).id()
    }

    #[track_caller]
    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    pub fn pass(&mut self, seconds: f32) {
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.app.update());
    }

    #[track_caller]
    pub fn until(&mut self, seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..(seconds / FRAME) as u32 {
            self.app.update();
            if is_done(self) {
                return;
            }
        }
        panic!("it did not happen in {seconds} s");
    }

    pub fn heard<M: Message>(&self) -> &[M] {
        &self.app.world().resource::<Heard<M>>().0
    }

    pub fn count(&self, about: Entity, test: impl Fn(&EventKind) -> bool) -> usize {
        self.heard::<DenizenEvent>().iter().filter(|event| event.entity == about && test(&event.kind)).count()
    }

    pub fn failures(&self) -> Vec<(Entity, ErrorKind)> {
        self.heard::<DenizenFailure>().iter().map(|failure| (failure.entity, failure.error.kind())).collect()
    }
}

#[track_caller]
pub fn assert_near(found: impl Into<Vec3>, wanted: [f32; 3], within: f32) {
    let found = found.into();
    assert!(found.distance(wanted.into()) <= within, "{found} is not within {within} of {wanted:?}");
}

/// Loads go by the wall's clock, and not the game's.
#[track_caller]
pub fn wait_for(game: &mut Game, mut is_done: impl FnMut(&mut Game) -> bool) {
    let start = Instant::now();
    while !is_done(game) {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
        game.app.update();
    }
}
