// An app that knows only the description. Its test generates `api.js`, compiles both strictly, and runs it.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

interface Prompts {
  /** The agent asks once, and then waits for a cancel. */
  asking: string;
  dying: string;
}

/** Calls every operation. */
export async function tour(baseUrl: string, token: string, fetch: typeof globalThis.fetch, prompts: Prompts) {
  const api = createClient<paths>({ baseUrl, fetch, headers: { authorization: `Bearer ${token}` } });
  const path = { name: "a/b é" };
  const params = { path };
  const keyed = (key: string) => ({ path, header: { "Idempotency-Key": key } });

  await api.POST("/v1/sessions", { body: { name: "shell", agent: "shell" } });
  const shell = { params: { path: { name: "shell" } } };
  const body = { text: "echo two >> a.txt; echo hello", wait: true };
  const turn = await api.POST("/v1/sessions/{name}/prompts", { ...shell, body });
  const text: string | undefined = turn.data?.result?.text;
  await api.GET("/v1/sessions/{name}/changes", shell);
  await api.GET("/v1/sessions/{name}/patch", { ...shell, parseAs: "text" });

  await api.POST("/v1/sessions", { body: { ...path, agent: "mine" } });
  await api.POST("/v1/sessions/{name}/prompts", { params: keyed("k/1"), body: { text: prompts.asking } });
  const log = await api.GET("/v1/sessions/{name}/events", { params, parseAs: "stream" });
  let seen = "";
  for await (const chunk of log.data ?? []) {
    seen += Buffer.from(chunk).toString();
    if (seen.includes("permission_requested")) break;
  }
  await api.GET("/v1/sessions", { params: { query: { state: "busy" } } });
  await api.GET("/v1/events", { params: { query: { after: "now", follow: false } }, parseAs: "text" });
  const asked = await api.GET("/v1/sessions/{name}/questions", { params });
  for (const { requestId: id } of asked.data?.questions ?? []) {
    const answer: Schemas["AnswerRequest"] = { answer: "allow" };
    await api.POST("/v1/sessions/{name}/questions/{id}/answer", { params: { path: { ...path, id } }, body: answer });
  }
  await api.POST("/v1/sessions/{name}/steer", { params: keyed("m"), body: { text: "more" } });
  const result = { params: { path: { ...path, id: "k/1" } } };
  await api.GET("/v1/sessions/{name}/prompts/{id}/result", result);
  await api.POST("/v1/sessions/{name}/cancel", { params });
  await api.POST("/v1/sessions/{name}/prompts", { params: keyed("k/1"), body: { text: prompts.asking, wait: true } });
  const past = await api.GET("/v1/sessions/{name}/prompts/{id}/result", result);
  const stopReason = past.data?.result?.stopReason;
  await api.PATCH("/v1/sessions/{name}/rules", { params, body: { add: { deny: ["fetch"] } } });
  await api.GET("/v1/sessions/{name}/transcript", { params });

  await api.POST("/v1/sessions/{name}/prompts", { params, body: { text: prompts.dying, wait: true } });
  await api.GET("/v1/sessions/{name}", { params });
  await api.POST("/v1/sessions/{name}/restart", { params, body: { fresh: true } });
  await api.POST("/v1/sessions/{name}/close", { params });
  await api.GET("/v1/sessions/{name}/events", { params: { path, query: { follow: false } }, parseAs: "text" });
  await api.DELETE("/v1/sessions/{name}", { params });
  await api.GET("/v1/events", { params: { query: { follow: false } }, parseAs: "text" });
  const missing = await api.GET("/v1/sessions/{name}", { params });
  // @ts-expect-error A prompt needs its text.
  const invalid = await api.POST("/v1/sessions/{name}/prompts", { ...shell, body: { wait: true } });
  return { text, stopReason, codes: [missing.error?.code, invalid.error?.code] };
}
