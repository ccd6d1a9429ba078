//! A level and its kinds, ready to make worlds from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use denizen_core::internal::{
    Blueprint, Hours, LevelData, LevelInternals, Material, Recipe, Role, Shape, WorldInternals,
};
use denizen_core::{
    Actor, Asset, Difficulty, GameEvent, Kind, Level, Problem, Relationship, Result, Scene, Seed, SpawnEntry,
    SpawnPool, Spot, World,
};
use denizen_import::table::PlacedSpawns;
use denizen_import::{Scope, Text};

use crate::cache::Cache;
use crate::folder::{self, Contents};
use crate::game_models::GameModels;
use crate::level_file::{self, LevelInfo};
use crate::manifest::Manifest;

/// A level with its navmeshes, and the kinds that live on it. Its worlds and its clones share all of that.
///
/// ```no_run
/// use denizen::{Project, Seed};
///
/// let project = Project::open("outpost")?.threads(4).cache(".denizen").build()?;
/// project.problems().iter().for_each(|problem| eprintln!("{problem}"));
/// let world = project.world(Seed(7))?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct Project {
    pub(crate) blueprint: Arc<Blueprint>,
    info: Arc<LevelInfo>,
    problems: Arc<[Problem]>,
    /// The inspector serves models from here, and from nowhere else.
    pub(crate) folder: Option<Arc<Path>>,
    pub(crate) scope: Scope,
}

/// A kind, after all that it inherits. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KindInfo {
    /// Of its body.
    pub radius: f32,
    /// Of its body.
    pub height: f32,
    /// How far it sees.
    pub sight_range: f32,
    /// How wide it sees, in degrees.
    pub sight_cone: f32,
    /// The names of its clips.
    pub clips: Vec<String>,
}

/// Gathers what a [`Project`] is made from.
#[derive(Clone)]
pub struct ProjectBuilder {
    pub(crate) recipe: Recipe,
    info: LevelInfo,
    cache: Cache,
    folder: Option<Arc<Path>>,
    scope: Scope,
}

impl Project {
    /// Loads and bakes a project folder, or a level file on its own.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path)?.build()
    }

    /// Reads a project folder or a level file, so that more can be added before it is built.
    pub fn open(path: impl AsRef<Path>) -> Result<ProjectBuilder> {
        let manifest = Manifest::find(path.as_ref())?;
        let (mut data, info) = level_file::of_project(&manifest)?;
        if let Some(path) = &manifest.navmesh {
            data.navmesh = Some(as_one_shape(
                &level_file::read(path, &manifest.scope, manifest.metres_per_unit)?.0.shapes,
            ));
        }
        Self::gather(manifest, Level::from_data(data)?, info)
    }

    /// Reads a project folder's scripts, tables and settings, for a level made in code. The folder needs no level
    /// or navmesh of its own, and any that it has is not read. Its terrain goes under a level that has none.
    pub fn open_on(folder: impl AsRef<Path>, level: Level) -> Result<ProjectBuilder> {
        let (manifest, mut info) = (Manifest::of_folder(folder.as_ref())?, LevelInfo::default());
        let level = match manifest.terrain.as_ref().filter(|_| level.data().terrain.is_none()) {
            Some(terrain) => {
                manifest.scope.note_use(&terrain.path);
                let terrain = Some(terrain.read(&mut info.problems)?.into());
                Level::from_data(LevelData { terrain, ..level.data().clone() })?
            }
            None => level,
        };
        Self::gather(manifest, level, info)
    }

    fn gather(manifest: Manifest, level: Level, mut info: LevelInfo) -> Result<ProjectBuilder> {
        let usual = Recipe::new(level);
        let contents = manifest
            .folder
            .as_deref()
            .map(|path| folder::contents_of(path, &manifest.scope, usual.level.frame()));
        let Contents { kinds, spawns, scenes, spots, problems } = contents.transpose()?.unwrap_or_default();
        info.problems.extend(manifest.problems.iter().cloned().chain(problems));
        let recipe = Recipe {
            kinds,
            spawns,
            model_finder: Some(Arc::new(GameModels::round(&manifest))),
            scenes,
            spots,
            hours: manifest.hours,
            game_events: manifest.game_events,
            difficulty: manifest.difficulty,
            dormancy: manifest.dormancy,
            factions: manifest.factions,
            relationships: manifest.relationships,
            tick_rate: manifest.tick_rate.unwrap_or(usual.tick_rate),
            exact_sizes: manifest.exact_sizes.unwrap_or(usual.exact_sizes),
            path_budget: manifest.path_budget.unwrap_or(usual.path_budget),
            ..usual
        };
        let (folder, scope) = (manifest.folder.map(Into::into), manifest.scope);
        Ok(ProjectBuilder { recipe, info, cache: Cache::default(), folder, scope })
    }

    /// Starts a project on a level made in code.
    pub fn builder(level: Level) -> ProjectBuilder {
        ProjectBuilder {
            recipe: Recipe::new(level),
            info: LevelInfo::default(),
            cache: Cache::default(),
            folder: None,
            scope: Scope::default(),
        }
    }

    /// A new world, with the level's NPCs in it, its pools filled and no actors.
    pub fn world(&self, seed: Seed) -> Result<World> {
        World::new(self.blueprint.clone(), seed)
    }

    pub(crate) fn blueprint(&self) -> &Blueprint {
        &self.blueprint
    }

    /// Its level.
    pub fn level(&self) -> &Level {
        self.blueprint.level()
    }

    /// What was skipped, guessed or stood in for while it was loaded.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The names of the kinds that can be spawned, stock ones included.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.blueprint.kinds()
    }

    /// What an editor would show of the kind with a name or a classname.
    pub fn kind_info(&self, kind: &str) -> Option<KindInfo> {
        let facts = self.blueprint.facts_of(kind)?;
        let [sight_range, sight_cone] = facts.sight();
        let clips = facts.clips().map(str::to_owned).collect();
        Some(KindInfo { radius: facts.radius(), height: facts.height(), sight_range, sight_cone, clips })
    }

    /// Every model, sound, sprite and decal that its kinds declare, for the host to preload.
    pub fn assets(&self) -> Vec<Asset> {
        self.blueprint.assets()
    }

    /// A player named `player` at the level's player start, if it has one.
    pub fn player(&self) -> Option<Actor> {
        let starts = || self.level().data().entities.iter().filter(|entity| entity.role == Role::PlayerStart);
        let start =
            starts().find(|entity| entity.class == "info_player_start").or_else(|| starts().next())?;
        Some(Actor::player().named("player").at(start.position).facing(start.yaw))
    }

    /// Writes the level with the navmeshes for these kinds, so that it loads without a bake.
    /// The name must end in `.baked`.
    pub fn write_baked(&self, path: impl AsRef<Path>) -> Result<()> {
        level_file::write_baked(path.as_ref(), self.level(), &self.info)
    }
}

