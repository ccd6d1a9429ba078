// Those who are in view, moved smoothly between frames.

import { MathUtils, Vector3 } from "three";
import type { Frame, Kind } from "../protocol";

const FIGURE_BYTES = 72;
/** One who has moved further than this between frames has been teleported, in metres. */
const LEAP = 4;

export interface Play {
  clip: string;
  activity: string;
  phase: number;
}

export class Figure {
  /** As drawn, and as last told. */
  readonly position = new Vector3();
  readonly goal = new Vector3();
  yaw = 0;
  goalYaw = 0;
  /** A share of its full health. */
  health = 1;
  radius = 0.4;
  height = 1.8;
  scale = 1;
  kind = "";
  faction = "";
  name = "";
  state = "";
  whole: Play | null = null;
  upper: Play | null = null;
  /** In metres, and metres a second. */
  walked = 0;
  speed = 0;
  /** How far it has fallen over, and how fresh its last wound is, each from 0 to 1. */
  fallen = 0;
  hurt = 0;
  seenOn = 0;

  constructor(readonly id: number) {}

  get label(): string {
    return this.name || `${this.kind || "actor"} #${this.id}`;
  }

  /** A point on its axis, at a share of its height. */
  at(share: number): Vector3 {
    return this.position.clone().setY(this.position.y + this.height * share * (1 - 0.7 * this.fallen));
  }
}

export class Cast {
  readonly figures = new Map<number, Figure>();
  private activities = new Map<string, Map<string, string>>();
  private frames = 0;
  private tick = 0;

  setKinds(kinds: Kind[]): void {
    const of = (kind: Kind): Map<string, string> =>
      new Map(kind.clips.map((clip) => [clip.name, clip.activity ?? clip.name]));
    this.activities = new Map(kinds.map((kind) => [kind.name, of(kind)]));
  }

  setFrame(frame: Frame, numbers: ArrayBuffer, tickRate: number): void {
    const [ids, floats] = [new Float64Array(numbers), new Float32Array(numbers)];
    const seconds = (frame.tick - this.tick) / tickRate;
    const isJump = seconds < 0 || seconds > 1.5;
    this.tick = frame.tick;
    this.frames++;
    for (let index = 0; index < numbers.byteLength / FIGURE_BYTES; index++) {
      const id = ids[index * 9] ?? 0;
      const number = (field: number): number => floats[index * 18 + 2 + field] ?? 0;
      const word = (field: number): string => frame.words[number(field) - 1] ?? "";
      const play = (field: number, phase: number): Play | null => {
        const clip = word(field);
        return clip ? { clip, activity: this.activities.get(word(10))?.get(clip) ?? clip, phase } : null;
      };
      const known = this.figures.get(id);
      const figure = known ?? new Figure(id);
      const stride = Math.hypot(number(0) - figure.goal.x, number(2) - figure.goal.z);
      figure.goal.set(number(0), number(1), number(2));
      figure.goalYaw = MathUtils.degToRad(number(3));
      figure.health = number(4);
      figure.radius = number(5);
      figure.height = number(6);
      figure.scale = number(7);
      figure.kind = word(10);
      figure.faction = word(11);
      figure.name = word(12);
      figure.state = word(13);
      figure.whole = play(14, number(8));
      figure.upper = play(15, number(9));
      figure.seenOn = this.frames;
      if (!known || isJump || stride > LEAP + 12 * seconds) {
        figure.position.copy(figure.goal);
        Object.assign(figure, { yaw: figure.goalYaw, speed: 0, hurt: 0, fallen: figure.health > 0 ? 0 : 1 });
      } else if (seconds > 0) {
        figure.speed = MathUtils.lerp(figure.speed, stride / seconds, Math.min(1, seconds * 8));
      }
      if (!known) this.figures.set(id, figure);
    }
    for (const figure of this.figures.values()) {
      if (figure.seenOn !== this.frames) this.figures.delete(figure.id);
    }
  }

  /** Says whether anyone is still on the move. */
  update(seconds: number): boolean {
    const share = 1 - Math.exp(-seconds * 18);
    let isMoving = false;
    for (const figure of this.figures.values()) {
      const gap = figure.position.distanceTo(figure.goal);
      const turn = MathUtils.euclideanModulo(figure.goalYaw - figure.yaw + Math.PI, Math.PI * 2) - Math.PI;
      const fallen = MathUtils.clamp(figure.fallen + seconds * (figure.health > 0 ? -4 : 2), 0, 1);
      isMoving ||= gap > 0.005 || Math.abs(turn) > 0.01 || fallen !== figure.fallen || figure.hurt > 0;
      figure.walked += gap * share;
      figure.position.lerp(figure.goal, share);
      figure.yaw += turn * share;
      figure.fallen = fallen;
      figure.hurt = Math.max(0, figure.hurt - seconds * 3);
    }
    return isMoving;
  }
}
