// Each chunk is one more file to find and compile, so all that a warm prompt needs goes into this one.
import "../commands/prompt.js";
import "../config/choose-agent.js";

export { main } from "../main.js";
