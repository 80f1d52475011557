import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { agentScript, numberedText } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { installFromCondaForge } from "../../tools/outside-programs.js";
import { served } from "../http/served.js";
import { example, exampleBox } from "./example.js";

/** The interpreter itself, as a version manager's shim may need the real `HOME`. */
function findPython() {
  const { status, stdout } = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
  return status === 0 ? stdout.trim() : join(installFromCondaForge("python=3.12"), "python3");
}

test("the Python client prints a whole turn once, though the server and the daemon are killed in mid-turn", async () => {
  const execPath = findPython();
  const box = exampleBox();
  const { agent } = box;
  const tokenFile = ["--token-file", join(box.root, "token")];
  const server = await served(box, ...tokenFile);
  // Without its site packages, Python has only the standard library.
  const program = ["-I", "-S", example("client.py"), "--url", server.url, ...tokenFile, "--agent", "mine"];
  const start = (key, steps) => box.node([...program, "--key", key, "a/b é", agentScript(steps)], { execPath });
  const part = (index) => ({ stream: 500, from: index * 500 });
  const steps = [part(0), { gate: "server" }, part(1), { gate: "daemon" }, part(2)];
  const whole = { code: 0, stdout: numberedText(1500) };

  const client = start("k", steps);
  await client.until(numberedText(500));
  server.child.kill("SIGKILL");
  await Promise.all([server.done, client.until("Trying again", "stderr")]);
  // This one's first requests find no server.
  const second = start("k", steps);
  await second.until("Trying again", "stderr");
  agent.open("server");
  await served(box, ...tokenFile, "--port", new URL(server.url).port);
  await Promise.all([client, second].map(({ until }) => until(numberedText(1000))));
  await box.killDaemon();
  agent.open("daemon");
  expect(await client.done).toMatchObject(whole);
  expect(await second.done).toMatchObject(whole);

  expect(await start("k", steps).done).toMatchObject(whole);
  const conflict = { code: 1, stderr: expect.stringMatching(/^correlation_id_conflict: /) };
  expect(await start("k", []).done).toMatchObject(conflict);
  expect(agent.prompts()).toHaveLength(1);
  expect(await start("k2", [{ say: "half" }, { exit: 1 }]).done).toMatchObject({ code: 1, stdout: "half" });
});
