// The flags that describe a run, which several commands share.
import { type Command, Option } from "commander";
import { FIELDS, HELP, OPTION_GROUPS } from "../run/setup/option-table.ts";
import { flagName, RUN_ONLY } from "../run/setup/options.ts";

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const REPEATING = ["--task", "--perturb"];

type Flag = readonly [flag: string, help: string];
const nameOf = (flag: string): string => flag.split(" ")[0];

function flagOf(key: string): Flag {
  const { value = "", help = "" } = HELP.get(FIELDS[key as keyof typeof FIELDS]) ?? {};
  return [`--${flagName(key)} ${value}`.trim(), help];
}

const flagsIn = (group: object): Flag[] => Object.keys(group).map(flagOf);

export const JSON_FLAG: Flag = ["--json", "print the result as one JSON value"];
export const WORKERS_FLAG = flagOf("workers");
export const SETUP_FLAG = flagOf("setup");
export const MARKDOWN_FLAG = flagOf("markdown");
export const CONCURRENCY_FLAG = flagOf("concurrency");
export const MODEL_FLAGS = flagsIn(OPTION_GROUPS.model);
export const SERVER_FLAGS = ["timeout", "retries"].map(flagOf);
export const GATE_FLAGS = ["margin", "skipChanged", "allowEasier"].map(flagOf);
export const OUTPUT_FLAGS = [...flagsIn(OPTION_GROUPS.output), JSON_FLAG];

export const SUBSET_FLAGS: Flag[] = [
  ["--suite <name>", "compare only this suite's tasks"],
  ["--task <id or file>", "compare only this task; repeats"],
  ["--seeds <list>", "compare only these seeds"],
  ["--perturb <list>", "compare only these perturbations, beside the unperturbed episodes"],
];

const GROUPS: Record<string, Flag[]> = {
  "Episodes:": flagsIn(OPTION_GROUPS.episodes),
  "The system under test:": flagsIn(OPTION_GROUPS.system),
  "The vision-language model:": MODEL_FLAGS,
  "Running:": [
    ...flagsIn(OPTION_GROUPS.running),
    ["--config <file>", "these flags as YAML; a flag overrides the file"],
  ],
  "Against a baseline:": flagsIn(OPTION_GROUPS.baseline),
  "Output:": OUTPUT_FLAGS,
};

export const RUN_ONLY_FLAGS = RUN_ONLY.map((key) => `--${flagName(key)}`);

/** Flags that `probe` accepts but ignores and hides from its help, so that a run's command line can be probed as it is. */
export const NOT_PROBED = [
  ...[
    "--suite",
    "--perturb",
    "--max-steps",
    "--agent",
    "--agent-calls",
    "--agent-tokens",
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
