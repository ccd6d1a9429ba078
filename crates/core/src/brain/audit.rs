//! Whether a mind that was read back holds together. Its nodes, states and variables are matched by name instead.

use denizen_nav::audit::{Audit, Modest, require};

use super::control::Assignment;
use super::mind::Mind;
use super::species::Species;
use crate::movement::Errand;
use crate::roster::Scope;
use crate::value::Value;

fn is_sound(value: &Value) -> bool {
    !matches!(value, Value::Point(point) if !point.is_modest())
}

impl Mind {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        scope.past(self.frames.iter().map(|frame| frame.memo().started).chain(self.thought_on))?;
        scope.past(self.rare.cut_off_on)?;
        self.combat.audit().and(self.post.map_or(Ok(()), |post| post.audit()))?;
        self.senses.audit(scope).and(self.rare.senses.audit())?;
        self.threat.audit(scope)?;
        self.assignment.iter().try_for_each(|assignment| assignment.audit())?;
        require(
            self.home.is_modest()
                && self.variables.iter().all(is_sound)
                && self.route.as_ref().is_none_or(|route| route.is_in_bounds()),
            "a place that an NPC knows of is out of range",
        )?;
        require(
            (0.0..=1.0).contains(&self.phase) && self.wander.is_modest(),
            "an NPC's phase, awareness or wander radius is out of range",
        )?;
        let rare = &*self.rare;
        let leaders = [rare.leader, rare.formation.map(|formation| formation.leader)];
        scope.issued(leaders.into_iter().flatten())?;
        require(
            rare.formation.is_none_or(|formation| formation.checked().is_ok())
                && rare.alarms.iter().all(|alarm| alarm.timer.check().is_ok()),
            "a formation or a timer is out of range",
        )
    }
}

impl Assignment {
    pub fn audit(&self) -> Audit {
        let (is_placed, journey) = match &self.errand {
            Some(Errand::Go(point, journey)) => (point.is_modest(), Some(journey)),
            Some(Errand::Approach(station, journey)) => {
                (station.range.is_modest() && station.angle.is_modest(), Some(journey))
            }
            Some(Errand::Wait(_)) | None => (true, None),
        };
        require(
            is_placed
                && journey.map(|journey| journey.speed).is_modest()
                && self.arguments.iter().all(|argument| is_sound(&argument.1)),
            "an order is out of range",
        )?;
        journey.map_or(Ok(()), |journey| journey.limits.audit())
    }

    /// For one that is yet to be given, and so is not matched by name.
    pub fn fits(&self, species: &Species) -> Audit {
        require(
            usize::from(self.node) < species.graph.nodes.len()
                && [self.then, self.otherwise]
                    .iter()
                    .flatten()
                    .all(|&handler| handler < species.handlers.len())
                && self.enters.is_none_or(|state| usize::from(state) < species.graph.states_of(0).len()),
            "an order names a part, a handler or a state that the kind lacks",
        )
    }
}
