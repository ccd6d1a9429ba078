// Draws lines, marks and text over the 3D view, at places in the world.

import { Vector3 } from "three";
import { COLOURS } from "../colours";
import type { Point } from "../protocol";
import type { Camera } from "./camera";
import { CUT } from "./scenery";

export type Place = Point | Vector3;
export interface Spot {
  x: number;
  y: number;
  /** Pixels to a metre there. */
  scale: number;
}
export interface Stroke {
  colour: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}

const FONT = "600 11px system-ui, sans-serif";
const LONGEST_TAG = 70;

export function vector(place: Place): Vector3 {
  return Array.isArray(place) ? new Vector3(...place) : place.clone();
}

export class Ink {
  readonly canvas = document.createElement("canvas");
  readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private width = 1;
  private height = 1;
  /** The boxes of this frame's tags, so that none is written over another. */
  private taken: [number, number, number, number][] = [];
  private readonly writing: (() => void)[] = [];

  constructor(private readonly camera: Camera) {}

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
  }

  clear(): void {
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, this.width, this.height);
    Object.assign(this.pen, { font: FONT, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.taken = [];
  }

  private fromCamera(place: Place): Vector3 {
    return vector(place).applyMatrix4(this.camera.lens.matrixWorldInverse);
  }

  private onScreen(seen: Vector3): Spot {
    const scale = ((this.camera.lens.projectionMatrix.elements[5] ?? 1) * this.height) / 2 / -seen.z;
    return { x: this.width / 2 + seen.x * scale, y: this.height / 2 - seen.y * scale, scale };
  }

  /** Whether a place is on a floor that has been cut away. */
  isCut(place: Place): boolean {
    return (Array.isArray(place) ? place[1] : place.y) > CUT.constant + 2;
  }

  spot(place: Place): Spot | null {
    const seen = this.fromCamera(place);
    const spot = seen.z < -0.1 && !this.isCut(place) ? this.onScreen(seen) : null;
    return spot &&
      Math.abs(spot.x * 2 - this.width) < this.width + 200 &&
      Math.abs(spot.y * 2 - this.height) < this.height + 200
      ? spot
      : null;
  }

  private stroke({ colour, width = 2, dash = [], alpha = 1 }: Stroke): void {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    this.pen.setLineDash(dash);
    this.pen.stroke();
    this.pen.setLineDash([]);
    this.pen.globalAlpha = 1;
  }

  line(places: Place[], stroke: Stroke): void {
    if (places.every((place) => this.isCut(place))) return;
    this.pen.beginPath();
    let last: Vector3 | null = null;
    for (const next of places.map((place) => this.fromCamera(place))) {
      const [from, near] = [last, -this.camera.lens.near];
      last = next;
      if (!from || (from.z > near && next.z > near)) continue;
      // What is behind the camera is cut off.
      const ends = [from, next].map((end) =>
        end.z > near ? from.clone().lerp(next, (near - from.z) / (next.z - from.z)) : end,
      );
      ends.forEach((end, index) => {
        const { x, y } = this.onScreen(end);
        this.pen[index === 0 ? "moveTo" : "lineTo"](x, y);
      });
    }
    this.stroke(stroke);
  }

  /** Flat on the ground. */
  ring(centre: Place, radius: number, stroke: Stroke): void {
    const sides = radius > 2 ? 48 : 20;
    const corner = (_: unknown, index: number): Vector3 =>
      new Vector3().setFromCylindricalCoords(radius, (index / sides) * Math.PI * 2, 0).add(vector(centre));
    this.line(Array.from({ length: sides + 1 }, corner), stroke);
  }

  /** Flat on the ground, for a yaw in degrees. */
  arrow(from: Place, yaw: number, length: number, stroke: Stroke): void {
    const at = (turn: number, share: number): Vector3 =>
      new Vector3()
        .setFromCylindricalCoords(length * share, ((yaw + turn + 90) * Math.PI) / 180, 0)
        .add(vector(from));
    this.line([from, at(0, 1), at(15, 0.75), at(0, 1), at(-15, 0.75)], stroke);
  }

  dot(place: Place, pixels: number, colour: string, alpha = 1): void {
    const spot = this.spot(place);
    if (!spot) return;
    Object.assign(this.pen, { fillStyle: colour, globalAlpha: alpha });
    this.pen.beginPath();
    this.pen.arc(spot.x, spot.y, pixels, 0, Math.PI * 2);
    this.pen.fill();
    this.pen.globalAlpha = 1;
  }

  /** Text on a plate, some pixels above a place. It is left out if another is in its way. */
  tag(
    place: Place,
    whole: string,
    colour: string,
    { rise = 12, plate = COLOURS.shade, alpha = 1 } = {},
  ): void {
    const spot = this.spot(place);
    if (!spot) return;
    const text = whole.length > LONGEST_TAG ? `${whole.slice(0, LONGEST_TAG)}…` : whole;
    const [half, x, y] = [this.pen.measureText(text).width / 2 + 5, spot.x, spot.y - rise];
    if (
      this.taken.some(
        ([left, right, top, foot]) => x + half > left && x - half < right && y + 8 > top && y - 8 < foot,
      )
    )
      return;
    this.taken.push([x - half, x + half, y - 8, y + 8]);
    this.writing.push(() => {
      Object.assign(this.pen, { fillStyle: plate, globalAlpha: alpha * 0.82 });
      this.pen.beginPath();
      this.pen.roundRect(x - half, y - 8, half * 2, 16, 4);
      this.pen.fill();
      Object.assign(this.pen, { fillStyle: colour, globalAlpha: alpha });
      this.pen.fillText(text, x, y + 0.5);
    });
  }

  /** Writes the frame's tags, last of all, so that no line crosses one. */
  finish(): void {
    for (const write of this.writing.splice(0)) write();
    this.pen.globalAlpha = 1;
  }

  bar(place: Place, share: number, colour: string): void {
    const spot = this.spot(place);
    if (!spot) return;
    const width = Math.min(40, Math.max(16, spot.scale * 1.1));
    this.pen.fillStyle = COLOURS.shade;
    this.pen.fillRect(spot.x - width / 2 - 1, spot.y - 9, width + 2, 5);
    this.pen.fillStyle = colour;
    this.pen.fillRect(spot.x - width / 2, spot.y - 8, width * Math.min(1, share), 3);
  }
}
