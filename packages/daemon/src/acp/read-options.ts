import { isRecord, type OfferedOption } from "@holdfast/protocol";
import { objectOr } from "./read-payloads.js";

function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function described(description: unknown): { description?: string } {
  return typeof description === "string" && description !== "" ? { description } : {};
}

function choicesOf(list: unknown, idField: "value" | "id" | "modelId"): OfferedOption["choices"] {
  const read = ({ [idField]: value, name, description }: Record<string, unknown>): OfferedOption["choices"] =>
    typeof value === "string"
      ? [{ value, name: typeof name === "string" ? name : value, ...described(description) }]
      : [];
  return recordsIn(list).flatMap((each) => {
    if (!Array.isArray(each.options)) return read(each);
    const { group: id, name } = each;
    const group = typeof id === "string" && { group: { id, name: typeof name === "string" ? name : id } };
    return recordsIn(each.options)
      .flatMap(read)
      .map((choice) => ({ ...choice, ...group }));
  });
}

/** The selects among an agent's config options, or nothing if it gave no list. */
export function readConfigOptions(list: unknown): OfferedOption[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return recordsIn(list).flatMap(({ id, type, name, description, category, currentValue: value, options }) => {
    if ((type ?? "select") !== "select" || typeof id !== "string" || typeof value !== "string") return [];
    const labels = {
      name: typeof name === "string" ? name : id,
      category: typeof category === "string" ? category : null,
    };
    return { id, ...labels, ...described(description), value, choices: choicesOf(options, "value") };
  });
}

/** ACP's older modes, as one option. */
export function readModes(modes: unknown): OfferedOption | undefined {
  const { currentModeId: value, availableModes } = objectOr(modes);
  if (typeof value !== "string") return undefined;
  return { id: "mode", name: "Mode", category: "mode", value, choices: choicesOf(availableModes, "id") };
}

/** The models of an agent that chooses one by `session/set_model`, as one option. */
export function readModels(models: unknown): OfferedOption | undefined {
  const { currentModelId: value, availableModels } = objectOr(models);
  if (typeof value !== "string") return undefined;
  return { id: "model", name: "Model", category: "model", value, choices: choicesOf(availableModels, "modelId") };
}
