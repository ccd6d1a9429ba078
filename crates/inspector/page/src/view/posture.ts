// How a simple figure holds itself, from what it is playing.

import type { Figure, Play } from "./cast";

/** In radians. A limb swings forwards from hanging down, and the body leans forwards. */
export interface Posture {
  leftArm: number;
  rightArm: number;
  legs: number;
  lean: number;
  twist: number;
  /** As a share of its height. */
  rise: number;
}

const QUARTER = Math.PI / 2;

/** From 0 up to 1 and back, over a clip. */
function swell(phase: number): number {
  return Math.sin(Math.PI * Math.min(1, Math.max(0, phase)));
}

function perform(posture: Posture, { activity, phase }: Play): void {
  if (/melee|attack$|swing|swipe|slash|bite|kick|punch/.test(activity)) {
    // The arm goes up, and comes down at about the moment of the blow.
    const [windUp, strike] = [swell(phase / 0.5), swell((phase - 0.25) / 0.6)];
    posture.rightArm = 2.9 * windUp + 0.9 * strike * (1 - windUp);
    posture.leftArm = -0.5 * strike;
    posture.twist = 0.55 * (strike - windUp);
    posture.lean += 0.35 * strike - 0.12 * windUp;
  } else if (/range|shoot|fire|aim|spit|special|cast|throw/.test(activity)) {
    posture.rightArm = QUARTER + 0.25 * swell((phase - 0.3) / 0.3);
    posture.leftArm = QUARTER - 0.15;
    posture.lean -= 0.18 * swell((phase - 0.3) / 0.3);
  } else if (/reload|heal|use|give|pick/.test(activity)) {
    posture.rightArm = 1;
    posture.leftArm = 0.8 + 0.5 * Math.sin(phase * Math.PI * 4);
    posture.lean += 0.2;
  } else if (/flinch|hit|stun/.test(activity)) {
    posture.lean -= 0.5 * swell(phase);
    posture.leftArm = posture.rightArm = 1.1 * swell(phase);
  } else if (/crouch|cower|sit|sleep/.test(activity)) {
    Object.assign(posture, { lean: 0.6, rise: -0.15, legs: 0.7, leftArm: 1.6, rightArm: 1.6 });
  } else if (!/idle|walk|run|turn|fly|swim|strafe|die|stand/.test(activity)) {
    // A gesture of which only the name is known.
    posture.rightArm = 2.5 * Math.min(1, 2 * swell(phase));
  }
}

export function postureOf(figure: Figure): Posture {
  const gait = Math.min(1, figure.speed / 2.5) * (1 - figure.fallen);
  const cycle = (figure.walked / Math.max(0.5, figure.height)) * 5.2;
  const swing = Math.sin(cycle) * gait * 0.8;
  const rise = Math.abs(Math.cos(cycle)) * gait * 0.025;
  const posture = { leftArm: -swing, rightArm: swing, legs: swing, lean: 0.14 * gait, twist: 0, rise };
  for (const play of figure.health > 0 ? [figure.whole, figure.upper] : []) {
    if (play) perform(posture, play);
  }
  posture.lean -= 0.4 * figure.hurt;
  posture.leftArm += 2.4 * figure.fallen;
  return posture;
}
