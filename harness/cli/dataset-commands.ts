// Declares the commands that write and read datasets.
import type { Command } from "commander";
import { JSON_FLAG, MODEL_FLAGS, SERVER_FLAGS, WORKERS_FLAG } from "./flags.ts";

const TAGS_HELP =
  "fresh, in_progress, regressed, cold, terminal, held (together: ladder), hovering, wrong_container, wrong_object (together: hard), kept, pending (together: matched), or all";
const SPLIT_FLAG = ["--split <name>", "(default: test, if there is one)"] as const;

export function addDatasetCommands(program: Command): void {
  const exports = program
    .command("export")
    .description("draw the episodes of runs as a dataset")
    .showHelpAfterError(
      "The kinds of export are subtask-states, decomposition, grounded-plans, causal, objects and lerobot.",
    );
  const kind = (name: string, description: string, ...imageSize: [flag: string, help: string]): Command =>
    exports
      .command(name)
      .showHelpAfterError(false)
      .description(description)
      .argument("<runs...>", "run folders")
      .requiredOption("--out <folder>", "where the dataset goes")
      .option(...imageSize)
      .option("--renderer <name>", "raster or chromium (default: raster)")
      .option(
        "--vary <list>",
        "draw each episode with another camera, light or scenery, or with several of them",
      )
      .option(...WORKERS_FLAG)
      .option(...JSON_FLAG)
      .action(async (runs, flags) => (await import("./export-command.ts")).exportCommand(name, runs, flags));
  const sampled = (name: string, description: string, rows = "all that the runs give"): Command =>
    kind(name, description, "--image-size <n>", "the side of each picture (default: 448)")
      .option("--frames <n>", `at most this many rows (default: ${rows})`)
      .option(
        "--test-share <share>",
        "put about this share of the tasks, such as 0.2, into a split named test",
      );

  const chatting = (...about: Parameters<typeof sampled>): Command =>
    sampled(...about)
      .option("--chat", "write the rows as chat examples, for fine-tuning")
      .option("--model-prompts <file>", "with --chat: a YAML file of prompts that replace the built-in ones");
  const shard = ["--shard <i/n>", "make only the ith of n parts, from 1"] as const;

  chatting("subtask-states", "frames with the state of each subgoal, in LADDER's layout")
    .option("--tags <list>", `${TAGS_HELP} (default: ladder,matched)`)
    .option("--keep-hidden", "also take frames whose answer is hidden from the cameras, or unclear");
  sampled("decomposition", "each scene's first frame with its subgoals, in LADDER's layout");
  chatting("grounded-plans", "each scene's first frame with the plan that solved it, as boxes")
    .option(
      "--coordinates <name>",
      "with --chat: xy or yx, then -pixels, -1, -100 or -1000 (default: xy-1000)",
    )
    .option(...shard);
  chatting(
    "causal",
    "four-way questions of 12 types, with answers proven in the simulator",
    "12 for each episode",
  ).option(...shard);
  sampled("objects", "four frames of each scene, with every object's kind, colour, box and key points");
  kind(
    "lerobot",
    "whole episodes, as a LeRobotDataset v3.0",
    "--image-size <size>",
    "one side, or as in 640x480 (default: the preset's, or 224)",
  )
    .option(
      "--preset <name or file>",
      "images, state and actions as a server with it gets and gives them (default: lerobot, with the runs' cameras, action space and rate)",
    )
    .option("--lossless", "PNG images in place of MP4 videos")
    .option("--successes", "only episodes that succeeded")
    .option("--prompt-image", "also the main picture with the crosshair or the box")
    .option("--text <name>", "a frame's task: instruction or subgoal (default: instruction)");

  const score = program
    .command("score")
    .description("score a model on a dataset")
    .argument("<kind>", "decomposition, verification, state-tracking, next-subgoal, grounded-plans or causal")
    .argument("<dataset>", "a folder from export, or a copy of LADDER's")
    .option("--verifier <name or file>", "learned, a module or a .onnx file, in place of --model")
    .option(
      "--planner <name or file>",
      "learned, a module, or for grounded-plans oracle, in place of --model",
    )
    .option("--predictions <file>", 'JSON lines of {"id", "answer"}, in place of --model')
    .option(
      "--planning <name>",
      "for grounded-plans: joint, or decoupled for names first and boxes after (default: joint)",
    )
    .option("--execute", "for grounded-plans: also run each plan in the simulator")
    .option(...WORKERS_FLAG)
    .option(...SPLIT_FLAG)
    .option("--frames <n>", "a random sample of this many rows (default: all)")
    .option(
      "--name <text>",
      "labels the system; a model's answers resume only under the same one (default: generated)",
    )
    .option("--out <folder>", "where the answers are kept (default: in runs/scores)")
    .option(...JSON_FLAG)
    .action(async (name, dataset, flags) =>
      (await import("./score-command.ts")).scoreCommand(name, dataset, flags),
    );
  score.optionsGroup("The vision-language model:");
  for (const [flag, help] of [...MODEL_FLAGS, ...SERVER_FLAGS]) score.option(flag, help);

  program
    .command("sheet")
    .description("draw random frames of a dataset beside their labels")
    .argument("<dataset>", "a folder from export, or a copy of LADDER's")
    .option("--kind <name>", "subtask-states, grounded-plans or causal (default: the first that it has)")
    .option("--frames <n>", "how many rows to draw (default: 12)")
    .option("--type <name>", "only causal questions of this type")
    .option("--tags <list>", TAGS_HELP)
    .option("--seed <n>", "of the random choice (default: 0)")
    .option(...SPLIT_FLAG)
    .option("--out <folder>", "where the pictures go (default: a new folder in runs/)")
    .option(...JSON_FLAG)
    .action(async (dataset, flags) => (await import("./sheet-command.ts")).sheetCommand(dataset, flags));
}
