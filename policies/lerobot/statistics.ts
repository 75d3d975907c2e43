// A checkpoint keeps its dataset's statistics, which tell what it was trained on.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../sim/errors.ts";
import { readJson } from "./files.ts";

const LENGTH_BYTES = 8;
/** A checkpoint keeps its statistics as 32-bit floats. */
const ROUNDING = 1e-6;

/** A safetensors file is the length of its JSON header, the header, and then the tensors. */
function readFloats(path: string, name: string): number[] | undefined {
  try {
    const bytes = readFileSync(path);
    const start = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
    const tensor = JSON.parse(bytes.toString("utf8", LENGTH_BYTES, start))[name];
    if (tensor?.dtype !== "F32") return undefined;
    const [from, to] = tensor.data_offsets;
    return Array.from({ length: (to - from) / 4 }, (_, i) => bytes.readFloatLE(start + from + 4 * i));
  } catch (thrown) {
    throw new InputError(`${path} is not a safetensors file: ${messageOf(thrown)}`);
  }
}

/** `name` is a feature and a statistic, as in `action.mean`. */
export function trainedStatistic(checkpoint: string, name: string): number[] | undefined {
  const file = readJson(checkpoint, "policy_preprocessor.json")?.steps.find(
    (step) => step.registry_name === "normalizer_processor",
  )?.state_file;
  return file && existsSync(join(checkpoint, file)) ? readFloats(join(checkpoint, file), name) : undefined;
}

/** False if either has no such statistics. Some policies pad theirs, so only the dataset's length is compared. */
export function isOtherDataset(checkpoint: string, dataset: string): boolean {
  const statistics = readJson(dataset, "meta/stats.json");
  return (["action", "observation.state"] as const).some((feature) => {
    const trained = trainedStatistic(checkpoint, `${feature}.mean`);
    return (
      trained &&
      statistics?.[feature]?.mean.some(
        (mean, i) => Math.abs(mean - trained[i]) > ROUNDING * Math.abs(mean) + Number.EPSILON,
      )
    );
  });
}
