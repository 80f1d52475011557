import { serveShell } from "../agent.js";

process.exit(await serveShell());
