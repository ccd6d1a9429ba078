// Pause, step, speed, and the timeline.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { COLOURS } from "../colours";
import type { Ledger, Span } from "../protocol";
import { IconButton, type Props } from "./parts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Each row of marks, from the top, with the bit that the server gives it. */
const ROWS: [bit: number, label: string, colour: string][] = [
  [1, "its decisions", COLOURS.accent],
  [8, "scenes, outputs", COLOURS.scene],
  [2, "hits", COLOURS.trigger],
  [4, "deaths", COLOURS.ink],
  [16, "faults", COLOURS.bad],
];
const [WIDTH, HEIGHT] = [1600, 64];

function paint(pen: CanvasRenderingContext2D, { marks, span }: Ledger, [first, last]: Span): void {
  const place = (part: number): number =>
    ((span[0] + ((span[1] - span[0]) * part) / marks.length - first) / Math.max(1, last - first)) * WIDTH;
  pen.clearRect(0, 0, WIDTH, HEIGHT);
  ROWS.forEach(([bit, , colour], row) => {
    pen.fillStyle = colour;
    const [top, height] = row < 3 ? [6 + row * 18, 14] : [34, 26];
    marks.forEach((mark, part) => {
      if (mark & bit) pen.fillRect(place(part), top, 3, height);
    });
  });
}

/** A line across the timeline, with a word beside it. */
function rule(
  pen: CanvasRenderingContext2D,
  tick: number,
  [first, last]: Span,
  colour: string,
  word: string,
): void {
  const place = Math.min(WIDTH - 4, ((tick - first) / Math.max(1, last - first)) * WIDTH);
  const isLate = place > WIDTH / 2;
  Object.assign(pen, { fillStyle: colour, font: "22px system-ui", textAlign: isLate ? "right" : "left" });
  pen.fillRect(place, 0, 4, HEIGHT);
  pen.fillText(word, place + (isLate ? -6 : 10), 20);
}

export function Timeline({ store }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { tick, span, isPaused, speed } = store.frame ?? {
    tick: 0,
    span: [0, 0] as Span,
    isPaused: true,
    speed: 1,
  };
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || !store.ledger) return;
    paint(pen, store.ledger, span);
    const recording = store.frame?.recording;
    if (recording) rule(pen, recording.ends, span, COLOURS.ink, "end");
    if (recording?.departure) rule(pen, recording.departure.tick, span, COLOURS.accent, "departs");
  });
  return (
    <footer>
      <IconButton icon="back" label="Step back" hint="," act={() => store.send({ do: "step", ticks: -1 })} />
      <IconButton
        icon={isPaused ? "play" : "pause"}
        label={isPaused ? "Run" : "Pause"}
        hint="P"
        act={() => store.togglePause()}
      />
      <IconButton icon="on" label="Step" hint="." act={() => store.send({ do: "step", ticks: 1 })} />
      <select
        aria-label="Speed"
        value={SPEEDS.find((known) => Math.abs(known - speed) < 0.01)}
        onChange={({ currentTarget }) => {
          store.send({ do: "speed", speed: Number(currentTarget.value) });
          if (store.frame) store.frame.speed = Number(currentTarget.value);
          currentTarget.blur();
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <div class="clock" role="timer">
        <b>{store.seconds(tick)}</b>
        <small>tick {tick}</small>
      </div>
      <div class="track">
        <canvas ref={canvas} width={WIDTH} height={HEIGHT} />
        <input
          type="range"
          aria-label="Timeline"
          min={span[0]}
          max={span[1]}
          value={tick}
          onInput={({ currentTarget }) => {
            store.send({ do: "seek", tick: currentTarget.valueAsNumber });
            if (store.frame) store.frame.tick = currentTarget.valueAsNumber;
          }}
        />
      </div>
      <div class="legend">
        {ROWS.map(([bit, label, colour]) => (
          <small key={bit}>
            <i class="swatch" style={{ background: colour }} />
            {label}
          </small>
        ))}
      </div>
    </footer>
  );
}
