/*
 * The scripts that the agent sends to its shell, and the reports that come back.
 *
 * The shell is interactive, because only then does it outlive a syntax error and unwind to its top level on SIGINT.
 * It reads these lines on stdin and reports on stdout, and its stderr (prompts, traces) is discarded. A command sees
 * none of the three: it gets /dev/null and the output pipe. So no output can be taken for a report, nor the reverse.
 */
import { randomUUID } from "node:crypto";

/** Makes the shell abandon its command, whatever that did to SIGINT. Any other program ignores it. */
export const UNWIND_SIGNAL = "SIGURG";

/** How to run one kind of shell. */
export interface ShellDialect {
  args: string[];
  /** Where the shell keeps the output pipe, out of the way of a user's redirections. */
  outputFd: number;
  /** The trap for {@link UNWIND_SIGNAL}. */
  onCancel: string;
  /** `eval`, whatever functions the user has defined. */
  evaluate: string;
  setUp: string;
}

export const BASH: ShellDialect = {
  args: ["--norc", "--noprofile", "--noediting", "-i"],
  outputFd: 97,
  evaluate: "\\builtin eval",
  // Not while stdin is the agent's socket: bash can crash if it unwinds while it reads its next line.
  onCancel: "[[ -S /dev/fd/0 ]] || __holdfast_unwind_",
  // A failure under `set -e` unwinds like a cancel, where it would have ended the shell.
  // Before version 5, resetting SIGINT in a trap makes it fatal. So if the command has trapped it, each function
  // and the command itself are made to return instead.
  setUp: `set +H +o history -E
((BASH_VERSINFO < 5)) && __holdfast_unwind_() {
  \\set +e; \\command kill -s INT $$
  \\shopt -s extdebug
  \\trap __holdfast_leave_ DEBUG
}
__holdfast_leave_() { [[ -S /dev/fd/0 ]] || \\return 2; \\trap - DEBUG; \\shopt -u extdebug; \\set -E; }
__holdfast_failed_() { case $BASH_SUBSHELL,$- in 0,*e*) __holdfast_status_=$1; __holdfast_unwind_;; esac; }
trap '{ __holdfast_failed_ $?; } >/dev/null 2>&1' ERR`,
};

/** POSIX promises no descriptor above 9. */
export const POSIX_SH: ShellDialect = {
  args: ["-i", "+m"],
  outputFd: 9,
  evaluate: "\\eval",
  onCancel: "__holdfast_unwind_",
  setUp: "",
};

/** A status report from the shell. */
export type Report =
  | { type: "started" }
  /** It is at its top level. `lastJob` is `$!`. */
  | { type: "idle"; status: number; lastJob: string }
  | { type: "settled"; token: string };

/** Asks for an `idle` report. It is one word, so that a signal which cuts it short leaves nothing that could run. */
export const IDLE_REQUEST = "__holdfast_idle_\n";

const REPORT_MARKER = randomUUID();

/** `text` as one word of the shell. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The environment to start the shell in: without what would make an interactive one read, write or run anything. */
export function startEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...env, ENV: undefined, PROMPT_COMMAND: undefined, TMOUT: undefined, HISTFILE: "/dev/null" };
}

/** The first lines for a shell that got {@link startEnvironment}, and the output pipe as descriptor 3. */
export function setUpScript(dialect: ShellDialect, env: NodeJS.ProcessEnv): string {
  // Left to itself, an interactive shell ignores SIGTERM, and passes SIGHUP on to its whole group, which may be a
  // client's. An old bash keeps a trap pending that it left by unwinding, so the idle shell runs a harmless one.
  return `__holdfast_unwind_() { \\set +e; \\trap - INT; \\command kill -s INT $$; \\:; }
${dialect.setUp}
exec ${dialect.outputFd}>&3 3>&-
set +m
trap 'exit 129' HUP
trap 'exit 143' TERM
unset HISTFILE
${env.ENV === undefined ? "" : `export ENV=${quote(env.ENV)}`}
__holdfast_return_() { return "$1"; }
__holdfast_idle_() {
  \\set +e -- "\${__holdfast_status_:-$?}" "$-"
  \\trap : URG; \\command kill -s URG $$
  \\set +u
  \\command echo "${REPORT_MARKER} idle $1 $!"
  case $2 in *u*) \\set -u;; esac
}
${IDLE_REQUEST}`;
}

/**
 * Runs `command`, with `$?` as the last one left it. The shell has read all of this when it reports `started`, and
 * only then may it be signalled: a signal that cut these lines short would make commands of the rest.
 */
export function commandScript(
  { outputFd, onCancel, evaluate }: ShellDialect,
  command: string,
  lastStatus: number,
): string {
  const end = randomUUID();
  const started = `\\command echo ${REPORT_MARKER} started`;
  // Sourced, because an interactive bash would otherwise add job numbers and the like to the output. If it cannot
  // be, as on a full disk, the second report keeps the turn from hanging.
  return `__holdfast_status_=; \\. /dev/stdin <<'${end}'; __holdfast_status_=\${__holdfast_status_:-$?}; ${started}
\\trap '{ ${onCancel}; } >/dev/null 2>&1' URG; ${started}
__holdfast_return_ ${lastStatus} && :; ${evaluate} ${quote(` ${command}`)} </dev/null >&${outputFd} 2>&1 ${outputFd}>&-; __holdfast_status_=$?
${end}
`;
}

/** Asks for a `settled` report, which shows that every earlier line and signal has been dealt with. */
export function settleScript(token: string): string {
  return `\ncommand echo ${REPORT_MARKER} settled ${token}\n`;
}

/** The report in a line of the shell's stdout, where a user's prompt hooks and traps may write too. */
export function parseReport(line: string): Report | undefined {
  const start = line.indexOf(REPORT_MARKER);
  if (start === -1) return undefined;
  const [, type, first = "", second = ""] = line.slice(start).split(" ");
  if (type === "started") return { type };
  if (type === "idle") return { type, status: Number(first), lastJob: second };
  return type === "settled" ? { type, token: first } : undefined;
}
