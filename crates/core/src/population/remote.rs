//! What is done in one zone and takes effect in another. Whatever befalls a proxy is passed on to the one it stands for.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::Arc;

use denizen_nav::RateChange;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::live::Live;
use super::view::PopulationView;
use crate::brain::Assignment;
use crate::combat::Blow;
use crate::event::Layer;
use crate::faction::Relationship;
use crate::movement::Formation;
use crate::parcel::Parcel;
use crate::roster::Aura;
use crate::senses::Stimulus;
use crate::value::{Arguments, Id};

/// Zones' logs hold these, so a released variant keeps its name and its fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum RemoteAction {
    Blow(Blow),
    Heal(Id, f32, Option<Id>),
    Aura(Id, Arc<Aura>, Option<Id>),
    Dispel(Id, Arc<str>),
    Knock(Id, Vec3),
    Teleport(Id, Vec3),
    Threat {
        id: Id,
        about: Id,
        amount: f32,
        taunt: Option<f32>,
    },
    ShareFoe(Id, Id),
    HitBy(Id, Arc<str>, Option<Id>),
    Notify(Id, Arc<str>, Arguments),
    Handle(Id, Arc<str>, Arguments),
    Order {
        id: Id,
        layer: Layer,
        assignment: Box<Assignment>,
        given_on: u64,
    },
    Standing(Id, Arc<str>, Relationship),
    FormUp(Id, Formation),
    /// Strikes one whom it summoned from the variable that lists them.
    Unlist(Id, Arc<str>, Id),
    Kill(Id, Option<Id>, bool),
    Remove(Id, Arc<str>),
    /// The same, unless it is fighting.
    Withdraw(Id, Arc<str>),
    CallForHelp {
        caller: Id,
        foe: Id,
        radius: f32,
    },
    Healed {
        healer: Id,
        patient: Id,
        restored: f32,
    },
    Stimulus(Stimulus),
    GameEvent(Arc<str>, bool),
}

#[derive(Clone, Copy, Debug)]
pub enum Addressee {
    /// The zone that has the one whom this proxy stands for.
    Owner(Id),
    /// Every other zone within so many metres of a place.
    Near([f32; 3], f32),
}

#[derive(Clone, Debug)]
pub struct Export {
    pub to: Addressee,
    action: RemoteAction,
}

impl Export {
    pub fn parcel(&self) -> Parcel {
        Parcel::of(&self.action)
    }
}

impl Live<'_> {
    /// Says whether someone is a proxy, in which case the action has been sent.
    #[inline]
    pub(crate) fn forward_if_proxy(&mut self, id: Id, action: impl FnOnce() -> RemoteAction) -> bool {
        let is_proxy = self.state.roster.is_proxy(id);
        if is_proxy {
            self.pending.exports.push(Export { to: Addressee::Owner(id), action: action() });
        }
        is_proxy
    }

    #[inline]
    pub(super) fn tell_neighbours(
        &mut self,
        centre: Vec3,
        radius: f32,
        action: impl FnOnce() -> RemoteAction,
    ) {
        if self.state.roster.is_zone() {
            self.pending
                .exports
                .push(Export { to: Addressee::Near(centre.into(), radius), action: action() });
        }
    }

    /// A sound or a scent which may carry over a border.
    #[inline]
    pub(super) fn spread(&mut self, stimulus: Stimulus) {
        self.state.stimuli.add(stimulus, self.state.clock);
        let (centre, radius) = stimulus.reach();
        self.tell_neighbours(centre, radius, || RemoteAction::Stimulus(stimulus));
    }

    /// Takes an NPC out of the world unless it is fighting, and says whether it has gone.
    pub(crate) fn withdraw(&mut self, id: Id, reason: &str) -> bool {
        let threat = &self.state.minds[id.slot()].threat;
        if self.state.roster.is_proxy(id) {
            // Only its own zone knows whether it is, so that is asked once a second.
            if self.tick().is_multiple_of(self.state.clock.rate.into()) {
                self.forward_if_proxy(id, || RemoteAction::Withdraw(id, reason.into()));
            }
        } else if !threat.is_fighting && threat.fight.is_none() {
            self.take_out(id, reason);
        }
        self.state.roster.get(id).is_none()
    }

    /// The one whom it befalls must be in the world. Any others whom it names may have left.
    pub(crate) fn apply_remote(&mut self, action: RemoteAction) {
        match action {
            RemoteAction::Blow(blow) => self.land_blow(blow),
            RemoteAction::Heal(id, amount, by) => self.restore_health(id, amount, by),
            RemoteAction::Aura(id, aura, by) => self.add_aura(id, aura, by),
            RemoteAction::Dispel(id, name) => self.dispel(id, &name),
            RemoteAction::Knock(id, velocity) => self.throw(id, velocity),
            RemoteAction::Teleport(id, to) => self.relocate(id, to),
            RemoteAction::Threat { id, about, amount, taunt } => self.provoke(id, about, amount, taunt),
            RemoteAction::ShareFoe(id, foe) => self.share_foe(id, foe),
            RemoteAction::HitBy(id, ability, by) => self.feel_ability(id, &ability, by),
            RemoteAction::Notify(id, message, arguments) => self.deliver(id, &message, &arguments),
            RemoteAction::Handle(id, name, arguments) => self.handle(id, &name, || arguments),
            RemoteAction::Order { id, layer, mut assignment, given_on } => {
                if self.frozen().species_of(id).is_some_and(|species| assignment.fits(species).is_ok()) {
                    assignment.change_rate(RateChange::shift(given_on, self.tick()));
                    self.assign(id, layer, assignment, None);
                }
            }
            RemoteAction::Standing(id, faction, feeling) => _ = self.set_standing(id, &faction, feeling),
            RemoteAction::FormUp(id, formation) => self.place_in_formation(id, formation),
            RemoteAction::Unlist(id, variable, summoned) => self.unlist(id, variable, summoned),
            RemoteAction::Kill(id, by, gibbed) => {
                if self.frozen().living(id).is_some() {
                    self.kill(id, by, gibbed);
                }
            }
            RemoteAction::Remove(id, reason) => self.take_out(id, &reason),
            RemoteAction::Withdraw(id, reason) => _ = self.withdraw(id, &reason),
            RemoteAction::CallForHelp { caller, foe, radius } => {
                if self.state.roster.get(caller).is_some() {
                    self.call_for_help(caller, foe, radius);
                }
            }
            RemoteAction::Healed { healer, patient, restored } => {
                self.spread_healing_threat(healer, patient, restored)
            }
            RemoteAction::Stimulus(stimulus) => self.state.stimuli.add(stimulus, self.state.clock),
            RemoteAction::GameEvent(name, is_on) => _ = self.switch_game_event(&name, is_on),
        }
    }
}
