// The 3D view: it takes in the server's frames, and draws whenever something has changed.

import { Color, Fog, Scene, Vector3, WebGLRenderer } from "three";
import type { Message } from "../protocol";
import type { Store } from "../store";
import { annotate, nameFigures } from "./annotations";
import { Camera } from "./camera";
import { Cast, type Figure } from "./cast";
import { Controls } from "./controls";
import { Effects } from "./effects";
import { Ink } from "./ink";
import { Lighting } from "./lighting";
import { Models } from "./models";
import { Puppets } from "./puppets";
import { CUT, FLOOR, Scenery, UNCUT } from "./scenery";
import { Surfaces } from "./surfaces";

const SKY = new Color("#141a24");
/** So many of the nearest are jointed or modelled, if they are within this many metres of the camera. */
const MOST_NEAR = 160;
const NEAR = 110;

export class Stage {
  private readonly camera = new Camera();
  private readonly cast = new Cast();
  private readonly scenery = new Scenery();
  private readonly lighting = new Lighting();
  private readonly surfaces = new Surfaces();
  private readonly puppets = new Puppets();
  private readonly models: Models;
  private readonly effects = new Effects(this.cast);
  private readonly ink = new Ink(this.camera);
  private readonly controls: Controls;
  private readonly fog = new Fog(SKY);
  private readonly scene = Object.assign(new Scene(), { background: SKY, fog: this.fog });
  private readonly renderer: WebGLRenderer | null = null;
  private hasLevel = false;
  private owesAnswer = false;
  private drawn = "";
  private roof = { at: new Vector3(Infinity), isThere: false };

  constructor(
    private readonly store: Store,
    element: HTMLElement,
  ) {
    this.models = new Models((failure) =>
      store.set({ failures: [...store.failures, ...(failure ? [failure] : [])] }),
    );
    const picker = { figureAt: this.figureAt.bind(this), floorOn: this.scenery.floorOn.bind(this.scenery) };
    this.controls = new Controls(store, this.camera, this.ink.canvas, picker);
    const parts = [this.scenery, this.lighting, this.surfaces, this.puppets, this.models];
    this.scene.add(...parts.map((part) => part.group));
    try {
      this.renderer = new WebGLRenderer({ antialias: true });
      this.renderer.localClippingEnabled = true;
      this.renderer.shadowMap.enabled = true;
      element.append(this.renderer.domElement);
    } catch {
      store.set({ failures: ["this browser gives no WebGL 2, so the level and its figures are not drawn"] });
    }
    element.append(this.ink.canvas);
    new ResizeObserver(() => this.resize(element.clientWidth, element.clientHeight)).observe(element);
    let last = performance.now();
    const loop = (now: number): void => {
      requestAnimationFrame(loop);
      this.update(Math.max(0, Math.min(0.25, (now - last) / 1000)));
      last = now;
    };
    requestAnimationFrame(loop);
  }

  private resize(width: number, height: number): void {
    this.camera.lens.aspect = width / Math.max(1, height);
    this.renderer?.setPixelRatio(Math.min(2, devicePixelRatio));
    this.renderer?.setSize(width, height, false);
    this.ink.resize(width, height);
    this.drawn = "";
  }

  askForFrame(): void {
    this.camera.update();
    this.store.askedAt = performance.now();
    this.store.send({ do: "ready", view: this.camera.view() });
  }

  receive(message: Message, numbers: ArrayBuffer): void {
    const tickRate = this.store.level?.tickRate ?? 30;
    if (message.type === "fixtures") this.scenery.setFixtures(message, numbers);
    if (message.type === "navmesh") this.surfaces.setNavmesh(message, numbers);
    if (message.type === "level") {
      this.scenery.setLevel(message, numbers);
      this.surfaces.setLevel(message);
      this.cast.setKinds(message.kinds);
      this.models.setKinds(message.kinds);
      this.lighting.invalidate();
      this.roof.at.setX(Infinity);
      if (!this.hasLevel) this.camera.frame(message.spots);
    }
    if (message.type === "frame") {
      this.cast.setFrame(message, numbers, tickRate);
      this.scenery.setFrame(message);
      this.effects.setFrame(message, tickRate);
      this.surfaces.setCones(message.cones ?? [], this.store.selected);
      if (!this.hasLevel && message.player && this.store.mode === "play") {
        this.camera.focus.set(...message.player.position);
        this.camera.distance = 22;
      }
      this.store.inView = this.cast.figures.size;
      this.hasLevel = this.owesAnswer = true;
    }
  }

