// What the text formats have in common: OBJ, MTL, and ASCII STL and PLY.

export interface Statement {
  line: number;
  /** In lower case. */
  keyword: string;
  values: string[];
  /** All that follows the keyword, with any `#` in it, as a name is read. */
  rest: string;
}

/** Windows tools can save UTF-16, which they mark with a byte order mark. */
export function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/** The lines that are not blank, without comments. One that ends in a backslash goes on in the next. */
export function* statementsOf(bytes: Uint8Array): Generator<Statement> {
  let begun = "";
  let line = 0;
  for (const written of `${decode(bytes)}\n`.split(/\r\n?|\n/)) {
    line++;
    const comment = written.indexOf("#");
    const text = (begun + (comment < 0 ? written : written.slice(0, comment))).trim();
    begun = text.endsWith("\\") && /^(v|vt|f)\s/i.test(text) ? `${text.slice(0, -1)} ` : "";
    if (begun || !text) continue;
    const values = text.split(/\s+/);
    const keyword = values.shift() ?? "";
    yield { line, keyword: keyword.toLowerCase(), values, rest: written.trim().slice(keyword.length).trim() };
  }
}

/** Exporters write a decimal comma in some locales, and some put a comma after each number. */
export const numberOf = (text: string): number =>
  Number(text.includes(",") ? text.replace(/(?<=\d),$/, "").replace(/,(?=\d)/, ".") : text);

/** The first three values, as a point. A colour may follow. */
export function pointOf({ line, values }: Statement): number[] {
  const numbers = values.slice(0, 3).map(numberOf);
  if (numbers.length < 3 || !numbers.every(Number.isFinite))
    throw new Error(`line ${line}: a vertex needs three numbers, not "${values.join(" ").slice(0, 60)}"`);
  return numbers;
}
