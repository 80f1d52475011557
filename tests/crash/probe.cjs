// Loaded into a real daemon with --require. It names a point around each commit, send and spawn, and at each write
// to the store, by wrapping SQLite and Node from outside: the product has no such points, and none can be forgotten.
//
// The plan is a file, {fault, skip} or {fault, only}. At the first point that is not in `skip`, or is in `only`, the
// probe notes the point, removes the plan, and then kills the daemon (fault "crash") or fails the write (fault "write").
// It also lists the points that it passes on the way.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const net = require("node:net");

const planPath = process.env.PROBE_PLAN;
const HOLDER_FRAMES = [undefined, "hello", "start", "line", "acknowledge", "stop", "stderr"];
let seen = { planId: undefined, counts: new Map() };

function reaches(fault, name) {
  if (!fs.existsSync(planPath)) return false;
  const plan = JSON.parse(fs.readFileSync(planPath, "utf8"));
  if (plan.fault !== fault) return false;
  if (seen.planId !== plan.id) seen = { planId: plan.id, counts: new Map() };
  seen.counts.set(name, (seen.counts.get(name) ?? 0) + 1);
  const point = `${name} #${seen.counts.get(name)}`;
  if (plan.only ? !plan.only.includes(point) : plan.skip.includes(point)) {
    fs.appendFileSync(`${planPath}.passed`, `${point}\n`);
    return false;
  }
  fs.writeFileSync(`${planPath}.reached`, point);
  fs.rmSync(planPath);
  return true;
}

function crashPoint(name) {
  if (reaches("crash", name)) process.kill(process.pid, "SIGKILL");
}

function writePoint(name) {
  if (reaches("write", name)) throw new Error("database or disk is full");
}

let written = new Set();

function noteWrite(sql, values) {
  const table = /^(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)/.exec(sql)?.[1];
  if (table) {
    const kind = table === "log" ? ` ${values[6]}` : "";
    writePoint(`${sql.split(" ")[0].toLowerCase()} ${table}${kind}`);
    written.add(table);
  }
}

function run(statement, sql, values) {
  noteWrite(sql, values);
  if (sql !== "COMMIT" || written.size === 0) return statement.run(...values);

  const commit = `commit of ${[...written].sort().join("+")}`;
  written = new Set();
  crashPoint(`before ${commit}`);
  writePoint(commit);
  const result = statement.run();
  crashPoint(`after ${commit}`);
  writePoint(`sync after ${commit}`);
  return result;
}

const { dlopen } = process;
process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  const { DatabaseSync } = module.exports;
  if (!DatabaseSync) return;
  function Probed(...args) {
    const database = new DatabaseSync(...args);
    const prepare = (sql) => {
      const statement = DatabaseSync.prototype.prepare.call(database, sql);
      const all = (...values) => {
        // A write with RETURNING is run as a query.
        noteWrite(sql, values);
        return statement.all(...values);
      };
      const iterate = (...values) => statement.iterate(...values);
      return { all, iterate, run: (...values) => run(statement, sql, values) };
    };
    return Object.defineProperty(database, "prepare", { value: prepare });
  }
  Probed.prototype = DatabaseSync.prototype;
  module.exports = { ...module.exports, DatabaseSync: Probed };
};

// Clients get text, and holders get binary frames. Those of the sweep are small, so each is one write.
const HOLDER_HEADER_BYTES = 15;
const { write } = net.Socket.prototype;
net.Socket.prototype.write = function (data, ...rest) {
  const result = write.call(this, data, ...rest);
  if (typeof data !== "string") {
    const frame = HOLDER_FRAMES[data[0]];
    const line = frame === "line" && JSON.parse(data.subarray(HOLDER_HEADER_BYTES));
    if (frame) crashPoint(`after sending a holder ${line ? (line.method ?? "an answer") : frame}`);
  } else if (data.startsWith('{"type":"')) {
    // A frame may be written in pieces, so only its start is read.
    const [, type, command] = /^\{"type":"([^"]*)"(?:,"id":"[^"]*","command":"(\w+)")?/.exec(data) ?? [];
    crashPoint(`after sending a client ${command ? `the response to ${command}` : type}`);
  }
  return result;
};

const { spawn } = childProcess;
childProcess.spawn = (...args) => {
  const child = spawn(...args);
  if (args[0] === "/bin/sh" && args[2]?.stdio?.[0] === "pipe") crashPoint("after running a notify command");
  else crashPoint(args[1]?.[0] === "-e" ? "after starting to read the whole store" : "after spawning a holder");
  return child;
};

const { renameSync } = fs;
fs.renameSync = (from, to) => {
  const isConversion = String(to).endsWith("store.sqlite");
  if (isConversion) crashPoint("ahead of replacing the store");
  renameSync(from, to);
  if (isConversion) crashPoint("after replacing the store");
};
syncBuiltinESMExports();
