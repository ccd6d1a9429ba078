//! Whether a brush entity blocks bodies and sight.

use denizen_core::internal::{MONSTER_CLIP, Material, Role};
use glam::Vec3;

use super::{Contents, Dialect};
use crate::entity::Entity;

/// Quake's flag for "not on normal difficulty", which deathmatch-only entities carry too.
const NOT_ON_NORMAL: u32 = 512;

const PHYSICS_DEBRIS: u32 = 16384;

/// Beginnings of Source's `func_` classes that only mark out a space, or that stop no NPC.
const SOURCE_VOLUMES: &str = "func_areaportal func_occluder func_viscluster func_dust func_smokevolume \
    func_precipitation func_clip_vphysics func_vehicleclip func_nav_ func_nobuild func_nogrenades \
    func_respawn func_regenerate func_capturezone func_noportal_volume func_portal_ func_fish_pool \
    func_playerinfected_clip func_playerghostinfected_clip func_no_defuse func_instance";

/// Whether the compiler merges its brushes into the world, so that it never exists in the game.
pub fn is_world(class: &str) -> bool {
    matches!(class, "worldspawn" | "func_group") || class.starts_with("func_detail")
}

/// Whether the game removes it from a single-player level at normal difficulty.
pub fn is_absent(entity: &Entity, dialect: Dialect) -> bool {
    dialect == Dialect::Quake && !is_world(&entity.class) && entity.flag(NOT_ON_NORMAL)
}

/// Whether its brushes take part in the level when it starts, moving or not.
pub fn is_tangible(entity: &Entity, dialect: Dialect) -> bool {
    let passable_flag = match entity.class.as_str() {
        _ if is_absent(entity, dialect) => return false,
        class
            if dialect == Dialect::Source
                && SOURCE_VOLUMES.split(' ').any(|start| class.starts_with(start)) =>
        {
            return false;
        }
        "func_brush" | "func_monitor" | "func_reflective_glass" if dialect == Dialect::Source => {
            return is_switched_solid(entity);
        }
        "func_lod" => return entity.switch("solid").unwrap_or(true),
        "func_physbox" | "func_physbox_multiplayer" => PHYSICS_DEBRIS,
        "func_tracktrain" | "func_tanktrain" | "func_vehicle" => 8,
        "func_illusionary" => return liquid(entity).is_some(),
        "func_detail_illusionary"
        | "func_illusionary_visblocker"
        | "func_ladder"
        | "func_monsterclip"
        | "func_friction"
        | "func_mortar_field"
        | "func_tankcontrols"
        | "func_traincontrols"
        | "func_vehiclecontrols"
        | "func_episodegate"
        | "func_areaportal"
        | "func_buyzone"
        | "func_bomb_target"
        | "func_hostage_rescue" => return false,
        "func_wall_toggle" | "func_rot_button" | "momentary_rot_button" => 1,
        "func_conveyor" => 2,
        "func_door" | "func_door_rotating" | "func_movelinear" | "func_train" | "func_pendulum" => 8,
        "func_rotating" => 64,
        "worldspawn" | "momentary_door" | "button_target" | "prop_door_rotating" => 0,
        class if class.starts_with("func_") || class.starts_with("prop_") => 0,
        _ => return false,
    };
    let passable = entity.flag(passable_flag) || entity.number("zhlt_noclip") == Some(1.0);
    dialect == Dialect::Quake || !passable || liquid(entity).is_some()
}

/// An area goes by where a body's feet are, so the brushes grow by a body's width and height.
pub fn monster_clip(entity: &mut Entity) -> Role {
    let body = Vec3::new(16.0, 64.0, 16.0) * entity.metres(1.0);
    for shape in &mut entity.shapes {
        let centre = shape.bounds().centre();
        for vertex in &mut shape.vertices {
            let outward = (Vec3::from(*vertex) - centre).signum();
            *vertex = (Vec3::from(*vertex) + outward.with_y(outward.y.min(0.0)) * body).into();
        }
    }
    Role::Area(MONSTER_CLIP.to_owned())
}

fn is_switched_solid(entity: &Entity) -> bool {
    match entity.number("solidity").map(|solidity| solidity as i32) {
        Some(1) => false,
        Some(2) => true,
        _ => entity.switch("startdisabled") != Some(true),
    }
}

/// GoldSrc turns a whole entity into a liquid with a negative `skin`.
fn liquid(entity: &Entity) -> Option<Material> {
    match entity.number("skin").map(|skin| skin as i32) {
        Some(-3) => Some(Material::Water),
        Some(-4 | -5) => Some(Material::Hazard),
        _ => entity.class.starts_with("func_water").then_some(Material::Water),
    }
}

/// How an entity's keys change the materials of its brushes.
pub struct Finish {
    liquid: Option<Material>,
    translucent: bool,
    shows_holes: bool,
}

impl Finish {
    pub fn of(entity: &Entity, dialect: Dialect) -> Self {
        let render_mode = entity.number("rendermode").map_or(0, |mode| mode as i32);
        let translucent = match (dialect, render_mode) {
            _ if is_world(&entity.class) => false,
            (Dialect::Quake, _) => entity.positive("alpha").is_some_and(|alpha| alpha < 1.0),
            (Dialect::GoldSrc, 1..=3) => entity.number("renderamt").unwrap_or(0.0) < 255.0,
            (Dialect::GoldSrc, mode) => mode == 5,
            (Dialect::Source, 0) => false,
            (Dialect::Source, 1..=4) => entity.number("renderamt").unwrap_or(255.0) < 255.0,
            (Dialect::Source, _) => true,
        };
        Self {
            liquid: liquid(entity),
            translucent: translucent || entity.class == "func_detail_fence",
            shows_holes: dialect != Dialect::GoldSrc || render_mode == 4,
        }
    }

    pub fn material(&self, contents: Contents) -> Option<Material> {
        match contents {
            Contents::Origin | Contents::Empty => None,
            Contents::Screen => Some(Material::Screen),
            _ if self.liquid.is_some() => self.liquid,
            Contents::Trigger => Some(Material::Clip),
            Contents::Grate if self.shows_holes => Some(Material::Clip),
            Contents::Grate | Contents::Of(Material::Solid) if self.translucent => Some(Material::Clip),
            Contents::Grate => Some(Material::Solid),
            Contents::Of(material) => Some(material),
        }
    }
}
