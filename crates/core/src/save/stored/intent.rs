//! An intent that waits in a save.

use std::sync::Arc;

use denizen_nav::crowd::Goal;
use denizen_nav::path::Limits;
use derive_more::From;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::ability::{AbilityIntent, Landing, Manner};
use crate::animation::{AnimationIntent, ClipId, Part, Playing};
use crate::brain::{Assignment, ControlIntent, EntityIntent, Intent, Request};
use crate::combat::{Aiming, Blow, CombatIntent};
use crate::event::{EventKind, Layer, SpotId};
use crate::faction::Relationship;
use crate::movement::{Formation, MovementIntent};
use crate::roster::{Aura, Facing};
use crate::senses::{Enemy, SensesIntent, Stimulus};
use crate::social::{Claim, SocialIntent};
use crate::threat::ThreatIntent;
use crate::value::{Arguments, Id};

/// Each line is a variant as files have it, and the live variant with the same fields.
macro_rules! stored_intents {
    ($($stored:ident $(($($item:ident: $sort:ty),*))? $({$($(#[$default:meta])* $field:ident: $named:ty),*})? = $group:ident, $subject:ident::$live:ident;)*) => {
        #[derive(Serialize, Deserialize)]
        pub(crate) enum StoredIntent {
            $($stored $(($($sort),*))? $({$($(#[$default])* $field: $named),*})?,)*
            Tell(EventKind),
        }

        impl From<StoredIntent> for Intent {
            fn from(stored: StoredIntent) -> Self {
                match stored {
                    $(StoredIntent::$stored $(($($item),*))? $({$($field),*})? => {
                        $subject::$live $(($($item),*))? $({$($field),*})?.into()
                    })*
                    StoredIntent::Tell(event) => Self::Tell(event),
                }
            }
        }

        impl From<Intent> for StoredIntent {
            fn from(intent: Intent) -> Self {
                match intent {
                    $(Intent::$group($subject::$live $(($($item),*))? $({$($field),*})?) => {
                        Self::$stored $(($($item),*))? $({$($field),*})?
                    })*
                    Intent::Tell(event) => Self::Tell(event),
                }
            }
        }
    };
}

stored_intents! {
    Go(a: Goal, b: Arc<Limits>) = Movement, MovementIntent::Go;
    Halt = Movement, MovementIntent::Halt;
    Face(a: Facing) = Movement, MovementIntent::Face;
    Knock(a: Id, b: Vec3) = Movement, MovementIntent::Knock;
    Teleport(a: Vec3) = Movement, MovementIntent::Teleport;
    Pin(a: Vec3) = Movement, MovementIntent::Pin;
    Unpin = Movement, MovementIntent::Unpin;
    Crouch(a: bool) = Movement, MovementIntent::Crouch;
    Play(a: Part, b: Playing) = Animation, AnimationIntent::Play;
    Rest(a: Part) = Animation, AnimationIntent::Rest;
    Aim(a: Option<Vec3>) = Animation, AnimationIntent::Aim;
    BodyGroup(a: usize, b: u8) = Animation, AnimationIntent::BodyGroup;
    Cue(a: ClipId, b: u16) = Animation, AnimationIntent::Cue;
    Emit(a: Stimulus) = Senses, SensesIntent::Emit;
    Visibility(a: f32) = Senses, SensesIntent::Visibility;
    Unnoticed(a: bool) = Senses, SensesIntent::Unnoticed;
    Opinionated = Senses, SensesIntent::OwnFeelings;
    Damage(a: Blow) = Combat, CombatIntent::Damage;
    Heal(a: Id, b: f32, c: Option<Id>) = Combat, CombatIntent::Heal;
    Shoot(a: Aiming) = Combat, CombatIntent::Shoot;
    Swing(a: Playing, b: [f32; 2]) = Combat, CombatIntent::Swing;
    Engage { foe: Id, is_shared: bool } = Threat, ThreatIntent::Engage;
    Disengage(a: Id) = Threat, ThreatIntent::Disengage;
    Fighting(a: bool) = Threat, ThreatIntent::Fighting;
    CallForHelp(a: Id, b: f32) = Threat, ThreatIntent::CallForHelp;
    Evade(a: bool) = Threat, ThreatIntent::Evade;
    Land(a: usize, b: Landing) = Ability, AbilityIntent::Land;
    Aura(a: Id, b: Arc<Aura>) = Ability, AbilityIntent::Aura;
    Dispel(a: Id, b: Arc<str>) = Ability, AbilityIntent::Dispel;
    Stat(a: Arc<str>, b: f32) = Ability, AbilityIntent::Stat;
    Summon { kind: Arc<str>, count: u32, lifetime: Option<f32>, #[serde(default)] manner: Box<Manner> }
        = Ability, AbilityIntent::Summon;
    Share(a: Enemy) = Social, SocialIntent::Share;
    Claim(a: Claim, b: usize) = Social, SocialIntent::Claim;
    Release(a: Claim) = Social, SocialIntent::Release;
    Take(a: u64) = Social, SocialIntent::Take;
    Speak { line: Arc<str>, seconds: f32, is_urgent: bool, is_yell: bool } = Social, SocialIntent::Speak;
    Lead(a: Option<Id>) = Social, SocialIntent::Lead;
    FormUp(a: Option<Formation>) = Social, SocialIntent::FormUp;
    Join(a: Arc<str>) = Social, SocialIntent::Join;
    Defect(a: Arc<str>) = Social, SocialIntent::Defect;
    Standing(a: Id, b: Arc<str>, c: Relationship) = Social, SocialIntent::Standing;
    Attackable(a: bool) = Social, SocialIntent::Attackable;
    Unseen(a: bool) = Social, SocialIntent::Unseen;
    GameEvent(a: Arc<str>, b: bool) = Social, SocialIntent::GameEvent;
    Notify(a: Option<Id>, b: Arc<str>, c: Box<Arguments>) = Social, SocialIntent::Notify;
    Seek(a: Arc<str>, b: f32) = Social, SocialIntent::Seek;
    Part = Social, SocialIntent::Part;
    Vacate(a: SpotId) = Social, SocialIntent::Vacate;
    Bark = Social, SocialIntent::Bark;
    Handle(a: usize, b: Arguments) = Control, ControlIntent::Handle;
    Request(a: Request) = Control, ControlIntent::Request;
    Remove = Control, ControlIntent::Remove;
    Settle = Control, ControlIntent::Settle;
    Order(a: Id, b: Layer, c: Box<Assignment>) = Control, ControlIntent::Order;
    Awaken(a: Id) = Control, ControlIntent::Awaken;
    LeaveScene = Control, ControlIntent::LeaveScene;
    Passed(a: u32) = Entity, EntityIntent::Passed;
    Send(a: Box<[Arc<str>; 3]>) = Entity, EntityIntent::Send;
}
