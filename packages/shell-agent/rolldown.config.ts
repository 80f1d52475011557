import { readFileSync } from "node:fs";
import { defineConfig } from "rolldown";
import shared from "../../tools/rolldown.config.ts";

const BUNDLED: string[] = ["@agentclientprotocol/sdk", "zod"];

// Every new shell session waits for this program to load, and a bundle loads in half the time.
export default defineConfig({
  ...shared,
  external: [],
  plugins: [
    {
      name: "licences",
      generateBundle(): void {
        const licences = BUNDLED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
        const source = ["shell-agent.js includes parts of these packages.\n", ...licences].join("\n\n");
        this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source });
      },
    },
  ],
});
