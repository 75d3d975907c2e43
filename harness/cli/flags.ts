// The flags that describe a run, which several commands share.
import { type Command, Option } from "commander";

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const REPEATING = ["--task", "--perturb"];

export const JSON_FLAG = ["--json", "print the result as one JSON value"] as const;
export const WORKERS_FLAG = ["--workers <n>", "worker threads (default: one for each core)"] as const;

export const MARKDOWN_FLAG = ["--markdown <file>", "also write the result as Markdown"] as const;
export const CONCURRENCY_FLAG = [
  "--concurrency <n>",
  "episodes that a policy server gets at once (default: 1), or else that each worker thread interleaves (default: 16 on a GPU, 4 or more with --model, else 1)",
] as const;

type Flag = readonly [flag: string, help: string];
const nameOf = (flag: string): string => flag.split(" ")[0];

export const MODEL_FLAGS: Flag[] = [
  ["--model <name>", "its name on the server. The key is read from OPENAI_API_KEY"],
  ["--base-url <url>", "an OpenAI-compatible server (default: OPENAI_BASE_URL)"],
  [
    "--coordinates <name>",
    "how it writes places: xy or yx, then -pixels, -1, -100 or -1000 (default: by a trial)",
  ],
  ["--image-size <n>", "the side of the pictures that it gets (default: 448)"],
  ["--model-prompts <file>", "a YAML file of prompts that replace the built-in ones"],
  ["--model-options <json>", "further fields of each request"],
  ["--max-calls <n>", "calls in flight at once (default: 4)"],
  ["--cache <folder>", "answers to share with other runs, or none (default: cache/ in its own folder)"],
];

export const SERVER_FLAGS: Flag[] = [
  ["--timeout <seconds>", "the wait for a server's answer (default: 300, and 10 for its greeting)"],
  ["--retries <n>", "further tries of a model's call, or of a connection (default: 3)"],
];

export const GATE_FLAGS: Flag[] = [
  ["--margin <points>", "the loss of success that still passes (default: 5)"],
  ["--skip-changed", "leave out tasks that have changed since the baseline, which are otherwise refused"],
  [
    "--allow-easier",
    "let a candidate pass that has an oracle more, more steps, or other goal rules or physics",
  ],
];

export const SUBSET_FLAGS: Flag[] = [
  ["--suite <name>", "compare only this suite's tasks"],
  ["--task <id or file>", "compare only this task; repeats"],
  ["--seeds <list>", "compare only these seeds"],
  ["--perturb <list>", "compare only these perturbations, beside the unperturbed episodes"],
];

export const OUTPUT_FLAGS: Flag[] = [
  MARKDOWN_FLAG,
  ["--junit <file>", "also write the result as JUnit XML"],
  JSON_FLAG,
];

const BASELINE_FLAGS: Flag[] = [
  [
    "--baseline <folder>",
    "compare with this run, or this folder of nights' baseline, and stop once the verdict is known. Its episodes, system and terms are the default",
  ],
  ...GATE_FLAGS,
  ["--full", "run every episode, even once the verdict is known"],
];

