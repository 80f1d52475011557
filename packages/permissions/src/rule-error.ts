const SHOWN_CHARS = 60;

/** A rule that does not parse. Its message is the `problem`, then the rule with a caret under the fault. */
export class RuleSyntaxError extends Error {
  override readonly name = "RuleSyntaxError";

  constructor(
    readonly rule: string,
    /** The index in `rule` of the fault. */
    readonly offset: number,
    /** The cause and the next step, on one line. */
    readonly problem: string,
  ) {
    const start = Math.max(0, offset - SHOWN_CHARS);
    const shown = rule.slice(start, offset + SHOWN_CHARS).replace(/\p{Cc}/gu, " ");
    super(`${problem}\n  ${shown}\n  ${" ".repeat(offset - start)}^`);
  }
}

/** Throws for a fault at an index in a rule's pattern. */
export type Fail = (index: number, problem: string) => never;
