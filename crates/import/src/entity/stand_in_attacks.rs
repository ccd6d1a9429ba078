//! The ranged attacks of the well-known classes, with their games' figures at normal skill.
//!
//! A class with several has its usual gun, and its grenade if it throws one. Nothing homes, and what bursts on
//! contact in its game has a short fuse here.

use denizen_core::internal::{Delivered, StandInAttack};

use Sort::{Blast, Bolt, Grenade, Gun, Leap};

/// Lengths are in map units.
#[derive(Clone, Copy)]
pub enum Sort {
    /// Its pellets, and their spread in degrees.
    Gun(u32, f32),
    /// Its speed, and the radius of its burst.
    Bolt(f32, f32),
    /// Its fuse, and the radius of its burst.
    Grenade(f32, f32),
    Blast(f32),
    Leap,
}

/// The classes without their first word, the attack's name and sort, the damage of a hit, the shots in a volley,
/// the least and greatest range, the seconds between attacks, and whether those classes also fight hand to hand.
pub type Row = (&'static str, &'static str, Sort, f32, u32, [f32; 2], f32, bool);

#[rustfmt::skip]
pub const QUAKE: &[Row] = &[
    ("army",               "gun",       Gun(4, 5.7),          4.0,   1, [0.0, 1000.0],   1.2, false),
    ("enforcer",           "gun",       Bolt(600.0, 0.0),     15.0,  2, [0.0, 1000.0],   1.4, false),
    ("ogre ogre_marksman", "grenade",   Grenade(2.5, 80.0),   40.0,  1, [120.0, 1000.0], 2.5, true),
    ("zombie",             "gib",       Grenade(1.2, 48.0),   10.0,  1, [64.0, 600.0],   2.0, true),
    ("shambler",           "lightning", Gun(1, 0.0),          10.0,  3, [120.0, 600.0],  3.0, true),
    ("shalrath",           "pod",       Bolt(400.0, 80.0),    40.0,  1, [0.0, 1000.0],   2.0, false),
    ("wizard",             "spit",      Bolt(600.0, 0.0),     9.0,   2, [0.0, 1000.0],   3.0, false),
    ("hell_knight",        "spikes",    Bolt(300.0, 0.0),     9.0,   6, [120.0, 1000.0], 2.5, true),
    ("boss",               "gun",       Bolt(300.0, 160.0),   110.0, 1, [0.0, 2000.0],   1.2, false),
    ("demon1",             "leap",      Leap,                 45.0,  1, [120.0, 256.0],  2.0, true),
    ("dog",                "leap",      Leap,                 15.0,  1, [100.0, 150.0],  2.0, true),
    ("tarbaby",            "leap",      Leap,                 15.0,  1, [0.0, 400.0],    1.0, false),
];

const GRUNTS: &str = "human_grunt grunt_repel male_assassin human_grunt_ally";

