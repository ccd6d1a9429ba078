//! Drives a world by text commands, in the level file's own units and axes.

mod parse;
mod player;
mod script;

use std::collections::BTreeMap;

use denizen_core::internal::did_you_mean;
use denizen_core::{
    Error, ErrorKind, FixtureId, Id, Obstacle, Order, Result, Seed, Spawn, Stimulus, Value, World,
};

use crate::Project;
use parse::{Command, Point, parse_line};
use player::Player;
use script::Line;
pub use script::Script;

/// Carries out commands on a world, at once or when they fall due.
#[derive(Clone, Debug, Default)]
pub struct Console {
    /// The next is last.
    queue: Vec<Line>,
    player: Player,
    obstacles: BTreeMap<String, FixtureId>,
    /// How many lots of NPCs it has scattered, so that no two lots are drawn alike.
    scattered: u64,
    replies: Vec<String>,
}

impl Console {
    /// A console for a new world of `project`. It adds the player, if the level has a player start.
    pub fn new(project: &Project, world: &mut World) -> Result<Self> {
        project.player().map(|actor| Player::add(world, actor)).transpose()?;
        Ok(Self::default())
    }

    /// Carries out one line, or queues it if it begins with `at`.
    pub fn command(&mut self, world: &mut World, line: &str) -> Result<()> {
        match parse_line(line)? {
            Some((0.0, command)) => return self.carry_out(world, command),
            Some((time, command)) => self.queue(world, Script(vec![Line { time, command, place: None }])),
            None => {}
        }
        Ok(())
    }

    /// Queues a script. Its times count from now.
    pub fn queue(&mut self, world: &World, script: Script) {
        self.queue.reverse();
        self.queue.extend(script.0.into_iter().map(|line| Line { time: line.time + world.time(), ..line }));
        self.queue.sort_by(|a, b| a.time.total_cmp(&b.time));
        self.queue.reverse();
    }

    /// Carries out the commands that are due, and walks the player on. Call it before each step.
    ///
    /// It stops at a command that fails. Calling it again carries on with the next.
    pub fn update(&mut self, world: &mut World) -> Result<()> {
        while let Some(line) = self.queue.pop_if(|line| line.time <= world.time() + 1e-6) {
            let blame = |error: Error| {
                line.place.iter().fold(error, |error, (file, number)| error.in_file(file).at_line(*number))
            };
            self.carry_out(world, line.command).map_err(blame)?;
        }
        self.player.advance(world)
    }

    /// Takes what commands have had to say.
    pub fn replies(&mut self) -> Vec<String> {
        std::mem::take(&mut self.replies)
    }

    fn carry_out(&mut self, world: &mut World, command: Command) -> Result<()> {
        let frame = world.level().frame();
        let at = |point: Point| frame.to_world(point);
        let noise = |(kind, point, radius): parse::Noise| {
            Stimulus::new(kind, at(point), radius * frame.metres_per_unit())
        };
        match command {
            Command::AddNpcs { kind, count, at: point, name } => {
                self.add_npcs(world, &kind, count, point.map(at), &name)
            }
            Command::MoveNpc(who, to) => {
                each(world, &who, |world, id| world.order(id, Order::move_to(at(to)).and_stay()).map(drop))
            }
            Command::KnockNpc(who, velocity) => each(world, &who, |world, id| world.knock(id, at(velocity))),
            Command::HoldNpc(who) => each(world, &who, World::hold),
            Command::ReleaseNpc(who) => each(world, &who, World::release),
            Command::RemoveNpc(who) => each(world, &who, World::remove),
            Command::PlayerGoto(to) => self.player.go_to(world, at(to)),
            Command::PlayerWalk(to) => self.player.walk_to(world, at(to)),
            Command::Damage { who, amount, by } => {
                let by = by.map(|by| resolve(world, &by)).transpose()?.map(|ids| ids[0]);
                each(world, &who, |world, id| world.damage(id, amount, by))
            }
            Command::Set { who, what, value } => {
                each(world, &who, |world, id| match (what.as_str(), &value) {
                    ("health", Value::Number(health)) => world.set_health(id, *health as f32),
                    ("visibility", Value::Number(visibility)) => world.set_visibility(id, *visibility as f32),
                    ("squad", _) => world.set_squad(id, &value.to_string()),
                    ("health", _) => Err(Error::new(
                        ErrorKind::InvalidValue,
                        format!("health must be a number, not `{value}`"),
                    )),
                    (_, Value::Point(point)) => world.set_var(id, &what, at(*point)),
                    _ => world.set_var(id, &what, value.clone()),
                })
            }
            Command::Signal(who, signal) => each(world, &who, |world, id| world.signal(id, &signal)),
            Command::Fire { target, input, parameter } => fire(world, &target, &input, &parameter),
            Command::Output(name, output) => world.fire_output(world.entity_named(&name)?.id(), &output),
            Command::AddObstacle { name, size, at: point } => {
                let id = world.add_obstacle(Obstacle::block(at(size).map(f32::abs)), at(point), 0.0)?;
                self.obstacles.insert(name, id).map_or(Ok(()), |old| world.remove_fixture(old))
            }
            Command::MoveObstacle(name, to) => world.move_obstacle(self.obstacle(&name)?, at(to), 0.0),
            Command::RemoveObstacle(name) => {
                world.remove_fixture(self.obstacle(&name)?).map(|()| _ = self.obstacles.remove(&name))
            }
            Command::Noise(made) => world.emit(noise(made)),
            Command::AddItem(class, point) => world.add_item(&class, at(point)).map(drop),
            Command::Blast { at: point, radius, damage } => {
                world.blast(at(point), radius * frame.metres_per_unit(), damage, None)
            }
            Command::Use(who) => {
                let player = resolve(world, "player")?[0];
                if world.named(&who).next().is_none() && world.entity_named(&who).is_ok() {
                    return world.fire_as(player, &who, "Use", "");
                }
                each(world, &who, |world, id| world.interact(id, player))
            }
            Command::WhySees(who, whom) => {
                let target = resolve(world, &whom)?[0];
                each(world, &who, |world, id| {
                    world
                        .explain_sight(id, target)
                        .map(|answer| self.replies.push(format!("{who} looks for {whom}: {answer}")))
                })
            }
            Command::WhyHears(who, made) => each(world, &who, |world, id| {
                world
                    .explain_hearing(id, noise(made))
                    .map(|answer| self.replies.push(format!("{who} listens: {answer}")))
            }),
            Command::Why(who) => each(world, &who, |world, id| {
                let npc = world.npc(id)?;
                let doing = Some(npc.doing().join(" > "))
                    .filter(|doing| !doing.is_empty())
                    .unwrap_or_else(|| npc.layer().name().to_owned());
                self.replies.push(format!("{who}: {doing}, because {}", npc.reason()));
                Ok(())
            }),
        }
    }

