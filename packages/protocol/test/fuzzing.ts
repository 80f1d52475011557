import fc from "fast-check";

const QUICK_SEED = 7;

/**
 * Checks a property `quickRuns` times with a fixed seed. With `FUZZ_SECONDS` it goes on for that long, from
 * `FUZZ_SEED` or from a random seed.
 */
export async function fuzz<Values>(name: string, property: fc.IRawProperty<Values>, quickRuns: number): Promise<void> {
  const { FUZZ_SECONDS, FUZZ_SEED } = process.env;
  if (!FUZZ_SECONDS) return fc.assert(property, { seed: QUICK_SEED, numRuns: quickRuns });
  const firstSeed = Number(FUZZ_SEED ?? Math.floor(Math.random() * 2 ** 30));
  const endMs = performance.now() + Number(FUZZ_SECONDS) * 1000;
  if (Number.isNaN(firstSeed + endMs)) throw new Error("FUZZ_SECONDS and FUZZ_SEED take numbers.");
  let seed = firstSeed;
  do await fc.assert(property, { seed: seed++, numRuns: quickRuns });
  while (performance.now() < endMs);
  process.stdout.write(`${name}: ${(seed - firstSeed) * quickRuns} inputs from seed ${firstSeed}\n`);
}

/** Places to cut at, for {@link cut}. */
export const cuts = fc.oneof(fc.array(fc.nat(), { maxLength: 12 }), fc.constant("everywhere" as const));

export function cut(bytes: Buffer, places: number[] | "everywhere"): Buffer[] {
  const inner = places === "everywhere" ? bytes.keys() : places.map((place) => place % (bytes.length + 1));
  const edges = [0, ...inner].sort((one, other) => one - other);
  return edges.map((edge, index) => bytes.subarray(edge, edges[index + 1]));
}

/** A byte that means something to JSON, UTF-8 or the framing, or any other. */
export const byte = fc.oneof(fc.constantFrom(...Buffer.from('\n\n\r\0"\\[]{},:0é😀')), fc.nat(255));

/** Edits for {@link editBytes}. */
export const byteEdits = fc.array(
  fc.record({ at: fc.nat(), remove: fc.nat(3), insert: fc.array(byte, { maxLength: 3 }) }),
  {
    maxLength: 3,
  },
);

export function editBytes(bytes: Buffer, edits: { at: number; remove: number; insert: number[] }[]): Buffer {
  return edits.reduce((before, { at, remove, insert }) => {
    const start = at % (before.length + 1);
    return Buffer.concat([before.subarray(0, start), Buffer.from(insert), before.subarray(start + remove)]);
  }, bytes);
}

/** Any JSON value, often one that trips careless code, or `undefined` to leave a field out. */
export const oddValue = fc.oneof(
  fc.constantFrom<unknown>(undefined, null, "", "\0", "__proto__", "constructor", -1, 0, 1.5, 2 ** 53, true, [], {}),
  fc.constantFrom<unknown>([null], { toString: null }, { length: 1e9 }, "x".repeat(1025)),
  fc.jsonValue({ maxDepth: 2 }),
);

/** A copy in which the `place`th field, counted through every depth, has another value. */
export function editValue<Value extends object>(original: Value, place: number, value: unknown): Value {
  const copy = JSON.parse(JSON.stringify(original));
  const fieldsOf = (owner: unknown): [object, string][] =>
    typeof owner === "object" && owner !== null
      ? Object.entries(owner).flatMap(([key, inner]) => [[owner, key] as [object, string], ...fieldsOf(inner)])
      : [];
  const fields = fieldsOf(copy);
  const [owner, key] = fields[place % fields.length] ?? [{}, ""];
  Reflect.set(owner, key, value);
  return copy;
}
