// Loaded into a real lifeboat with --require. It names a point after each thing that the lifeboat does to the world,
// by wrapping Node from outside. At the first point that matches PROBE_ONLY and is not yet in the file PROBE_POINTS,
// it adds the point there and dies.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const net = require("node:net");
const { basename } = require("node:path");

const pointsPath = process.env.PROBE_POINTS;
let place = "the beginning";

function after(action) {
  const point = `${place}: ${action}`;
  if (!new RegExp(process.env.PROBE_ONLY).test(point)) return;
  if (fs.existsSync(pointsPath) && fs.readFileSync(pointsPath, "utf8").split("\n").includes(point)) return;
  fs.appendFileSync(pointsPath, `${point}\n`);
  kill.call(process, process.pid, "SIGKILL");
}

function wrap(owner, name, then) {
  const original = owner[name];
  owner[name] = function (...args) {
    const result = original.apply(this, args);
    then(...args);
    return result;
  };
  return original;
}

wrap(fs, "renameSync", (_from, to) => {
  if (basename(to) !== "state.json") return after(`wrote ${basename(to).replace(/^(.*-)?[0-9a-f]{12}/, "ID")}`);
  const { change, started } = JSON.parse(fs.readFileSync(to, "utf8"));
  const step = change ? `${change.step.leg?.undoing ? "undoing " : ""}${change.step.name}` : "done";
  place = `${step} after ${change?.checks.at(-1)?.name ?? "nothing"}`;
  if (change?.step.name === "start" && started) place += ", recorded";
  after("wrote the state");
});
const kill = wrap(process, "kill", (_pid, signal) => after(`sent ${signal}`));
wrap(childProcess, "spawn", () => {
  after("spawned");
  place += ", spawned";
});
wrap(net.Socket.prototype, "end", (text) => {
  if (text !== "\n") return;
  after("let it run");
  place += ", running";
});
syncBuiltinESMExports();
