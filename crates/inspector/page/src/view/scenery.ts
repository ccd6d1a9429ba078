// The level and its doors, lifts and obstacles, with the cut-away.

import {
  BackSide,
  BoxGeometry,
  type BufferGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Plane,
  type Raycaster,
  Vector3,
} from "three";
import { COLOURS } from "../colours";
import type { Fixtures, Frame, Layer, Level } from "../protocol";
import { empty, geometryOf, runsOf } from "./geometry";

/** Finding the edges of more corners than this would hold the page up. */
const MOST_OUTLINED = 400_000;
/** The cosine of the steepest slope that counts as floor. */
const LEAST_FLOOR_NORMAL = 0.6;
export const UNCUT = 1e6;
/** Everything above it is cut away. */
export const CUT = new Plane(new Vector3(0, -1, 0), UNCUT);
export const CLIPPED = { clippingPlanes: [CUT] };

/** The height of the floor that is being looked at. Those above it are paler. */
export const FLOOR = { value: 0 };

/** Floors are darker than walls, and both have a grid of metres. */
function blockout(floor: string, wall: string): Material {
  const material = new MeshLambertMaterial({ ...CLIPPED, clipShadows: true, flatShading: true });
  // Set back a little, so that its edges and the overlays are drawn over it.
  Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  material.customProgramCacheKey = () => floor + wall;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "#include <begin_vertex>\nplace = (modelMatrix * vec4(position, 1.0)).xyz;",
    );
    shader.uniforms.floorHeight = FLOOR;
    shader.fragmentShader =
      `varying vec3 place;\nuniform float floorHeight;\n${shader.fragmentShader}`.replace(
        "#include <color_fragment>",
        `vec3 facing = abs(normalize(cross(dFdx(place), dFdy(place))));
      vec3 width = max(fwidth(place), 1e-5);
      vec3 lines = (1.0 - min(abs(fract(place - 0.5) - 0.5) / width, 1.0)) * step(facing, vec3(0.7));
      float grid = max(lines.x, max(lines.y, lines.z)) * (1.0 - smoothstep(0.05, 0.3, length(width)));
      vec3 ground = mix(vec3(${floor}), vec3(${wall}), 0.55 * smoothstep(0.2, 4.5, place.y - floorHeight));
      diffuseColor.rgb = mix(vec3(${wall}), ground, smoothstep(0.5, 0.8, facing.y)) * (1.0 - 0.2 * grid);`,
      );
  };
  return material;
}

function glass(color: string, opacity: number): Material {
  return new MeshBasicMaterial({ ...CLIPPED, color, opacity, transparent: true, depthWrite: false });
}

const MATERIALS: Record<Layer | "fixture", Material> = {
  solid: blockout("0.085, 0.115, 0.16", "0.56, 0.56, 0.56"),
  fixture: blockout("0.42, 0.27, 0.12", "0.62, 0.38, 0.15"),
  clip: glass(COLOURS.clip, 0.22),
  water: glass("#2f9be0", 0.42),
  hazard: glass("#ff5a26", 0.6),
};
MATERIALS.solid.shadowSide = DoubleSide;
/** The cut opens solids. Their insides, in one flat colour, then read as the face of the cut. */
function section(color: string): Material {
  const offset = { polygonOffset: true, polygonOffsetFactor: 0.5, polygonOffsetUnits: -1 };
  return new MeshBasicMaterial({ ...CLIPPED, ...offset, color, side: BackSide });
}
const SECTIONS = { solid: section("#262d38"), fixture: section("#e0a04a") };

const EDGE = new LineBasicMaterial({ ...CLIPPED, color: "#10151d", opacity: 0.35, transparent: true });

function solid(geometry: BufferGeometry, sort: keyof typeof SECTIONS): Mesh {
  const mesh = new Mesh(geometry, MATERIALS[sort]);
  mesh.receiveShadow = true;
  mesh.add(Object.assign(new Mesh(geometry, SECTIONS[sort]), { name: "section" }));
  if ((geometry.attributes.position?.count ?? 0) <= MOST_OUTLINED) {
    mesh.add(new LineSegments(new EdgesGeometry(geometry, 25), EDGE));
  }
  return mesh;
}

