//! The inputs and outputs of each device. An input that is not listed here never reaches one.

use super::devices::{Device, Effect};
use super::goals::{Aim, StationData};

/// Every entity has these.
pub const COMMON_INPUTS: &[&str] =
    &["Kill", "KillHierarchy", "AddOutput", "FireUser1", "FireUser2", "FireUser3", "FireUser4"];
/// What the `FireUser` inputs fire.
pub const COMMON_OUTPUTS: &[&str] = &["OnUser1", "OnUser2", "OnUser3", "OnUser4"];

/// These go to the host, from any entity that has no use for them.
#[rustfmt::skip]
const HOST_INPUTS: &[&str] = &[
    "Alpha", "Color", "Skin", "DisableShadow", "EnableShadow", "DisableDraw", "EnableDraw", "SetAnimation",
    "SetBodyGroup", "SetParent", "SetParentAttachment", "SetParentAttachmentMaintainOffset", "ClearParent",
    "SetDamageFilter", "SetSpeed", "SetPosition", "Pause", "Resume", "RunScriptCode", "CallScriptFunction",
    "RunScriptFile", "TerminateScriptScope", "TeamNum", "SetTeam", "AlternativeSorting", "EnableDamageForces",
    "DisableDamageForces", "DispatchEffect", "DispatchResponse", "AddContext", "RemoveContext", "ClearContext", "Ignite",
    "IgniteLifetime", "IgniteNumHitboxFires", "IgniteHitboxFireScale", "SetLightingOrigin", "SetLightingOriginHack",
    "fademindist", "fademaxdist", "SetModelScale", "SetModel", "SetCycle", "SetPlaybackRate", "SetTextureIndex",
    "IncrementTextureIndex", "DisableReceivingFlashlight", "EnableReceivingFlashlight",
];

/// A scene's own.
#[rustfmt::skip]
pub const SCENE_OUTPUTS: &[&str] = &[
    "OnFoundNPC", "OnBeginSequence", "OnEndSequence", "OnPostIdleEndSequence", "OnCancelSequence",
    "OnCancelFailedSequence", "OnScriptEvent01", "OnScriptEvent02", "OnScriptEvent03", "OnScriptEvent04",
    "OnScriptEvent05", "OnScriptEvent06", "OnScriptEvent07", "OnScriptEvent08",
];

/// Saves hold indices into these.
#[rustfmt::skip]
pub(crate) const CASES: &[&str] = &[
    "OnCase01", "OnCase02", "OnCase03", "OnCase04", "OnCase05", "OnCase06", "OnCase07", "OnCase08", "OnCase09",
    "OnCase10", "OnCase11", "OnCase12", "OnCase13", "OnCase14", "OnCase15", "OnCase16", "OnDefault",
];

/// A choreographed scene's outputs. Its file names those after the third by number.
#[rustfmt::skip]
const PERFORMANCE_OUTPUTS: &[&str] = &[
    "OnStart", "OnCompletion", "OnCanceled", "OnTrigger1", "OnTrigger2", "OnTrigger3", "OnTrigger4", "OnTrigger5",
    "OnTrigger6", "OnTrigger7", "OnTrigger8", "OnTrigger9", "OnTrigger10", "OnTrigger11", "OnTrigger12", "OnTrigger13",
    "OnTrigger14", "OnTrigger15", "OnTrigger16",
];
pub(crate) const TRIGGERS: &[&str] = PERFORMANCE_OUTPUTS.split_at(3).1;

type Words = &'static [&'static str];

impl Device {
    /// Its own inputs.
    pub fn inputs(&self) -> Words {
        self.ports().0
    }

    /// The outputs that it fires by itself. The host can fire any.
    pub fn outputs(&self) -> Words {
        self.ports().1
    }

    /// Whether inputs that it does not know go on, to an NPC's kind or to the host.
    fn takes_any_input(&self) -> bool {
        matches!(self, Self::Unsimulated | Self::Npc | Self::Prop)
    }

