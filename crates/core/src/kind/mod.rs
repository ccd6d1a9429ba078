//! Kinds of NPC, as their authors describe them.

mod ability;
mod attack;
mod compile;
mod definitions;
mod doubts;
mod life;
mod line;
mod mob;
mod outfit;
mod species;
mod words;

use std::sync::Arc;

use crate::brain::{Condition, Form, Locomotion, Me, Node, Origin, Traits};
use crate::error::Result;
use crate::movement::PathOptions;
use crate::value::Value;
use definitions::Definitions;

pub use ability::Ability;
pub use attack::Attack;
pub(crate) use doubts::doubts_about;
pub use line::Line;
pub(crate) use species::compile_kind;
pub use words::ScriptWords;
pub(crate) use words::{Vocabulary, near_miss};

type Edit = Arc<dyn Fn(&mut Traits) + Send + Sync>;

/// A kind of NPC: its body, senses, faction, variables, handlers and brain.
///
/// Whatever is not set comes from the kind that it extends. Names and numbers are checked when a
/// project is built. Lengths are in metres, times in seconds and angles in degrees.
///
/// ```
/// use denizen::{Kind, Project, Seed, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let ghoul = Kind::new("ghoul").extends("monster").health(40.0).var("wounds", 0).on("damaged", |me| {
///     let wounds = me.var("wounds")?.as_number().unwrap_or(0.0);
///     me.set_var("wounds", wounds + 1.0)
/// });
/// let mut world = Project::builder(level).kind(ghoul).build()?.world(Seed(1))?;
/// let id = world.spawn(Spawn::of("ghoul"))?;
/// world.damage(id, 15.0, None)?;
/// assert_eq!(world.npc(id)?.var("wounds")?.as_number(), Some(1.0));
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct Kind {
    pub(crate) name: Arc<str>,
    pub(crate) base: Option<Arc<str>>,
    pub(crate) classnames: Vec<String>,
    pub(crate) former_names: Vec<String>,
    pub(crate) origin: Origin,
    pub(crate) edits: Vec<Edit>,
    pub(crate) definitions: Definitions,
    /// The parts that must replace one.
    pub(crate) replacements: Vec<Arc<str>>,
    pub(crate) is_sized_by_model: bool,
    /// If scripts wrote it.
    pub(crate) script_words: Option<words::ScriptWords>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($sort:ty) $(in $part:ident)?;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $method(self, value: $sort) -> Self {
            self.edit(move |traits| traits$(.$part)?.$method = value.into())
        }
    )*};
}

impl Kind {
    /// A kind that stands still and takes no side.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            base: None,
            classnames: Vec::new(),
            former_names: Vec::new(),
            origin: Origin::here(),
            edits: Vec::new(),
            definitions: Definitions::default(),
            replacements: Vec::new(),
            is_sized_by_model: false,
            script_words: None,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts from a copy of another of the project's kinds, or of a stock kind.
    #[must_use]
    pub fn extends(self, base: &str) -> Self {
        Self { base: Some(base.into()), ..self }
    }

    /// Makes it the kind of the level's entities of this class. Its own name always counts as one.
    #[must_use]
    pub fn classname(mut self, classname: &str) -> Self {
        self.classnames.push(classname.to_lowercase());
        self
    }

    /// Says what it was called before, so that the NPCs in older saves become NPCs of this kind.
    #[must_use]
    pub fn formerly(mut self, name: &str) -> Self {
        self.former_names.push(name.to_lowercase());
        self
    }

    fn edit(mut self, edit: impl Fn(&mut Traits) + Send + Sync + 'static) -> Self {
        self.edits.push(Arc::new(edit));
        self
    }

    /// Its faction: `none` by default.
    #[must_use]
    pub fn faction(self, faction: &str) -> Self {
        let faction = faction.to_owned();
        self.edit(move |traits| traits.faction.clone_from(&faction))
    }

    /// Its defaults for paths, laid over those that it inherits.
    #[must_use]
    pub fn paths(self, options: PathOptions) -> Self {
        self.edit(move |traits| traits.paths = traits.paths.overlaid(&options))
    }

    setters! {
        /// Of its upright cylinder, from 0.05 to 20. The level's usual body by default.
        radius(f32);
        /// Of its upright cylinder, from 0.05 to 50. The level's usual body by default.
        height(f32);
        /// Of its eyes above its feet: nine tenths of its height by default.
        eye_height(f32);
        /// How it gets about: it walks by default.
        locomotion(Locomotion);
        /// Whether the host moves its body. See [`World::report_body`](crate::World::report_body).
        host_driven(bool);
        /// Metres per second when it runs. By default that of its `run` clip, or 3.5.
        speed(f32);
        /// Metres per second when it walks. By default that of its `walk` clip, or 0.45 of its speed.
        walk_speed(f32);
        /// Scales how far it hears and smells: 1 by default.
        hearing(f32) in senses;
        /// The share of its range that a sound or a scent keeps through a wall: 1 by default.
        through_walls(f32) in senses;
        /// Whether a friend's corpse alarms it.
        notices_corpses(bool) in senses;
        /// Whether it forms squads: by a map's `netname`, or with up to four of its kind that it sees on spawning.
        squads(bool);
        /// Whether it follows whoever uses it, feels their bumps, and turns on a player who hurts it twice.
        talks(bool);
        /// The colour of its blood: red by default. With `None` it does not bleed.
        blood(Option<[u8; 3]>);
        /// Metres per second squared. By default it is infinite, and the NPC keeps exactly to its path.
        acceleration(f32);
        /// Degrees per second: 360 by default.
        turn_speed(f32);
        /// How far it sees: 52 by default. With 0 it is blind.
        sight_range(f32) in senses;
        /// The whole width of its view on the level, up to 360: 120 by default.
        sight_cone(f32) in senses;
        /// How long it keeps an enemy that it cannot see: 20 by default.
        memory(f32) in senses;
        /// Thinks per second, up to 1000: 10 by default.
        think_rate(f32);
    }