export class Scenery {
  private readonly fixed = new Group();
  private readonly fixtures = new Group();
  private readonly boxes = new Group();
  readonly group = new Group().add(this.fixed, this.fixtures, this.boxes);
  private ground: Float32Array = new Float32Array();

  setLevel(level: Level, numbers: ArrayBuffer): void {
    empty(this.fixed);
    const runs = runsOf(
      numbers,
      level.layers.map(([, corners]) => corners),
    );
    level.layers.forEach(([layer], index) => {
      const corners = runs[index] ?? new Float32Array();
      const geometry = geometryOf(corners);
      geometry.computeVertexNormals();
      const mesh = layer === "solid" ? solid(geometry, "solid") : new Mesh(geometry, MATERIALS[layer]);
      mesh.name = layer;
      mesh.castShadow = layer === "solid";
      if (layer === "solid") this.ground = corners;
      this.fixed.add(mesh);
    });
  }

  setFixtures({ shapes }: Fixtures, numbers: ArrayBuffer): void {
    empty(this.fixtures);
    const runs = runsOf(
      numbers,
      shapes.map(([, corners]) => corners),
    );
    shapes.forEach(([id], index) => {
      const geometry = geometryOf(runs[index] ?? []);
      geometry.computeVertexNormals();
      this.fixtures.add(Object.assign(solid(geometry, "fixture"), { name: String(id) }));
    });
  }

  setFrame({ fixtures = [], boxes = [] }: Frame): void {
    const poses = new Map(fixtures.map(([id, origin, xAxis]) => [String(id), { origin, xAxis }]));
    for (const mesh of this.fixtures.children) {
      const pose = poses.get(mesh.name);
      mesh.visible = pose !== undefined;
      if (!pose) continue;
      mesh.position.set(...pose.origin);
      mesh.rotation.y = Math.atan2(-pose.xAxis[2], pose.xAxis[0]);
    }
    while (this.boxes.children.length < boxes.length) this.boxes.add(solid(new BoxGeometry(), "fixture"));
    this.boxes.children.forEach((mesh, index) => {
      const box = boxes[index];
      mesh.visible = box !== undefined;
      if (!box) return;
      mesh.scale.set(...box[1]).sub(new Vector3(...box[0]));
      mesh.position.set(...box[0]).addScaledVector(mesh.scale, 0.5);
    });
  }

  showClips(isShown: boolean): void {
    const clips = this.fixed.getObjectByName("clip");
    if (clips) clips.visible = isShown;
  }

  /** Whether a ceiling is straight above a point. */
  isRoofed({ x, y, z }: Vector3): boolean {
    const at = (index: number): number => this.ground[index] ?? 0;
    const side = (from: number, to: number): number =>
      (at(to) - at(from)) * (z - at(from + 2)) - (at(to + 2) - at(from + 2)) * (x - at(from));
    for (let a = 0; a < this.ground.length; a += 9) {
      const isAbove = Math.min(at(a + 1), at(a + 4), at(a + 7)) > y + 1.2;
      if (isAbove && side(a, a + 3) >= 0 && side(a + 3, a + 6) >= 0 && side(a + 6, a) > 0) return true;
    }
    return false;
  }

  /** The floor that is seen along a ray. There is none where a wall is seen, or the face of the cut. */
  floorOn(ray: Raycaster): Vector3 | undefined {
    const solids = [this.fixed.getObjectByName("solid") ?? [], this.fixtures.children].flat();
    const shown = solids.filter((mesh) => mesh.visible);
    const sections = shown.flatMap((mesh) => mesh.getObjectByName("section") ?? []);
    const hits = ray.intersectObjects([...shown, ...sections], false);
    const first = hits.find((hit) => hit.point.y <= CUT.constant);
    if (!first || (first.face?.normal.y ?? 0) <= LEAST_FLOOR_NORMAL) return undefined;
    // A cut wall's underside lies on the floor, and either may come first.
    const isInWall = hits.some(
      (hit) => hit.object.name === "section" && Math.abs(hit.distance - first.distance) < 0.005,
    );
    return isInWall ? undefined : first.point;
  }
}
