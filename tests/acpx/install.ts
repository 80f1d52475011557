import { installAcpx } from "../../tools/outside-programs.js";

export function setup() {
  installAcpx();
}
