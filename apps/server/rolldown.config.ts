import { defineConfig } from "rolldown";
import { bundledLicences } from "../../tools/bundled-licences.ts";
import shared from "../../tools/rolldown.config.ts";

// The libraries are bundled, so that installing the command installs none of them.
export default defineConfig({
  ...shared,
  external: [/^@holdfast\//],
  plugins: [bundledLicences("@holdfast/server", ["hono", "@hono/node-server", "zod"])],
});
