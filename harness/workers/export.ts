// Draws a dataset's rows in a worker thread.
import type { MessagePort } from "node:worker_threads";
import { questionsOf, type Tag } from "../../results/datasets/moments.ts";
import type { Row } from "../../results/datasets/parquet.ts";
import type { Provenance } from "../../results/datasets/rows.ts";
import { survey } from "../../results/datasets/selection.ts";
import type { ImageName, LerobotFrame } from "../../results/lerobot/frames.ts";
import type { EpisodeKey } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";

import type { RendererName } from "../../sim/render/renderer.ts";
import { rendererFor } from "./equipment.ts";
import { callHost } from "./host.ts";

interface Stored {
  folder: string;
  key: EpisodeKey;
}

interface Drawing extends Stored {
  renderer: RendererName;
  side: number;
  port: MessagePort;
}

export const surveyFrames = ({
  folder,
  key,
  tags,
  keepHidden,
}: Stored & { tags: Tag[]; keepHidden: boolean }): number[] =>
  survey(readRecord(folder, key), tags, keepHidden);

/** A `subtask_states` row for each question that is `chosen`, or with no `questions`, the `decomposition` row. */
export async function drawRows(
  input: Drawing & { provenance: Provenance; questions?: { tags: Tag[]; chosen: boolean[] } },
): Promise<Row[]> {
  const { folder, key, provenance, side, port, questions } = input;
  const record = readRecord(folder, key);
  const { EpisodeRows } = await import("../../results/datasets/rows.ts");
  const drawer = new EpisodeRows(
    record,
    provenance,
    rendererFor(input, callHost(port), record.scene.world),
    side,
  );
  if (!questions) return [await drawer.scene()];
  const rows: Row[] = [];
  for (const [i, question] of questionsOf(record, questions.tags).entries())
    if (questions.chosen[i]) rows.push(await drawer.state(question));
  return rows;
}

export async function drawFrames(
  input: Drawing & { steps: [number, number]; images: ImageName[] },
): Promise<{ instruction: string; sentences: string[]; frames: LerobotFrame[] }> {
  const { folder, key, steps, images, side, port } = input;
  const record = readRecord(folder, key);
  const { scene } = record;
  const { lerobotFrames } = await import("../../results/lerobot/frames.ts");
  return {
    instruction: scene.instruction,
    sentences: scene.goals.map(({ sentence }) => sentence),
    frames: await lerobotFrames(record, steps, rendererFor(input, callHost(port), scene.world), images, side),
  };
}
