import { parseRule, RuleSyntaxError } from "@holdfast/permissions/syntax";
import type { ApprovalPolicy } from "@holdfast/protocol";
import { parseDuration } from "./duration.js";
import { ConfigError } from "./error.js";

const POLICIES: readonly ApprovalPolicy[] = ["all", "reads", "none", "ask"];
/** The longest delay that a timer can hold. */
const MAX_SECONDS = 2_147_483;
const MAX_ID_LENGTH = 128;
const MAX_SYSTEM_PROMPT_LENGTH = 32_768;

/**
 * The values that are written alike in a config file and on a command line. An error's message is a sentence without
 * its subject, which is the key or the option.
 */
export const VALUE_PARSERS = {
  policy(text: string): ApprovalPolicy {
    const policy = POLICIES.find((each) => each === text);
    if (!policy) throw new ConfigError("usage", `takes one of ${POLICIES.join(", ")}, not: ${text}`);
    return policy;
  },

  /** A permission rule, as it is written. */
  rule(text: string): string {
    try {
      // Text that was pasted from a page has these, and a deny rule with one would never apply.
      const unseen = text.search(/(?! )[\p{Zs}\u200b\u2060\ufeff]/u);
      if (unseen >= 0) throw new RuleSyntaxError(text, unseen, "It has a no-break or invisible space. Type it again.");
      return parseRule(text).text;
    } catch (error) {
      throw error instanceof RuleSyntaxError ? new ConfigError("usage", `does not parse. ${error.message}`) : error;
    }
  },

  /** Seconds, or a number with its unit, as milliseconds. */
  timeoutMs(text: string): number {
    const ms = parseDuration(text);
    if (!ms || ms > MAX_SECONDS * 1000) {
      throw new ConfigError("usage", `takes seconds, above 0 and up to ${MAX_SECONDS}, not: ${text}`);
    }
    return ms;
  },

  /** The same, but 0 and `never` are taken, and give 0. */
  parkAfterMs(text: string): number {
    const ms = text === "never" ? 0 : parseDuration(text);
    if (ms === undefined || ms > MAX_SECONDS * 1000) {
      throw new ConfigError("usage", `takes a time such as 90s, 30m or 2h, up to 24d, or never, not: ${text}`);
    }
    return ms;
  },

  systemPrompt(text: string): string {
    if (text.trim() === "" || text.length > MAX_SYSTEM_PROMPT_LENGTH) {
      throw new ConfigError("usage", `takes text of 1 to ${MAX_SYSTEM_PROMPT_LENGTH} characters.`);
    }
    return text;
  },

  /** The id of a model, a mode, a session or a prompt. */
  id(text: string): string {
    if (text === "" || text.length > MAX_ID_LENGTH) {
      throw new ConfigError("usage", `takes 1 to ${MAX_ID_LENGTH} characters.`);
    }
    return text;
  },
} as const;
