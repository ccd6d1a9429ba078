// What the page and the server say to each other. `src/protocol.rs` is the other end.
// Lengths are in metres, with Y up.

export type Point = [number, number, number];
export type Span = [number, number];

export interface View {
  centre: Point;
  radius: number;
  planes: number[][];
}

export interface Breakpoint {
  sort: "schedule" | "state" | "output";
  name: string;
  id: number | null;
}

export type Act =
  | { sort: "steer"; heading: [number, number]; sneaks: boolean }
  | { sort: "jump" | "use" | "noise" | "revive" }
  | { sort: "attack" | "place"; at: Point }
  | { sort: "unseen"; is_unseen: boolean };

export type Request =
  | { do: "ready"; view: View }
  | { do: "select"; id: number | null }
  | { do: "overlays"; shown: string[] }
  | { do: "find"; text: string }
  | { do: "pause"; paused: boolean }
  | { do: "speed"; speed: number }
  | { do: "breakpoints"; list: Breakpoint[] }
  | { do: "step"; ticks: number }
  | { do: "seek"; tick: number }
  | { do: "resume" | "restart" }
  | { do: "finding"; index: number }
  | { do: "command" | "complete"; line: string }
  | { do: "path"; from: Point; to: Point }
  | { do: "player"; act: Act };

export interface Kind {
  name: string;
  clips: { name: string; activity: string | null; travels: boolean }[];
  model: { files: { address: string; stem: string }[]; scale: number } | null;
}

export interface Entity {
  sort: "trigger" | "scene" | "maker" | "other";
  class: string;
  name: string;
  position: Point;
  yaw: number;
  boxes: [Point, Point][];
}

export type Layer = "solid" | "clip" | "water" | "hazard";

export interface Level {
  type: "level";
  title: string;
  tickRate: number;
  /** What a metre along each of the world's axes is in the level's editor. */
  axes: [Point, Point, Point];
  /** Each with its number of corners. */
  layers: [Layer, number][];
  /** Where the player and some NPCs are. */
  spots: Point[];
  kinds: Kind[];
  entities: Entity[];
  wires: { from: number; to: number; output: string; input: string }[];
  isLive: boolean;
  isPlayable: boolean;
}

export interface Fixtures {
  type: "fixtures";
  shapes: [id: number, corners: number][];
}

export interface Navmesh {
  type: "navmesh";
  corners: number[];
  links: [string, [Point, Point]][];
}

export interface Particles {
  count: number;
  speed: Span;
  life: number;
}

export interface Happening {
  id: number | null;
  kind: {
    Damaged?: { amount: number };
    Healed?: { amount: number };
    Sound?: { sound: string; position: Point };
    Speech?: { line: string; seconds: number; yell: boolean };
    Effect?: { position: Point; direction: Point; colour: Point | null; particles: Particles | null };
    Shot?: { from: Point; to: Point };
    Blast?: { position: Point; radius: number };
    CastLanded?: { ability: string; target: number };
  };
}

export interface Cone {
  id: number;
  position: Point;
  yaw: number;
  degrees: number;
  centimetres: number[];
  hasEnemy: boolean;
}

export interface Decision {
  tick: number;
  sort: string;
  what: string;
  reason: string;
}

export interface Recording {
  ends: number;
  isResumed?: boolean;
  /** Where the project stops giving what was recorded. */
  departure?: { tick: number; difference: string | null; hasOtherLevel: boolean } | null;
  /** This moment is shown as it was recorded, and cannot be looked into. */
  isDeparted?: boolean;
}

export interface Finding {
  sort: string;
  who: string;
  reason: string;
  style: string;
  time: number;
}

export interface Frame {
  type: "frame";
  tick: number;
  span: Span;
  isPast: boolean;
  isPaused: boolean;
  speed: number;
  breakpoints: Breakpoint[];
  /** The events at which breakpoints paused it. */
  stops: { id: number | null; name: string | null; decision: Decision }[];
  /** The keys walk the player. */
  isPlaying?: boolean;
  isUnseen?: boolean;
  recording?: Recording | null;
  words: string[];
  missiles: [position: Point, velocity: Point][];
  effects: Happening[];
  /** A recording without its project has only these, and none of what follows. */
  boxes?: [Point, Point][];
  fixtures?: [id: number, origin: Point, xAxis: Point][];
  player?: { id: number; position: Point; health: number; fullHealth: number } | null;
  paths?: [id: number, Point[]][];
  cones?: Cone[];
  memories?: { from: Point; at: Point; unseenFor: number }[];
  stimuli?: [sort: string, Point, radius: number][];
}

export interface Trouble {
  sort: "load" | "fault" | "note";
  message: string;
  file: string | null;
  line: number | null;
}

export interface Ledger {
  type: "ledger";
  span: Span;
  marks: number[];
  npcs: { id: number; name: string; faction: string; state: string }[];
  /** How many there are, of which those are the first. */
  found: number;
  troubles: Trouble[];
  population?: number;
  cover?: Point[] | null;
  spawns?: { position: Point; kind: string; state: string; seconds: number | null }[];
  scenes?: { name: string; position: Point; yaw: number; stage: string; actor: number | null }[];
}

export interface Node {
  sort: string;
  name: string | null;
  detail: string | null;
  branches: { node: number; words: string | null }[];
}

export interface Graph {
  type: "graph";
  root: number;
  nodes: Node[];
}

export interface Verdict {
  words: string;
  holds: boolean;
  lacks: string[];
  weight: number | null;
  leads_to: string | null;
}

export interface Running {
  node: number;
  depth: number;
  cursor: number;
  started: number;
  verdicts: Verdict[];
  /** Its verdicts are as they were when it chose, and not as they are now. */
  isRecalled: boolean;
}

export interface Brain {
  layer: string;
  isDormant: boolean;
  /** While it is asleep, each thing that would wake it. */
  wakers: string[] | null;
  doing: string[];
  reason: string;
  running: Running[];
  conditions: [string, boolean][];
  variables: [string, string][];
  shared: [string, string][];
  life: [string, string][];
  auras: string[];
  enemy: number | null;
  enemies: [id: number, name: string, unseenFor: number][];
  threats: [id: number, name: string, threat: number][];
  /** Why it cannot attack, why it missed and what is in its way: each the rest of a sentence about it. */
  setbacks: string[];
  sight: { whom: string; sees: boolean; sentence: string; ends: [Point, Point]; blocked: Point | null }[];
}

export interface Mind {
  type: "mind";
  id: number;
  name: string;
  body: { kind: string | null; faction: string; state: string | null; health: Span; position: Point } | null;
  brain: Brain | null;
  decisions: Decision[];
}

export interface Trial {
  type: "path";
  kind: string | null;
  status: "complete" | "partial" | "none";
  reason: string | null;
  length: number;
  points: Point[];
}

export type Message =
  | Level
  | Fixtures
  | Navmesh
  | Frame
  | Ledger
  | Graph
  | Mind
  | Trial
  | { type: "findings"; list: Finding[] | null }
  | { type: "selection"; id: number | null; follows: boolean }
  | { type: "refusal"; words: string }
  | { type: "console"; lines: string[]; isError: boolean }
  | { type: "completion"; line: string; kept: string; words: string[] };

/** A packet's JSON, and the numbers that follow it. */
export function unpack(packet: ArrayBuffer): [Message, ArrayBuffer] {
  const length = new DataView(packet).getUint32(0, true);
  const head = new TextDecoder().decode(new Uint8Array(packet, 4, length));
  return [JSON.parse(head) as Message, packet.slice(4 + length)];
}
