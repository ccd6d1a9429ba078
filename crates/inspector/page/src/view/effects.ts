// What passes quickly: shots, blasts, particles, sounds, speech and wounds. They age by the world's clock.

import { Vector3 } from "three";
import { COLOURS } from "../colours";
import type { Frame, Happening } from "../protocol";
import type { Cast } from "./cast";
import { type Ink, vector } from "./ink";

const MOST_EFFECTS = 400;
const MOST_PARTICLES = 24;
const FIRE = "#ffd98a";

interface Effect {
  born: number;
  seconds: number;
  /** With how far through it is, from 0 to 1. */
  draw(ink: Ink, share: number): void;
}

export class Effects {
  private live: Effect[] = [];
  private now = 0;

  constructor(private readonly cast: Cast) {}

  setFrame(frame: Frame, tickRate: number): void {
    const now = frame.tick / tickRate;
    this.live = now < this.now ? [] : this.live.filter(({ born, seconds }) => now < born + seconds);
    this.now = now;
    for (const happening of frame.effects) this.begin(happening);
    this.live = this.live.slice(-MOST_EFFECTS);
  }

  private add(seconds: number, draw: Effect["draw"]): void {
    this.live.push({ born: this.now, seconds, draw });
  }

  private begin({ id, kind }: Happening): void {
    const { Damaged, Healed, Sound, Speech, Effect, Shot, Blast, CastLanded } = kind;
    const figure = this.cast.figures.get(id ?? 0);
    const change = Damaged ? -Damaged.amount : Healed?.amount;
    if (figure && change) {
      if (Damaged) figure.hurt = 1;
      const [text, colour] = [
        `${change > 0 ? "+" : "−"}${Math.abs(change).toFixed(0)}`,
        Damaged ? COLOURS.bad : COLOURS.good,
      ];
      this.add(0.9, (ink, share) =>
        ink.tag(figure.at(1), text, colour, { rise: 38 + share * 26, alpha: 1 - share ** 3 }),
      );
    }
    if (figure && Speech) {
      const look = { rise: 42, plate: Speech.yell ? COLOURS.accent : COLOURS.ink };
      this.add(Math.max(2, Speech.seconds), (ink) =>
        ink.tag(figure.at(1), `“${Speech.line}”`, COLOURS.shade, look),
      );
    }
    const target = CastLanded && this.cast.figures.get(CastLanded.target);
    if (figure && target) {
      this.add(0.7, (ink, share) => {
        ink.line([figure.at(0.7), target.at(0.6)], { colour: COLOURS.scene, width: 3, alpha: 1 - share });
        ink.tag(target.at(0.4), CastLanded.ability, COLOURS.scene, { rise: 0 });
      });
    }
    if (Sound) {
      this.add(0.9, (ink, share) => {
        ink.ring(Sound.position, 0.4 + share * 1.4, {
          colour: COLOURS.ink,
          width: 1,
          alpha: 0.5 * (1 - share),
        });
        const isNear = (ink.spot(Sound.position)?.scale ?? 0) > 20;
        if (isNear)
          ink.tag(Sound.position, `♪ ${Sound.sound}`, "#aab4c3", { rise: -20, alpha: 1 - share ** 3 });
      });
    }
    if (Shot)
      this.add(0.18, (ink, share) =>
        ink.line([Shot.from, Shot.to], { colour: FIRE, alpha: 1 - share * 0.8 }),
      );
    if (Blast) {
      this.add(0.5, (ink, share) => {
        const radius = Blast.radius * Math.sqrt(0.2 + share * 0.8);
        ink.dot(
          Blast.position,
          radius * 0.6 * (ink.spot(Blast.position)?.scale ?? 0),
          COLOURS.trigger,
          0.55 * (1 - share),
        );
        ink.ring(Blast.position, radius, { colour: FIRE, width: 3, alpha: 1 - share });
      });
    }
    if (Effect) this.spray(Effect);
  }

  private spray({ position, direction, colour, particles }: NonNullable<Happening["kind"]["Effect"]>): void {
    const { count, speed, life } = particles ?? { count: 8, speed: [1, 3], life: 0.45 };
    const launch = (): Vector3 =>
      new Vector3()
        .randomDirection()
        .add(vector(direction))
        .setLength(speed[0] + Math.random() * (speed[1] - speed[0]));
    const velocities = Array.from({ length: Math.min(count, MOST_PARTICLES) }, launch);
    const [seconds, fill] = [Math.min(3, Math.max(0.2, life)), colour ? `rgb(${colour.join()})` : FIRE];
    this.add(seconds, (ink, share) => {
      const age = share * seconds + 0.03;
      for (const velocity of velocities) {
        const at = vector(position).addScaledVector(velocity, age);
        ink.dot(at.setY(at.y - 3 * age * age), 2.2, fill, 1 - share * share);
      }
    });
  }

  draw(ink: Ink, frame: Frame): void {
    for (const [position, velocity] of frame.missiles) {
      ink.line([position, vector(position).addScaledVector(vector(velocity), -0.05)], {
        colour: COLOURS.trigger,
        width: 3,
        alpha: 0.7,
      });
      ink.dot(position, 3.5, FIRE);
    }
    for (const { born, seconds, draw } of this.live) draw(ink, (this.now - born) / seconds);
  }
}
