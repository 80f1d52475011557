import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { connect } from "./live.js";
import { takeSecret } from "./secret.js";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/transcript.css";

takeSecret();
connect();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
