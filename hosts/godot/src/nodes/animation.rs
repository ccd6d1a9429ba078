//! Shows an NPC's clips on an `AnimationPlayer`, which is kept on Denizen's clock, or on an `AnimationTree`.

use std::collections::BTreeSet;

use godot::classes::animation::LoopMode;
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::{
    AnimationNodeStateMachine, AnimationNodeStateMachinePlayback, AnimationPlayer, AnimationTree,
};
use godot::prelude::*;

use super::npc::DenizenNpc;

/// As Denizen's own, but in seconds of the animation.
const CROSS_FADE: f64 = 0.2;
const PLAYBACK: &str = "playback";

/// What a clip comes to on a node. It is worked out only when the clip changes.
pub enum Outlet {
    Nowhere,
    Player(Reel),
    Tree { playback: Gd<AnimationNodeStateMachinePlayback>, state: StringName },
}

/// One of a player's animations.
pub struct Reel {
    player: Gd<AnimationPlayer>,
    name: StringName,
    length: f64,
    loops: bool,
    /// Where it was advanced to, and its speed then. If it is still there, the game has left the player alone.
    left: Option<(f64, f64)>,
}

/// The same name, or else one that differs in case, in spacing, or by a library's or an armature's prefix.
fn likeliest(wanted: &str, known: &[String]) -> Option<StringName> {
    let folded = |name: &str| {
        let last = name.rsplit(['/', '|']).next().unwrap_or(name).to_lowercase();
        last.trim_end_matches("-loop").replace(['_', '-', ' '], "")
    };
    let found = known.iter().find(|name| *name == wanted);
    found.or_else(|| known.iter().find(|name| folded(name) == folded(wanted))).map(StringName::from)
}

/// The nodes of a state machine or a blend tree. `get_node_list` would need Godot 4.5.
fn node_names(parent: &Object) -> Vec<String> {
    let name_in = |property: VarDictionary| {
        let path = property.get("name")?.to_string();
        Some(path.strip_suffix("/node")?.split_once('/')?.1.to_owned())
    };
    parent.get_property_list().iter_shared().filter_map(name_in).collect()
}

/// The tree's state machine, which may be one of the nodes of a blend tree.
fn machine_of(
    tree: &Gd<AnimationTree>,
) -> Option<(Gd<AnimationNodeStateMachine>, Gd<AnimationNodeStateMachinePlayback>)> {
    let playback = |folder: &str| tree.get(&format!("parameters/{folder}{PLAYBACK}")).try_to().ok();
    match tree.get_tree_root()?.try_cast::<AnimationNodeStateMachine>() {
        Ok(machine) => Some((machine, playback("")?)),
        Err(root) => {
            let blend = root.try_cast::<godot::classes::AnimationNodeBlendTree>().ok()?;
            let machine = |name: &String| {
                Some((blend.get_node(name)?.try_cast().ok()?, playback(&format!("{name}/"))?))
            };
            node_names(&blend).iter().find_map(machine)
        }
    }
}

impl Outlet {
    /// `warned` keeps a thousand NPCs from each giving the same warning.
    pub fn find(npc: &DenizenNpc, clip: &str, is_first: bool, warned: &mut BTreeSet<String>) -> Self {
        let mut warn = |doubt: String| {
            if warned.insert(doubt.clone()) {
                godot_warn!("Denizen: {}: {doubt}", npc.to_gd().get_path());
            }
            Self::Nowhere
        };
        let wanted =
            npc.animation_names.get(&StringName::from(clip)).map_or(clip.to_owned(), |name| name.to_string());
        let fallback = npc.animation_names.get(&StringName::from("*")).map(|name| name.to_string());
        let choose =
            |known: &[String]| likeliest(&wanted, known).or_else(|| likeliest(fallback.as_ref()?, known));
        let lacks = |sort: &str, known: &[String]| {
            format!(
                "the clip `{clip}` has no {sort} `{wanted}`; name one in `animation_names`: {}",
                known.join(", ")
            )
        };
        if wanted.is_empty() {
            Self::Nowhere
        } else if let Some(tree) = npc.get_animation_tree() {
            let Some((machine, playback)) = machine_of(&tree) else {
                let is_useless = npc.velocity_parameter.is_empty();
                return if is_useless {
                    warn("its `animation_tree` has no state machine".into())
                } else {
                    Self::Nowhere
                };
            };
            let known = node_names(&machine);
            choose(&known)
                .map_or_else(|| warn(lacks("state", &known)), |state| Self::Tree { playback, state })
        } else if let Some(player) = npc.get_animation_player() {
            // The search of its children would cost more than all else here.
            if is_first && is_overridden(&player, &npc.carrier()) {
                warn("an active AnimationTree overrides its `animation_player`; set `animation_tree`".into());
            }
            let known: Vec<String> =
                player.get_animation_list().as_slice().iter().map(GString::to_string).collect();
            match choose(&known).and_then(|name| Some((player.get_animation(&name)?, name))) {
                Some((animation, name)) => {
                    let loops = animation.get_loop_mode() == LoopMode::LINEAR;
                    Self::Player(Reel {
                        player,
                        name,
                        length: animation.get_length().into(),
                        loops,
                        left: None,
                    })
                }
                None => warn(lacks("animation", &known)),
            }
        } else {
            Self::Nowhere
        }
    }

