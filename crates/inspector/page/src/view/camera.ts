// A camera that circles a point.

import { Frustum, MathUtils, Matrix4, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import type { Point, View } from "../protocol";

const NEAREST = 2.5;
const FURTHEST = 1500;

export class Camera {
  readonly lens = new PerspectiveCamera(42, 1, 0.3, 6000);
  readonly focus = new Vector3();
  /** In radians. At 0 it looks along +X. */
  yaw = 2.05;
  pitch = 0.9;
  distance = 22;

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, 0.08, 1.55);
  }

  zoom(factor: number): void {
    this.distance = MathUtils.clamp(this.distance * factor, NEAREST, FURTHEST);
  }

  /** A way along the ground, from how far ahead and to the right it is on the screen. */
  along(ahead: number, right: number): Vector3 {
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    return new Vector3(ahead * cos + right * sin, 0, right * cos - ahead * sin);
  }

  /** Takes in some points. */
  frame(points: Point[]): void {
    const middle = (axis: 0 | 1 | 2): number =>
      points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1] ?? 0;
    this.focus.set(middle(0), middle(1), middle(2));
    const gaps = points.map((point) => this.focus.distanceTo(new Vector3(...point))).sort((a, b) => a - b);
    this.distance = MathUtils.clamp((gaps[Math.floor(gaps.length * 0.8)] ?? 0) * 2.4, 22, 220);
  }

  update(): void {
    const target = this.focus.clone().setY(this.focus.y + 1);
    const back = this.along(-Math.cos(this.pitch), 0).setY(Math.sin(this.pitch));
    this.lens.position.copy(target).addScaledVector(back, this.distance);
    this.lens.near = this.distance / 12;
    this.lens.far = this.reach() * 2;
    this.lens.lookAt(target);
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }

  /** How far from its focus anything is shown. */
  reach(): number {
    return 80 + this.distance * 3;
  }

  view(): View {
    const matrix = new Matrix4().multiplyMatrices(this.lens.projectionMatrix, this.lens.matrixWorldInverse);
    const sides = new Frustum().setFromProjectionMatrix(matrix).planes.slice(0, 4);
    const planes = sides.map((side) => [...side.normal.toArray(), side.constant]);
    return { centre: this.focus.toArray(), radius: this.reach(), planes };
  }

  /** Through a place on the screen, given from -1 to 1. */
  ray(x: number, y: number): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.lens);
    return caster;
  }
}
