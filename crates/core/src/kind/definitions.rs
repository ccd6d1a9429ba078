//! A kind's named pieces, and their merging with those that it inherits.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Kind;
use super::ability::Ability;
use super::line::Line;
use crate::animation::{Rig, RigPlan};
use crate::brain::{Condition, Function, Node, Timer};
use crate::combat::{Arsenal, AttackData, Weapon};
use crate::effects::{Asset, Sound};
use crate::error::{Error, Result, did_you_mean, is_slip};
use crate::event::Particles;
use crate::level::SceneCue;
use crate::value::Value;

#[derive(Clone)]
pub(crate) struct Handler {
    pub run: Function<()>,
    /// It runs after the one before it, and not in its place.
    pub adds: bool,
}

/// A kind's named pieces, oldest first. A later one replaces an earlier one of its name.
#[derive(Clone, Default)]
pub(crate) struct Definitions {
    pub parts: Vec<(Arc<str>, Node)>,
    pub states: Vec<(Arc<str>, Node)>,
    pub conditions: Vec<(Arc<str>, Condition)>,
    pub signals: Vec<Arc<str>>,
    pub variables: Vec<(Arc<str>, Value)>,
    pub shared: Vec<(Arc<str>, Value)>,
    pub barks: Vec<(Arc<str>, Line)>,
    /// Each a variable, and what it was called before.
    pub former_variables: Vec<[Arc<str>; 2]>,
    pub handlers: Vec<(Arc<str>, Handler)>,
    pub stats: Vec<(Arc<str>, f32)>,
    pub abilities: Vec<(Arc<str>, Ability)>,
    pub thresholds: Vec<(Arc<str>, f32)>,
    pub timers: Vec<(Arc<str>, Timer)>,
    pub rig: RigPlan,
    pub host_events: Vec<Arc<str>>,
    pub weapons: Vec<(Arc<str>, Weapon)>,
    pub attacks: Vec<(Arc<str>, AttackData)>,
    pub sounds: Vec<(Arc<str>, Sound)>,
    pub effects: Vec<(Arc<str>, Arc<Particles>)>,
    pub assets: Vec<Asset>,
}

impl Definitions {
    fn replaceable(&self) -> Vec<&str> {
        let mut known: Vec<&str> = self.parts.iter().map(|(name, _)| &**name).collect();
        for (_, node) in self.parts.iter().chain(&self.states) {
            node.list_schedules(&mut known);
        }
        known
    }

    pub fn check_replacements(&self, kind: &Kind) -> Result<()> {
        let known = self.replaceable();
        let is_unknown = |name: &Arc<str>| kind.replacements.contains(name) && !known.contains(&&**name);
        let Some((name, node)) = kind.definitions.parts.iter().find(|(name, _)| is_unknown(name)) else {
            return Ok(());
        };
        let is_likely = is_slip(name, known.iter().copied());
        let error = did_you_mean("key or inherited part", name, known);
        let hint = if is_likely { "" } else { "; a new part goes in `parts`, and a state in `states`" };
        Err(node.origin.blame(Error::new(error.kind(), format!("{error}{hint}"))))
    }

    /// In words, a kind's new parts that it never uses, and whose names are a letter away from an inherited one's.
    pub fn near_misses(&self, kind: &Kind) -> Vec<String> {
        let (known, own) = (self.replaceable(), &kind.definitions);
        let mut used: Vec<&str> = own.thresholds.iter().map(|threshold| &*threshold.0).collect();
        for (_, node) in own.parts.iter().chain(&own.states) {
            node.list_calls(&mut used);
        }
        let unused = own
            .parts
            .iter()
            .map(|part| &*part.0)
            .filter(|name| !known.contains(name) && !used.contains(name));
        let doubt = |name: &str| {
            let is_near = |known: &&&str| known.len() > 4 && strsim::damerau_levenshtein(name, known) == 1;
            let meant =
                known.iter().find(is_near).filter(|_| !name.ends_with(|last: char| last.is_ascii_digit()))?;
            Some(format!("its part `{name}` is not used, and replaces nothing; did you mean `{meant}`?"))
        };
        unused.filter_map(doubt).collect()
    }

    /// Whether it has nothing that a brain is compiled from.
    pub fn leaves_the_brain_alone(&self) -> bool {
        #[rustfmt::skip]
    let Self {
        parts, states, conditions, signals, variables, shared, barks, handlers, abilities, rig, weapons, attacks,
        former_variables: _, stats: _, thresholds: _, timers: _, host_events: _, sounds: _, effects: _, assets: _,
    } = self;
        let counts =
            [parts.len(), states.len(), conditions.len(), signals.len(), variables.len(), shared.len()];
        let more = [barks.len(), handlers.len(), abilities.len(), weapons.len(), attacks.len()];
        counts == [0; 6] && more == [0; 5] && rig.is_blank()
    }

