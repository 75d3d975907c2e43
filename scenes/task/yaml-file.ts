// Reads the YAML files that users write, with errors that name the file, the line and the value.
import { readFileSync, statSync } from "node:fs";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { z } from "zod";
import { InputError, messageOf, suggest } from "../../sim/errors.ts";
import {
  decimalCommaHint,
  decimalCommaMessage,
  findDecimalCommas,
  WITH_DECIMAL_COMMA,
} from "./decimal-commas.ts";
import { Mistakes } from "./mistakes.ts";

const MAX_FILE_BYTES = 256 * 1024;
/** The `yaml` package's bound on aliases, weighted by what they expand to. */
const MAX_ALIAS_COUNT = 1000;

/** Their values are kept as typed, where YAML would read 1.10 as 1.1 and 007 as 7. */
const LABEL_KEYS = ["id", "family", "name", "expect-hash"];

export type Path = readonly PropertyKey[];

/** For each key that people try, the known key that they mean, or else a sentence of advice. */
type Advice = Readonly<Record<string, string>>;

function adviceOn(key: string, known: readonly string[], advice: Advice): string {
  if (!Object.hasOwn(advice, key)) return suggest(key, known);
  return known.includes(advice[key]) ? suggest(advice[key], known) : advice[key];
}

/** An object schema that answers each unknown key, on a line of its own, with `advice` or the nearest known one. */
export function strictObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  advice: Advice = {},
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys
            .map((key) => `unknown key ${JSON.stringify(key)}. ${adviceOn(key, Object.keys(shape), advice)}`)
            .join("\n")
        : undefined,
  });
}

/** One of some words, in any letter case. */
export function oneOf<const Word extends string>(
  what: string,
  words: readonly Word[],
  options: { aliases?: ReadonlyMap<string, Word> } = {},
): z.ZodType<Word, string> {
  return z
    .string()
    .transform((typed, context) => {
      const word = typed.trim().toLowerCase();
      const found = options.aliases?.get(word) ?? words.find((valid) => valid === word);
      if (found) return found;
      context.addIssue({
        code: "custom",
        message: `unknown ${what} "${typed}". ${suggest(typed, words)}`,
      });
      return z.NEVER;
    })
    .meta({ enum: words });
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "keys and values",
  record: "keys and values",
};

/** Validates options that were passed from code. `locate` turns the path of a bad value into the message's prefix. */
export function parseOptions<T>(
  schema: z.ZodType<T>,
  options: unknown,
  locate = (path: PropertyKey[]) => path,
): T {
  const { data, error } = schema.safeParse(options, { error: plainMessage });
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError([...locate(path), message].join(": "));
}

/** Plainer messages for zod's most common errors. */
export function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  const found = `found ${String(JSON.stringify(issue.input)).slice(0, 60)}`;
  const unit = Array.isArray(issue.input) ? " entries" : typeof issue.input === "string" ? " characters" : "";
  switch (issue.code) {
    case "invalid_type": {
      if (
        issue.expected === "number" &&
        typeof issue.input === "string" &&
        WITH_DECIMAL_COMMA.test(issue.input)
      )
        return decimalCommaMessage(issue.input);
      const expected = TYPE_NAMES[issue.expected] ?? issue.expected;
      return issue.input === undefined ? `missing. Expected ${expected}` : `expected ${expected}, ${found}`;
    }
    case "too_small":
      return unit && issue.minimum === 1
        ? "must not be empty"
        : `expected at least ${issue.minimum}${unit}, ${found}`;
    case "too_big":
      return `expected ${issue.inclusive === false ? "less than" : "at most"} ${issue.maximum}${unit}, ${found}`;
    default:
      return undefined;
  }
}

/** Hints for pasted text, whose errors the parser's own message does not explain. */
const PASTED: [RegExp, string][] = [
  [/^```/m, ". Remove the ``` lines around it"],
  [/\u00a0/, ". The file has non-breaking spaces: replace them with plain ones"],
];

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`${file}: ${stats ? "not a file" : "no such file"}`);
  if (stats.size > MAX_FILE_BYTES)
    throw new InputError(
      `${file}: ${stats.size} bytes is over the limit of ${MAX_FILE_BYTES}. Split it into several files`,
    );
  const bytes = readFileSync(file);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new InputError(`${file}: not UTF-8 text. Save it as UTF-8`);
  }
}

const parseYaml = (text: string, lineCounter?: LineCounter): Document =>
  parseDocument(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    uniqueKeys: (a, b) => String(a).toLowerCase() === String(b).toLowerCase(),
  });

export class YamlFile {
  readonly data: unknown;
  readonly #file: string;
  readonly #document: Document;
  readonly #lines = new LineCounter();
  readonly #text: string;
  /** Those that leave the rest readable. `parse` throws them with its own. */
  readonly #mistakes: string[];