    pub fn show(&mut self, now: Playing) {
        match self {
            Self::Player(reel) if reel.player.is_instance_valid() => reel.play(now),
            Self::Tree { playback, state } if now.is_new && playback.get_current_node() != *state => {
                // A transition that waits for something may never be made, and a corpse must not stand.
                let is_stuck = !playback.get_travel_path().is_empty();
                if is_stuck || now.is_dead { playback.start(&*state) } else { playback.travel(&*state) }
            }
            // The same attack again.
            Self::Tree { playback, state } if now.has_restarted => playback.start(&*state),
            _ => {}
        }
    }
}

fn is_overridden(player: &Gd<AnimationPlayer>, root: &Gd<Node3D>) -> bool {
    let trees = root.find_children_ex("*").type_("AnimationTree").owned(false).done();
    let mut trees = trees.iter_shared().filter_map(|tree| tree.try_cast::<AnimationTree>().ok());
    let player = Some(player.clone().upcast());
    trees.any(|tree| tree.is_active() && tree.get_node_or_null(&tree.get_animation_player()) == player)
}

#[derive(Clone, Copy)]
pub struct Playing {
    pub phase: f32,
    pub is_new: bool,
    pub is_dead: bool,
    /// It is an attack, and has begun again.
    pub has_restarted: bool,
    /// Another clip is still giving way to it, or was in the last frame.
    pub is_fading_in: bool,
    pub was_fading_in: bool,
}

impl Reel {
    fn play(&mut self, now: Playing) {
        let Self { player, name, length, loops, left } = self;
        let time = f64::from(now.phase.min(1.0)) * *length;
        let untouched = left.take().filter(|(at, _)| {
            player.is_playing() && (player.get_current_animation_position() - at).abs() < 1e-6
        });
        let is_new = untouched.is_none() && StringName::from(&player.get_assigned_animation()) != *name;
        if is_new || now.is_new {
            player.set_callback_mode_process(AnimationCallbackModeProcess::MANUAL);
        }
        // The speed is 0 while the player is stopped.
        let (position, speed) = untouched.unwrap_or_else(|| {
            let position = if is_new { time } else { player.get_current_animation_position() };
            (position, player.get_playing_speed().into())
        });
        let has_wrapped = *loops && time - position < -*length / 2.0;
        let ahead = time - position + if has_wrapped { *length } else { 0.0 };
        // A fade in a clip that is slow or held would otherwise outlast Denizen's.
        let ends_fade = now.was_fading_in && !now.is_fading_in;
        if is_new || ends_fade || ahead < -1e-4 || (ahead > 1e-4 && speed <= 0.0) {
            let blend = if is_new && now.is_fading_in { CROSS_FADE } else { 0.0 };
            player.play_ex().name(&*name).custom_blend(blend).done();
            // A script that heard of the start may have freed it.
            if player.is_instance_valid() {
                player.seek_ex(time).update(true).done();
            }
        } else if ahead > 0.0 && speed > 0.0 {
            // Unlike a seek, this runs the fade, and the method and audio tracks on the way.
            player.advance(ahead / speed);
            *left = Some((time, speed));
        }
    }
}

/// `velocity` is to the right and ahead.
pub fn blend(mut tree: Gd<AnimationTree>, parameter: &StringName, velocity: Vector2) {
    let is_planar = tree.get(parameter).get_type() == VariantType::VECTOR2;
    tree.set(parameter, &if is_planar { velocity.to_variant() } else { velocity.length().to_variant() });
}
