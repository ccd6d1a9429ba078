// Small helpers for three.js's geometry.

import { BufferAttribute, BufferGeometry, type Group, LineSegments, Mesh } from "three";

export function geometryOf(corners: Float32Array | number[]): BufferGeometry {
  const numbers = corners instanceof Float32Array ? corners : new Float32Array(corners);
  return new BufferGeometry().setAttribute("position", new BufferAttribute(numbers, 3));
}

/** Cuts numbers into runs of so many corners. */
export function runsOf(numbers: ArrayBuffer, counts: number[]): Float32Array[] {
  let start = 0;
  return counts.map((count) => {
    start += count * 12;
    return new Float32Array(numbers, start - count * 12, count * 3);
  });
}

/** Empties a group, and frees its geometry. Materials are shared, and stay. */
export function empty(group: Group): void {
  group.traverse((child) => {
    if (child instanceof Mesh || child instanceof LineSegments) child.geometry.dispose();
  });
  group.clear();
}
