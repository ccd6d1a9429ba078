//! Relationships that entities and inputs set.

use super::Entities;
use super::circuit::Handle;
use super::dispatch::Input;
use super::places::Places;
use super::targets::Targets;
use crate::error::Result;
use crate::faction::Relationship;
use crate::level::{Device, Feeling, RelationshipData, folded};
use crate::value::Id;

impl Entities<'_> {
    pub(super) fn work_relationship(&mut self, entity: u32, data: &RelationshipData, input: Input<'_>) {
        let applies = input.name == "ApplyRelationship";
        self.clear_alarm(entity);
        let was_applied = std::mem::replace(&mut self.instance_mut(entity).is_enabled, applies);
        if applies || was_applied || input.name == "RevertToDefaultRelationship" {
            self.relate(entity, data, None, applies);
        }
    }

    /// A relationship that is in force also holds for those who come later.
    pub(super) fn relate_newcomer(&mut self, id: Id) {
        // Those who were there from the start are seen to all at once, by the relationship's alarm.
        let catalog = self.catalog;
        for &entity in &catalog.wiring.relationships {
            let instance = self.instance(entity);
            if let Device::Relationship(data) = catalog.wiring.device(entity)
                && instance.is_present
                && instance.is_enabled
                && instance.alarm.is_none()
            {
                self.relate(entity, data, Some(id), true);
            }
        }
    }

    /// Sets or clears the feelings of every pair, or only of those with one member in them.
    pub(super) fn relate(&mut self, entity: u32, data: &RelationshipData, only: Option<Id>, applies: bool) {
        let mut subjects = self.living(&data.subject, None, None);
        let targets = self.living(&data.target, None, None);
        let place = |handle| self.place_of(handle).unwrap_or_default().0;
        if let Some(radius) = data.radius.filter(|_| applies) {
            subjects.retain(|&id| place(Handle::Being(id)).distance(place(Handle::Entity(entity))) <= radius);
        }
        let feeling = applies.then_some(data.feeling.into());
        for subject in subjects {
            for &target in
                targets.iter().filter(|&&target| only.is_none_or(|id| id == subject || id == target))
            {
                self.live().feel(subject, target, feeling);
                if data.reciprocal {
                    self.live().feel(target, subject, feeling);
                }
            }
        }
    }

    /// Takes a target and a disposition, any number of times. A priority after each is ignored.
    pub(super) fn set_relationship(&mut self, id: Id, input: Input<'_>) -> Result<()> {
        let words: Vec<&str> =
            input.parameter.split_whitespace().filter(|word| word.parse::<i32>().is_err()).collect();
        let pair = |pair: &[&str]| match &*folded(pair.get(1)?) {
            "d_ht" => Some(Feeling::Hate.into()),
            "d_fr" => Some(Feeling::Fear.into()),
            "d_li" => Some(Feeling::Like.into()),
            "d_nu" => Some(Feeling::Neutral.into()),
            word => word.parse::<Relationship>().ok(),
        };
        let feelings: Option<Vec<Relationship>> = words.chunks(2).map(pair).collect();
        let feelings = feelings.ok_or_else(|| input.needs("a target and then D_HT, D_FR, D_LI or D_NU"))?;
        for (target, feeling) in words.iter().step_by(2).zip(feelings) {
            for other in self.living(target, input.activator, input.caller) {
                self.live().feel(id, other, Some(feeling));
            }
        }
        Ok(())
    }
}
