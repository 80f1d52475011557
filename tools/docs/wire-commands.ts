import DESCRIPTORS from "../../packages/protocol/src/commands.js";
import type { Descriptor } from "../../packages/protocol/src/descriptor.js";
import { code, generatedPage, table } from "./markdown.js";

export function wireCommandsPage(): string {
  const commands = Object.entries(DESCRIPTORS);
  const capabilities = new Set(commands.map(([, { capability }]) => capability));
  return generatedPage("Wire commands", "the descriptors in packages/protocol", [
    "Look up the fields of a command, to write a client of your own. Each heading links to what its commands do and give,\n" +
      "and [the schema](protocol.md#json-schema) has the fields' types. A field with `?` may be left out, and may need a later\n" +
      "capability than its command does.",
    "[The effect](protocol.md#frames) says what a resend does. A command that answers late waits for an agent or reads whole\n" +
      "logs, so give it no short timeout.",
    ...[...capabilities].flatMap((capability) => [
      heading(capability),
      table(
        ["Command", "Effect", "Answers late", "Fields"],
        commands.filter(([, each]) => each.capability === capability).map(([type, each]) => row(type, each)),
      ),
    ]),
  ]);
}

function heading(capability: string | null): string {
  if (capability === null) return "## [The session core](protocol.md#the-session-core)";
  return `## [${code(capability)}](protocol.md#${capability})`;
}

function row(type: string, { effect, answersLate, params }: Descriptor): string[] {
  const fields = Object.entries(params.checks).map(([name, check]) => code(check(undefined) ? `${name}?` : name));
  return [code(type), effect, answersLate ? "yes" : "no", fields.join(", ")];
}
