import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { IncomingMessage, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { runServer } from "verdaccio";
import { run } from "../tools/release/run.js";
import type { Artifact } from "./artifacts.js";

export interface Registry {
  publish(artifact: Artifact): Promise<void>;
  /** Installs `NAME@VERSION`s with npm in a new, empty directory, and gives its path. */
  install(name: string, specs: string[]): Promise<string>;
  close(): void;
}

/** A verdaccio on loopback for the `@holdfast` scope. npm gets all else from the registry that it is configured with. */
export async function startRegistry(scratch: string): Promise<Registry> {
  // npm caches by URL, and an earlier run may have had this port and these versions with other bytes.
  const prefix = `/${randomUUID()}`;
  const server: Server = await runServer({
    self_path: scratch,
    storage: join(scratch, "storage"),
    url_prefix: prefix,
    uplinks: {},
    packages: { "@holdfast/*": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stderr", format: "json", level: "fatal" },
  } as unknown as Parameters<typeof runServer>[0]);
  server.prependListener("request", (request: IncomingMessage) => {
    request.url = request.url?.replace(prefix, "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}/`;

  return {
    publish: (artifact) => publish(url, artifact),
    async install(name, specs) {
      const directory = join(scratch, "installs", name);
      mkdirSync(directory, { recursive: true });
      writeFileSync(join(directory, "package.json"), "{}");
      const flags = [`--@holdfast:registry=${url}`, "--prefer-offline", "--no-audit", "--no-fund"];
      await run("npm", ["install", "--prefix", directory, "--loglevel=error", ...flags, ...specs], directory);
      return directory;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** The request that `npm publish` makes, without the cost of starting npm for each tarball. */
async function publish(url: string, { manifest, tarball }: Artifact): Promise<void> {
  const { name, version } = manifest;
  const bytes = readFileSync(tarball);
  const file = `${name}-${version}.tgz`;
  const dist = {
    tarball: `${url}${name}/-/${file}`,
    shasum: createHash("sha1").update(bytes).digest("hex"),
    integrity: `sha512-${createHash("sha512").update(bytes).digest("base64")}`,
  };
  const response = await fetch(url + name.replace("/", "%2f"), {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      name,
      "dist-tags": { latest: version },
      versions: { [version]: { ...manifest, dist } },
      _attachments: { [file]: { data: bytes.toString("base64"), length: bytes.length } },
    }),
  });
  const answer = await response.text();
  if (!response.ok) throw new Error(`The registry refused ${name}@${version}: ${answer}`);
}
