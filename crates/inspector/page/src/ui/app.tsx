// The page's layout, and its top bar.

import type { VNode } from "preact";
import type { Store } from "../store";
import { Console } from "./console";
import { MindPanel } from "./mind";
import { Notices } from "./notices";
import { Choice, type Props } from "./parts";
import { Sidebar } from "./sidebar";
import { Timeline } from "./timeline";

function Header({ store }: Props): VNode {
  const { level, ledger } = store;
  const tools: [Store["tool"], string][] = [["select", "Select"]];
  if (level?.isLive) tools.push(["path", "Try a path"]);
  if (level?.isPlayable) tools.push(["place", "Place the player"]);
  const population =
    ledger?.population === undefined ? "" : `${ledger.population.toLocaleString("en")} NPCs · `;
  return (
    <header>
      <h1>Denizen</h1>
      <span class="title">{level?.title}</span>
      {level?.isPlayable && (
        <Choice
          options={[
            ["play", "Play"],
            ["observe", "Observe"],
          ]}
          chosen={store.mode}
          choose={(mode) => store.setMode(mode)}
        />
      )}
      {level?.isLive && (
        <Choice
          options={tools}
          chosen={store.tool}
          choose={(tool) => store.set({ tool, trial: null, trialEnds: [] })}
        />
      )}
      <output class="count" aria-live="off">
        {population}
        {store.inView.toLocaleString("en")} in view
      </output>
      {level?.isLive && (
        <button
          type="button"
          aria-pressed={store.isConsoleOpen}
          onClick={() => store.set({ isConsoleOpen: !store.isConsoleOpen })}
        >
          Console
        </button>
      )}
    </header>
  );
}

/** A button that the mouse has pressed gives up the keyboard, which walks the player. */
function release(event: MouseEvent): void {
  const pressed = document.activeElement;
  if (
    event.detail > 0 &&
    pressed instanceof HTMLElement &&
    pressed.matches("button, summary, [type=checkbox], [type=range]")
  )
    pressed.blur();
}

addEventListener("click", release);

export function App({ store }: Props): VNode {
  return (
    <>
      <Header store={store} />
      <Sidebar store={store} />
      <main>
        <div class="view" />
        <Notices store={store} />
        {store.isConsoleOpen && <Console store={store} />}
      </main>
      <MindPanel store={store} />
      <Timeline store={store} />
    </>
  );
}
