// MuJoCo's resting bodies tremble by micrometres, which do not compress and which no replay shows.
import { gunzipSync, gzipSync } from "node:zlib";

/** To a tenth of a millimetre, or of a milliradian. */
const STEPS_PER_UNIT = 1e4;

const rounded = (_: string, value: unknown): unknown =>
  typeof value === "number" ? Math.round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT : value;

/** A packed record with the numbers of its steps rounded. */
export function withRoundedSteps(packed: Uint8Array): Uint8Array {
  const record = JSON.parse(gunzipSync(packed).toString());
  return gzipSync(JSON.stringify({ ...record, steps: JSON.parse(JSON.stringify(record.steps, rounded)) }));
}
