import type { DaemonOptions } from "@holdfast/agent-connection";
import { Context } from "../../context.js";

/** Runs its arguments in the background and exits, which leaves them to the system. */
const ORPHAN = ["/bin/sh", "-c", '"$@" &', "sh"] as const;

/**
 * A daemon that this starts is no descendant of `holdfast acp`. A client such as acpx ends its agent's whole process
 * tree, whatever their groups, and would take every session with it.
 */
export class EditorContext extends Context {
  constructor({ command, options, args, output, programUrl }: Context) {
    super(command, options, args, output, programUrl);
  }

  override get daemonOptions(): DaemonOptions {
    const { path, isSelf } = this.executable;
    return {
      ...super.daemonOptions,
      bin: isSelf ? [...ORPHAN, process.execPath, this.programPath] : [...ORPHAN, path],
    };
  }
}
