import { expect, test } from "vitest";
import { olderRig, PROOF, textOf } from "./rig.js";

test("an attach carries on when the daemon goes while the session is looked up", async () => {
  const { client, older, agent, relay } = await olderRig([]);
  await client.open({ name: "s", agent });
  // The lookup's answer is lost once the session's own socket, too, has been greeted.
  const awaited = new Set(["daemon_hello", "get_session_status"]);
  relay.passes = ({ type, command }) => {
    if (awaited.delete(command ?? type) && awaited.size === 0) {
      relay.passes = () => true;
      setImmediate(relay.cut);
    }
    return command !== "get_session_status";
  };
  const session = await older.attach("s", { require: PROOF });
  expect(await textOf(session.prompt("hello"))).toBe("hello");
  expect(relay.commands.filter((type) => type === "get_session_status").length).toBeGreaterThan(1);
});
