//! What the well-known NPC classes are like, for levels that bring no kinds of their own.

use denizen_core::internal::Archetype::{
    self, Civilian, Corpse, Flier, Guard, Inert, Jumper, Leaper, Lookout, Melee, Shooter, Swimmer, Turret,
};
use denizen_core::internal::{Hull, StandIn};

use super::stand_in_attacks::{self, attacks_of};
use super::usual_models;
use Size::{Large, Small, Usual};

/// Each walking size costs a navmesh, so there are only three.
#[derive(Clone, Copy)]
enum Size {
    Small,
    Usual,
    Large,
}

/// The last field lists classnames without their first word, such as `monster_` or `npc_`.
type Row = (Archetype, Size, &'static str, &'static str);

const QUAKE: &[Row] = &[
    (Melee, Large, "alien_monster", "ogre ogre_marksman demon1 shambler shalrath"),
    (Shooter, Usual, "alien_monster", "army enforcer"),
    (Leaper, Usual, "alien_monster", "tarbaby"),
    (Flier, Usual, "alien_monster", "wizard"),
    (Swimmer, Small, "alien_monster", "fish"),
    (Turret, Large, "alien_monster", "boss"),
    (Inert, Large, "alien_monster", "oldone"),
];

const VALVE: &[Row] = &[
    (Shooter, Usual, "human_military", "human_grunt human_assassin human_assault male_assassin grunt_repel"),
    (Shooter, Usual, "human_military", "combine_s metropolice soldier stalker hunter"),
    (Guard, Usual, "player_ally", "barney otis human_grunt_ally human_medic_ally human_torch_ally"),
    (Guard, Usual, "player_ally", "citizen alyx monk vortigaunt rebel_soldier"),
    (Guard, Usual, "player_ally", "fisherman"),
    (Melee, Large, "player_ally", "dog"),
    (Melee, Usual, "alien_monster", "fastzombie_torso zombine"),
    (Shooter, Usual, "alien_military", "alien_slave shocktrooper"),
    (Melee, Usual, "alien_monster", "zombie zombie_torso fastzombie poisonzombie"),
    (Jumper, Usual, "alien_monster", "antlion"),
    (Melee, Small, "alien_monster", "houndeye"),
    (Shooter, Large, "human_military", "strider"),
    (Shooter, Large, "alien_military", "alien_grunt alien_voltigore"),
    (Melee, Large, "alien_monster", "gargantua bigmomma antlionguard"),
    (Melee, Large, "alien_predator", "bullchicken"),
    (Melee, Usual, "alien_predator", "pitdrone"),
    (
        Leaper,
        Small,
        "alien_prey",
        "headcrab babycrab shockroach headcrab_fast headcrab_black headcrab_poison",
    ),
    (Melee, Small, "alien_military", "alien_babyvoltigore"),
    (Leaper, Small, "alien_bioweapon", "snark"),
    (Melee, Small, "machine", "rollermine"),
    (
        Civilian,
        Usual,
        "human_passive",
        "scientist cleansuit_scientist rosenberg kleiner eli mossman magnusson",
    ),
    (Civilian, Usual, "player_ally", "drillsergeant recruit"),
    (Civilian, Usual, "none", "gman generic actor breen"),
    (Civilian, Small, "insect", "cockroach rat"),
    (Civilian, Small, "alien_passive", "chumtoad"),
    (Flier, Usual, "alien_military", "alien_controller"),
    (Flier, Large, "alien_military", "nihilanth"),
    (Flier, Large, "human_military", "apache osprey blkop_apache blkop_osprey helicopter combinegunship"),
    (Flier, Large, "human_military", "combinedropship advisor"),
    (Flier, Small, "machine", "cscanner clawscanner manhack"),
    (Flier, Small, "alien_monster", "stukabat"),
    (Flier, Small, "alien_passive", "bloater flyer flyer_flock"),
    (Flier, Small, "insect", "fly crow pigeon seagull"),
    (Swimmer, Large, "alien_monster", "ichthyosaur"),
    (Swimmer, Usual, "alien_monster", "archer"),
    (Swimmer, Small, "insect", "leech"),
    (Turret, Small, "machine", "turret miniturret turret_ceiling turret_ground"),
    (Turret, Usual, "machine", "sentry turret_floor portal_turret_floor"),
    (Turret, Usual, "human_military", "sniper"),
    (Inert, Small, "alien_monster", "barnacle snarknest"),
    (Inert, Large, "alien_monster", "tentacle"),
    (Inert, Usual, "human_passive", "sitting_scientist sitting_cleansuit_scientist"),
    (Inert, Small, "none", "furniture tripmine satchel bullseye"),
    (Lookout, Small, "human_military", "enemyfinder combine_camera"),
    (Inert, Small, "none", "antlion_grub security_camera personality_core launcher spotlight grenade_frag"),
    (Inert, Small, "none", "vehicledriver apcdriver cranedriver enemyfinder_combinecannon"),
    (Inert, Small, "none", "heli_avoidbox heli_avoidsphere heli_nobomb"),
];

