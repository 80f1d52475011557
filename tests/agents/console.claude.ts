import { COLOURS, consoleScenarios } from "./console-scenarios.js";

const questions = [{ question: "Which colour?", header: "Colour", multiSelect: false, options: COLOURS }];

consoleScenarios("claude", {
  askingMode: "default",
  question: `@@call AskUserQuestion ${JSON.stringify({ questions })}`,
  oneShot: ["-p"],
});
