// Each chunk is one more file to find and compile, so all that a warm prompt needs goes into this one.
import "../commands/prompt.js";

export { main } from "../main.js";
