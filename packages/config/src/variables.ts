/** Variables in a config's values, so that a secret need not be written there. */
import type { JsonValue } from "./json-value.js";

const REFERENCE = /\$\$\{|\$\{([^}]*)\}?/g;
const BARE_OR_BRACED_REFERENCE = /\$\$\{|\$\{([^}]*)\}?|\$[A-Za-z_]\w*/g;
const VARIABLE = /^(?:env:)?([A-Za-z_]\w*)(?::-(.*))?$/s;

/** The text with each `${NAME}`, `${env:NAME}` and `${NAME:-fallback}` filled in. `$${` is a plain `${`. */
export function expand(value: JsonValue, more: Readonly<Record<string, string>> = {}): string {
  return fillIn(value, more, REFERENCE);
}

/** The same, and `$NAME` too. One in lower case that is not set stays, as it is more likely a script's own. */
export function expandBareToo(value: JsonValue, more: Readonly<Record<string, string>>): string {
  return fillIn(value, more, BARE_OR_BRACED_REFERENCE);
}

function fillIn(value: JsonValue, more: Readonly<Record<string, string>>, references: RegExp): string {
  const variables = new Map(Object.entries({ ...value.source.env, ...more }));
  return value.scalar().replace(references, (whole, braced: string | undefined) => {
    if (whole === "$${") return "${";
    const inside = braced ?? whole.slice(1);
    if (braced === undefined && /[a-z]/.test(inside) && !variables.has(inside)) return whole;
    if (inside.startsWith("input:")) {
      throw value.error(
        `has a \${input:...}, whose value only VS Code can ask for and keep.`,
        `Write \${env:NAME} in its place, which VS Code takes too, and set that variable.`,
      );
    }
    const [, name, fallback] = ((braced === undefined || whole.endsWith("}")) && VARIABLE.exec(inside)) || [];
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
