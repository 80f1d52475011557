import { COLOURS, consoleScenarios } from "./console-scenarios.js";

const questions = [{ id: "colour", header: "Colour", question: "Which colour?", options: COLOURS }];

consoleScenarios("codex", {
  askingMode: "read-only",
  question: `@@call request_user_input ${JSON.stringify({ questions })}`,
  questionSetting: ["collaboration_mode", "plan"],
  oneShot: ["exec", "--skip-git-repo-check"],
});
