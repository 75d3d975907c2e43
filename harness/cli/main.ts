#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { withoutKeys } from "../../policies/secrets.ts";
import { linesOf } from "../../scenes/task/mistakes.ts";
import { InfrastructureError, InputError } from "../../sim/errors.ts";
import { VERSIONS } from "../versions.ts";
import { addDatasetCommands } from "./dataset-commands.ts";
import { EXIT } from "./exit-codes.ts";
import {
  collect,
  JSON_FLAG,
  NOT_PROBED,
  RUN_ONLY_FLAGS,
  SETUP_FLAG,
  WORKERS_FLAG,
  withRunFlags,
} from "./flags.ts";
import { stopOnSignals } from "./interrupt.ts";
import { addNightlyCommands } from "./nightly-flags.ts";
import { printable } from "./printable.ts";
import { addReportCommands } from "./report-flags.ts";

/** Removes the value from an "unknown option" error, since a mistyped `--queue=...` can contain a password. */
const withoutValue = (error: string): string => error.replace(/(unknown option '[^=']*)=.*'/s, "$1'");

const program = new Command("tableloop")
  .description("Evaluates robot manipulation policies and planners in closed loop.")
  .version(VERSIONS.tableloop)
  .configureOutput({ outputError: (error, write) => write(withoutKeys(withoutValue(error))) })
  .hook("preAction", async (_, command) => {
    const flags = command.opts();
    if (flags.markdown ?? flags.junit ?? flags.csv) (await import("./shared-stdout.ts")).checkStdout(flags);
  })
  .exitOverride();

withRunFlags(program.command("run"))
  .description("evaluate a policy on tasks and seeds")
  .action(async (flags) => (await import("./run-command.ts")).runCommand(flags));

addNightlyCommands(program);

program
  .command("replay")
  .description("feed a run's recorded actions to new worlds; exit 1 if physics, a label or a frame differs")
  .argument("<run>", "a run folder, or a folder of nights for its baseline")
  .option("--task <id>", "only this task; repeats", collect)
  .option("--seeds <list>", "only these seeds")
  .option("--perturb <list>", "only these perturbations; none is one of them", collect)
  .option(
    "--video [file]",
    "also animate the first of those episodes, as .mp4, .gif or .webp (default: an .mp4 in the run folder)",
  )
  .option("--renderer <name>", "for the video: raster or chromium (default: raster)")
  .option(
    "--save-frames",
    "keep a few frames of each episode in the run folder, for later replays to compare with",
  )
  .option("--out <folder>", "where pictures of frames that differ go (default: a new folder in runs/)")
  .option(...WORKERS_FLAG)
  .option(...JSON_FLAG)
  .action(async (folder, flags) => (await import("./replay-command.ts")).replayCommand(folder, flags));

withRunFlags(
  program.command("probe"),
  {
    "--task": "the task to probe on (default: the first of the smoke suite)",
    "--seeds": "its first seed is used (default: 0)",
    "--planner": "none, to give the whole instruction and no marks (default: oracle)",
    "--out": "where the images go (default: a new folder in runs/)",
  },
  NOT_PROBED,
)
  .description("check a policy before a long run: what it is sent, what it answers, and the usual mistakes")
  .action(async (flags) => (await import("./probe-command.ts")).probeCommand(flags));

program
  .command("blame")
  .description("run again with one part at a time replaced by its oracle, and name the bottleneck")
  .argument("<run>", "a run folder")
  .option(
    "--out <folder>",
    "where the swaps' runs go; the same one again resumes (default: blame/ in the run folder)",
  )
  .option(
    "--name <text>",
    "the run's own; for a server or a model, it says that the system is still the same",
  )
  .option(...WORKERS_FLAG)
  .option(...JSON_FLAG)
  .action(async (folder, flags) => (await import("./blame-command.ts")).blameCommand(folder, flags));

withRunFlags(
  program
    .command("compare-switching")
    .description("run one planner and policy under each switching rule")
    .option(
      "--rules <list>",
      "gains count from the first (default: none,clock,gripper,event,verifier,oracle)",
    ),
  {},
  ["--switching", ...RUN_ONLY_FLAGS],
).action(async (flags) => (await import("./switching-command.ts")).switchingCommand(flags));

addReportCommands(program);
addDatasetCommands(program);

program
  .command("import")
  .description("bring in another benchmark's tasks")
  .command("libero")
  .description("read suites from your own LIBERO into the cache folder; the same command again resumes")
  .option("--python <path>", "the Python that has LIBERO (default: python3)")
  .option("--suite <name>", "such as libero_goal; repeats (default: LIBERO's five)", collect)
  .option("--task <id>", "one task, such as libero_goal/turn_on_the_stove; repeats", collect)
  .option("--force", "also read again what is already imported, after you have changed LIBERO's files")
  .option(...JSON_FLAG)
  .action(async (flags) => (await import("./import-command.ts")).importLiberoCommand(flags));

const tasks = program.command("tasks").description("list, show and check tasks");

tasks
  .command("list")
  .description("list the built-in tasks, or with --suite an imported suite's")
  .option("--suite <name>", "smoke, core, all, or a family (default: all)")
  .option("--kinds", "list the kinds of object instead")
  .option("--picture <file>", "with --kinds: also draw them all, as a PNG")
  .option(...JSON_FLAG)
  .action(async (flags) => (await import("./tasks-command.ts")).listCommand(flags));

tasks
  .command("show")
  .description("show a task's objects and subgoals, and draw it")
  .option(...SETUP_FLAG)
  .option("--seeds <list>", "the seeds to draw (default: 0..2)")
  .option("--out <folder>", "where the picture goes (default: runs/tasks)")
  .argument("<id or file>", "a built-in task or a YAML file")
  .option(...JSON_FLAG)
  .action(async (task, flags) => (await import("./tasks-command.ts")).showCommand(task, flags));

tasks
  .command("check")
  .description("prove that tasks place, rest, and are solved by all their goals and no fewer; exit 1 if not")
  .argument("[ids or files...]", "the same as --task")
  .option("--suite <name>", "smoke, core, all, or a family (default: smoke, if no task is named)")
  .option("--task <id or file>", "a built-in task or a YAML file; repeats", collect)
  .option(...SETUP_FLAG)
  .option("--seeds <list>", "inclusive ranges and lists (default: 0..2)")
  .option(...WORKERS_FLAG)
  .option(...JSON_FLAG)
  .action(async (named, flags) => (await import("./tasks-command.ts")).checkCommand(named, flags));

tasks
  .command("schema")
  .description("print the JSON Schema of task files, for editors")
  .action(async () => (await import("./tasks-command.ts")).schemaCommand());

// A reader such as `head` may close the pipe once it has read enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
stopOnSignals();

try {
  await program.parseAsync();
} catch (thrown) {
  // File system errors, such as an unwritable --out, count as bad input. Their messages name the cause and the path.
  const badInput = thrown instanceof InputError || (thrown instanceof Error && "syscall" in thrown);
  if (thrown instanceof CommanderError) process.exitCode = thrown.exitCode === 0 ? 0 : EXIT.badInput;
  else {
    if (badInput || thrown instanceof InfrastructureError)
      for (const line of linesOf(thrown))
        console.error(printable(withoutKeys(line.startsWith(" ") ? line : `error: ${line}`)));
    else console.error(thrown);
    process.exitCode = badInput ? EXIT.badInput : EXIT.inconclusive;
  }
}
