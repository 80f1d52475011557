import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import manifest from "../package.json" with { type: "json" };
import { setHeld, supervise, switchManually, verifyCurrent } from "./control.js";
import { deploy } from "./deploy.js";
import { allEvidence, type Evidence } from "./evidence.js";
import { Failure, messageOf } from "./failure.js";
import { Home } from "./home.js";
import { copyPath, delegateToCopy, install } from "./own-copy.js";
import { sourceOf } from "./releases.js";
import { evidenceReport, type Report, statusReport, verdictReport } from "./reports.js";
import { DEFAULT_READY_TIMEOUT_MS } from "./switch.js";

const DEFAULT_WATCH_MS = 30_000;

const HELP = `Usage: holdfast-lifeboat [--home DIR] [--json] COMMAND

  run               Keep the current release's daemon alive, in the foreground
  deploy PATH|SPEC  Try a release, switch to it, watch it, and roll back if it fails
  rollback          Go back to the last known good release, or from that to the one before
  use RELEASE       Switch to a release that the home has
  hold, resume      Stop and resume restarts, crash-loop rollbacks and new deploys
  status            Show the current, last known good and candidate releases
  evidence          Show every switch, with its checks, times and reason
  verify            Check the current release's hash
  install           Replace the home's own copy of the lifeboat with this one
  version           Show the version of the lifeboat that runs

  --watch S          How long a candidate must last (default: ${DEFAULT_WATCH_MS / 1000})
  --ready-timeout S  How long a daemon has to get ready (default: ${DEFAULT_READY_TIMEOUT_MS / 1000})`;

const OPTIONS = {
  home: { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "V" },
  watch: { type: "string" },
  "ready-timeout": { type: "string" },
} as const;

/** Each command's count of arguments. */
const COMMANDS: Readonly<Record<string, number>> = {
  run: 0,
  deploy: 1,
  rollback: 0,
  use: 1,
  hold: 0,
  resume: 0,
  status: 0,
  evidence: 0,
  verify: 0,
  install: 0,
  version: 0,
  help: 0,
};

/** Runs one command line and gives its exit code. `program` is the real path of the file that runs. */
export async function main(argv: string[], program: string): Promise<number> {
  const json = argv.includes("--json");
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const print = ([value, text]: Report): void =>
    void process.stdout.write(`${json ? JSON.stringify(value) : printable(text)}\n`);
  try {
    // Delegate before validating the arguments, as the copy may accept others than this program does.
    const loose = parseArgs({ args: argv, options: OPTIONS, strict: false });
    const home = new Home(typeof loose.values.home === "string" ? loose.values.home : undefined);
    if (loose.positionals[0] !== "install") await delegateToCopy(home, program);
    return await perform(argv, home, program, print);
  } catch (error) {
    const isUsage = (error as NodeJS.ErrnoException).code?.startsWith("ERR_PARSE_ARGS");
    const failure = {
      code: error instanceof Failure ? error.code : isUsage ? "usage" : "unexpected_error",
      message: messageOf(error),
    };
    if (json) print([{ error: failure }, ""]);
    else process.stderr.write(`holdfast-lifeboat: ${printable(failure.message)}\n`);
    return failure.code === "usage" ? 2 : 1;
  }
}

async function perform(argv: string[], home: Home, program: string, print: (report: Report) => void): Promise<number> {
  const { values, positionals } = parseArgs({ args: argv, options: OPTIONS, allowPositionals: true });
  const [command = "", ...args] = values.help ? ["help"] : values.version ? ["version"] : positionals;
  if (COMMANDS[command] !== args.length) throw new Failure("usage", `Give one command, with its arguments.\n\n${HELP}`);
  const watchMs = millisecondsOf("watch", values.watch) ?? DEFAULT_WATCH_MS;
  const readyTimeoutMs = millisecondsOf("ready-timeout", values["ready-timeout"]) || DEFAULT_READY_TIMEOUT_MS;
  const done = (...reports: Report[]): number => {
    for (const report of reports) print(report);
    return 0;
  };
  const reportVerdict = (evidence: Evidence): number =>
    done(verdictReport(evidence)) + Number(!["promoted", "switched"].includes(evidence.verdict));

  if (command === "help") return done([{ help: HELP }, HELP]);
  if (command === "version") return done([{ version: manifest.version, program }, manifest.version]);
  if (command === "status") return done(await statusReport(home));
  if (command === "evidence") return done(...allEvidence(home).map(evidenceReport));
  if (command === "verify") {
    const current = verifyCurrent(home);
    return done([{ current }, current ? `Release ${current} is as it was copied.` : "There is no current release."]);
  }

  const source = command === "deploy" ? sourceOf(args[0] as string) : undefined;
  if (command === "install" || !existsSync(copyPath(home))) await install(home, program);
  if (command === "install") {
    return done([
      { version: manifest.version, program: copyPath(home) },
      `Installed ${manifest.version} as ${copyPath(home)}`,
    ]);
  }
  await delegateToCopy(home, program);
  home.enter();
  if (source) {
    const onProgress = (text: string): void => void (values.json || process.stderr.write(`${printable(text)}\n`));
    return reportVerdict(await deploy(home, { source, watchMs, readyTimeoutMs, onProgress }));
  }
  if (command === "rollback" || command === "use")
    return reportVerdict(await switchManually(home, args[0], readyTimeoutMs));
  if (command === "run") {
    for (const name of ["SIGTERM", "SIGINT"]) process.on(name, () => process.exit(0));
    return supervise(home, (event) =>
      print(typeof event === "string" ? [{ message: event }, event] : evidenceReport(event)),
    );
  }
  await setHeld(home, command === "hold");
  return done([{ held: command === "hold" }, command === "hold" ? "On hold." : "Resumed."]);
}

function millisecondsOf(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^(\d{1,6}(\.\d*)?|\.\d+)$/.test(text)) return Math.ceil(Number(text) * 1000);
  throw new Failure("usage", `--${option} takes seconds, not: ${text}`);
}

/** A reason may quote a candidate's stderr. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "?");
}
