//! Converts the ticks that a mind holds to another rate.

use denizen_nav::RateChange;

use super::mind::{Mind, Rare};

impl Mind {
    /// All but its frames, whose marks only its kind's tasks can read.
    pub fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let Self {
            assignment, senses, threat, abilities, cooldowns, thought_on, died_on, rare,
            frames: _, conditions: _, latched: _, layer: _, states: _, default_state: _, drops_order: _,
            is_held: _, variables: _, combat: _, post: _, is_dying: _, cheats_death: _, is_replaceable: _, claims: _, route: _,
            home: _, wander: _, is_far: _, bunk: _, random: _, phase: _, reason: _,
        } = self;
        change.convert(thought_on.iter_mut().chain(died_on));
        if let Some(assignment) = assignment {
            assignment.change_rate(change);
        }
        senses.change_rate(change);
        threat.change_rate(change);
        abilities.change_rate(change);
        cooldowns.change_rate(change);
        rare.edit().change_rate(change);
    }
}

impl Rare {
    fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let Self {
            evade_ends, alarms, ties, rests, visit, voice, bindings: _,
            scene: _, speaks_in_scenes: _, sleep: _, is_prisoner: _, heeds_clip: _, tether: _, wanted_state: _, cast_failure: _, waiting_casts: _,
            thresholds_passed: _, senses: _, is_lootable: _, tickets: _,
            requests_made: _,
        } = self;
        evade_ends.change_rate(change);
        change.convert(rests.iter_mut().map(|rest| &mut rest.until));
        ties.change_rate(change);
        voice.change_rate(change);
        change.convert(visit.as_mut().map(|visit| &mut visit.until));
        for alarm in alarms {
            alarm.change_rate(change);
        }
    }
}
