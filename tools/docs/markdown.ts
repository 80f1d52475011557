/** Help text is plain, so whatever Markdown would read as markup is escaped. */
export function plain(text: string): string {
  return text.replace(/[\\`*_<[]/g, "\\$&");
}

export function code(text: string): string {
  return `\`${text}\``;
}

/** Its columns are aligned as the formatter aligns them, so that formatting changes no generated page. */
export function table(headings: string[], rows: string[][]): string {
  const escaped = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = headings.map((heading, at) => Math.max(heading.length, ...escaped.map((row) => row[at]?.length ?? 0)));
  return [headings, widths.map((width) => "-".repeat(width)), ...escaped]
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`)
    .join("\n");
}

/** `source` is where a contributor changes what the page says. */
export function generatedPage(title: string, source: string, blocks: string[]): string {
  const notice = `<!-- Written by \`npm run docs\` from ${source}. Do not edit. -->`;
  return `${[`# ${title}`, notice, ...blocks].join("\n\n")}\n`;
}
