// Declares each option of a run. Its flag, help text, config key and TypeScript type are all derived from this table.
import { z } from "zod";
import { DEVICES } from "../../../policies/onnx/devices.ts";
import { PROMPTS } from "../../../policies/system/spec.ts";
import { COORDINATES } from "../../../policies/vlm/coordinates.ts";
import { PERTURBATIONS } from "../../../scenes/perturbations/perturbation.ts";
import { MAX_STEPS } from "../../../scenes/step-limit.ts";
import { oneOf } from "../../../scenes/task/yaml-file.ts";
import { MAX_IMAGE_SIDE } from "../../../sim/camera.ts";
import { RENDERERS } from "../../../sim/render/renderer.ts";
import { MAX_CONTROL_HZ } from "../../../sim/robot/action-spaces.ts";

const MAX_NAME_LENGTH = 200;
const MAX_WORKERS = 256;
const MAX_CONCURRENCY = 64;
const MAX_CALLS = 1024;
const MAX_RETRIES = 20;
const MAX_TIMEOUT_SECONDS = 86_400;

const text = z.string().min(1);
type OneOrMore<T> = T | T[];
const list = <T>(value: OneOrMore<T>): T[] => (Array.isArray(value) ? value : [value]);
/** Also accepts a number written as a string, since command-line flags arrive as text. */
export const numeric = (schema: z.ZodNumber): z.ZodType<number, number> =>
  z.preprocess(
    (value: unknown) => (typeof value === "string" && /^-?[\d.]+$/.test(value) ? Number(value) : value),
    schema,
  ) as z.ZodType<number, number>;
export const whole = (most: number, least = 1): z.ZodType<number, number> =>
  numeric(z.int().min(least).max(most));

/** One side, or width by height as in 640x480. */
export const imageSizeOption = z
  .preprocess(
    (value: number | string) => (typeof value === "string" ? value.trim().split(/\s*[x×]\s*/i) : [value]),
    z.array(whole(MAX_IMAGE_SIDE)).max(2),
  )
  .transform(([width, height = width]) => ({ width, height }));

const seconds = numeric(z.number().min(0.01).max(MAX_TIMEOUT_SECONDS));
const points = z.preprocess(
  (value: unknown) => (typeof value === "string" ? value.replace(/\s*%$/, "") : value),
  numeric(z.number().min(0).max(100)),
) as z.ZodType<number, number>;

const shard = z.coerce.string<string>().transform((typed, context) => {
  const [index, count] = /^\s*(\d{1,7})\s*\/\s*(\d{1,7})\s*$/.exec(typed)?.slice(1).map(Number) ?? [];
  if (!(index >= 1 && index <= count))
    context.addIssue(`cannot use "${typed}". Give i/n, with i from 1 to n, as in 2/4`);
  return count === 1 ? undefined : `${index}/${count}`;
});

