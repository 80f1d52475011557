/** The link's secret is kept for this origin, which includes the port, so that a reload or another tab finds it. */

export function secret(): string {
  return localStorage.getItem("secret") ?? "";
}

/** Moves it out of the address, where it would be seen and bookmarked. */
export function takeSecret(): void {
  const given = /^#secret=([\w-]+)$/.exec(location.hash)?.[1];
  if (given === undefined) return;
  localStorage.setItem("secret", given);
  history.replaceState(null, "", "/");
}
