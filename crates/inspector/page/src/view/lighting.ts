// The sun and the sky. Only the level casts shadows, so they are drawn again only when the view has changed much.

import { DirectionalLight, Group, HemisphereLight, Vector3 } from "three";
import type { Camera } from "./camera";
import { CUT } from "./scenery";

const TO_SUN = new Vector3(0.28, 0.78, 0.56).normalize();

export class Lighting {
  private readonly sun = new DirectionalLight("#ffe9c9", 2.6);
  readonly group = new Group().add(new HemisphereLight("#d5e4ff", "#4a5366", 1.7), this.sun, this.sun.target);
  private lit = { radius: 0, cut: 0 };

  constructor() {
    this.sun.castShadow = true;
    this.sun.shadow.autoUpdate = false;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.intensity = 0.85;
  }

  invalidate(): void {
    this.lit.radius = 0;
  }

  update({ focus, distance }: Camera): void {
    const radius = 20 + distance * 1.4;
    const isNear = focus.distanceTo(this.sun.target.position) < radius * 0.2;
    if (isNear && Math.abs(this.lit.radius / radius - 1) < 0.25 && this.lit.cut === CUT.constant) return;
    this.lit = { radius, cut: CUT.constant };
    this.sun.target.position.copy(focus);
    this.sun.position.copy(focus).addScaledVector(TO_SUN, radius * 2);
    const { shadow } = this.sun;
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      far: radius * 4,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = radius / 500;
    shadow.bias = -0.0004;
    shadow.needsUpdate = true;
  }
}
