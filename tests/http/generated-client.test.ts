import { copyFileSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { agentScript } from "@holdfast/testkit";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { installFromNpm } from "../../tools/outside-programs.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { configured } from "../cli/configured.js";
import { withRepository } from "../cli/repository.js";
import { tour } from "./generated-client.app.js";
import { served } from "./served.js";

/** A `fetch` that checks each response against the description, and notes the operations that succeeded. */
function checking(description) {
  const ajv = new Ajv2020({ strict: false, allErrors: true }).addSchema(description, "api");
  const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      return { ...operation, pattern: new RegExp(`^${method} ${path.replace(/\{\w+\}/g, "[^/]+")}$`, "i") };
    }),
  );
  const untried = new Set(operations.map(({ operationId }) => operationId));

  async function checkedFetch(request: Request) {
    const response = await fetch(request);
    const { pathname, searchParams } = new URL(request.url);
    const { operationId, responses } = operations.find(({ pattern }) => pattern.test(`${request.method} ${pathname}`));
    expect(response.status, operationId).toBeLessThan(500);
    const type = response.headers.get("content-type").split(";")[0];
    const { content } = responses[response.ok ? response.status : "default"];
    expect(Object.keys(content), operationId).toContain(type);
    const isStream = type === "text/event-stream";
    if (isStream && searchParams.get("follow") !== "false") return response;

    const body = await response.clone().text();
    const texts = isStream ? body.match(/(?<=^data: ).*/gm) : [body];
    const { schema } = content[type];
    const validate = schema.$ref ? ajv.getSchema(`api${schema.$ref}`) : ajv.compile(schema);
    for (const text of texts) {
      validate(schema.$ref ? JSON.parse(text) : text);
      expect(validate.errors, `${operationId}: ${text}`).toBeNull();
    }
    if (response.ok) untried.delete(operationId);
    return response;
  }
  return { checkedFetch, untried };
}

test("a client that is generated from the description compiles and runs turns, and each response fits", async () => {
  // It brings its own TypeScript 5, which every user would install if it were in the workspace.
  const generator = join(installFromNpm("openapi-typescript", "7.13.0"), "openapi-typescript/bin/cli.js");
  const box = configured({ steering: true });
  withRepository(box);
  box.userConfig({ agents: { mine: box.program } });
  const api = await served(box);
  const { body: description } = await api.get("/openapi.json");

  const cwd = join(box.root, "app");
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: ["node"] };
  box.write("app/tsconfig.json", { compilerOptions });
  box.write("app/package.json", { type: "module" });
  box.write("app/openapi.json", description);
  copyFileSync(join(import.meta.dirname, "generated-client.app.ts"), join(cwd, "app.ts"));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(WORKSPACE_ROOT, "node_modules/@types"), join(cwd, "node_modules/@types"));
  symlinkSync(join(WORKSPACE_ROOT, "tests/node_modules/openapi-fetch"), join(cwd, "node_modules/openapi-fetch"));
  const generated = await box.node([generator, "openapi.json", "--output", "api.ts"], { cwd }).done;
  expect(generated).toMatchObject({ code: 0, stderr: "" });
  const compiled = await box.node(["-p", "."], { cwd, execPath: join(WORKSPACE_ROOT, "node_modules/.bin/tsc") }).done;
  expect(compiled).toEqual({ code: 0, stdout: "", stderr: "" });

  const { checkedFetch, untried } = checking(description);
  const prompts = { asking: agentScript([{ permission: {} }, { wait: "cancel" }]), dying: agentScript([{ exit: 1 }]) };
  expect(await tour(api.url, api.token, checkedFetch, prompts)).toEqual({
    text: "hello\n",
    stopReason: "cancelled",
    codes: ["unknown_session", "invalid_request"],
  });
  expect([...untried]).toEqual([]);
});
