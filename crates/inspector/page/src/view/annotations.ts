// The overlays that are drawn over the view, where nothing hides them.

import { COLOURS, factionColour } from "../colours";
import type { Frame, Ledger, Level } from "../protocol";
import type { Store } from "../store";
import type { Cast, Figure } from "./cast";
import { type Ink, vector } from "./ink";

/** Pixels to a metre, below which names would only be clutter. */
const LEGIBLE = 13;
const MOST_NAMED = 40;
const SPAWN_COLOURS: Record<string, string> = { filled: COLOURS.good, pending: COLOURS.accent };

function isLegible(ink: Ink, place: Parameters<Ink["spot"]>[0]): boolean {
  return (ink.spot(place)?.scale ?? 0) > LEGIBLE;
}

/** Health bars and names, for the nearest. */
export function nameFigures(ink: Ink, store: Store, near: Figure[], hovered: Figure | undefined): void {
  const marked = near.filter((figure) => figure.id === store.selected || figure === hovered);
  for (const figure of marked) {
    const colour = figure.id === store.selected ? COLOURS.accent : COLOURS.ink;
    ink.ring(figure.position, figure.radius + 0.3, { colour });
    ink.tag(figure.at(1), figure.state ? `${figure.label} · ${figure.state}` : figure.label, colour, {
      rise: 21,
    });
  }
  for (const figure of near.filter((figure) => figure.health > 0)) {
    const isNear = isLegible(ink, figure.position);
    if (isNear || figure.health < 1)
      ink.bar(figure.at(1), figure.health, figure.health > 0.35 ? COLOURS.good : COLOURS.bad);
    if (isNear && near.length <= MOST_NAMED && !marked.includes(figure)) {
      ink.tag(figure.at(1), figure.name || figure.kind || figure.label, factionColour(figure.faction), {
        rise: 21,
        alpha: 0.9,
      });
    }
  }
}

function minds(ink: Ink, store: Store, frame: Frame): void {
  for (const [id, points] of frame.paths ?? []) {
    ink.line(points, { colour: COLOURS.path, width: id === store.selected ? 3 : 1.5, alpha: 0.9 });
    for (const end of points.slice(-1)) ink.dot(end, 3.5, COLOURS.path);
  }
  for (const { from, at, unseenFor } of frame.memories ?? []) {
    ink.ring(at, 0.6, { colour: COLOURS.memory, dash: unseenFor > 0.5 ? [4, 3] : [] });
    if (unseenFor <= 0.5) continue;
    ink.line([from, at], { colour: COLOURS.memory, width: 1, dash: [2, 5] });
    ink.tag(at, `last known, ${unseenFor.toFixed(0)} s ago`, COLOURS.memory, { rise: -18 });
  }
  for (const [sort, at, radius] of frame.stimuli ?? []) {
    const colour = ["combat", "danger"].includes(sort) ? COLOURS.bad : COLOURS.ink;
    ink.ring(at, radius, { colour, width: 1.5, dash: [6, 5], alpha: 0.7 });
    ink.tag(at, sort, colour, { rise: -16 });
  }
  const isStale = store.mind?.body?.health[0] === 0;
  for (const { sees, ends, blocked } of isStale ? [] : (store.mind?.brain?.sight ?? [])) {
    if (sees || blocked)
      ink.line([ends[0], blocked ?? ends[1]], {
        colour: sees ? COLOURS.good : COLOURS.bad,
        width: 1.5,
        dash: [5, 4],
      });
    if (blocked) ink.dot(blocked, 4, COLOURS.bad);
  }
}

function marks(ink: Ink, ledger: Ledger, cast: Cast): void {
  for (const point of ledger.cover ?? []) ink.dot(point, 3, COLOURS.good, 0.8);
  for (const { position, kind, state, seconds } of ledger.spawns ?? []) {
    const colour = SPAWN_COLOURS[state] ?? COLOURS.idle;
    ink.ring(position, 0.7, { colour, dash: state === "filled" ? [] : [4, 3] });
    const wait = seconds === null ? state : `in ${seconds.toFixed(0)} s`;
    if (isLegible(ink, position)) ink.tag(position, `${kind}: ${wait}`, colour, { rise: -18 });
  }
  for (const { name, position, yaw, stage, actor } of ledger.scenes ?? []) {
    const [stroke, figure] = [{ colour: COLOURS.scene }, cast.figures.get(actor ?? 0)];
    ink.ring(position, 0.5, stroke);
    ink.arrow(position, yaw, 1.2, stroke);
    if (figure) ink.line([position, figure.position], { ...stroke, width: 1, dash: [3, 4] });
    if (isLegible(ink, position)) ink.tag(position, `${name}: ${stage}`, COLOURS.scene, { rise: -18 });
  }
}

function entities(ink: Ink, { overlays }: Store, { entities, wires }: Level): void {
  for (const wire of overlays.has("wiring") ? wires : []) {
    const [from, to] = [entities[wire.from], entities[wire.to]];
    if (!from || !to || !(ink.spot(from.position) || ink.spot(to.position))) continue;
    ink.line([from.position, to.position], { colour: COLOURS.accent, width: 1.2, alpha: 0.7 });
    ink.dot(from.position, 2, COLOURS.accent);
    ink.dot(to.position, 4, COLOURS.accent);
    for (const end of [from, to].filter((end) => isLegible(ink, end.position)))
      ink.tag(end.position, end.name || end.class, COLOURS.accent);
    const middle = vector(from.position).lerp(vector(to.position), 0.5);
    if (isLegible(ink, middle)) ink.tag(middle, `${wire.output} → ${wire.input}`, "#d8dee8", { rise: 0 });
  }
  for (const { sort, name, position, ...entity } of entities) {
    const isMaker = sort === "maker" && overlays.has("spawns");
    if (isMaker) ink.ring(position, 0.7, { colour: COLOURS.trigger });
    if ((isMaker || (sort === "trigger" && overlays.has("triggers"))) && isLegible(ink, position)) {
      ink.tag(position, name || entity.class, COLOURS.trigger, { rise: 0 });
    }
  }
}

function trial(ink: Ink, { trial, trialEnds }: Store): void {
  const colour = trial && trial.status !== "complete" ? COLOURS.bad : COLOURS.accent;
  ink.line(trial?.points ?? [], { colour, width: 3.5 });
  const [last, goal] = [trial?.points.at(-1) ?? trialEnds[0], trialEnds[1]];
  if (last && goal && trial?.status !== "complete")
    ink.line([last, goal], { colour, width: 1.5, dash: [4, 4] });
  for (const end of trialEnds) ink.dot(end, 5, colour);
}

export function annotate(ink: Ink, store: Store, cast: Cast): void {
  if (store.frame) minds(ink, store, store.frame);
  if (store.ledger) marks(ink, store.ledger, cast);
  if (store.level) entities(ink, store, store.level);
  if (store.tool === "path") trial(ink, store);
}
