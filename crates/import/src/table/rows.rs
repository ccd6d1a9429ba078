//! Turns rows into entries and pools.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen_core::internal::{
    EntryInternals, PoolInternals, SpawnRules, ValueInternals, Written, did_you_mean,
};
use denizen_core::{EntryFormation, Error, Result, Spawn, SpawnEntry, SpawnPool, Value, Waypoint};

use super::cells::{Decimals, flag, invalid, require_headers};
use super::columns::{Columns, Role, fold};

const POOL_SETTINGS: [&str; 7] =
    ["pool_cap", "pool_parent", "pool_weight", "pool_group", "pool_active", "pool_chance", "pool_game_event"];

pub struct Row<'a> {
    cells: &'a [&'a str],
    columns: &'a Columns,
    decimals: Decimals,
    written: Written,
}

impl<'a> Row<'a> {
    pub fn new(
        file: &Arc<str>,
        line: u32,
        cells: &'a [&'a str],
        columns: &'a Columns,
        decimals: Decimals,
    ) -> Result<Self> {
        let has_header =
            |place: usize| columns.all.get(place).is_some_and(|column| column.role != Role::Nameless);
        require_headers(cells, has_header)?;
        let written = Written { file: file.clone(), line, columns: Some(columns.labels.clone()) };
        Ok(Self { cells, columns, decimals, written })
    }

    fn cell(&self, field: &str) -> Option<&'a str> {
        self.cells.get(self.columns.place(field)?).copied().filter(|cell| !cell.is_empty())
    }

    fn blame(&self, field: &str, error: Error) -> Error {
        self.written.blame(field, error)
    }

    fn read<T>(&self, field: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.cell(field).map(read).transpose().map_err(|error| self.blame(field, error))
    }

    pub fn entry(&self, rules: SpawnRules<'_>) -> Result<SpawnEntry> {
        let (field, kind) = match (self.cell("kind"), self.cell("object")) {
            (Some(kind), None) => ("kind", kind),
            (None, Some(class)) => ("object", class),
            (None, None) => return Err(self.blame("kind", invalid("the row has no kind"))),
            _ => return Err(self.blame("object", invalid("a row has a kind or an object's class, not both"))),
        };
        let is_object = field == "object";
        let check = |spawn: &Spawn| rules.check(spawn, is_object).map(drop);
        let spawn = self.spawn(kind, rules, |_| Ok(())).and_then(|spawn| check(&spawn).map(|()| spawn));
        // Only a row that is at fault is built again, a cell at a time, to find the column.
        let spawn = spawn.or_else(|error| {
            check(&Spawn::of(kind)).map_err(|error| self.blame(field, error))?;
            self.spawn(kind, rules, check).and(Err(error))
        })?;
        let mut entry = SpawnEntry::new(spawn)
            .object(is_object)
            .autospawn(self.read("autospawn", flag)?.unwrap_or(true))
            .written(self.written.clone());
        if let Some([least, most]) = self.respawn()? {
            entry = entry.respawn(least, most);
        }
        if let Some(pool) = self.cell("pool") {
            entry = entry.pool(pool);
        }
        if let Some(event) = self.nonzero_name_or_key("game_event") {
            entry = entry.during(event);
        }
        if let Some(formation) = self.formation(rules)? {
            entry = entry.formation(formation);
        }
        if let Some(boss) = self.other_entry("linked_to") {
            entry = entry.linked_to(&boss);
        }
        let weight = |field| self.read(field, |cell| self.decimals.weight(cell));
        Ok(match (weight("weight")?, weight("spawn_chance")?) {
            (Some(_), Some(_)) => {
                return Err(self.blame("spawn_chance", invalid("the row has a `weight` as well")));
            }
            (Some(weight), _) if !self.cell("weight").is_some_and(is_percentage) => entry.weight(weight),
            (Some(percent), _) | (_, Some(percent)) => entry.chance(percent),
            (None, None) => entry,
        })
    }

    /// A spreadsheet may have given a whole number a decimal.
    fn name_or_key(&self, field: &str) -> Option<&'a str> {
        self.cell(field).map(|cell| cell.strip_suffix(".0").unwrap_or(cell))
    }

    /// A name, or a key in any spelling that the column `key` takes. Bare digits stay as they are, since `007` may be a name.
    fn other_entry(&self, field: &str) -> Option<String> {
        let cell = self.name_or_key(field)?;
        let is_bare = cell.bytes().all(|byte| byte.is_ascii_digit());
        Some(match self.decimals.whole::<u64>(cell, u64::MAX) {
            Ok(key) if !is_bare => key.to_string(),
            _ => cell.to_owned(),
        })
    }

    /// A database writes 0 for none.
    fn nonzero_name_or_key(&self, field: &str) -> Option<&'a str> {
        self.name_or_key(field).filter(|&cell| cell != "0")
    }

    /// A database fills the columns of a row that has no leader with zeros.
    fn formation(&self, rules: SpawnRules<'_>) -> Result<Option<EntryFormation>> {
        let number = |field| self.read(field, |cell| self.decimals.number(cell));
        let (distance, angle) = (number("formation_distance")?, number("formation_angle")?);
        let Some(leader) = self.other_entry("formation_leader").filter(|leader| leader != "0") else {
            return match distance.filter(|&distance| distance != 0.0) {
                Some(_) => {
                    Err(self.blame("formation_distance", invalid("the row has no `formation_leader`")))
                }
                None => Ok(None),
            };
        };
        let mut formation = EntryFormation::on(&leader)
            .follows(self.read("formation_follows", flag)?.unwrap_or(true))
            .assists(self.read("formation_assists", flag)?.unwrap_or(true))
            .evades_together(self.read("formation_evades", flag)?.unwrap_or(false));
        if let Some(distance) = distance {
            formation = formation.distance(distance * rules.frame().metres_per_unit());
        }
        if let Some(angle) = angle {
            formation = formation.angle(angle);
        }
        Ok(Some(formation))
    }

    fn respawn(&self) -> Result<Option<[f32; 2]>> {
        let seconds = |field| self.read(field, |cell| self.decimals.seconds(cell));
        let (least, most) = (seconds("respawn_min")?, seconds("respawn_max")?);
        let ends = least.or(most).zip(most.or(least)).map(<[f32; 2]>::from);
        match (self.read("respawn", |cell| self.decimals.range(cell))?, ends) {
            (Some(_), Some(_)) => {
                Err(self.blame("respawn", invalid("the row has `respawn_min` or `respawn_max` as well")))
            }
            (range, ends) => Ok(range.or(ends)),
        }
    }

    /// `check` is shown the spawn after each cell.
    fn spawn(
        &self,
        kind: &str,
        rules: SpawnRules<'_>,
        check: impl Fn(&Spawn) -> Result<()>,
    ) -> Result<Spawn> {
        let (mut spawn, mut position) = (Spawn::of(kind), [None; 3]);
        for (&cell, column) in self.cells.iter().zip(&self.columns.all).filter(|(cell, _)| !cell.is_empty()) {
            let role = &column.role;
            let axis = ["x", "y", "z"].iter().position(|&axis| *role == Role::Field(axis));
            let next = if axis.is_some() || *role == Role::Field("position") {
                self.with_coordinates(&mut position, axis, cell)
                    .map(|()| spawn.at(rules.frame().to_world(position.map(Option::unwrap_or_default))))
            } else {
                self.with_cell(spawn, kind, role, cell, rules)
            };
            spawn = next.and_then(|next| check(&next).map(|()| next)).map_err(|error| column.blame(error))?;
        }
        match position.iter().position(Option::is_none).map(|axis| ["x", "y", "z"][axis]) {
            Some(axis) if self.columns.place(axis).is_some() => {
                Err(self.blame(axis, invalid("the cell is empty")))
            }
            Some(_) => Err(self.blame("position", invalid("the cell is empty"))),
            None => Ok(spawn),
        }
    }

    fn with_coordinates(
        &self,
        position: &mut [Option<f32>; 3],
        axis: Option<usize>,
        cell: &str,
    ) -> Result<()> {
        match axis {
            Some(axis) if position[axis].is_none() => position[axis] = Some(self.decimals.number(cell)?),
            None if *position == [None; 3] => *position = self.decimals.point(cell)?.map(Some),
            _ => return Err(invalid("the row gives its position twice")),
        }
        Ok(())
    }

    fn with_cell(
        &self,
        spawn: Spawn,
        kind: &str,
        role: &Role,
        cell: &str,
        rules: SpawnRules<'_>,
    ) -> Result<Spawn> {
        let (number, frame) = (|| self.decimals.number(cell), rules.frame());
        Ok(match role {
            Role::Field("facing") => spawn.facing(number()?),
            Role::Field("name") => spawn.named(cell),
            Role::Field("key") => spawn.key(self.decimals.whole(cell, u64::MAX)?),
            Role::Field("level") => spawn.level(self.decimals.whole(cell, u16::MAX.into())?),
            Role::Field("health") => spawn.health(number()?),
            Role::Field("faction") => spawn.faction(cell),
            Role::Field("phases") => spawn.phases(self.decimals.whole(cell, u32::MAX.into())?),
            Role::Field("squad") => spawn.squad(cell),
            Role::Field("groupname") => spawn.group(cell),
            Role::Field("wander") => spawn.wander(number()? * frame.metres_per_unit()),
            Role::Field("waypoints") => {
                let stops = self.decimals.waypoints(cell)?.into_iter();
                spawn.waypoints(stops.map(|(at, pause)| Waypoint::at(frame.to_world(at)).pause(pause)))
            }
            Role::Field("default_state") => spawn.default_state(cell),
            Role::Field("on_spawn") => spawn.on_spawn(cell),
            Role::Field("attackable") => spawn.attackable(flag(cell)?),
            Role::Field("unseen") => spawn.unseen(flag(cell)?),
            Role::Field("lifetime") => spawn.lifetime(number()?),
            Role::Stat(name) => spawn.stat(name, number()?),
            Role::Variable(folded) => {
                let (name, value) = self.variable(kind, folded, cell, rules)?;
                spawn.var(name, value)
            }
            _ => spawn,
        })
    }

    /// A cell is read as the same sort of value as the kind declares.
    fn variable<'r>(
        &self,
        kind: &str,
        folded: &str,
        cell: &str,
        rules: SpawnRules<'r>,
    ) -> Result<(&'r str, Value)> {
        if self.cell("object").is_some() {
            return Err(invalid("an object has no variables"));
        }
        let Some((name, first)) = rules.variables_of(kind)?.find(|(name, _)| fold(name) == folded) else {
            let names = rules.variables_of(kind)?.map(|(name, _)| name);
            return Err(did_you_mean(&format!("variable of `{kind}` called"), folded, names));
        };
        let number = || self.decimals.double(cell).map(Value::from);
        let point = || self.decimals.point(cell).map(|point| rules.frame().to_world(point).into());
        let value = match first {
            Value::Flag(_) => flag(cell)?.into(),
            Value::Number(_) => number()?,
            Value::Point(_) => point()?,
            Value::Text(_) => cell.into(),
            Value::List(_) => Value::list_in(cell),
            Value::Record(_) => return Err(invalid("a cell cannot hold a record")),
            _ => number()
                .or_else(|_| point())
                .or_else(|_| flag(cell).map(Value::from))
                .unwrap_or_else(|_| cell.into()),
        };
        Ok((name, value))
    }
}