#[rustfmt::skip]
pub const VALVE: &[Row] = &[
    (GRUNTS,                        "gun",     Gun(1, 5.0),         4.0,   3, [0.0, 2048.0],   0.0,  true),
    (GRUNTS,                        "grenade", Grenade(3.5, 250.0), 100.0, 1, [256.0, 1024.0], 6.0,  true),
    ("human_assassin",              "gun",     Gun(1, 2.5),         5.0,   2, [64.0, 2048.0],  0.0,  true),
    ("human_assassin",              "grenade", Grenade(2.0, 250.0), 100.0, 1, [256.0, 512.0],  6.0,  true),
    ("barney human_medic_ally",     "gun",     Gun(1, 1.0),         5.0,   1, [0.0, 1024.0],   0.0,  true),
    ("otis human_torch_ally",       "gun",     Gun(1, 1.0),         40.0,  1, [0.0, 1024.0],   0.0,  true),
    ("alien_slave",                 "gun",     Gun(2, 0.6),         10.0,  1, [64.0, 784.0],   3.0,  true),
    ("shocktrooper",                "gun",     Bolt(2000.0, 0.0),   10.0,  3, [0.0, 2048.0],   0.0,  true),
    ("shocktrooper",                "grenade", Grenade(4.0, 200.0), 50.0,  1, [256.0, 1024.0], 6.0,  true),
    ("alien_grunt",                 "gun",     Bolt(700.0, 0.0),    5.0,   5, [100.0, 1024.0], 3.0,  true),
    ("alien_voltigore",             "gun",     Bolt(1000.0, 128.0), 50.0,  1, [128.0, 1024.0], 20.0, true),
    ("houndeye",                    "sonic",   Blast(384.0),        15.0,  1, [0.0, 192.0],    2.5,  false),
    ("gargantua",                   "flame",   Gun(2, 2.0),         5.0,   6, [80.0, 330.0],   6.0,  true),
    ("bigmomma",                    "mortar",  Grenade(2.0, 250.0), 120.0, 1, [256.0, 800.0],  8.0,  true),
    ("bullchicken",                 "spit",    Bolt(900.0, 0.0),    10.0,  1, [64.0, 784.0],   3.0,  true),
    ("pitdrone",                    "spike",   Bolt(900.0, 0.0),    10.0,  1, [128.0, 784.0],  3.0,  true),
    ("alien_controller",            "balls",   Bolt(800.0, 0.0),    4.0,   4, [0.0, 2048.0],   2.0,  false),
    ("nihilanth",                   "zap",     Bolt(1000.0, 256.0), 30.0,  5, [0.0, 4096.0],   4.0,  false),
    ("apache blkop_apache",         "gun",     Gun(1, 2.0),         10.0,  6, [0.0, 2048.0],   2.0,  false),
    ("turret",                      "gun",     Gun(1, 0.5),         10.0,  4, [0.0, 1200.0],   0.0,  false),
    ("miniturret sentry",           "gun",     Gun(1, 0.5),         4.5,   4, [0.0, 1200.0],   0.0,  false),
    ("babycrab",                    "leap",    Leap,                3.0,   1, [0.0, 180.0],    2.0,  true),
    ("combine_s metropolice citizen", "gun",   Gun(1, 2.5),         3.0,   3, [0.0, 1400.0],   0.0,  true),
    ("combine_s",                   "grenade", Grenade(3.5, 250.0), 75.0,  1, [256.0, 1024.0], 6.0,  true),
    ("alyx",                        "gun",     Gun(1, 1.0),         3.0,   4, [60.0, 2048.0],  0.0,  true),
    ("monk",                        "gun",     Gun(1, 1.0),         30.0,  1, [0.0, 500.0],    1.5,  true),
    ("vortigaunt",                  "gun",     Gun(1, 0.0),         50.0,  1, [70.0, 1200.0],  2.5,  true),
    ("stalker",                     "gun",     Gun(1, 0.0),         3.0,   6, [64.0, 2376.0],  0.0,  true),
    ("hunter",                      "gun",     Bolt(2000.0, 0.0),   4.0,   8, [100.0, 1200.0], 2.0,  true),
    ("strider",                     "gun",     Gun(1, 2.0),         5.0,   4, [0.0, 4096.0],   0.0,  true),
    ("fastzombie",                  "leap",    Leap,                5.0,   1, [200.0, 300.0],  2.0,  true),
    ("antlion",                     "leap",    Leap,                5.0,   1, [64.0, 175.0],   1.5,  true),
    ("helicopter combinegunship combinedropship", "gun", Gun(1, 3.0), 3.0, 8, [0.0, 2000.0],   2.5,  false),
    ("turret_floor portal_turret_floor turret_ceiling turret_ground", "gun", Gun(1, 3.0), 3.0, 4, [0.0, 1200.0], 0.0, false),
    ("sniper",                      "gun",     Bolt(6000.0, 0.0),   20.0,  1, [0.0, 4096.0],   3.0,  false),
];

/// The attacks of a class, and whether it has a blow besides.
pub fn attacks_of(rows: &[Row], species: &str, metres_per_unit: f32) -> (Vec<StandInAttack>, bool) {
    let own = rows.iter().filter(|row| row.0.split(' ').any(|name| name == species));
    let attack = |&(_, name, sort, damage, volley, range, cooldown, _): &Row| {
        let delivered = match sort {
            Gun(pellets, spread) => Delivered::Hitscan { pellets, spread },
            Bolt(speed, radius) => {
                Delivered::Projectile { speed: speed * metres_per_unit, radius: radius * metres_per_unit }
            }
            Grenade(fuse, radius) => Delivered::Grenade { fuse, radius: radius * metres_per_unit },
            Blast(radius) => Delivered::Blast { radius: radius * metres_per_unit },
            Leap => Delivered::Leap,
        };
        let range = range.map(|units| units * metres_per_unit);
        StandInAttack { name: name.to_owned(), delivered, damage, volley, range, cooldown }
    };
    (own.clone().map(attack).collect(), own.clone().all(|row| row.7))
}
