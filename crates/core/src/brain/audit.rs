//! Whether a mind that was read back holds together. Its nodes, states and variables are matched by name instead.

use denizen_nav::audit::{Audit, Modest, require};

use super::control::Assignment;
use super::mind::{Mind, Rare};
use super::species::Species;
use crate::movement::Errand;
use crate::roster::Scope;
use crate::senses::KNOWN_PLACE;
use crate::value::Value;

fn is_sound(value: &Value) -> bool {
    match value {
        Value::Point(point) => point.is_modest(),
        Value::List(_) | Value::Record(_) => value.is_sound(),
        _ => true,
    }
}

impl Mind {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        #[rustfmt::skip]
        let Self {
            frames, assignment, variables, senses, combat, threat, post, thought_on, route, home, wander,
            phase, rare,
            conditions: _, latched: _, layer: _, states: _, default_state: _, drops_order: _, is_held: _,
            abilities: _, cooldowns: _, is_dying: _, cheats_death: _, is_replaceable: _, died_on: _, claims: _, is_far: _,
            bunk: _, random: _, reason: _,
        } = self;
        scope.past(frames.iter().map(|frame| frame.memo().started).chain(*thought_on))?;
        senses.audit(scope)?;
        combat.audit()?;
        threat.audit(scope)?;
        if let Some(post) = post {
            post.audit()?;
        }
        if let Some(assignment) = assignment {
            assignment.audit()?;
        }
        let is_routed = route.as_ref().is_none_or(|route| route.is_in_bounds());
        require(home.is_modest() && variables.iter().all(is_sound) && is_routed, KNOWN_PLACE)?;
        require(
            (0.0..=1.0).contains(phase) && wander.is_modest(),
            "an NPC's phase, awareness or wander radius is out of range",
        )?;
        rare.audit(scope)
    }
}

impl Rare {
    fn audit(&self, scope: Scope<'_>) -> Audit {
        #[rustfmt::skip]
        let Self {
            alarms, senses, ties, visit, voice, bindings,
            scene: _, speaks_in_scenes: _, sleep: _, is_prisoner: _, heeds_clip: _, tether, wanted_state: _, evade_ends: _,
            cast_failure: _, waiting_casts: _, thresholds_passed: _, rests: _,
            is_lootable: _, tickets: _, requests_made: _,
        } = self;
        if let Some(tether) = tether {
            tether.audit()?;
        }
        senses.audit()?;
        ties.audit(scope)?;
        if let Some(visit) = visit {
            visit.audit()?;
        }
        voice.audit()?;
        let mut bound = bindings.iter().flat_map(|binding| &binding.values);
        require(bound.all(|argument| argument.1.is_sound()), "an argument is out of range")?;
        require(alarms.iter().all(|alarm| alarm.timer.check().is_ok()), "a timer is out of range")
    }
}

impl Assignment {
    pub fn audit(&self) -> Audit {
        let (is_placed, journey) = match &self.errand {
            Some(Errand::Go(point, journey)) => (point.is_modest(), Some(journey)),
            Some(Errand::Approach(station, journey)) => {
                (station.range.is_modest() && station.angle.is_modest(), Some(journey))
            }
            Some(Errand::Spot(_, journey)) => (true, Some(journey)),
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
