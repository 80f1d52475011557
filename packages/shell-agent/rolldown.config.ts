import { defineConfig } from "rolldown";
import { bundledLicences } from "../../tools/bundled-licences.ts";
import shared from "../../tools/rolldown.config.ts";

// Every new shell session waits for this program to load, and a bundle loads in half the time.
export default defineConfig({
  ...shared,
  external: [],
  plugins: [bundledLicences("shell-agent.js", ["@agentclientprotocol/sdk", "zod"])],
});
