//! A bot that goes from one of a level's NPCs to the next, and plays a bout against each.

use std::collections::BTreeSet;

use denizen_core::internal::PlayerBody;
use denizen_core::internal::peek::Peek;
use denizen_core::{Actor, Id, Npc, PathStatus, Result, Seed, World};
use glam::Vec3;

use super::Style;
use super::places::Places;
use super::tactic::{Dice, RUNNING, Tactic, pick};

/// No fight kills it.
const HEALTH: f32 = 1e7;
/// It walks to an NPC that is within this many metres. Otherwise it appears there, since real levels lock their doors.
const LONGEST_WALK: f32 = 45.0;
/// In seconds: the longest walk to a bout, the bout, and the time in which it then kills those who are fighting it.
const APPROACH: f64 = 12.0;
const BOUT: f64 = 24.0;
const FINISH: f64 = 3.0;

enum Phase {
    Choosing,
    Approaching(Id),
    Playing(Tactic),
    Finishing,
}

pub struct Tour {
    style: Style,
    dice: Dice,
    pub body: PlayerBody,
    phase: Phase,
    /// When the phase runs out.
    ends_at: f64,
    visited: BTreeSet<Id>,
}

fn arrive(world: &mut World, at: [f32; 3]) -> Result<PlayerBody> {
    world.add_actor(Actor::player().named("player").health(HEALTH).at(at)).map(PlayerBody::of)
}

impl Tour {
    /// It takes the place of the level's own player.
    pub fn new(world: &mut World, style: Style, seed: Seed) -> Result<Self> {
        let own = Peek(world).players().next();
        let start = match own {
            Some(own) => {
                let position = world.someone(own)?.position();
                world.remove(own)?;
                position
            }
            None => world.navigator().main_floor().unwrap_or_default(),
        };
        let (body, dice) = (arrive(world, start)?, Dice(seed.0 << 8 | style as u64));
        Ok(Self { style, dice, body, phase: Phase::Choosing, ends_at: 0.0, visited: BTreeSet::new() })
    }

    fn enter(&mut self, phase: Phase, world: &World, seconds: f64) {
        (self.phase, self.ends_at) = (phase, world.time() + seconds);
    }

    /// Call it before each step.
    pub fn update(&mut self, world: &mut World) -> Result<()> {
        let (player, is_late) = (self.body.id(), world.time() >= self.ends_at);
        if !world.someone(player).is_ok_and(|player| player.is_alive()) {
            // The level's own logic has killed it, or taken it away.
            _ = world.remove(player);
            self.body = arrive(world, world.navigator().main_floor().unwrap_or_default())?;
            self.enter(Phase::Choosing, world, 0.0);
            return Ok(());
        }
        match &mut self.phase {
            Phase::Choosing if is_late => self.choose(world)?,
            Phase::Choosing => {}
            &mut Phase::Approaching(wanted) => {
                let attacker = self.attackers(world).next().filter(|_| self.style != Style::Lead);
                if attacker.is_some() || is_late || !self.body.is_moving() {
                    self.body.stop();
                    let opponent = attacker.unwrap_or(wanted);
                    self.visited.insert(opponent);
                    let tactic = Tactic::new(self.style, opponent, self.dice.seed());
                    self.enter(Phase::Playing(tactic), world, BOUT);
                }
            }
            Phase::Playing(tactic)
                if !is_late && world.npc(tactic.opponent).is_ok_and(|npc| npc.is_alive()) =>
            {
                tactic.update(world, &mut self.body)?
            }
            Phase::Playing(_) => {
                self.body.stop();
                self.enter(Phase::Finishing, world, FINISH);
            }
            Phase::Finishing => self.finish_off(world, is_late)?,
        }
        self.body.advance(world)
    }

    /// Those who are after it, and whom it could shoot.
    fn attackers<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Id> + 'a {
        let awake = Peek(world).awake().filter_map(|someone| world.npc(someone.id()).ok());
        let fighting = awake.filter(|npc| npc.enemy() == Some(self.body.id()));
        fighting.map(|npc| npc.id()).filter(|&id| self.body.aim_at(world, id).is_some())
    }

    fn finish_off(&mut self, world: &mut World, is_late: bool) -> Result<()> {
        let next = self.attackers(world).next().filter(|_| !is_late);
        let Some((target, point)) = next.and_then(|id| Some((id, self.body.aim_at(world, id)?))) else {
            self.enter(Phase::Choosing, world, 0.0);
            return Ok(());
        };
        if world.tick().is_multiple_of(u64::from(world.tick_rate() / 4).max(1)) {
            self.body.shoot(world, point.into(), world.someone(target)?.health())?;
        }
        Ok(())
    }

    fn is_worth_meeting(&self, world: &World, npc: Npc<'_>) -> bool {
        let peek = Peek(world);
        let (means, is_friend) = (peek.means(npc), peek.are_friends(npc, self.body.id()));
        let is_peaceable =
            || world.someone(self.body.id()).is_ok_and(|player| peek.lookout(npc, player).is_none());
        let suits = if self.style == Style::Lead {
            means.talks && is_peaceable()
        } else {
            !is_friend && !means.talks
        };
        suits
            && npc.is_alive()
            && means.has_eyes
            && npc.scene().is_none()
            && (peek.is_free(npc) || npc.is_dormant())
    }

    fn choose(&mut self, world: &mut World) -> Result<()> {
        let worthy: Vec<Id> =
            world.npcs().filter(|&npc| self.is_worth_meeting(world, npc)).map(|npc| npc.id()).collect();
        if worthy.iter().all(|id| self.visited.contains(id)) {
            self.visited.clear();
        }
        let unmet: Vec<Id> = worthy.into_iter().filter(|id| !self.visited.contains(id)).collect();
        let Some(opponent) = pick(&unmet, self.dice.seed()) else {
            return self.stroll(world);
        };
        self.visited.insert(opponent);
        let (player, npc) = (world.someone(self.body.id())?, world.npc(opponent)?);
        let distance = if self.style == Style::Lead { 2.0 } else { self.dice.between(6.0, 14.0) };
        let Some(meeting) = Places { world, player, npc, seed: self.dice.seed() }.facing(distance)? else {
            self.enter(Phase::Choosing, world, 0.2);
            return Ok(());
        };
        let path = Peek(world).player_navigator()?.path(player.position(), meeting.into())?;
        let is_near = path.status == PathStatus::Complete && path.length < LONGEST_WALK;
        if !is_near || self.body.walk_to(world, meeting.into(), RUNNING).is_err() {
            // As someone new, so that nobody is left hunting a player who has vanished.
            world.remove(self.body.id())?;
            self.body = arrive(world, meeting.into())?;
        }
        self.enter(Phase::Approaching(opponent), world, APPROACH);
        Ok(())
    }

    /// With nobody to meet it walks about, which may trip a trigger that brings someone.
    fn stroll(&mut self, world: &World) -> Result<()> {
        let here = world.someone(self.body.id())?.position();
        let goal = Peek(world).player_navigator()?.random_point(here, 60.0, self.dice.seed())?;
        if let Some(goal) =
            goal.filter(|&goal| !self.body.is_moving() && Vec3::from(goal).distance(here.into()) > 1.0)
        {
            _ = self.body.walk_to(world, goal, RUNNING);
        }
        self.enter(Phase::Choosing, world, 1.0);
        Ok(())
    }
}
