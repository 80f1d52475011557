import { join } from "node:path";

/** What the clients are to do. */
export interface Plan {
  seed: number;
  sessions: { name: string; activeSessionId: string; agentDirectory: string }[];
}

export interface Scratch {
  root: string;
  home: string;
  planPath: string;
  /** Once this file exists, each session completes one more turn and closes. */
  finishPath: string;
  killsPath: string;
  notesPath(session: string): string;
}

/** The files of one run. */
export function scratchAt(root: string): Scratch {
  return {
    root,
    home: join(root, "home"),
    planPath: join(root, "plan.json"),
    finishPath: join(root, "finish"),
    killsPath: join(root, "kills.jsonl"),
    notesPath: (session) => join(root, `${session}.notes.jsonl`),
  };
}
