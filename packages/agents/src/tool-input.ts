import type { FieldPath } from "./outcome-signals.js";

/** Where an agent puts a tool's input, if not in the usual fields of `rawInput`, `locations` and diffs. */
export interface ToolInput {
  /** A command is the tool's title. No other title is ever read. */
  readonly commandInTitle?: boolean;
  /** It may show a command inside its own `bash -lc`, or as that shell's one quoted argument. */
  readonly wrapsCommands?: boolean;
  /** Finds a command's directory, as its first group, in the tool's text content. */
  readonly directoryInContent?: RegExp;
  /**
   * How it names an MCP tool: in the first group of `pattern`, which joins server and tool by `separator`, or in two
   * fields of a call that has the `marker`. Without this, any tool of kind `other` could be one.
   */
  readonly mcp?:
    | { readonly field: FieldPath; readonly pattern: RegExp; readonly separator: string }
    | { readonly marker: FieldPath; readonly server: FieldPath; readonly tool: FieldPath };
}