    /// The root of its brain. This is the part called `brain`.
    #[must_use]
    pub fn brain(self, node: impl Into<Node>) -> Self {
        self.part("brain", node)
    }

    /// Adds a named part, or replaces the part, schedule or task of that name wherever it is used.
    #[must_use]
    pub fn part(mut self, name: &str, node: impl Into<Node>) -> Self {
        self.definitions.parts.push((name.into(), node.into()));
        self
    }

    /// As `part`, but the kind must inherit a part or schedule of this name, so that a slip is caught.
    #[must_use]
    pub(crate) fn replace_part(mut self, name: &str, node: impl Into<Node>) -> Self {
        self.replacements.push(name.into());
        self.part(name, node)
    }

    /// Declares a task that the host carries out. See [`World::requests`](crate::World::requests).
    #[must_use]
    #[track_caller]
    pub fn host_task(self, name: &str) -> Self {
        self.part(name, Node::of(Form::Hosted))
    }

    /// Replaces what a state does, and keeps its exits.
    #[must_use]
    pub fn state(mut self, name: &str, node: impl Into<Node>) -> Self {
        self.definitions.states.push((name.into(), node.into()));
        self
    }

    /// Adds or replaces a named condition, which is worked out once at the start of each think.
    #[must_use]
    pub fn condition(mut self, name: &str, condition: Condition) -> Self {
        self.definitions.conditions.push((name.into(), condition));
        self
    }

    /// Declares a condition that the host or a script sets. It stays set until the NPC has thought.
    #[must_use]
    pub fn signal(mut self, name: &str) -> Self {
        self.definitions.signals.push(name.into());
        self
    }

    /// Declares a variable that each NPC has, with its first value.
    #[must_use]
    pub fn var(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.definitions.variables.push((name.into(), value.into()));
        self
    }

    /// Says what one of its variables was called before, so that it keeps its value from older saves.
    #[must_use]
    pub fn var_formerly(mut self, name: &str, former: &str) -> Self {
        self.definitions.former_variables.push([name.into(), former.into()]);
        self
    }

    /// Sets a handler that a clip's event, a weapon, a task, a timer or an order calls by name, or a stock one:
    ///
    /// | Handler | Runs | Arguments |
    /// |---|---|---|
    /// | `activated` | When it is spawned or resurrected | |
    /// | `spawned` | When it is spawned, after that | |
    /// | `enter_combat`, `leave_combat` | When a fight begins and ends | |
    /// | `damage_received` | Before its health falls | `amount`, `by`, `type`, `group` |
    /// | `damage_dealt` | After that, on the attacker | `amount`, `target`, `type`, `group` |
    /// | `dying` | Before a fatal blow lands. See [`Me::cheat_death`] | `by` |
    /// | `damaged` | Once its health has fallen | `amount`, `by`, `type`, `group` |
    /// | `died` | When it is dead | `by` |
    /// | `minion_died` | After that, on its master | `minion` |
    /// | `killed` | After that, on its killer | `victim` |
    /// | `healed` | When it has gained health | `amount`, `by` |
    /// | `debuffed` | When someone who is no friend gives it an aura | `aura`, `by` |
    /// | `target_out_of_range` | When its target by threat leaves melee reach, or starts beyond it | `target` |
    /// | `used` | When someone uses it | `by` |
    /// | `picked_up` | When it has fetched an item | `class` |
    /// | `mate_died` | When another of its squad or its group has died | `mate`, `by` |
    /// | `reached_waypoint` | When its patrol has got to a stop | `number`, `position`, `name` |
    /// | `hit_by_ability`, `hit_by_` and an ability's name | When an ability has landed on it | `ability`, `by` |
    /// | `met` | When the task `together` has brought it face to face with another | `partner`, `topic` |
    /// | `summons_arrived` | When those whom it summoned have come, or none could | `kind`, `who` |
    #[must_use]
    pub fn on(
        mut self,
        name: &str,
        handler: impl Fn(&mut Me<'_>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.definitions
            .handlers
            .push((name.into(), definitions::Handler { run: Arc::new(handler), adds: false }));
        self
    }

    /// Says what the scripts that wrote it quote, since their functions cannot be looked into.
    #[must_use]
    pub(crate) fn beside_words(self, words: words::ScriptWords) -> Self {
        Self { script_words: Some(words), ..self }
    }

    /// Says where a script wrote it, for messages.
    #[must_use]
    pub(crate) fn written_at(self, file: &str, line: u32) -> Self {
        Self { origin: Origin::at(file, line), ..self }
    }
}

impl std::fmt::Debug for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Kind").field("name", &self.name).field("extends", &self.base).finish_non_exhaustive()
    }
}
