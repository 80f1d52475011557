import { isRecord, type OfferedOption } from "@holdfast/protocol";
import { objectOr } from "./read-payloads.js";

function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function choicesOf(list: unknown, idField: "value" | "id"): OfferedOption["choices"] {
  return recordsIn(list)
    .flatMap((each) => (Array.isArray(each.options) ? recordsIn(each.options) : [each]))
    .flatMap(({ [idField]: value, name }) =>
      typeof value === "string" ? { value, name: typeof name === "string" ? name : value } : [],
    );
}

/** The selects among an agent's config options, or nothing if it gave no list. */
export function readConfigOptions(list: unknown): OfferedOption[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return recordsIn(list).flatMap(({ id, name, category, currentValue: value, options }) => {
    if (typeof id !== "string" || typeof value !== "string") return [];
    const labels = {
      name: typeof name === "string" ? name : id,
      category: typeof category === "string" ? category : null,
    };
    return { id, ...labels, value, choices: choicesOf(options, "value") };
  });
}

/** ACP's older modes, as one option. */
export function readModes(modes: unknown): OfferedOption | undefined {
  const { currentModeId: value, availableModes } = objectOr(modes);
  if (typeof value !== "string") return undefined;
  return { id: "mode", name: "Mode", category: "mode", value, choices: choicesOf(availableModes, "id") };
}
