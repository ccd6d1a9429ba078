// Kinds' own glTF models, posed at the clip and phase that the world gives.

import { type AnimationAction, type AnimationClip, AnimationMixer, Group, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Kind } from "../protocol";
import type { Figure } from "./cast";

/** Each is skinned on its own, so only the nearest get one. */
const MOST_MODELS = 60;
const FADE_SECONDS = 0.15;

interface Model {
  rig: Object3D;
  clips: Map<string, AnimationClip>;
  scale: number;
}

/** Exporters number their namespaces, so that one rig's bones have other names in each file. */
function bare(bone: string): string {
  return bone.replace(/^mixamorig\d*/i, "").toLowerCase();
}

/** Has a clip from any file move this rig's bones, and takes out travel that the body already makes. */
function fit(clip: AnimationClip, rig: Object3D, travels: boolean): AnimationClip {
  const bones = new Map<string, string>();
  rig.traverse((node) => bones.set(bare(node.name), node.name));
  for (const track of clip.tracks) {
    const [, bone = "", property = ""] = /^(.*)\.([^.]*)$/.exec(track.name) ?? [];
    track.name = `${bones.get(bare(bone)) ?? bone}.${property}`;
    if (!travels || property !== "position") continue;
    const { times, values } = track;
    const travel = [0, 1, 2].map((axis) => (values.at(axis - 3) ?? 0) - (values[axis] ?? 0));
    const share = (index: number): number => (times[Math.floor(index / 3)] ?? 0) / (times.at(-1) || 1);
    track.values = values.map((value, index) => value - (travel[index % 3] ?? 0) * share(index));
  }
  return clip;
}

async function load(kind: Kind, { files, scale }: NonNullable<Kind["model"]>): Promise<Model> {
  const read = await Promise.all(files.map((file) => new GLTFLoader().loadAsync(file.address)));
  const rig = (read.find((file) => file.scene.getObjectByProperty("isSkinnedMesh", true)) ?? read[0])?.scene;
  if (!rig) throw new Error("it has no scene");
  const clips = new Map<string, AnimationClip>();
  read.forEach(({ animations }, index) => {
    for (const clip of animations) {
      // A clip with an exporter's name is known by its file's.
      const names = [clip.name, clip.name.split("|").at(-1), files[index]?.stem];
      const own = names
        .map((name) => kind.clips.find((known) => known.name === name && !clips.has(name)))
        .find(Boolean);
      if (own) clips.set(own.name, fit(clip, rig, own.travels));
    }
  });
  return { rig, clips, scale };
}

class Performer {
  readonly body: Object3D;
  private readonly mixer: AnimationMixer;
  private playing: AnimationAction | null = null;
  private fading: AnimationAction | null = null;

  constructor(readonly model: Model) {
    this.body = clone(model.rig);
    this.body.traverse((node) => {
      node.frustumCulled = false;
    });
    this.mixer = new AnimationMixer(this.body);
  }

  pose(figure: Figure, seconds: number): void {
    const clip = this.model.clips.get(figure.whole?.clip ?? "");
    this.body.position.copy(figure.position);
    // A glTF model faces +Z. One with no clip to die by is laid down.
    const topple = clip && /die|death/i.test(figure.whole?.activity ?? "") ? 0 : figure.fallen;
    this.body.rotation.set((-topple * Math.PI) / 2, figure.yaw + Math.PI / 2, 0, "YXZ");
    this.body.scale.setScalar(this.model.scale * figure.scale);
    if (!clip) return;
    const action = this.mixer.clipAction(clip);
    if (action !== this.playing) {
      this.fading?.stop();
      [this.fading, this.playing] = [this.playing, action.play()];
      action.weight = this.fading ? 0 : 1;
    }
    action.time = Math.min(0.999, figure.whole?.phase ?? 0) * clip.duration;
    action.weight = Math.min(1, action.weight + seconds / FADE_SECONDS);
    if (this.fading) this.fading.weight = 1 - action.weight;
    this.mixer.update(0);
  }
}

export class Models {
  readonly group = new Group();
  private models = new Map<string, Promise<void> | Model>();
  private kinds: Kind[] = [];
  private readonly performers = new Map<number, Performer>();

  /** `settled` is called when a model has loaded, or with why it has not. */
  constructor(private readonly settled: (failure?: string) => void) {}

  setKinds(kinds: Kind[]): void {
    this.kinds = kinds;
    this.models = new Map();
  }

  has(figure: Figure): boolean {
    return this.performers.has(figure.id);
  }

  /** It is fetched when one of its kind first comes near. */
  private modelOf(name: string): Model | undefined {
    const { models } = this;
    const known = models.get(name);
    if (known) return known instanceof Promise ? undefined : known;
    const kind = this.kinds.find((kind) => kind.name === name);
    const loading = kind?.model && load(kind, kind.model).then((model) => models.set(name, model));
    const refuse = (error: unknown): void =>
      this.settled(`the model of ${name} is not shown: ${String(error)}`);
    models.set(name, loading?.then(() => this.settled(), refuse) ?? Promise.resolve());
    return undefined;
  }

  /** The nearest come first. */
  draw(figures: Figure[], seconds: number): void {
    const shown = new Set<Performer>();
    for (const figure of figures) {
      const model = shown.size < MOST_MODELS ? this.modelOf(figure.kind) : undefined;
      if (!model) continue;
      const known = this.performers.get(figure.id);
      const performer = known?.model === model ? known : new Performer(model);
      if (performer !== known) this.group.remove(...(known ? [known.body] : [])).add(performer.body);
      this.performers.set(figure.id, performer);
      performer.pose(figure, seconds);
      shown.add(performer);
    }
    for (const [id, performer] of this.performers) {
      if (shown.has(performer)) continue;
      this.group.remove(performer.body);
      this.performers.delete(id);
    }
  }
}
