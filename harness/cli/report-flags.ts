// Declares the commands that write a run's page and a table of runs.
import type { Command } from "commander";
import { GATE_FLAGS, JSON_FLAG, MARKDOWN_FLAG, SUBSET_FLAGS, withFlags } from "./flags.ts";

export function addReportCommands(program: Command): void {
  const againstBaseline = [...GATE_FLAGS, ...SUBSET_FLAGS].map(
    ([flag, help]) =>
      [flag, `with --baseline${flag === "--allow-easier" ? " or other runs" : ""}: ${help}`] as const,
  );
  const command = program
    .command("report")
    .description("write a page with a run's figures and replays, which opens from disk")
    .argument("<run>", "a run folder")
    .argument("[others...]", "runs to set beside it, as `table` does")
    .option("--out <folder>", "where the page goes (default: report/ in the run folder)")
    .option(
      "--baseline <run or nights>",
      "a run to compare with, or a folder of nights (default: what run --baseline or compare --save kept)",
    );
  withFlags(command, againstBaseline)
    .option("--nights <folder>", "runs to draw a trend of (default: the run's parent, if it has a baseline)")
    .option(...JSON_FLAG)
    .action(async (folder, others, flags) =>
      (await import("./report-command.ts")).reportCommand(folder, { ...flags, others }),
    );

  program
    .command("table")
    .description("set runs side by side, task by task, with intervals and paired tests of which differ")
    .argument("<runs...>", "run folders")
    .option("--allow-easier", "call a lead a difference even if the runs had unequal terms or simulators")
    .option(...MARKDOWN_FLAG)
    .option("--csv <file>", "also write every rate and test as CSV")
    .option(...JSON_FLAG)
    .action(async (folders, flags) => (await import("./table-command.ts")).tableCommand(folders, flags));
}
