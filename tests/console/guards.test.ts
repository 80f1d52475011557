import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createConnection } from "node:net";
import { agentScript } from "@holdfast/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { ANSWERS, containing, needsBrowser, rig, send, served, shows } from "./rig.js";

const OPEN = JSON.stringify({ type: "open", id: "1", name: "made", agent: "", cwd: "/" });
const SOCKET = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

test("each guard refuses alone, and every response has the content policy", async () => {
  const { url, json } = await served();
  const { port, origin, hash } = new URL(url);
  const secret = hash.split("=")[1];
  const ours = { origin, authorization: `Bearer ${secret}`, "sec-websocket-protocol": `pylon, ${secret}` };
  async function statusOf(path, changes = {}, body?: string) {
    const headers = Object.fromEntries(Object.entries({ ...ours, ...changes }).filter(([, value]) => value !== null));
    const sent = request({ host: "127.0.0.1", port, path, method: body ? "POST" : "GET", headers, agent: false });
    const answer = await new Promise((resolve, reject) =>
      sent.on("response", resolve).on("upgrade", resolve).on("error", reject).end(body),
    );
    sent.socket.destroy();
    expect(answer.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
    return answer.statusCode;
  }
  const all = (changes) =>
    Promise.all([
      statusOf("/", changes),
      statusOf("/api/choices", changes),
      statusOf("/api/actions", changes, OPEN),
      statusOf("/api/live", { ...SOCKET, ...changes }),
    ]);

  expect(await all({ authorization: null, "sec-websocket-protocol": null })).toEqual([200, 401, 401, 401]);
  expect(await all({ authorization: "Bearer x", "sec-websocket-protocol": "pylon, x" })).toEqual([200, 401, 401, 401]);
  expect(await all({ origin: null })).toEqual([200, 200, 403, 403]);
  for (const foreign of ["null", "http://127.0.0.1:1", "http://other.example"])
    expect(await all({ origin: foreign })).toEqual([403, 403, 403, 403]);
  expect(await all({ host: `other.example:${port}`, origin: `http://other.example:${port}` })).toEqual([
    403, 403, 403, 403,
  ]);
  expect(await statusOf("/api/actions", {}, OPEN + " ".repeat(2 ** 20))).toBe(413);
  expect(await statusOf("/api/actions", { "transfer-encoding": "chunked" }, OPEN + " ".repeat(2 ** 20))).toBe(413);
  expect(await statusOf("/api/actions", { "content-length": 2 ** 25 }, "{")).toBe(413);
  expect(await statusOf("/api/actions", { "transfer-encoding": "chunked" }, "{")).toBe(400);
  expect(await statusOf("/api/actions", {}, "{")).toBe(400);
  expect(await statusOf("/../../package.json")).toBe(404);
  expect(await statusOf("/", { cookie: "x".repeat(20_000) })).toBe(400);
  expect(await json(["ls"])).toEqual([]);
  expect(await all({})).toEqual([200, 200, 200, 101]);
  expect(await json(["ls"])).toMatchObject([{ name: "made" }]);
});

test("it listens on loopback alone, names a port that is taken, and stops on a signal", async ({ skip }) => {
  skip(process.platform !== "linux", "It reads /proc.");
  const { url, run, server } = await served();
  const port = Number(new URL(url).port);
  const hex = port.toString(16).toUpperCase().padStart(4, "0");
  expect(readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`\\w+(?=:${hex} 0+:0000 0A)`, "g"))).toEqual([
    "0100007F",
  ]);
  expect(await run(["console", "--port", `${port}`])).toMatchObject({ code: 1, stderr: containing("is in use") });
  expect(await run(["console", "--port", "x"])).toMatchObject({ code: 2, stderr: containing("whole number") });
  await once(
    createConnection(port, "127.0.0.1").on("error", () => {}),
    "connect",
  );
  server.child.kill("SIGINT");
  expect((await server.done).code).toBe(0);
});

