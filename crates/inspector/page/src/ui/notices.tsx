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
      {store.frame?.isUnseen && !store.frame.isPast && <span>unseen</span>}
      {player.health <= 0 && !store.frame?.isPast && (
        <button type="button" class="primary" onClick={() => store.act({ sort: "revive" })}>
          Revive
        </button>
      )}
    </section>
  );
}

function Departure({ store }: Props): VNode | null {
  const recording = store.frame?.recording;
  if (!recording?.departure || (recording.isResumed && !store.frame?.isPast)) return null;
  const { tick, difference, hasOtherLevel } = recording.departure;
  return (
    <p role="status" class="warning" title={difference ?? undefined}>
      {hasOtherLevel
        ? "The project's level is not the one that was recorded."
        : `The project departs from the recording at tick ${tick} (${store.seconds(tick)}).`}
      {recording.isDeparted && " This is what was recorded, without brains."}
    </p>
  );
}

function Past({ store }: Props): VNode | null {
  const { frame, level } = store;
  if (!frame?.isPast) return null;
  const { recording, span, tick } = frame;
  const isWatching = recording && !recording.isResumed;
  const left = store.seconds(span[1] - tick);
  const hasEnded = isWatching && tick >= recording.ends;
  if (!level?.isLive) return hasEnded ? <p role="status">The recording ends here</p> : null;
  return (
    <p role="status">
      {hasEnded
        ? "The recording ends here"
        : isWatching
          ? `${left} before the recording ends`
          : `${left} in the past`}
      <button
        type="button"
        class="primary"
        title={recording?.isDeparted ? "From the project's own version of this moment" : undefined}
        onClick={() => store.send({ do: "resume" })}
      >
        Resume from here
      </button>
      {!isWatching && (
        <button type="button" onClick={() => store.send({ do: "seek", tick: Number.MAX_SAFE_INTEGER })}>
          Back to now
        </button>
      )}
    </p>
  );
}

export function Notices({ store }: Props): VNode {
  const errors = store.ledger?.troubles.filter((trouble) => trouble.sort !== "note").slice(0, 3) ?? [];
  return (
    <>
      <div class="notices">
        {!store.isConnected && <p class="error">Not connected. Trying again…</p>}
        {store.silence > 0 && (
          <p class="error" role="alert">
            The world has not answered for {store.silence} s, so what is shown is stale.
          </p>
        )}
        {store.refusal && (
          <p class="warning" role="alert">
            {store.refusal.words}
          </p>
        )}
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
        {store.frame?.stops.map(({ id, name, decision }) => (
          <p key={`${id} ${name} ${decision.sort} ${decision.what}`} role="status">
            Stopped: {name ?? (id === null ? "" : `#${id}`)} {decision.sort} <code>{decision.what}</code>
          </p>
        ))}
        <Departure store={store} />
        <Past store={store} />
        {store.tool === "path" && <p role="status">{trialText(store)}</p>}
        {store.tool === "place" && <p role="status">Click the floor where the player is to stand.</p>}
      </div>
      <Player store={store} />
    </>
  );
}
