// All that the page knows and has chosen. The view and the panels both read it.

import { Connection } from "./connection";
import type {
  Act,
  Breakpoint,
  Finding,
  Frame,
  Graph,
  Ledger,
  Level,
  Message,
  Mind,
  Point,
  Request,
  Trial,
} from "./protocol";

export const OVERLAYS = {
  navmesh: "Navmesh and links",
  paths: "Paths",
  cones: "Sight cones",
  sounds: "Sounds and scents",
  memories: "Last known positions",
  cover: "Cover",
  spawns: "Spawn points",
  scenes: "Scenes and spots",
  triggers: "Triggers",
  wiring: "Wiring",
  clips: "Clip brushes",
} as const;
export type Overlay = keyof typeof OVERLAYS;
const OWN_OVERLAYS: Overlay[] = ["triggers", "wiring", "clips"];
const MOST_LINES = 500;
/** A server that owes a frame for this long is said to hang. A refusal is shown for this long. */
const PATIENCE_MILLISECONDS = 3000;
const REFUSAL_MILLISECONDS = 8000;
const KEPT = "denizen";

/** What is this tab's own, and outlasts a reload. All else is the server's. */
interface Kept {
  selected: number | null;
  follows: boolean;
  sought: string;
  overlays: Overlay[];
  cutAway: Store["cutAway"];
  cutHeight: number;
}

export interface Line {
  text: string;
  sort: "typed" | "reply" | "error";
}

export class Store {
  readonly connection = new Connection();
  isConnected = false;
  level: Level | null = null;
  frame: Frame | null = null;
  ledger: Ledger | null = null;
  graph: Graph | null = null;
  mind: Mind | null = null;
  /** How many figures the last frame held. */
  inView = 0;
  /** Why the 3D view, or a model in it, cannot be shown. */
  failures: string[] = [];

  findings: Finding[] = [];
  /** Why the last click or form came to nothing. */
  refusal: { words: string; until: number } | null = null;
  /** When the frame that has yet to come was asked for, and the whole seconds that it is overdue by. */
  askedAt: number | null = null;
  silence = 0;

  tool: "select" | "path" | "place" = "select";
  selected: number | null = null;
  /** The camera keeps to the selected NPC. */
  follows = false;
  sought = "";
  overlays = new Set<Overlay>(["paths"]);
  /** `auto` cuts while there is a roof over the middle of the view. */
  cutAway: "auto" | "on" | "off" = "auto";
  /** Above the middle of the view. */
  cutHeight = 2.4;
  trialEnds: Point[] = [];
  trial: Trial | null = null;
  isHelpOpen = false;
  isConsoleOpen = false;
  /** One that an error has opened leaves the keyboard to the player. */
  isConsoleAsked = false;
  lines: Line[] = [];
  draft = "";

  /** Counts the changes, so that what shows them can tell when it is stale. */
  version = 0;

  constructor() {
    const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null") as Kept | null;
    if (kept) Object.assign(this, kept, { overlays: new Set(kept.overlays) });
    addEventListener("pagehide", () => {
      const { selected, follows, sought, cutAway, cutHeight } = this;
      const kept: Kept = { selected, follows, sought, cutAway, cutHeight, overlays: [...this.overlays] };
      sessionStorage.setItem(KEPT, JSON.stringify(kept));
    });
  }

  get mode(): "play" | "observe" {
    return this.frame?.isPlaying ? "play" : "observe";
  }

  get breakpoints(): Breakpoint[] {
    return this.frame?.breakpoints ?? [];
  }

  /** Notices what only the passing of time changes. */
  watchClock(now: number): void {
    const waited = now - (this.askedAt ?? now);
    const silence = this.isConnected && waited > PATIENCE_MILLISECONDS ? Math.floor(waited / 1000) : 0;
    if (silence !== this.silence) this.set({ silence });
    if (this.refusal && this.refusal.until < now) this.set({ refusal: null });
  }

  refuse(words: string): void {
    this.set({ refusal: { words, until: performance.now() + REFUSAL_MILLISECONDS } });
  }

  toggleConsole(): void {
    this.set({ isConsoleOpen: !this.isConsoleOpen, isConsoleAsked: !this.isConsoleOpen });
  }

  /** Makes a choice of the user's. */
  set(changes: Partial<Store>): void {
    Object.assign(this, changes);
    this.version++;
    this.onChoice();
  }