const GROUPS: Record<string, Flag[]> = {
  "Episodes:": [
    ["--suite <name>", "smoke, core, all, or a family (default: smoke, if there is no --task)"],
    ["--task <id or file>", "a built-in task or a YAML file; repeats"],
    ["--seeds <list>", "inclusive ranges and lists, such as 1,5,10..12 (default: 0..9)"],
    ["--perturb <list>", "also run each episode under these perturbations, or under all"],
    ["--instruction <style>", "explicit, or implicit where a task has one (default: explicit)"],
    ["--control-hz <n>", "control steps a second (default: a server's preset's rate, or 20)"],
    ["--max-steps <n>", "step limit (default: about 10 s for each subgoal)"],
    ["--renderer <name>", "raster or chromium (default: raster)"],
  ],
  "The system under test:": [
    [
      "--name <text>",
      "labels it in every output; a server resumes only under the same (default: a generated one)",
    ],
    ["--expect-hash <hash>", "exit 2 unless its files have this hash, as in the report's commands"],
    [
      "--policy <name, file or address>",
      "learned, scripted, idle, random, a .onnx file, a JavaScript module, openpi://HOST:PORT or vla-eval://HOST:PORT (default: learned)",
    ],
    [
      "--preset <name or file>",
      "a policy server's conventions, which it needs: libero, droid, droid-jointpos, tableloop or a YAML file",
    ],
    [
      "--planner <name or file>",
      "oracle, none, vlm, vlm-next, sloppy or a module (default: oracle for a policy that takes marks, else none)",
    ],
    [
      "--grounding <name or file>",
      "oracle, vlm, joint, sloppy or a module (default: oracle for a policy that takes marks)",
    ],
    [
      "--switching <name or file>",
      "oracle, none, clock, gripper, event, rise, verifier, tracker or a module (default: oracle for a policy that takes marks, else gripper)",
    ],
    [
      "--verifier <name or file>",
      "what event, rise, verifier and tracker ask: vlm, learned, oracle, a .onnx file or a module (default: vlm)",
    ],
    ["--clock-steps <n>", "steps that clock gives each subgoal (default: 10 s)"],
    ["--look-ahead", "try each plan in a fork of the true world first, and repair or reject one that fails"],
    [
      "--prompt <name>",
      "marks, or blank to withhold the crosshair and box (default: marks, if the policy takes them)",
    ],
  ],
  "The vision-language model:": MODEL_FLAGS,
  "Running:": [
    ...SERVER_FLAGS,
    ["--device <name>", "for ONNX: auto, cpu, gpu, webgpu or cuda (default: auto)"],
    WORKERS_FLAG,
    CONCURRENCY_FLAG,
    [
      "--hang-timeout <seconds>",
      "an episode with no step for this long has hung (default: 300, plus a server's timeouts)",
    ],
    ["--shard <i/n>", "run only the ith of n parts, from 1. `merge` joins them"],
    [
      "--queue <address>",
      "hand the episodes to `tableloop worker`s through this Redis, as in redis://HOST:6379",
    ],
    ["--out <folder>", "where it writes; the same one again resumes (default: a new one in runs/)"],
    ["--config <file>", "these flags as YAML; a flag overrides the file"],
  ],
  "Against a baseline:": BASELINE_FLAGS,
  "Output:": OUTPUT_FLAGS,
};

/** Flags that mean something to `run` alone. */
export const RUN_ONLY_FLAGS = [...BASELINE_FLAGS.map(([flag]) => nameOf(flag)), "--markdown", "--junit"];

/** Flags that mean nothing to `probe`. It takes them unseen, so that a run's command line can be probed as it is. */
export const NOT_PROBED = [
  ...[
    "--suite",
    "--perturb",
    "--max-steps",
    "--grounding",
    "--switching",
    "--verifier",
    "--clock-steps",
    "--look-ahead",
    "--workers",
    "--concurrency",
    "--hang-timeout",
    "--shard",
    "--queue",
  ],
  ...RUN_ONLY_FLAGS,
  ...MODEL_FLAGS.map(([flag]) => nameOf(flag)),
];

function optionOf(flag: string, help: string): Option {
  const option = new Option(flag, help);
  return REPEATING.includes(nameOf(flag)) ? option.argParser<string[]>(collect) : option;
}

export function withFlags(command: Command, flags: readonly Flag[]): Command {
  for (const flag of flags) command.addOption(optionOf(...flag));
  return command;
}

export function withRunFlags(
  command: Command,
  otherHelp: Record<string, string> = {},
  hidden: string[] = [],
): Command {
  for (const [heading, flags] of Object.entries(GROUPS)) {
    for (const [flag, help] of flags) {
      const name = nameOf(flag);
      const option = optionOf(flag, otherHelp[name] ?? help)
        .helpGroup(heading)
        .hideHelp(hidden.includes(name));
      command.addOption(option);
    }
  }
  return command;
}
