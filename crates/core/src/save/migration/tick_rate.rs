//! Migrating a world to another tick rate. Every tick that the state holds is converted here.

use denizen_nav::RateChange;

use super::Migration;
use crate::brain::{ControlIntent, Frame, Graph, Intent, Op};
use crate::clock::Clock;
use crate::population::{Chore, State};
use crate::social::SocialIntent;

impl Migration<'_> {
    /// Its minds must already be numbered for its blueprint.
    pub(super) fn change_rate(&mut self, change: RateChange) {
        let State {
            clock,
            roster,
            minds,
            due,
            crowd,
            animators,
            stimuli,
            casualties,
            society,
            flights,
            agenda,
            dormitory,
            runaways,
            spots,
            ground_effects,
            script_meter: _,
            calendar: _,
            seed: _,
            space: _,
            fixtures: _,
            orders_given: _,
            corpses: _,
            fights: _,
            own_feelings: _,
            difficulty: _,
        } = self.state;
        *clock = Clock { tick: change.tick(clock.tick), rate: self.blueprint.catalog.tick_rate };
        for (being, mind) in roster.beings_mut().iter_mut().zip(minds) {
            if let Some(kind) = being.species.filter(|_| !mind.frames.is_empty()) {
                convert_frames(&mut mind.frames, &self.blueprint.catalog.species(kind).graph, change);
            }
            mind.change_rate(change);
            if let Some(stats) = &mut being.stats {
                stats.change_rate(change);
            }
        }
        change.convert(due);
        change.convert(animators.iter_mut().flat_map(|animator| &mut animator.touched).map(|(_, tick)| tick));
        flights.change_rate(change);
        let chores = agenda.iter().map(|&(tick, id, chore)| match chore {
            Chore::Fade(died_on) => (change.tick(tick), id, Chore::Fade(change.tick(died_on))),
            Chore::Auras | Chore::Assist(_) | Chore::Decay | Chore::Expire => (change.tick(tick), id, chore),
        });
        *agenda = chores.collect();
        crowd.change_rate(change);
        stimuli.change_rate(change);
        casualties.change_rate(change);
        society.change_rate(change);
        dormitory.change_rate(change);
        spots.change_rate(change);
        ground_effects.change_rate(change);
        self.directors.change_rate(change);
        runaways.change_rate(change);
        for (_, intent) in self.intents.iter_mut() {
            use {ControlIntent::*, SocialIntent::*};
            match intent {
                Intent::Social(Share(enemy)) => enemy.sensed_on = change.tick(enemy.sensed_on),
                Intent::Control(Order(_, _, order)) => order.change_rate(change),
                Intent::Social(Claim(..) | Release(_) | Take(_) | Speak { .. } | Lead(_) | FormUp(_))
                | Intent::Social(Join(_) | Defect(_) | Notify(..) | Seek(..) | Part | Bark | Vacate(_))
                | Intent::Social(Standing(..) | Attackable(_) | Unseen(_) | GameEvent(..))
                | Intent::Control(Handle(..) | Request(_) | Remove | Settle | Awaken(_) | LeaveScene)
                | Intent::Movement(_)
                | Intent::Animation(_)
                | Intent::Senses(_)
                | Intent::Combat(_)
                | Intent::Threat(_)
                | Intent::Ability(_)
                | Intent::Entity(_)
                | Intent::Tell(_) => {}
            }
        }
    }
}

pub(in crate::save) fn convert_frames(frames: &mut [Frame], graph: &Graph, change: RateChange) {
    for frame in frames {
        let mut memo = frame.memo();
        if let Op::Task(task, _) = &graph.nodes[usize::from(frame.node)].op
            && let Some(factor) = task.tick_factor()
        {
            memo.mark =
                change.tick(memo.mark / factor).saturating_mul(factor).saturating_add(memo.mark % factor);
        }
        *frame = Frame::new(frame.node, frame.depth, change.tick(memo.started));
        frame.keep(memo);
    }
}
