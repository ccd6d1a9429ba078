//! A project's `denizen.toml`.

mod serving;
mod terrain;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use denizen_core::internal::{Hours, did_you_mean};
use denizen_core::{Dormancy, Error, ErrorKind, GameEvent, Problem, Relationship, Result, Severity};

use denizen_import::{HeightFile, Scope, Text, Whereabouts};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::level_file::{is_baked, is_source};
use crate::listing::{files_in, is_called};

pub use serving::{InstanceSource, Serving, Territories};

pub const NAME: &str = "denizen.toml";
const LARGEST: usize = 16 << 20;
const KEYS: [&str; 14] = [
    "level",
    "difficulty",
    "navmesh",
    "terrain",
    "exact_sizes",
    "metres_per_unit",
    "tick_rate",
    "path_budget",
    "factions",
    "dormancy",
    "clock",
    "game_events",
    "zones",
    "instances",
];
const DORMANCY_KEYS: [&str; 3] = ["slow_beyond", "slow_think_rate", "dormant_beyond"];
const BACKSLASH: &str = "a `\\` between double quotes is an escape, so write paths with `/`";
/// Thinks per second.
const SLOW_THINK_RATE: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// `None` for a level file on its own.
    pub folder: Option<PathBuf>,
    pub scope: Scope,
    pub level: PathBuf,
    pub navmesh: Option<PathBuf>,
    pub terrain: Option<HeightFile>,
    pub exact_sizes: Option<usize>,
    pub metres_per_unit: Option<f32>,
    pub tick_rate: Option<u32>,
    pub path_budget: Option<usize>,
    pub difficulty: denizen_core::Difficulty,
    pub dormancy: Dormancy,
    pub hours: Hours,
    pub game_events: Vec<GameEvent>,
    pub serving: Serving,
    pub factions: Vec<String>,
    pub relationships: Vec<(String, String, Relationship)>,
    pub problems: Vec<Problem>,
}

impl Manifest {
    /// For a project folder, its `denizen.toml`, or a level file.
    pub fn find(path: &Path) -> Result<Self> {
        let folder = match path.parent() {
            _ if path.names_a_folder() => path,
            Some(folder) if is_called(path, NAME) && path.names_anything() => folder,
            _ => return Ok(Self { level: path.to_owned(), scope: Scope::round(path), ..Self::default() }),
        };
        let mut manifest = Self::of_folder(folder)?;
        if manifest.level.as_os_str().is_empty() {
            manifest.level = only_level(&files_in(folder)?, &manifest.scope, manifest.terrain.is_some())
                .map_err(|error| error.in_file(folder.display()))?;
        }
        Ok(manifest)
    }

    /// Its `level` is empty unless the file names one.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let scope = Scope::of_folder(folder);
        let mut manifest = Self { folder: Some(folder.to_owned()), scope: scope.clone(), ..Self::default() };
        if let Some(file) = files_in(folder)?.iter().find(|file| is_called(file, NAME)) {
            let read = |read: Text| {
                manifest.problems.extend(read.problem);
                Reader { text: &read.text, file, scope: &scope }.read(&mut manifest)
            };
            let text = scope.admit(file).and_then(|()| Text::read(file));
            text.and_then(read).map_err(|error| error.in_file(file.display()))?;
        }
        Ok(manifest)
    }
}

/// A terrain needs none, and a bake of it that lies there may be stale.
fn only_level(files: &[PathBuf], scope: &Scope, has_terrain: bool) -> Result<PathBuf> {
    let is_model = |file: &Path| scope.admit(file).is_ok() && denizen_import::is_model(file);
    let is_source = |file: &Path| is_source(file) && !is_model(file);
    let test: &dyn Fn(&Path) -> bool =
        if has_terrain || files.iter().any(|file| is_source(file)) { &is_source } else { &is_baked };
    match files.iter().filter(|file| test(file)).collect::<Vec<_>>()[..] {
        [level] => scope.admit(level).map(|()| level.clone()),
        [] if has_terrain => Ok(PathBuf::new()),
        [] => Err(Error::new(
            ErrorKind::Format,
            format!("not a project: it holds no level, and no {NAME} that names one"),
        )),
        _ => Err(Error::new(
            ErrorKind::Format,
            format!("it holds several levels; name one as `level` in {NAME}, or give its path"),
        )),
    }
}

struct Reader<'a> {
    text: &'a str,
    file: &'a Path,
    scope: &'a Scope,
}

type Item<'a> = Spanned<DeValue<'a>>;

