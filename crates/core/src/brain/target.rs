//! Whom or what a task is aimed at.

use glam::Vec3;

use super::me::Me;
use super::names::{Names, Variable};
use crate::error::Result;
use crate::roster::Located;
use crate::value::{Id, Value};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Itself,
    Enemy,
    User,
    /// The closest living player, seen or not.
    Player,
    Attacker,
    Leader,
    Fear,
    Sound,
    Scent,
    Interest,
    /// Where the NPC was spawned.
    Home,
    LastKnown,
    Partner,
    Someone(Id),
    Variable(Variable),
    Point(Vec3),
}

/// Metres beyond the level's bounds.
const ASTRAY: f32 = 50.0;

const WORDS: [(&str, Target); 11] = [
    ("self", Target::Itself),
    ("user", Target::User),
    ("enemy", Target::Enemy),
    ("player", Target::Player),
    ("attacker", Target::Attacker),
    ("home", Target::Home),
    ("leader", Target::Leader),
    ("fear", Target::Fear),
    ("sound", Target::Sound),
    ("scent", Target::Scent),
    ("interest", Target::Interest),
];

/// A variable or an entity of one of these names comes first.
const YIELDING_WORDS: [(&str, Target); 2] = [("last_known", Target::LastKnown), ("partner", Target::Partner)];

impl Me<'_> {
    /// Where it believes a task's target to be, such as `fear`, `sound`, `last_known`, a variable or an entity's name.
    pub fn locate(&self, target: &str) -> Result<Option<[f32; 3]>> {
        Ok(self.find_target(target)?.map(|found| found.position.into()))
    }

    /// Who a task's target is, if it is someone living.
    pub fn who(&self, target: &str) -> Result<Option<Id>> {
        Ok(self.find_target(target)?.and_then(|found| found.id))
    }

    fn find_target(&self, target: &str) -> Result<Option<Located>> {
        Ok(self.with_names(|names| Target::resolve(&target.into(), names))?.locate(self))
    }
}

impl Target {
    pub fn resolve(value: &Value, names: &Names<'_>) -> Result<Self> {
        if let Value::Id(id) = *value {
            return Ok(Self::Someone(id));
        }
        if let Value::Point(point) = *value {
            let is_astray =
                |[low, high]: [Vec3; 2]| Vec3::from(point).clamp(low, high).distance(point.into()) > ASTRAY;
            if names.level.bounds().is_some_and(|bounds| is_astray(bounds.map(Vec3::from))) {
                let [x, y, z] = point;
                let doubt = format!(
                    "the point {x},{y},{z} is far outside the level; a kind's points are in metres, with Y up, so it may be easier to name an entity"
                );
                names.warnings.borrow_mut().push(doubt);
            }
            return Ok(Self::Point(point.into()));
        }
        let name = value.as_text().unwrap_or_default();
        let entities = || names.level.data().entities.iter().filter(|entity| !entity.name.is_empty());
        let found = (WORDS.iter().find(|word| word.0 == name).map(|word| word.1))
            .or_else(|| names.any_variable(name).ok().map(Self::Variable))
            .or_else(|| {
                entities()
                    .find(|entity| entity.name.eq_ignore_ascii_case(name))
                    .map(|entity| Self::Point(entity.position.into()))
            })
            .or_else(|| YIELDING_WORDS.iter().find(|word| word.0 == name).map(|word| word.1));
        let variables = names.variables.iter().chain(names.shared).map(|name| &**name);
        let known = WORDS.iter().chain(&YIELDING_WORDS).map(|word| word.0).chain(variables);
        found.ok_or_else(|| {
            names.setting.spawn_names.no_such(
                "target",
                name,
                known.chain(entities().map(|entity| entity.name.as_str())),
            )
        })
    }

    pub fn locate(self, me: &Me<'_>) -> Option<Located> {
        let point = |position: Vec3| Some(Located { position, id: None, radius: 0.0 });
        let someone = |id: Id| {
            let agent = me.world.living(id)?;
            Some(Located { position: agent.position(), id: Some(id), radius: agent.body().radius })
        };
        match self {
            Self::Enemy => me.believed(me.enemy()?),
            Self::Itself => someone(me.id),
            Self::User => someone(me.mind.rare.ties.user?),
            Self::Player => someone(me.closest_player()?),
            Self::Attacker => me.believed(me.mind.senses.attacker?),
            Self::Leader => someone(me.mind.rare.ties.leader?),
            Self::Fear => me.believed(me.mind.rare.senses.feared?),
            Self::Sound => point(me.mind.senses.sound?.position),
            Self::Scent => point(me.mind.senses.scent?),
            Self::Interest => point(me.mind.senses.interest?),
            Self::Home => point(me.mind.home),
            Self::LastKnown => point(me.mind.senses.enemy?.last_known),
            Self::Partner => someone(me.partner()?),
            Self::Someone(id) => me.believed(id),
            Self::Variable(variable) => match *me.read(variable) {
                Value::Point(position) => point(position.into()),
                Value::Id(id) => me.believed(id),
                Value::Text(ref name) => point(me.find_landmark(name)?.into()),
                _ => None,
            },
            Self::Point(position) => point(position),
        }
    }

    /// The reason for failing when there is none.
    pub fn missing(self) -> &'static str {
        match self {
            Self::Enemy | Self::LastKnown => "it has no enemy",
            Self::Partner => "it has no partner",
            Self::Someone(_) => "they are dead or gone",
            Self::Player => "there is no living player",
            Self::Attacker => "it has no living attacker",
            Self::Leader => "it has no leader",
            Self::User => "nobody living has used it",
            Self::Fear => "it fears nobody living",
            Self::Sound | Self::Scent | Self::Interest => "it has noticed nothing",
            _ => "the variable holds no point, no entity's name and nobody living",
        }
    }
}
