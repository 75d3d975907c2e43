import { nameOf } from "../../results/record.ts";
import { type ReplayOptions, type ReplayResult, replay } from "../replay.ts";
import { EXIT } from "./exit-codes.ts";
import { print, printJson, withProgress } from "./output.ts";

function verdict({ episodes, divergence }: ReplayResult): string {
  if (!divergence)
    return episodes === 1 ? "The episode repeats exactly." : `All ${episodes} episodes repeat exactly.`;
  const { step, what } = divergence;
  return `${nameOf(divergence)}, differs${step === null ? "" : ` at step ${step}`}: ${what}.`;
}

export async function replayCommand(
  folder: string,
  { json, ...options }: ReplayOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress((observer) => replay(folder, options, observer));
  if (json) printJson(result);
  else print([verdict(result), ...(result.video ? [`video  ${result.video}`] : [])]);
  if (result.divergence) process.exitCode = EXIT.failedCheck;
}
