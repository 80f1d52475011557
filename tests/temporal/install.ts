import { installTemporal } from "../../tools/outside-programs.js";
import { installAgent } from "../agents/agents.js";

export function setup() {
  installTemporal();
  installAgent("claude");
}
