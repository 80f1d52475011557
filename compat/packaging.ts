/** What holds of the published packages themselves. Each check gives its fault, if it finds one. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { prepareTestDaemon } from "@holdfast/testkit";
import { runInstalled } from "./installed.js";

/** `holdfast` starts its daemon and runs a turn of the shell agent, with only what npm put in `directory`. */
export async function checkFirstTurn(directory: string): Promise<string | undefined> {
  const daemon = prepareTestDaemon();
  try {
    const args = ["--home", daemon.home, "prompt", "echo $((6 * 7))"];
    const { status, stdout, stderr } = await runInstalled(directory, "holdfast", args);
    return status === 0 && stdout === "42\n" ? undefined : `It exited with ${status}: ${stdout}${stderr}`;
  } finally {
    await daemon.dispose();
  }
}

/** Nothing that npm put in `directory` is compiled code, or runs a script at install that could make some. */
export function checkNoNativeCode(directory: string): string | undefined {
  const files = readdirSync(join(directory, "node_modules"), { recursive: true, encoding: "utf8" });
  const { packages } = JSON.parse(readFileSync(join(directory, "package-lock.json"), "utf8"));
  const found = [
    ...files.filter((file) => /\.(node|so|dylib|dll|wasm|gyp)$/.test(file)),
    ...Object.keys(packages).filter((path) => packages[path].hasInstallScript),
  ];
  return found.length === 0 ? undefined : `It has ${found.join(", ")}.`;
}
