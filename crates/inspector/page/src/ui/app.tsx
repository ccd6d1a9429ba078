// The page's layout, and its top bar.

import type { VNode } from "preact";
import type { Store } from "../store";
import { Console } from "./console";
import { Help } from "./help";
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
  const isWatching = store.frame?.recording && !store.frame.recording.isResumed;
  const population =
    ledger?.population === undefined ? "" : `${ledger.population.toLocaleString("en")} NPCs · `;
  return (
    <header>
      <h1>Denizen</h1>
      <span class="title">{level?.title}</span>
      {level?.isPlayable && !isWatching && (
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
      {level?.isPlayable && (
        <button type="button" onClick={() => store.send({ do: "restart" })}>
          Start afresh
        </button>
      )}
      <button
        type="button"
        aria-pressed={store.isHelpOpen}
        onClick={() => store.set({ isHelpOpen: !store.isHelpOpen })}
      >
        Help
      </button>
      {level?.isLive && (
        <button type="button" aria-pressed={store.isConsoleOpen} onClick={() => store.toggleConsole()}>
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
        {store.isHelpOpen && <Help store={store} />}
        {store.isConsoleOpen && <Console store={store} />}
      </main>
      <MindPanel store={store} />
      <Timeline store={store} />
    </>
  );
}
