import { randomStream } from "../../../scenes/random.ts";
import type { Labels } from "./reader.ts";

/** Random rows, in their own order. A larger sample of the same seed holds the smaller. */
export function sampleRows(rows: readonly Labels[], count = Infinity, seed = 0): readonly Labels[] {
  if (count >= rows.length) return rows;
  const draws = rows.map(randomStream("", seed, "sample"));
  const cutoff = Float64Array.from(draws).sort()[count];
  return rows.filter((_, i) => draws[i] < cutoff);
}
