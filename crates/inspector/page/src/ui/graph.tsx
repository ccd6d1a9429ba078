// An NPC's graph, open along what is running, with why each other branch is not.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Graph, Node, Running, Verdict } from "../protocol";
import type { Store } from "../store";

const CHOICES = ["choose", "one_of", "best_of"];

/** A running node, with those that run within it. */
interface Limb {
  running: Running;
  within: Limb[];
}

function limbsOf(running: Running[]): Limb[] {
  const trail: Limb[][] = [[]];
  for (const frame of running) {
    const limb = { running: frame, within: [] };
    trail[frame.depth]?.push(limb);
    trail[frame.depth + 1] = limb.within;
  }
  return trail[0] ?? [];
}

function whyNot(sort: string, { verdicts, cursor, isRecalled }: Running, index: number): string {
  const verdict = verdicts[index];
  if (!verdict) return "";
  if (sort === "choose" && index > cursor && (verdict.holds || !isRecalled)) return "an earlier branch won";
  if (!verdict.holds && verdict.lacks.length > 0)
    return `${isRecalled ? "lacked" : "lacks"} ${verdict.lacks.join(", ")}`;
  if (!verdict.holds) return isRecalled ? "was false" : "is false";
  if (sort === "one_of") return `not drawn, at weight ${verdict.weight ?? 1}`;
  if (sort === "best_of") return `scored ${verdict.weight?.toFixed(2) ?? "nothing"}`;
  return isRecalled ? "held, but it failed" : "true now, but it has chosen";
}

function Checks({ lead, verdicts }: { lead: string; verdicts: Verdict[] }): VNode | null {
  if (verdicts.length === 0) return null;
  const words = (verdict: Verdict): string =>
    verdict.words + (verdict.leads_to ? ` → ${verdict.leads_to}` : "");
  return (
    <div class="checks">
      {lead}{" "}
      {verdicts.map((verdict) => (
        <code key={words(verdict)} class={verdict.holds ? "holds" : ""}>
          {words(verdict)}
        </code>
      ))}
    </div>
  );
}

interface Place {
  store: Store;
  graph: Graph;
  id: number;
  limb: Limb | undefined;
  /** The condition or the state that leads to it. */
  words?: string | null;
  isState?: boolean;
  note?: string;
}

/** Each child, with what runs in it. A fail schedule or a picked part runs in place of any that is listed. */
function childrenOf(node: Node, limb: Limb | undefined): Omit<Place, "store" | "graph">[] {
  const left = [...(limb?.within ?? [])];
  const isPlaced = ["sequence", "schedule", "choose", "machine"].includes(node.sort);
  const listed = node.branches.map(({ node: id, words }, index) => {
    const at = isPlaced
      ? index === limb?.running.cursor
        ? 0
        : -1
      : left.findIndex((own) => own.running.node === id);
    const [own] = at < 0 ? [] : left.splice(at, 1);
    const note = limb && !own && CHOICES.includes(node.sort) ? whyNot(node.sort, limb.running, index) : "";
    return { id: own?.running.node ?? id, limb: own, words, isState: node.sort === "machine", note };
  });
  return [...listed, ...left.map((own) => ({ id: own.running.node, limb: own }))];
}

function Pin({ store, sort, name }: { store: Store; sort: "state" | "schedule"; name: string }): VNode {
  const set = store.breakpoints.find(
    (point) => point.sort === sort && point.name === name && point.id === store.selected,
  );
  const others = store.breakpoints.filter((point) => point !== set);
  return (
    <button
      type="button"
      class="pin"
      aria-pressed={set !== undefined}
      aria-label={`Break on ${sort} ${name}`}
      title={`Pause when it enters this ${sort}`}
      onClick={() => store.setBreakpoints(set ? others : [...others, { sort, name, id: store.selected }])}
    />
  );
}

function Row({ store, graph, id, limb, words, isState, note }: Place): VNode | null {
  const [wish, setWish] = useState<{ whileRunning: boolean; isOpen: boolean } | null>(null);
  const node = graph.nodes[id];
  if (!node) return null;
  const children = childrenOf(node, limb);
  const isOpen =
    children.length > 0 &&
    (wish?.whileRunning === Boolean(limb) ? wish.isOpen : Boolean(limb) || id === graph.root);
  const isLit = limb?.within.length === 0;
  const isPlain = node.sort === "task" || (node.sort === "sequence" && node.name !== null);
  return (
    <li>
      <div class={`node ${limb ? "running" : ""}`} aria-current={isLit ? "step" : undefined}>
        <button
          type="button"
          class="bare grow"
          aria-expanded={children.length > 0 ? isOpen : undefined}
          onClick={() => setWish({ whileRunning: Boolean(limb), isOpen: !isOpen })}
        >
          {words && <span class={isState ? "state" : "when"}>{words}</span>}
          {node.name && <b>{node.name}</b>}
          {!isPlain && <small>{node.sort}</small>}
          {node.detail && <span class="detail">{node.detail}</span>}
          {note && <em>{note}</em>}
        </button>
        {isState && words && <Pin store={store} sort="state" name={words} />}
        {!isState && node.sort === "schedule" && node.name && (
          <Pin store={store} sort="schedule" name={node.name} />
        )}
      </div>
      {isOpen && (
        <ul>
          {children.map((child, index) => (
            <Row key={`${index} ${child.id}`} store={store} graph={graph} {...child} />
          ))}
          {!CHOICES.includes(node.sort) && (
            <Checks
              lead={node.sort === "machine" ? "leaves on" : "stops on"}
              verdicts={limb?.running.verdicts ?? []}
            />
          )}
        </ul>
      )}
    </li>
  );
}

export function GraphView({
  store,
  graph,
  running,
}: {
  store: Store;
  graph: Graph;
  running: Running[];
}): VNode {
  const [limb] = limbsOf(running);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    // One who is reading it is not scrolled away.
    if (!list.current?.matches(":hover"))
      list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [running.at(-1)?.node]);
  // An order, a stun or a death runs apart from its own brain.
  const isApart = limb !== undefined && limb.running.node !== graph.root;
  return (
    <ul ref={list} class="graph" aria-label="Graph">
      {isApart && <Row store={store} graph={graph} id={limb.running.node} limb={limb} />}
      <Row key={graph} store={store} graph={graph} id={graph.root} limb={isApart ? undefined : limb} />
    </ul>
  );
}
