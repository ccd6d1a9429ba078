//! Kinds for the classes of a level that have none, made from the stock kinds.

use super::kinds::{pounce, shooting_clips};
use super::monster::melee_clips;
use crate::animation::Clip;
use crate::brain::USUAL_SPEED;
use crate::combat::Weapon;
use crate::kind::{Attack, Kind};
use crate::level::{Archetype, Delivered, StandIn, StandInAttack};
use crate::movement::PathOptions;

/// Seconds into an attack's clip at which its first shot comes, and between the shots of a volley.
const WINDUP: f32 = 0.3;
const CYCLE: f32 = 0.1;
/// The volleys in a magazine.
const MAGAZINE: u32 = 12;

/// In metres.
const LOOKOUT_RANGE: f32 = 52.0;

/// The stock kind that serves for an archetype.
pub(crate) fn base_of(archetype: Archetype) -> &'static str {
    match archetype {
        Archetype::Melee | Archetype::Jumper => "monster",
        Archetype::Leaper => "leaper",
        Archetype::Shooter => "shooter",
        Archetype::Guard => "guard",
        Archetype::Escort => "talker",
        Archetype::Flier => "flier",
        Archetype::Swimmer => "swimmer",
        Archetype::Turret => "turret",
        Archetype::Civilian => "civilian",
        Archetype::Corpse => "corpse",
        Archetype::Inert | Archetype::Lookout => "inert",
    }
}

pub(crate) fn stand_in(class: &str, like: &StandIn) -> Kind {
    let mut kind = Kind::new(class).extends(base_of(like.archetype)).faction(&like.faction);
    if like.archetype == Archetype::Jumper {
        kind = kind.paths(PathOptions::new().max_climb(13.0).max_drop(13.0).max_jump(5.0));
    }
    // One who has merely been given no gun goes wherever it would with one, and as fast.
    if like.archetype == Archetype::Civilian && like.equipment.is_some() {
        kind = kind.paths(PathOptions::new().max_drop(2.0)).speed(USUAL_SPEED);
    }
    if like.archetype == Archetype::Lookout {
        kind = kind.sight_range(LOOKOUT_RANGE);
    }
    if !like.attacks.is_empty() {
        kind = armed(kind, like);
    }
    kind.radius(like.hull.radius.clamp(0.05, 20.0)).height(like.hull.height.clamp(0.05, 50.0))
}

/// Its first attack is `range1`, and any second is `range2`. A level of an odd scale must not make them invalid.
fn armed(mut kind: Kind, like: &StandIn) -> Kind {
    let reloads = matches!(like.archetype, Archetype::Shooter | Archetype::Guard);
    let mut clips: Vec<Clip> = match like.archetype {
        Archetype::Turret => vec![Clip::new("idle", 1.0)],
        _ if reloads => shooting_clips().filter(|clip| &*clip.name != "range_attack1").collect(),
        _ => melee_clips().collect(),
    };
    for (attack, slot) in like.attacks.iter().zip(["1", "2"]) {
        let name = &attack.name;
        let volley = attack.volley.clamp(1, 16);
        let activity = format!("range_attack{slot}");
        let [from, to] = attack.range.map(|metres| metres.clamp(0.0, 500.0));
        let check = Attack::new().from(from).to(to).cooldown(attack.cooldown);
        kind = kind.attack(&format!("range{slot}"), check);
        let Some(mut weapon) = weapon_of(attack, to) else {
            kind = kind.part(&activity, pounce(attack.damage));
            clips.push(Clip::new(&activity, WINDUP));
            continue;
        };
        if reloads && slot == "1" {
            kind = kind.var("rounds", f64::from(MAGAZINE * volley));
            weapon = weapon.ammo("rounds");
        }
        let times = (0..volley).map(|shot| WINDUP + CYCLE * shot as f32);
        let clip = Clip::new(&activity, (WINDUP + CYCLE * volley as f32 + 0.2).max(0.8));
        clips.push(times.fold(clip, |clip, time| clip.event(time, name)));
        kind = kind.weapon(name, weapon);
    }
    if like.archetype == Archetype::Turret {
        kind = kind.sight_range(like.attacks[0].range[1].clamp(1.0, 500.0));
    } else if like.lacks_melee && like.attacks[0].range[0] == 0.0 {
        kind = kind.attack("melee1", Attack::new().to(0.0));
    }
    kind.placeholder_clips(clips)
}

/// `None` for a leap.
fn weapon_of(attack: &StandInAttack, range: f32) -> Option<Weapon> {
    let burst = |radius: f32| radius.clamp(0.0, 100.0);
    let weapon = match attack.delivered {
        Delivered::Hitscan { pellets, spread } => {
            Weapon::hitscan(range * 1.5 + 1.0).pellets(pellets).spread(spread)
        }
        Delivered::Projectile { speed, radius } => {
            Weapon::projectile(speed.clamp(1.0, 1000.0)).radius(burst(radius))
        }
        Delivered::Grenade { fuse, radius } => Weapon::grenade(fuse, burst(radius)),
        Delivered::Blast { radius } => Weapon::blast(burst(radius)),
        Delivered::Leap => return None,
    };
    Some(weapon.damage(attack.damage))
}
