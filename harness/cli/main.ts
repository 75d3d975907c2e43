#!/usr/bin/env node
// Declares the commands. Each is loaded only when it runs, so that `--help` starts at once.
import { Command, CommanderError } from "commander";
import { InputError } from "../../sim/errors.ts";
import { VERSIONS } from "../versions.ts";
import { EXIT } from "./exit-codes.ts";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const JSON_HELP = "print the result as one JSON value";
const WORKERS_HELP = "worker threads (default: one for each core)";

const program = new Command("tableloop")
  .description("Evaluates robot manipulation policies and planners in closed loop.")
  .version(VERSIONS.tableloop)
  .exitOverride();

program
  .command("run")
  .description("evaluate a policy on tasks and seeds")
  .option("--suite <name>", "smoke, core, all, or a family (default: smoke, if there is no --task)")
  .option("--task <id or file>", "a built-in task or a YAML file; repeats", collect)
  .option("--seeds <list>", "inclusive ranges and lists, such as 1,5,10..12 (default: 0..9)")
  .option(
    "--policy <name or file>",
    "learned, scripted, idle, random, a .onnx file or a JavaScript module (default: learned)",
  )
  .option("--planner <name or file>", "oracle, none or a JavaScript module (default: oracle)")
  .option("--grounding <name or file>", "oracle or a JavaScript module (default: oracle)")
  .option("--switching <name or file>", "oracle or a JavaScript module (default: oracle)")
  .option("--prompt <name>", "marks, or blank to withhold the crosshair and box (default: marks)")
  .option("--renderer <name>", "raster or chromium (default: raster)")
  .option("--device <name>", "auto, cpu, gpu, webgpu or cuda (default: auto)")
  .option("--control-hz <n>", "control steps a second (default: 20)")
  .option("--max-steps <n>", "step limit (default: 5 s, and 10 s for each subgoal)")
  .option("--workers <n>", WORKERS_HELP)
  .option("--concurrency <n>", "episodes that each worker interleaves (default: 16 on a GPU, else 1)")
  .option("--out <folder>", "the run folder; the same one again resumes (default: a new one in runs/)")
  .option("--config <file>", "these flags as YAML; a flag overrides the file")
  .option("--json", JSON_HELP)
  .action(async (flags) => (await import("./run-command.ts")).runCommand(flags));

program
  .command("replay")
  .description("feed a run's recorded actions to new worlds; exit 1 at the first step that differs")
  .argument("<run>", "a run folder")
  .option("--task <id>", "only this task; repeats", collect)
  .option("--seeds <list>", "only these seeds")
  .option(
    "--video [file]",
    "also animate the first of those episodes, as .gif or .webp (default: in the run folder)",
  )
  .option("--renderer <name>", "for the video: raster or chromium (default: raster)")
  .option("--workers <n>", WORKERS_HELP)
  .option("--json", JSON_HELP)
  .action(async (folder, flags) => (await import("./replay-command.ts")).replayCommand(folder, flags));

const tasks = program.command("tasks").description("list and show tasks");

tasks
  .command("list")
  .description("list the built-in tasks")
  .option("--suite <name>", "smoke, core, all, or a family (default: all)")
  .option("--kinds", "list the kinds of object instead")
  .option("--json", JSON_HELP)
  .action(async (flags) => (await import("./tasks-command.ts")).listCommand(flags));

tasks
  .command("show")
  .description("show a task's objects and subgoals")
  .argument("<id or file>", "a built-in task or a YAML file")
  .option("--json", JSON_HELP)
  .action(async (task, flags) => (await import("./tasks-command.ts")).showCommand(task, flags));

// A reader such as `head` may close the pipe once it has read enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// Exiting, unlike dying of the signal, lets Playwright end its browser.
process.on("SIGINT", () => process.exit(EXIT.interrupted));

try {
  await program.parseAsync();
} catch (thrown) {
  // The file system's refusals, such as of an --out that cannot be written, name their own cause and path.
  const explained = thrown instanceof InputError || (thrown instanceof Error && "syscall" in thrown);
  if (thrown instanceof CommanderError) process.exitCode = thrown.exitCode === 0 ? 0 : EXIT.badInput;
  else {
    console.error(explained ? `error: ${thrown.message.replace(/\p{Cc}/gu, " ")}` : thrown);
    process.exitCode = explained ? EXIT.badInput : EXIT.inconclusive;
  }
}
