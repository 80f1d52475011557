import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { CTRL_D, terminals } from "../cli/pty.js";
import { walkthrough } from "./manual.js";
import { startRig } from "./rig.js";

const { text: section, commands } = walkthrough("README.md", "With a real agent");
const [open, ls, comeBack, handover, goOn] = commands;

test("the README's walkthrough: leave, come back, answer and hand over", async () => {
  const rig = await startRig("opencode");
  onTestFinished(() => rig.dispose());
  const { terminal } = terminals();
  const { env } = rig;
  const git = (...args) => execFileSync("git", args, { cwd: rig.project, env, stdio: "ignore" });
  git("init");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "First commit");
  /** Runs a command in a terminal of its own, in another directory than the session's. */
  async function shown(args) {
    const { done, screen } = terminal(args, { env });
    expect(await done).toBe(0);
    return screen();
  }

  const first = terminal([...open, "--cwd", rig.project], { env });
  await first.until("Ctrl-D leaves");
  // The mark makes the README's words a step of the scripted model.
  first.type(`@@${/Type `(.*?)`/.exec(section)[1]}\r`);
  await first.until("Allow once");
  first.type(CTRL_D);
  expect(await first.done).toBe(0);

  expect(await shown(ls)).toMatch(/work +busy, needs an answer/);
  const second = terminal(comeBack, { env });
  await second.until("[y/2/n/a]");
  second.type("y\r");
  await second.until(/result: \w+ First commit.*Ctrl-D leaves/s);
  second.type(CTRL_D);
  expect(await second.done).toBe(0);

  expect(await shown(handover)).toContain("The log is read");
  // The brief quotes that step, so the model calls the tool again.
  await shown([...goOn, "--approve", "all"]);
  const sent = rig.models.requests.findLast(({ tools }) => tools.length > 0).items.map(({ text }) => text);
  expect(sent.join("\n")).toMatch(/The log is read.*First commit.*What is left to do\?/s);
  expect(await rig.client.sessionStatus("review")).toMatchObject({ state: "idle", cwd: rig.project });
});
