import type { DaemonOptions } from "@holdfast/agent-connection";
import { Context } from "../../context.js";

/** A client such as acpx ends its agent's whole process tree, so the daemon must not be in that of `holdfast acp`. */
export class EditorContext extends Context {
  constructor({ command, options, args, output, programUrl }: Context) {
    super(command, options, args, output, programUrl);
  }

  override get daemonOptions(): DaemonOptions {
    return { ...super.daemonOptions, orphan: true };
  }
}
