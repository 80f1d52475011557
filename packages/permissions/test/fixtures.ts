import { AGENTS } from "@holdfast/agents";

const LINKS = {
  "/project/src/out": "/etc/conf",
  "/project/src/env": "../.env",
  "/project/src/loop": "loop",
  "/project/src/dangling": "/etc/new",
  "/project/alias": "src/deep",
  "/project/vault": "/mnt/vault",
  "/shortcut": "/project",
};

export function contextOf(agent?: string, cwd = "/project") {
  const readLink = (path) => {
    if (path.startsWith("/project/src/locked/")) throw new Error("EACCES");
    return LINKS[path];
  };
  return { cwd, home: "/home/user", readLink, input: AGENTS.find(({ name }) => name === agent)?.toolInput };
}

export const run = (command, more = {}) => ({ kind: "execute", rawInput: { command, ...more } });
export const edit = (...paths) => ({ kind: "edit", locations: paths.map((path) => ({ path })) });
