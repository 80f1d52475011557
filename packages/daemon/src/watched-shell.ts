/** The whole process group is killed when descriptor 3 closes, which it does even if the daemon is killed. */
const WATCHED = `(trap '' HUP INT TERM; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
[ -z "$2" ] || umask "$2"
exec /bin/sh -c -- "$1" 2>&1 3<&-`;

/** The arguments of a `/bin/sh` that runs a user's command. Spawn it detached, with a pipe as descriptor 3. */
export function watchedShellArgs(command: string, umask?: number): string[] {
  return ["-c", WATCHED, "sh", command, umask?.toString(8) ?? ""];
}
