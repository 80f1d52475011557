import { agentScript } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { CTRL_C, CTRL_D, terminals } from "../cli/pty.js";
import { farMachine, nearMachine, sshTo } from "./machines.js";

const IDLE = /Ctrl-D leaves\n❯$/;

/** A chat on a real terminal with a session of another machine. */
async function farChat() {
  const far = farMachine();
  const { agent, terminal } = terminals(undefined, nearMachine(sshTo({ box: far })));
  const chat = terminal(["--host", "box", "attach", "s", "--agent", agent.commandLine]);
  await chat.until(IDLE);
  function cut() {
    far.onLogin("exit 255");
    far.signalLinks("SIGKILL");
  }
  return { far, agent, chat, cut, mend: () => far.onLogin("") };
}

test("a chat tells of each loss of its link and of its return, and shows and sends everything once", async () => {
  const { agent, chat, cut, mend } = await farChat();
  const script = agentScript([{ say: "one " }, { gate: "away" }, { say: "two" }, { permission: { title: "Risky" } }]);
  chat.type(`${script}\r`);
  await chat.until("\none\n");
  cut();
  await chat.until("Lost the link to box");
  agent.open("away");
  chat.type("typed meanwhile\r");
  mend();
  await chat.until("Allow Risky?");
  chat.type("y\r");
  await chat.until(/\ntyped meanwhile\n\n.*leaves\n❯$/);
  expect(chat.screen()).toMatch(/^Lost the link to box/m);
  expect(chat.screen().match(/^(one|two|Allowed: Risky)$|Ctrl-D/gm)).toEqual([
    "one",
    "two",
    "Allowed: Risky",
    "Ctrl-D",
  ]);
  expect(agent.prompts()).toHaveLength(2);

  cut();
  await chat.until(/Lost the link.*The link to box is back.*Lost the link/s);
  chat.type(CTRL_D);
  expect([await chat.done, chat.screen()]).toEqual([0, expect.stringContaining("holdfast --host box attach s")]);
});

test("who leaves a chat before a prompt got through is told what it waits for", async () => {
  const { chat, cut } = await farChat();
  cut();
  await chat.until("Lost the link to box");
  chat.type("unsent\r");
  await chat.until("next: unsent");
  chat.type(CTRL_D);
  await chat.until("Ctrl-C leaves now");
  chat.type(CTRL_C);
  expect(await chat.done).toBe(130);
});

test("Ctrl-C in a chat cancels the far turn, and wait sees that through a cut link", async () => {
  const { far, chat } = await farChat();
  chat.type(`${agentScript([{ permission: { title: "Risky" } }, { wait: "cancel" }])}\r`);
  await chat.until("Allow Risky?");
  const waiter = nearMachine(sshTo({ box: far })).start(["--host", "box", "wait", "s"]);
  await waiter.until("needs an answer", "stderr");
  far.signalLinks("SIGKILL");
  chat.type(CTRL_C);
  await chat.until(/\[turn ended\] cancelled\n\n.*leaves\n❯$/);
  expect(await waiter.done).toMatchObject({ code: 130, stdout: "s: cancelled\n" });
});
