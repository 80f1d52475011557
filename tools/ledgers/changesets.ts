/** The text of the API reports, by package name. */
export type Reports = ReadonlyMap<string, string>;

/** `changesets` holds the text of each pending changeset. */
export function checkChangesets(lastRelease: Reports, current: Reports, changesets: readonly string[]): string[] {
  const headers = changesets.map((text) => text.split("---")[1] ?? "");
  const isNamed = (name: string): boolean =>
    headers.some((header) => new RegExp(`["']${name}["']: *(patch|minor|major)`).test(header));
  return [...current]
    .filter(([name, report]) => report !== lastRelease.get(name) && !isNamed(name))
    .map(
      ([name]) =>
        `${name}'s API report differs from the last release's, and no changeset names it. Add one, or if you have just set versions, add that commit to compat/releases.yaml.`,
    );
}
