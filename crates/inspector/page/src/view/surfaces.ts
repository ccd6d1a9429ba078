// The overlays that lie in the level, where walls hide them: the navmesh, sight cones and triggers.

import {
  BoxGeometry,
  Color,
  DoubleSide,
  EdgesGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import { COLOURS, LINK_COLOURS } from "../colours";
import type { Cone, Level, Navmesh, Point } from "../protocol";
import type { Overlay } from "../store";
import { empty, geometryOf, runsOf } from "./geometry";
import { CLIPPED } from "./scenery";

const FILM = { ...CLIPPED, transparent: true, depthWrite: false };
const MESH_FILL = new MeshBasicMaterial({ ...FILM, color: COLOURS.navmesh, opacity: 0.17, side: DoubleSide });
const MESH_EDGE = new LineBasicMaterial({ ...FILM, color: "#8ceaf5", opacity: 0.5 });
const LINK = new LineBasicMaterial({ ...FILM, vertexColors: true, opacity: 0.85 });
const CONE = new MeshBasicMaterial({ ...FILM, vertexColors: true, side: DoubleSide });
const TRIGGER_FILL = new MeshBasicMaterial({
  ...FILM,
  color: COLOURS.trigger,
  opacity: 0.16,
  side: DoubleSide,
});
const TRIGGER_EDGE = new LineBasicMaterial({ ...FILM, color: COLOURS.trigger });
const LEAPS: Record<string, string> = LINK_COLOURS;
/** Metres above the floor, so that the floor does not show through. */
const LIFT = 0.06;

function arc(sort: string, [from, to]: [Point, Point]): number[] {
  const at = (step: number): Point => {
    const point = new Vector3(...from).lerp(new Vector3(...to), step / 6);
    return point
      .setY(point.y + (Object.hasOwn(LEAPS, sort) ? 0.5 * Math.sin((step / 6) * Math.PI) : 0))
      .toArray();
  };
  return [0, 1, 2, 3, 4, 5].flatMap((step) => [...at(step), ...at(step + 1)]);
}

export class Surfaces {
  private readonly navmesh = new Group().translateY(LIFT);
  private readonly cones = new Group().translateY(LIFT * 2);
  private readonly triggers = new Group();
  readonly group = new Group().add(this.navmesh, this.cones, this.triggers);

  setLevel({ entities }: Level): void {
    empty(this.triggers);
    empty(this.navmesh);
    for (const [least, most] of entities.flatMap((entity) => entity.boxes)) {
      const size = new Vector3(...most).sub(new Vector3(...least));
      const box = new Mesh(new BoxGeometry(...size.toArray()), TRIGGER_FILL);
      box.position.set(...least).addScaledVector(size, 0.5);
      this.triggers.add(box.add(new LineSegments(new EdgesGeometry(box.geometry), TRIGGER_EDGE)));
    }
  }

  setNavmesh({ corners, links }: Navmesh, numbers: ArrayBuffer): void {
    const [faces, edges]: [number[], number[]] = [[], []];
    for (const polygon of runsOf(numbers, corners)) {
      const count = polygon.length / 3;
      const corner = (index: number): Float32Array =>
        polygon.subarray((index % count) * 3, (index % count) * 3 + 3);
      for (let index = 0; index < count; index++) {
        edges.push(...corner(index), ...corner(index + 1));
        if (index >= 2) faces.push(...corner(0), ...corner(index - 1), ...corner(index));
      }
    }
    const arcs = geometryOf(links.flatMap(([sort, ends]) => arc(sort, ends)));
    const colours = links.flatMap(([sort]) =>
      Array(12)
        .fill(new Color(LEAPS[sort] ?? COLOURS.scene).toArray())
        .flat(),
    );
    arcs.setAttribute("color", new Float32BufferAttribute(colours, 3));
    empty(this.navmesh);
    this.navmesh.add(new Mesh(geometryOf(faces), MESH_FILL), new LineSegments(geometryOf(edges), MESH_EDGE));
    this.navmesh.add(new LineSegments(arcs, LINK));
  }

  setCones(cones: Cone[], selected: number | null): void {
    const [corners, colours]: [number[], number[]] = [[], []];
    for (const { id, position, yaw, degrees, centimetres, hasEnemy } of cones) {
      const colour = new Color(hasEnemy ? COLOURS.bad : COLOURS.calm).toArray();
      const [strength, longest] = [
        (id === selected ? 0.3 : 0.2) * Math.min(1, 120 / degrees),
        Math.max(1, ...centimetres),
      ];
      const addEnd = (ray: number): void => {
        const angle = MathUtils.degToRad(yaw + degrees * (ray / (centimetres.length - 1) - 0.5));
        const reach = centimetres[ray] ?? 0;
        corners.push(
          position[0] + (Math.cos(angle) * reach) / 100,
          position[1],
          position[2] - (Math.sin(angle) * reach) / 100,
        );
        colours.push(...colour, strength * (1 - (0.8 * reach) / longest));
      };
      for (let ray = 1; ray < centimetres.length; ray++) {
        corners.push(...position);
        colours.push(...colour, strength);
        addEnd(ray - 1);
        addEnd(ray);
      }
    }
    empty(this.cones);
    const geometry = geometryOf(corners).setAttribute("color", new Float32BufferAttribute(colours, 4));
    if (corners.length > 0) this.cones.add(new Mesh(geometry, CONE));
  }

  show(overlays: Set<Overlay>): void {
    this.navmesh.visible = overlays.has("navmesh");
    this.triggers.visible = overlays.has("triggers");
  }
}
