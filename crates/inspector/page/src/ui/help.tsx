// The keys, and what the overlays' colours mean.

import type { VNode } from "preact";
import { COLOURS, LINK_COLOURS } from "../colours";
import type { Overlay } from "../store";
import { type Props, Section } from "./parts";

const KEYS = {
  play: [
    ["W A S D", "Walk, and with Shift sneak"],
    ["Space", "Jump"],
    ["Right click, F", "Shoot at the pointer"],
    ["E", "Use a door, a button or an NPC"],
    ["Q", "Make a noise"],
    ["R", "Heal, or come back to life"],
  ],
  observe: [
    ["W A S D", "Fly"],
    ["Q E", "Down and up"],
    ["Right drag", "Pan"],
  ],
  always: [
    ["Click", "Select an NPC"],
    ["Drag, wheel", "Turn and zoom"],
    ["V", "Play, or observe unseen"],
    ["P", "Pause"],
    [", .", "A tick back, a tick on"],
    ["`", "Console"],
    ["H", "This help"],
  ],
};

const MEANINGS: Record<Overlay, [colour: string, meaning: string][]> = {
  navmesh: [
    [COLOURS.navmesh, "walkable"],
    [LINK_COLOURS.climb, "climb"],
    [LINK_COLOURS.drop, "drop"],
    [LINK_COLOURS.jump, "jump"],
    [COLOURS.scene, "authored link"],
  ],
  paths: [[COLOURS.path, "where it is going"]],
  cones: [
    [COLOURS.calm, "no enemy"],
    [COLOURS.bad, "has an enemy"],
  ],
  sounds: [
    [COLOURS.bad, "combat, danger"],
    [COLOURS.ink, "other"],
  ],
  memories: [[COLOURS.memory, "dashed once lost"]],
  cover: [[COLOURS.good, "hides the selected NPC"]],
  spawns: [
    [COLOURS.good, "filled"],
    [COLOURS.accent, "due"],
    [COLOURS.idle, "idle or off"],
    [COLOURS.trigger, "maker"],
  ],
  scenes: [[COLOURS.scene, "mark and facing"]],
  triggers: [[COLOURS.trigger, "volume"]],
  wiring: [[COLOURS.accent, "output to input, at the large dot"]],
  clips: [[COLOURS.clip, "stops bodies, not sight"]],
};

export function OverlayKey({ overlay }: { overlay: Overlay }): VNode {
  return (
    <div class="key">
      {MEANINGS[overlay].map(([colour, meaning]) => (
        <small key={meaning}>
          <i class="swatch" style={{ background: colour }} /> {meaning}
        </small>
      ))}
    </div>
  );
}

export function Keys({ store }: Props): VNode {
  return (
    <Section title="Keys">
      {[...KEYS[store.mode], ...KEYS.always].map(([key, does]) => (
        <div key={key} class="row keys">
          <kbd>{key}</kbd>
          {does}
        </div>
      ))}
      <small>A hatched figure is behind something. Doors and lifts are orange.</small>
    </Section>
  );
}

export function Help({ store }: Props): VNode {
  return (
    <div class="help" role="dialog" aria-label="Help">
      <Keys store={store} />
    </div>
  );
}
