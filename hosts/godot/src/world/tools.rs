//! What the editor, an export and the command line ask of a world. None of it needs the world to be running.

use denizen::{Level, Playtest, Project, ProjectBuilder, Scenarios, Seed, SpawnEntry};
use godot::prelude::*;

use super::cast::Role;
use super::places::navmesh_faces;
use super::start::those_of;
use super::{DenizenWorld, LevelSource};
use crate::convert::{strings, whole};
use crate::failure::{Result, invalid, reported};
use crate::nodes::door::DenizenDoor;
use crate::nodes::spawn::DenizenSpawn;
use crate::nodes::spot::DenizenSpot;
use crate::nodes::{child_of, facing_of, key_of};
use crate::project;
use crate::project::colliders::{self, bounds_of, hulls_of};
use crate::project::files::{Resources, global, path_of};

const RECORDINGS: &str = "user://denizen/recordings";

#[godot_api(secondary)]
impl DenizenWorld {
    /// Reads its files afresh, for an editor. Gives `error`, `problems`, and `kinds`: by name, each with `radius`, `height`,
    /// `sight_range`, `sight_cone` and `clips`. With `bake` it bakes its level too, and gives the `navmesh` as faces.
    #[func(gd_self)]
    fn survey(this: Gd<Self>, #[opt(default = false)] bake: bool) -> VarDictionary {
        let mut found = VarDictionary::new();
        let outcome = Self::with_builder(&this, bake, |builder| {
            let project = builder.build()?;
            let problems =
                project.problems().iter().filter(|problem| problem.severity != denizen::Severity::Note);
            found.set("problems", &strings(problems));
            found.set("kinds", &kinds_of(&project));
            if bake {
                found.set("navmesh", &navmesh_faces(&project.world(Seed(0))?, &GString::new())?);
            }
            Ok(())
        });
        found.set("error", outcome.err().map(|failure| failure.message).unwrap_or_default());
        found
    }

    /// Bakes its level into a folder, for an export. Gives the files under `res://` that it read, or none if it failed.
    #[func(gd_self)]
    fn bake_into(this: Gd<Self>, folder: GString) -> PackedStringArray {
        let resources = Resources::default();
        let built = Self::nodes(&this).and_then(|nodes| {
            let level = project::level_of(&this.bind(), &Default::default())?;
            resources
                .lend(|| Ok(project::open(&this.bind(), level, &nodes)?.cache(global(&folder)).build()?))
        });
        built.map(|_| resources.files_read()).unwrap_or_default()
    }

    /// As `denizen check`, with the scene's NPCs, spawn points, spots and doors. Gives `passed`, and `lines` to print.
    #[func(gd_self)]
    fn check(this: Gd<Self>) -> VarDictionary {
        report(Self::with_builder(&this, true, |builder| {
            let project = builder.build()?;
            let (findings, rehearsals) = (project.check()?, project.rehearse()?);
            // What the scene's nodes gave is credited to the line of ours that passed it on.
            let line = |it: &denizen::Problem| match &it.file {
                Some(file) if file.ends_with(".rs") => format!("{:?}: {}", it.severity, it.message),
                _ => format!("{:?}: {it}", it.severity),
            };
            let mut lines: Vec<_> = findings.problems.iter().map(line).collect();
            lines.extend(
                rehearsals
                    .iter()
                    .map(|it| format!("scene {}: {}: {}", it.name, it.outcome.name(), it.reason)),
            );
            lines.push(format!("Problems: {}. Only an error fails the check.", findings.problems.len()));
            Ok((!findings.has_errors(), lines))
        }))
    }

    /// As `denizen test`, for the tests under its `project_path`. Gives `passed`, and `lines` to print.
    #[func(gd_self)]
    fn run_tests(
        this: Gd<Self>,
        #[opt(default = 10)] seeds: i64,
        #[opt(default = "")] filter: GString,
    ) -> VarDictionary {
        let folder = Some(this.bind().project_path.clone()).filter(|path| !path.is_empty());
        report(Self::with_builder(&this, true, |builder| {
            let folder = folder
                .ok_or_else(|| invalid("tests are in the `tests` of a `project_path`, and it has none"))?;
            let tests = Scenarios::read(path_of(&folder))?
                .seeds(whole("the number of seeds", seeds)?)
                .filter(&filter.to_string());
            let results = tests.recordings(global(&RECORDINGS.into())).run(&builder)?;
            let lines = results.iter().map(|result| match &result.failure {
                Some(failure) => {
                    format!("FAIL  {}: with seed {}: {}", result.name, failure.seed.0, failure.error)
                }
                None => format!("ok    {}", result.name),
            });
            Ok((
                !results.is_empty() && results.iter().all(|result| result.failure.is_none()),
                lines.collect(),
            ))
        }))
    }