const requestFields = z
  .preprocess(
    (value: string | Record<string, unknown>, context) => {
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

/** What `--help` shows of an option. `value` is empty for a switch. */
export const HELP = z.registry<{ value: string; help: string }>();

function option<Schema extends z.ZodType>(
  schema: Schema,
  value: string,
  help: string,
): z.ZodOptional<Schema> {
  const optional = schema.optional();
  HELP.add(optional, { value, help });
  return optional;
}

const episodes = {
  suite: option(
    text,
    "<name>",
    "smoke, core, all, a family, or an imported suite (default: smoke, if there is no --task)",
  ),
  task: option(
    z.preprocess(list<string>, z.array(text)),
    "<id or file>",
    "a built-in task or a YAML file; repeats",
  ),
  setup: option(text, "<file>", "your own robot, table and cameras, for every task"),
  seeds: option(
    z.preprocess((value: OneOrMore<string | number>) => list(value).join(","), z.string()),
    "<list>",
    "inclusive ranges and lists, such as 1,5,10..12 (default: 0..9)",
  ),
  allowTrainingScenes: option(
    z.boolean(),
    "",
    "also run on scenes that the policy is known to be trained on, which are otherwise refused",
  ),
  perturb: option(
    z.preprocess(
      (value: OneOrMore<string>) => list(value).join(",").split(","),
      z.array(
        oneOf("perturbation", ["none", "all", ...PERTURBATIONS], {
          aliases: new Map([["colours", "colors"]]),
        }),
      ),
    ),
    "<list>",
    "also run each episode under these perturbations, or under all",
  ),
  instruction: option(
    oneOf("instruction", ["explicit", "implicit"]),
    "<style>",
    "explicit, or implicit where a task has one (default: explicit)",
  ),
  controlHz: option(
    whole(MAX_CONTROL_HZ),
    "<n>",
    "control steps a second (default: a server's preset's rate, or 20)",
  ),
  maxSteps: option(whole(MAX_STEPS), "<n>", "step limit (default: about 10 s for each subgoal)"),
  renderer: option(oneOf("renderer", RENDERERS), "<name>", "raster or chromium (default: raster)"),
};

const system = {
  name: option(
    z.string().trim().min(1).max(MAX_NAME_LENGTH),
    "<text>",
    "labels it in every output; a server resumes only under the same (default: a generated one)",
  ),
  expectHash: option(
    z.string(),
    "<hash>",
    "exit 2 unless its files have this hash, as in the report's commands",
  ),
  policy: option(
    text,
    "<name, file or address>",
    "learned, scripted, idle, random, a .onnx file, a JavaScript module, lerobot:PATH, or HOST:PORT after openpi://, vla-eval://, gr00t:// or ladder:// (default: learned)",
  ),
  agent: option(
    text,
    "<name or file>",
    "in place of a policy and its parts: a JavaScript module that drives the arm by calls, or vlm",
  ),
  agentCalls: option(whole(10_000), "<n>", "with --agent vlm, tool calls in an episode (default: 100)"),
  agentTokens: option(whole(1e9), "<n>", "with --agent vlm, tokens in an episode (default: 1000000)"),
  preset: option(
    text,
    "<name or file>",
    "a policy server's conventions, which it needs: libero, droid, droid-jointpos, ladder, lerobot, tableloop, a YAML file or JSON",
  ),
  planner: option(
    text,
    "<name or file>",
    "learned, oracle, none, vlm, vlm-next, sloppy or a module (default: learned for a policy that takes marks, oracle for scripted, else none)",
  ),
  grounding: option(
    text,
    "<name or file>",
    "learned, oracle, vlm, joint, sloppy or a module (default: learned, or oracle with the oracle planner or scripted)",
  ),
  switching: option(
    text,
    "<name or file>",
    "oracle, none, clock, gripper, event, rise, verifier, tracker or a module (default: verifier with marks, gripper without, or oracle with the oracle planner or scripted)",
  ),
  verifier: option(
    text,
    "<name or file>",
    "what event, rise, verifier and tracker ask: learned, vlm, oracle, a .onnx file or a module (default: learned, or vlm with no marks, or with --switching and --model)",
  ),
  clockSteps: option(whole(MAX_STEPS), "<n>", "steps that clock gives each subgoal (default: 10 s)"),
  lookAhead: option(
    z.boolean(),
    "",
    "try each plan in a fork of the true world first, and repair or reject one that fails",
  ),
  prompt: option(
    oneOf("prompt", PROMPTS),
    "<name>",
    "marks, or blank to withhold the crosshair and box (default: marks, if the policy takes them)",
  ),
};

const model = {
  model: option(text, "<name>", "its name on the server. The key is read from OPENAI_API_KEY"),
  baseUrl: option(text, "<url>", "an OpenAI-compatible server (default: OPENAI_BASE_URL)"),
  coordinates: option(
    oneOf("coordinates", COORDINATES),
    "<name>",
    "how it writes places: xy or yx, then -pixels, -1, -100 or -1000 (default: by a trial)",
  ),
  imageSize: option(whole(MAX_IMAGE_SIDE), "<n>", "the side of the pictures that it gets (default: 448)"),
  modelPrompts: option(text, "<file>", "a YAML file of prompts that replace the built-in ones"),
  modelOptions: option(requestFields, "<json>", "further fields of each request"),
  maxCalls: option(whole(MAX_CALLS), "<n>", "calls in flight at once (default: 4)"),
  cache: option(
    text,
    "<folder>",
    "answers to share with other runs, or none (default: cache/ in its own folder)",
  ),
};

const running = {
  timeout: option(
    seconds,
    "<seconds>",
    "the wait for a server's answer (default: 300, and 10 for its greeting)",
  ),
  retries: option(
    whole(MAX_RETRIES, 0),
    "<n>",
    "further tries of a model's call, or of a connection (default: 3)",
  ),
  device: option(
    oneOf("device", DEVICES),
    "<name>",
    "for ONNX and LeRobot: auto, cpu, gpu, webgpu or cuda (default: auto)",
  ),
  workers: option(whole(MAX_WORKERS), "<n>", "worker threads (default: one for each core)"),
  concurrency: option(
    whole(MAX_CONCURRENCY),
    "<n>",
    "episodes that a policy server gets at once (default: 1), or else that each worker thread interleaves (default: 16 on a GPU, 4 or more with --model, else 1)",
  ),
  hangTimeout: option(
    seconds,
    "<seconds>",
    "an episode with no step for this long has hung (default: 300, plus a server's timeouts)",
  ),
  shard: option(shard, "<i/n>", "run only the ith of n parts, from 1. `merge` joins them"),
  queue: option(
    text,
    "<address>",
    "hand the episodes to `tableloop worker`s through this Redis, as in redis://HOST:6379",
  ),
  out: option(text, "<folder>", "where it writes; the same one again resumes (default: a new one in runs/)"),
};

const baseline = {
  baseline: option(
    text,
    "<folder>",
    "compare with this run, or this folder of nights' baseline, and stop once the verdict is known. Its episodes, system and terms are the default",
  ),
  margin: option(points, "<points>", "the loss of success that still passes (default: 5)"),
  skipChanged: option(
    z.boolean(),
    "",
    "leave out tasks that have changed since the baseline, which are otherwise refused",
  ),
  allowEasier: option(
    z.boolean(),
    "",
    "let a candidate pass that has an oracle more, more steps, or other goal rules or physics",
  ),
  full: option(z.boolean(), "", "run every episode, even once the verdict is known"),
};

const output = {
  markdown: option(text, "<file>", "also write the result as Markdown"),
  junit: option(text, "<file>", "also write the result as JUnit XML"),
};

export const OPTION_GROUPS = { episodes, system, model, running, baseline, output };

export const FIELDS = { ...episodes, ...system, ...model, ...running, ...baseline, ...output };
