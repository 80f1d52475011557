import type { ReactNode } from "react";
import type { FallbackReason, Mode } from "../src/session/mode.js";

const REASONS: Record<FallbackReason, string> = {
  sdk_feature_missing: "The installed SDK cannot prove correlated prompts.",
  not_offered: "This daemon does not offer correlated prompts.",
  not_proved: "This daemon offered correlated prompts, and did not prove them.",
};

/** Says how prompts travel on the attachment of this moment. */
export function Badge({ mode }: { mode: Mode | null }): ReactNode {
  return (
    <>
      <button type="button" className="badge" data-mode={mode?.mode} popoverTarget="proof">
        {mode ? (mode.reason ? "Fallback: no proof" : "Prompts proved") : "Not attached"}
      </button>
      <div id="proof" popover="auto">
        {!mode && <p>Pylon has no attachment to this session now, so nothing is proved.</p>}
        {mode?.mode === "correlated" && (
          <p>
            Correlated prompts are proved on this attachment. Each prompt has an id and a phase, runs at most once, and
            is followed through a crash of the daemon.
          </p>
        )}
        {mode?.reason && (
          <>
            <p>{REASONS[mode.reason]} Pylon sends ordinary prompts, at a cost:</p>
            <ul>
              <li>A prompt has no phase, and waits in Pylon until the session is idle.</li>
              <li>If the connection breaks, Pylon cannot tell whether it ran, and never sends it again.</li>
              <li>Without the daemon's log, there are no plans, diffs or checkpoints.</li>
            </ul>
          </>
        )}
      </div>
    </>
  );
}
