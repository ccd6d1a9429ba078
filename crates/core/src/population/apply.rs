//! What each intent does. An NPC may have died, or left, since it made one.

use super::live::Live;
use super::remote::RemoteAction;
use crate::ability::{AbilityIntent, Summons};
use crate::animation::AnimationIntent;
use crate::brain::{ControlIntent, Intent};
use crate::combat::CombatIntent;
use crate::movement::MovementIntent;
use crate::roster::{Facing, Life};
use crate::senses::SensesIntent;
use crate::social::SocialIntent;
use crate::threat::ThreatIntent;
use crate::value::Id;

impl Live<'_> {
    pub(super) fn apply(&mut self, id: Id, intent: Intent) {
        let life = self.state.roster.get(id).map_or(Life::Gone, |being| being.life);
        match intent {
            Intent::Movement(intent) => self.apply_movement(id, life, intent),
            Intent::Animation(intent) => self.apply_animation(id, life, intent),
            Intent::Senses(intent) => self.apply_senses(id, life, intent),
            Intent::Combat(intent) => self.apply_combat(intent),
            Intent::Threat(intent) => self.apply_threat(id, life, intent),
            Intent::Ability(intent) => self.apply_ability(id, life, intent),
            Intent::Social(intent) => self.apply_social(id, life, intent),
            Intent::Control(intent) => self.apply_control(id, life, intent),
            Intent::Entity(intent) => {
                self.tell_directors(|directors, npcs| directors.apply(npcs, id, intent))
            }
            Intent::Tell(event) => self.tell(id, event),
        }
    }

    fn apply_movement(&mut self, id: Id, life: Life, intent: MovementIntent) {
        let (state, slot) = (&mut *self.state, id.slot());
        match intent {
            MovementIntent::Knock(target, velocity) => self.throw(target, velocity),
            _ if life == Life::Gone => {}
            MovementIntent::Teleport(to) => self.relocate(id, to),
            MovementIntent::Unpin => state.crowd.unpin(slot, &state.space),
            MovementIntent::Crouch(is) => self.change_stats(id, |stats| stats.is_crouched = is),
            _ if life == Life::Dead => {}
            // Another layer may have taken it from its spot since it asked.
            MovementIntent::Pin(_) if state.minds[slot].rare.visit.is_none() => {}
            MovementIntent::Pin(at) => state.crowd.pin(slot, at, true, &state.space),
            MovementIntent::Go(mut goal, mut limits) => {
                self.catalog.confine(&state.minds[slot], &mut goal, &mut limits);
                state.crowd.go(slot, goal, limits);
                let being = &mut state.roster.beings_mut()[slot];
                if let Facing::Direction(_) = being.facing {
                    being.facing = Facing::Ahead;
                }
            }
            MovementIntent::Halt => state.crowd.stop(slot),
            MovementIntent::Face(facing) => state.roster.beings_mut()[slot].facing = facing,
        }
    }

    fn apply_animation(&mut self, id: Id, life: Life, intent: AnimationIntent) {
        if life == Life::Gone {
            return;
        }
        let animator = &mut self.state.animators[id.slot()];
        match intent {
            AnimationIntent::Play(part, playing) => animator.play(part, playing),
            AnimationIntent::Rest(part) => animator.rest(part),
            AnimationIntent::Aim(point) => animator.aim = point,
            AnimationIntent::BodyGroup(group, choice) => animator.body_groups[group] = choice,
            AnimationIntent::Cue(clip, cue) => self.cue(id, clip, cue),
        }
    }

    fn apply_senses(&mut self, id: Id, life: Life, intent: SensesIntent) {
        let (state, slot) = (&mut *self.state, id.slot());
        match intent {
            SensesIntent::Emit(stimulus) => self.spread(stimulus),
            SensesIntent::OwnFeelings => state.own_feelings.note(),
            _ if life == Life::Gone => {}
            SensesIntent::Visibility(visibility) => state.roster.beings_mut()[slot].visibility = visibility,
            SensesIntent::Unnoticed(is) => state.roster.beings_mut()[slot].is_unnoticed = is,
        }
    }

    fn apply_combat(&mut self, intent: CombatIntent) {
        match intent {
            CombatIntent::Damage(blow) => self.land_blow(blow),
            CombatIntent::Heal(target, amount, by) => self.restore_health(target, amount, by),
            // A round traces these first, and applies them itself.
            CombatIntent::Shoot(_) | CombatIntent::Swing(..) => {}
        }
    }

    fn apply_threat(&mut self, id: Id, life: Life, intent: ThreatIntent) {
        match intent {
            ThreatIntent::Disengage(foe) => self.disengage(id, foe),
            _ if life == Life::Gone => {}
            ThreatIntent::Engage { foe, is_shared } => self.engage(id, foe, is_shared),
            ThreatIntent::CallForHelp(foe, radius) => self.call_for_help(id, foe, radius),
            ThreatIntent::Evade(has_begun) => self.evade(id, has_begun),
            _ if life == Life::Dead => {}
            ThreatIntent::Fighting(has_begun) => self.announce_fight(id, has_begun),
        }
    }

    fn apply_ability(&mut self, id: Id, life: Life, intent: AbilityIntent) {
        match intent {
            AbilityIntent::Land(ability, landing) => self.land_ability(ability, landing),
            AbilityIntent::Aura(target, aura) => self.add_aura(target, aura, Some(id)),
            AbilityIntent::Dispel(target, name) => self.dispel(target, &name),
            AbilityIntent::Summon { kind, count, lifetime, manner } => {
                self.summon(id, &Summons { kind, count, lifetime, manner: *manner })
            }
            _ if life == Life::Gone => {}
            AbilityIntent::Stat(stat, value) => self.change_stats(id, |stats| stats.set_base(stat, value)),
        }
    }

    fn apply_social(&mut self, id: Id, life: Life, intent: SocialIntent) {
        let (state, slot) = (&mut *self.state, id.slot());
        match intent {
            SocialIntent::Release(claim) => state.society.release(id, &claim),
            SocialIntent::Vacate(spot) => self.rest_spot(spot),
            SocialIntent::Part => state.society.part(id),
            // The actor may have left since, and a save may have outlived the name.
            SocialIntent::Standing(actor, faction, feeling) => {
                if !self.forward_if_proxy(actor, || RemoteAction::Standing(actor, faction.clone(), feeling)) {
                    _ = self.set_standing(actor, &faction, feeling);
                }
            }
            SocialIntent::GameEvent(name, is_on) => {
                _ = self.switch_game_event(&name, is_on);
                self.tell_neighbours(glam::Vec3::ZERO, f32::INFINITY, || {
                    RemoteAction::GameEvent(name, is_on)
                });
            }
            SocialIntent::Notify(target, message, arguments) => {
                self.send_message(id, target, &message, *arguments)
            }
            _ if life == Life::Gone => {}
            SocialIntent::Share(enemy) => state.society.share(state.roster.beings()[slot].squad, enemy),
            SocialIntent::Claim(claim, slots) => {
                // It may have thought better of it since it asked.
                if state.minds[slot].claims.contains(&claim) {
                    state.society.grant(id, claim, slots);
                }
            }
            SocialIntent::Speak { line, seconds, is_urgent, is_yell } => {
                self.speak(id, line, seconds, is_urgent, is_yell);
            }
            // The leader may have left since.
            SocialIntent::Lead(leader) => _ = self.set_leader(id, leader),
            SocialIntent::FormUp(formation) => _ = self.set_formation(id, formation),
            SocialIntent::Join(group) => state.society.set_group(id, &group),
            // A save may have outlived the faction.
            SocialIntent::Defect(faction) => _ = self.set_faction(id, &faction),
            SocialIntent::Attackable(is) => _ = self.set_attackable(id, is),
            SocialIntent::Unseen(is) => _ = self.set_unseen(id, is),
            SocialIntent::Bark => self.make_remark(id),
            _ if life == Life::Dead => {}
            SocialIntent::Seek(topic, radius) => self.seek_partner(id, topic, radius),
            SocialIntent::Take(number) => self.take_item(id, number),
        }
    }

    fn apply_control(&mut self, id: Id, life: Life, intent: ControlIntent) {
        match intent {
            ControlIntent::Handle(handler, arguments) => self.call_handler(id, handler, &arguments),
            ControlIntent::Request(request) => self.pending.requests.push(request),
            ControlIntent::Remove => self.take_out(id, "it removed itself"),
            ControlIntent::Order(target, layer, assignment) => {
                let given_on = self.state.clock.tick;
                let action =
                    || RemoteAction::Order { id: target, layer, assignment: assignment.clone(), given_on };
                if !self.forward_if_proxy(target, action) && self.state.roster.get(target).is_some() {
                    self.assign(target, layer, assignment, None);
                }
            }
            _ if life == Life::Gone => {}
            ControlIntent::LeaveScene => self.leave_scene(id),
            ControlIntent::Awaken(mate) => self.as_me(mate, &[], |me| me.awaken("its squad woke")),
            _ if life == Life::Alive => {}
            ControlIntent::Settle => self.state.crowd.set_passable(id.slot(), true),
        }
    }
}