  onChoice = (): void => {};

  send(request: Request): void {
    this.connection.send(request);
  }

  act(act: Act): void {
    if (this.level?.isPlayable) this.send({ do: "player", act });
  }

  /** Tells a server that has just been reached what has been chosen here. */
  greet(): void {
    this.set({ isConnected: true });
    this.send({ do: "select", id: this.selected });
    this.send({ do: "find", text: this.sought });
    this.sendOverlays();
  }

  select(id: number | null, follows = false): void {
    this.set({ selected: id, follows, mind: id === this.selected ? this.mind : null });
    this.send({ do: "select", id });
  }

  setMode(mode: Store["mode"]): void {
    this.set({ tool: "select", follows: false });
    this.act({ sort: "unseen", is_unseen: mode === "observe" });
  }

  toggle(overlay: Overlay): void {
    if (!this.overlays.delete(overlay)) this.overlays.add(overlay);
    this.set({});
    this.sendOverlays();
  }

  private sendOverlays(): void {
    this.send({ do: "overlays", shown: [...this.overlays].filter((shown) => !OWN_OVERLAYS.includes(shown)) });
  }

  setBreakpoints(list: Breakpoint[]): void {
    this.set({ refusal: null });
    this.send({ do: "breakpoints", list });
  }

  togglePause(): void {
    this.send({ do: "pause", paused: !this.frame?.isPaused });
  }

  addTrialEnd(point: Point): void {
    const [from] = this.trialEnds.length === 1 ? this.trialEnds : [];
    this.set({ trialEnds: from ? [from, point] : [point], trial: null, refusal: null });
    if (from) this.send({ do: "path", from, to: point });
  }

  print(sort: Line["sort"], texts: string[]): void {
    const lines = [...this.lines, ...texts.map((text) => ({ text, sort }))].slice(-MOST_LINES);
    const opens = sort === "error" && !this.isConsoleOpen;
    this.set(opens ? { lines, isConsoleOpen: true, isConsoleAsked: false } : { lines });
  }

  receive(message: Message): void {
    this.version++;
    switch (message.type) {
      case "level":
        this.level = message;
        break;
      case "frame": {
        const stopped =
          this.frame?.stops.length === 0 ? message.stops.find((stop) => stop.id !== null) : null;
        this.frame = message;
        this.askedAt = null;
        if (stopped) this.select(stopped.id, true);
        break;
      }
      case "findings":
        this.findings = message.list ?? [];
        break;
      case "selection":
        this.set({ selected: message.id, follows: message.follows, mind: null });
        break;
      case "refusal":
        this.refuse(message.words);
        break;
      case "ledger":
        this.ledger = message;
        break;
      case "graph":
        // The mind that is held belongs to the graph before.
        this.graph = message;
        this.mind = this.mind && { ...this.mind, brain: null };
        break;
      case "mind":
        if (message.id === this.selected) this.mind = message;
        break;
      case "path":
        this.trial = message;
        break;
      case "console":
        this.print(message.isError ? "error" : "reply", message.lines);
        break;
      case "completion":
        if (message.line === this.draft) this.complete(message.kept, message.words);
        break;
    }
  }

  private complete(kept: string, [first, ...others]: string[]): void {
    if (first === undefined) return;
    let shared = first;
    while (!others.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
    const draft = kept + shared + (others.length === 0 ? " " : "");
    if (draft.length > this.draft.length) this.set({ draft });
    else this.print("reply", [[first, ...others].slice(0, 60).join("  ")]);
  }

  seconds(tick: number): string {
    return `${(tick / (this.level?.tickRate ?? 30)).toFixed(2)} s`;
  }

  /** A position, as the level's editor and the console have it. */
  spell([x, y, z]: Point): string {
    if (!this.level) return "";
    const [across, up, along] = this.level.axes;
    const digits = this.unitsPerMetre() > 10 ? 0 : 2;
    const part = (axis: 0 | 1 | 2): number =>
      Number((x * across[axis] + y * up[axis] + z * along[axis]).toFixed(digits)) + 0;
    return [part(0), part(1), part(2)].join(",");
  }

  unitsPerMetre(): number {
    return Math.hypot(...(this.level?.axes[0] ?? [1]));
  }
}
