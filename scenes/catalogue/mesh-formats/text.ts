// What the text formats, OBJ and ASCII STL, have in common.
import { Vector3 } from "three";

export interface Statement {
  line: number;
  /** In lower case. */
  keyword: string;
  values: string[];
}

/** Windows tools can save UTF-16, which they mark with a byte order mark. */
function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/** The lines that are not blank, without comments. One that ends in a backslash goes on in the next. */
export function* statementsOf(bytes: Uint8Array): Generator<Statement> {
  let begun = "";
  for (const [i, written] of [...decode(bytes).split(/\r\n?|\n/), ""].entries()) {
    const text = `${begun} ${written.split("#")[0]}`.trim();
    begun = /^(v|f)\s.*\\$/i.test(text) ? text.slice(0, -1) : "";
    if (begun || !text) continue;
    const [keyword, ...values] = text.split(/\s+/);
    yield { line: i + 1, keyword: keyword.toLowerCase(), values };
  }
}

/** The first three values, as a point. Exporters write a decimal comma in some locales. A colour may follow. */
export function pointOf({ line, values }: Statement): Vector3 {
  const numbers = values
    .slice(0, 3)
    .map((value) => Number(value.replace(/(?<=\d),$/, "").replace(/,(?=\d)/, ".")));
  if (numbers.length < 3 || !numbers.every(Number.isFinite))
    throw new Error(`line ${line}: a vertex needs three numbers, not "${values.join(" ").slice(0, 60)}"`);
  return new Vector3().fromArray(numbers);
}
