// The left-hand panel: overlays, the cut-away, breakpoints and the list of NPCs.

import type { VNode } from "preact";
import type { Breakpoint } from "../protocol";
import { OVERLAYS, type Overlay } from "../store";
import { OverlayKey } from "./help";
import { placeOf } from "./notices";
import { Choice, type Props, Section, Swatch } from "./parts";

function Overlays({ store }: Props): VNode {
  return (
    <Section title="Overlays">
      {(Object.entries(OVERLAYS) as [Overlay, string][]).map(([overlay, label]) => (
        <div key={overlay}>
          <label class="row">
            <input
              type="checkbox"
              checked={store.overlays.has(overlay)}
              onChange={() => store.toggle(overlay)}
            />
            {label}
          </label>
          {store.overlays.has(overlay) && <OverlayKey overlay={overlay} />}
        </div>
      ))}
    </Section>
  );
}

function CutAway({ store }: Props): VNode {
  return (
    <Section title="Cut-away" aside={`${store.cutHeight.toFixed(1)} m up`}>
      <Choice
        options={[
          ["auto", "Indoors"],
          ["on", "On"],
          ["off", "Off"],
        ]}
        chosen={store.cutAway}
        choose={(cutAway) => store.set({ cutAway })}
      />
      <input
        type="range"
        aria-label="Height of the cut"
        min={0.4}
        max={20}
        step={0.2}
        value={store.cutHeight}
        onInput={(event) => store.set({ cutHeight: event.currentTarget.valueAsNumber })}
      />
    </Section>
  );
}

function Breakpoints({ store }: Props): VNode {
  const add = (form: HTMLFormElement): void => {
    const data = new FormData(form);
    const [sort, name] = [data.get("sort") as Breakpoint["sort"], String(data.get("name")).trim()];
    if (name) store.setBreakpoints([...store.breakpoints, { sort, name, id: null }]);
    for (const field of form.querySelectorAll("input")) field.value = "";
  };
  return (
    <Section title="Breakpoints">
      {store.breakpoints.map((point) => (
        <div key={`${point.sort} ${point.name} ${point.id}`} class="row">
          <i class="swatch stop" />
          <span class="grow">
            {point.sort} <code>{point.name}</code> {point.id !== null && `of #${point.id}`}
          </span>
          <button
            type="button"
            class="bare"
            aria-label={`Remove the breakpoint on ${point.name}`}
            onClick={() => store.setBreakpoints(store.breakpoints.filter((other) => other !== point))}
          >
            ×
          </button>
        </div>
      ))}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          add(event.currentTarget);
        }}
      >
        <select name="sort" aria-label="Sort of breakpoint">
          <option>schedule</option>
          <option>state</option>
          <option>output</option>
        </select>
        <input name="name" aria-label="Name to break on" placeholder="name" autocomplete="off" />
      </form>
    </Section>
  );
}

function Npcs({ store }: Props): VNode {
  const find = (text: string): void => {
    store.set({ sought: text });
    store.send({ do: "find", text });
  };
  const unlisted = store.ledger ? store.ledger.found - store.ledger.npcs.length : 0;
  return (
    <Section title="NPCs">
      <input
        type="search"
        aria-label="Find an NPC"
        placeholder="name, kind, state or #id"
        value={store.sought}
        onInput={(event) => find(event.currentTarget.value)}
      />
      {store.ledger?.npcs.map(({ id, name, faction, state }) => (
        <button
          type="button"
          key={id}
          class="row bare"
          aria-pressed={id === store.selected}
          onClick={() => store.select(id, store.mode === "observe")}
        >
          <Swatch faction={faction} />
          <span class="grow">{name}</span>
          <small>{state}</small>
        </button>
      ))}
      {unlisted > 0 && <small>and {unlisted.toLocaleString("en")} more; type to narrow the list</small>}
    </Section>
  );
}

function Findings({ store }: Props): VNode {
  return (
    <Section title="Playtest findings" aside={store.findings.length}>
      <div class="findings">
        {store.findings.map(({ sort, who, reason, style, time }, index) => (
          <button
            type="button"
            key={`${sort} ${who} ${style} ${time}`}
            class="bare"
            title="Go to this moment"
            onClick={() => store.send({ do: "finding", index })}
          >
            <b>{sort}</b> {who}
            <small>
              {reason}, against {style} at {time.toFixed(1)} s
            </small>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function Sidebar({ store }: Props): VNode {
  const notes = store.ledger?.troubles.filter((trouble) => trouble.sort === "note") ?? [];
  return (
    <nav>
      {store.findings.length > 0 && <Findings store={store} />}
      {store.level?.isLive && <Overlays store={store} />}
      <CutAway store={store} />
      <Breakpoints store={store} />
      {notes.length > 0 && (
        <details>
          <summary>Notes on the project ({notes.length})</summary>
          {notes.map((note) => (
            <p key={note.message}>
              <code>{placeOf(note)}</code> {note.message}
            </p>
          ))}
        </details>
      )}
      <Npcs store={store} />
    </nav>
  );
}
