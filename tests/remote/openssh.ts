import { join } from "node:path";
import { installFromCondaForge } from "../../tools/outside-programs.js";

const OPENSSH = "openssh=10.5p1";

/** A program of the tests' own OpenSSH. */
export function openssh(program: "ssh" | "sshd" | "ssh-keygen") {
  return join(installFromCondaForge(OPENSSH), program);
}

export function setup() {
  installFromCondaForge(OPENSSH);
}