    pub fn add(&mut self, later: &Self) {
        self.parts.extend_from_slice(&later.parts);
        self.states.extend_from_slice(&later.states);
        self.conditions.extend_from_slice(&later.conditions);
        self.signals.extend_from_slice(&later.signals);
        self.variables.extend_from_slice(&later.variables);
        self.shared.extend_from_slice(&later.shared);
        self.barks.extend_from_slice(&later.barks);
        self.former_variables.extend_from_slice(&later.former_variables);
        self.handlers.extend_from_slice(&later.handlers);
        self.stats.extend_from_slice(&later.stats);
        self.abilities.extend_from_slice(&later.abilities);
        self.thresholds.extend_from_slice(&later.thresholds);
        self.timers.extend_from_slice(&later.timers);
        self.rig.add(&later.rig);
        self.host_events.extend_from_slice(&later.host_events);
        self.weapons.extend_from_slice(&later.weapons);
        self.attacks.extend_from_slice(&later.attacks);
        self.sounds.extend_from_slice(&later.sounds);
        self.effects.extend_from_slice(&later.effects);
        self.assets.extend_from_slice(&later.assets);
    }

    /// Each name once, with all that is to run for it.
    pub fn merged_handlers(&self) -> (Vec<Arc<str>>, Vec<Function<()>>) {
        let mut merged: Vec<(Arc<str>, Function<()>)> = Vec::new();
        for (name, Handler { run, adds }) in self.handlers.iter().cloned() {
            match merged.iter_mut().find(|known| known.0 == name) {
                Some(known) if adds => {
                    let earlier = known.1.clone();
                    known.1 = Arc::new(move |me| earlier(me).and_then(|()| run(me)));
                }
                Some(known) => known.1 = run,
                None => merged.push((name, run)),
            }
        }
        merged.into_iter().unzip()
    }

    /// Checks its sounds and effects, and that every event that its author named sets something off.
    pub fn check_outfit(&self, rig: &Rig) -> Result<()> {
        for (name, sound) in &self.sounds {
            sound.check(name)?;
        }
        for (name, particles) in &self.effects {
            particles.check(name)?;
        }
        let named = self
            .handlers
            .iter()
            .map(|known| &known.0)
            .chain(self.weapons.iter().map(|known| &known.0))
            .chain(self.sounds.iter().map(|known| &known.0));
        let known: Vec<&str> = named.chain(&self.host_events).map(|name| &**name).chain(["reload"]).collect();
        let mut cues = rig.clips.iter().flat_map(|clip| &clip.cues);
        let unknown = cues.find(|cue| {
            cue.is_authored && !known.contains(&&*cue.name) && SceneCue::of(&cue.name, "").is_none()
        });
        unknown.map_or(Ok(()), |cue| {
            Err(did_you_mean("handler, weapon, sound or host event for the event", &cue.name, known))
        })
    }

    /// `sounds` are those that its tasks name.
    pub fn assets(&self, rig: &Rig, arsenal: &Arsenal, sounds: Vec<Arc<str>>) -> Vec<Asset> {
        let weapons = || arsenal.weapons.iter().map(|armed| &armed.weapon);
        let named = weapons()
            .flat_map(|weapon| [&weapon.sound, &weapon.hit_sound, &weapon.miss_sound])
            .flatten()
            .chain(&sounds);
        let undeclared = named.filter(|name| self.sounds.iter().all(|known| known.0 != **name));
        let in_clips = rig
            .clips
            .iter()
            .flat_map(|clip| &clip.cues)
            .filter(|cue| cue.channel.is_some())
            .map(|cue| &cue.options);
        let current: BTreeMap<&Arc<str>, _> =
            self.sounds.iter().map(|(name, sound)| (name, &sound.variants)).collect();
        let sounds = current
            .into_values()
            .flatten()
            .chain(undeclared)
            .chain(in_clips)
            .map(|name| Asset::Sound(name.to_string()));
        let models = weapons()
            .filter_map(|weapon| weapon.model.as_deref())
            .chain(self.rig.model.as_ref().map(|model| model.0.file.as_str()));
        let sprites = self.effects.iter().map(|(_, particles)| Asset::Sprite(particles.sprite.clone()));
        let decals =
            weapons().filter_map(|weapon| weapon.decal.as_deref()).map(|name| Asset::Decal(name.to_owned()));
        sounds
            .chain(models.map(|name| Asset::Model(name.to_owned())))
            .chain(sprites)
            .chain(decals)
            .chain(self.assets.iter().cloned())
            .collect()
    }
}
