import ts from "typescript-api";

export type Schema = { [keyword: string]: unknown };

/**
 * Turns types into JSON Schema. It asks the compiler, because a command's parameters are inferred from its checks, and
 * generators that read the syntax of declarations cannot follow those.
 */
export class TypeSchemas {
  /** Each named type that has been met. */
  readonly definitions: Record<string, Schema> = {};
  readonly #checker: ts.TypeChecker;

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  /** A reference if the type has a name, and otherwise its schema. */
  of(type: ts.Type): Schema {
    const isPlainInterface = type.isClassOrInterface() && !type.typeParameters;
    const symbol = isPlainInterface ? type.symbol : type.aliasTypeArguments ? undefined : type.aliasSymbol;
    if (!symbol) return this.#spellOut(type);
    const { name, declarations } = symbol;
    if (!Object.hasOwn(this.definitions, name)) {
      // A type can refer to itself.
      this.definitions[name] = {};
      this.definitions[name] = declarations?.[0]?.getSourceFile().fileName.includes("/@agentclientprotocol/")
        ? { description: `ACP's ${name}. What an agent sends is passed on as it came, so it may be of any version.` }
        : { ...this.descriptionOf(symbol), ...this.#spellOut(type) };
    }
    return reference(name);
  }

  /** An object that has the type's properties and `more`, which are required. Unknown properties are allowed. */
  objectOf(type: ts.Type, more: Record<string, Schema> = {}): Schema {
    const own = type.getProperties().filter(({ name }) => !Object.hasOwn(more, name));
    const properties = { ...more };
    for (const property of own) {
      properties[property.name] = {
        ...this.descriptionOf(property),
        ...this.of(this.#checker.getTypeOfSymbol(property)),
      };
    }
    const required = own.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name);
    const values = type.getStringIndexType();
    return {
      type: "object",
      properties,
      required: [...Object.keys(more), ...required],
      ...(values && { additionalProperties: this.of(values) }),
    };
  }

  descriptionOf(symbol: ts.Symbol): Schema {
    const text = ts.displayPartsToString(symbol.getDocumentationComment(this.#checker));
    return text ? { description: text.replace(/\{@link ([\w.]+) ?\}/g, "`$1`").replace(/\s+/g, " ") } : {};
  }

  #spellOut(type: ts.Type): Schema {
    const checker = this.#checker;
    const { flags } = type;
    if (flags & ts.TypeFlags.Unknown) return {};
    if (flags & ts.TypeFlags.Null) return { type: "null" };
    if (flags & ts.TypeFlags.Boolean) return { type: "boolean" };
    if (flags & ts.TypeFlags.BooleanLiteral) return { const: checker.typeToString(type) === "true" };
    if (type.isLiteral()) return { const: type.value };
    if (type.isUnion()) return this.#unionOf(type);
    // The intersection is `string & {}`, which keeps a list of known values open.
    const parts = type.isIntersection() ? type.types : [type];
    if (parts.some((part) => part.flags & ts.TypeFlags.String)) return { type: "string" };
    if (flags & ts.TypeFlags.Number) return { type: "number" };
    if (checker.isArrayType(type)) return { type: "array", items: this.of(type.getNumberIndexType() as ts.Type) };
    if (parts.every((part) => part.flags & ts.TypeFlags.Object && part.getCallSignatures().length === 0)) {
      return this.objectOf(type);
    }
    throw new Error(`The type ${checker.typeToString(type)} has no JSON Schema. Use only JSON's types on the wire.`);
  }

  #unionOf(union: ts.UnionType): Schema {
    const schemas = union.types.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)).map((type) => this.of(type));
    const values = schemas.filter((schema) => "const" in schema).map((schema) => schema.const);
    const cases = schemas.filter((schema) => !("const" in schema));
    if (values.includes(true) && values.includes(false)) cases.push({ type: "boolean" });
    const listed =
      values.includes(true) && values.includes(false) ? values.filter((value) => typeof value !== "boolean") : values;
    if (listed.length > 0) cases.unshift({ enum: listed });
    return cases.length === 1 ? (cases[0] as Schema) : { anyOf: cases };
  }
}

export function reference(name: string): Schema {
  return { $ref: `#/$defs/${name}` };
}
