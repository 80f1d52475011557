/** The link's secret is kept for this origin, which includes the port, so that a reload or another tab finds it. */

export function secret(): string {
  return localStorage.getItem("secret") ?? "";
}

/** Moves a link's secret out of the address, where it would be seen and bookmarked. An old one replaces nothing. */
export async function takeSecret(isRefused: (given: string) => Promise<boolean>): Promise<void> {
  const given = /^#secret=([\w-]+)$/.exec(location.hash)?.[1];
  if (given === undefined) return;
  history.replaceState(null, "", "/");
  if (secret() === "" || !(await isRefused(given))) localStorage.setItem("secret", given);
}