    fn obstacle(&self, name: &str) -> Result<FixtureId> {
        self.obstacles
            .get(name)
            .copied()
            .ok_or_else(|| did_you_mean("obstacle", name, self.obstacles.keys().map(String::as_str)))
    }

    /// One goes exactly where it is put. Several stand round the point, and with no point, all over the level.
    fn add_npcs(
        &mut self,
        world: &mut World,
        kind: &str,
        count: usize,
        point: Option<[f32; 3]>,
        name: &str,
    ) -> Result<()> {
        let stands_in = ["monster_", "npc_"].iter().any(|prefix| kind.starts_with(prefix))
            && world.navigator_for(kind).is_err();
        if stands_in {
            self.replies.push(format!("the stock monster stands in for {kind}, which has no kind"));
        }
        let kind = if stands_in { "monster" } else { kind };
        let navigator = world.navigator_for(kind)?;
        let (centre, spread) = match (point, world.named("player").next()) {
            // About two square metres each.
            (Some(point), _) => (Some(point), (count as f32 * 0.7).sqrt() + 0.5),
            (None, Some(player)) => {
                (navigator.nearest_point(world.someone(player)?.position())?, f32::INFINITY)
            }
            (None, None) => (navigator.main_floor(), f32::INFINITY),
        };
        let centre = centre.ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidValue,
                "the level has no floor to put them on; give a point with `at`",
            )
        })?;
        self.scattered += 1;
        let draws = navigator.random_points(centre, spread, Seed(world.seed().0 ^ self.scattered << 32))?;
        let points: Vec<[f32; 3]> =
            point.into_iter().chain(draws).chain(std::iter::repeat(centre)).take(count).collect();
        points.into_iter().try_for_each(|point| world.spawn(Spawn::of(kind).at(point).named(name)).map(drop))
    }
}

/// As a trigger that the player walked into would.
fn fire(world: &mut World, target: &str, input: &str, parameter: &str) -> Result<()> {
    match player::find(world) {
        Some(player) => world.fire_as(player, target, input, parameter),
        None => world.fire(target, input, parameter),
    }
}

/// Everyone with a name, or else the one with that id. It is never empty.
fn resolve(world: &World, who: &str) -> Result<Vec<Id>> {
    let named: Vec<Id> = world.named(who).collect();
    match who.parse().map(Id::from_number) {
        _ if !named.is_empty() => Ok(named),
        Ok(id) => world.someone(id).map(|_| vec![id]),
        Err(_) => Err(did_you_mean(
            "NPC or actor called",
            who,
            world.everyone().filter_map(|someone| someone.name()),
        )),
    }
}

fn each(world: &mut World, who: &str, mut act: impl FnMut(&mut World, Id) -> Result<()>) -> Result<()> {
    resolve(world, who)?.into_iter().try_for_each(|id| act(world, id))
}
