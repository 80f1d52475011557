import { expect, test } from "vitest";
import { rig } from "./rig.js";

const authMethods = [{ id: "browser", name: "In a browser" }];

test("an editor with a terminal logs in by running the front again with a method's arguments", async () => {
  const { editor, agent, run, received } = rig({ authMethods });
  const { peer } = await editor();
  const clientCapabilities = { auth: { terminal: true } };
  const [method] = (await peer.request("initialize", { protocolVersion: 1, clientCapabilities })).authMethods;
  expect(method.type).toBe("terminal");
  expect((await run(["acp", "--agent", agent.commandLine, ...method.args])).code).toBe(0);
  expect(received("authenticate")).toEqual([{ methodId: "browser" }]);
});

test("another editor's authenticate reaches the agent only if that needs a login", async () => {
  const { editor, agent, received } = rig({ authMethods });
  const { peer } = await editor();
  const [{ id: methodId }] = (await peer.request("initialize", { protocolVersion: 1 })).authMethods;
  await peer.request("authenticate", { methodId });
  expect(received("authenticate")).toEqual([]);
  agent.configure({ authMethods, needsLogin: true });
  await peer.request("authenticate", { methodId });
  expect(received("authenticate")).toEqual([{ methodId: "browser" }]);
});
