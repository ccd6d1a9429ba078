//! A seeded population, who do what players do and some of what they should not.

use denizen::*;
use glam::Vec3;

use crate::hamlet;
use crate::soak::{Example, Tally};

const MOST_ONLINE: f32 = 8.0;
/// The tops of the rocks, the tents and the palisade, to which no mob has a path. In the map's units.
const WARCAMP_PERCHES: [[f32; 3]; 6] = [
    [-960.0, 160.0, 128.0],
    [-1200.0, 480.0, 160.0],
    [8.0, 300.0, 160.0],
    [448.0, 480.0, 112.0],
    [448.0, -480.0, 112.0],
    [1500.0, 0.0, 144.0],
];

struct Dice(u64);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * ((self.0 >> 40) as f32 / (1 << 24) as f32)
    }

    fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.between(0.0, choices.len() as f32) as usize).copied()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Stand,
    /// Along their route, at this speed.
    Travel(f32),
    /// Go within this range of someone, and attack.
    Hunt(Id, f32),
    /// Stand out of reach, and perhaps shoot.
    Perch(bool),
    LieDead,
}

struct Player {
    example: Example,
    id: Id,
    plan: Plan,
    /// The nearest point last.
    route: Vec<Vec3>,
    /// In seconds.
    plan_ends: f64,
    logs_out: f64,
    strength: f32,
}

pub struct Players {
    example: Example,
    online: Vec<Player>,
    wanted: usize,
    newcomer: Actor,
    dice: Dice,
}

impl Players {
    pub fn new(example: Example, project: &Project, seed: u64) -> Self {
        Self { example, online: Vec::new(), wanted: 0, newcomer: project.player().unwrap(), dice: Dice(seed) }
    }

    /// They move on every tick, and decide once a second.
    pub fn act(&mut self, world: &mut World, tally: &mut Tally) -> Result<()> {
        let (rate, dice) = (u64::from(world.tick_rate()), &mut self.dice);
        if self.online.is_empty() || world.tick().is_multiple_of(300 * rate) {
            self.wanted = dice.between(1.0, MOST_ONLINE + 1.0) as usize;
        }
        if self.online.len() < self.wanted && dice.chance(0.2 / rate as f32) {
            self.online.push(Player::join(self.example, self.newcomer.clone(), world, dice)?);
            tally.add("joins");
        }
        for (player, turn) in self.online.iter_mut().zip(0..) {
            if world.tick() % rate == turn {
                player.decide(world, dice, tally)?;
            }
            player.walk(world)?;
        }
        let now = world.time();
        for player in self.online.extract_if(.., |player| player.logs_out <= now) {
            player.leave(world, tally)?;
        }
        Ok(())
    }

    pub fn all_leave(&mut self, world: &mut World, tally: &mut Tally) -> Result<()> {
        for player in self.online.drain(..) {
            player.leave(world, tally)?;
        }
        Ok(())
    }
}

fn anywhere(world: &World, dice: &mut Dice) -> Result<[f32; 3]> {
    let seed = Seed(dice.between(0.0, 1e7) as u64);
    Ok(world.navigator().random_point([0.0; 3], 80.0, seed)?.unwrap())
}

/// A director has no body to strike.
fn targets(world: &World) -> impl Iterator<Item = Npc<'_>> {
    world.npcs().filter(|npc| npc.is_alive() && npc.has_body())
}

impl Player {
    fn join(example: Example, actor: Actor, world: &mut World, dice: &mut Dice) -> Result<Self> {
        let actor = actor.health(dice.pick(&[60.0, 150.0, 400.0, 3000.0]).unwrap());
        let id = world.add_actor(if dice.chance(0.5) { actor } else { actor.at(anywhere(world, dice)?) })?;
        world.set_level(id, dice.between(1.0, 7.0) as u16)?;
        let (logs_out, strength) =
            (world.time() + f64::from(dice.between(20.0, 600.0)), dice.between(1.0, 20.0));
        Ok(Self { example, id, plan: Plan::Stand, route: Vec::new(), plan_ends: 0.0, logs_out, strength })
    }

    fn leave(self, world: &mut World, tally: &mut Tally) -> Result<()> {
        tally.add(if self.attacker(world).is_some() { "logouts in a fight" } else { "logouts at peace" });
        world.remove(self.id)
    }

    fn attacker(&self, world: &World) -> Option<Id> {
        world.npcs().find(|npc| npc.is_alive() && npc.enemy() == Some(self.id)).map(|npc| npc.id())
    }

    fn position(&self, world: &World) -> Vec3 {
        world.someone(self.id).unwrap().position().into()
    }

    fn head_for(&mut self, goal: [f32; 3], world: &World) -> Result<()> {
        let path = world.navigator().path(self.position(world).into(), goal)?;
        self.route = path.points.iter().skip(1).rev().map(|point| point.position.into()).collect();
        Ok(())
    }

    fn walk(&mut self, world: &mut World) -> Result<()> {
        let (me, Some(&next)) = (world.someone(self.id)?, self.route.last()) else { return Ok(()) };
        if me.is_stunned() || !me.is_alive() {
            return Ok(());
        }
        let speed = if let Plan::Travel(speed) = self.plan { speed } else { 5.0 } * me.stat("speed")?;
        let from = Vec3::from(me.position());
        let to = from.move_towards(next, speed / world.tick_rate() as f32);
        self.route.pop_if(|next| *next == to);
        world.move_actor(self.id, to.into(), if to.x < from.x { 180.0 } else { 0.0 })
    }