impl ProjectBuilder {
    /// Adds a kind. One with a stock kind's name replaces that, and may extend it.
    #[must_use]
    pub fn kind(mut self, kind: Kind) -> Self {
        self.recipe.kinds.push(kind);
        self
    }

    /// Changes a kind that is already there: a stock kind, a script's or one added earlier.
    /// Kinds that extend it change with it.
    pub fn customise(mut self, name: &str, change: impl FnOnce(Kind) -> Kind) -> Result<Self> {
        self.recipe.customise(name, change).map(|()| self)
    }

    /// Has NPCs that are far from every player think less often, or go dormant.
    #[must_use]
    pub fn dormancy(mut self, dormancy: denizen_core::Dormancy) -> Self {
        self.recipe.dormancy = dormancy;
        self
    }

    /// Adds the kinds, spawns, pools and scenes that a Luau file returns.
    pub fn script(mut self, path: impl AsRef<Path>) -> Result<Self> {
        let Text { text, problem, .. } = Text::read(&path)?;
        self.info.problems.extend(problem);
        self.scope.note_use(path.as_ref());
        self.script_text(path, &text)
    }

    /// As `script`, for text that the host has read itself. `path` need not exist: messages name it, and the
    /// paths of models and modules start from its folder.
    pub fn script_text(self, path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let path = path.as_ref();
        let scope = self.folder.as_deref().map(Scope::of_folder).unwrap_or_default().and(Scope::round(path));
        let contents = folder::run(
            vec![(path, text.to_owned())],
            path.parent().unwrap_or(path),
            &scope,
            self.recipe.level.frame(),
        )?;
        for file in scope.used().iter() {
            self.scope.note_use(file);
        }
        Ok(self.with(contents))
    }

    fn with(mut self, Contents { kinds, spawns, scenes, spots, problems }: Contents) -> Self {
        self.recipe.kinds.extend(kinds);
        self.recipe.spawns.append(spawns);
        self.recipe.scenes.extend(scenes);
        self.recipe.spots.extend(spots);
        self.info.problems.extend(problems);
        self
    }

    /// Adds a spot, beside the level's.
    #[must_use]
    pub fn spot(mut self, spot: Spot) -> Self {
        self.recipe.spots.push(spot);
        self
    }

    /// Adds a [director](Kind::director)'s kind, and has each world start with one of it, which has the kind's name.
    #[must_use]
    pub fn director(mut self, kind: Kind) -> Self {
        self.recipe.spawns.add_director(kind.name());
        self.kind(kind)
    }