    /// Whether an input, in any case, is delivered and not dropped.
    pub fn accepts(&self, input: &str) -> bool {
        self.takes_any_input() || self.spelling(input).or_else(|| self.host_spelling(input)).is_some()
    }

    /// An input that its class has in its own engine, and that goes to the host here.
    #[rustfmt::skip]
    pub(crate) fn host_spelling(&self, input: &str) -> Option<&'static str> {
        let own: Words = match self {
            Self::Timer { .. } => &["UseRandomTime"],
            Self::Maker(_) => &["SetMinimumSpawnDistance", "SetFightTarget", "SetFollowTarget", "ClearFightTarget",
                "ClearFollowTarget", "SetSpawnRadius", "AddToPool", "SetMaxPool", "SetPoolRegenAmount", "SetPoolRegenTime"],
            Self::Corner(_) => &["EnableAlternatePath", "DisableAlternatePath", "ToggleAlternatePath", "SetNextPathCorner"],
            Self::Door(_) => &["SetRotationDistance", "Break", "SetHealth", "AddHealth", "RemoveHealth", "EnableCollision",
                "DisableCollision", "TurnOn", "TurnOff", "SetDefaultAnimation"],
            Self::Goal(_) => &["SetAggressiveness", "OutsideTransition"],
            Self::Platform { .. } | Self::Tram { .. } => &["SetSpeedForwardModifier"],
            Self::Wall => &["SetExcluded", "SetInvert"],
            Self::Breakable { .. } => &["SetMass", "physdamagescale", "EnablePhyscannonPickup", "DisablePhyscannonPickup"],
            Self::Button { .. } => &["Enable", "Disable"],
            Self::Busy(_) => &["SetBusySearchRange", "ForceThisNPCToActBusy", "ForceThisNPCToLeave", "UpdateActors"],
            Self::Performance { .. } => &["CancelAtNextInterrupt", "PitchShift", "InterjectResponse",
                "Trigger", "ScriptPlayerDeath", "SetTarget1", "SetTarget2", "SetTarget3", "SetTarget4", "SetTarget5",
                "SetTarget6", "SetTarget7", "SetTarget8"],
            _ => &[],
        };
        spelt(own, input).or_else(|| spelt(HOST_INPUTS, input))
    }

    /// One of its own or the common inputs, as the tables have it.
    pub(crate) fn spelling(&self, input: &str) -> Option<&'static str> {
        spelt(self.inputs(), input).or_else(|| spelt(COMMON_INPUTS, input))
    }

    /// Saves tell one sort of device from another by its first input and output, so a new one never goes first.
    #[rustfmt::skip]
    fn ports(&self) -> (Words, Words) {
        match self {
            Self::Unsimulated => (&[], &[]),
            Self::Npc => (
                &["Use", "SetHealth", "BecomeRagdoll", "Break", "SelfDestruct", "SetSquad", "SetRelationship",
                  "UpdateEnemyMemory", "ForgetEntity", "Sleep", "Wake", "EnableSpeakWhileScripting",
                  "DisableSpeakWhileScripting", "Unburrow", "ChangePathCorner", "SetTrack", "FlyToPathTrack",
                  "FlyToSpecificTrackViaPath"],
                &["OnDeath", "OnDamaged", "OnDamagedByPlayer", "OnHalfHealth", "OnFoundEnemy", "OnFoundPlayer",
                  "OnLostEnemy", "OnLostPlayer", "OnPlayerUse", "OnSeePlayer", "OnHearCombat", "OnHearWorld",
                  "OnHearPlayer", "OnSleep", "OnWake", "OnLostEnemyLOS", "OnLostPlayerLOS"],
            ),
            Self::Trigger(trigger) => (&["Enable", "Disable", "Toggle", "Use", "TouchTest", "DisableAndEndTouch",
                "StartTouch", "EndTouch", "SetDamage", "LookTime", "FieldOfView"], match trigger.effect {
                Effect::Fire { .. } => &["OnStartTouch", "OnStartTouchAll", "OnEndTouch", "OnEndTouchAll",
                    "OnTouching", "OnNotTouching", "OnTrigger"],
                Effect::Look { .. } => &["OnStartTouch", "OnStartTouchAll", "OnEndTouch", "OnEndTouchAll",
                    "OnTouching", "OnNotTouching", "OnTrigger", "OnTimeout"],
                Effect::Hurt { .. } => &["OnStartTouch", "OnStartTouchAll", "OnEndTouch", "OnEndTouchAll",
                    "OnTouching", "OnNotTouching", "OnHurt", "OnHurtPlayer"],
                Effect::Teleport { .. } => &["OnStartTouch", "OnStartTouchAll", "OnEndTouch", "OnEndTouchAll",
                    "OnTouching", "OnNotTouching"],
            }),
            Self::Filter { .. } => (&["TestActivator"], &["OnPass", "OnFail"]),
            Self::Auto { .. } => (&[], &["OnNewGame", "OnMapSpawn"]),
            Self::Relay { .. } => (
                &["Trigger", "Use", "Enable", "Disable", "Toggle", "CancelPending", "EnableRefire"],
                &["OnTrigger", "OnSpawn"],
            ),
            Self::Timer { .. } => (
                &["Enable", "Disable", "Toggle", "Use", "FireTimer", "ResetTimer", "RefireTime", "LowerRandomBound", "UpperRandomBound", "AddToTimer", "SubtractFromTimer"],
                &["OnTimer", "OnTimerLow", "OnTimerHigh"],
            ),
            Self::Counter { .. } => (
                &["Add", "Subtract", "Multiply", "Divide", "Use", "SetValue", "SetValueNoFire", "SetHitMin",
                  "SetHitMax", "GetValue", "Enable", "Disable"],
                &["OutValue", "OnHitMin", "OnHitMax", "OnGetValue"],
            ),
            Self::Branch { .. } => (&["SetValue", "SetValueTest", "Toggle", "ToggleTest", "Test"], &["OnTrue", "OnFalse"]),
            Self::Listener { .. } => (&["Test"], &["OnAllTrue", "OnAllFalse", "OnMixed"]),
            Self::Case { .. } => (&["InValue", "PickRandom", "PickRandomShuffle"], CASES),
            Self::Compare { .. } => (
                &["SetValue", "SetValueCompare", "SetCompareValue", "Compare"],
                &["OnEqualTo", "OnNotEqualTo", "OnLessThan", "OnGreaterThan"],
            ),
            Self::Gate => (&["Use"], &["OnTrigger"]),
            Self::Retarget { .. } => (&["Use"], &[]),
            Self::Maker(_) => (
                &["Spawn", "SpawnNPCInRadius", "SpawnMultiple", "Enable", "Disable", "Toggle", "Use", "SetMaxChildren",
                  "AddMaxChildren", "SetMaxLiveChildren", "SetSpawnFrequency",
                  "SpawnNPCInLine", "ChangeDestinationGroup"],
                &["OnSpawnNPC", "OnAllSpawned", "OnAllLiveChildrenDead", "OnAllSpawnedDead"],
            ),
            Self::Template { .. } => (&["ForceSpawn"], &["OnEntitySpawned"]),
            Self::TemplateMaker { .. } => (
                &["ForceSpawn", "ForceSpawnAtEntityOrigin"],
                &["OnEntitySpawned", "OnEntityFailedSpawn"],
            ),
            Self::Corner(_) => (&["InPass", "Use", "EnablePath", "DisablePath", "TogglePath", "InTeleport"],
                &["OnPass", "OnTeleport"]),
            Self::Door(_) => (
                &["Open", "OpenAwayFrom", "Close", "Toggle", "Use", "Lock", "Unlock", "Jam", "Unjam", "Manual",
                  "Automatic", "Enable", "Disable", "SetToggleState", "SetPosition"],
                &["OnOpen", "OnClose", "OnFullyOpen", "OnFullyClosed", "OnLockedUse"],
            ),
            Self::Platform { .. } => (
                &["Enable", "Disable", "Toggle", "Use", "Start", "StartForward", "StartBackward", "Resume", "Stop",
                  "SetSpeed", "GoUp", "GoDown", "Reverse", "SetSpeedDir", "SetSpeedDirAccel", "SetSpeedReal",
                  "TeleportToPathTrack"],
                &["OnArrived"],
            ),
            Self::Tram { .. } => (
                &["StartForward", "StartBackward", "Resume", "Reverse", "Stop", "Toggle", "Use", "SetSpeed",
                  "SetSpeedDir", "SetSpeedReal", "SetSpeedDirAccel", "TeleportToPathTrack", "Start"],
                &[],
            ),
            Self::Switch => (&["Enable", "Disable", "Toggle", "Use"], &[]),
            Self::Button { .. } => (
                &["Press", "PressIn", "PressOut", "Use", "Lock", "Unlock"],
                &["OnPressed", "OnIn", "OnOut", "OnUseLocked"],
            ),
            Self::Breakable { .. } => (
                &["Break", "Use", "SetHealth", "AddHealth", "RemoveHealth", "Shatter"],
                &["OnBreak", "OnHealthChanged"],
            ),
            Self::Wall => (&["Enable", "Disable", "Toggle", "Use"], &[]),
            Self::Teleport { .. } => (&["Teleport"], &[]),
            Self::Relationship(_) => (&["ApplyRelationship", "RevertRelationship", "RevertToDefaultRelationship"], &[]),
            Self::Spot(_) => (&["EnableHint", "DisableHint", "Enable", "Disable", "Toggle", "Use"], &[]),
            Self::Scene(_) => (
                &["BeginSequence", "MoveToPosition", "CancelSequence", "ScriptPlayerDeath", "Use"],
                SCENE_OUTPUTS,
            ),
            Self::Sentence(_) => (&["BeginSentence", "Use"], &["OnBeginSentence", "OnEndSentence"]),
            Self::Directive(_) => (&["StartSchedule", "StopSchedule", "Use"], &[]),
            Self::Busy(_) => (
                &["Activate", "Deactivate", "Use", "ForceNPCToActBusy"],
                &["OnNPCStartedBusy", "OnNPCFinishedBusy"],
            ),
            Self::Global(_) => (
                &["TurnOn", "TurnOff", "Remove", "Toggle", "Use", "SetCounter", "AddToCounter", "GetCounter"],
                &["Counter"],
            ),
            Self::Performance { .. } => (&["Start", "Cancel", "Pause", "Resume", "StopWaitingForActor"], PERFORMANCE_OUTPUTS),
            Self::Goal(goal) => match goal.aim {
                Aim::Follow { .. } | Aim::Standoff { .. } => (&["Activate", "Deactivate", "UpdateActors"], &[]),
                Aim::Assault { .. } => (&["Activate", "Deactivate", "UpdateActors", "BeginAssault"], &[]),
                Aim::Lead(_) => (
                    &["Activate", "Deactivate", "UpdateActors", "SetSuccess", "SetFailure"],
                    &["OnArrival", "OnArrivalDone", "OnSuccess", "OnFailure", "OnDone"],
                ),
            },
            Self::Station(StationData { is_rally: true, .. }) => (&[], &["OnArrival"]),
            Self::Station(_) => (&["SetClearOnContact", "SetAllowDiversion", "SetForceClear"], &["OnArrival", "OnAssaultClear"]),
            Self::Noise { .. } => (&["EmitAISound", "InsertSound"], &[]),
            Self::Prop => (&["EnableCollision", "DisableCollision", "Break"], &["OnBreak"]),
        }
    }
}

pub(crate) fn spelt(words: Words, word: &str) -> Option<&'static str> {
    words.iter().copied().find(|known| known.eq_ignore_ascii_case(word))
}
