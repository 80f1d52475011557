import { once } from "node:events";
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { sandbox } from "../cli/sandbox.js";
import { served } from "./served.js";

const problem = (status: number, code: string) => ({
  status,
  headers: { "content-type": "application/problem+json" },
  body: { status, code, mayHaveBeenDelivered: false },
});

test("the server checks the token, the host, the origin, each request, and how many are open", async () => {
  const page = "https://app.example";
  const api = await served(sandbox(), "--allow-host", "Proxy.example", "--allow-origin", `${page}/`);
  const list = (headers: Record<string, string>) => api.call("GET", "/v1/sessions", { headers });
  expect(api.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);

  const headers = { authorization: "" };
  const { body: description } = await api.call("GET", "/openapi.json", { headers });
  expect(description.openapi).toBe("3.1.0");
  for (const [path, methods] of Object.entries(description.paths)) {
    for (const method of Object.keys(methods))
      expect(await api.call(method, path.replace(/[{}]/g, ""), { headers })).toMatchObject(
        problem(401, "unauthorized"),
      );
  }
  for (const authorization of [`Bearer ${api.token}x`, api.token])
    expect((await list({ authorization })).status).toBe(401);

  for (const host of ["other.example", "localhost.other.example"])
    expect(await list({ host })).toMatchObject(problem(403, "host_not_allowed"));
  for (const host of ["proxy.example", "localhost:9"]) expect((await list({ host })).status).toBe(200);
  for (const origin of ["null", api.url, `${page}:8`])
    expect(await list({ origin })).toMatchObject(problem(403, "origin_not_allowed"));
  const allowed = { "access-control-allow-origin": page };
  expect(await list({ origin: page })).toMatchObject({ status: 200, headers: allowed });
  const preflight = await api.call("OPTIONS", "/v1/sessions", { headers: { ...headers, origin: page } });
  expect(preflight).toMatchObject({ status: 204, headers: allowed });

  const notUtf8 = Buffer.from('{"name":"\xff"}', "latin1");
  for (const body of ["{", "[]", notUtf8, { nmae: "s" }, { name: "a\nb" }, { cwd: "here" }])
    expect(await api.post("/v1/sessions", body)).toMatchObject(problem(400, "invalid_request"));
  expect(await api.get("/v1/sessions?limit=0")).toMatchObject(problem(400, "invalid_request"));
  expect(await api.get("/v1/nothing")).toMatchObject(problem(404, "unknown_route"));
  expect(await api.get("/v1/sessions/s/events")).toMatchObject(problem(404, "unknown_session"));
  expect(await api.call("PUT", "/v1/sessions")).toMatchObject(problem(405, "method_not_allowed"));
  const large = await api.call("POST", "/v1/sessions", { headers: { "content-length": `${16 * 2 ** 20 + 1}` } });
  expect(large).toMatchObject(problem(413, "body_too_large"));
  const crowded = { permissions: { allow: Array(10_000).fill(0) } };
  expect(await api.post("/v1/sessions", crowded)).toMatchObject(problem(413, "body_too_large"));
  const chunked = { "transfer-encoding": "chunked" };
  const endless = request(`${api.url}/v1/sessions`, {
    method: "POST",
    headers: { authorization: `Bearer ${api.token}` },
  });
  endless.on("error", () => {}).write(Buffer.alloc(16 * 2 ** 20 + 1, " "));
  expect((await once(endless, "response"))[0].statusCode).toBe(413);
  endless.destroy();
  expect((await list({})).body).toEqual({ sessions: [] });

  expect((await api.call("POST", "/v1/sessions", { body: { name: "s" }, headers: chunked })).body.name).toBe("s");
  // A route that takes no query or no body must not seem to obey one.
  for (const [path, body] of [
    ["prompts?wait=true", { text: "true" }],
    ["cancel", { id: "other" }],
  ] as const)
    expect.soft(await api.post(`/v1/sessions/s/${path}`, body)).toMatchObject(problem(400, "invalid_request"));
  const streams = [];
  while (streams.length < 256) streams.push(await api.open("GET", "/v1/sessions/s/events"));
  expect(new Set(streams.map(({ statusCode }) => statusCode))).toEqual(new Set([200]));
  expect(await list({})).toMatchObject(problem(503, "too_many_requests"));
  // A silent stream whose client has left gives its place back.
  for (const stream of streams) stream.on("error", () => {});
  streams[0].destroy();
  await vi.waitFor(async () => expect((await list({})).status).toBe(200), { timeout: 30_000 });
  api.child.kill("SIGTERM");
  expect((await api.done).code).toBe(0);
});

test("a token file is made private and outlasts the server, and bad options are refused", async () => {
  const box = sandbox();
  const file = join(box.root, "token");
  const first = await served(box, "--token-file", file);
  expect([statSync(file).mode & 0o777, readFileSync(file, "utf8")]).toEqual([0o600, `${first.token}\n`]);
  expect((await served(box, "--token-file", file)).token).toBe(first.token);

  const refusal = async (...args: string[]) => (await box.run(["serve", ...args])).stderr;
  expect(await refusal("--port", new URL(first.url).port)).toContain("EADDRINUSE");
  expect(await refusal("--allow-origin", "*")).toContain("An allowed origin is");
  writeFileSync(file, "\n");
  expect(await refusal("--token-file", file)).toContain("A token is one line");
  chmodSync(file, 0o640);
  expect(await refusal("--token-file", file)).toContain("Other users can read");
});
