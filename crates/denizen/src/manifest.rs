//! A project's `denizen.toml`.

use std::path::{Path, PathBuf};

use denizen_core::internal::did_you_mean;
use denizen_core::{Dormancy, Error, ErrorKind, Relationship, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::folder::files_in;
use crate::level_file::{is_baked, is_source};

const NAME: &str = "denizen.toml";
const KEYS: [&str; 8] =
    ["level", "difficulty", "navmesh", "metres_per_unit", "tick_rate", "path_budget", "factions", "dormancy"];
const DORMANCY_KEYS: [&str; 3] = ["slow_beyond", "slow_think_rate", "dormant_beyond"];
/// Thinks per second.
const SLOW_THINK_RATE: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// `None` for a level file on its own.
    pub folder: Option<PathBuf>,
    pub level: PathBuf,
    pub navmesh: Option<PathBuf>,
    pub metres_per_unit: Option<f32>,
    pub tick_rate: Option<u32>,
    pub path_budget: Option<usize>,
    pub difficulty: denizen_core::Difficulty,
    pub dormancy: Dormancy,
    pub factions: Vec<String>,
    pub relationships: Vec<(String, String, Relationship)>,
}

impl Manifest {
    /// For a project folder, its `denizen.toml`, or a level file.
    pub fn find(path: &Path) -> Result<Self> {
        let folder = match path.parent() {
            _ if path.is_dir() => path,
            Some(folder)
                if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(NAME)) && path.exists() =>
            {
                folder
            }
            _ => return Ok(Self { level: path.to_owned(), ..Self::default() }),
        };
        let mut manifest = Self::of_folder(folder)?;
        if manifest.level.as_os_str().is_empty() {
            manifest.level =
                only_level(&files_in(folder)?).map_err(|error| error.in_file(folder.display()))?;
        }
        Ok(manifest)
    }

    /// Its `level` is empty unless the file names one.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let mut manifest = Self { folder: Some(folder.to_owned()), ..Self::default() };
        let files = files_in(folder)?;
        if let Some(file) =
            files.iter().find(|file| file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(NAME)))
        {
            let text = denizen_import::read_text(file)?;
            Reader { text: &text, folder }
                .read(&mut manifest)
                .map_err(|error| error.in_file(file.display()))?;
        }
        Ok(manifest)
    }
}

fn only_level(files: &[PathBuf]) -> Result<PathBuf> {
    let is_source = |file: &Path| is_source(file) && !crate::ModelFile::is_model(file);
    let test: &dyn Fn(&Path) -> bool =
        if files.iter().any(|file| is_source(file)) { &is_source } else { &is_baked };
    match files.iter().filter(|file| test(file)).collect::<Vec<_>>()[..] {
        [level] => Ok(level.clone()),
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
    folder: &'a Path,
}

type Item<'a> = Spanned<DeValue<'a>>;

impl Reader<'_> {
    fn at(&self, offset: usize, error: Error) -> Error {
        error.at_line(self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1)
    }

    fn wrong(&self, key: &str, value: &Item<'_>, wanted: &str) -> Error {
        self.at(value.span().start, Error::new(ErrorKind::InvalidValue, format!("`{key}` must be {wanted}")))
    }

    fn read(&self, manifest: &mut Manifest) -> Result<()> {
        let syntax = |error: toml::de::Error| {
            self.at(error.span().map_or(0, |span| span.start), Error::new(ErrorKind::Format, error.message()))
        };
        for (key, value) in DeTable::parse(self.text).map_err(syntax)?.get_ref() {
            let name: &str = key.get_ref();
            match name {
                "level" => manifest.level = self.path(name, value)?,
                "navmesh" => manifest.navmesh = Some(self.path(name, value)?),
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
                "factions" => self.factions(value, manifest)?,
                _ => return Err(self.at(key.span().start, did_you_mean("key", name, KEYS))),
            }
        }
        Ok(())
    }

    fn path(&self, key: &str, value: &Item<'_>) -> Result<PathBuf> {
        let text = value.get_ref().as_str().filter(|text| !text.is_empty());
        text.map(|text| self.folder.join(text.replace('\\', "/")))
            .ok_or_else(|| self.wrong(key, value, "a file's name, in quotes"))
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

    fn factions(&self, value: &Item<'_>, manifest: &mut Manifest) -> Result<()> {
        let factions =
            value.get_ref().as_table().ok_or_else(|| self.wrong("factions", value, "a table of factions"))?;
        manifest.factions.extend(factions.keys().map(|name| name.get_ref().to_string()));
        let known: Vec<&str> = denizen_core::internal::stock_factions()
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
                if !known.contains(&name) {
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
