import { defineConfig } from "rolldown";
import { bundledLicences } from "../../tools/bundled-licences.ts";
import shared from "../../tools/rolldown.config.ts";

// The console's libraries are bundled into its own chunk, so an app that wants the session layer installs none of them.
export default defineConfig({
  ...shared,
  external: [/^@holdfast\/(?!transcript$)/, "bufferutil", "utf-8-validate"],
  plugins: [bundledLicences("pylon", ["hono", "@hono/node-server", "ws", "zod"])],
});
