// The console, with its history and completion.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Props } from "./parts";

export function Console({ store }: Props): VNode {
  const [log, field, recalled] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null), useRef(0)];
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [store.lines]);
  useLayoutEffect(() => {
    if (store.isConsoleAsked) field.current?.focus();
  }, []);
  const recall = (step: number): void => {
    const typed = store.lines.filter((line) => line.sort === "typed");
    recalled.current = Math.max(0, Math.min(typed.length, recalled.current + step));
    store.set({ draft: typed[typed.length - recalled.current]?.text ?? "" });
  };
  const keys: Record<string, () => void> = {
    Enter() {
      if (store.draft.trim()) store.print("typed", [store.draft]);
      store.send({ do: "command", line: store.draft });
      store.set({ draft: "" });
      recalled.current = 0;
    },
    Tab: () => store.send({ do: "complete", line: store.draft }),
    ArrowUp: () => recall(1),
    ArrowDown: () => recall(-1),
    Escape: () => store.set({ isConsoleOpen: false }),
    "`": () => store.set({ isConsoleOpen: false }),
  };
  return (
    <div class="console">
      <div ref={log} role="log">
        {store.lines.map((line) => (
          <pre key={line} class={line.sort}>
            {line.text}
          </pre>
        ))}
      </div>
      <input
        ref={field}
        aria-label="Command"
        placeholder="help lists the commands, and Tab completes"
        autocomplete="off"
        spellcheck={false}
        value={store.draft}
        onInput={(event) => store.set({ draft: event.currentTarget.value })}
        onKeyDown={(event) => {
          if (!Object.hasOwn(keys, event.key)) return;
          event.preventDefault();
          keys[event.key]?.();
        }}
      />
    </div>
  );
}
