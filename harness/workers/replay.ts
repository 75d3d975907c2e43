import type { EpisodeResult } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";
import { loadEngines } from "../../sim/mujoco/mujoco.ts";
import { worldToReplay } from "../replay/earlier-physics.ts";
import { compareFrames, saveFrames } from "../replay/reference-frames.ts";
import { type Divergence, hasCustomGoals, replayRecord } from "../replay/replay-record.ts";

/** Replays one episode. Pictures of frames that differ are written to `out`. */
export async function replay(call: {
  folder: string;
  result: EpisodeResult;
  save: boolean;
  out: string;
  otherRules: boolean;
  /** The run's physics fingerprint. */
  physics: string;
}): Promise<{ differences: Divergence[]; framed: boolean; custom: boolean }> {
  const { folder, result, save, out, otherRules, physics } = call;
  const record = readRecord(folder, result);
  await loadEngines([record.scene.world]);
  if (save) await saveFrames(folder, record);
  const frames = save ? undefined : await compareFrames(folder, record, out);
  const world = worldToReplay(physics, record);
  const custom = hasCustomGoals(record);
  return {
    custom,
    differences: [...replayRecord(record, result, otherRules || custom, world), ...(frames ?? [])],
    framed: frames !== undefined,
  };
}
