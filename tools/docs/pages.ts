import { cliCommandsPage } from "./cli-commands.js";
import { wireCommandsPage } from "./wire-commands.js";

/** What gives each generated page's text, by the page's path in the workspace. */
export const GENERATED_PAGES: Readonly<Record<string, () => string | Promise<string>>> = {
  "docs/commands.md": cliCommandsPage,
  "docs/wire-commands.md": wireCommandsPage,
};
