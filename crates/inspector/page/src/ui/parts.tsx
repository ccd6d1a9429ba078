// Small parts that the panels share.

import type { ComponentChildren, VNode } from "preact";
import { factionColour } from "../colours";
import type { Store } from "../store";

export interface Props {
  store: Store;
}

export function Section(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section aria-label={props.title}>
      <h2>
        {props.title}
        <span>{props.aside}</span>
      </h2>
      {props.children}
    </section>
  );
}

/** Buttons of which one is pressed. */
export function Choice<T extends string>(props: {
  options: [T, string][];
  chosen: T;
  choose(option: T): void;
}): VNode {
  return (
    <div class="choice">
      {props.options.map(([option, label]) => (
        <button
          type="button"
          key={option}
          aria-pressed={option === props.chosen}
          onClick={() => props.choose(option)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function Swatch({ faction }: { faction: string }): VNode {
  return <i class="swatch" style={{ background: factionColour(faction) }} />;
}

export function Meter({ share }: { share: number }): VNode {
  return (
    <span class="meter">
      <i class={share > 0.35 ? "" : "low"} style={{ width: `${Math.max(0, Math.min(1, share)) * 100}%` }} />
    </span>
  );
}

const ICONS = {
  play: "M4 2.5v11l9.5-5.5z",
  pause: "M3.5 2.5h3.2v11H3.5zM9.3 2.5h3.2v11H9.3z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  on: "M11 3h2v10h-2zM3 3v10l7-5z",
};

export function IconButton(props: {
  icon: keyof typeof ICONS;
  label: string;
  hint: string;
  act(): void;
}): VNode {
  return (
    <button
      type="button"
      class="icon"
      aria-label={props.label}
      title={`${props.label} (${props.hint})`}
      onClick={props.act}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[props.icon]} />
      </svg>
    </button>
  );
}
