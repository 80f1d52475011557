import * as z from "zod/mini";
import { PylonError } from "../../session/errors.js";
import { launchEnvOf } from "../launch.js";
import { define, id, readCard } from "./define.js";

export const actions = {
  restart: define({ session: id, fresh: z.boolean() }, async ({ session, fresh }, { daemon, options }) => {
    const { state } = await readCard(daemon, session);
    if (state !== "lost" && state !== "blocked")
      throw new PylonError("already_restarted", "The session is no longer lost or blocked, so nothing was done.");
    const status = daemon.statusOf(session);
    const launchEnv = await launchEnvOf(options, status && { ...status, state: "parked" });
    await daemon.call({ type: "restart_session", activeSessionId: session, fresh, launchEnv });
  }),
  close: define({ session: id }, async ({ session }, { daemon }) => {
    await readCard(daemon, session);
    const type = daemon.offers("session_control_v1") ? "close_session" : "kill";
    await daemon.call({ type, activeSessionId: session });
  }),
  start_daemon: define({ id }, (_action, { daemon }) => daemon.start()),
};
