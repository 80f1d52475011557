import { z } from "zod";
import { PROBLEM_TYPE } from "./problem.js";
import type { Route } from "./route.js";
import { COMPONENTS, Problem } from "./schemas.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const uri = (id: string): string => `#/components/schemas/${id}`;
const PATH_PARAMETERS: Readonly<Record<string, string>> = {
  name: "The session's name or its `activeSessionId`",
  id: "The `requestId` of a question, or the id of a prompt",
};

/** The OpenAPI 3.1 description of `routes`. */
export function describe(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) paths[route.path] = { ...paths[route.path], [route.method]: operation(route) };
  const { schemas } = z.toJSONSchema(COMPONENTS, {
    io: "input",
    uri,
    override: ({ jsonSchema }) => {
      // Generators take an object that does not say so for a closed one.
      if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= true;
    },
  });
  return {
    openapi: "3.1.0",
    info: { title: "Holdfast", version: "1", description: "Coding-agent sessions that outlive their clients" },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(Object.entries(schemas).map(([id, { $id, $schema, ...schema }]) => [id, schema])),
    },
  };
}

function operation(route: Route): object {
  const { operationId, summary, path, body, query, headers } = route;
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => {
    return { name, in: "path", required: true, description: PATH_PARAMETERS[name], schema: { type: "string" } };
  });
  return {
    operationId,
    summary,
    parameters: [...inPath, ...parameters("query", query), ...parameters("header", headers)],
    requestBody: body && { required: !body.safeParse({}).success, content: content("application/json", body) },
    responses: { ...successes(route), default: { description: "A failure", content: content(PROBLEM_TYPE, Problem) } },
  };
}

function successes(route: Route): object {
  if ("reply" in route) return { 200: { description: "Done", content: content("application/json", route.reply) } };
  const { type, event } = route.stream;
  if (!event) return { 200: { description: "The bytes", content: { [type]: { schema: { type: "string" } } } } };
  const description = "Server-sent events. The schema is that of each one's data. An `error` event has a Problem.";
  return { 200: { description, content: content(type, event) }, 204: { description: "No more events can come" } };
}

function content(type: string, schema: z.ZodType): object {
  const id = COMPONENTS.get(schema)?.id;
  if (!id) throw new Error("A body's schema needs a name.");
  return { [type]: { schema: { $ref: uri(id) } } };
}

function parameters(place: string, fields: z.ZodType | undefined): object[] {
  const { properties = {}, required = [] }: JsonSchema = fields ? z.toJSONSchema(fields, { io: "input" }) : {};
  return Object.entries(properties).map(([name, property]) => {
    const { description, ...schema } = property as JsonSchema;
    return { name, in: place, required: required.includes(name), description, schema };
  });
}
