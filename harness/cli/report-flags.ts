// Declares the command that writes a run's page.
import type { Command } from "commander";
import { GATE_FLAGS, JSON_FLAG, SUBSET_FLAGS, withFlags } from "./flags.ts";

export function addReportCommand(program: Command): void {
  const againstBaseline = [...GATE_FLAGS, ...SUBSET_FLAGS].map(
    ([flag, help]) => [flag, `with --baseline: ${help}`] as const,
  );
  const command = program
    .command("report")
    .description("write a page with a run's figures and replays, which opens from disk")
    .argument("<run>", "a run folder")
    .option("--out <folder>", "where the page goes (default: report/ in the run folder)")
    .option(
      "--baseline <run or nights>",
      "a run to compare with, or a folder of nights (default: what run --baseline or compare --save kept)",
    );
  withFlags(command, againstBaseline)
    .option("--nights <folder>", "runs to draw a trend of (default: the run's parent, if it has a baseline)")
    .option(...JSON_FLAG)
    .action(async (folder, flags) => (await import("./report-command.ts")).reportCommand(folder, flags));
}
