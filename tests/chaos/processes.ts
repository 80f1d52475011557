import { listProcesses } from "../../packages/testkit/src/processes.js";
import { CLI } from "./connect.js";
import type { Kill } from "./evidence.js";
import type { Plan, Scratch } from "./scratch.js";

export type Victim = Omit<Kill, "atMs">;

/** The run's daemons, holders and agents, known by its scratch paths in their command lines. */
export function hostProcesses({ home }: Scratch, { sessions }: Plan): (Victim & { commandLine: string })[] {
  return listProcesses().flatMap(({ pid, commandLine }): (Victim & { commandLine: string })[] => {
    const has = (text: string): boolean => `${commandLine} `.includes(text);
    if (!commandLine.startsWith(`${process.execPath} `)) return [];
    if (has(`${CLI} --home ${home} --json daemon run `)) return [{ kind: "daemon", pid, commandLine }];
    for (const { name: session, activeSessionId, agentDirectory } of sessions) {
      if (has(` ${home}/run/${activeSessionId}.lease `)) return [{ kind: "holder", pid, session, commandLine }];
      if (has(`scripted-agent.js ${agentDirectory} `)) return [{ kind: "agent", pid, session, commandLine }];
    }
    return [];
  });
}

/** Says whether there was a process to kill. */
export function killProcess(pid: number): boolean {
  try {
    return process.kill(pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return false;
    throw error;
  }
}