describe("in a browser", () => {
  needsBrowser();

  test("a page without the secret shows nothing, and one of another origin gets nowhere even with it", async () => {
    const { profile, url, json } = await rig();
    const { origin, hash } = new URL(url);
    const page = await profile.newPage();
    await page.goto(origin);
    await shows(page, "h2", ["This page needs the console's link"]);
    await page.goto(url);
    await shows(page, ".entry strong", ["work"]);
    expect(page.url()).not.toContain("secret");

    const other = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void other.close());
    await once(other, "listening");
    await page.goto(`http://127.0.0.1:${other.address().port}`);
    const outcomes = await page.evaluate(
      async ([origin, secret, body]) => [
        await fetch(`${origin}/api/actions`, {
          method: "POST",
          body,
          headers: { authorization: `Bearer ${secret}` },
        }).catch(() => "refused"),
        await new Promise((resolve) => {
          const socket = new WebSocket(`${origin.replace("http", "ws")}/api/live`, ["pylon", secret]);
          socket.onopen = () => resolve("open");
          socket.onerror = () => resolve("refused");
        }),
      ],
      [origin, hash.split("=")[1], OPEN],
    );
    expect(outcomes).toEqual(["refused", "refused"]);
    expect(await json(["ls"])).toHaveLength(1);
  });

  test("markup in every field stays text, and the page loads nothing from elsewhere", async () => {
    const { profile, tab, run, agent, root, url } = await rig();
    const requested = new Set();
    profile.on("request", (each) => requested.add(new URL(each.url()).origin));
    const markup = (field) =>
      `<img class=planted src=x onerror=alert(1)><script class=planted>alert(1)</script>${field}!`;
    const name = markup("name");
    const cwd = `${root}/<b class=planted>cwd!`;
    await run(["exec", `mkdir '${cwd}'`]);
    await run(["open", name, "--agent", agent.commandLine, "--cwd", cwd]);
    await run(["checkpoint", name, markup("note")]);
    const page = await tab(name);
    await page.setViewportSize({ width: 1200, height: 4000 });
    const text = (field) => ({ type: "text", text: markup(field) });
    const diff = { type: "diff", path: markup("path"), oldText: markup("old"), newText: markup("new") };
    const tool = {
      title: markup("title"),
      kind: markup("kind"),
      rawInput: markup("input"),
      content: [diff, { type: "content", content: text("output") }],
    };
    const updates = [
      { sessionUpdate: "agent_thought_chunk", content: text("thought") },
      { sessionUpdate: "plan", entries: [{ content: markup("step") }, null] },
      { sessionUpdate: "tool_call", toolCallId: "t", ...tool },
      { sessionUpdate: "tool_call", toolCallId: "odd", title: { not: "text" }, content: [7] },
      {
        sessionUpdate: "agent_message_chunk",
        content: { type: "resource_link", name: markup("resource"), uri: "javascript:alert(1)" },
      },
      { sessionUpdate: "usage_update", used: 1, size: 2, cost: { amount: 1, currency: "<i>" } },
    ].map((update) => ({ update }));
    const links =
      "[a](javascript:alert(1)) [b](data:text/html,x) [c](/api) ![d](http://127.0.0.1:1/d.png) [e](https://e.example/)";
    const options = [{ optionId: "o", name: markup("option"), kind: "allow_once" as const }];
    const asked = { permission: { title: markup("question"), options } };
    await send(
      page,
      agentScript([
        ...updates,
        { say: `\n\n${markup("answer")}\n\n${links}` },
        asked,
        { stderr: markup("stderr") },
        { exit: 1 },
      ]),
    );

    async function expectAsText(fields: string[]) {
      // The prompt quotes them all, so it does not count.
      const shown = () => page.locator("nav, main > header, .dock, .row:not([data-kind=user])").allTextContents();
      for (const field of fields)
        await expect.poll(async () => (await shown()).join(), { timeout: 60_000 }).toContain(markup(field));
      expect(await page.locator(".planted, main img, main script").count()).toBe(0);
    }
    await expectAsText([
      "name",
      "note",
      "thought",
      "step",
      "title",
      "kind",
      "input",
      "path",
      "old",
      "new",
      "output",
      "resource",
      "answer",
      "question",
      "option",
    ]);
    await shows(page, ".heading small", [containing("<b class=planted>cwd!")]);
    await page.locator(".question .primary").click();
    await expectAsText(["stderr"]);
    const hrefs = await page.locator(`${ANSWERS} a`).evaluateAll((anchors) => anchors.map((anchor) => anchor.href));
    expect(hrefs).toEqual(["http://127.0.0.1:1/d.png", "https://e.example/"]);
    expect([...requested]).toEqual([new URL(url).origin]);
  });
});
