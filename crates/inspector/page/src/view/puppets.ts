// Simple figures: jointed ones near the camera, and pawns beyond.

import {
  CapsuleGeometry,
  CircleGeometry,
  Color,
  CylinderGeometry,
  GreaterDepth,
  Group,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { factionColour } from "../colours";
import type { Point } from "../protocol";
import { Batch } from "./batch";
import type { Figure } from "./cast";
import { type Posture, postureOf } from "./posture";

const WHITE = new Color("#ffffff");
const DARK = new Color("#141922");
const ASHEN = new Color("#5b616b");

const SKIN = new MeshLambertMaterial();
SKIN.userData.order = 2;
/** Drawn after the level and before the figures, so that those behind a wall show through it. */
const GHOST = new MeshBasicMaterial({ depthFunc: GreaterDepth, depthWrite: false, color: "#e8edf5" });
GHOST.userData.order = 1;
// Hatched, since a solid figure would seem to stand on whatever hides it.
GHOST.onBeforeCompile = (shader) => {
  const hatch = "void main() {\nif (mod(gl_FragCoord.x + gl_FragCoord.y, 5.0) > 1.5) discard;";
  shader.fragmentShader = shader.fragmentShader.replace("void main() {", hatch);
};
const SHADOW = new MeshBasicMaterial({ transparent: true, opacity: 0.4, depthWrite: false });

const [turned, placed, sized] = [new Matrix4(), new Matrix4(), new Vector3()];

/** A joint at a place within its parent, swung forwards. */
function joint(parent: Matrix4, at: Point, swing = 0): Matrix4 {
  return parent.clone().multiply(turned.makeRotationZ(swing).setPosition(...at));
}

function part(batch: Batch, parent: Matrix4, at: Point, size: Point, colour: Color): void {
  batch.add(placed.copy(parent).multiply(turned.makeScale(...size).setPosition(...at)), colour);
}

export class Puppets {
  private readonly rounds = new Batch(new SphereGeometry(0.5, 12, 8), [GHOST, SKIN]);
  private readonly limbs = new Batch(new CapsuleGeometry(0.5, 2, 2, 8).scale(1, 1 / 3, 1), [GHOST, SKIN]);
  private readonly pawns = new Batch(new CylinderGeometry(0.45, 1, 1, 4).translate(0, 0.5, 0), [SKIN]);
  private readonly shadows = new Batch(new CircleGeometry(1, 16).rotateX(-Math.PI / 2), [SHADOW]);
  private readonly batches = [this.rounds, this.limbs, this.pawns, this.shadows];
  readonly group = new Group().add(...this.batches.map((batch) => batch.group));
  private readonly colours = new Map<string, Color>();

  /** Those who have a model get only a shadow. */
  draw(near: Figure[], far: Figure[], hasModel: (figure: Figure) => boolean): void {
    this.rounds.begin(near.length * 4);
    this.limbs.begin(near.length * 6);
    this.shadows.begin(near.length);
    this.pawns.begin(far.length);
    for (const figure of near) {
      const { x, y, z } = figure.position;
      this.shadows.add(
        placed.makeScale(figure.radius * 1.1, 1, figure.radius * 1.1).setPosition(x, y + 0.03, z),
        DARK,
      );
      if (!hasModel(figure)) this.jointed(figure);
    }
    for (const figure of far) {
      sized.set(figure.radius * 1.2, figure.height * (1 - 0.85 * figure.fallen), figure.radius * 1.2);
      this.pawns.add(
        placed.makeRotationY(figure.yaw).scale(sized).setPosition(figure.position),
        this.colourOf(figure),
      );
    }
    for (const batch of this.batches) batch.end();
  }

  private colourOf({ faction, fallen, hurt }: Figure): Color {
    const own = this.colours.get(faction) ?? new Color(factionColour(faction));
    this.colours.set(faction, own);
    return fallen + hurt > 0
      ? own
          .clone()
          .lerp(ASHEN, fallen * 0.75)
          .lerp(WHITE, hurt * 0.6)
      : own;
  }

  private jointed(figure: Figure): void {
    const { radius, height, fallen } = figure;
    const posture = postureOf(figure);
    const isSquat = height < radius * 2.9;
    const feet = new Matrix4().makeRotationY(figure.yaw).setPosition(figure.position);
    const lift = posture.rise * height + fallen * (isSquat ? 0 : radius * 0.4);
    const root = joint(feet, [fallen * height * 0.4, lift, 0], (fallen * fallen * Math.PI) / 2);
    if (isSquat) this.critter(feet, figure, posture);
    else this.person(root, figure, posture);
  }

  private person(root: Matrix4, figure: Figure, posture: Posture): void {
    const [tall, wide, colour] = [
      figure.height,
      Math.min(figure.radius, figure.height * 0.24),
      this.colourOf(figure),
    ];
    const dim = colour.clone().lerp(DARK, 0.55);
    const hips = joint(root, [0, tall * 0.46, 0], -posture.lean).multiply(
      turned.makeRotationY(posture.twist),
    );
    part(this.limbs, hips, [0, tall * 0.17, 0], [wide * 0.85, tall * 0.4, wide * 1.2], colour);
    part(this.rounds, hips, [0, tall * 0.45, 0], [tall * 0.17, tall * 0.18, tall * 0.17], colour);
    part(this.rounds, hips, [tall * 0.05, tall * 0.455, 0], [tall * 0.09, tall * 0.065, tall * 0.14], DARK);
    for (const side of [-1, 1]) {
      const shoulder = joint(
        hips,
        [0, tall * 0.31, side * wide * 0.76],
        side < 0 ? posture.leftArm : posture.rightArm,
      );
      part(this.limbs, shoulder, [0, -tall * 0.15, 0], [wide * 0.38, tall * 0.37, wide * 0.38], colour);
      const hip = joint(root, [0, tall * 0.48, side * wide * 0.3], -side * posture.legs);
      part(this.limbs, hip, [0, -tall * 0.23, 0], [wide * 0.48, tall * 0.5, wide * 0.48], dim);
    }
  }

  /** A ball on short legs, for a body that is nearly as wide as it is tall. */
  private critter(feet: Matrix4, figure: Figure, posture: Posture): void {
    const [tall, wide, colour] = [
      figure.height * (1 - 0.55 * figure.fallen),
      figure.radius,
      this.colourOf(figure),
    ];
    const dim = colour.clone().lerp(DARK, 0.55);
    const lunge = Math.max(0, posture.lean) * wide * 1.5;
    const body = joint(feet, [lunge, tall * (0.58 + posture.rise * 3), 0], -posture.lean);
    part(this.rounds, body, [0, 0, 0], [wide * 2, tall * 0.84, wide * 1.9], colour);
    for (const side of [-1, 1]) {
      part(
        this.rounds,
        body,
        [wide * 0.82, tall * 0.14, side * wide * 0.34],
        [wide * 0.3, wide * 0.34, wide * 0.3],
        DARK,
      );
      const shoulder = joint(
        body,
        [wide * 0.3, 0, side * wide * 0.95],
        0.5 + (side < 0 ? posture.leftArm : posture.rightArm),
      );
      part(this.limbs, shoulder, [0, -tall * 0.16, 0], [wide * 0.28, tall * 0.42, wide * 0.28], dim);
      const hip = joint(feet, [0, tall * 0.32, side * wide * 0.45], -side * posture.legs);
      part(this.limbs, hip, [0, -tall * 0.14, 0], [wide * 0.4, tall * 0.36, wide * 0.4], dim);
    }
  }
}
