// These come first, so that a component's own styles win over them.
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/transcript.css";
import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { start } from "./live.js";

void start();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
