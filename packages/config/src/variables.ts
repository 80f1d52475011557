/** Variables in a config's values, so that a secret need not be written there. */
import type { JsonValue } from "./json-value.js";

const REFERENCE = /\$\$\{|\$\{([^}]*)\}?/g;
const VARIABLE = /^(?:env:)?([A-Za-z_]\w*)(?::-(.*))?$/s;

/** The text with each `${NAME}`, `${env:NAME}` and `${NAME:-fallback}` filled in. `$${` is a plain `${`. */
export function expand(value: JsonValue, more: Readonly<Record<string, string>> = {}): string {
  const variables = new Map(Object.entries({ ...value.source.env, ...more }));
  return value.scalar().replace(REFERENCE, (whole, inside: string | undefined) => {
    if (inside === undefined) return "${";
    const [, name, fallback] = (whole.endsWith("}") && VARIABLE.exec(inside)) || [];
    if (name === undefined) {
      throw value.error("has a ${ that names no variable.", `Write \${NAME} for a variable, and $\${ for a plain \${.`);
    }
    const found = fallback === undefined ? variables.get(name) : variables.get(name) || fallback;
    if (found === undefined) throw value.error(`needs the variable ${name}, which is not set.`);
    return found;
  });
}

/** The value of a variable or header. Programs differ on whether a bare `$NAME` there is a variable, so none is guessed at. */
export function expandSecret(value: JsonValue, more?: Readonly<Record<string, string>>): string {
  if (/(^|[ :])\$[A-Z_][A-Z\d_]*($|[/:])/.test(value.scalar())) {
    throw value.error("has a $NAME with no braces.", `Write \${NAME} for a variable.`);
  }
  return expand(value, more);
}

export function checkVariableName(name: string, value: JsonValue): void {
  if (!/^[^=\s\p{Cc}\p{Cf}]{1,128}$/u.test(name)) throw value.error("is not the name of a variable.");
}
