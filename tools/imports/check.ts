import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { readPackages, type WorkspacePackage } from "../workspace.js";
import { layerFault } from "./layers.js";
import { type Reference, scanReferences } from "./scan.js";
import { type Access, IMPORT_TABLE, LOADS_ITS_OWN_COPY, NODE } from "./table.js";

type AccessOf = (name: string) => Access | undefined;

/** One line for each place where the workspace at `root` breaks the import table. */
export function checkImports(root: string): string[] {
  return readPackages(root).flatMap((owner) => {
    const row = IMPORT_TABLE[owner.path];
    if (!row) return `${owner.path}: has no row in the import table`;
    const accessOf: AccessOf = (name) => (row === "anything" ? "code" : row[name]);
    return [...checkManifest(owner, accessOf), ...checkSources(root, owner, accessOf)];
  });
}

/** `devDependencies` are left out: tests may use anything, and what the source uses is checked there. */
function checkManifest({ path, manifest }: WorkspacePackage, accessOf: AccessOf): string[] {
  const installed = { ...manifest.dependencies, ...manifest.optionalDependencies };
  return Object.keys({ ...installed, ...manifest.peerDependencies }).flatMap((name) => {
    const where = `${path}/package.json: ${name}`;
    const version = installed[name];
    if (!accessOf(name)) return `${where} is not allowed`;
    if (version === undefined) return [];
    if (accessOf(name) === "peer") return `${where} must be a peer dependency`;
    // pnpm publishes `workspace:*` as the exact version.
    const exact = name.startsWith("@holdfast/") ? /^workspace:\*$/ : /^\d+\.\d+\.\d+(-[\w.]+)?$/;
    return exact.test(version) ? [] : `${where} must be pinned exactly`;
  });
}

function checkSources(root: string, owner: WorkspacePackage, accessOf: AccessOf): string[] {
  const sources = join(owner.path, "src");
  if (!existsSync(join(root, sources))) return [];
  return readdirSync(join(root, sources), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[cm]?[jt]sx?$/.test(name))
    .map((name) => join(sources, name))
    .flatMap((file) =>
      scanReferences(file, readFileSync(join(root, file), "utf8")).flatMap((reference) => {
        const fault = faultOf(reference, file, owner, accessOf);
        return fault ? `${file}: ${reference.specifier ?? "a computed module name"} ${fault}` : [];
      }),
    );
}

function faultOf(
  { specifier, use }: Reference,
  file: string,
  { path, manifest }: WorkspacePackage,
  accessOf: AccessOf,
): string | undefined {
  if (specifier === undefined) return LOADS_ITS_OWN_COPY.includes(file) ? undefined : "cannot be checked";
  if (specifier.startsWith(".")) {
    return join(dirname(file), specifier).startsWith(`${path}/`)
      ? layerFault(file, specifier)
      : "is outside the package";
  }
  if (specifier.startsWith("node:") || isBuiltin(specifier)) return accessOf(NODE) ? undefined : "is not allowed";

  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  if (name === manifest.name) return undefined;
  const access = accessOf(name);
  if (!access) return "is not allowed";
  if (access === "types" && use !== "types") return "is allowed only as `import type`";
  if (access === "program-path" && (use !== "path" || specifier !== `${name}/program`)) {
    return "is allowed only to resolve the path of its ./program";
  }
  if (access === "commands" && use === "code" && !file.startsWith(`${path}/src/commands/`)) {
    return "is allowed only under src/commands";
  }
  const { dependencies, optionalDependencies, peerDependencies, devDependencies } = manifest;
  const declared = { ...dependencies, ...optionalDependencies, ...peerDependencies, ...devDependencies };
  return name in declared ? undefined : "is missing from package.json";
}
