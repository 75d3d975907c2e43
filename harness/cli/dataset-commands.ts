// Declares the commands that write and read datasets.
import type { Command } from "commander";
import { JSON_FLAG, MODEL_FLAGS, SERVER_FLAGS, WORKERS_FLAG } from "./flags.ts";

const TAGS_HELP =
  "fresh, in_progress, regressed, cold, terminal, held (together: ladder), hovering, wrong_container, wrong_object (together: hard), or all";
const SPLIT_FLAG = ["--split <name>", "(default: test, if there is one)"] as const;

export function addDatasetCommands(program: Command): void {
  const exports = program
    .command("export")
    .description("draw the episodes of runs as a dataset")
    .showHelpAfterError("The kinds of export are subtask-states, decomposition and lerobot.");
  const kind = (name: string, description: string, side: number): Command =>
    exports
      .command(name)
      .showHelpAfterError(false)
      .description(description)
      .argument("<runs...>", "run folders")
      .requiredOption("--out <folder>", "where the dataset goes")
      .option("--image-size <n>", `the side of each picture (default: ${side})`)
      .option("--renderer <name>", "raster or chromium (default: raster)")
      .option(...WORKERS_FLAG)
      .option(...JSON_FLAG)
      .action(async (runs, flags) => (await import("./export-command.ts")).exportCommand(name, runs, flags));
  const sampled = (name: string, description: string): Command =>
    kind(name, description, 448)
      .option("--frames <n>", "at most this many rows (default: all that the runs give)")
      .option(
        "--test-share <share>",
        "put about this share of the tasks, such as 0.2, into a split named test",
      );

  sampled("subtask-states", "frames with the state of each subgoal, in LADDER's layout")
    .option("--tags <list>", `${TAGS_HELP} (default: ladder)`)
    .option("--keep-hidden", "also take frames whose answer is hidden from the cameras, or unclear");
  sampled("decomposition", "each scene's first frame with its subgoals, in LADDER's layout");
  kind("lerobot", "whole episodes, as a LeRobotDataset v3.0", 224)
    .option("--successes", "only episodes that succeeded")
    .option("--prompt-image", "also the main picture with the crosshair or the box")
    .option("--text <name>", "a frame's task: instruction or subgoal (default: instruction)");

  const score = program
    .command("score")
    .description("score a model on a dataset, with no simulation")
    .argument("<kind>", "decomposition, verification, state-tracking or next-subgoal")
    .argument("<dataset>", "a folder from export, or a copy of LADDER's")
    .option("--verifier <file>", "a module or a .onnx file, in place of --model")
    .option("--planner <file>", "a module, in place of --model")
    .option("--predictions <file>", 'JSON lines of {"id", "answer"}, in place of --model')
    .option(...SPLIT_FLAG)
    .option("--frames <n>", "a random sample of this many rows (default: all)")
    .option(
      "--out <folder>",
      "where the answers are kept (default: in runs/scores); the same one again resumes",
    )
    .option(...JSON_FLAG)
    .action(async (name, dataset, flags) =>
      (await import("./score-command.ts")).scoreCommand(name, dataset, flags),
    );
  score.optionsGroup("The vision-language model:");
  for (const [flag, help] of [...MODEL_FLAGS, ...SERVER_FLAGS])
    if (!flag.startsWith("--coordinates")) score.option(flag, help);

  program
    .command("sheet")
    .description("draw random frames of a dataset beside their labels")
    .argument("<dataset>", "a folder from export, or a copy of LADDER's")
    .option("--frames <n>", "twelve go on a picture (default: 12)")
    .option("--tags <list>", TAGS_HELP)
    .option("--seed <n>", "of the random choice (default: 0)")
    .option(...SPLIT_FLAG)
    .option("--out <folder>", "where the pictures go (default: a new folder in runs/)")
    .option(...JSON_FLAG)
    .action(async (dataset, flags) => (await import("./sheet-command.ts")).sheetCommand(dataset, flags));
}
