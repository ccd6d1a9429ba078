// Many copies of one shape, listed afresh in each frame.

import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  type Material,
  type Matrix4,
} from "three";

export class Batch {
  readonly group = new Group();
  private meshes: InstancedMesh[] = [];
  private capacity = 0;
  private count = 0;

  /** It is drawn once in each material. */
  constructor(
    private readonly geometry: BufferGeometry,
    private readonly materials: Material[],
  ) {}

  begin(most: number): void {
    this.count = 0;
    if (most <= this.capacity) return;
    this.capacity = Math.max(64, most * 2);
    for (const mesh of this.meshes) mesh.dispose();
    this.meshes = this.materials.map((material) => new InstancedMesh(this.geometry, material, this.capacity));
    for (const mesh of this.meshes) {
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.frustumCulled = false;
      mesh.renderOrder = Number((mesh.material as Material).userData.order ?? 0);
    }
    this.group.clear().add(...this.meshes);
  }

  add(matrix: Matrix4, colour: Color): void {
    for (const mesh of this.meshes) {
      mesh.setMatrixAt(this.count, matrix);
      mesh.setColorAt(this.count, colour);
    }
    this.count++;
  }

  end(): void {
    for (const mesh of this.meshes) {
      mesh.count = this.count;
      mesh.visible = this.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }
}
