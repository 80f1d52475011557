import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { connect } from "@holdfast/agent-connection";
import { loadConfig, trustFile, worktreeOptions } from "@holdfast/config";
import { expect, onTestFinished, test } from "vitest";
import { configured } from "./configured.js";

function project() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "config-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (path: string, content: object) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(content));
    return join(root, path);
  };
  mkdirSync(join(root, "repo/.git"), { recursive: true });
  return { root, write, context: { home: join(root, "home"), env: { HOME: root } } };
}

test("the worktree keys need consent, are shown by it, and begin at their file", async () => {
  const { write, context } = project();
  const file = write("repo/my app/.holdfast.json", { worktree: { copy: [".env*", "../certs/"], setup: "npm ci" } });
  await expect(loadConfig(context, dirname(file))).rejects.toMatchObject({ code: "untrusted_file" });
  const [copy, setup] = [["my app/.env*", "certs"], "cd './my app' || exit; npm ci"];
  const allows = ["worktree copy: my app/.env*", "worktree copy: certs", `worktree setup: ${setup}`];
  expect(await trustFile(context, file)).toEqual([{ file, allows }]);
  const { worktree } = await loadConfig(context, dirname(file));
  expect(worktreeOptions(worktree, true)).toEqual({ copy, setup });
  expect(worktreeOptions(worktree, { base: "v1", setup: "" })).toEqual({ base: "v1", copy, setup: "" });
  expect(worktreeOptions(worktree, false)).toBeUndefined();
});

test("a path that leaves the checkout is refused, and so is the key in the user's file", async () => {
  const { write, context } = project();
  for (const entry of ["../x", "~/x", "/x", ".", ".git/config", "a/../../x"]) {
    const file = write("repo/.holdfast.json", { worktree: { copy: [entry] } });
    await expect(trustFile(context, file), entry).rejects.toThrow("worktree.copy.0: must be inside the checkout");
  }
  write(".config/holdfast/config.json", { worktree: {} });
  await expect(loadConfig(context)).rejects.toThrow("worktree: belongs to one project");
});

test("a session in a worktree has its checkout's config and consent, whatever the worktree's file says", async () => {
  const { home, env, project, program, write, run, json, prompt } = configured();
  const config = (TOKEN: string) => ({
    agents: { mine: { ...program, env: { TOKEN } } },
    worktree: { copy: [".env"], setup: "cp .env set-up" },
  });
  write("project/.holdfast.json", config("committed"));
  const commit = "git init -q && git add . && git -c user.name=User -c user.email=user@example.com commit -qm First";
  execFileSync("sh", ["-c", commit], { cwd: project, env });
  write("project/.holdfast.json", config("checkout"));
  write("project/.env", "secret");
  await run(["trust"]);
  expect(await run(["open", "s", "--agent", "mine", "--worktree"])).toMatchObject({ code: 0 });
  const [{ cwd }] = await json(["status", "s"]);
  expect(readFileSync(join(cwd, "set-up"), "utf8")).toBe("secret");
  writeFileSync(join(cwd, ".holdfast.json"), '{ "permissions": broken');
  expect(await run(prompt([{ env: "TOKEN" }]))).toMatchObject({ code: 0, stdout: "checkout" });

  const client = await connect({ home, env });
  onTestFinished(() => client.dispose());
  const named = await client.sessionStatus(await client.open({ agent: "mine", cwd: project, worktree: true }));
  expect(readFileSync(join(named.cwd, "set-up"), "utf8")).toBe("secret");
  await run(["trust", "--revoke"]);
  await expect(loadConfig({ home, env }, cwd)).rejects.toThrow(`${project}/.holdfast.json is not trusted`);
});
