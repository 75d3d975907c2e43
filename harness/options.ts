// The options of a run: the same from flags, from a config file and from code.

import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { DEVICES, type Device } from "../policies/onnx/devices.ts";
import { PART_NAMES, PROMPTS } from "../policies/system/spec.ts";
import { PERTURBATIONS } from "../scenes/perturbations/perturbation.ts";
import { oneOf, plainMessage, strictObject, YamlFile } from "../scenes/task/yaml-file.ts";
import { InputError } from "../sim/errors.ts";
import { PHYSICS_HZ } from "../sim/physics/settings.ts";
import { RENDERERS, type RendererName } from "../sim/render/renderer.ts";

/** docs/commands.md describes each, with its default. */
export interface RunOptions {
  suite?: string;
  /** Ids or files. */
  task?: string | string[];
  /** As on the command line ("0..9"), or a list. */
  seeds?: string | number | (string | number)[];
  /** Perturbations to run beside the unperturbed episodes: names, or "all". */
  perturb?: string | string[];
  instruction?: "explicit" | "implicit";
  policy?: string;
  planner?: string;
  grounding?: string;
  switching?: string;
  prompt?: (typeof PROMPTS)[number];
  renderer?: RendererName;
  device?: Device;
  controlHz?: number;
  maxSteps?: number;
  workers?: number;
  concurrency?: number;
  out?: string;
}

const MAX_WORKERS = 256;
const MAX_CONCURRENCY = 64;
const MAX_STEPS = 50_000;

const text = z.string().min(1);
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
/** Flags arrive as text. */
const whole = (most: number): z.ZodType<number> =>
  z.preprocess(
    (value) => (typeof value === "string" && /^-?[\d.]+$/.test(value) ? Number(value) : value),
    z.int().min(1).max(most),
  );

export const FIELDS = {
  suite: text.optional(),
  task: z.preprocess(list, z.array(text)).optional(),
  seeds: z.preprocess((value) => list(value).join(","), z.string()).optional(),
  perturb: z
    .preprocess(
      (value) => list(value).join(",").split(","),
      z.array(
        oneOf("perturbation", ["none", "all", ...PERTURBATIONS], {
          aliases: new Map([["colours", "colors"]]),
        }),
      ),
    )
    .optional(),
  instruction: oneOf("instruction", ["explicit", "implicit"]).optional(),
  policy: text.optional(),
  planner: text.optional(),
  grounding: text.optional(),
  switching: text.optional(),
  prompt: oneOf("prompt", PROMPTS).optional(),
  renderer: oneOf("renderer", RENDERERS).optional(),
  device: oneOf("device", DEVICES).optional(),
  controlHz: whole(PHYSICS_HZ).optional(),
  maxSteps: whole(MAX_STEPS).optional(),
  workers: whole(MAX_WORKERS).optional(),
  concurrency: whole(MAX_CONCURRENCY).optional(),
  out: text.optional(),
} satisfies Record<keyof RunOptions, z.ZodType>;

export const runOptionsSchema = strictObject(FIELDS);
export type CheckedOptions = z.output<typeof runOptionsSchema>;

const flagName = (key: string): string => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export function checkOptions<T>(schema: z.ZodType<T>, options: unknown): T {
  const result = schema.safeParse(options, { error: plainMessage });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(path.length > 0 ? `--${flagName(String(path[0]))}: ${message}` : message);
}

const configSchema = strictObject({
  ...Object.fromEntries(Object.entries(FIELDS).map(([key, schema]) => [flagName(key), schema])),
  json: z.boolean().optional(),
});

/** Reads flags from YAML. Files that it names are found from its own folder, so it works from anywhere. */
export function readConfig(path: string): RunOptions & { json?: boolean } {
  const file = new YamlFile(path);
  const written: Record<string, unknown> = file.parse(configSchema, file.data);
  const config: CheckedOptions & { json?: boolean } = Object.fromEntries(
    [...Object.keys(FIELDS), "json"].map((key) => [key, written[flagName(key)]]),
  );
  const beside = (name: string): string => (isAbsolute(name) ? name : join(dirname(path), name));
  const ifFile = (name: string): string => (/\.\w+$/.test(name) ? beside(name) : name);
  for (const part of PART_NAMES) config[part] &&= ifFile(config[part]);
  return { ...config, task: config.task?.map(ifFile), out: config.out && beside(config.out) };
}
