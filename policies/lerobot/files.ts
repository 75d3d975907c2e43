// The JSON files of LeRobot's checkpoints and datasets, as far as tableloop reads them.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../../sim/errors.ts";

const shape = z.array(z.int());
const features = z.record(z.string(), z.object({ type: z.string(), shape })).nullish();
const numbers = z.array(z.number());
const statistics = z.object({ mean: numbers, std: numbers.optional() }).optional().catch(undefined);

const datasetSchema = z.object({
  repo_id: z.string(),
  root: z.string().nullish(),
  subfolder: z.string().nullish(),
  revision: z.string().nullish(),
});
export type DatasetConfig = z.output<typeof datasetSchema>;

const SCHEMAS = {
  "config.json": z.object({ type: z.string(), input_features: features, output_features: features }),
  "train_config.json": z.object({
    dataset: datasetSchema,
    output_dir: z.string().nullish(),
    policy: z.object({ pretrained_path: z.string().nullish() }).nullish(),
  }),
  "policy_preprocessor.json": z.object({
    steps: z.array(
      z.object({
        registry_name: z.string().nullish(),
        state_file: z.string().nullish(),
        config: z.object({ rename_map: z.record(z.string(), z.string()).nullish() }).nullish(),
      }),
    ),
  }),
  "meta/stats.json": z.object({ action: statistics, "observation.state": statistics }),
  "meta/info.json": z.object({
    fps: z.number(),
    features: z.record(z.string(), z.object({ dtype: z.string(), shape, names: z.unknown().optional() })),
  }),
};

export type Contents<Name extends keyof typeof SCHEMAS> = z.output<(typeof SCHEMAS)[Name]>;

/** Undefined if the folder has no such file. */
export function readJson<Name extends keyof typeof SCHEMAS>(
  folder: string,
  name: Name,
): Contents<Name> | undefined {
  const path = join(folder, name);
  if (!existsSync(path)) return undefined;
  try {
    // TextDecoder drops a byte order mark.
    return SCHEMAS[name].parse(JSON.parse(new TextDecoder().decode(readFileSync(path)))) as Contents<Name>;
  } catch (thrown) {
    const [issue] = thrown instanceof z.ZodError ? thrown.issues : [];
    const cause = issue ? `${issue.path.join(".")}: ${issue.message}` : messageOf(thrown);
    throw new InputError(`${path} is not as LeRobot writes it: ${cause}`);
  }
}
