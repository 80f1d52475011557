import { join } from "node:path";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { configured } from "../cli/configured.js";

export const example = (file: string) => join(WORKSPACE_ROOT, "examples", file);

/** A sandbox whose scripted agent has the name `mine`. */
export function exampleBox() {
  const box = configured();
  box.userConfig({ agents: { mine: box.program } });
  const killDaemon = async () => process.kill((await box.json(["daemon", "status"]))[0].pid, "SIGKILL");
  return { ...box, killDaemon };
}
