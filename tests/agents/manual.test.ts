import { expect, test } from "vitest";
import { REAL_AGENTS } from "./agents.js";
import { tableRows } from "./manual.js";
import { SCENARIOS } from "./scenarios.js";

const agents = Object.keys(REAL_AGENTS);

test("the manual names the versions that are tested", () => {
  expect(tableRows("Agent").map(({ agent, package: name, version }) => [agent, name, version])).toEqual(
    Object.entries(REAL_AGENTS).map(([agent, { package: name, version }]) => [agent, name, version]),
  );
});

test("the manual's table has a verdict for every scenario and agent", () => {
  const verdicts = Object.fromEntries(agents.map((agent) => [agent, expect.stringMatching(/^(yes|lacks|fails)$/)]));
  expect(tableRows("Scenario")).toEqual(Object.keys(SCENARIOS).map((scenario) => ({ scenario, ...verdicts })));
});

test("the manual explains each cell that is not a yes, and no other", () => {
  const cells = tableRows("Scenario").flatMap((row) =>
    agents.filter((agent) => row[agent] !== "yes").map((agent) => `${row.scenario}: ${agent}`),
  );
  const explained = tableRows("Where").flatMap((row) =>
    row.agents.split(", ").map((agent) => `${row.where}: ${agent}`),
  );
  expect(explained.sort()).toEqual(cells.sort());
});
