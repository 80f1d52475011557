/** Programs that an agent may happen to start, but that then serve others too. They are known by their command lines. */
import { basename } from "node:path";

/** Each is tried on the program's name and its arguments. */
const SHARED_SERVERS: readonly RegExp[] = [
  /^(tmux:?|screen|SCREEN|zellij)( |$)/,
  /^(ssh-agent|gpg-agent|dirmngr|keyboxd|dbus-daemon|git-credential-cache--daemon)( |$)/,
  /^ssh: .*\[mux\]/,
  /^git .*\b(credential-cache--daemon|fsmonitor--daemon)\b/,
  /^(watchman|sccache|buck2d\S*|bazel\(.*\)|VBCSCompiler)( |$)/,
  /^adb .*\bfork-server\b/,
  /^emacs\S* .*--(bg-|fg-)?daemon\b/i,
  /^java .*\b(GradleDaemon|KotlinCompileDaemon|MavenDaemon|mvnd\.daemon)/,
  /^dotnet .*(VBCSCompiler\.dll|MSBuild\.dll .*\/nodemode:)/,
  /^(dockerd|containerd|conmon|limactl|ollama serve)( |$)/,
  /^\S+ app-server (.* )?(daemon|--listen[ =](?!stdio))/,
];

export function isSharedServer([program = "", ...args]: readonly string[]): boolean {
  // A program that sets its own title has it all in the first argument, with any paths in it.
  const name = /^\S+: /.test(program) ? program : basename(program);
  const commandLine = [name, ...args].join(" ");
  return SHARED_SERVERS.some((pattern) => pattern.test(commandLine));
}

/** The program itself, and the script if the program is Node. */
function programNames(args: readonly string[]): string[] {
  const script = args.slice(1).find((arg) => !arg.startsWith("-"));
  return [args[0] ?? "", script ?? ""].map((path) => basename(path));
}

export function isHolder(args: readonly string[]): boolean {
  return args.some((arg) => arg.endsWith("/holder.cjs")) && args.some((arg) => arg.endsWith(".lease"));
}

/** A daemon or a lifeboat, of any release and any home. */
export function isHoldfastService(args: readonly string[]): boolean {
  const names = programNames(args);
  if (names.some((name) => name.startsWith("holdfast-lifeboat"))) return true;
  if (args.some((arg) => arg.endsWith("/daemon/dist/daemon.js"))) return true;
  const runsDaemon = args.some((arg, index) => arg === "daemon" && args[index + 1] === "run");
  return runsDaemon && (args.includes("--home") || names.some((name) => name.startsWith("holdfast")));
}
