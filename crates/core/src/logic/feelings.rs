//! Relationships that entities and inputs set.

use super::Entities;
use super::circuit::{Handle, News};
use super::dispatch::Input;
use super::places::Places;
use super::targets::Targets;
use crate::error::{Result, did_you_mean};
use crate::faction::{Regard, Relationship};
use crate::level::{Device, Feeling, RelationshipData, folded, name_matches};
use crate::population::PopulationView;
use crate::value::Id;

/// The setting in which a relationship keeps the feeling that it replaced. It is empty for a faction's.
const EARLIER: &str = "earlier";
const DISPOSITIONS: [(&str, Feeling); 4] =
    [("D_HT", Feeling::Hate), ("D_FR", Feeling::Fear), ("D_LI", Feeling::Like), ("D_NU", Feeling::Neutral)];
/// That one NPC keeps feelings for.
const MOST_CLASSES: usize = 64;

impl Entities<'_> {
    /// Takes a target and a disposition, any number of times. A priority after each is ignored.
    pub(super) fn set_relationship(&mut self, id: Id, input: Input<'_>) -> Result<()> {
        let words: Vec<&str> =
            input.parameter.split_whitespace().filter(|word| word.parse::<i32>().is_err()).collect();
        let feeling = |pair: &[&str]| {
            let word =
                pair.get(1).ok_or_else(|| input.needs("a target and then D_HT, D_FR, D_LI or D_NU"))?;
            let known = DISPOSITIONS.iter().find(|known| known.0.eq_ignore_ascii_case(word));
            let feeling = known.map(|known| known.1.into()).or_else(|| folded(word).parse().ok());
            feeling.ok_or_else(|| did_you_mean("disposition", word, DISPOSITIONS.map(|known| known.0)))
        };
        let feelings: Vec<Relationship> = words.chunks(2).map(feeling).collect::<Result<_>>()?;
        for (target, feeling) in words.iter().step_by(2).zip(feelings) {
            for other in self.living(target, input.activator, input.caller) {
                self.live().feel(id, other, Some(feeling));
            }
            if self.called(target).is_empty() && !target.starts_with('!') {
                self.enrol(id);
                let known = self.circuit_mut().class_feelings.entry(id).or_default();
                known.retain(|(class, _)| !class.eq_ignore_ascii_case(target));
                if known.len() < MOST_CLASSES {
                    known.push(((*target).into(), feeling));
                }
            }
        }
        Ok(())
    }

    /// Gives a new NPC the feelings that its entity or its maker lists.
    pub(super) fn feel_as_written(&mut self, id: Id, entity: u32) {
        let Some(parameter) = &self.catalog.wiring.entity(entity).logic.setup.feelings else { return };
        let input =
            Input { name: "Relationship", parameter, activator: None, caller: Some(Handle::Being(id)) };
        if let Err(error) = self.set_relationship(id, input) {
            self.report_once(Some(Handle::Entity(entity)), None, input.name, |_| error);
        }
    }

    /// Whether anything has feelings in store for those who come.
    pub(super) fn awaits_newcomers(&self) -> bool {
        !self.catalog.wiring.relationships.is_empty() || !self.circuit().class_feelings.is_empty()
    }

    pub(super) fn work_relationship(&mut self, entity: u32, data: &RelationshipData, input: Input<'_>) {
        let applies = input.name == "ApplyRelationship";
        self.clear_alarm(entity);
        let was_applied = std::mem::replace(&mut self.instance_mut(entity).is_enabled, applies);
        if applies {
            self.apply_relationship(entity, data, None, Some(input));
        } else if was_applied {
            let earlier = self.setting(entity, EARLIER).filter(|_| input.name == "RevertRelationship");
            for (subject, target) in self.pairs(entity, data, Some(input), None) {
                self.live().feel(subject, target, earlier);
            }
        }
    }

    /// Applies the relationships that are in force from the start, and to those who have just come, before anyone looks.
    pub fn relate_newcomers(&mut self) {
        let wiring = &self.catalog.wiring;
        for &entity in &wiring.relationships {
            let Device::Relationship(data) = wiring.device(entity) else { continue };
            self.each_copy(entity, |logic, entity| {
                if logic.clear_alarm(entity) {
                    logic.apply_relationship(entity, data, None, None);
                }
            });
        }
        if !self.awaits_newcomers() {
            return;
        }
        for news in std::mem::take(&mut self.circuit_mut().news) {
            match news {
                News::Arrived(id) => self.relate_newcomer(id),
                other => self.circuit_mut().news.push_back(other),
            }
        }
    }

    /// A relationship that is in force also holds for those who come later.
    pub(super) fn relate_newcomer(&mut self, id: Id) {
        let (wiring, class) = (&self.catalog.wiring, self.class_of(Handle::Being(id)));
        let mut felt = Vec::new();
        for (&member, feelings) in self.circuit().class_feelings.iter().filter(|(member, _)| **member != id) {
            felt.extend(
                feelings.iter().filter(|known| name_matches(&known.0, &class)).map(|known| (member, known.1)),
            );
        }
        for (member, feeling) in felt {
            self.live().feel(member, id, Some(feeling));
        }
        for &entity in &wiring.relationships {
            let Device::Relationship(data) = wiring.device(entity) else { continue };
            self.each_copy(entity, |logic, entity| {
                let instance = logic.instance(entity);
                if instance.is_present && instance.is_enabled && instance.alarm.is_none() {
                    logic.apply_relationship(entity, data, Some(id), None);
                }
            });
        }
    }

    /// To every pair, or only to those with one member in them.
    pub(super) fn apply_relationship(
        &mut self,
        entity: u32,
        data: &RelationshipData,
        only: Option<Id>,
        input: Option<Input<'_>>,
    ) {
        for (subject, target) in self.pairs(entity, data, input, data.radius) {
            if only.is_some_and(|id| id != subject && id != target) {
                continue;
            }
            // As in the engine, one feeling is kept for all: that of the first pair that it ever changes.
            if let (Ok(npc), None) = (self.npc(subject), self.setting::<String>(entity, EARLIER)) {
                let is_own =
                    npc.mind.rare.senses.feelings.iter().any(|known| known.0 == Regard::Someone(target));
                let earlier =
                    if is_own { self.frozen().seen_by(subject, npc.mind).feeling(target).name() } else { "" };
                self.keep_setting(entity, EARLIER, earlier);
            }
            self.live().feel(subject, target, Some(data.feeling.into()));
            if data.reveals[0] {
                self.live().reveal(subject, target);
            }
            if data.reveals[1] {
                self.live().reveal(target, subject);
            }
        }
    }

    /// Each who feels, with whom about. Subjects must be within any radius.
    fn pairs(
        &self,
        entity: u32,
        data: &RelationshipData,
        input: Option<Input<'_>>,
        radius: Option<f32>,
    ) -> Vec<(Id, Id)> {
        let living = |name: &str| {
            self.living(
                &self.as_meant_by(entity, name),
                input.and_then(|input| input.activator),
                input.and_then(|input| input.caller),
            )
        };
        let (targets, mut pairs) = (living(&data.target), Vec::new());
        for subject in living(&data.subject) {
            if radius.is_some_and(|radius| self.distance_to(entity, subject) > radius) {
                continue;
            }
            for &target in targets.iter().filter(|&&target| target != subject) {
                pairs.push((subject, target));
                if data.reciprocal {
                    pairs.push((target, subject));
                }
            }
        }
        pairs
    }
}
