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

/** A page of the manual, or one section of it, and the arguments of each `holdfast` command there. */
export function walkthrough(path: string, heading?: string): { text: string; commands: string[][] } {
  const whole = readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const text = heading ? (new RegExp(`^## ${heading}\n(.*?)^## `, "ms").exec(whole)?.[1] ?? "") : whole;
  const commands = [...text.matchAll(/^holdfast (.*?)(?: +#.*)?$/gm)].map(([, line]) =>
    line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")),
  );
  return { text, commands };
}
