import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createConnection, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { farMachine, nearMachine } from "./machines.js";
import { openssh } from "./openssh.js";

/** Two sandboxes with a real ssh and sshd between them, which know only the test's keys. The far one is `box`. */
export async function overSsh() {
  const far = farMachine();
  const file = (name: string) => join(far.root, name);
  for (const key of ["host_key", "user_key", "other_key"]) {
    execFileSync(openssh("ssh-keygen"), ["-q", "-t", "ed25519", "-N", "", "-f", file(key)]);
  }
  const port = await freePort();
  writeFileSync(file("banner"), "Authorised use only\n");
  writeFileSync(
    file("sshd_config"),
    `ListenAddress 127.0.0.1:${port}
HostKey ${file("host_key")}
AuthorizedKeysFile ${file("user_key.pub")}
AuthenticationMethods publickey
PidFile none
StrictModes no
PermitUserRC no
PerSourcePenalties no
AcceptEnv *
Banner ${file("banner")}
SetEnv HOME=${far.root} HOLDFAST_HOME=${far.home} SIDE=far
ForceCommand cd ${far.project} && PATH=${far.bin}:/usr/bin:/bin && echo Welcome && eval "$SSH_ORIGINAL_COMMAND"
`,
  );
  await startSshd(file("sshd_config"));
  const network = await startNetwork(port);

  writeFileSync(file("known_hosts"), `box ${readFileSync(file("host_key.pub"), "utf8")}`);
  // The terminal would garble the wire, and the forwarding of a port that is taken would fail: --host must turn both off.
  writeFileSync(
    file("ssh_config"),
    `Host box
  IdentityFile ${file("user_key")}
Host stranger
  IdentityFile ${file("other_key")}
Host *
  HostName 127.0.0.1
  Port ${network.port}
  HostKeyAlias box
  UserKnownHostsFile ${file("known_hosts")}
  GlobalKnownHostsFile none
  IdentitiesOnly yes
  BatchMode yes
  SendEnv LANG LC_*
  RequestTTY force
  LocalForward 127.0.0.1:${port} 127.0.0.1:${port}
  ExitOnForwardFailure yes
`,
  );
  return { far, network, near: nearMachine(`exec '${openssh("ssh")}' -F '${file("ssh_config")}' "$@"`) };
}

async function startSshd(config: string) {
  const sshd = spawn(openssh("sshd"), ["-D", "-e", "-f", config], { env: {}, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(sshd, "exit");
  onTestFinished(async () => {
    sshd.kill();
    await exited;
  });
  let log = "";
  await new Promise<void>((resolve, reject) => {
    sshd.stderr.on("data", (bytes) => {
      log += bytes;
      if (log.includes("Server listening")) resolve();
    });
    sshd.on("close", () => reject(new Error(`sshd did not start. As root, see .ci/run for what it needs.\n${log}`)));
  });
}

/** A relay to sshd, whose connections a test can break. */
async function startNetwork(sshdPort: number) {
  const sockets = new Set<Socket>();
  const server = createServer((near) => {
    if (network.down) return void near.destroy();
    const far = createConnection(sshdPort, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  const network = {
    port: await listen(server),
    /** New connections fail. */
    down: false,
    cut: () => {
      for (const socket of sockets) socket.destroy();
    },
    /** The connections stay open, and carry nothing more. */
    silence: () => {
      for (const socket of sockets) socket.unpipe();
    },
  };
  onTestFinished(() => {
    network.cut();
    server.close();
  });
  return network;
}

async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}
