import { AgentDirectory } from "../scripted-agent/directory.js";
import { serveAgent, serveGrandchild } from "../scripted-agent/serve.js";

const [path, grandchild] = process.argv.slice(2);
if (path === undefined) throw new Error("Run this program with the command that scriptedAgent() gives.");
if (grandchild === undefined) serveAgent(new AgentDirectory(path));
else serveGrandchild(new AgentDirectory(path), grandchild === "stubborn");
