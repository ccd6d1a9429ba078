// What is said over the view: errors, the state of time, the path that was tried, and the player's health.

import type { VNode } from "preact";
import type { Trouble } from "../protocol";
import type { Store } from "../store";
import { Meter, type Props } from "./parts";

const HEADINGS = {
  load: "The files did not load, so the last version runs on",
  fault: "A script failed",
  note: "",
};

export function placeOf({ file, line }: Trouble): string {
  return [file?.split(/[\\/]/).slice(-2).join("/"), line].filter(Boolean).join(":");
}

function trialText(store: Store): string {
  const { trial, trialEnds } = store;
  if (!trial) return trialEnds.length === 0 ? "Click where the path starts." : "Click where it ends.";
  const length = `${(trial.length * store.unitsPerMetre()).toFixed(1)} units`;
  const outcome = trial.status === "none" ? "No path" : `A ${trial.status} path of ${length}`;
  return `${outcome} for ${trial.kind ?? "the usual body"}${trial.reason ? `: ${trial.reason}` : ""}`;
}

function Player({ store }: Props): VNode | null {
  const player = store.frame?.player;
  if (!player || !store.level?.isPlayable) return null;
  return (
    <section class="player" aria-label="Player">
      <Meter share={player.health / player.fullHealth} />
      <b>{Math.ceil(player.health)}</b>
      <code>{store.spell(player.position)}</code>
      {store.mode === "observe" && <span>unseen</span>}
      {player.health <= 0 && !store.frame?.isPast && (
        <button type="button" class="primary" onClick={() => store.act({ sort: "revive" })}>
          Revive
        </button>
      )}
    </section>
  );
}

export function Notices({ store }: Props): VNode {
  const { frame, level } = store;
  const stop = frame?.stop;
  const errors = store.ledger?.troubles.filter((trouble) => trouble.sort !== "note").slice(0, 3) ?? [];
  return (
    <>
      <div class="notices">
        {!store.isConnected && <p class="error">Not connected. Trying again…</p>}
        {errors.map((error) => (
          <p key={error.message} class="error" role="alert">
            <b>{HEADINGS[error.sort]}</b>
            <code title={error.file ?? ""}>{placeOf(error)}</code> {error.message}
          </p>
        ))}
        {store.failures.slice(0, 2).map((failure) => (
          <p key={failure} class="error">
            {failure}
          </p>
        ))}
        {stop && (
          <p role="status">
            Stopped: {stop.name ?? (stop.id === store.mind?.id ? store.mind?.name : "")} {stop.decision.sort}{" "}
            <code>{stop.decision.what}</code>
          </p>
        )}
        {frame?.isPast && level?.isLive && (
          <p role="status">
            {store.seconds(frame.span[1] - frame.tick)} in the past
            <button type="button" class="primary" onClick={() => store.send({ do: "resume" })}>
              Resume from here
            </button>
            <button type="button" onClick={() => store.send({ do: "seek", tick: Number.MAX_SAFE_INTEGER })}>
              Back to now
            </button>
          </p>
        )}
        {store.tool === "path" && <p role="status">{trialText(store)}</p>}
        {store.tool === "place" && <p role="status">Click the floor where the player is to stand.</p>}
      </div>
      <Player store={store} />
    </>
  );
}
