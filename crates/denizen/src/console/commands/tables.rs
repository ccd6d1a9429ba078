//! Tables, and the rows that stand for NPCs, spawn points, pools and scenes.

use denizen_core::{Entity, PointState, PoolStatus, Someone, SpawnPoint, World};

use crate::console::names::{called, place, rounded};

pub const SOMEONE_HEADER: [&str; 6] = ["id", "name", "kind", "state", "health", "position"];
pub const POINT_HEADER: [&str; 5] = ["point", "kind", "name", "pool", "now"];
pub const POOL_HEADER: [&str; 6] = ["pool", "parent", "cap", "present", "pending", "switch"];
pub const SCENE_HEADER: [&str; 4] = ["scene", "stage", "actor", "reason"];
const MOST_ROWS: usize = 100;

/// Of the rows that hold `wanted`, in any case.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    wanted: &str,
) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let mut rows = rows.filter(|row| row.iter().any(|cell| cell.to_lowercase().contains(&wanted)));
    let shown: Vec<[String; N]> =
        [header.map(str::to_owned)].into_iter().chain(rows.by_ref().take(MOST_ROWS)).collect();
    if shown.len() == 1 {
        return vec!["there are none".to_owned()];
    }
    let widths: [usize; N] =
        std::array::from_fn(|column| shown.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let padded =
            |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width + 2 - cell.chars().count());
        row.iter().zip(widths).map(padded).collect::<String>().trim_end().to_owned()
    };
    let more = Some(rows.count()).filter(|&more| more > 0);
    shown.iter().map(line).chain(more.map(|more| format!("and {more} more"))).collect()
}

pub fn or_dash(text: Option<&str>) -> String {
    text.unwrap_or("-").to_owned()
}

pub fn someone_row(world: &World, someone: Someone<'_>) -> [String; 6] {
    let life = if someone.is_alive() { "alive" } else { "dead" };
    [
        someone.id().to_string(),
        or_dash(someone.name()),
        someone.kind().unwrap_or("actor").to_owned(),
        world.npc(someone.id()).map_or(life, |npc| npc.state()).to_owned(),
        format!("{}/{}", rounded(someone.health()), rounded(someone.full_health())),
        place(world, someone.position()),
    ]
}

pub fn point_row(world: &World, point: SpawnPoint<'_>) -> [String; 5] {
    let now = match point.state() {
        PointState::Living(id) => called(world, id),
        PointState::Object => "its object".to_owned(),
        PointState::Pending { is_held: true, .. } => "waits for its boss".to_owned(),
        PointState::Pending { seconds_left, .. } if seconds_left.is_finite() => {
            format!("due in {} s", rounded(seconds_left))
        }
        PointState::Pending { .. } => "gone for good".to_owned(),
        _ => if point.is_active() { "idle" } else { "off" }.to_owned(),
    };
    [point.identity().to_owned(), point.kind().to_owned(), or_dash(point.name()), or_dash(point.pool()), now]
}

pub fn pool_row(pool: PoolStatus<'_>) -> [String; 6] {
    let switch = match (pool.is_active, pool.is_running) {
        (false, _) => "off",
        (true, false) => "on, not drawn",
        (true, true) => "on",
    };
    let cap = if pool.cap == 0 { "-".to_owned() } else { pool.cap.to_string() };
    let [present, pending] = [pool.present, pool.pending].map(|count| count.to_string());
    [pool.name.to_owned(), or_dash(pool.parent), cap, present, pending, switch.to_owned()]
}

pub fn scene_row(world: &World, entity: Entity<'_>) -> Option<[String; 4]> {
    let scene = entity.scene()?;
    let name = entity.name().map_or_else(|| format!("at {}", place(world, entity.position())), str::to_owned);
    let actor = or_dash(scene.actor.map(|id| called(world, id)).as_deref());
    Some([name, scene.stage.name().to_owned(), actor, scene.reason.to_owned()])
}