    fn decide(&mut self, world: &mut World, dice: &mut Dice, tally: &mut Tally) -> Result<()> {
        let attacker = self.attacker(world);
        if attacker.is_some() && dice.chance(0.003) {
            self.logs_out = world.time();
        }
        match self.plan {
            _ if world.time() >= self.plan_ends => self.choose(world, dice, tally)?,
            Plan::LieDead => {}
            _ if !world.someone(self.id)?.is_alive() => self.begin(Plan::LieDead, world, dice),
            Plan::Perch(true) => {
                let here = self.position(world);
                let away = |npc: &Npc<'_>| here.distance(npc.position().into()) as u32;
                let prey = targets(world).filter(|npc| away(npc) < 30).min_by_key(away);
                if let Some(prey) = prey.map(|npc| npc.id()) {
                    self.strike(prey, world, dice)?;
                }
            }
            Plan::Perch(false) => {}
            _ if attacker.is_some() && dice.chance(0.04) => {
                self.begin(Plan::Travel(dice.between(4.0, 9.0)), world, dice);
                self.head_for(anywhere(world, dice)?, world)?;
                tally.add("flights");
            }
            Plan::Hunt(prey, range) => match world.someone(prey).ok().filter(Someone::is_alive) {
                Some(prey) if self.position(world).distance(prey.position().into()) > range => {
                    self.head_for(prey.position(), world)?;
                }
                Some(_) => self.strike(prey, world, dice)?,
                None => self.plan = attacker.map_or(Plan::Stand, |next| Plan::Hunt(next, range)),
            },
            Plan::Stand | Plan::Travel(_) => {}
        }
        Ok(())
    }

    fn begin(&mut self, plan: Plan, world: &World, dice: &mut Dice) {
        (self.plan, self.plan_ends) = (plan, world.time() + f64::from(dice.between(5.0, 45.0)));
        self.route.clear();
    }

    fn choose(&mut self, world: &mut World, dice: &mut Dice, tally: &mut Tally) -> Result<()> {
        let is_dead = !world.someone(self.id)?.is_alive();
        if is_dead {
            world.resurrect(self.id)?;
        }
        if self.position(world).y > 1.0 || (is_dead && dice.chance(0.7)) {
            world.teleport(self.id, anywhere(world, dice)?)?;
        }
        let living: Vec<Id> = targets(world).map(|npc| npc.id()).collect();
        let plan = match (dice.between(0.0, 10.0) as u32, dice.pick(&living)) {
            (0..=3, Some(prey)) => Plan::Hunt(prey, dice.pick(&[2.5, 2.5, 12.0, 28.0]).unwrap()),
            (4, _) => {
                let perches = match self.example {
                    Example::Warcamp => &WARCAMP_PERCHES,
                    Example::Hamlet => &hamlet::PERCHES,
                };
                let perch = world.level().frame().to_world(dice.pick(perches).unwrap());
                world.teleport(self.id, perch)?;
                tally.add("perches");
                Plan::Perch(dice.chance(0.6))
            }
            (5 | 6, Some(npc)) if self.example == Example::Hamlet => {
                self.greet(npc, world)?;
                tally.add("greetings");
                Plan::Stand
            }
            (5, _) => {
                self.go_about_business(world, dice, tally)?;
                Plan::Stand
            }
            _ => Plan::Travel(dice.between(1.5, 6.0)),
        };
        self.begin(plan, world, dice);
        if let Plan::Travel(_) = plan { self.head_for(anywhere(world, dice)?, world) } else { Ok(()) }
    }

    /// Stands beside an NPC, in its way, and presses the use key, at which the companion follows.
    fn greet(&self, npc: Id, world: &mut World) -> Result<()> {
        let [x, y, z] = world.npc(npc)?.position();
        if let Some(beside) = world.navigator().nearest_point([x + 1.0, y, z])? {
            world.teleport(self.id, beside)?;
        }
        world.interact(npc, self.id)
    }

    fn go_about_business(&self, world: &mut World, dice: &mut Dice, tally: &mut Tally) -> Result<()> {
        let vein = world.spawn_points().find(|point| point.state() == PointState::Object);
        let trader = world.npcs().find(|npc| npc.is_alive() && npc.kind() == Some("trader"));
        match (vein.map(|point| point.id()), trader.map(|npc| (npc.id(), npc.position()))) {
            (Some(vein), _) if dice.chance(0.4) => {
                tally.add("veins mined");
                world.take_object(vein)
            }
            (_, Some((trader, [x, y, z]))) if dice.chance(0.5) => {
                world.teleport(self.id, [x + 1.0, y, z])?;
                world.interact(trader, self.id)
            }
            _ => world.heal(self.id, 100.0, Some(self.id)),
        }
    }

    fn strike(&mut self, prey: Id, world: &mut World, dice: &mut Dice) -> Result<()> {
        self.route.clear();
        match dice.between(0.0, 20.0) as u32 {
            0 => world.taunt(prey, self.id, 3.0),
            1 => world.apply_aura(prey, Aura::new("dazed").lasting(3.0).stun(), Some(self.id)),
            2 => world.apply_aura(prey, Aura::new("burning").lasting(8.0).damage(2.0), Some(self.id)),
            3 => world.apply_aura(prey, Aura::new("lamed").lasting(6.0).times("speed", 0.4), Some(self.id)),
            4 => world.heal(self.id, 30.0, Some(self.id)),
            _ => world.damage(prey, self.strength, Some(self.id)),
        }
    }
}
