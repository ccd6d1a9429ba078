// The right-hand panel: the selected NPC, or with none, the keys.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Brain, Mind } from "../protocol";
import { GraphView } from "./graph";
import { Keys } from "./help";
import { Choice, Meter, type Props, Section, Swatch } from "./parts";

function Invitation({ store }: Props): VNode {
  return (
    <>
      <p class="invitation">Click an NPC to see what it is doing, and why.</p>
      <Keys store={store} />
    </>
  );
}

function Now({ brain }: { brain: Brain }): VNode {
  const running = brain.doing.slice(-3).join(" › ") || (brain.layer === "own" ? "Nothing" : brain.layer);
  const [doing, reason] = brain.wakers
    ? ["Asleep", ""]
    : brain.isDormant
      ? ["Dormant", "no player is near"]
      : [running, brain.reason];
  return (
    <section class="now" aria-label="Now">
      <p>
        <b>{doing}</b>
        {brain.wakers && <span> until {brain.wakers.join(", or ")}</span>}
        {reason && (
          <span>
            {" "}
            because <code>{reason}</code>
          </span>
        )}
      </p>
      {brain.sight.map(({ whom, sees, sentence }) => (
        <p key={whom} class={sees ? "sees" : "blind"}>
          {sentence}
        </p>
      ))}
      {brain.setbacks.map((words) => (
        <p key={words} class={words.startsWith("can ") ? "sees" : "blind"}>
          It {words}
        </p>
      ))}
    </section>
  );
}

function Pairs({ title, pairs }: { title: string; pairs: [string, string][] }): VNode | null {
  if (pairs.length === 0) return null;
  return (
    <Section title={title}>
      {pairs.map(([name, value]) => (
        <div key={name} class="row">
          <span class="grow">{name}</span> <code>{value}</code>
        </div>
      ))}
    </Section>
  );
}

function Facts({ brain }: { brain: Brain }): VNode {
  const marked = (id: number, name: string): string => (id === brain.enemy ? `${name} (its enemy)` : name);
  const chips = (holds: boolean): VNode[] =>
    brain.conditions
      .filter((condition) => condition[1] === holds)
      .map(([name]) => (
        <code key={name} class={holds ? "holds" : ""}>
          {name}
        </code>
      ));
  return (
    <>
      <Pairs title="Life" pairs={brain.life} />
      <Pairs title="Variables" pairs={brain.variables} />
      <Pairs title="Shared variables" pairs={brain.shared} />
      <Pairs
        title="Enemies"
        pairs={brain.enemies.map(([id, name, unseen]) => [
          marked(id, name),
          unseen < 0.3 ? "sensed now" : `${unseen.toFixed(1)} s ago`,
        ])}
      />
      <Pairs
        title="Threat"
        pairs={brain.threats.map(([id, name, threat]) => [marked(id, name), threat.toFixed(1)])}
      />
      <Pairs title="Auras" pairs={brain.auras.map((aura) => [aura, ""])} />
      <Section title="Conditions">
        <div class="checks">{chips(true)}</div>
        <details>
          <summary>Those that do not hold</summary>
          <div class="checks">{chips(false)}</div>
        </details>
      </Section>
    </>
  );
}

function History({ store, mind }: Props & { mind: Mind }): VNode {
  return (
    <ol class="history" aria-label="Decisions">
      {mind.decisions.map(({ tick, sort, what, reason }) => (
        <li
          key={`${tick} ${sort} ${what}`}
          class={tick >= (store.frame?.tick ?? 0) && store.frame?.isPast ? "later" : ""}
        >
          <button
            type="button"
            class="bare"
            title="Go to this moment"
            onClick={() => store.send({ do: "seek", tick: tick + 1 })}
          >
            <time>{store.seconds(tick)}</time>
            <span>
              <small>{sort}</small> <b>{what}</b> {reason && <span class="reason">{reason}</span>}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function MindPanel({ store }: Props): VNode {
  const [tab, setTab] = useState<"brain" | "facts">("brain");
  const { mind, graph } = store;
  if (!mind) return <aside>{store.selected === null && <Invitation store={store} />}</aside>;
  const { body, brain } = mind;
  return (
    <aside aria-label="Selected">
      <div class="who">
        <div class="row">
          <Swatch faction={body?.faction ?? "none"} />
          <h3 class="grow">{mind.name}</h3>
          <button
            type="button"
            aria-pressed={store.follows}
            onClick={() => store.set({ follows: !store.follows })}
          >
            Follow
          </button>
          <button type="button" class="bare" aria-label="Deselect" onClick={() => store.select(null)}>
            ×
          </button>
        </div>
        {body ? (
          <>
            <small>
              {[`${body.kind ?? "actor"} #${mind.id}`, body.faction, body.state, store.spell(body.position)]
                .filter(Boolean)
                .join(" · ")}
            </small>
            <div class="row">
              <Meter share={body.health[0] / body.health[1]} />
              <small>{body.health.map((health) => Math.ceil(health * 10 - 1e-3) / 10 + 0).join(" / ")}</small>
            </div>
          </>
        ) : (
          <small>It is not in the world at this moment.</small>
        )}
      </div>
      {brain && <Now brain={brain} />}
      {brain && (
        <div class="upper">
          <Choice
            options={[
              ["brain", "Brain"],
              ["facts", "What it knows"],
            ]}
            chosen={tab}
            choose={(chosen) => setTab(chosen)}
          />
          <div class="scroll">
            {tab === "facts" ? (
              <Facts brain={brain} />
            ) : (
              graph && <GraphView store={store} graph={graph} running={brain.running} />
            )}
          </div>
        </div>
      )}
      <div class="lower scroll">
        <Section title="Decisions" aside="click one to go there">
          <History store={store} mind={mind} />
        </Section>
      </div>
    </aside>
  );
}
