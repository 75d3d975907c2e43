import type { EpisodeResult } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";
import { compareFrames, saveFrames } from "../replay/reference-frames.ts";
import { type Divergence, replayRecord } from "../replay/replay-record.ts";

/** `out` is for pictures of frames that differ. */
export async function replay({
  folder,
  result,
  save,
  out,
  otherRules,
}: {
  folder: string;
  result: EpisodeResult;
  save: boolean;
  out: string;
  otherRules: boolean;
}): Promise<{ differences: Divergence[]; framed: boolean }> {
  const record = readRecord(folder, result);
  if (save) await saveFrames(folder, record);
  const frames = save ? undefined : await compareFrames(folder, record, out);
  return {
    differences: [...replayRecord(record, result, otherRules), ...(frames ?? [])],
    framed: frames !== undefined,
  };
}
