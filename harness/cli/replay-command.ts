import { keyOf, nameOf } from "../../results/record.ts";
import { type ReplayOptions, type ReplayResult, replay } from "../replay/replay.ts";
import { EXIT } from "./exit-codes.ts";
import { printResult, withProgress } from "./output.ts";

const MOST_LINES = 40;

function describe(
  { episodes, differences, otherRules, custom, framed, pictures, video }: ReplayResult,
  saved = false,
): string[] {
  const differing = new Set(differences.map(keyOf)).size;
  const count = (kind: string): string =>
    `${kind} in ${new Set(differences.filter((each) => each.kind === kind).map(keyOf)).size}`;
  const how = otherRules || custom ? "in motion" : "exactly";
  return [
    ...differences
      .slice(0, MOST_LINES)
      .map(
        ({ step, what, ...key }) =>
          `${nameOf(key)}, differs${step === null ? "" : ` at step ${step}`}: ${what}.`,
      ),
    ...(differences.length > MOST_LINES
      ? [`${differences.length - MOST_LINES} more are in the output of --json.`]
      : []),
    differing > 0
      ? `${differing} of ${episodes} episodes differ: ${[...new Set(differences.map(({ kind }) => kind))].map(count).join(", ")}.`
      : episodes === 1
        ? `The episode repeats ${how}.`
        : `All ${episodes} episodes repeat ${how}.`,
    ...(custom && !otherRules
      ? [
          `labels    not compared in ${custom} of ${episodes}: a replay does not run the module of a custom goal`,
        ]
      : []),
    ...(otherRules
      ? [
          "labels    kept as stored, and not compared: other goal rules judged this run. Run it again for today's",
        ]
      : []),
    saved
      ? "frames    saved"
      : framed > 0
        ? `frames    compared in ${framed} of ${episodes}`
        : "frames    none to compare with. --save-frames keeps some",
    ...(pictures ? [`pictures  ${pictures} (the old frames, the new, and the pixels that differ)`] : []),
    ...(video ? [`video     ${video}`] : []),
  ];
}

export async function replayCommand(
  folder: string,
  { json, ...options }: ReplayOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress((observer) => replay(folder, options, observer));
  printResult(result, json, () => describe(result, options.saveFrames));
  if (result.divergence) process.exitCode = EXIT.failedCheck;
}