    /// The hour at which its worlds start, and the seconds that a day takes: noon and 1,440 by default.
    pub fn clock(mut self, hour: f32, day_length: f32) -> Result<Self> {
        self.recipe.hours = Hours::default().starting_at(hour)?.with_day_of(day_length)?;
        Ok(self)
    }

    /// Declares a game event, which entries and pools can then go by. It replaces any of its name.
    #[must_use]
    pub fn game_event(mut self, event: GameEvent) -> Self {
        self.recipe.game_events.push(event);
        self
    }

    /// Adds a scene, beside the level's.
    #[must_use]
    pub fn scene(mut self, scene: Scene) -> Self {
        self.recipe.scenes.push(scene);
        self
    }

    /// Adds spawn entries.
    #[must_use]
    pub fn spawns(mut self, entries: impl IntoIterator<Item = SpawnEntry>) -> Self {
        self.recipe.spawns.entries.extend(entries);
        self
    }

    /// Adds a pool, which entries and other pools join by its name.
    #[must_use]
    pub fn pool(mut self, pool: SpawnPool) -> Self {
        self.recipe.spawns.pools.push(pool);
        self
    }

    /// Adds a CSV table of spawn entries, pools or spots. Its rows are checked when the project is built.
    pub fn spawn_table(self, path: impl AsRef<Path>) -> Result<Self> {
        let mut contents = Contents::default();
        contents.add_table(path.as_ref(), self.recipe.level.frame())?;
        self.scope.note_use(path.as_ref());
        Ok(self.with(contents))
    }

    /// Adds a faction, which is neutral to all until told otherwise.
    #[must_use]
    pub fn faction(mut self, name: &str) -> Self {
        self.recipe.factions.push(name.to_owned());
        self
    }

    /// Sets what one faction thinks of another. It is not mutual.
    #[must_use]
    pub fn relationship(mut self, observer: &str, target: &str, relationship: Relationship) -> Self {
        self.recipe.relationships.push((observer.to_owned(), target.to_owned(), relationship));
        self
    }

    /// Ticks per second, from 1 to 1000: 30 by default.
    #[must_use]
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.recipe.tick_rate = ticks_per_second;
        self
    }

    /// How hard its worlds are at first.
    #[must_use]
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.recipe.difficulty = difficulty;
        self
    }

    /// The threads that bake it and that its worlds share, from 1 to 256. By default there is only the caller's.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.recipe.threads = threads;
        self
    }

    /// The polygons that path searches may visit in a tick, besides 4 for each body: 20,000 by default.
    #[must_use]
    pub fn path_budget(mut self, polygons: usize) -> Self {
        self.recipe.path_budget = polygons;
        self
    }

    /// Up to this many sizes of walker each have a navmesh: 8 by default. With more, they share a few by class.
    #[must_use]
    pub fn exact_sizes(mut self, sizes: usize) -> Self {
        self.recipe.exact_sizes = sizes;
        self
    }

    /// Keeps bakes in a folder, and reuses them. One that is stale or damaged is baked again.
    #[must_use]
    pub fn cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache.folder = Some(folder.into());
        self
    }

    /// Looks for bakes here first, and never writes here. Fill it by building with it as the [`cache`](Self::cache).
    #[must_use]
    pub fn shipped_bakes(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache.shipped = Some(folder.into());
        self
    }

    /// Has `report` called, from any thread, with the tiles done and the tiles in all of each bake.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.cache.on_progress = Some(Arc::new(report));
        self
    }

    /// Checks and compiles the kinds, and bakes a navmesh for each size of walker.
    pub fn build(mut self) -> Result<Project> {
        self.recipe.spawns.sources.push(Arc::new(PlacedSpawns));
        if let Some(folder) = &self.folder
            && let Some(problem) = self.cache.confine(folder)
        {
            self.info.problems.push(problem);
        }
        let blueprint = Arc::new(Blueprint::new(self.recipe, &self.cache)?);
        let problems = self.info.problems.iter().chain(blueprint.problems()).cloned().collect();
        Ok(Project { blueprint, info: Arc::new(self.info), problems, folder: self.folder, scope: self.scope })
    }
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("level", self.level()).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for ProjectBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ProjectBuilder").field("level", &self.recipe.level).finish_non_exhaustive()
    }
}

pub(crate) fn as_one_shape<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Shape {
    let mut all =
        Shape { vertices: Vec::new(), triangles: Vec::new(), convex: false, material: Material::Solid };
    for shape in shapes {
        let first = all.vertices.len() as u32;
        all.vertices.extend(&shape.vertices);
        all.triangles
            .extend(shape.triangles.iter().map(|triangle| triangle.map(|index| index.saturating_add(first))));
    }
    all
}
