import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isProcessRunning } from "@holdfast/testkit";
import { CLI, sandbox } from "../cli/sandbox.js";

export function writeScript(path: string, body: string) {
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** A sandbox that plays another machine. `login` runs a command line there, as sshd would. */
export function farMachine() {
  const far = sandbox();
  const bin = join(far.root, "bin");
  mkdirSync(bin);
  const program = writeScript(join(bin, "holdfast"), `exec '${process.execPath}' '${CLI}' "$@"`);
  const profile = join(far.root, "profile");
  const logins = join(far.root, "logins");
  for (const file of [profile, logins]) writeFileSync(file, "");
  const variables = `HOME='${far.root}' HOLDFAST_HOME='${far.home}' PATH='${bin}:/usr/bin:/bin' SIDE=far`;
  const login = writeScript(
    join(far.root, "login"),
    `echo $$ >> '${logins}'; cd '${far.project}'; . '${profile}'; exec env -i ${variables} /bin/sh -c "exec $1"`,
  );
  /** Signals the process of each login since the last call. */
  function signalLinks(signal: NodeJS.Signals) {
    const pids = readFileSync(logins, "utf8").split("\n").filter(Boolean).map(Number).filter(isProcessRunning);
    writeFileSync(logins, "");
    for (const pid of pids) process.kill(pid, signal);
    return pids;
  }
  return { ...far, bin, program, login, signalLinks, onLogin: (script: string) => writeFileSync(profile, script) };
}

/** A sandbox whose `ssh` is this script. */
export function nearMachine(ssh: string) {
  const near = sandbox();
  const bin = join(near.root, "bin");
  mkdirSync(bin);
  writeScript(join(bin, "ssh"), ssh);
  Object.assign(near.env, { PATH: `${bin}:${near.env.PATH}`, SIDE: "near", NEAR_ONLY: "secret" });
  return near;
}

/** A stand-in for ssh that knows these hosts, and uses no network. */
export function sshTo(hosts: Record<string, { login: string }>) {
  const cases = Object.entries(hosts).map(([name, { login }]) => `${name}) exec '${login}' "$3";;`);
  return `while [ "$1" != -- ]; do shift; done
case $2 in ${cases.join(" ")} esac
echo "ssh: connect to host $2 port 22: Connection refused" >&2; exit 255`;
}