/// The pools that a table declares. In a table of entries, any of a pool's rows may give each setting.
#[derive(Default)]
pub struct Pools {
    declared: Vec<(SpawnPool, Settings)>,
    by_name: BTreeMap<String, usize>,
}

/// The text of each setting that has been given, with its line.
type Settings = [Option<(String, u32)>; POOL_SETTINGS.len()];

impl Pools {
    pub fn take_from(&mut self, row: &Row<'_>) -> Result<()> {
        if !row.columns.is_of_pools && POOL_SETTINGS.iter().all(|field| row.cell(field).is_none()) {
            return Ok(());
        }
        let name = row.cell("pool").ok_or_else(|| row.blame("pool", invalid("the row names no pool")))?;
        let place = *self.by_name.entry(name.to_owned()).or_insert(self.declared.len());
        if place == self.declared.len() {
            self.declared.push((SpawnPool::new(name).written(row.written.clone()), Settings::default()));
        }
        let (pool, settings) = &mut self.declared[place];
        for (field, setting) in POOL_SETTINGS.into_iter().zip(settings) {
            match (row.cell(field), &setting) {
                (Some(cell), None) => {
                    *pool = with_setting(pool.clone(), field, cell, row)
                        .map_err(|error| row.blame(field, error))?;
                    *setting = Some((cell.to_owned(), row.written.line));
                }
                (Some(cell), Some((earlier, line))) if cell != earlier => {
                    let message =
                        format!("line {line} gives `{earlier}` for the pool `{name}`, and this `{cell}`");
                    return Err(row.blame(field, invalid(message)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<SpawnPool> {
        self.declared.into_iter().map(|(pool, _)| pool).collect()
    }
}

fn is_percentage(cell: &str) -> bool {
    cell.ends_with('%')
}

fn with_setting(pool: SpawnPool, field: &str, cell: &str, row: &Row<'_>) -> Result<SpawnPool> {
    Ok(match field {
        "pool_cap" => pool.cap(row.decimals.whole(cell, u32::MAX.into())?),
        "pool_parent" => pool.parent(cell),
        "pool_weight" if !is_percentage(cell) => pool.weight(row.decimals.weight(cell)?),
        "pool_weight" | "pool_chance" => pool.chance(row.decimals.weight(cell)?),
        "pool_game_event" => match row.nonzero_name_or_key(field) {
            Some(event) => pool.during(event),
            None => pool,
        },
        "pool_group" => pool.group(flag(cell)?),
        _ => pool.active(flag(cell)?),
    })
}
