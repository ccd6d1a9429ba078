//! Seeded players, who come, hunt, flee, die and go by the calls that a game server would make.

use denizen::{Seed, Someone, World};
use glam::Vec3;
use serde_json::json;

use crate::dice::Dice;
use crate::post::Realm;
use crate::soak::RATE;

const MOST_ONLINE: usize = 6;
/// In metres per second.
const SPEED: f32 = 5.0;

struct Player {
    id: u64,
    position: Vec3,
    /// The nearest point last.
    route: Vec<Vec3>,
    prey: Option<u64>,
    /// In metres.
    range: f32,
    strength: usize,
    /// Ticks.
    acted_on: u64,
    decides_on: u64,
    leaves_on: u64,
}

pub struct Players {
    online: Vec<Player>,
    /// A world of the whole level, which never steps and only gives paths.
    map: World,
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

fn anywhere(map: &World, dice: &mut Dice) -> [f32; 3] {
    map.navigator().random_point([0.0; 3], 80.0, Seed(dice.below(1 << 24) as u64)).unwrap().unwrap()
}

impl Players {
    pub fn new(map: World) -> Self {
        Self { online: Vec::new(), map }
    }

    /// Each call takes a tick, so each player acts a few times a second.
    pub fn act(&mut self, realm: &mut Realm, dice: &mut Dice) {
        if self.online.len() < MOST_ONLINE && dice.below(30) == 0 {
            self.online.push(Player::join(realm, &self.map, dice));
        }
        for player in &mut self.online {
            player.act(realm, &self.map, dice);
        }
        let now = realm.tick;
        for player in self.online.extract_if(.., |player| player.leaves_on <= now) {
            player.leave(realm);
        }
    }

    pub fn all_leave(&mut self, realm: &mut Realm) {
        for player in self.online.drain(..) {
            player.leave(realm);
        }
    }
}

impl Player {
    fn join(realm: &mut Realm, map: &World, dice: &mut Dice) -> Self {
        let (position, frame) = (anywhere(map, dice), map.level().frame());
        let (level, health) = (1 + dice.below(6), pick(dice, &[20, 60, 400, 3000]));
        let actor =
            json!({ "at": frame.to_editor(position), "name": "player", "level": level, "health": health });
        let id = realm.call(json!({ "call": "add_actor", "actor": actor })).as_u64().unwrap();
        realm.call(json!({ "call": "set_feed", "id": id, "radius": 30.0 / frame.metres_per_unit() }));
        Self {
            id,
            position: position.into(),
            route: Vec::new(),
            prey: None,
            range: pick(dice, &[2.5, 2.5, 12.0, 28.0]),
            strength: 2 + dice.below(40),
            acted_on: realm.tick,
            decides_on: realm.tick,
            leaves_on: realm.tick + (20 + dice.below(400) as u64) * RATE,
        }
    }

    fn leave(self, realm: &mut Realm) {
        realm.call(json!({ "call": "remove", "id": self.id }));
    }

    fn act(&mut self, realm: &mut Realm, map: &World, dice: &mut Dice) {
        // They stand still while they are between two zones.
        let Some(is_alive) = realm.body(self.id).map(|body| body.is_alive()) else { return };
        let ticks = (realm.tick - self.acted_on).min(RATE);
        self.acted_on = realm.tick;
        if realm.tick < self.decides_on {
            if is_alive {
                self.walk(realm, map, ticks as f32 / RATE as f32);
            }
            return;
        }
        self.decides_on = realm.tick + RATE;
        if is_alive {
            self.decide(realm, map, dice);
        } else if dice.below(8) == 0 {
            realm.call(json!({ "call": "resurrect", "id": self.id }));
            let graveyard = anywhere(map, dice);
            realm.call(
                json!({ "call": "teleport", "id": self.id, "to": map.level().frame().to_editor(graveyard) }),
            );
            (self.position, self.prey) = (graveyard.into(), None);
            self.route.clear();
        }
    }

    fn walk(&mut self, realm: &mut Realm, map: &World, seconds: f32) {
        let Some(&next) = self.route.last() else { return };
        self.position = self.position.move_towards(next, SPEED * seconds);
        if self.position == next {
            self.route.pop();
        }
        let to = map.level().frame().to_editor(self.position.into());
        realm.call(json!({ "call": "move_actor", "id": self.id, "to": to, "yaw": 0 }));
    }

    fn head_for(&mut self, goal: [f32; 3], map: &World) {
        let path = map.navigator().path(self.position.into(), goal).unwrap();
        self.route = path.points.iter().skip(1).rev().map(|point| point.position.into()).collect();
    }

    fn decide(&mut self, realm: &mut Realm, map: &World, dice: &mut Dice) {
        if dice.below(30) == 0 {
            // Whoever they were fighting gives chase, often over a border.
            self.prey = None;
            return self.head_for(anywhere(map, dice), map);
        }
        let prey = self.prey.and_then(|id| Some((id, realm.body(id).filter(Someone::is_alive)?.position())));
        match prey {
            Some((id, at)) if self.position.distance(at.into()) <= self.range => self.strike(id, realm, dice),
            Some((_, at)) => self.head_for(at, map),
            None if self.route.is_empty() => {
                let everyone = realm.zones.iter().flat_map(|zone| zone.residents()).map(|(id, _)| id.0);
                let is_quarry =
                    |&id: &u64| realm.body(id).is_some_and(|body| body.is_alive() && !body.is_player());
                let quarry: Vec<u64> = everyone.filter(is_quarry).collect();
                if !quarry.is_empty() {
                    self.prey = Some(pick(dice, &quarry));
                }
            }
            None => {}
        }
    }

    fn strike(&mut self, prey: u64, realm: &mut Realm, dice: &mut Dice) {
        self.route.clear();
        let burning = json!({ "name": "burning", "seconds": 8, "damage": 2 });
        let call = match dice.below(16) {
            0 => json!({ "call": "taunt", "id": prey, "by": self.id, "seconds": 3 }),
            1 => json!({ "call": "apply_aura", "id": prey, "aura": burning, "by": self.id }),
            2 => json!({ "call": "interact", "id": prey, "by": self.id }),
            3 => json!({ "call": "heal", "target": self.id, "amount": 30, "by": self.id }),
            _ => json!({ "call": "damage", "target": prey, "amount": self.strength, "by": self.id }),
        };
        // The prey may have gone by the time that the call finds its zone.
        _ = realm.try_call(call);
    }
}
