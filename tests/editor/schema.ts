import { createRequire } from "node:module";
import { Ajv2020 } from "ajv/dist/2020.js";

const schema = createRequire(import.meta.url)("@agentclientprotocol/sdk/schema/v1/schema.json");
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(schema, "acp");

interface Frame {
  id?: string | number | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

function definitionOf(method: string | undefined, isResponse: boolean) {
  return Object.keys(schema.$defs).find((name) => {
    const { "x-method": its, "x-side": handler } = schema.$defs[name];
    return its === method && name.endsWith("Response") === isResponse && (handler === "agent") === isResponse;
  });
}

/**
 * How an agent's frames break the ACP v1 schema. Its root takes any method's body for an extension's, so each body is
 * also held to its own method's definition.
 */
export function schemaViolations(fromAgent: Frame[], fromClient: Frame[]) {
  const asked = new Map(fromClient.filter(({ method }) => method).map(({ id, method }) => [id, method]));
  return fromAgent.flatMap((frame) => {
    const [definition, body] = frame.method
      ? [definitionOf(frame.method, false), frame.params]
      : "error" in frame
        ? ["Error", frame.error]
        : [definitionOf(asked.get(frame.id), true), frame.result];
    if (!definition) return `Not of ACP v1: ${JSON.stringify(frame)}`;
    const isValid = ajv.validate("acp", frame) && ajv.validate(`acp#/$defs/${definition}`, body);
    return isValid ? [] : `${JSON.stringify(frame)}: ${ajv.errorsText()}`;
  });
}
