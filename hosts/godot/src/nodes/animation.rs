//! Keeps an `AnimationPlayer` on Denizen's clock.

use godot::classes::AnimationPlayer;
use godot::classes::animation::LoopMode;
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::prelude::*;

/// As Denizen's own, but in seconds of the animation.
const CROSS_FADE: f64 = 0.2;

#[derive(Clone)]
pub struct Playing {
    pub clip: StringName,
    pub phase: f32,
    /// Another clip is still giving way to it.
    pub is_fading_in: bool,
}

/// Brings `player` to a phase of an animation. One that it lacks leaves it as it is.
pub fn show(mut player: Gd<AnimationPlayer>, now: &Playing, was_fading_in: bool) {
    let name = &now.clip;
    let Some(animation) = player.has_animation(name).then(|| player.get_animation(name)).flatten() else {
        return;
    };
    if player.get_callback_mode_process() != AnimationCallbackModeProcess::MANUAL {
        player.set_callback_mode_process(AnimationCallbackModeProcess::MANUAL);
    }
    let length = f64::from(animation.get_length());
    let time = f64::from(now.phase.min(1.0)) * length;
    let is_new = player.get_assigned_animation() != *name;
    let mut ahead = if is_new { 0.0 } else { time - player.get_current_animation_position() };
    if ahead < -length / 2.0 && animation.get_loop_mode() == LoopMode::LINEAR {
        ahead += length;
    }
    // A fade in a clip that is slow or held would otherwise outlast Denizen's.
    let ends_fade = was_fading_in && !now.is_fading_in;
    if is_new || ends_fade || ahead < -1e-4 || (ahead > 1e-4 && !player.is_playing()) {
        let blend = if is_new && now.is_fading_in { CROSS_FADE } else { 0.0 };
        player.play_ex().name(name).custom_blend(blend).done();
        // A script that heard of the start may have freed it.
        if player.is_instance_valid() {
            player.seek_ex(time).update(true).done();
        }
    } else if ahead > 0.0 {
        // Unlike a seek, this runs the fade, and the method and audio tracks on the way.
        let speed = f64::from(player.get_playing_speed());
        player.advance(if speed > 0.0 { ahead / speed } else { 0.0 });
    }
}
