// The options of a run: the same from flags, from a config file and from code.

import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { DEVICES, type Device } from "../../policies/onnx/devices.ts";
import { PROMPTS, ROLES } from "../../policies/system/spec.ts";
import { COORDINATES, type Coordinates } from "../../policies/vlm/coordinates.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { MAX_STEPS } from "../../scenes/step-limit.ts";
import { oneOf, plainMessage, strictObject, YamlFile } from "../../scenes/task/yaml-file.ts";
import { MAX_IMAGE_SIDE } from "../../sim/camera.ts";
import { InputError } from "../../sim/errors.ts";
import { PHYSICS_HZ } from "../../sim/physics/settings.ts";
import { RENDERERS, type RendererName } from "../../sim/render/renderer.ts";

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
  /** Labels the system in every output. One that no hash identifies resumes only under the same name. */
  name?: string;
  /** Refuse to run unless the system's files have this hash, as the report's commands give it. */
  expectHash?: string;
  policy?: string;
  planner?: string;
  grounding?: string;
  switching?: string;
  verifier?: string;
  clockSteps?: number;
  /** Try each plan in a fork of the world first. */
  lookAhead?: boolean;
  prompt?: (typeof PROMPTS)[number];
  preset?: string;
  model?: string;
  baseUrl?: string;
  modelPrompts?: string;
  /** Further fields of each request, as an object or as JSON. */
  modelOptions?: string | Record<string, unknown>;
  coordinates?: Coordinates;
  imageSize?: number;
  maxCalls?: number;
  cache?: string;
  timeout?: number;
  retries?: number;
  renderer?: RendererName;
  device?: Device;
  controlHz?: number;
  maxSteps?: number;
  workers?: number;
  concurrency?: number;
  /** Seconds without a control step, after which an episode counts as hung. */
  hangTimeout?: number;
  /** As in "2/4". */
  shard?: string;
  /** The address of a Redis server, through which workers get the episodes. */
  queue?: string;
  /** A run to compare with as it goes, or a folder of nights. */
  baseline?: string;
  /** The loss of success that still passes, in points. */
  margin?: number;
  skipChanged?: boolean;
  /** Judge a candidate that has easier terms or another simulator than its baseline, as that is the experiment. */
  allowEasier?: boolean;
  /** Run every episode, even once the verdict is known. */
  full?: boolean;
  /** Files to write the result to. */
  markdown?: string;
  junit?: string;
  out?: string;
}

const MAX_NAME_LENGTH = 200;
const MAX_WORKERS = 256;
const MAX_CONCURRENCY = 64;
const MAX_CALLS = 1024;
const MAX_RETRIES = 20;
const MAX_TIMEOUT_SECONDS = 86_400;

const text = z.string().min(1);
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
/** Flags arrive as text. */
export const numeric = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess(
    (value) => (typeof value === "string" && /^-?[\d.]+$/.test(value) ? Number(value) : value),
    schema,
  );
export const whole = (most: number, least = 1): z.ZodType<number> => numeric(z.int().min(least).max(most));

const seconds = numeric(z.number().min(0.01).max(MAX_TIMEOUT_SECONDS));
const points = z.preprocess(
  (value) => (typeof value === "string" ? value.replace(/\s*%$/, "") : value),
  numeric(z.number().min(0).max(100)),
);

const shard = z.coerce.string().transform((typed, context) => {
  const [index, count] = /^\s*(\d{1,7})\s*\/\s*(\d{1,7})\s*$/.exec(typed)?.slice(1).map(Number) ?? [];
  if (!(index >= 1 && index <= count))
    context.addIssue(`cannot use "${typed}". Give i/n, with i from 1 to n, as in 2/4`);
  return count === 1 ? undefined : `${index}/${count}`;
});

const requestFields = z
  .preprocess(
    (value, context) => {
      try {
        return typeof value === "string" ? JSON.parse(value) : value;
      } catch {
        context.addIssue(`not JSON. Give an object, such as '{"temperature": 0.2}'`);
      }
    },
    z.record(z.string(), z.json()),
  )
  .refine(
    (fields) => !["model", "messages", "stream"].some((key) => key in fields),
    "cannot set model, messages or stream",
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
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH).optional(),
  expectHash: z.string().optional(),
  policy: text.optional(),
  planner: text.optional(),
  grounding: text.optional(),
  switching: text.optional(),
  verifier: text.optional(),
  clockSteps: whole(MAX_STEPS).optional(),
  lookAhead: z.boolean().optional(),
  prompt: oneOf("prompt", PROMPTS).optional(),
  preset: text.optional(),
  model: text.optional(),
  baseUrl: text.optional(),
  modelPrompts: text.optional(),
  modelOptions: requestFields.optional(),
  coordinates: oneOf("coordinates", COORDINATES).optional(),
  imageSize: whole(MAX_IMAGE_SIDE).optional(),
  maxCalls: whole(MAX_CALLS).optional(),
  cache: text.optional(),
  timeout: seconds.optional(),
  retries: whole(MAX_RETRIES, 0).optional(),
  renderer: oneOf("renderer", RENDERERS).optional(),
  device: oneOf("device", DEVICES).optional(),
  controlHz: whole(PHYSICS_HZ).optional(),
  maxSteps: whole(MAX_STEPS).optional(),
  workers: whole(MAX_WORKERS).optional(),
  concurrency: whole(MAX_CONCURRENCY).optional(),
  hangTimeout: seconds.optional(),
  shard: shard.optional(),
  queue: text.optional(),
  baseline: text.optional(),
  margin: points.optional(),
  skipChanged: z.boolean().optional(),
  allowEasier: z.boolean().optional(),
  full: z.boolean().optional(),
  markdown: text.optional(),
  junit: text.optional(),
  out: text.optional(),
} satisfies Record<keyof RunOptions, z.ZodType>;

/** Other commands that take a run's options have no use for these. */
export const RUN_ONLY = [
  "baseline",
  "margin",
  "skipChanged",
  "allowEasier",
  "full",
  "markdown",
  "junit",
] as const;

export const runOptionsSchema = strictObject(FIELDS);
export type CheckedOptions = z.output<typeof runOptionsSchema>;

export const flagName = (key: string): string =>
  key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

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

export const NO_CACHE = "none";

/** The options with each file or folder that they name passed through `move`. */
export function withPaths(options: CheckedOptions, move: (path: string) => string): CheckedOptions {
  const ifFile = (name: string): string => (/\.\w+$/.test(name) && !name.includes("://") ? move(name) : name);
  const moved = { ...options, task: options.task?.map(ifFile) };
  for (const key of [...ROLES, "preset"] as const) moved[key] &&= ifFile(moved[key]);
  for (const key of ["modelPrompts", "baseline", "markdown", "junit", "out"] as const)
    moved[key] &&= move(moved[key]);
  if (moved.cache && moved.cache.toLowerCase() !== NO_CACHE) moved.cache = move(moved.cache);
  return moved;
}

/** Reads flags from YAML. Files that it names are found from its own folder, so it works from anywhere. */
export function readConfig(path: string): RunOptions & { json?: boolean } {
  const file = new YamlFile(path, [], "model-options");
  const written: Record<string, unknown> = file.parse(configSchema, file.data);
  const config: CheckedOptions & { json?: boolean } = Object.fromEntries(
    [...Object.keys(FIELDS), "json"].map((key) => [key, written[flagName(key)]]),
  );
  return withPaths(config, (name) => (isAbsolute(name) ? name : join(dirname(path), name)));
}
