import { readFileSync } from "node:fs";

const page = readFileSync(new URL("../../docs/real-agents.md", import.meta.url), "utf8");

/** The rows of the page's table that has this first heading, each as its cells by their headings in lower case. */
export function tableRows(firstHeading: string): Record<string, string>[] {
  const table = page.split("\n\n").find((block) => block.startsWith(`| ${firstHeading} `));
  const [headings, , ...rows] = table
    .trim()
    .split("\n")
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll("`", "")),
    );
  return rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [headings[index].toLowerCase(), cell])));
}

/** A section of the README, and the arguments of each `holdfast` command in it. */
export function readmeSection(heading: string): { text: string; commands: string[][] } {
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const text = new RegExp(`^## ${heading}\n(.*?)^## `, "ms").exec(readme)?.[1] ?? "";
  const commands = [...text.matchAll(/^holdfast (.*?)(?: +#.*)?$/gm)].map(([, line]) =>
    line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")),
  );
  return { text, commands };
}
