import { createHash } from "node:crypto";

const COMMON_WORDS =
  "the a to of and in is that it for const return function import file test error value type this with not from await session string export line change run".split(
    " ",
  );
const SYLLABLES =
  "ar be con de en fi ga han in jo ka lo men no or pa qui re sta ter un ver wi ex ly ing tion ed al ic pro sub tra ple cor dis mo ry ch ow".split(
    " ",
  );
const VOCABULARY = 20_000;
const CORPUS_CHARS = 4_000_000;

/** Seeded numbers, ids and text. As in real text, a few words are frequent and most are not. */
export class SeededText {
  #state: number;
  #ids = 0;
  readonly #words: string[];
  readonly #prose: string;
  readonly #output: string;

  constructor(seed: number) {
    this.#state = seed;
    const syllable = (): string => SYLLABLES[this.below(SYLLABLES.length)] as string;
    const invent = (): string => Array.from({ length: 2 + this.below(3) }, syllable).join("");
    this.#words = [...COMMON_WORDS, ...Array.from({ length: VOCABULARY }, invent)];
    this.#prose = corpusOf(() => `${Array.from({ length: 5 + this.below(14) }, () => this.word()).join(" ")}. `);
    this.#output = corpusOf(() => this.#outputLine());
  }

  below(limit: number): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return Math.floor((this.#state / 2_147_483_647) * limit);
  }

  word(): string {
    return this.#words[Math.floor(this.#words.length ** (this.below(1e6) / 1e6)) - 1] as string;
  }

  /** 32 bytes that no other call gives. */
  hash(): Buffer {
    return createHash("sha256")
      .update(`${this.#state} ${this.#ids++}`)
      .digest();
  }

  uuid(): string {
    return this.hash()
      .toString("hex", 0, 16)
      .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  prose(chars: number): string {
    return this.#slice(this.#prose, chars);
  }

  /** Source code, test results and matches of a search, as tools print them. */
  output(chars: number): string {
    return this.#slice(this.#output, chars);
  }

  #slice(corpus: string, chars: number): string {
    const start = this.below(corpus.length - chars);
    return corpus.slice(start, start + chars);
  }

  #outputLine(): string {
    const [a, b, c, d] = [this.word(), this.word(), this.word(), this.word()];
    const number = this.below(900);
    return [
      `  const ${a} = await ${b}.${c}("${d}", ${number});\n`,
      `  // ${a} ${b} ${c} ${d}\n`,
      ` ✓ tests/${a}.test.ts > ${b} ${c} ${d} ${number}ms\n`,
      `src/${a}/${b}.ts:${number}:\tif (${c}) return ${d};\n`,
    ][this.below(4)] as string;
  }
}

function corpusOf(piece: () => string): string {
  const pieces: string[] = [];
  for (let chars = 0; chars < CORPUS_CHARS; chars += pieces.at(-1)?.length ?? 0) pieces.push(piece());
  return pieces.join("");
}
