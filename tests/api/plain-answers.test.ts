import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { rig, textOf } from "./rig.js";

const options = (kind, ...ids) => ids.map((optionId) => ({ optionId, name: optionId, kind }));
const asking = (...lists) => agentScript([{ permission: { options: lists.flat() } }]);

test("among several options of one kind, neither a policy nor a plain answer chooses", async () => {
  const { client, agent } = await rig();
  const session = await client.open({ name: "s", agent });
  const targets = asking(options("allow_once", "production", "staging"), options("reject_once", "no"));
  const chosen = session.prompt(targets, {
    approve: "all",
    async onPermission({ requestId }) {
      await expect(client.answerPermission("s", requestId, "allow")).rejects.toMatchObject({
        code: "ambiguous_answer",
      });
      return { optionId: "staging" };
    },
  });
  expect(await textOf(chosen)).toBe("staging");
  expect(await textOf(session.prompt(targets, { approve: "none" }))).toBe("no");

  const refusals = asking(options("reject_once", "roll-back", "skip"));
  expect(await textOf(session.prompt(refusals, { approve: "none" }))).toBe("cancelled");
  expect(await textOf(session.prompt(refusals, { onPermission: () => "deny" }))).toBe("cancelled");
});

test("a known agent's plain answers need no person", async () => {
  const agentInfo = { name: "@agentclientprotocol/codex-acp", version: "1" };
  const { client, agent } = await rig({ initialize: [{ result: { protocolVersion: 1, agentInfo } }] });
  const session = await client.open({ agent });
  const request = asking(
    options("allow_once", "allow_permissions_turn_strict_auto_review", "allow_permissions_turn"),
    options("reject_once", "cancel", "decline"),
  );
  expect(await textOf(session.prompt(request, { approve: "all" }))).toBe("allow_permissions_turn");
  expect(await textOf(session.prompt(request, { approve: "none" }))).toBe("decline");
});
