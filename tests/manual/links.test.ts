import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { micromark } from "micromark";
import { expect, test } from "vitest";
import { inRoot, PAGES, readPage } from "./pages.js";

const html = new Map(PAGES.map((page) => [page, micromark(readPage(page), { allowDangerousHtml: true })]));

/** The anchors that GitHub gives a page's headings. A repeated one is numbered. */
function anchors(page) {
  const slugs = [...html.get(page).matchAll(/<h\d>(.*?)<\/h\d>/g)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/<.*?>|&\w+;|[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((each) => each === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

const links = PAGES.flatMap((page) =>
  [...html.get(page).matchAll(/<(?:a href|img src)="(?!\w+:)(.*?)"/g)].map(([, url]) => {
    const [path, anchor] = decodeURI(url).split("#");
    return { page, url, anchor, target: path ? join(dirname(page), path) : page };
  }),
);

test("every relative link in the manual leads to a file, and to a heading if it names one", () => {
  expect(links.length).toBeGreaterThan(100);
  const broken = links.filter(
    ({ target, anchor }) =>
      !existsSync(inRoot(target)) || (anchor && html.has(target) && !anchors(target).includes(anchor)),
  );
  expect(broken.map(({ page, url }) => `${page}: ${url}`)).toEqual([]);
});

test("the README links to every page under docs", () => {
  const linked = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !linked.includes(page))).toEqual([]);
});