  private figureAt(x: number, y: number): Figure | undefined {
    let best: { figure?: Figure; gap: number } = { gap: 1 };
    for (const figure of this.cast.figures.values()) {
      const spot = figure.position.y < CUT.constant ? this.ink.spot(figure.at(0.5)) : null;
      const gap = spot
        ? Math.hypot(spot.x - x, spot.y - y) / Math.max(12, spot.scale * figure.height * 0.6)
        : 1;
      if (gap < best.gap) best = { figure, gap };
    }
    return best.figure;
  }

  private aimCamera(seconds: number): void {
    const { mode, follows, selected, frame, mind } = this.store;
    const [id, told] = follows
      ? [selected, mind?.body]
      : mode === "play"
        ? [frame?.player?.id, frame?.player]
        : [];
    const goal = this.cast.figures.get(id ?? 0)?.position ?? (told && new Vector3(...told.position));
    if (goal && goal.distanceTo(this.camera.focus) > 0.01)
      this.camera.focus.lerp(goal, 1 - Math.exp(-seconds * 9));
    this.camera.update();
    this.fog.near = this.camera.distance + this.camera.reach() * 0.3;
    this.fog.far = this.camera.distance + this.camera.reach();
  }

  private cutAway(): void {
    const [{ cutAway, cutHeight }, { focus }] = [this.store, this.camera];
    if (cutAway === "auto" && this.roof.at.distanceTo(focus) > 0.75) {
      this.roof = { at: focus.clone(), isThere: this.scenery.isRoofed(focus) };
    }
    FLOOR.value = focus.y;
    // In steps, since each new height has the shadows drawn again. The odd part keeps it off whole heights.
    const height = Math.round((focus.y + cutHeight) * 4) / 4 + 0.013;
    CUT.constant = cutAway === "on" || (cutAway === "auto" && this.roof.isThere) ? height : UNCUT;
  }

  private update(seconds: number): void {
    this.controls.update(seconds);
    const isMoving = this.cast.update(seconds);
    this.aimCamera(seconds);
    this.cutAway();
    const hovered = this.controls.hovered();
    const state = [this.store.version, hovered?.id, this.camera.lens.matrixWorld.elements].join();
    if (isMoving || state !== this.drawn) this.draw(seconds, hovered);
    this.drawn = state;
    if (this.owesAnswer) this.askForFrame();
    this.owesAnswer = false;
  }

  private draw(seconds: number, hovered: Figure | undefined): void {
    const { store, camera, ink } = this;
    const shown = [...this.cast.figures.values()].filter((figure) => figure.position.y < CUT.constant);
    const rank = (figure: Figure): number =>
      figure.id === store.selected || figure === hovered
        ? -1
        : figure.position.distanceToSquared(camera.focus);
    const close = shown.filter(
      (figure) => rank(figure) < 0 || figure.position.distanceTo(camera.lens.position) < NEAR,
    );
    const near = new Set(close.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_NEAR));
    this.models.draw([...near], seconds);
    this.puppets.draw(
      [...near],
      shown.filter((figure) => !near.has(figure)),
      (figure) => this.models.has(figure),
    );
    this.scenery.showClips(store.overlays.has("clips"));
    this.surfaces.show(store.overlays);
    this.lighting.update(camera);
    this.renderer?.render(this.scene, camera.lens);
    ink.clear();
    nameFigures(ink, store, [...near], hovered);
    if (store.frame) this.effects.draw(ink, store.frame);
    annotate(ink, store, this.cast);
    ink.finish();
    ink.canvas.style.cursor = store.tool !== "select" ? "crosshair" : hovered ? "pointer" : "default";
  }
}
