import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { start } from "./live.js";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/transcript.css";

void start();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
