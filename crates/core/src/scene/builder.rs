//! Scripted scenes: the builder with which authors write them. `machine` plays them.

use crate::error::{Error, Result};
use crate::level::{
    Device, EntityData, Fallback, MoveMode, Role, SceneData, SceneRules, Start, Wire, check_entity,
};

/// A scripted sequence: it finds an NPC, brings it to a mark, and has it play clips.
///
/// Scenes of one name wait for each other's actors, and then play in step. Send one `BeginSequence` with
/// [`World::fire`](crate::World::fire) or a [`Wire`].
///
/// ```
/// use denizen::{MoveMode, Project, Scene, SceneStage, Seed, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let salute = Scene::new("salute", "otto").mark([6.0, 0.0, 0.0], 90.0, MoveMode::Walk).action("idle");
/// let mut world = Project::builder(level).scene(salute).build()?.world(Seed(1))?;
/// world.spawn(Spawn::of("guard").named("otto"))?;
/// world.fire("salute", "BeginSequence", "")?;
/// world.step();
/// assert_eq!(world.entity_named("salute")?.scene().map(|scene| scene.stage), Some(SceneStage::Approaching));
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    entity: EntityData,
    data: SceneData,
    /// The file that a script wrote it in.
    file: Option<String>,
}

macro_rules! flags {
    ($($(#[$doc:meta])* $method:ident => $($field:ident).+;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $method(mut self, value: bool) -> Self {
            self.data.$($field).+ = value;
            self
        }
    )*};
}

macro_rules! names {
    ($($(#[$doc:meta])* $method:ident;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $method(mut self, name: &str) -> Self {
            self.data.$method = (!name.is_empty()).then(|| name.to_owned());
            self
        }
    )*};
}

impl Scene {
    /// For the NPC of a name, or else of a class or kind.
    pub fn new(name: &str, actor: &str) -> Self {
        let data = SceneData { actor: actor.to_owned(), ..SceneData::default() };
        Self { entity: EntityData::new("denizen_scene", name, [0.0; 3], Role::Other), data, file: None }
    }

    /// Its mark, the yaw to play at, and how its actor gets there.
    #[must_use]
    pub fn mark(mut self, position: [f32; 3], yaw: f32, mode: MoveMode) -> Self {
        self.entity.position = position;
        self.entity.yaw = yaw;
        self.data.move_mode = mode;
        self
    }

    /// Its actor must be this near its mark. With 0, the default, they may be anywhere.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.data.radius = (radius != 0.0).then_some(radius);
        self
    }

    names! {
        /// The clip or activity for [`MoveMode::Custom`].
        move_clip;
        /// The clip or activity to play while it waits. If that is also the action, its first frame is held.
        idle;
        /// The clip or activity that leads into the action.
        entry;
        /// The main clip or activity. Its root motion moves the actor.
        action;
        /// The clip or activity that follows the action.
        post_idle;
        /// The scene that takes the actor over when this one is done.
        next;
    }

    /// The action is played again until this many seconds have passed.
    #[must_use]
    pub fn repeat(mut self, seconds: f32) -> Self {
        self.data.repeat = [seconds; 2];
        self
    }

    /// A second after the world begins it brings its actor to the mark, to wait for `BeginSequence`.
    #[must_use]
    pub fn start_on_spawn(mut self, starts: bool) -> Self {
        self.data.start = if starts { Start::Gather } else { Start::Nothing };
        self
    }

    /// A second after the world begins it plays by itself.
    #[must_use]
    pub fn play_on_spawn(mut self, plays: bool) -> Self {
        self.data.start = if plays { Start::Play } else { Start::Nothing };
        self
    }

    /// The seconds that its actor has to get to the mark: by default, 10 and three times what the path should take.
    ///
    /// With a deadline of its own, it waits that long for a way to open. Without, it tries only twice.
    #[must_use]
    pub fn deadline(mut self, seconds: f32) -> Self {
        self.data.deadline = Some(seconds);
        self
    }

    /// What happens if it does not get there.
    #[must_use]
    pub fn fallback(mut self, fallback: Fallback) -> Self {
        self.data.fallback = fallback;
        self
    }

    /// Its mark, and its actor once there, move with the entity of this name.
    #[must_use]
    pub fn parent(mut self, name: &str) -> Self {
        self.entity.logic.parent = Some(name.to_owned());
        self
    }

    /// Connects one of its outputs.
    #[must_use]
    pub fn wire(mut self, wire: Wire) -> Self {
        // An output's connections fire in reverse, and these are to fire as written.
        self.entity.connections.insert(0, wire.0);
        self
    }

    flags! {
        /// The action is played until the scene is cancelled.
        loop_action => loops_action;
        /// The post idle is played until the scene is cancelled.
        loop_post_idle => loops_post_idle;
        /// When its action ends, so do those of its group.
        sync_post_idles => syncs_post_idles;
        /// It can be completed more than once.
        repeatable => is_repeatable;
        /// An actor whom its clip kills stays as a corpse.
        leave_corpse => leaves_corpse;
        /// Damage does not cancel it.
        no_interruptions => is_uninterruptible;
        /// It takes an actor who is fighting, and queues on one who is in another scene.
        override_ai => overrides_ai;
        /// Its clips' root motion does not move the actor.
        stay_on_mark => stays_on_mark;
        /// No other scene takes its place in an actor's queue.
        priority => has_priority;
        /// Each search goes on from the actor that the last one found.
        search_cyclically => searches_cyclically;
        /// A missing actor or clip is not reported.
        no_complaints => is_quiet;
        /// Its actor's death does not cancel it or its group.
        allow_death => allows_death;
        /// Its actor may speak.
        allow_speech => allows_speech;
        /// Its actor plays at the height of the mark, and not on the floor beneath.
        ignore_gravity => ignores_gravity;
        /// Other bodies pass through its actor.
        no_collisions => is_passable;
        /// It is cancelled when a player dies.
        cancel_on_player_death => ends_on_player_death;
        /// A lethal blow to an actor whose action cannot be interrupted kills when that ends.
        defer_death => rules.defers_death;
        /// It picks the first eligible NPC in the level's order, and not the nearest.
        pick_first => rules.picks_first;
        /// `CancelSequence` does not wait for the action to finish.
        cancel_at_once => rules.cancels_at_once;
        /// `OnEndSequence` fires when the action ends, and not after the post idle.
        end_after_action => rules.ends_after_action;
    }

    /// Makes it play as Source's do, which the last three options are part of. It also skips its post idle for a
    /// scene that waits for its actor, ignores damage that is nobody's doing, and with `allow_death` is cancelled
    /// alone.
    #[must_use]
    pub fn as_in_source(mut self) -> Self {
        self.data.rules = SceneRules { defers_death: self.data.rules.defers_death, ..SceneRules::SOURCE };
        self
    }

    /// Says where a script wrote it, for messages.
    #[must_use]
    pub(crate) fn written_at(mut self, file: &str, line: u32) -> Self {
        self.file = Some(file.to_owned());
        self.entity.line = Some(line);
        self
    }

    pub(crate) fn into_entity(mut self) -> Result<EntityData> {
        self.entity.logic.device = Device::Scene(Box::new(self.data));
        self.entity.file = self.file;
        let blame = |error: Error| match (&self.entity.file, self.entity.line) {
            (Some(file), Some(line)) => error.in_file(file).at_line(line),
            _ => error,
        };
        check_entity(&self.entity).map_err(blame)?;
        Ok(self.entity)
    }
}
