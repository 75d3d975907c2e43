// Declares the commands for nightly runs and many machines.
import type { Command } from "commander";
import {
  CONCURRENCY_FLAG,
  GATE_FLAGS,
  JSON_FLAG,
  MARKDOWN_FLAG,
  OUTPUT_FLAGS,
  SUBSET_FLAGS,
  WORKERS_FLAG,
  withFlags,
} from "./flags.ts";

export function addNightlyCommands(program: Command): void {
  withFlags(program.command("compare"), [
    ...GATE_FLAGS,
    ...SUBSET_FLAGS,
    ["--save", "keep the comparison in the candidate's folder, for `report` and `trend`"],
    ...OUTPUT_FLAGS,
  ])
    .description(
      "pair two runs' episodes; exit 0 if the candidate is within the margin, 1 if worse, 3 if undecided",
    )
    .argument("<baseline>", "a run folder, or a folder of nights")
    .argument("<candidate>", "a run folder")
    .action(async (baseline, candidate, flags) =>
      (await import("./gate-commands.ts")).compareCommand(baseline, candidate, flags),
    );

  program
    .command("promote")
    .description("make a run the baseline of a folder of nights")
    .argument("<run>", "a finished run folder")
    .option("--nights <folder>", "(default: the folder that the run is in)")
    .option(...JSON_FLAG)
    .action(async (folder, flags) => (await import("./gate-commands.ts")).promoteCommand(folder, flags));

  program
    .command("trend")
    .description("list the runs in a folder of nights, with their rates, verdicts and changes")
    .argument("<nights>", "a folder of run folders")
    .option(...MARKDOWN_FLAG)
    .option(...JSON_FLAG)
    .action(async (nights, flags) => (await import("./gate-commands.ts")).trendCommand(nights, flags));

  withFlags(program.command("merge"), [
    ["--name <text>", "the system's name, which also says that runs with different names tested one system"],
    ["--out <folder>", "where the whole run goes (default: a new folder in runs/)"],
    ...OUTPUT_FLAGS,
  ])
    .description("join shards, or runs on other seeds, into one run")
    .argument("<runs...>", "run folders")
    .action(async (folders, flags) => (await import("./run-command.ts")).mergeCommand(folders, flags));

  withFlags(
    program.command("worker").requiredOption("--queue <address>", "the run's Redis, as in redis://HOST:6379"),
    [
      ["--once", "exit when the first run has ended (default: wait for the next)"],
      [
        "--policy <file>",
        "this machine's copy of the run's model or module (default: at the run's own path)",
      ],
      ...["agent", "planner", "grounding", "switching", "verifier"].map(
        (role) => [`--${role} <file>`, "likewise"] as const,
      ),
      ["--device <name>", "for ONNX. It must come to the run's provider (default: that one)"],
      ["--cache <folder>", "where a model's answers are kept (default: none)"],
      ["--timeout <seconds>", "the wait for Redis to come back (default: 300, and 10 for its greeting)"],
      WORKERS_FLAG,
      CONCURRENCY_FLAG,
      JSON_FLAG,
    ],
  )
    .description(
      "run the episodes that `run --queue` hands out; exit 2 if this machine's versions or files differ",
    )
    .action(async (flags) => (await import("./worker-command.ts")).workerCommand(flags));
}