  /** Keys are read in any letter case, but for those directly under `namesUnder`, which are the user's own names, and all under `verbatim`. */
  constructor(
    source: string | { name: string; text: string },
    namesUnder: readonly string[] = [],
    verbatim?: string,
  ) {
    let { name: file, text } = typeof source === "string" ? { name: source, text: readText(source) } : source;
    this.#file = file;
    this.#document = parseYaml(text, this.#lines);
    const commas = findDecimalCommas(this.#document, text, verbatim);
    this.#mistakes = commas.map(({ offset, typed }) => `${this.#at(offset)}: ${decimalCommaMessage(typed)}`);
    if (commas.length > 0) {
      // The rest is checked as its writer meant it.
      const offsets = new Set(commas.map(({ offset }) => offset));
      text = text.replace(/,/g, (comma, offset) => (offsets.has(offset) ? "." : comma));
      this.#document = parseYaml(text);
    }
    this.#text = text;
    const { errors } = this.#document;
    for (const { pos, message } of errors.filter(({ code }) => code === "DUPLICATE_KEY"))
      this.#mistakes.push(`${this.#at(pos[0])}: not valid YAML: ${message}`);
    // After any other, the parser's later errors mostly follow from the first.
    const error = errors.find(({ code }) => code !== "DUPLICATE_KEY");
    if (error) {
      const message =
        error.code === "MULTIPLE_DOCS"
          ? "a second YAML document starts here. Make them entries of one list"
          : error.message;
      throw new InputError(
        `${this.#at(error.pos[0])}: not valid YAML: ${message}${PASTED.find(([sign]) => sign.test(text))?.[1] ?? ""}`,
      );
    }
    try {
      visit(this.#document, {
        Pair(_, { key, value }, ancestors) {
          const owner = ancestors.at(-2);
          const isName = owner !== undefined && "key" in owner && namesUnder.includes(String(owner.key));
          if (!isName && isScalar(key) && typeof key.value === "string") key.value = key.value.toLowerCase();
          if (LABEL_KEYS.includes(String(key)) && isScalar(value) && value.value !== null)
            value.value = value.source;
          return String(key) === verbatim ? visit.SKIP : undefined;
        },
      });
      this.data = this.#document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
    } catch (thrown) {
      throw new InputError(`${file}: ${messageOf(thrown)}`);
    }
    if (this.data === null) throw new InputError(`${file}: the file is empty`);
  }

  #at(offset: number): string {
    return `${this.#file}:${this.#lines.linePos(offset).line}`;
  }

  /** Where a value starts, or the nearest object around it that is there, and the text of the list in brackets that it is part of. */
  #find(path: Path): { offset: number; list: string } {
    let node: unknown = this.#document.contents;
    let offset = isNode(node) ? node.range?.[0] : 0;
    let list = "";
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) offset = marker.range?.[0];
      if (isSeq(node) && node.flow && node.items.every(isScalar))
        list = this.#text.slice(node.range?.[0], node.range?.[1]);
    }
    return { offset: offset ?? 0, list };
  }

  /** `file:line` of a value. */
  locate(path: Path): string {
    return this.#at(this.#find(path).offset);
  }

  #describe(path: Path, message: string): string {
    const keys = path.filter((step) => typeof step === "string").join(".");
    const { offset, list } = this.#find(path);
    const hint = message.startsWith("unknown key") ? "" : decimalCommaHint(list);
    return `${this.#at(offset)}: ${keys && `${keys}: `}${message}${hint && ` (${hint})`}`;
  }

  fail(path: Path, message: string): never {
    throw new InputError(this.#describe(path, message));
  }

  /** Checks `value`, which stands at `path`, and throws all its mistakes. */
  parse<T>(schema: z.ZodType<T>, value: unknown, path: Path = []): T {
    const result = schema.safeParse(value, { error: plainMessage });
    if (result.success && this.#mistakes.length === 0) return result.data;
    const found = (result.error?.issues ?? []).flatMap((issue) => {
      if (issue.code !== "unrecognized_keys") return [issue];
      const lines = issue.message.split("\n");
      return issue.keys.map((key, i) => ({ path: [...issue.path, key], message: lines[i] ?? lines[0] }));
    });
    // A mistyped key is one mistake, though the key that was meant is missing too.
    const meant = new Set(
      found.map((each) =>
        [...each.path.slice(0, -1), /^unknown key .* Did you mean "(.*)"\?$/.exec(each.message)?.[1]].join(),
      ),
    );
    throw new Mistakes([
      ...this.#mistakes,
      ...found
        .filter((each) => !(each.message.startsWith("missing") && meant.has(each.path.join())))
        .map((each) => this.#describe([...path, ...each.path], each.message)),
    ]);
  }
}