    /// As `denizen playtest`: bots start where its first `DenizenActor` is. Gives `passed`, and `lines` to print.
    #[func(gd_self)]
    fn playtest(this: Gd<Self>, #[opt(default = 3)] seeds: i64) -> VarDictionary {
        report(Self::with_builder(&this, true, |builder| {
            let playtest = Playtest::new()
                .seeds(whole("the number of seeds", seeds)?)
                .recordings(global(&RECORDINGS.into()));
            let played = playtest.run(&builder.build()?)?;
            let line = |it: &denizen::Finding| {
                let (who, [x, y, z]) = (it.name.as_ref().unwrap_or(&it.kind), it.position);
                let when = format!(
                    "from {:.1} s for {:.1} s, against a bot of the style `{}`, with seed {}",
                    it.time,
                    it.seconds,
                    it.style.name(),
                    it.seed.0
                );
                let file = it
                    .recording
                    .as_ref()
                    .map(|file| format!("\n    to watch it: denizen play \"{}\"", file.display()));
                let subject = if it.kind.is_empty() {
                    String::new()
                } else {
                    format!("{who} at ({x:.1}, {y:.1}, {z:.1}): ")
                };
                format!("{}: {subject}{}\n    {when}{}", it.sort.name(), it.reason, file.unwrap_or_default())
            };
            let tally = format!(
                "{} findings in {} runs, with {} NPCs met",
                played.findings.len(),
                played.runs,
                played.npcs_met
            );
            Ok((played.findings.is_empty(), played.findings.iter().map(line).chain([tally]).collect()))
        }))
    }
}

impl DenizenWorld {
    /// With `is_whole` the project has the level, and what the scene's nodes would add to a running world.
    fn with_builder<T>(
        this: &Gd<Self>,
        is_whole: bool,
        work: impl FnOnce(ProjectBuilder) -> Result<T>,
    ) -> Result<T> {
        let (nodes, node) = (Self::nodes(this)?, this.bind());
        if !is_whole {
            let patch = Level::builder()
                .usual_body(node.body_radius, node.body_height)
                .block([0.0; 3], [1.0, 0.1, 1.0]);
            let level = matches!(node.level_source, LevelSource::Colliders).then_some(patch);
            return Resources::default().lend(|| work(project::open(&node, level, &nodes)?));
        }
        let mut level = project::level_of(&node, &Default::default())?;
        for part in colliders::under(&node.root_of_level()) {
            if let Some((door, bounds)) =
                child_of::<DenizenDoor>(&part.clone().upcast()).zip(bounds_of(&hulls_of(&part, u32::MAX)))
            {
                let door = door.bind();
                let made = door.door(part.get_global_transform(), bounds);
                level = level.map(|level| {
                    level.door(&door.own_name(&part), if door.locked { made.locked() } else { made })
                });
            }
        }
        if let Some(player) = nodes.iter().find(|node| matches!(Role::of(node), Some(Role::Actor(_)))) {
            level = level
                .map(|level| level.player_start(player.get_global_position().to_array(), facing_of(player)));
        }
        Resources::default().lend(|| {
            let mut builder = project::open(&node, level, &nodes)?;
            for member in &nodes {
                let entry = match (Role::of(member), member.clone().try_cast::<DenizenSpawn>()) {
                    (Some(Role::Npc(npc)), _) if !npc.bind().kind.is_empty() => {
                        let spawn = npc.bind().spawn(key_of(member, npc.bind().key, this))?;
                        SpawnEntry::new(spawn).respawn(f32::INFINITY, f32::INFINITY)
                    }
                    (_, Ok(point)) => point.bind().entry(key_of(member, point.bind().key, this))?,
                    _ => continue,
                };
                builder = builder.spawns([entry]);
            }
            let builder = node.pools_given()?.into_iter().fold(builder, ProjectBuilder::pool);
            work(
                those_of::<DenizenSpot>(&nodes)
                    .iter()
                    .fold(builder, |builder, spot| builder.spot(spot.bind().spot())),
            )
        })
    }
}

fn kinds_of(project: &Project) -> VarDictionary {
    let mut kinds = VarDictionary::new();
    for (name, kind) in project.kinds().filter_map(|name| Some((name, project.kind_info(name)?))) {
        let facts = vdict! {
            "radius" => kind.radius, "height" => kind.height, "sight_range" => kind.sight_range, "sight_cone" => kind.sight_cone,
            "clips" => &strings(kind.clips),
        };
        kinds.set(name, &facts);
    }
    kinds
}

fn report(outcome: Result<(bool, Vec<String>)>) -> VarDictionary {
    let (passed, lines) = reported(outcome).unwrap_or_else(|| (false, vec![crate::failure::last_message()]));
    vdict! { "passed" => passed, "lines" => &strings(lines) }
}
