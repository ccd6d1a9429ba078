//! The animation phase, and what its cues set off.

use denizen_nav::crowd::Footing;
use denizen_nav::math::flat;

use super::live::Live;
use super::view::PopulationView;
use crate::animation::{AnimationIntent, Beat, ClipId, Part, Playing, Stride};
use crate::brain::Intent;
use crate::combat::CombatIntent;
use crate::effects::plain_sound;
use crate::event::EventKind;
use crate::intern::intern;
use crate::value::{Id, Value};

const SLOTS_PER_PIECE: usize = 512;

impl Live<'_> {
    /// One pass does both, since each needs the body and the facing.
    pub(crate) fn turn_and_animate(&mut self) {
        let (state, species) = (&mut *self.state, &self.catalog.species);
        let beings = state.roster.beings_mut();
        let agents = state.crowd.agents();
        let seconds = state.clock.tick_seconds();
        let awake = state.crowd.awake();
        self.scratch.beats.resize_with(beings.len().div_ceil(SLOTS_PER_PIECE), Vec::new);
        let pieces = state
            .animators
            .chunks_mut(SLOTS_PER_PIECE)
            .zip(beings.chunks_mut(SLOTS_PER_PIECE))
            .zip(&mut self.scratch.beats)
            .enumerate();
        self.catalog.workers.each(pieces, |(piece, ((animators, beings), beats))| {
            let first = piece * SLOTS_PER_PIECE;
            for index in awake.run(first, SLOTS_PER_PIECE) {
                let animator = &mut animators[index];
                let being = &mut beings[index];
                let agent = &agents[first + index];
                let Some(species) = being.species.map(|kind| &species[usize::from(kind)]) else { continue };
                being.turn(agent, agents, species.turn, seconds);
                if species.rig.clips.is_empty() {
                    continue;
                }
                let running_from = species.journey.speed.midpoint(species.walk_speed);
                let is_passenger =
                    matches!(agent.footing(), Footing::Riding { .. }) && agent.goal().is_none();
                let stride = being.is_alive().then(|| Stride {
                    speed: if is_passenger { 0.0 } else { flat(agent.velocity()).length() },
                    running_from,
                    faced: [being.faced, being.forward],
                });
                animator.advance(&species.rig, stride, seconds, |part, beat| {
                    let is_idle = |playing: Playing| {
                        playing.blade.is_none()
                            && species.rig.clips[usize::from(playing.clip)].motion.is_empty()
                    };
                    if !matches!(beat, Beat::Played(playing, ..) if is_idle(playing)) {
                        beats.push((being.id, part, beat));
                    }
                });
            }
        });
        let mut beats = std::mem::take(&mut self.scratch.beats);
        for (id, part, beat) in beats.iter_mut().flat_map(|beats| beats.drain(..)) {
            self.take_beat(id, part, beat);
        }
        self.scratch.beats = beats;
    }

    fn take_beat(&mut self, id: Id, part: Part, beat: Beat) {
        match beat {
            Beat::Cue(clip, cue) => {
                self.scratch.intents.push((id, Intent::Animation(AnimationIntent::Cue(clip, cue))))
            }
            Beat::Ended => self.wake(id, self.tick() + 1),
            Beat::Played(playing, from, to) => {
                let frozen = self.frozen();
                let (Some(me), Some(species)) = (frozen.someone(id), frozen.species_of(id)) else { return };
                let clip = &species.rig.clips[usize::from(playing.clip)];
                let goal = me.character().to_world(clip.travelled(to) - clip.travelled(from));
                if part == Part::Whole && !playing.is_rooted && !clip.motion.is_empty() {
                    self.state.crowd.nudge(id.slot(), flat(goal), &self.state.space);
                }
                if playing.blade.is_some() {
                    self.scratch.intents.push((id, CombatIntent::Swing(playing, [from, to]).into()));
                }
            }
        }
    }

    /// Tells the host, and sets off the kind's handler of that name, or else its weapon, sound or reload.
    pub(super) fn cue(&mut self, id: Id, clip: ClipId, cue: u16) {
        let catalog = self.catalog;
        let Some((kind, is_alive)) =
            self.state.roster.get(id).and_then(|being| Some((being.species?, being.is_alive())))
        else {
            return;
        };
        let species = catalog.species(kind);
        let clip = &species.rig.clips[usize::from(clip)];
        let cue = &clip.cues[usize::from(cue)];
        if let Some(channel) = cue.channel {
            return self.tell(
                id,
                plain_sound(cue.options.clone(), channel, self.state.crowd.agents()[id.slot()].position()),
            );
        }
        self.tell(
            id,
            EventKind::Animation {
                clip: clip.name.clone(),
                event: cue.name.clone(),
                options: cue.options.clone(),
            },
        );
        // A shot looks for friends in its way.
        self.state.crowd.index_bodies();
        if let Some(handler) = species.own_handler(&cue.name) {
            return self.call_handler(id, handler, &[(intern("options"), Value::Text(cue.options.clone()))]);
        }
        self.as_me(id, &[], |me| {
            match species.arsenal.weapons.iter().position(|armed| armed.name == cue.name) {
                Some(weapon) if is_alive => _ = me.fire(weapon as u16),
                Some(_) => {}
                None if &*cue.name == "reload" => me.reload(),
                None => me.cry(&cue.name),
            }
        });
    }
}