impl Reader<'_> {
    fn at(&self, offset: usize, error: Error) -> Error {
        error.at_line(self.line_of(offset))
    }

    fn line_of(&self, offset: usize) -> u32 {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
    }

    fn wrong(&self, key: &str, value: &Item<'_>, wanted: &str) -> Error {
        self.at(value.span().start, Error::new(ErrorKind::InvalidValue, format!("`{key}` must be {wanted}")))
    }

    fn read(&self, manifest: &mut Manifest) -> Result<()> {
        if self.text.len() > LARGEST {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("the file is larger than {} MiB", LARGEST >> 20),
            ));
        }
        let syntax = |error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self.text.lines().nth(self.line_of(offset) as usize - 1).unwrap_or_default();
            let hint = if line.contains('\\') { format!("; {BACKSLASH}") } else { String::new() };
            let message = format!("{}{hint}", error.message());
            self.at(offset, Error::new(ErrorKind::Format, message))
        };
        for (key, value) in DeTable::parse(self.text).map_err(syntax)?.get_ref() {
            let name: &str = key.get_ref();
            match name {
                "level" => manifest.level = self.path(name, value)?,
                "navmesh" => manifest.navmesh = Some(self.path(name, value)?),
                "terrain" => manifest.terrain = Some(self.terrain(value)?),
                "exact_sizes" => manifest.exact_sizes = Some(self.whole(name, value, 256)? as usize),
                "metres_per_unit" => {
                    manifest.metres_per_unit = Some(self.number(name, value, 1e-5, 1e3)? as f32)
                }
                "tick_rate" => manifest.tick_rate = Some(self.whole(name, value, 1000)?),
                "path_budget" => {
                    manifest.path_budget = Some(self.whole(name, value, 1_000_000_000)? as usize)
                }
                "difficulty" => {
                    let word = value
                        .get_ref()
                        .as_str()
                        .ok_or_else(|| self.wrong(name, value, "easy, normal or hard, in quotes"))?;
                    manifest.difficulty = word.parse().map_err(|error| self.at(value.span().start, error))?;
                }
                "dormancy" => manifest.dormancy = self.dormancy(value)?,
                "clock" => manifest.hours = self.clock(value)?,
                "game_events" => manifest.game_events = self.game_events(value)?,
                "zones" => self.zones(value, &mut manifest.serving)?,
                "instances" => manifest.serving.instances = self.instances(value)?,
                "factions" => self.factions(value, manifest)?,
                _ => return Err(self.at(key.span().start, did_you_mean("key", name, KEYS))),
            }
        }
        Ok(())
    }

    fn path(&self, key: &str, value: &Item<'_>) -> Result<PathBuf> {
        let text = value.get_ref().as_str().filter(|text| !text.is_empty());
        let text = text.ok_or_else(|| self.wrong(key, value, "a file's name, in quotes"))?;
        if text.contains(char::is_control) {
            return Err(self.wrong(key, value, &format!("a file's name; {BACKSLASH}")));
        }
        let folder = self.file.parent().unwrap_or(self.file);
        self.scope.locate(folder, text).map_err(|error| self.at(value.span().start, error))
    }

    fn number(&self, key: &str, value: &Item<'_>, least: f64, most: f64) -> Result<f64> {
        let number = match value.get_ref() {
            DeValue::Integer(integer) => {
                i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|integer| integer as f64)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        number
            .filter(|number| (least..=most).contains(number))
            .ok_or_else(|| self.wrong(key, value, &format!("a number from {least} to {most}")))
    }

    fn whole(&self, key: &str, value: &Item<'_>, most: u32) -> Result<u32> {
        let number = self.number(key, value, 1.0, most.into())?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.wrong(key, value, "a whole number")) }
    }

    fn flag(&self, key: &str, value: &Item<'_>) -> Result<bool> {
        value.get_ref().as_bool().ok_or_else(|| self.wrong(key, value, "true or false"))
    }

    fn dormancy(&self, table: &Item<'_>) -> Result<Dormancy> {
        let wanted = "a table, with `slow_beyond` or `dormant_beyond`";
        let (mut dormancy, mut slow, mut rate) = (Dormancy::new(), None, None);
        for (key, value) in table.get_ref().as_table().ok_or_else(|| self.wrong("dormancy", table, wanted))? {
            let name: &str = key.get_ref();
            let number = |least, most| self.number(name, value, least, most).map(|number| number as f32);
            match name {
                "slow_beyond" => slow = Some(number(0.0, 1e5)?),
                "slow_think_rate" => rate = Some((number(0.01, 1000.0)?, value)),
                "dormant_beyond" => dormancy = dormancy.dormant_beyond(number(1.0, 1e5)?),
                _ => return Err(self.at(key.span().start, did_you_mean("key", name, DORMANCY_KEYS))),
            }
        }
        match (slow, rate) {
            (Some(distance), _) => {
                Ok(dormancy.slow_beyond(distance, rate.map_or(SLOW_THINK_RATE, |rate| rate.0)))
            }
            (None, Some((_, rate))) => Err(self.wrong("slow_think_rate", rate, "given with `slow_beyond`")),
            (None, None) => Ok(dormancy),
        }
    }

    fn clock(&self, table: &Item<'_>) -> Result<Hours> {
        let (mut hours, wanted) = (Hours::default(), "a table, with `hour` or `day_length`");
        for (key, value) in table.get_ref().as_table().ok_or_else(|| self.wrong("clock", table, wanted))? {
            let name: &str = key.get_ref();
            hours = match name {
                "hour" => hours.starting_at(self.number(name, value, 0.0, 24.0)? as f32)?,
                "day_length" => hours.with_day_of(self.number(name, value, 1.0, f64::INFINITY)? as f32)?,
                _ => return Err(self.at(key.span().start, did_you_mean("key", name, ["hour", "day_length"]))),
            };
        }
        Ok(hours)
    }

    fn game_events(&self, table: &Item<'_>) -> Result<Vec<GameEvent>> {
        let events = table
            .get_ref()
            .as_table()
            .ok_or_else(|| self.wrong("game_events", table, "a table of events"))?;
        let mut all = Vec::new();
        for (name, value) in events {
            let (name, event) = (name.get_ref(), GameEvent::new(name.get_ref()));
            let hour = |item| self.number(name, item, 0.0, 24.0).map(|hour| hour as f32);
            all.push(match (value.get_ref().as_bool(), value.get_ref().as_array().map(|hours| &hours[..])) {
                (Some(is_on), _) => event.starts_on(is_on),
                (_, Some([from, to])) => event.hours(hour(from)?, hour(to)?),
                _ => return Err(self.wrong(name, value, "its hours, such as [20, 6], or true or false")),
            });
        }
        Ok(all)
    }

    /// A slip in a stock faction's name would otherwise make a new faction, in silence.
    fn doubt_faction(&self, name: &str, offset: usize) -> Option<Problem> {
        let stock = denizen_core::internal::stock_factions;
        let is_near =
            |known: &&str| strsim::damerau_levenshtein(&format!("{:.60}", name.to_lowercase()), known) <= 1;
        let meant = stock().find(is_near).filter(|&meant| meant != name)?;
        let message = format!("`{name}` is a new faction; did you mean `{meant}`?");
        Some(Problem::new(
            Severity::Warning,
            message,
            &self.file.display().to_string(),
            Some(self.line_of(offset)),
        ))
    }

    fn factions(&self, value: &Item<'_>, manifest: &mut Manifest) -> Result<()> {
        let factions =
            value.get_ref().as_table().ok_or_else(|| self.wrong("factions", value, "a table of factions"))?;

        manifest
            .problems
            .extend(factions.keys().filter_map(|name| self.doubt_faction(name.get_ref(), name.span().start)));
        manifest.factions.extend(factions.keys().map(|name| name.get_ref().to_string()));
        let known: BTreeSet<&str> = denizen_core::internal::stock_factions()
            .chain(factions.keys().map(|name| &**name.get_ref()))
            .collect();
        for (observer, feelings) in factions {
            let wanted = "a table of relationships, such as `player = \"hate\"`";
            for (target, feeling) in feelings
                .get_ref()
                .as_table()
                .ok_or_else(|| self.wrong(observer.get_ref(), feelings, wanted))?
            {
                let name: &str = target.get_ref();
                if !known.contains(name) {
                    return Err(
                        self.at(target.span().start, did_you_mean("faction", name, known.iter().copied()))
                    );
                }
                let word = feeling
                    .get_ref()
                    .as_str()
                    .ok_or_else(|| self.wrong(name, feeling, "a relationship, in quotes"))?;
                let relationship = word.parse().map_err(|error| self.at(feeling.span().start, error))?;
                manifest.relationships.push((observer.get_ref().to_string(), name.to_owned(), relationship));
            }
        }
        Ok(())
    }
}
