// The keyboard and the mouse.

import { Plane, type Raycaster, Vector3 } from "three";
import type { Store } from "../store";
import type { Camera } from "./camera";
import type { Figure } from "./cast";

/** A pointer that moves more pixels than this is dragged, and not clicked. */
const SLOP = 8;

export interface Picker {
  figureAt(x: number, y: number): Figure | undefined;
  floorOn(ray: Raycaster): Vector3 | undefined;
}

function isTyping({ target }: Event): boolean {
  const isText = target instanceof HTMLInputElement && !["checkbox", "range"].includes(target.type);
  return isText || target instanceof HTMLSelectElement;
}

export class Controls {
  private readonly held = new Set<string>();
  private pointer: { x: number; y: number } | null = null;
  private drag: { button: number; pixels: number } | null = null;
  private steering = "";

  constructor(
    private readonly store: Store,
    private readonly camera: Camera,
    private readonly element: HTMLElement,
    private readonly picker: Picker,
  ) {
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("pointerdown", (event) => {
      this.pointer = { x: event.offsetX, y: event.offsetY };
      // A player shoots on the move, so a shot does not wait to see whether it is a drag.
      if (event.button === 2 && store.mode === "play") return this.attack();
      element.setPointerCapture(event.pointerId);
      this.drag = { button: event.button, pixels: 0 };
    });
    element.addEventListener("pointermove", (event) => this.moved(event));
    element.addEventListener("pointerup", (event) => {
      this.pointer = { x: event.offsetX, y: event.offsetY };
      if (this.drag && this.drag.pixels <= SLOP) this.clicked(this.drag.button);
      this.drag = null;
    });
    element.addEventListener("pointerleave", () => {
      this.pointer = null;
    });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode === 0 ? 700 : 20)))));
    });
    addEventListener("keydown", (event) => this.pressed(event));
    addEventListener("keyup", (event) => {
      this.held.delete(event.code);
      this.steer();
    });
    addEventListener("blur", () => {
      this.held.clear();
      this.steer();
    });
  }

  hovered(): Figure | undefined {
    return this.pointer && !this.drag ? this.picker.figureAt(this.pointer.x, this.pointer.y) : undefined;
  }

  private ray(): Raycaster {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { x, y } = this.pointer ?? { x: width / 2, y: 0 };
    return this.camera.ray((x / width) * 2 - 1, 1 - (y / height) * 2);
  }

  private moved(event: PointerEvent): void {
    const [across, down] = [
      event.offsetX - (this.pointer?.x ?? event.offsetX),
      event.offsetY - (this.pointer?.y ?? event.offsetY),
    ];
    this.pointer = { x: event.offsetX, y: event.offsetY };
    if (!this.drag) return;
    this.drag.pixels += Math.hypot(across, down);
    if (this.drag.pixels <= SLOP) return;
    if (this.drag.button === 0 || this.store.mode === "play") {
      this.camera.turn(-across * 0.006, down * 0.005);
    } else {
      const metres = (this.camera.distance * 0.8) / this.element.clientHeight;
      this.camera.focus.add(this.camera.along(down * metres, -across * metres));
      this.store.follows = false;
    }
  }

  private clicked(button: number): void {
    const { store, picker, pointer } = this;
    if (button !== 0 || !pointer) return;
    if (store.tool === "select") {
      store.select(picker.figureAt(pointer.x, pointer.y)?.id ?? null);
      return;
    }
    const point = picker.floorOn(this.ray())?.toArray();
    if (!point) {
      store.refuse("That is not a floor.");
    } else if (store.tool === "path") {
      store.addTrialEnd(point);
    } else {
      store.act({ sort: "place", at: point });
      store.set({ tool: "select", follows: false, refusal: null });
    }
  }

  /** At whoever is under the pointer, or else level, towards it. */
  private attack(): void {
    const target = this.pointer && this.picker.figureAt(this.pointer.x, this.pointer.y);
    const chest = new Plane(new Vector3(0, 1, 0), -(this.camera.focus.y + 1.3));
    const level =
      this.ray().ray.intersectPlane(chest, new Vector3()) ?? this.camera.along(50, 0).add(this.camera.focus);
    const at = target && target.id !== this.store.frame?.player?.id ? target.at(0.6) : level;
    this.store.act({ sort: "attack", at: at.toArray() });
  }

  private pressed(event: KeyboardEvent): void {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const { store } = this;
    const always: Record<string, () => void> = {
      KeyP: () => store.togglePause(),
      KeyV: () => store.setMode(store.mode === "observe" ? "play" : "observe"),
      Comma: () => store.send({ do: "step", ticks: -1 }),
      Period: () => store.send({ do: "step", ticks: 1 }),
      Backquote: () => store.toggleConsole(),
      KeyH: () => store.set({ isHelpOpen: !store.isHelpOpen }),
      Escape: () => (store.tool === "select" ? store.select(null) : store.set({ tool: "select" })),
    };
    const playing: Record<string, () => void> = {
      Space: () => store.act({ sort: "jump" }),
      KeyF: () => this.attack(),
      KeyE: () => store.act({ sort: "use" }),
      KeyQ: () => store.act({ sort: "noise" }),
      KeyR: () => store.act({ sort: "revive" }),
    };
    // Space belongs to a control that was reached by the keyboard.
    if (event.code === "Space" && document.activeElement?.matches("button, input, summary")) return;
    const action = always[event.code] ?? (store.mode === "play" ? playing[event.code] : undefined);
    if (action) event.preventDefault();
    if (!event.repeat || ["Comma", "Period"].includes(event.code)) action?.();
    this.held.add(event.code);
    this.steer();
  }

  private axis(more: string[], less: string[]): number {
    return Number(more.some((key) => this.held.has(key))) - Number(less.some((key) => this.held.has(key)));
  }

  private heading(): Vector3 {
    return this.camera.along(
      this.axis(["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]),
      this.axis(["KeyD", "ArrowRight"], ["KeyA", "ArrowLeft"]),
    );
  }

  private steer(): void {
    const { x, z } = this.store.mode === "play" ? this.heading() : new Vector3();
    const sneaks = this.axis(["ShiftLeft", "ShiftRight"], []) > 0;
    const steering = [x + 0, z + 0, sneaks].join();
    if (steering !== this.steering) this.store.act({ sort: "steer", heading: [x, z], sneaks });
    this.steering = steering;
  }

  update(seconds: number): void {
    this.steer();
    const flight = this.heading().setY(this.axis(["KeyE"], ["KeyQ"]) * 0.4);
    if (this.store.mode === "play" || flight.lengthSq() === 0) return;
    this.store.follows = false;
    this.camera.focus.addScaledVector(flight, seconds * (6 + this.camera.distance * 0.7));
  }
}
