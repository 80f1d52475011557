/** Opens a session and sends a prompt, so that the command's model and mode hold for that prompt and no earlier one. */
import {
  type HoldfastClient,
  HoldfastError,
  type OpenOptions,
  type Session,
  type Turn,
} from "@holdfast/agent-connection";

type Settings = OpenOptions["settings"];

function hasCode(error: unknown, code: string): boolean {
  return error instanceof HoldfastError && error.code === code;
}

/** `opening` has settings only for a session that was not there. `send` may be called again if nothing was sent. */
export async function startTurn(
  client: HoldfastClient,
  opening: OpenOptions,
  settings: Settings,
  send: (session: Session, settings?: Settings) => Turn,
): Promise<Turn> {
  if (!settings || opening.owned) return send(await client.open(opening));

  let hasSettings = opening.settings !== undefined;
  const session = await client.open(opening).catch((error: unknown) => {
    if (!hasSettings || !hasCode(error, "session_busy")) throw error;
    // Another client has made the session meanwhile, and its prompt waits.
    hasSettings = false;
    return client.open({ ...opening, settings: undefined });
  });
  const turn = send(session, settings);
  const refusal: unknown = await turn.admission.then(
    () => undefined,
    (error: unknown) => error,
  );
  if (!hasCode(refusal, "capability_unavailable")) return turn;

  // An older daemon takes settings only for the session.
  if (hasSettings) return send(session);
  await session.dispose();
  return send(await client.open({ ...opening, settings }));
}