/// One game's creatures and their sizes.
#[derive(Clone, Copy)]
pub struct Bestiary {
    rows: &'static [Row],
    attacks: &'static [stand_in_attacks::Row],
    metres_per_unit: f32,
    /// Small, usual and large.
    hulls: [Hull; 3],
    usual_model: fn(&str) -> Option<&str>,
}

impl Bestiary {
    pub fn quake(metres_per_unit: f32) -> Self {
        Self {
            rows: QUAKE,
            attacks: stand_in_attacks::QUAKE,
            metres_per_unit,
            hulls: hulls([(32.0, 48.0), (32.0, 56.0), (64.0, 88.0)], metres_per_unit),
            usual_model: |_| None,
        }
    }

    pub fn goldsrc(metres_per_unit: f32) -> Self {
        Self {
            rows: VALVE,
            attacks: stand_in_attacks::VALVE,
            metres_per_unit,
            hulls: hulls([(24.0, 24.0), (32.0, 72.0), (64.0, 64.0)], metres_per_unit),
            usual_model: usual_models::goldsrc,
        }
    }

    /// Source's people are 26 wide, but its levels are built for a player of 32.
    pub fn source(metres_per_unit: f32) -> Self {
        Self {
            rows: VALVE,
            attacks: stand_in_attacks::VALVE,
            metres_per_unit,
            hulls: hulls([(24.0, 24.0), (32.0, 72.0), (80.0, 100.0)], metres_per_unit),
            usual_model: usual_models::source,
        }
    }

    pub fn with_usual_body(mut self, body: Hull) -> Self {
        self.hulls[Usual as usize] = body;
        self
    }

    pub fn usual_body(&self) -> Hull {
        self.hulls[Usual as usize]
    }

    pub fn stand_in(&self, class: &str) -> StandIn {
        let species = class.split_once('_').map_or(class, |(_, species)| species);
        let known = self.rows.iter().find(|(.., names)| names.split(' ').any(|name| name == species));
        let (archetype, size, faction) = match known {
            // Source's `generic_actor` shares its row.
            Some(&(archetype, size, ..)) if class == "monster_generic" => (archetype, size, "player_ally"),
            Some(&(archetype, size, faction, _)) => (archetype, size, faction),
            None if class.ends_with("_dead") => (Corpse, Usual, "none"),
            None => (Melee, Usual, "alien_monster"),
        };
        let model = (self.usual_model)(class).map(str::to_owned);
        let (attacks, has_melee) = attacks_of(self.attacks, species, self.metres_per_unit);
        let (hull, faction) = (self.hulls[size as usize], faction.to_owned());
        StandIn { archetype, hull, faction, model, attacks, lacks_melee: !has_melee, equipment: None }
    }
}

/// From widths and heights in map units.
fn hulls(boxes: [(f32, f32); 3], metres_per_unit: f32) -> [Hull; 3] {
    boxes.map(|(width, height)| Hull {
        radius: width * 0.5 * metres_per_unit,
        height: height * metres_per_unit,
    })
}
